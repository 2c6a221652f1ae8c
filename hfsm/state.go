package hfsm

import (
	"reflect"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/machine"
)

// Def defines a state or a whole machine. Its methods return a modified copy, so
// one definition can be the base of many.
type Def[T any] machine.Def

func define[T any](kind machine.Kind, name string, states []Def[T]) Def[T] {
	return Def[T](machine.New(reflect.TypeFor[T](), kind, name, states))
}

func (d Def[T]) with(edit machine.Edit) Def[T] { return Def[T](machine.Def(d).With(edit)) }

// New returns a machine, which starts in the first of its states. It is a
// behavior that runs until it enters one of those that is [Final].
//
// The machine's own transitions apply in any state, after those of the states.
// Its When and Always transitions are skipped while their targets are
// active. Its own hooks and behaviors run for as long as it does.
func New[T any](states ...Def[T]) Def[T] { return define(machine.KindMachine, "", states) }

// State returns a state with no states inside it. See [Def.Run] for its behaviors.
func State[T any](name string, behaviors ...core.Behavior[T]) Def[T] {
	return define[T](machine.KindState, name, nil).Run(behaviors...)
}

// Compound returns a state in which one of the given states is active, at the
// start the first. It finishes when it enters one that is [Final].
func Compound[T any](name string, states ...Def[T]) Def[T] {
	return define(machine.KindState, name, states)
}

// Parallel returns a state in which all of the given states are active. It
// finishes when they all have, with Success unless one has failed.
func Parallel[T any](name string, regions ...Def[T]) Def[T] {
	return define(machine.KindParallel, name, regions)
}

// Final returns a state that finishes its parent with the result Success or
// Failure. It may have entry and exit hooks.
func Final[T any](name string, result core.Status) Def[T] {
	return define[T](machine.KindFinal, name, nil).with(machine.Finish(result))
}

// In returns the condition that a state is active. It can be used anywhere
// inside the state's machine, in trees and inner machines too.
func In[T any](state string) core.Condition[T] { return core.Condition[T](machine.In(state)) }

// Build implements [core.Behavior] for a machine. For a state it reports a compile error.
func (d Def[T]) Build(b *core.Builder) core.Logic[T] { return ext.Typed[T](machine.Def(d)).Build(b) }

// Named gives a machine or a state another name. A machine with a name can be a
// state of another machine, any number of times. The transitions that it
// had before remain any-state transitions; those added later are the state's.
func (d Def[T]) Named(name string) Def[T] { return d.with(machine.Named(name)) }

// Enter adds a hook that runs when the state is entered, before its behaviors start.
func (d Def[T]) Enter(hook func(T, *core.Context)) Def[T] {
	return d.with(machine.Enter(ext.EraseHook(hook)))
}

// Update adds a hook that runs in each tick, before the state's behaviors.
func (d Def[T]) Update(hook func(T, *core.Context)) Def[T] {
	return d.with(machine.Update(ext.EraseHook(hook)))
}

// Exit adds a hook that runs when the state is exited, after its behaviors have stopped.
func (d Def[T]) Exit(hook func(T, *core.Context)) Def[T] {
	return d.with(machine.Exit(ext.EraseHook(hook)))
}

// Run adds behaviors, which start when the state is entered and run concurrently.
// The state fails when one of them fails, and succeeds when all have succeeded. If
// no transition takes a result, they restart in the next tick.
func (d Def[T]) Run(behaviors ...core.Behavior[T]) Def[T] {
	return d.with(machine.Run(ext.EraseAll(behaviors)))
}

// Initial sets the initial states of a compound state or a machine. [Def.Do]
// adds actions, which run after its entry hooks.
func (d Def[T]) Initial(targets ...string) Def[T] { return d.add(machine.Initial, targets) }

// History declares a target that resolves to the child that was active when the
// state was last exited. Before that it resolves to the defaults, with the actions
// that [Def.Do] adds, or to the initial state. Stopping the machine clears it.
func (d Def[T]) History(name string, defaults ...string) Def[T] {
	return d.with(machine.Add(machine.Edge{Cause: machine.History, Name: name}, defaults))
}

// DeepHistory is [Def.History] for the active states at all depths.
func (d Def[T]) DeepHistory(name string, defaults ...string) Def[T] {
	return d.with(machine.Add(machine.Edge{Cause: machine.DeepHistory, Name: name}, defaults))
}

// HoldUntil blocks transitions out of the state while ready is false, as a running
// bt.Uninterruptible inside it does. Conditions are polled again afterwards;
// events, timeouts and results wait. See [Def.Force].
func (d Def[T]) HoldUntil(ready core.Condition[T]) Def[T] {
	return d.with(machine.HoldUntil(core.Condition[ext.Value](ready)))
}

// Defer makes the state retain the events for which neither it nor a descendant has
// an enabled transition. They are requeued, ahead of all others, once other states
// are active. A machine retains up to 4,096 events; one more is [core.ErrMailboxFull].
func (d Def[T]) Defer(events ...core.Trigger) Def[T] { return d.with(machine.Defer(events)) }

// Announce sends an event to the agent when final states complete this state, so
// that other regions can react.
func (d Def[T]) Announce(done core.Event) Def[T] { return d.with(machine.Announce(done)) }
