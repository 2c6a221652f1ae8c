package blackboard

import (
	"reflect"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
)

// Sense returns a read-only key whose value is the result of a function of the user's value,
// so a function fits wherever a key does: AfterKey(blackboard.Sense("timeout", (*Guard).Timeout), "idle").
// Like a [Const], it needs no declaration. Diagrams show the name.
func Sense[T, V any](name string, get func(T) V) Key[V] {
	if get == nil {
		return Func[T, V](name, nil)
	}
	return Func(name, func(v T, _ *core.Context) V { return get(v) })
}

// Func is [Sense] for a function that needs the context, such as for a random duration.
func Func[T, V any](name string, get func(T, *core.Context) V) Key[V] {
	return Computed(name, func(b *core.Builder) (func(*core.Context) V, func(*core.Context) bool) {
		if bridge.Compiled(b).CheckValueType(reflect.TypeFor[T]()); get == nil {
			return nil, nil
		}
		return func(c *core.Context) V { return get(ext.As[T](ext.ValueOf(c)), c) }, nil
	})
}

// DurationFor is a [Duration], or a function of the user's value that returns a time.Duration.
type DurationFor[T any] interface {
	Duration | func(T) time.Duration | func(T, *core.Context) time.Duration
}

// DurationParam is [Param] for a [DurationFor]. A function becomes a key as by [Sense] or [Func].
// An int, which is what the constant 0 is inferred as, counts nanoseconds.
func DurationParam[T any, D DurationFor[T] | int](duration D) Key[time.Duration] {
	switch duration := any(duration).(type) {
	case int:
		return Const(time.Duration(duration))
	case time.Duration:
		return Const(duration)
	case func(T) time.Duration:
		return Sense("function", duration)
	case func(T, *core.Context) time.Duration:
		return Func("function", duration)
	default:
		return duration.(Key[time.Duration])
	}
}
