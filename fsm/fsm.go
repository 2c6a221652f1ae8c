package fsm

import (
	"reflect"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/machine"
)

// Targets that are not the name of a state.
const (
	// Previous is the last state that was current and is not the current one. A
	// transition to it is disabled until there is one.
	Previous = machine.Previous
	// Stay makes a transition run its actions without exiting the state. Naming
	// the state itself exits and re-enters it.
	Stay = "(stay)"
)

// Def defines a state or a whole machine. Its methods return a modified copy, so
// one definition can be the base of many.
type Def[T any] machine.Def

func (d Def[T]) with(edit machine.Edit) Def[T] { return Def[T](machine.Def(d).With(edit)) }

// New returns a machine, which starts in the first of its states. It is a
// behavior that runs until it enters a [Final] state.
//
// The machine's own hooks and behaviors are its global state, which runs beside
// every state. Its own transitions apply in any state; those added by When are
// skipped while their target is the current state.
func New[T any](states ...Def[T]) Def[T] {
	return Def[T](machine.New(reflect.TypeFor[T](), machine.KindMachine, "", states)).with(machine.Flat)
}

// State returns a state that calls the update functions, in order, in each tick.
func State[T any](name string, updates ...func(T, *core.Context)) Def[T] {
	d := Def[T](machine.New[Def[T]](reflect.TypeFor[T](), machine.KindState, name, nil))
	for _, update := range updates {
		d = d.Update(update)
	}
	return d
}

// Final returns a state that finishes the machine with the result Success or
// Failure. It may have entry and exit hooks.
func Final[T any](name string, result core.Status) Def[T] {
	return Def[T](machine.New[Def[T]](reflect.TypeFor[T](), machine.KindFinal, name, nil)).with(machine.Finish(result))
}

// In returns the condition that a state is the current one. It can be used
// anywhere inside the state's machine.
func In[T any](state string) core.Condition[T] { return core.Condition[T](machine.In(state)) }

// Build implements [core.Behavior] for a machine. For a state it reports a compile error.
func (d Def[T]) Build(b *core.Builder) core.Logic[T] { return ext.Typed[T](machine.Def(d)).Build(b) }

// Named gives a machine a name, for diagrams and traces, or a state another one.
func (d Def[T]) Named(name string) Def[T] { return d.with(machine.Named(name)) }

// Enter adds a hook that runs when the state is entered.
func (d Def[T]) Enter(hook func(T, *core.Context)) Def[T] {
	return d.with(machine.Enter(ext.EraseHook(hook)))
}

// Update adds a function that is called in each tick.
func (d Def[T]) Update(update func(T, *core.Context)) Def[T] {
	return d.with(machine.Update(ext.EraseHook(update)))
}

// Exit adds a hook that runs when the state is exited.
func (d Def[T]) Exit(hook func(T, *core.Context)) Def[T] {
	return d.with(machine.Exit(ext.EraseHook(hook)))
}

// Run adds behaviors, which run concurrently between the entry and exit hooks.
// The state fails when one of them fails, and succeeds when all have succeeded.
// If no transition takes a result, they restart in the next tick.
func (d Def[T]) Run(behaviors ...core.Behavior[T]) Def[T] {
	return d.with(machine.Run(ext.EraseAll(behaviors)))
}

// HoldUntil blocks transitions out of the state while ready is false. Conditions
// are polled again afterwards; events, timeouts and results wait.
func (d Def[T]) HoldUntil(ready core.Condition[T]) Def[T] {
	return d.with(machine.HoldUntil(core.Condition[ext.Value](ready)))
}

func targetsOf(target string) []string {
	if target == Stay {
		return nil
	}
	return []string{target}
}

// On adds a transition for an event. Of a state's transitions that are enabled,
// the first added is taken.
func (d Def[T]) On(event core.Trigger, target string) Def[T] {
	return d.with(machine.On(event, targetsOf(target)))
}

// When adds a transition for a condition, which is polled once in each tick.
func (d Def[T]) When(cond core.Condition[T], target string) Def[T] {
	return d.with(machine.Poll(core.Condition[ext.Value](cond), targetsOf(target)))
}

// After adds a transition for when the state has been current for the given time.
func (d Def[T]) After(delay time.Duration, target string) Def[T] {
	return d.AfterKey(blackboard.Const(delay), target)
}

// AfterKey is [Def.After] with a delay that is read after the state's entry hooks have
// run. An unset key means no timeout. To compute the delay with a function, pass
// [blackboard.Sense] or [blackboard.Func].
func (d Def[T]) AfterKey(delay blackboard.Key[time.Duration], target string) Def[T] {
	return d.with(machine.Add(machine.Edge{Cause: machine.After, Delay: delay}, targetsOf(target)))
}

// OnSuccess adds a transition for when the state's behaviors succeed. Events
// that are queued by then come first.
func (d Def[T]) OnSuccess(target string) Def[T] {
	return d.with(machine.Add(machine.Edge{Cause: machine.OnSuccess}, targetsOf(target)))
}

// OnFailure is [Def.OnSuccess] for when one of them fails.
func (d Def[T]) OnFailure(target string) Def[T] {
	return d.with(machine.Add(machine.Edge{Cause: machine.OnFailure}, targetsOf(target)))
}

// Or gives the last transition, which [Def.On] added, another event.
func (d Def[T]) Or(event core.Trigger) Def[T] { return d.with(machine.Or(event)) }

// If gives the last transition a guard. All of its guards must hold.
func (d Def[T]) If(guard core.Condition[T]) Def[T] {
	return d.with(machine.If(core.Condition[ext.Value](guard)))
}

// Do gives the last transition an action, which runs between the exit and the entry.
func (d Def[T]) Do(action func(T, *core.Context)) Def[T] {
	return d.with(machine.Do(ext.EraseHook(action)))
}

// Force makes the last transition ignore holds and abort cleanups.
func (d Def[T]) Force() Def[T] { return d.with(machine.Force) }

// KeepLatest makes the last transition defer only the latest of the events that arrive
// for it during a hold. By default it defers all of them.
func (d Def[T]) KeepLatest() Def[T] { return d.with(machine.RetainLatest) }

// KeepNone makes the last transition ignore the events that arrive during a hold.
func (d Def[T]) KeepNone() Def[T] { return d.with(machine.RetainNone) }
