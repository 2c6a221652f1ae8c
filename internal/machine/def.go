package machine

import (
	"reflect"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Def is an immutable definition of a state or a machine: a linked list of edits to a
// Spec. The Def types of fsm and hfsm convert to and from it.
type Def struct {
	edit Edit
	base *Def
}

// Edit is one change to a definition.
type Edit func(*Spec)

// New returns a definition whose functions are erased from valueType. The type
// parameter lets states be a slice of the Def of fsm or hfsm.
func New[D ~struct {
	edit Edit
	base *Def
}](valueType reflect.Type, kind Kind, name string, states []D) Def {
	children := make([]Def, len(states))
	for i, s := range states {
		children[i] = Def(s)
	}
	return FromSpec(Spec{Kind: kind, Name: name, Source: core.NewLabel("", "").Source, States: children, valueType: valueType})
}

// FromSpec returns the definition that evaluates to spec. Edits do not modify spec's slices.
func FromSpec(spec Spec) Def {
	return Def{edit: func(s *Spec) {
		*s = spec
		s.Edges, s.Behaviors, s.Ready = slices.Clone(s.Edges), slices.Clip(s.Behaviors), slices.Clip(s.Ready)
		s.Enter, s.Update, s.Exit = slices.Clip(s.Enter), slices.Clip(s.Update), slices.Clip(s.Exit)
		s.Defers, s.Announces, s.Errors = slices.Clip(s.Defers), slices.Clip(s.Announces), slices.Clip(s.Errors)
	}}
}

// With returns d with one more edit.
func (d Def) With(edit Edit) Def { return Def{edit, &d} }

// Spec applies the edits to a new Spec.
func (d Def) Spec() *Spec {
	var edits []Edit
	for link := &d; link != nil && link.edit != nil; link = link.base {
		edits = append(edits, link.edit)
	}
	spec := new(Spec)
	for _, edit := range slices.Backward(edits) {
		edit(spec)
	}
	return spec
}

// Named sets the name. The edges that an unnamed machine has at that point remain
// any-state transitions if it is used as a state.
func Named(name string) Edit {
	return func(s *Spec) {
		if s.Kind == KindMachine && s.Name == "" {
			for i := range s.Edges {
				s.Edges[i].isAnyState = true
			}
		}
		s.Name = name
	}
}

// Flat sets [Spec.Flat].
func Flat(s *Spec) { s.Flat = true }

// Enter adds an entry hook.
func Enter(hook HookFunc) Edit { return func(s *Spec) { s.Enter = append(s.Enter, hookOf(hook)) } }

// Update adds a hook for each tick.
func Update(hook HookFunc) Edit { return func(s *Spec) { s.Update = append(s.Update, hookOf(hook)) } }

// Exit adds an exit hook.
func Exit(hook HookFunc) Edit { return func(s *Spec) { s.Exit = append(s.Exit, hookOf(hook)) } }

// Run adds behaviors. It retains the slice.
func Run(behaviors []core.Behavior[ext.Value]) Edit {
	return func(s *Spec) { s.Behaviors = append(s.Behaviors, behaviors...) }
}

// Finish sets the result of a final state.
func Finish(result core.Status) Edit { return func(s *Spec) { s.Result = result } }

// HoldUntil adds an exit condition.
func HoldUntil(ready core.Condition[ext.Value]) Edit {
	return func(s *Spec) { s.Ready = append(s.Ready, ready) }
}

// Defer adds deferred events.
func Defer(events []core.Trigger) Edit {
	events = slices.Clone(events)
	return func(s *Spec) { s.Defers = append(s.Defers, events...) }
}

// Announce adds a completion event.
func Announce(done core.Event) Edit { return func(s *Spec) { s.Announces = append(s.Announces, done) } }

// Add adds an edge with the given targets.
func Add(edge Edge, targets []string) Edit {
	edge.Targets = slices.Clone(targets)
	return func(s *Spec) { s.Edges = append(s.Edges, edge) }
}

// On adds a transition for an event.
func On(event core.Trigger, targets []string) Edit {
	return Add(Edge{Cause: OnEvent, Events: []core.Trigger{event}}, targets)
}

// Poll adds a transition for a condition.
func Poll(condition core.Condition[ext.Value], targets []string) Edit {
	return Add(Edge{Cause: When, Guards: []core.Condition[ext.Value]{condition}}, targets)
}

// modifyLastEdge applies change to the last edge. Errors name the public method.
func modifyLastEdge(method string, change func(*Edge)) Edit {
	return func(s *Spec) {
		if len(s.Edges) == 0 {
			s.Errors = append(s.Errors, method+" must follow a transition, such as On or When")
			return
		}
		change(&s.Edges[len(s.Edges)-1])
	}
}

// If adds a guard to the last edge.
func If(guard core.Condition[ext.Value]) Edit {
	return modifyLastEdge("If", func(e *Edge) { e.Guards = append(e.Guards, guard) })
}

// Do adds an action to the last edge.
func Do(action HookFunc) Edit {
	return modifyLastEdge("Do", func(e *Edge) { e.Actions = append(e.Actions, hookOf(action)) })
}

// Or adds an event to the last edge.
func Or(event core.Trigger) Edit {
	return modifyLastEdge("Or", func(e *Edge) { e.Events = append(e.Events, event) })
}

// Internal sets [Edge.Internal] on the last edge.
func Internal(s *Spec) { modifyLastEdge("Internal", func(e *Edge) { e.Internal = true })(s) }

// Force sets [Edge.Forced] on the last edge.
func Force(s *Spec) { modifyLastEdge("Force", func(e *Edge) { e.Forced = true })(s) }

// RetainLatest sets the last edge's retention to KeepLatest.
func RetainLatest(s *Spec) {
	modifyLastEdge("KeepLatest", func(e *Edge) { e.Retention = KeepLatest })(s)
}

// RetainNone sets the last edge's retention to KeepNone.
func RetainNone(s *Spec) { modifyLastEdge("KeepNone", func(e *Edge) { e.Retention = KeepNone })(s) }
