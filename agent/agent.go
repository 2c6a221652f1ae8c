package agent

import (
	"reflect"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/erasure"
	"github.com/wits-go/wits/internal/runloop"
)

// ErrBusy is returned by a Tick or Start from inside the agent's own hooks.
var ErrBusy = runloop.ErrBusy

// Agent runs a brain for one value. Its memory follows it in the same
// allocation, so use it only through the pointer that Spawn returned.
type Agent[T any] struct {
	header engine.AgentHeader
	value  T
}

// self returns the agent's real header, even if a is a copy.
func (a *Agent[T]) self() *engine.AgentHeader { return a.header.Root.Header() }

func agentOf[T any](m *engine.AgentHeader) *Agent[T] { return engine.HeaderOf[Agent[T]](m) }

// bindValue stores the user's value in an agent's block.
func bindValue[T any](m *engine.AgentHeader, value T) {
	checkValueType(m.Program(), reflect.TypeFor[T]())
	stored := &agentOf[T](m).value
	*stored = value
	m.Value = erasure.ValueOf(stored)
}

// Tick advances the agent's time by dt, fires the timers that become due,
// ticks the root behavior once, and handles the events that all this caused.
// It returns the root's status. A root that has finished starts again on the
// next tick, unless it is a state machine.
//
// An error is a runtime error, such as a cycle of events; the agent
// remains usable. A panic in a hook stops the agent, with its stop hooks, and then
// propagates to the caller. The next call starts the brain again.
func (a *Agent[T]) Tick(dt time.Duration) (core.Status, error) {
	return runloop.Tick(&a.header, dt)
}

// Send handles an event to completion, with the events that it causes, and no
// time passes. The deepest running behavior receives it first. If its listener is
// between steps, such as a tree before its first tick, it waits for the next tick,
// and so do later events. From inside the agent's own hooks Send queues the event,
// as [core.Context.Send] does.
//
// A payload of another type than the brain uses the event with is a
// [core.ErrPayloadType], and changes nothing.
func (a *Agent[T]) Send(s core.Signal) error { return runloop.Send(&a.header, s) }

// OnDropped sets a function that receives each event that no behavior consumes, and
// each that is discarded from the queue. It runs inside the agent's Tick, Send or Stop.
// Nil removes it.
func (a *Agent[T]) OnDropped(report func(core.Message)) { runloop.OnDropped(a.self(), report) }

// Start starts the root behavior without ticking it: a machine enters its
// initial states. Tick and Send do this themselves if necessary.
func (a *Agent[T]) Start() error { return runloop.Start(a.self()) }

// Stop aborts all that is running or suspended, deepest first, and drops the
// queued events. From inside the agent's own hooks, that happens when the tick
// or event is complete. The next Start, Tick or Send restarts the brain;
// the clock, the blackboard and cooldowns are preserved.
func (a *Agent[T]) Stop() error { return runloop.Stop(a.self()) }

// Status returns Running, the result of the root if it has just finished,
// Aborted after Stop, and 0 before the first start.
func (a *Agent[T]) Status() core.Status { return core.Status(a.self().Status) }

// Value returns the user's value.
func (a *Agent[T]) Value() T { return a.value }

// Brain returns the brain that the agent runs.
func (a *Agent[T]) Brain() *Brain[T] { return a.self().Program().Brain.(*Brain[T]) }

// Context returns the agent's context, for its clock and its random stream.
func (a *Agent[T]) Context() *core.Context { return runloop.ContextOf(a.self()) }

// Seed restarts the agent's random stream. The same brain, seed and inputs
// give the same run.
func (a *Agent[T]) Seed(seed uint64) { a.self().Seed(seed) }

// Observe sets the agent's observer, or removes it if o is nil.
func (a *Agent[T]) Observe(o core.Observer) { runloop.Observe(a.self(), o) }

// Active returns the nodes that are running, parents first: the states, the
// path through each tree, the goal stack. Suspended ones are omitted.
func (a *Agent[T]) Active() []*core.Node { return runloop.Active(a.self()) }

// States returns the names of the active states that have no active state below
// them, in the order of their definition. If the root is a machine that has
// finished, it returns that machine's final state.
func (a *Agent[T]) States() []string { return runloop.States(a.self()) }
