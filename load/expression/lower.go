package expression

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Go compiles generic code anew in each package that uses it, with all that it
// mentions. So what is generic here is kept small, and reaches the rest through
// plain functions and the table of each type's ops.

// reading is a compiled term.
type reading struct {
	get   any                      // a func(*core.Context) V
	isSet func(*core.Context) bool // nil if it always has a value
}

// Compile returns the functions that read a term whose values are of type V, for
// b's node. The result isSet is nil if there always is a value.
func Compile[V any](b *core.Builder, t *Term) (get func(*core.Context) V, isSet func(*core.Context) bool) {
	r := compile(b, t)
	return r.get.(func(*core.Context) V), r.isSet
}

// compile takes constants for literals if b is nil, which will do for a fixed term.
func compile(b *core.Builder, t *Term) reading {
	r := compileOp(b, t)
	if t.typ == Boolean && r.isSet != nil {
		return reading{get: both(r.isSet, r.get.(func(*core.Context) bool))}
	}
	return r
}

func compileOp(b *core.Builder, t *Term) reading {
	switch op := t.op; {
	case op == opLiteral || op == opConstant && b == nil:
		return reading{get: t.typ.ops.constant(t.value)}
	case op == opConstant:
		return reading{get: t.typ.ops.key(b, t.text).get}
	case op == opKey:
		return t.typ.ops.key(b, t.text)
	case op == opBound:
		return t.bind(b)
	case op == "?:":
		cond, _ := Compile[bool](b, t.args[0])
		return choose(t.typ, cond, compile(b, t.args[1]), compile(b, t.args[2]))
	case op == "??":
		first, second := compileOp(b, t.args[0]), compile(b, t.args[1])
		return choose(t.typ, orAlways(first.isSet), reading{get: first.get}, second)
	case t.typ == Boolean:
		return readingOf(lowerTruth(lowering{b, true}, t))
	}
	return readingOf(lowerNumber(lowering{b, true}, t))
}

// lowering has the options for compiling a term to an operand.
type lowering struct {
	builder *core.Builder
	// reportsReads makes senses get the user's value from the context, and notify the observer.
	reportsReads bool
}

// readingOf takes an operand that was lowered with reportsReads, which ignores its Value argument.
func readingOf[V any](x *operand[V]) reading {
	return reading{func(c *core.Context) V { return x.get(ext.Value{}, c) }, x.isSet}
}

func choose(t Type, cond func(*core.Context) bool, yes, no reading) reading {
	r := reading{get: t.ops.choose(cond, yes.get, no.get)}
	if yes.isSet != nil || no.isSet != nil {
		r.isSet = Boolean.ops.choose(cond, orAlways(yes.isSet), orAlways(no.isSet)).(func(*core.Context) bool)
	}
	return r
}

//go:noinline
func orAlways(isSet func(*core.Context) bool) func(*core.Context) bool {
	if isSet == nil {
		return func(*core.Context) bool { return true }
	}
	return isSet
}

//go:noinline
func both(a, b func(*core.Context) bool) func(*core.Context) bool {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return func(c *core.Context) bool { return a(c) && b(c) }
}
