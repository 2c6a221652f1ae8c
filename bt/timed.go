package bt

import (
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// Wait is a leaf that runs for the given time and then succeeds. It counts from the
// timer or event that led to it, so sums and periods do not depend on the time step.
// Name the type of your value: bt.Wait[*Guard](time.Second).
func Wait[T any, D blackboard.DurationFor[T]](duration D) core.Behavior[T] {
	return define[T]("wait", "", wait{blackboard.DurationParam[T](duration)}.build)
}

type wait struct{ duration blackboard.Key[time.Duration] }

func (d wait) build(b *core.Builder) logic {
	b.Declare(core.CategoryAction, core.FlagWaits)
	duration, timer := bindAmount(b, "duration", d.duration), core.NewTimer[ext.Value](b, "timer", nil)
	return logic{
		Start: func(_ ext.Value, c *core.Context) {
			if duration := duration.Get(c); duration > 0 {
				timer.Set(c, duration)
			}
		},
		Tick:  func(_ ext.Value, c *core.Context) core.Status { return core.Until(!timer.Pending(c)) },
		Ready: func(c *core.Context) bool { return !timer.Pending(c) },
		Idle:  timer.Pending,
	}
}

// Timeout fails if its child has not finished in the given time. The child is
// aborted when the time is up, even if it is [Uninterruptible]. Waits and events
// inside it that came earlier take effect first, however long the time step is.
func Timeout[T any, D blackboard.DurationFor[T]](limit D, child core.Behavior[T]) core.Behavior[T] {
	return decorate("timeout", child, timeout{blackboard.DurationParam[T](limit)}.build)
}

type timeout struct{ limit blackboard.Key[time.Duration] }

func (d timeout) build(b *core.Builder, lane *childLane) logic {
	b.Declare(core.CategoryDecorator, core.FlagLimits)
	limit, result := bindAmount(b, "limit", d.limit), core.NewSlot[core.Status](b, "result")
	bridge.Compiled(b).LimitsTime = true
	timer := core.NewTimer(b, "timer", func(v ext.Value, c *core.Context) {
		*result.Of(c) = core.Failure
		lane.Interrupt(v, c)
	})
	return logic{
		Tick: func(v ext.Value, c *core.Context) core.Status {
			if result := *result.Of(c); result != 0 {
				return core.Result(result == core.Success)
			}
			if !timer.Pending(c) {
				timer.Set(c, limit.Get(c))
			}
			return lane.Run(v, c, 0)
		},
		Ready: func(c *core.Context) bool { return *result.Of(c) != 0 },
		Idle:  timer.Pending,
	}
}

// Delay waits for the given time, then runs its child and returns its result.
func Delay[T any, D blackboard.DurationFor[T]](delay D, child core.Behavior[T]) core.Behavior[T] {
	return ext.Typed[T](newFlow("delay", core.Success, ext.Erase(Wait[T](delay)), ext.Erase(child)).asDecorator(core.FlagWaits))
}

// Cooldown fails without running its child for the given time after the child
// has succeeded or been aborted. A child that fails can be tried again immediately.
// A child that starts in the step in which the cooldown ends is timed from that
// end, so its rate does not depend on the step.
func Cooldown[T any, D blackboard.DurationFor[T]](rest D, child core.Behavior[T]) core.Behavior[T] {
	return decorate("cooldown", child, cooldown{blackboard.DurationParam[T](rest)}.build)
}

type cooldown struct{ rest blackboard.Key[time.Duration] }

func (d cooldown) build(b *core.Builder, lane *childLane) logic {
	b.Declare(core.CategoryDecorator, core.FlagLimits)
	rest := bindAmount(b, "rest", d.rest)
	ready, ran := core.NewLastingSlot[time.Duration](b, "ready"), core.NewSlot[bool](b, "ran")
	isTimed := bridge.Compiled(b).Traits&engine.Timed != 0
	return logic{
		Tick: func(v ext.Value, c *core.Context) core.Status {
			header, ready, ran := bridge.Header(c), ready.Of(c), ran.Of(c)
			if header.Now < *ready {
				return core.Failure
			}
			cause := header.Cause()
			if *ran || *ready == 0 || cause >= *ready && (cause != engine.Never || header.Now-*ready >= header.Delta) {
				*ran = true
				return lane.Run(v, c, 0)
			}
			if *ran = true; isTimed {
				header.Track().Cause = *ready
			}
			status := lane.Run(v, c, 0)
			if status == core.Success && !ext.IsPreemptionWaiting(c) {
				*ran, *ready = false, engine.Later(*ready, rest.Get(c))
			}
			header.SetCause(cause)
			return status
		},
		Stop: func(_ ext.Value, c *core.Context, reason core.Status) {
			if *ran.Of(c) && reason != core.Failure && !ext.IsPreemptionWaiting(c) {
				*ready.Of(c) = engine.Later(bridge.Header(c).Time(), rest.Get(c))
			}
		},
		Idle: whileRunning(lane),
	}
}
