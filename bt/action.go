package bt

import (
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Task is an action being defined. Its methods return a changed copy.
type Task[T any] struct {
	_    [0]*T // prevents conversion to another T
	task task
}

type task struct {
	label core.Label
	hooks logic
	// bindTick, if set, returns the tick at compile time.
	bindTick func(*core.Builder) tickFunc
}

func newTask(name string, tick tickFunc, bindTick func(*core.Builder) tickFunc) task {
	return task{core.NewLabel("action", name), logic{Tick: tick}, bindTick}
}

func (t task) Build(b *core.Builder) logic {
	b.Describe(t.label)
	if t.bindTick != nil {
		t.hooks.Tick = t.bindTick(b)
	}
	return t.hooks
}

// Action is a leaf that calls tick until that returns Success or Failure.
func Action[T any](name string, tick func(T, *core.Context) core.Status) Task[T] {
	return Task[T]{task: newTask(name, ext.EraseFunc(tick), nil)}
}

// Do is an action that calls do and succeeds.
func Do[T any](name string, do func(T, *core.Context)) Task[T] {
	return Task[T]{task: newTask(name, succeedAfter(ext.EraseHook(do)), nil)}
}

func succeedAfter(do func(ext.Value, *core.Context)) tickFunc {
	if do == nil {
		return nil
	}
	return func(v ext.Value, c *core.Context) core.Status {
		do(v, c)
		return core.Success
	}
}

// ActionWith is an action with a parameter: a key or a [blackboard.Const]. It
// fails if the key is unset. For more parameters, use [core.Bind].
func ActionWith[T, V any](name string, param blackboard.Key[V], tick func(T, *core.Context, V) core.Status) Task[T] {
	return Task[T]{task: newTask(name, nil, blackboard.TickWithKey(param, ext.EraseFunc2(tick)))}
}

// Stateful is an action with a value of its own in each agent, which is zero
// whenever the action starts.
func Stateful[T, S any](name string, tick func(T, *core.Context, *S) core.Status) Task[T] {
	return Task[T]{task: newTask(name, nil, ext.TickWithState(ext.EraseFunc2(tick)))}
}

// Find is an action that sets a key to what find returns and succeeds or, if
// that finds nothing, unsets the key and fails.
func Find[T, V any](name string, key blackboard.Key[V], find func(T, *core.Context) (V, bool)) Task[T] {
	if find == nil {
		return Action[T](name, nil)
	}
	return Task[T]{task: newTask(name, nil, func(b *core.Builder) tickFunc {
		key := bindOutput(b, key)
		return func(v ext.Value, c *core.Context) core.Status {
			value, found := find(ext.As[T](v), c)
			if found {
				key.Set(c, value)
			} else {
				key.Unset(c)
			}
			return core.Result(found)
		}
	})}
}

// OnStart sets a hook that runs before the first tick. It marks the action as
// real work: one that it interrupts is aborted before the hook runs.
func (t Task[T]) OnStart(start func(T, *core.Context)) Task[T] {
	t.task.hooks.Start = ext.EraseHook(start)
	return t
}

// OnStop sets a hook that runs once for each start, and receives the reason why the action
// stopped: Success, Failure or Aborted.
func (t Task[T]) OnStop(stop func(T, *core.Context, core.Status)) Task[T] {
	t.task.hooks.Stop = ext.EraseHook2(stop)
	return t
}

// OnSuspend sets a hook that runs when the action is paused.
func (t Task[T]) OnSuspend(suspend func(T, *core.Context)) Task[T] {
	t.task.hooks.Suspend = ext.EraseHook(suspend)
	return t
}

// OnResume sets a hook that runs when the action continues after a pause.
func (t Task[T]) OnResume(resume func(T, *core.Context)) Task[T] {
	t.task.hooks.Resume = ext.EraseHook(resume)
	return t
}

// Build implements [core.Behavior].
func (t Task[T]) Build(b *core.Builder) core.Logic[T] { return ext.Typed[T](t.task).Build(b) }
