package machine

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

func (m *machine) start(_ ext.Value, c *core.Context) {
	*m.topRegion.Of(bridge.Frame(c)) = 0
	if m.hasGlobalState() {
		m.enterState(c, m.root)
	}
	m.enterDescendants(c, m.root, nil)
	m.takeEventlessSteps(c)
}

// stop exits all states. The engine calls it only once, so if a hook panics, a deferred
// call exits the remaining states.
func (m *machine) stop(v ext.Value, c *core.Context, reason core.Status) {
	lastLeaf, hasExited := m.topRegion.leaf(c), false
	defer func() {
		if !hasExited {
			m.stop(v, c, core.Aborted)
			m.node.Reset(bridge.Frame(c))
		}
	}()
	m.topRegion.exitBelow(c, m.root, reason)
	if m.hasGlobalState() && m.root.isActive(c) {
		m.root.exit(c, reason)
	}
	hasExited = true
	m.markAllRegionsDirty(c)
	for _, cursor := range m.historyCursors {
		*cursor.Of(bridge.Frame(c)) = 0
	}
	deferred := m.deferred.get(c)
	m.deferred.set(c, deferred[:0])
	for _, message := range deferred {
		bridge.Header(c).ReportDropped(message)
	}
	clear(deferred)
	m.clearRaised(c)
	if reason != core.Aborted && m.node.Parent.Parent == nil && lastLeaf != m.root {
		// An agent whose root has finished continues to report the final state.
		*m.topRegion.Of(bridge.Frame(c)) = lastLeaf.position | engine.Suspended
	}
}

func (m *machine) tickSlowPath(c *core.Context) core.Status {
	if m.hasHolds && m.releaseBlockedEvents(c) { // The released events precede any poll.
		m.tickActiveStates(c)
		m.schedulePending(c)
		return m.status(c)
	}
	m.takeEventlessSteps(c)
	// A catch-up pass polls only if a hold may have blocked the poll of the regular tick.
	tracker := bridge.Header(c).Tracker()
	shouldPoll := m.hasWhen && (tracker == nil || !tracker.CatchingUp || m.hasHolds)
	if shouldPoll && m.result(c) == 0 && m.takeStep(c, &query{cause: When}) != nil {
		m.takeEventlessSteps(c)
	}
	return m.finishTick(c)
}

// finishTick runs the part of a tick that follows the poll.
func (m *machine) finishTick(c *core.Context) core.Status {
	if m.tickActiveStates(c) && (!m.hasHolds || !m.releaseBlockedEvents(c)) {
		m.takeEventlessSteps(c)
	}
	return m.status(c)
}

// status returns the machine's result, or Running.
func (m *machine) status(c *core.Context) core.Status { return max(m.result(c), core.Running) }

func (m *machine) handleSlowPath(c *core.Context, e core.Event) bool {
	if m.result(c) != 0 {
		return false
	}
	q := query{cause: OnEvent, event: e}
	q.isConsumed = m.takeStep(c, &q) != nil || q.isConsumed
	if q.isDeferred && !q.isConsumed {
		m.deferEvent(c)
	}
	if !q.isRequeued {
		m.takeEventlessSteps(c)
	}
	return q.isConsumed || q.isDeferred
}

func (m *machine) isIdle(c *core.Context) bool {
	return m.result(c) == 0 && !m.hasPending.get(c) && len(m.raised.get(c)) == 0 && !m.anyActive(c, func(s *state) bool {
		for i := range s.tasks {
			if _, isRunning := s.tasks[i].lane.Current(c); !isRunning && !s.tasks[i].hasSucceeded.get(c) {
				return true
			}
		}
		return len(s.when)+len(s.always)+len(s.updates) > 0 || s.hasBlockedEvent.get(c)
	})
}
