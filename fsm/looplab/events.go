package looplab

import (
	"errors"
	"fmt"
	"slices"

	loop "github.com/looplab/fsm"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/fsm"
	"github.com/wits-go/wits/internal/machine"
	"github.com/wits-go/wits/internal/suggest"
)

type edge struct{ source, event string }

// New returns a machine that has looplab's semantics: of two entries for one
// event and source the last wins, an event that leads to its own source
// exits nothing, and states may be unreachable.
//
// The states given add hooks, behaviors and transitions to those of the same name.
func New[T any](initial string, events loop.Events, states ...fsm.Def[T]) fsm.Def[T] {
	erased := make([]erasedDef, len(states))
	for i, s := range states {
		erased[i] = erasedDef(s)
	}
	return fsm.Def[T](newMachine(initial, events, erased))
}

type erasedDef = fsm.Def[ext.Value]

func newMachine(initial string, events loop.Events, states []erasedDef) machine.Def {
	var edges []edge
	targets := map[edge]string{}
	for _, e := range events {
		for _, source := range e.Src {
			if _, known := targets[edge{source, e.Name}]; !known {
				edges = append(edges, edge{source, e.Name})
			}
			targets[edge{source, e.Name}] = e.Dst
		}
	}
	names := listStateNames(events)
	var errorMessages []string
	defs := map[string]erasedDef{}
	for _, name := range names {
		defs[name] = fsm.State[ext.Value](name)
	}
	checkName := func(name string) {
		if _, known := defs[name]; !known {
			errorMessages = append(errorMessages, fmt.Sprintf("no event mentions the state %q%s", name, suggest.Hint(name, names)))
		}
	}
	checkName(initial)
	isGiven := map[string]bool{}
	for _, s := range states {
		name := machine.Def(s).Spec().Name
		if checkName(name); isGiven[name] {
			errorMessages = append(errorMessages, fmt.Sprintf("the state %q is given twice", name))
		}
		defs[name], isGiven[name] = s, true
	}
	for _, e := range edges {
		target := targets[e]
		if target == e.source {
			target = fsm.Stay
		}
		defs[e.source] = defs[e.source].On(core.NewEvent(e.event), target)
	}
	if first := slices.Index(names, initial); first > 0 {
		names[0], names[first] = names[first], names[0]
	}
	ordered := make([]erasedDef, len(names))
	for i, name := range names {
		ordered[i] = defs[name]
	}
	return machine.Def(fsm.New(ordered...)).With(func(s *machine.Spec) {
		s.Lenient, s.Errors = true, slices.Clip(errorMessages)
	})
}

// listStateNames returns the states in the order of their first mention.
func listStateNames(events loop.Events) (names []string) {
	seen := map[string]bool{}
	for _, e := range events {
		for _, source := range e.Src {
			for _, name := range []string{source, e.Dst} {
				if !seen[name] {
					names, seen[name] = append(names, name), true
				}
			}
		}
	}
	return names
}

// Export returns the arguments for looplab's NewFSM that give a machine with the
// same states and transitions. Hooks, actions and behaviors are omitted. What
// would change the transitions is an error: guards, holds, [fsm.Previous], and
// transitions that are not for events.
func Export[T any](def fsm.Def[T]) (initial string, events loop.Events, err error) {
	return export(machine.Def(def).Spec())
}

func export(root *machine.Spec) (initial string, events loop.Events, err error) {
	if root.Kind != machine.KindMachine || len(root.States) == 0 {
		return "", nil, errors.New("only a machine with states can be exported; make one with fsm.New")
	}
	var specs []*machine.Spec
	known := map[string]bool{fsm.Previous: true}
	for _, s := range root.States {
		spec := s.Spec()
		specs, known[spec.Name] = append(specs, spec), true
	}
	var errs []error
	for _, spec := range append(slices.Clip(specs), root) {
		if reason := findExportObstacle(spec, known); reason != "" {
			errs = append(errs, fmt.Errorf("%v: %s %q cannot be exported: %s", spec.Source, spec.Kind, spec.Name, reason))
		}
	}
	if errs != nil {
		return "", nil, errors.Join(errs...)
	}
	for _, spec := range specs {
		if spec.Kind != machine.KindFinal {
			events = append(events, exportEdges(spec.Name, slices.Concat(spec.Edges, root.Edges))...)
		}
	}
	return specs[0].Name, events, nil
}

// findExportObstacle returns the reason reason a state cannot be exported, or "".
func findExportObstacle(spec *machine.Spec, known map[string]bool) string {
	if spec.Errors != nil {
		return spec.Errors[0]
	}
	if spec.Ready != nil {
		return "it has a HoldUntil condition"
	}
	for _, e := range spec.Edges {
		switch {
		case e.Cause != machine.OnEvent || slices.ContainsFunc(e.Events, isUnnamedTrigger):
			return "a transition is not for a named event"
		case e.Guards != nil:
			return "a transition has a guard"
		case slices.Contains(e.Targets, fsm.Previous):
			return "a transition leads to the previous state"
		case len(e.Targets) > 0 && !known[e.Targets[0]]:
			return fmt.Sprintf("a transition leads to the unknown state %q", e.Targets[0])
		}
	}
	return ""
}

func isUnnamedTrigger(trigger core.Trigger) bool {
	_, prefix := trigger.(machine.Prefix)
	return prefix || trigger == nil || trigger.Event() == core.Event{}
}

// exportEdges lists the first of the edges for each event.
func exportEdges(source string, edges []machine.Edge) (events loop.Events) {
	isExported := map[core.Event]bool{}
	for _, e := range edges {
		target := source
		if len(e.Targets) > 0 {
			target = e.Targets[0]
		}
		for _, trigger := range e.Events {
			if event := trigger.Event(); !isExported[event] {
				isExported[event] = true
				events = append(events, loop.EventDesc{Name: event.String(), Src: []string{source}, Dst: target})
			}
		}
	}
	return events
}
