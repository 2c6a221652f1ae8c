package machine

import (
	"math"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// setPendingResult stores a result in s, if s has a transition for it and no pending result.
func (m *machine) setPendingResult(c *core.Context, s *state, result core.Status) {
	if s.onResult[result] == nil || s.pendingResult.get(c) != 0 {
		return
	}
	s.pendingResult.set(c, result)
	bridge.Header(c).SaveCause(s.node)
	m.markPending(c, s)
	for i := range s.tasks {
		s.tasks[i].hasSucceeded.set(c, false)
	}
}

// markPending records that s has a pending result or an expired timeout.
func (m *machine) markPending(c *core.Context, s *state) {
	if !m.hasPending.get(c) {
		m.withoutPending.fillWords(c, math.MaxUint64)
	}
	m.markRegionDirty(c, m.withoutPending, s)
	m.hasPending.set(c, true)
}

// takeEarlierResults takes the results that were pending when timer fired. It reports
// whether their transitions have exited the timer's state.
func (m *machine) takeEarlierResults(c *core.Context, timer *engine.Timer) bool {
	if !m.hasPending.get(c) {
		return false
	}
	header := bridge.Header(c)
	cause := header.Cause()
	timer.Set(bridge.Frame(c), 0) // Exiting the state cancels this.
	m.takeEventlessSteps(c)
	header.SetCause(cause)
	if remaining, isActive := timer.Left(bridge.Frame(c)); !isActive || remaining > 0 {
		return true
	}
	timer.Cancel(bridge.Frame(c))
	return false
}

// expireTimeout takes t, whose delay has elapsed, or marks it as pending.
func (m *machine) expireTimeout(c *core.Context, t *transition) {
	switch {
	case m.result(c) != 0 || !m.isEnabled(c, t):
	case m.isBlocked(c, t) || !m.runCleanups(c, t):
		t.hasExpired.set(c, true)
		m.markPending(c, t.source)
	case !t.isForced && m.hasHolds && m.clearEndedHolds(c):
		t.hasExpired.set(c, true)
		m.markPending(c, t.source)
		m.requeueAfterResults(c)
	default:
		m.takeTransitions(c, t)
		m.takeEventlessSteps(c)
	}
}

// findPending returns the transition for an expired timeout or the pending result of s,
// unless it is blocked. It discards a timeout or result whose guards are false.
func (m *machine) findPending(c *core.Context, s *state, q *query) *transition {
	for _, t := range s.timeouts {
		switch {
		case !t.hasExpired.get(c) || q.onlyResults:
		case !m.isEnabled(c, t):
			t.hasExpired.set(c, false)
		case m.admitPending(c, t, q):
			return t
		}
	}
	t := m.findEnabled(c, s.onResult[s.pendingResult.get(c)])
	if t == nil {
		s.pendingResult.set(c, 0)
	} else if !m.admitPending(c, t, q) {
		return nil
	}
	return t
}

// admitPending reports whether t is not blocked. In both cases it requests another search:
// for t itself, or for the transitions that t's step skips.
func (m *machine) admitPending(c *core.Context, t *transition, q *query) bool {
	m.hasPending.set(c, true)
	q.candidateCount++
	return !m.isBlocked(c, t)
}

// takePendingTransitions takes one step for pending results and timeouts, unless events are queued.
func (m *machine) takePendingTransitions(c *core.Context) *transition {
	if !m.hasPending.get(c) {
		return nil
	}
	if bridge.Header(c).HasDeliverableMail() {
		m.schedulePending(c)
		return nil
	}
	m.hasPending.set(c, false)
	return m.takeStep(c, &query{cause: OnDone, skippable: m.withoutPending})
}

// schedulePending makes takeEventlessSteps run after the queued events, if anything is pending.
func (m *machine) schedulePending(c *core.Context) {
	if m.hasPending.get(c) {
		m.pendingTimer.SetDue(bridge.Frame(c), bridge.Header(c).Time())
	}
}
