package blackboard

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/equality"
	"github.com/wits-go/wits/internal/keyinfo"
)

// If returns a condition on a key's value. It is false while the key is unset.
func If[T, V any](name string, key Key[V], holds func(T, V) bool) core.Condition[T] {
	return core.DefineCondition("condition", name, func(b *core.Builder) func(T, *core.Context) bool {
		b.Param("key", key)
		value := key.BindReadOnly(b)
		if holds == nil {
			return nil
		}
		return func(v T, c *core.Context) bool {
			value, ok := value.Lookup(c)
			return ok && holds(v, value)
		}
	})
}

// IsSet returns the condition that a key has a value.
func IsSet[T, V any](key Key[V]) core.Condition[T] {
	return If(stableName(key)+" is set", key, func(T, V) bool { return true })
}

// Equal returns the condition that two keys are set and hold equal values.
// Comparing slices, maps or functions that are held in an interface is a fault.
func Equal[T any, V comparable](a, b Key[V]) core.Condition[T] {
	if equality.IsSafe(reflect.TypeFor[V]()) {
		return relation[T](a, "==", b, func(_ *core.Context, a, b V) bool { return a == b })
	}
	return relation[T](a, "==", b, func(c *core.Context, a, b V) bool {
		defer func() {
			if recover() != nil {
				c.Fail(fmt.Errorf("values of type %T cannot be compared with ==", a))
			}
		}()
		return a == b
	})
}

// Order is a way in which two values can compare.
type Order string

// The orders for [Compare].
const (
	Less    Order = "<"
	AtMost  Order = "<="
	AtLeast Order = ">="
	Greater Order = ">"
)

// Compare returns the condition that two keys are set and their values are in
// the given order.
func Compare[T any, V cmp.Ordered](a Key[V], order Order, b Key[V]) core.Condition[T] {
	return relation[T](a, string(order), b, map[Order]func(*core.Context, V, V) bool{
		Less:    func(_ *core.Context, a, b V) bool { return a < b },
		AtMost:  func(_ *core.Context, a, b V) bool { return a <= b },
		AtLeast: func(_ *core.Context, a, b V) bool { return a >= b },
		Greater: func(_ *core.Context, a, b V) bool { return a > b },
	}[order])
}

func relation[T, V any](left Key[V], symbol string, right Key[V], holds func(*core.Context, V, V) bool) core.Condition[T] {
	name := stableName(left) + " " + symbol + " " + stableName(right)
	return core.DefineCondition("compare", name, func(b *core.Builder) func(T, *core.Context) bool {
		b.Declare(core.CategoryCondition, core.FlagGeneratedName)
		if holds == nil {
			b.Errorf("unknown order %q", symbol)
		}
		l, r := left.BindReadOnly(b), right.BindReadOnly(b)
		return func(_ T, c *core.Context) bool { return l.IsSet(c) && r.IsSet(c) && holds(c, l.Get(c), r.Get(c)) }
	})
}

// Within returns the condition that the point in a key is set, and at most the
// given distance from the agent's position.
func Within[T any, N Number](distance N, point Key[Vec], position func(T) Vec) core.Condition[T] {
	limit := Param[float64](distance)
	return core.DefineCondition("within", "near "+stableName(point), func(b *core.Builder) func(T, *core.Context) bool {
		b.Param("distance", limit)
		if literal, ok := limit.Literal(); ok && !(literal >= 0) {
			b.Errorf("the distance is %v; it must be 0 or more", literal)
		}
		limit, point := limit.BindReadOnly(b), point.BindReadOnly(b)
		if position == nil {
			return nil
		}
		return func(v T, c *core.Context) bool {
			return point.IsSet(c) && position(v).Distance(point.Get(c)) <= limit.Get(c)
		}
	})
}

// stableName returns a key's text for a node's name, which snapshots store.
func stableName(key interface {
	core.BoundValue
	fmt.Stringer
}) string {
	return keyinfo.StableText(core.NewParam("", key))
}
