package machine

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// query is the input and the side results of selecting the transitions of one step.
type query struct {
	// cause is OnEvent, When, Always, or OnDone for all pending results and timeouts.
	cause Cause
	event core.Event
	// isConsumed is set if a behavior has consumed the event, and isDeferred if a state defers it.
	isConsumed, isDeferred bool
	// isRequeued is set if the event has been queued behind those that a hold had blocked.
	isRequeued bool
	// onlyResults makes OnDone ignore expired timeouts.
	onlyResults bool
	// skippable, if set, has the regions to skip. A region becomes skippable if visiting it
	// does not increase candidateCount.
	skippable      skippableRegions
	candidateCount int
}

// stackSelectionSize is the number of transitions that a step can have without a pooled buffer.
const stackSelectionSize = 4

// takeStep selects and takes the transitions for q, and returns the first, or nil.
func (m *machine) takeStep(c *core.Context, q *query) *transition {
	if m.selectionBuffers == nil {
		return m.takeStepWithBuffer(c, q, make([]*transition, 0, stackSelectionSize))
	}
	buffer := m.selectionBuffers.Get().(*[]*transition)
	first := m.takeStepWithBuffer(c, q, *buffer)
	m.selectionBuffers.Put(buffer)
	return first
}

func (m *machine) takeStepWithBuffer(c *core.Context, q *query, selected []*transition) *transition {
	if selected, _ = m.selectTransitions(c, m.topRegion, q, selected); len(selected) == 0 {
		return nil
	}
	if len(selected) > 1 {
		selected = dropConflicts(selected)
	}
	if m.hasHolds && m.postponeStep(c, q, selected) {
		q.isConsumed, q.isDeferred = true, false
		return nil
	}
	m.takeTransitions(c, selected...)
	return selected[0]
}

// selectTransitions adds to selected the first enabled transition on the path up from each
// active leaf of r. If a path leaves r without one, insertIndex is the index in selected for
// the transition of an ancestor. Otherwise it is -1.
func (m *machine) selectTransitions(c *core.Context, r *region, q *query, selected []*transition) (_ []*transition, insertIndex int) {
	s := r.leaf(c)
	if insertIndex = len(selected); s.isParallel() {
		insertIndex = -1
		for remaining := s.regions; len(remaining) > 0; {
			candidateCount, innerIndex, skipCount := q.candidateCount, len(selected), 0
			if q.skippable != nil {
				skipCount = q.skippable.countConsecutive(c, remaining[0].bit, len(remaining))
			}
			if skipCount == 0 {
				if selected, innerIndex = m.selectTransitions(c, remaining[0], q, selected); q.skippable != nil {
					q.skippable.setBit(c, remaining[0].bit, q.candidateCount == candidateCount)
				}
			}
			if remaining = remaining[max(skipCount, 1):]; insertIndex < 0 {
				insertIndex = innerIndex
			}
		}
	}
	for ; s != nil && insertIndex >= 0; s = s.regionParent {
		var t *transition
		switch q.cause {
		case OnEvent:
			var stopsPropagation bool
			if t, stopsPropagation = m.offerEvent(c, s, q); stopsPropagation {
				return selected, -1
			}
		case When:
			t = m.findUnblocked(c, s.when)
		case Always:
			if s.always != nil {
				t, q.candidateCount = m.findUnblocked(c, s.always), q.candidateCount+1
			}
		default:
			t = m.findPending(c, s, q)
		}
		if t != nil {
			selected = append(selected, t)
			copy(selected[insertIndex+1:], selected[insertIndex:])
			selected[insertIndex] = t
			return selected, -1
		}
	}
	return selected, insertIndex
}

// offerEvent offers the event to a state's tasks and then to its transitions.
// stopsPropagation is set if a task consumes the event or the state defers it.
func (m *machine) offerEvent(c *core.Context, s *state, q *query) (t *transition, stopsPropagation bool) {
	for i := range s.tasks {
		if s.tasks[i].lane.Handle(ext.ValueOf(c), c, q.event) {
			stopsPropagation, q.isConsumed = true, true
		}
	}
	if stopsPropagation {
		return nil, true
	}
	reaction := s.events.findReaction(engine.Event(q.event))
	if reaction == nil || s != m.root && bridge.Header(c).HasSeenEvent(s.node) {
		return nil, false
	}
	if t = m.findEnabled(c, reaction.transitions); t == nil && reaction.defers {
		q.isDeferred = true
		return nil, true
	}
	return t, false
}

// findEnabled returns the first enabled candidate, or nil. It skips a blocked one with KeepNone.
func (m *machine) findEnabled(c *core.Context, candidates []*transition) *transition {
	for _, t := range candidates {
		if m.isEnabled(c, t) && (t.retention != KeepNone || !m.isBlocked(c, t)) {
			return t
		}
	}
	return nil
}

// findUnblocked is findEnabled for polled transitions, which are all skipped while blocked.
func (m *machine) findUnblocked(c *core.Context, candidates []*transition) *transition {
	for _, t := range candidates {
		if m.isEnabled(c, t) && !m.isBlocked(c, t) {
			return t
		}
	}
	return nil
}

func (m *machine) isEnabled(c *core.Context, t *transition) bool {
	switch {
	case t.isDisabledInTargets && !slices.ContainsFunc(t.targets, func(s *state) bool { return !s.isActive(c) }):
		return false
	case m.previous != nil && t.domain != nil && t.targets[0] == m.previous && m.previous.record.isEmpty(c):
		return false
	case t.guard == nil:
		return true
	}
	bridge.Header(c).Node = t.source.node.Index
	return t.guard.Holds(ext.ValueOf(c), c)
}

// dropConflicts filters selected in place so that no two transitions exit the same state.
// The earlier of two wins, unless the source of the later is a descendant of its source.
func dropConflicts(selected []*transition) []*transition {
	// The retained transitions have disjoint domains in preorder, so a new one that
	// conflicts with any of them conflicts with the last that has a domain.
	retained, last, beforeLast := selected[:0], -1, -1
	for _, t := range selected {
		switch {
		case t.domain == nil:
			retained = append(retained, t)
		case last < 0 || !t.conflictsWith(retained[last]):
			beforeLast, last = last, len(retained)
			retained = append(retained, t)
		case retained[last].source.contains(t.source) && (beforeLast < 0 || !t.conflictsWith(retained[beforeLast])):
			copy(retained[last:], retained[last+1:])
			last = len(retained) - 1
			retained[last] = t
		}
	}
	return retained
}

func (t *transition) conflictsWith(other *transition) bool {
	return t.domain == other.domain || t.domain.contains(other.domain) || other.domain.contains(t.domain)
}
