package think

import (
	"slices"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// newTick returns a closure, which is one call cheaper than a method value. If it were
// inlined, nothing would be inlined into the closure.
//
//go:noinline
func (a *arbiter) newTick() func(ext.Value, *core.Context) core.Status {
	return func(v ext.Value, c *core.Context) core.Status {
		var o, direct *option
		if i, isDirect := a.lane.DirectChild(c); isDirect {
			o = a.members[i]
			direct = o
		} else if o = a.findRunning(c); o != nil && o.lane.IsInterrupted(c) {
			if a.makeDue(c); !o.lane.Interrupt(v, c) {
				return core.Running // its cleanup continues
			}
			o = nil
		}
		if a.isDue(c) {
			if o = a.arbitrate(v, c, o, deferIfReady); o == nil {
				return a.tickUndecided(v, c)
			}
		} else if o == nil {
			return a.toResult(core.Failure)
		}
		if o != direct || o.targets != nil { // otherwise the arbitration has not changed the lane
			if i, isDirect := o.lane.DirectChild(c); !isDirect || i != o.member {
				return a.toResult(a.run(v, c, o))
			}
		}
		o.step.Enter(c)
		status := o.step.Tick(v, c)
		if status == core.Running {
			return status
		}
		status = o.lane.Finish(v, c, status)
		a.handleResult(c, o, status)
		return a.toResult(status)
	}
}

// toResult returns the arbiter's status, given that of its choice.
func (a *arbiter) toResult(status core.Status) core.Status {
	if a.once {
		return status
	}
	return core.Running
}

// tickUndecided is the rest of a tick whose arbitration returned no option. If that
// was deferred, the choice gets its last tick and the arbitration is repeated,
// so that a choice that is ready in every tick can still be preempted.
func (a *arbiter) tickUndecided(v ext.Value, c *core.Context) core.Status {
	running := a.findRunning(c)
	status := a.run(v, c, running)
	if status == core.Running {
		if o := a.arbitrate(v, c, running, preemptIfReady); a.findRunning(c) == nil {
			status = a.run(v, c, o)
		}
	}
	return a.toResult(status)
}

// run ticks an option, which it starts or resumes if necessary. For nil it returns Failure.
func (a *arbiter) run(v ext.Value, c *core.Context, o *option) core.Status {
	if o == nil {
		return core.Failure
	}
	status := o.lane.Run(v, c, o.member)
	if status != core.Running {
		a.handleResult(c, o, status)
	}
	return status
}

// findRunning returns the option that is running, or nil.
func (a *arbiter) findRunning(c *core.Context) *option {
	if i, ok := a.lane.Current(c); ok {
		return a.members[i]
	}
	for _, o := range a.resumables {
		if o.lane.IsRunning(c) {
			return o
		}
	}
	return nil
}

func (a *arbiter) handleResult(c *core.Context, o *option, status core.Status) {
	a.makeDue(c)
	if o.minRun.isEnabled {
		a.minRun.Cancel(c)
	}
	if status == core.Failure && o.targets == nil && o.cooldown.isEnabled && !ext.IsPreemptionWaiting(c) {
		readyTime, cooldownEnd := ext.DueTime(c, o.cooldown.get(c)), a.cooldownEnd.Of(c)
		*o.readyTime.Of(c), *cooldownEnd = readyTime, max(*cooldownEnd, readyTime)
	}
}

// newHandler returns the arbiter's Handle hook. Its running choice has already received the event.
func (a *arbiter) newHandler(b *core.Builder, wakeOn []core.Trigger) func(ext.Value, *core.Context, core.Event) bool {
	var events []core.Event
	for _, trigger := range wakeOn {
		events = append(events, ext.Monitor(b, trigger))
	}
	if len(events) > 0 {
		b.Param("wake on", events)
	}
	return func(v ext.Value, c *core.Context, e core.Event) bool {
		o, isWakeEvent, isConsumed := a.findRunning(c), slices.Contains(events, e), false
		if isWakeEvent {
			ext.MarkEventUsed(c)
		}
		if o == nil && (isWakeEvent || a.isDue(c)) {
			if o = a.arbitrateForEvent(v, c, nil); o != nil {
				isConsumed = o.lane.Handle(v, c, e)
			}
		}
		if isWakeEvent && o != nil {
			a.arbitrateForEvent(v, c, o)
		}
		return isConsumed
	}
}

// arbitrateForEvent arbitrates outside a tick, and starts or resumes the winner.
func (a *arbiter) arbitrateForEvent(v ext.Value, c *core.Context, running *option) *option {
	o := a.arbitrate(v, c, running, deferIfReady)
	if o != nil {
		o.lane.Activate(v, c, o.member)
	}
	return o
}

func (a *arbiter) isDue(c *core.Context) bool { return !a.interval.isEnabled || !a.next.Pending(c) }

// makeDue makes the next tick arbitrate.
func (a *arbiter) makeDue(c *core.Context) {
	if a.interval.isEnabled {
		a.next.Cancel(c)
	}
}

// schedule sets the timer to the next multiple of the interval, shifted by the agent's
// phase, so agents stay staggered after an event has woken them all.
func (a *arbiter) schedule(c *core.Context) {
	interval := uint64(max(a.interval.get(c), 0))
	if interval == 0 {
		a.next.Cancel(c)
		return
	}
	phase := a.getSeedHash(c) % interval
	a.next.Set(c, time.Duration(interval-(uint64(c.Now())+phase)%interval))
}
