package bt

import (
	"math"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// newPassThrough is the logic of a decorator that only runs its child.
func newPassThrough(lane *childLane) logic {
	return logic{
		Tick: func(v ext.Value, c *core.Context) core.Status { return lane.Run(v, c, 0) },
		Idle: whileRunning(lane),
	}
}

// whileRunning is the Idle of a node that has nothing to do while a child runs.
func whileRunning(lane *childLane) func(*core.Context) bool {
	return func(c *core.Context) bool {
		_, running := lane.Current(c)
		return running
	}
}

// bindAmount describes and binds a parameter that must not be negative. A
// negative value in a key counts as zero.
func bindAmount[V time.Duration | int | float64](b *core.Builder, name string, key blackboard.Key[V]) *blackboard.Var[V] {
	b.Param(name, key)
	amount := key.BindReadOnly(b)
	if value, ok := key.Literal(); ok && (value < 0 || math.IsNaN(float64(value))) {
		b.Errorf("the %s must not be negative, but is %v", name, value)
	}
	return amount
}

// Repeat runs its child again and again, whatever its results, and never
// finishes. A run that a timer or an event has ended is followed by the next without
// delay; after any other, the next starts in the following tick.
func Repeat[T any](child core.Behavior[T]) core.Behavior[T] {
	return decorate("repeat", child, buildRepeat)
}

func buildRepeat(b *core.Builder, lane *childLane) logic {
	b.Declare(core.CategoryDecorator, core.FlagRepeats, core.FlagNeverFinishes)
	return logic{
		Tick: func(v ext.Value, c *core.Context) core.Status {
			lane.Run(v, c, 0)
			return core.Running
		},
		Idle: whileRunning(lane),
	}
}

// RepeatUntilFailure is a [Repeat] that succeeds when its child fails.
func RepeatUntilFailure[T any](child core.Behavior[T]) core.Behavior[T] {
	return decorate("repeat until failure", child, buildRepeatUntilFailure)
}

func buildRepeatUntilFailure(b *core.Builder, lane *childLane) logic {
	b.Declare(core.CategoryDecorator, core.FlagRepeats)
	return logic{
		Tick: func(v ext.Value, c *core.Context) core.Status { return core.Until(lane.Run(v, c, 0) == core.Failure) },
		Idle: whileRunning(lane),
	}
}

// RepeatN is a [Repeat] that succeeds when its child has succeeded the given
// number of times, and fails as soon as the child fails.
func RepeatN[T any, N blackboard.Count](times N, child core.Behavior[T]) core.Behavior[T] {
	return decorate("repeat", child, counted{"times", core.Success, blackboard.Param[int](times)}.build)
}

// Retry succeeds as soon as its child does, and fails when the child has failed
// the given number of times. Attempts follow each other as the runs of a [Repeat] do.
func Retry[T any, N blackboard.Count](attempts N, child core.Behavior[T]) core.Behavior[T] {
	return decorate("retry", child, counted{"attempts", core.Failure, blackboard.Param[int](attempts)}.build)
}

// counted returns repeatOn once its child has returned that status limit times.
type counted struct {
	paramName string
	repeatOn  core.Status
	limit     blackboard.Key[int]
}

func (d counted) build(b *core.Builder, lane *childLane) logic {
	b.Declare(core.CategoryDecorator, core.FlagRepeats)
	limit, count := bindAmount(b, d.paramName, d.limit), core.NewSlot[int](b, "count")
	return logic{
		Tick: func(v ext.Value, c *core.Context) core.Status {
			count := count.Of(c)
			if _, running := lane.Current(c); running || *count < limit.Get(c) {
				if status := lane.Run(v, c, 0); status != d.repeatOn {
					return status
				}
				*count++
			}
			if *count < limit.Get(c) {
				return core.Running
			}
			return d.repeatOn
		},
		Idle: whileRunning(lane),
	}
}

// Limit lets its child start the given number of times in the agent's life, and
// fails from then on.
func Limit[T any, N blackboard.Count](runs N, child core.Behavior[T]) core.Behavior[T] {
	return decorate("limit", child, startLimit{blackboard.Param[int](runs)}.build)
}

type startLimit struct{ runs blackboard.Key[int] }

func (d startLimit) build(b *core.Builder, lane *childLane) logic {
	b.Declare(core.CategoryDecorator, core.FlagLimits)
	runs, count := bindAmount(b, "runs", d.runs), core.NewLastingSlot[int](b, "count")
	// counted matters only in the first tick, whose start a speculative start can roll back.
	counted := engine.NewSlotRef[bool](bridge.Compiled(b), "counted", engine.External)
	return logic{
		Tick: func(v ext.Value, c *core.Context) core.Status {
			if _, running := lane.Current(c); !running {
				if *count.Of(c) >= runs.Get(c) {
					return core.Failure
				}
				*count.Of(c)++
				*counted.Of(bridge.Frame(c)) = true
			}
			return lane.Run(v, c, 0)
		},
		Stop: func(_ ext.Value, c *core.Context, _ core.Status) {
			if ext.IsPreemptionWaiting(c) && *counted.Of(bridge.Frame(c)) {
				*count.Of(c)--
			}
			*counted.Of(bridge.Frame(c)) = false
		},
		Idle: whileRunning(lane),
	}
}

// Uninterruptible runs its child and returns its result. Meanwhile, reactive
// parents, guards, observers, machines and arbiters above it wait. It is still
// aborted by a [Timeout], by a parallel that finishes, and by stopping the agent.
func Uninterruptible[T any](child core.Behavior[T]) core.Behavior[T] {
	return decorate("uninterruptible", child, buildUninterruptible)
}

func buildUninterruptible(_ *core.Builder, lane *childLane) logic {
	hooks := newPassThrough(lane)
	hooks.Hold = func(_ ext.Value, c *core.Context) bool { return hooks.Idle(c) }
	return hooks
}

// Resumable runs its child and returns its result. When it is aborted the child
// is only suspended, and continues from there the next time that it runs.
// The child is aborted permanently when the agent stops, or when local keys that
// it uses go out of scope.
func Resumable[T any](child core.Behavior[T]) core.Behavior[T] {
	return define[T]("resumable", "", resumable{ext.Erase(child)}.build)
}

type resumable struct{ child behavior }

func (d resumable) build(b *core.Builder) logic {
	lane := ext.NewLane(b)
	lane.KeepOnStop()
	lane.Add(b, d.child)
	hooks := newPassThrough(lane.Lane)
	hooks.Idle = lane.IsRunning
	return hooks
}
