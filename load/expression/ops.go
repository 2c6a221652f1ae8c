package expression

import (
	"reflect"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
)

// ops is what needs to know the Go type V of a term's values. Each get is a
// func(*core.Context) V.
type ops interface {
	declare(name string, s Settings) blackboard.Entry
	alias(name string, outer *Term) blackboard.Entry
	key(b *core.Builder, name string) reading
	// setter unsets the key if get is nil.
	setter(b *core.Builder, name string, get any) func(*core.Context)
	store(board core.Agent, name string, value any) error
	constant(value any) (get any)
	choose(cond func(*core.Context) bool, yes, no any) (get any)
	equal(x, y any) func(*core.Context) bool
	box(get any) func(*core.Context) any
	unbox(boxed func(*core.Context) any) (get any)
	toScalar(get any) func(*core.Context) scalar
	fromScalar(from func(*core.Context) scalar) (get any)
}

type opsOf[V any] struct{}

func (*opsOf[V]) declare(name string, s Settings) blackboard.Entry {
	key := blackboard.NewKey[V](name)
	if s.Default != nil {
		value, _ := s.Default.Value().(V) // a nil interface is kept as nil
		key = key.Default(value)
	}
	if s.Notify != (core.Event{}) {
		key = key.Notify(s.Notify)
	}
	if s.Shared {
		key = key.Shared()
	}
	return key
}

func (*opsOf[V]) alias(name string, outer *Term) blackboard.Entry {
	return blackboard.NewKey[V](name).From(AsKey[V](outer))
}

func (*opsOf[V]) key(b *core.Builder, name string) reading {
	key := blackboard.NewKey[V](name).BindReadOnly(b)
	return reading{func(c *core.Context) V { return key.Get(c) }, func(c *core.Context) bool { return key.IsSet(c) }}
}

func (*opsOf[V]) setter(b *core.Builder, name string, get any) func(*core.Context) {
	key := blackboard.NewKey[V](name).Bind(b)
	if get, ok := get.(func(*core.Context) V); ok {
		return func(c *core.Context) { key.Set(c, get(c)) }
	}
	return key.Unset
}

func (*opsOf[V]) store(board core.Agent, name string, value any) error {
	typed, _ := value.(V)
	return blackboard.NewKey[V](name).Set(board, typed)
}

func (*opsOf[V]) constant(value any) any {
	typed, _ := value.(V)
	return func(*core.Context) V { return typed }
}

func (*opsOf[V]) choose(cond func(*core.Context) bool, yes, no any) any {
	x, y := yes.(func(*core.Context) V), no.(func(*core.Context) V)
	return func(c *core.Context) V {
		if cond(c) {
			return x(c)
		}
		return y(c)
	}
}

func (*opsOf[V]) equal(first, second any) func(*core.Context) bool {
	x, y := first.(func(*core.Context) V), second.(func(*core.Context) V)
	return func(c *core.Context) bool { return any(x(c)) == any(y(c)) }
}

func (*opsOf[V]) box(get any) func(*core.Context) any {
	x := get.(func(*core.Context) V)
	return func(c *core.Context) any { return x(c) }
}

func (*opsOf[V]) unbox(boxed func(*core.Context) any) any {
	return func(c *core.Context) V {
		typed, _ := boxed(c).(V)
		return typed
	}
}

func (*opsOf[V]) toScalar(get any) func(*core.Context) scalar {
	x := get.(func(*core.Context) V)
	return func(c *core.Context) scalar { return scalarOf(reflect.ValueOf(x(c))) }
}

func (*opsOf[V]) fromScalar(from func(*core.Context) scalar) any {
	return func(c *core.Context) (value V) {
		from(c).copyTo(reflect.ValueOf(&value).Elem())
		return value
	}
}

// scalar carries a value between a type and its base without allocating. Of a
// list it has the length.
type scalar struct {
	truth  bool
	whole  int64
	number float64
	text   string
}

func scalarOf(v reflect.Value) (s scalar) {
	switch {
	case v.CanInt():
		s.whole = v.Int()
	case v.CanUint():
		s.whole = int64(v.Uint())
	case v.CanFloat():
		s.number = v.Float()
	case v.Kind() == reflect.Bool:
		s.truth = v.Bool()
	case v.Kind() == reflect.String:
		s.text = v.String()
	default:
		s.whole = int64(v.Len())
	}
	return s
}

func (s scalar) copyTo(v reflect.Value) {
	switch {
	case v.CanInt():
		v.SetInt(s.whole)
	case v.CanUint():
		v.SetUint(uint64(s.whole))
	case v.CanFloat():
		v.SetFloat(s.number)
	case v.Kind() == reflect.Bool:
		v.SetBool(s.truth)
	default:
		v.SetString(s.text)
	}
}

// converted returns a term of a type that has the same base as t's.
func (t *Term) converted(to Type) *Term {
	return derive(to, func(b *core.Builder) reading {
		x := compile(b, t)
		return reading{to.ops.fromScalar(t.typ.ops.toScalar(x.get)), x.isSet}
	}, t).Written(t.String())
}
