package core

import "reflect"

// Behavior is the definition of anything that an agent can run: a leaf, a
// tree, a machine, a goal or an arbiter. Any behavior fits wherever one is
// expected, and one definition can be used at many positions and in many brains.
type Behavior[T any] interface {
	// Build is called once for each use of the definition, when a
	// brain is compiled. It describes the node to b, claims memory and
	// children from it, and returns the hooks.
	Build(b *Builder) Logic[T]
}

// Logic is the contract of a behavior. Only Tick is required. The hooks are
// shared by all agents, so whatever changes belongs in a [Slot].
//
// The engine matches each start with exactly one stop, and passes events,
// suspension and aborts on to the children in the behavior's lanes.
type Logic[T any] struct {
	// Start runs before the first Tick. Whatever the behavior interrupts is
	// stopped before it.
	Start func(T, *Context)
	// Tick does a step of the work and returns Running, Success or Failure.
	Tick func(T, *Context) Status
	// Handle is offered the events that no running child has consumed, and
	// reports whether it consumes this one.
	Handle func(T, *Context, Event) bool
	// Stop receives the reason why the behavior stopped: Success, Failure or Aborted. Its
	// children have stopped already. A suspended behavior can be aborted
	// without being resumed.
	Stop func(T, *Context, Status)
	// Suspend and Resume bracket a pause, during which the behavior gets no
	// ticks or events and its timers stand still.
	Suspend, Resume func(T, *Context)
	// Hold reports whether the behavior currently blocks preemption.
	Hold func(T, *Context) bool
	// Ready reports whether the behavior has its result already, from a timer
	// or an event, and only needs a Tick to return it. It gets that tick before
	// any later timer fires, and what follows it is timed from its result. Nil means never.
	Ready func(*Context) bool
	// Idle reports whether a Tick would do nothing but tick the running
	// children, until an event, a timer or a change of the blackboard. An agent
	// whose running behaviors are all idle can sleep. Nil means never.
	Idle func(*Context) bool
}

// Define returns a behavior that has the given kind and name (which may be
// empty), and is compiled by build.
func Define[T any](kind, name string, build func(*Builder) Logic[T]) Behavior[T] {
	label := NewLabel(kind, name)
	return buildFunc[T](func(b *Builder) Logic[T] {
		if b.Describe(label); build == nil {
			return Build[T](b, nil)
		}
		return build(b)
	})
}

// Bind returns a behavior that is defined by define at compile time. It lets
// plain hooks use blackboard keys and slots, which it binds to b:
//
//	core.Bind(func(b *core.Builder) core.Behavior[*Dog] {
//		spot := spot.Bind(b)
//		remember := func(_ *Dog, c *core.Context) {
//			place, _ := whistle.Payload(c)
//			spot.Set(c, place)
//		}
//		return hfsm.New(hfsm.State("working", work).On(whistle, "called").Do(remember), called)
//	})
func Bind[T any](define func(b *Builder) Behavior[T]) Behavior[T] {
	if define == nil {
		return Define[T]("behavior", "", nil)
	}
	return Define("behavior", "", func(b *Builder) Logic[T] { return Build(b, define(b)) })
}

// Build compiles a definition into b's own node, for behaviors that wrap
// another without being a node themselves. A nil definition is a compile error. Pass the
// hooks the value that yours received: those of built-in behaviors always use their agent's.
func Build[T any](b *Builder, def Behavior[T]) Logic[T] {
	var logic Logic[T]
	switch {
	case !b.compiled().CountWrapper():
	case isNil(def):
		b.Errorf("the behavior is nil")
	default:
		if logic = def.Build(b); logic.Tick == nil {
			b.Errorf("the tick function is nil")
		}
	}
	if logic.Tick == nil {
		// The brain will be rejected; this prevents a second error from wrappers.
		logic.Tick = func(T, *Context) Status { return Failure }
	}
	return logic
}

// isNil also knows a nil pointer in an interface, such as a *bt.Task that was never set.
func isNil(def any) bool {
	value := reflect.ValueOf(def)
	return def == nil || value.Kind() == reflect.Pointer && value.IsNil()
}

type buildFunc[T any] func(*Builder) Logic[T]

func (f buildFunc[T]) Build(b *Builder) Logic[T] { return f(b) }
