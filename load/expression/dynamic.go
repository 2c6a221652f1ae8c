package expression

import "github.com/wits-go/wits/core"

// Getter returns a value of some type, and false if there is none.
type Getter = func(*core.Context) (any, bool)

// Read is [Bind] for an interpreter, which learns the types of values only at
// runtime. The values may be allocated.
func Read(b *core.Builder, t *Term) Getter {
	x := compile(b, t)
	get, isSet := t.typ.ops.box(x.get), orAlways(x.isSet)
	return func(c *core.Context) (any, bool) {
		if !isSet(c) {
			return nil, false
		}
		return get(c), true
	}
}

// Dynamic is [Define] for an interpreter. Its values must be of the type [Type.Go].
func (t Type) Dynamic(text string, build func(*core.Builder) Getter) *Term {
	return define(t, text, func(b *core.Builder) reading {
		get := build(b)
		value := func(c *core.Context) any {
			value, _ := get(c)
			return value
		}
		return reading{t.ops.unbox(value), func(c *core.Context) bool {
			_, ok := get(c)
			return ok
		}}
	})
}
