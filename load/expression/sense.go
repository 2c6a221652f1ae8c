package expression

import (
	"reflect"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/erasure"
)

// Sense returns a term that calls a function of the user's value.
func Sense[T, V any](name string, sense func(T) V) *Term {
	return newSense(reflect.TypeFor[T](), TypeOf[V](), name, ext.EraseSensor(sense))
}

func newSense[V any](valueType reflect.Type, typ Type, name string, sense func(ext.Value) V) *Term {
	t := define(typ, name, func(b *core.Builder) reading {
		node := checkValueType(b, valueType)
		return reading{get: func(c *core.Context) V { return reported(c, node, name, sense(ext.ValueOf(c))) }}
	})
	t.value, t.traits = sense, varies
	t.addValueType(valueType)
	return t
}

// SenseWith is [Sense] for a function with an argument, whose values must be of type A.
func SenseWith[T, A, V any](name string, sense func(T, A) V, arg *Term) *Term {
	return newSenseWith(reflect.TypeFor[T](), name, ext.EraseFunc(sense), arg)
}

func newSenseWith[A, V any](valueType reflect.Type, name string, sense func(ext.Value, A) V, arg *Term) *Term {
	t := combine(TypeOf[V](), opBound, arg)
	t.addValueType(valueType)
	t.text, t.traits, t.bind = name, t.traits|varies|needsContext, func(b *core.Builder) reading {
		node := checkValueType(b, valueType)
		get, isSet := Compile[A](b, arg)
		return reading{func(c *core.Context) V { return reported(c, node, name, sense(ext.ValueOf(c), get(c))) }, isSet}
	}
	t.value = func(l lowering) *operand[V] {
		x := leaf[A](l, arg)
		call := &operand[V]{isSet: x.isSet, full: func(v ext.Value, c *core.Context) V { return sense(v, x.get(v, c)) }}
		if isSet, evaluate := x.isSet, call.full; isSet != nil && t.typ == Boolean { // which is false if it has no value
			call.isSet, call.full = nil, func(v ext.Value, c *core.Context) (holds V) {
				if isSet(c) {
					return evaluate(v, c)
				}
				return holds
			}
		}
		return call
	}
	return t
}

// SenseFunc is [Sense] for a function that needs the context.
func SenseFunc[T, V any](name string, sense func(T, *core.Context) V) *Term {
	return SenseFuncWith(name, func(v T, c *core.Context, _ bool) V { return sense(v, c) }, Boolean.Zero())
}

// SenseFuncWith is [SenseWith] for a function that needs the context.
func SenseFuncWith[T, A, V any](name string, sense func(T, *core.Context, A) V, arg *Term) *Term {
	t := combine(TypeOf[V](), opBound, arg)
	t.addValueType(reflect.TypeFor[T]())
	t.text, t.traits, t.bind = name, t.traits|varies|needsContext|custom, func(b *core.Builder) reading {
		node := checkValueType(b, reflect.TypeFor[T]())
		get, isSet := Compile[A](b, arg)
		return reading{func(c *core.Context) V { return reported(c, node, name, sense(ext.As[T](ext.ValueOf(c)), c, get(c))) }, isSet}
	}
	return t
}

func reported[V any](c *core.Context, node *core.Node, name string, value V) V {
	if c.Observed() {
		c.Report(core.Note{Kind: core.Read, Node: node, Text: name, Value: value})
	}
	return value
}

// checkValueType reports a compile error unless b's brain is for valueType, and returns b's node.
func checkValueType(b *core.Builder, valueType reflect.Type) *core.Node {
	if expected := bridge.Compiled(b).Layout.Program.Value; valueType != expected && !erasure.IsErased(valueType) {
		b.Errorf("an expression for %v is used in a brain for another type, %v", valueType, expected)
	}
	return b.Node()
}
