package expression

import (
	"reflect"
	"runtime"
	"sync"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/erasure"
)

// fastest compiles a term whose values are of type V. Its senses do not notify observers.
func fastest[V any](l lowering, t *Term) *operand[V] {
	switch t.typ {
	case Boolean:
		return any(lowerTruth(l, t)).(*operand[V])
	case Number:
		return any(lowerNumber(l, t)).(*operand[V])
	}
	return leaf[V](l, t)
}

// Bind compiles a term whose values are of type V, for b's node. The result returns
// fallback while the term has no value. Observers get a [core.Read] note for each sense.
func Bind[T, V any](b *core.Builder, t *Term, fallback V) func(T, *core.Context) V {
	checkValueType(b, reflect.TypeFor[T]())
	get := bind(b, t, fallback)
	if same, isErased := any(get).(func(T, *core.Context) V); isErased {
		return same
	}
	return func(_ T, c *core.Context) V { return get(ext.ValueOf(c), c) }
}

//go:noinline
func bind[V any](b *core.Builder, t *Term, fallback V) func(ext.Value, *core.Context) V {
	observed := bindObserved(b, t, fallback)
	if t.traits&custom != 0 {
		return observed
	}
	x := fastest[V](lowering{builder: b}, t)
	return func(v ext.Value, c *core.Context) V {
		switch {
		case c.Observed():
			return observed(v, c)
		case x.isSet == nil || x.isSet(c):
			return x.get(v, c)
		}
		return fallback
	}
}

// bindObserved is the slow path of bind, whose senses notify the observer.
func bindObserved[V any](b *core.Builder, t *Term, fallback V) func(ext.Value, *core.Context) V {
	get, isSet := Compile[V](b, t)
	return func(_ ext.Value, c *core.Context) V {
		if isSet != nil && !isSet(c) {
			return fallback
		}
		return get(c)
	}
}

// Plain returns a term whose values are of type V as a function of the user's
// value. It returns nil if the term needs the context, or has a sense of another type than T.
func Plain[T, V any](t *Term) func(T) V {
	valueType, get := reflect.TypeFor[T](), bindPlain[V](t)
	switch {
	case get == nil || t.valueType != nil && t.valueType != valueType && !erasure.IsErased(valueType):
		return nil
	case erasure.IsErased(valueType):
		return any(get).(func(T) V)
	case erasure.IsDirect(valueType):
		typed := erasure.Reinterpret[func(T) V](get)
		return func(v T) V {
			result := typed(v)
			runtime.KeepAlive(v) // which may belong to no agent
			return result
		}
	}
	copies := &sync.Pool{New: func() any { return new(T) }} // a Value may only refer to the heap
	return func(v T) V {
		stored := copies.Get().(*T)
		*stored = v
		result := get(erasure.ValueOf(stored))
		copies.Put(stored)
		return result
	}
}

func bindPlain[V any](t *Term) func(ext.Value) V {
	if t.traits&needsContext != 0 {
		return nil
	}
	x := fastest[V](lowering{}, t)
	if x.plain != nil {
		return x.plain
	}
	return func(v ext.Value) V { return x.get(v, nil) }
}

// Condition returns a [Boolean] term as a condition that is named by its text.
func Condition[T any](t *Term) core.Condition[T] { return core.Condition[T](newCondition(t)) }

func newCondition(t *Term) core.Condition[ext.Value] {
	plain := bindPlain[bool](t)
	return core.NewCondition(core.Label{Kind: "condition", Name: t.String()}, plain, func(b *core.Builder) func(ext.Value, *core.Context) bool {
		if plain != nil {
			return bindObserved(b, t, false)
		}
		return bind(b, t, false)
	})
}

// AsKey returns a term whose values are of type V as a parameter for the Go
// builders: a key, a [blackboard.Const] or a [blackboard.Computed].
func AsKey[V any](t *Term) blackboard.Key[V] {
	switch t.op {
	case opLiteral:
		value, _ := t.value.(V)
		return blackboard.Const(value)
	case opKey, opConstant:
		return blackboard.NewKey[V](t.text)
	}
	return blackboard.Computed(t.String(), func(b *core.Builder) (func(*core.Context) V, func(*core.Context) bool) {
		get, isSet := Compile[V](b, t)
		if isSet == nil {
			return get, nil
		}
		return t.typ.ops.choose(isSet, get, t.typ.ops.constant(nil)).(func(*core.Context) V), isSet
	})
}

// Alias returns an entry for [blackboard.Local] by which a name stands for a
// term, as [blackboard.Key.From] does.
func Alias(name string, outer *Term) blackboard.Entry { return outer.typ.ops.alias(name, outer) }

// Assign compiles, for b's node, the writing of a value to a [Key] of the same
// type. A nil value unsets the key. The result returns false, and changes nothing,
// while the value has none.
func Assign(b *core.Builder, key, value *Term) func(*core.Context) bool {
	var from reading
	if value != nil {
		from = compile(b, value)
	}
	set := key.typ.ops.setter(b, key.text, from.get)
	return func(c *core.Context) bool {
		if from.isSet != nil && !from.isSet(c) {
			return false
		}
		set(c)
		return true
	}
}

// Store writes a literal to an agent's or a team's key, from outside its brain.
func Store(board core.Agent, key string, literal *Term) error {
	return literal.typ.ops.store(board, key, literal.Value())
}
