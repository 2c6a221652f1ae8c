// Package erasure removes the type parameter from the user's value and from the
// functions that take it, so that the runtime is compiled once and not in every
// package that names a Brain[T].
//
// A [Value] is one machine word, which the garbage collector does not trace. It is
// valid while a typed copy on the heap, which never moves, keeps its referent alive.
// That copy is in the agent's block, or else its maker holds it for the call.
package erasure

import (
	"reflect"
	"runtime"
	"unsafe"
)

// Value holds the bits of a user's value that fits in a word, and else its address.
type Value struct{ word uintptr }

const wordSize = unsafe.Sizeof(Value{})

// ValueOf returns the Value of *stored, which must be on the heap and outlive the result.
func ValueOf[T any](stored *T) (v Value) {
	if unsafe.Sizeof(*stored) > wordSize {
		return Value{uintptr(unsafe.Pointer(stored))}
	}
	assign((*T)(unsafe.Pointer(&v)), stored)
	return v
}

// ZeroValueAt is ValueOf for a zero value of the given size.
func ZeroValueAt(stored unsafe.Pointer, size uintptr) Value {
	if size > wordSize {
		return Value{uintptr(stored)}
	}
	return Value{}
}

// As returns the user's value, which must have type T.
func As[T any](v Value) (value T) {
	if unsafe.Sizeof(value) != wordSize {
		return asIndirect[T](v)
	}
	assign(&value, (*T)(unsafe.Pointer(&v)))
	return value
}

// asIndirect is As for a T that is not direct, and so is no pointer if it fits in a word.
// Unlike As, it is inlined.
func asIndirect[T any](v Value) T {
	if unsafe.Sizeof(*new(T)) > wordSize {
		return *(*T)(toPointer[unsafe.Pointer](v))
	}
	return *(*T)(unsafe.Pointer(&v))
}

// assign must not be inlined. The optimizer assumes that the memory of a pointer never
// overlaps that of an integer, and would reorder the accesses or drop the store.
//
//go:noinline
func assign[T any](to, from *T) { *to = *from }

// toPointer converts an address that the agent's block keeps alive. Neither checkptr
// nor vet can know that, hence the directive and the type parameter.
//
//go:nocheckptr
func toPointer[P ~unsafe.Pointer](v Value) P { return P(v.word) }

// IsErased reports whether t is the type Value, which stands for any user's type.
func IsErased(t reflect.Type) bool { return t == reflect.TypeFor[Value]() }

// hasNarrowRegisters is true where an integer narrower than a word is passed in the
// low bits of a register, and the callee ignores the other bits.
const hasNarrowRegisters = runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64"

// IsDirect reports whether Go passes an argument of type t exactly as it passes the
// Value of it, so that a function of either can be called as a function of the other.
func IsDirect(t reflect.Type) bool {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		directCount := 0
		for field := range t.Fields() {
			if IsDirect(field.Type) {
				directCount++
			} else if !isEmpty(field.Type) {
				return false
			}
		}
		return directCount == 1 && t.Size() <= wordSize
	case kind == reflect.Array:
		return t.Len() == 1 && IsDirect(t.Elem())
	case kind >= reflect.Int && kind <= reflect.Uintptr:
		return t.Size() == wordSize || t.Size() < wordSize && hasNarrowRegisters
	default:
		return kind == reflect.Pointer || kind == reflect.UnsafePointer || kind == reflect.Map || kind == reflect.Chan || kind == reflect.Func
	}
}

// isEmpty reports whether a field of type t has no effect on the calling convention.
func isEmpty(t reflect.Type) bool {
	return t.Kind() == reflect.Array && t.Len() == 0 || t.Kind() == reflect.Struct && t.NumField() == 0
}

// Reinterpret returns the bits of from as a To, which must have the same memory layout, pointers included.
// Function types must also have the same calling convention.
func Reinterpret[To, From any](from From) To { return *(*To)(unsafe.Pointer(&from)) }
