package erasure

import (
	"reflect"
	"unsafe"
)

// Logic is the underlying type of core.Logic[T], where C, S and E are *core.Context,
// core.Status and core.Event. Package core imports this one, so they are parameters.
type Logic[T, C, S, E any] = struct {
	Start           func(T, C)
	Tick            func(T, C) S
	Handle          func(T, C, E) bool
	Stop            func(T, C, S)
	Suspend, Resume func(T, C)
	Hold            func(T, C) bool
	Ready           func(C) bool
	Idle            func(C) bool
}

// hookPointers is the memory of a Logic.
type hookPointers = [unsafe.Sizeof(Logic[Value, Value, Value, Value]{}) / wordSize]unsafe.Pointer

// Memo remembers the latest TypedLogic of a node, so that EraseLogic restores the
// hooks that are unchanged since then, which therefore need no adapter.
type Memo struct{ typed, erased hookPointers }

// EraseLogic erases T from all hooks. The memo may be nil.
func EraseLogic[T, C, S, E any](typed Logic[T, C, S, E], memo *Memo) Logic[Value, C, S, E] {
	erased := Reinterpret[Logic[Value, C, S, E]](typed)
	if !IsDirect(reflect.TypeFor[T]()) {
		erased = Logic[Value, C, S, E]{
			Hook1(typed.Start), Func1(typed.Tick), Func2(typed.Handle), Hook2(typed.Stop),
			Hook1(typed.Suspend), Hook1(typed.Resume), Func1(typed.Hold), typed.Ready, typed.Idle,
		}
	}
	memo.restore((*hookPointers)(unsafe.Pointer(&typed)), (*hookPointers)(unsafe.Pointer(&erased)))
	return erased
}

// TypedLogic is the inverse of EraseLogic. The hooks ignore their first argument, which
// nothing would keep alive as a Value, and get the agent's own from getValue.
func TypedLogic[T, C, S, E any](erased *Logic[Value, C, S, E], getValue func(C) Value) (Logic[T, C, S, E], *Memo) {
	typed := Logic[T, C, S, E]{
		func(_ T, c C) { erased.Start(getValue(c), c) },
		func(_ T, c C) S { return erased.Tick(getValue(c), c) },
		func(_ T, c C, e E) bool { return erased.Handle(getValue(c), c, e) },
		func(_ T, c C, s S) { erased.Stop(getValue(c), c, s) },
		func(_ T, c C) { erased.Suspend(getValue(c), c) },
		func(_ T, c C) { erased.Resume(getValue(c), c) },
		func(_ T, c C) bool { return erased.Hold(getValue(c), c) },
		erased.Ready, erased.Idle,
	}
	memo := newMemo((*hookPointers)(unsafe.Pointer(&typed)), (*hookPointers)(unsafe.Pointer(erased)))
	return typed, memo
}

// newMemo also clears the typed hooks whose erased hooks are nil.
func newMemo(typed, erased *hookPointers) *Memo {
	for i, hook := range erased {
		if hook == nil {
			typed[i] = nil
		}
	}
	return &Memo{*typed, *erased}
}

func (m *Memo) restore(typed, erased *hookPointers) {
	for i, hook := range typed {
		if m != nil && hook == m.typed[i] {
			erased[i] = m.erased[i]
		}
	}
}
