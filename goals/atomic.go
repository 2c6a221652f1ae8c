package goals

import (
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Atomic is a goal that calls process on each tick until that returns Success or
// Failure.
func Atomic[T any](name string, process func(T, *core.Context) core.Status) Goal[T] {
	return Goal[T]{goal: newAtomic(name, constantTick(ext.EraseFunc(process)))}
}

func constantTick(process tickFunc) func(*core.Builder) tickFunc {
	return func(*core.Builder) tickFunc { return process }
}

// AtomicWith is an [Atomic] goal that is passed the value of a key: usually its
// own argument, or that of a goal above it. It fails if the key is unset. To use
// keys in other hooks, bind them with [core.Bind].
func AtomicWith[T, V any](name string, key blackboard.Key[V], process func(T, *core.Context, V) core.Status) Goal[T] {
	return Goal[T]{goal: newAtomic(name, blackboard.TickWithKey(key, ext.EraseFunc2(process)))}
}

// Stateful is an [Atomic] goal with a value of its own, which is zero whenever
// the goal is activated.
func Stateful[T, S any](name string, process func(T, *core.Context, *S) core.Status) Goal[T] {
	return Goal[T]{goal: newAtomic(name, ext.TickWithState(ext.EraseFunc2(process)))}
}

func newAtomic(name string, buildTick func(*core.Builder) tickFunc) goal {
	return newGoal("goal", name, func(b *core.Builder) runner {
		return runner{
			tick:   buildTick(b),
			idle:   alwaysFalse,
			abort:  func(ext.Value, *core.Context) {},
			isHeld: func(ext.Value, *core.Context) bool { return false },
		}
	})
}
