package erasure

import "reflect"

// These functions return a nil function as nil. For a direct T they return the same
// function value, so erasure adds no call. The number counts the parameters after T.
// They are not inlined, so that asIndirect is inlined into their closures.

// Func0 erases T from a function with a result.
//
//go:noinline
func Func0[T, R any](f func(T) R) func(Value) R {
	if f == nil || IsDirect(reflect.TypeFor[T]()) {
		return Reinterpret[func(Value) R](f)
	}
	return func(v Value) R { return f(asIndirect[T](v)) }
}

// Func1 erases T from a function with a result.
//
//go:noinline
func Func1[T, A, R any](f func(T, A) R) func(Value, A) R {
	if f == nil || IsDirect(reflect.TypeFor[T]()) {
		return Reinterpret[func(Value, A) R](f)
	}
	return func(v Value, a A) R { return f(asIndirect[T](v), a) }
}

// Func2 erases T from a function with a result.
//
//go:noinline
func Func2[T, A, B, R any](f func(T, A, B) R) func(Value, A, B) R {
	if f == nil || IsDirect(reflect.TypeFor[T]()) {
		return Reinterpret[func(Value, A, B) R](f)
	}
	return func(v Value, a A, b B) R { return f(asIndirect[T](v), a, b) }
}

// Hook1 erases T from a function without a result.
//
//go:noinline
func Hook1[T, A any](f func(T, A)) func(Value, A) {
	if f == nil || IsDirect(reflect.TypeFor[T]()) {
		return Reinterpret[func(Value, A)](f)
	}
	return func(v Value, a A) { f(asIndirect[T](v), a) }
}

// Hook2 erases T from a function without a result.
//
//go:noinline
func Hook2[T, A, B any](f func(T, A, B)) func(Value, A, B) {
	if f == nil || IsDirect(reflect.TypeFor[T]()) {
		return Reinterpret[func(Value, A, B)](f)
	}
	return func(v Value, a A, b B) { f(asIndirect[T](v), a, b) }
}
