package migration

import (
	"fmt"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/state"
)

// Report collects the restarted, dropped and aborted nodes of any number of agents. Agents with
// the same changes share one list, which is formatted lazily.
type Report struct {
	current subject
	// subjects is ordered by first change, and latest has the last change of each subject.
	subjects []subject
	latest   map[subject]*change
	interned map[change]*change
}

// subject is an agent. The zero subject represents the teams and the crowd.
type subject struct {
	id      core.ID
	isAgent bool
}

// change is an element of a linked list. Its target is a node, a field, a droppedComponent or a string.
type change struct {
	previous *change
	kind     changeKind
	target   any
}

type changeKind uint8

const (
	restarted changeKind = iota
	dropped
	aborted
	changeKindCount
)

// droppedComponent is a component of field's value, or of another value if field is nil.
type droppedComponent struct {
	field       *state.Field
	description string
}

func (p droppedComponent) String() string {
	if p.field == nil {
		return p.description
	}
	return p.field.String() + ": " + p.description
}

// SelectAgent attributes the following changes to the agent m.
func (r *Report) SelectAgent(m *engine.AgentHeader) { r.current = subject{core.ID(m.ID), true} }

func (r *Report) addRestarted(node *engine.CompiledNode) { r.add(restarted, node) }

func (r *Report) addDropped(target any) { r.add(dropped, target) }

// AddDroppedComponent implements serialization.DropReporter.
func (r *Report) AddDroppedComponent(field *state.Field, description string) {
	r.addDropped(droppedComponent{field, description})
}

func (r *Report) add(kind changeKind, target any) {
	if r.latest == nil {
		r.latest, r.interned = map[subject]*change{}, map[change]*change{}
	}
	next := change{r.latest[r.current], kind, target}
	if next.previous == nil {
		r.subjects = append(r.subjects, r.current)
	}
	shared := r.interned[next]
	if shared == nil {
		shared = new(next)
		r.interned[next] = shared
	}
	r.latest[r.current] = shared
}

// individualChanges is the underlying type of agent.IndividualChanges.
type individualChanges = struct {
	ID                          core.ID
	Restarted, Dropped, Aborted []string
}

// ListChanges returns the fields of an agent.Changes.
func ListChanges[A ~individualChanges](r *Report) (allRestarted, allDropped []string, agents []A) {
	if r.latest == nil {
		return nil, nil, nil
	}
	formatted, names := map[*change]individualChanges{}, map[any]string{}
	for _, s := range r.subjects {
		last := r.latest[s]
		changes, ok := formatted[last]
		if !ok {
			changes = formatChanges(last, names)
			formatted[last] = changes
			allRestarted, allDropped = append(allRestarted, changes.Restarted...), append(allDropped, changes.Dropped...)
		}
		if changes.ID = s.id; s.isAgent {
			agents = append(slices.Grow(agents, len(r.subjects)-len(agents)), changes)
		}
	}
	return sortUnique(allRestarted), sortUnique(allDropped), agents
}

// formatChanges formats the list that ends with last. names caches the name of each target.
func formatChanges(last *change, names map[any]string) individualChanges {
	var lists [changeKindCount][]string
	for c := last; c != nil; c = c.previous {
		name, ok := names[c.target]
		if !ok {
			if node, isPart := c.target.(*engine.CompiledNode); isPart {
				name = state.NodeID(node)
			} else {
				name = fmt.Sprint(c.target)
			}
			names[c.target] = name
		}
		lists[c.kind] = append(lists[c.kind], name)
	}
	slices.Reverse(lists[aborted])
	return individualChanges{Restarted: sortUnique(lists[restarted]), Dropped: sortUnique(lists[dropped]), Aborted: slices.Clip(lists[aborted])}
}

func sortUnique(names []string) []string {
	slices.Sort(names)
	return slices.Clip(slices.Compact(names))
}
