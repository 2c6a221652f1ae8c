package blackboard

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// BindList returns the function that reads a [List], for a technique written with package
// ext. A key is described as the parameter "in" of b's node. A nil function is a compile error.
func BindList[T, V any, L List[T, V]](b *core.Builder, list L) func(ext.Value, *core.Context) []V {
	switch list := any(list).(type) {
	case interface{ BindReadOnly(*core.Builder) *Var[[]V] }: // naming Key[[]V] would compile all its methods
		b.Param("in", list)
		bound := list.BindReadOnly(b)
		return func(_ ext.Value, c *core.Context) []V { return bound.Get(c) }
	case func(T) []V:
		if get := ext.EraseSensor(list); get != nil {
			return func(v ext.Value, _ *core.Context) []V { return get(v) }
		}
	case func(T, *core.Context) []V:
		if list != nil {
			return ext.EraseFunc(list)
		}
	}
	b.Errorf("the function that gives the list is nil")
	return nil
}

// TickWithKey is for a leaf written with package ext. It returns the function that compiles a tick
// which passes the key's value to tick, and fails if the key is unset. For a nil tick that returns nil.
func TickWithKey[V any](key Key[V], tick func(ext.Value, *core.Context, V) core.Status) func(*core.Builder) func(ext.Value, *core.Context) core.Status {
	return func(b *core.Builder) func(ext.Value, *core.Context) core.Status {
		if tick == nil {
			return nil
		}
		b.Param("with", key)
		variable := key.BindReadOnly(b)
		return func(v ext.Value, c *core.Context) core.Status {
			if argument, isSet := variable.Lookup(c); isSet {
				return tick(v, c, argument)
			}
			return core.Failure
		}
	}
}
