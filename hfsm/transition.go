package hfsm

import (
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/machine"
)

// Prefix matches the event of the given name, and all events whose names
// continue it after a dot: "door" matches "door.open" but not "doorbell". It is
// for [Def.On], [Def.Or] and [Def.Defer].
func Prefix(name string) core.Trigger { return machine.Prefix(name) }

// AnyEvent is the [Prefix] of all events.
func AnyEvent() core.Trigger { return Prefix("") }

func (d Def[T]) add(cause machine.Cause, targets []string) Def[T] {
	return d.with(machine.Add(machine.Edge{Cause: cause}, targets))
}

// On adds a transition for an event. Of a state's transitions that are enabled,
// the first added is taken. One to the state itself exits and re-enters it.
func (d Def[T]) On(event core.Trigger, targets ...string) Def[T] {
	return d.with(machine.On(event, targets))
}

// When adds a transition for a condition, which is polled once in each tick.
func (d Def[T]) When(cond core.Condition[T], targets ...string) Def[T] {
	return d.with(machine.Poll(core.Condition[ext.Value](cond), targets))
}

// Always adds a transition that is taken as soon as its guards allow: it is
// evaluated after each step and event, and before and after each tick. A chain of
// 10,000 such steps, plus one for each state, is a [core.ErrCycle].
func (d Def[T]) Always(targets ...string) Def[T] { return d.add(machine.Always, targets) }

// After adds a transition for when the state has been active for the given
// time. Its guards are evaluated once, at that time.
func (d Def[T]) After(delay time.Duration, targets ...string) Def[T] {
	return d.AfterKey(blackboard.Const(delay), targets...)
}

// AfterKey is [Def.After] with a delay that is read after the state's entry hooks have
// run. An unset key means no timeout. To compute the delay with a function, pass
// [blackboard.Sense] or [blackboard.Func].
func (d Def[T]) AfterKey(delay blackboard.Key[time.Duration], targets ...string) Def[T] {
	return d.with(machine.Add(machine.Edge{Cause: machine.After, Delay: delay}, targets))
}

// OnSuccess adds a transition for when the state's behaviors or final states
// finish it with Success. Events that are queued by then come first, and if
// they exit the state the result is discarded.
func (d Def[T]) OnSuccess(targets ...string) Def[T] { return d.add(machine.OnSuccess, targets) }

// OnFailure is [Def.OnSuccess] for Failure.
func (d Def[T]) OnFailure(targets ...string) Def[T] { return d.add(machine.OnFailure, targets) }

// OnDone is [Def.OnSuccess] for either result.
func (d Def[T]) OnDone(targets ...string) Def[T] { return d.add(machine.OnDone, targets) }

// Or gives the last transition, which [Def.On] added, another event.
func (d Def[T]) Or(event core.Trigger) Def[T] { return d.with(machine.Or(event)) }

// If gives the last transition a guard. All of its guards must hold.
func (d Def[T]) If(guard core.Condition[T]) Def[T] {
	return d.with(machine.If(core.Condition[ext.Value](guard)))
}

// Do gives the last transition an action, which runs between the exits and the entries.
func (d Def[T]) Do(action func(T, *core.Context)) Def[T] {
	return d.with(machine.Do(ext.EraseHook(action)))
}

// Internal prevents the last transition, which leads from a compound state to its
// descendants, from exiting and re-entering the compound state itself.
func (d Def[T]) Internal() Def[T] { return d.with(machine.Internal) }

// Force makes the last transition ignore holds and abort cleanups.
func (d Def[T]) Force() Def[T] { return d.with(machine.Force) }

// KeepLatest makes the last transition defer only the latest of the events that arrive
// for it during a hold. By default it defers all of them.
func (d Def[T]) KeepLatest() Def[T] { return d.with(machine.RetainLatest) }

// KeepNone makes the last transition ignore the events that arrive during a hold.
func (d Def[T]) KeepNone() Def[T] { return d.with(machine.RetainNone) }
