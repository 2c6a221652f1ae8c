package ext

import (
	"reflect"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/erasure"
)

// Value is the user's value with its type erased. A definition for Value fits a brain
// of any type. A Value is valid only while the hook that received it runs: pass it
// on, and never store it or make one.
type Value = erasure.Value

// ValueOf returns the value of the agent that c belongs to.
func ValueOf(c *core.Context) Value { return bridge.Header(c).Value }

// As returns the user's value. T must be the brain's type, as [Typed] checks.
func As[T any](v Value) T { return erasure.As[T](v) }

// EraseSensor erases T from a function of the user's value alone. Like the other Erase
// functions it returns nil for nil, adds no call if T is a pointer or an integer, and its
// result must run only in a brain for T.
func EraseSensor[T, R any](f func(T) R) func(Value) R { return erasure.Func0(f) }

// EraseFunc is [EraseSensor] for a function with one more parameter, such as a tick.
func EraseFunc[T, A, R any](f func(T, A) R) func(Value, A) R { return erasure.Func1(f) }

// EraseFunc2 is [EraseSensor] for a function with two more parameters.
func EraseFunc2[T, A, B, R any](f func(T, A, B) R) func(Value, A, B) R { return erasure.Func2(f) }

// EraseHook is [EraseFunc] for a function without a result, such as a start hook.
func EraseHook[T, A any](f func(T, A)) func(Value, A) { return erasure.Hook1(f) }

// EraseHook2 is [EraseFunc2] for a function without a result, such as a stop hook.
func EraseHook2[T, A, B any](f func(T, A, B)) func(Value, A, B) { return erasure.Hook2(f) }

// Erase returns def as a definition for [Value], or nil for nil. It undoes [Typed], and
// returns a condition as a core.Condition[Value], so a type switch still finds those.
func Erase[T any](def core.Behavior[T]) core.Behavior[Value] {
	switch def := any(def).(type) {
	case nil:
		return nil
	case typed[T]:
		return def.erased
	case core.Condition[T]:
		return core.Condition[Value](def)
	case core.Behavior[Value]:
		return def
	}
	return buildFunc(func(b *core.Builder) core.Logic[Value] {
		node := bridge.Compiled(b)
		node.CheckValueType(reflect.TypeFor[T]())
		logic := core.Build(b, def)
		return erasure.EraseLogic(erasure.Logic[T, *core.Context, core.Status, core.Event](logic), node.ErasureMemo)
	})
}

// EraseAll returns a new slice that has the [Erase] of each definition.
func EraseAll[T any](defs []core.Behavior[T]) []core.Behavior[Value] {
	erased := make([]core.Behavior[Value], len(defs))
	for i, def := range defs {
		erased[i] = Erase(def)
	}
	return erased
}

// Typed returns def as a definition for T, or nil for nil. Every function in def must have been
// erased from T. A condition keeps its type by conversion: core.Condition[T](condition).
func Typed[T any](def core.Behavior[Value]) core.Behavior[T] {
	if condition, ok := def.(core.Condition[Value]); ok {
		return core.Condition[T](condition)
	}
	if same, ok := def.(core.Behavior[T]); ok || def == nil {
		return same
	}
	return typed[T]{def}
}

type buildFunc func(*core.Builder) core.Logic[Value]

func (f buildFunc) Build(b *core.Builder) core.Logic[Value] { return f(b) }

type typed[T any] struct{ erased core.Behavior[Value] }

func (t typed[T]) Build(b *core.Builder) (logic core.Logic[T]) {
	node := bridge.Compiled(b)
	node.CheckValueType(reflect.TypeFor[T]())
	erased := erasure.Logic[Value, *core.Context, core.Status, core.Event](t.erased.Build(b))
	logic, node.ErasureMemo = erasure.TypedLogic[T](&erased, ValueOf)
	return logic
}

// Relabel serves [core.Relabel], which would otherwise hide the erased definition's type.
func (t typed[T]) Relabel(label core.Label, params ...core.Param) core.Behavior[T] {
	return typed[T]{core.Relabel(t.erased, label, params...)}
}

// RegisterPackage declares the calling package a technique. The source position of a
// node is then the call into that package, and never a line of it. Call it from init.
func RegisterPackage() { engine.RegisterPackage(1) }
