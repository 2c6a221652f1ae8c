package machine

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
)

// completeState completes s, one of whose final states has been entered, and the parallel
// ancestors whose other regions are complete already.
func (m *machine) completeState(c *core.Context, s *state) {
	for result := s.completionResult(c); result != 0; result = s.completionResult(c) {
		bridge.Header(c).Node = s.node.Index
		for _, event := range s.completionEvents {
			if m.isChart {
				m.raiseEvent(c, event)
			} else {
				c.Send(event)
			}
		}
		if s == m.root {
			bridge.Header(c).MarkPending(m.node, true)
			return
		}
		m.setPendingResult(c, s, result)
		if s = s.parent; !s.isParallel() {
			return
		}
	}
}

// completionResult returns the result that the active final states give to s, or 0.
func (s *state) completionResult(c *core.Context) core.Status {
	if !s.isParallel() {
		return s.region.leaf(c).resultFor(s)
	}
	worst := core.Success
	// Regions advance in order, so the last is the most likely to be incomplete.
	for _, child := range slices.Backward(s.children) {
		result := child.completionResult(c)
		if result == 0 {
			return 0
		}
		worst = max(worst, result)
	}
	return worst
}

// withdrawResults clears the pending results that entering the final state s has set.
func (s *state) withdrawResults(c *core.Context) {
	s.parent.pendingResult.set(c, 0)
	for ancestor := s.parent.parent; ancestor != nil && ancestor.isParallel(); ancestor = ancestor.parent {
		ancestor.pendingResult.set(c, 0)
	}
}
