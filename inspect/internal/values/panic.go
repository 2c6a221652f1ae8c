package values

import "fmt"

// CatchPanic calls f, which runs code of the host application, and returns its panic
// as an error that begins with callee. The error wraps nothing, so formatting it
// cannot panic again.
func CatchPanic(callee string, f func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s panicked: %s", callee, formatCause(cause))
		}
	}()
	f()
	return nil
}

// formatCause falls back to the type of a panic value whose own method panics.
func formatCause(cause any) (text string) {
	defer func() {
		if recover() != nil {
			text = fmt.Sprintf("%T", cause)
		}
	}()
	return Shorten(fmt.Sprint(cause), Longest)
}
