package core

import (
	"reflect"
	"slices"
	"strings"

	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/erasure"
)

// Condition is a named predicate on an agent. It guards transitions and
// branches, and is itself a behavior that succeeds or fails immediately.
type Condition[T any] struct{ condition condition }

type condition struct {
	label Label
	// valueType is the T that bind's functions were erased from, or nil.
	valueType reflect.Type
	bind      func(*Builder) test
}

// If returns a condition on the user's value.
func If[T any](name string, holds func(T) bool) Condition[T] {
	return NewCondition(NewLabel("condition", name), holds, nil)
}

// Check is [If] for a predicate that needs the context: the time, randomness, or an
// event's payload.
func Check[T any](name string, holds func(T, *Context) bool) Condition[T] {
	return DefineCondition("condition", name, func(*Builder) func(T, *Context) bool { return holds })
}

// DefineCondition returns a condition that is compiled by build, which can bind
// blackboard keys and claim lasting slots.
func DefineCondition[T any](kind, name string, build func(*Builder) func(T, *Context) bool) Condition[T] {
	return NewCondition(NewLabel(kind, name), nil, build)
}

// NewCondition is [DefineCondition] with a label. If plain is not nil, it is evaluated
// instead while the agent is not observed, and must give the same results. Then build may be nil.
func NewCondition[T any](label Label, plain func(T) bool, build func(*Builder) func(T, *Context) bool) Condition[T] {
	return Condition[T]{condition{label, reflect.TypeFor[T](), func(b *Builder) test {
		t := test{plain: erasure.Func0(plain), typedPlain: plain}
		if build != nil {
			t.full = erasure.Func1(build(b))
		}
		return t
	}}}
}

// Not returns the negation of a condition.
func Not[T any](cond Condition[T]) Condition[T] { return Condition[T]{cond.condition.negate()} }

func (cond condition) negate() condition {
	return condition{label: NewLabel(cond.label.Kind, "not "+cond.label.Name), bind: func(b *Builder) test {
		t := cond.compile(b)
		return test{full: func(v erasure.Value, c *Context) bool { return !t.evaluate(v, c) }}
	}}
}

// And returns the condition that all the given ones hold. It evaluates them in order,
// and stops at the first that does not.
func And[T any](first Condition[T], rest ...Condition[T]) Condition[T] {
	return Condition[T]{combine("and", false, first.condition, erasure.Reinterpret[[]condition](rest))}
}

// Or returns the condition that at least one of the given ones holds. It evaluates them
// in order, and stops at the first that does.
func Or[T any](first Condition[T], rest ...Condition[T]) Condition[T] {
	return Condition[T]{combine("or", true, first.condition, erasure.Reinterpret[[]condition](rest))}
}

// combine returns the condition that has the result decisive if any operand has. The
// operands are its child nodes, so that observers see which one decided.
func combine(operator string, decisive bool, first condition, rest []condition) condition {
	if len(rest) == 0 {
		return first
	}
	operands := slices.Concat([]condition{first}, rest)
	names := make([]string, len(operands))
	for i, operand := range operands {
		names[i] = operand.label.Name
	}
	return condition{label: NewLabel("condition", "("+strings.Join(names, " "+operator+" ")+")"), bind: func(b *Builder) test {
		tests := make([]test, len(operands))
		for i, operand := range operands {
			if b.compiled().Layout.Program.Overflowed {
				break
			}
			tests[i] = operand.compile(b.Child(operand.label))
			b.compiled().Versions = append(b.compiled().Versions, tests[i].node.Versions...)
		}
		return test{full: func(_ erasure.Value, c *Context) bool {
			for i := range tests {
				if tests[i].holds(c) == decisive {
					return decisive
				}
			}
			return !decisive
		}}
	}}
}

// Build implements [Behavior].
func (cond Condition[T]) Build(b *Builder) Logic[T] {
	t := cond.condition.describeAndCompile(b)
	return Logic[T]{Tick: func(_ T, c *Context) Status { return Result(t.evaluate(c.value(), c)) }}
}

func (cond condition) describeAndCompile(b *Builder) test {
	b.Describe(cond.label)
	return cond.compile(b)
}

func (cond condition) compile(b *Builder) (t test) {
	if cond.valueType != nil {
		b.compiled().CheckValueType(cond.valueType)
	}
	if b.Declare(CategoryCondition); cond.bind != nil {
		t = cond.bind(b)
	}
	if t.plain == nil && t.full == nil {
		b.Errorf("the condition's function is nil")
	}
	if t.node = b.compiled(); t.plain != nil {
		t.node.SensorFunc = t.typedPlain
	} else {
		t.node.Predicate = t.full
	}
	return t
}

// Test is a compiled condition.
type Test[T any] struct{ test test }

type test struct {
	plain func(erasure.Value) bool
	full  func(erasure.Value, *Context) bool
	node  *engine.CompiledNode
	// typedPlain is plain before erasure.
	typedPlain any
}

// NewTest compiles a condition as a child of b's node.
func NewTest[T any](b *Builder, cond Condition[T]) Test[T] {
	return Test[T]{cond.condition.compile(b.Child(cond.condition.label))}
}

// Holds evaluates the condition for c's agent, and notifies the observer of the result.
func (t *Test[T]) Holds(_ T, c *Context) bool { return t.test.holds(c) }

func (t *test) holds(c *Context) bool {
	header := c.header()
	caller := header.Node
	header.Node = t.node.Index
	result := t.evaluate(header.Value, c)
	header.Node = caller
	if c.Observed() {
		c.report(Checked, t.node, Result(result))
	}
	return result
}

// Node returns the condition's description.
func (t *Test[T]) Node() *Node { return nodeOf(t.test.node) }

// Plain returns the function that was given to [If], or nil for other
// conditions. Calling it saves a step when the agent is not observed.
func (t *Test[T]) Plain() func(T) bool {
	plain, ok := t.test.typedPlain.(func(T) bool)
	if !ok {
		plain, _ = any(t.test.plain).(func(T) bool)
	}
	return plain
}

func (t *test) evaluate(v erasure.Value, c *Context) bool {
	if t.plain != nil && (t.full == nil || !c.Observed()) {
		return t.plain(v)
	}
	return t.full(v, c)
}
