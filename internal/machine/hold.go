package machine

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
)

// blocksExit reports whether the active state s holds.
func (s *state) blocksExit(c *core.Context) bool {
	for i := range s.tasks {
		if s.tasks[i].lane.Held(ext.ValueOf(c), c) {
			return true
		}
	}
	return s.failsExitCondition(c)
}

func (s *state) failsExitCondition(c *core.Context) bool {
	return s.exitCondition != nil && !s.exitCondition.Holds(ext.ValueOf(c), c)
}

// findBlockingState returns a state whose hold blocks t, or nil.
func (t *transition) findBlockingState(c *core.Context) (blocking *state) {
	if t.domain != nil && !t.isForced {
		t.domain.region.anyActive(c, t.domain, func(s *state) bool {
			if s.blocksExit(c) {
				blocking = s
			}
			return blocking != nil
		})
	}
	return blocking
}

func (m *machine) isBlocked(c *core.Context, t *transition) bool {
	return m.hasHolds && t.findBlockingState(c) != nil
}

// runCleanups interrupts the tasks with cleanups in the states that t exits, and reports
// whether all have finished. Until then those states hold.
func (m *machine) runCleanups(c *core.Context, t *transition) bool {
	isFinished := true
	if m.hasCleanups && t.domain != nil && !t.isForced {
		t.domain.region.anyActive(c, t.domain, func(s *state) bool {
			for i := range s.tasks {
				if task := &s.tasks[i]; task.cursor.NeedsCleanup(bridge.Frame(c)) && !task.lane.Interrupt(ext.ValueOf(c), c) {
					isFinished = false
				}
			}
			return !isFinished
		})
	}
	return isFinished
}

// postponeStep reports whether the step must wait for a hold, for the events that a hold
// has blocked, or for a cleanup. If so, it defers or requeues the step's event.
func (m *machine) postponeStep(c *core.Context, q *query, selected []*transition) bool {
	switch {
	case slices.ContainsFunc(selected, func(t *transition) bool { return t.isForced }):
		return false
	case q.cause == OnEvent && m.deferIfBlocked(c, selected):
	case q.cause == OnEvent && m.clearEndedHolds(c):
		bridge.Header(c).Requeue(m.node, bridge.Header(c).Handling())
		q.isRequeued = true
		m.requeueAfterResults(c)
	case q.cause == OnDone && !q.onlyResults && m.releaseBlockedEvents(c):
	case slices.ContainsFunc(selected, func(t *transition) bool { return !m.runCleanups(c, t) }):
		if q.cause == OnEvent {
			m.deferIfBlocked(c, selected)
		}
	default:
		return false
	}
	return true
}

// deferIfBlocked defers the current event if a hold blocks any selected transition, and
// reports whether it has. A step is atomic, so that no region reacts to the event twice.
func (m *machine) deferIfBlocked(c *core.Context, selected []*transition) bool {
	for _, t := range selected {
		if blocking := t.findBlockingState(c); blocking != nil {
			blocking.hasBlockedEvent.set(c, true)
			m.dropSupersededEvents(c, selected)
			m.deferEvent(c)
			return true
		}
	}
	return false
}

// releaseBlockedEvents requeues the deferred events if a hold that blocked one has ended,
// and reports whether it has.
func (m *machine) releaseBlockedEvents(c *core.Context) bool {
	hasEnded := m.clearEndedHolds(c)
	if hasEnded {
		m.requeueAfterResults(c)
	}
	return hasEnded
}

// requeueAfterResults takes the steps for pending results and then requeues the deferred
// events, so that the events which a behavior has blocked do not discard its result.
func (m *machine) requeueAfterResults(c *core.Context) {
	stepCount := 0 // A result can complete the ancestors one after another.
	for stepCount < m.stateCount && m.hasPending.get(c) && m.result(c) == 0 && m.takeStep(c, &query{cause: OnDone, onlyResults: true}) != nil {
		stepCount++
	}
	if m.requeueDeferredEvents(c); stepCount > 0 {
		m.takeEventlessSteps(c)
	}
	m.schedulePending(c)
}

// clearEndedHolds clears hasBlockedEvent in the states that have stopped holding, and
// reports whether there were any.
func (m *machine) clearEndedHolds(c *core.Context) (hasEnded bool) {
	if len(m.deferred.get(c)) == 0 {
		return false
	}
	m.anyActive(c, func(s *state) bool {
		if s.hasBlockedEvent.get(c) && !s.blocksExit(c) {
			s.hasBlockedEvent.set(c, false)
			hasEnded = true
		}
		return false
	})
	return hasEnded
}
