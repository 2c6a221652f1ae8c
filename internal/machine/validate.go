package machine

import (
	"fmt"

	"github.com/wits-go/wits/core"
)

// validateState reports errors in a state's name and kind, and sets its finalResult if that is valid.
func (c *compiler) validateState(s *stateBuilder) {
	spec := s.spec
	switch {
	case spec.Kind == KindMachine && c.builders[0].spec.Flat:
		c.reportIncomplete(s.b, "a flat machine cannot be a state of another: pass it to Run, or use package hfsm")
	case spec.Kind == KindMachine && spec.Name == "":
		c.reportIncomplete(s.b, "a machine that is used as a state needs a name: call Named")
	case spec.Name == "":
		c.reportIncomplete(s.b, "a state needs a name")
	case spec.Name == Previous:
		c.reportIncomplete(s.b, "the name %q is reserved", Previous)
	}
	switch {
	case spec.Kind != KindFinal:
	case spec.Result != core.Success && spec.Result != core.Failure:
		s.b.Errorf("the result is %v; it must be Success or Failure", spec.Result)
	case s.parent.isParallel():
		s.b.Errorf("a region cannot be a final state: put the final state inside a region")
	case len(spec.Edges)+len(spec.Behaviors)+len(spec.Update)+len(spec.Defers) > 0:
		s.b.Errorf("a final state cannot have transitions, behaviors, updates or deferred events")
	default:
		s.finalResult = spec.Result
	}
}

// validateEdge reports errors in a transition whose targets are resolved.
func (c *compiler) validateEdge(s *stateBuilder, t *transition, edge Edge) {
	reject := func(reason string) { c.reportIncomplete(s.b, "transition %s: %s", s.formatTrigger(edge), reason) }
	if edge.Cause != OnEvent && edge.Events != nil {
		reject("Or must follow On")
	}
	if edge.Retention != KeepAll && (edge.Cause != OnEvent || edge.Forced) {
		reject("only a transition for an event, without Force, has events to keep during a hold")
	}
	if edge.Internal && !edge.isAnyState && t.domain != nil && t.domain != s.state && !c.builders[0].spec.Lenient {
		reject("an internal transition must lead from a compound state to its descendants; to run only actions, omit the target")
	}
	for i := 1; i < len(t.targets); i++ {
		if a, b := t.targets[i-1], t.targets[i]; !areOrthogonal(a, b) {
			reject(fmt.Sprintf("%q and %q are not in different regions of a parallel state", a.description(), b.description()))
		}
	}
	if edge.Cause != Initial {
		return
	}
	parent := s.state
	if s.isHistory() {
		parent = s.parent
	}
	targetsOwnHistory := len(t.targets) > 0 && t.targets[0].isHistory() && t.targets[0].parent == parent
	switch {
	case t.guard != nil || edge.Forced:
		reject("an initial or default transition takes no If or Force; branch in the first state with Always")
	case !s.isHistory() && !s.isCompound():
		reject("only a compound state has an initial state")
	case s.initial != nil:
		reject("it is declared twice")
	case !s.isHistory() && len(edge.Targets) == 0:
		reject("it has no target")
	case !parent.containsAll(t.targets):
		reject("its targets must be inside " + parent.description().String())
	case targetsOwnHistory && s.isHistory():
		reject("a history cannot target a history of the same state")
	case targetsOwnHistory && !c.hasDefaultTargets(t.targets[0]):
		reject("it targets a history that has no default of its own")
	}
}

func (c *compiler) hasDefaultTargets(history *state) bool {
	edges := c.builders[history.order].spec.Edges
	return edges != nil && len(edges[0].Targets) > 0
}

// areOrthogonal reports whether two targets, with a before b in preorder, can be active together.
func areOrthogonal(a, b *state) bool {
	if a.isHistory() {
		a = a.parent
	}
	if a == b || a.contains(b) {
		return false
	}
	for a.parent != nil && !a.contains(b) {
		a = a.parent
	}
	return a.isParallel()
}
