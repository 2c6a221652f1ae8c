package machine

import (
	"errors"
	"fmt"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// maxEventlessSteps, plus the number of states, is the number of consecutive steps without
// an external event that is reported as a cycle.
const maxEventlessSteps = 10_000

// takeEventlessSteps takes the steps that need no external event, in this priority: Always
// transitions, raised events, pending results and timeouts.
func (m *machine) takeEventlessSteps(c *core.Context) {
	if m.topRegion.leaf(c).mayTakeAlways || m.hasPending.get(c) || m.hasAlways && m.hasHolds {
		m.runToCompletion(c)
		m.clearRaised(c)
	}
}

func (m *machine) runToCompletion(c *core.Context) {
	limit := maxEventlessSteps + m.stateCount
	var recentSources []string
	for stepCount := 1; m.result(c) == 0; stepCount++ {
		var t *transition
		if m.hasAlways && m.hasHolds && m.releaseBlockedEvents(c) {
			return // The released events come first, and this runs again after each.
		}
		if m.topRegion.leaf(c).mayTakeAlways {
			t = m.takeStep(c, &query{cause: Always, skippable: m.withoutAlways})
		}
		if t == nil && m.raised.exists {
			t = m.handleRaised(c)
		}
		if t == nil {
			t = m.takePendingTransitions(c)
		}
		// A cycle that sends events would otherwise run again for each of them.
		if t == nil || hasCycleError(c) {
			return
		}
		if stepCount > limit-engine.CycleWindow {
			recentSources = append(recentSources, t.source.description().String())
		}
		if stepCount == limit {
			m.failWithCycle(c, fmt.Errorf("%w: %d transitions with no event between them: %s", core.ErrCycle, limit, engine.NameCycle(recentSources)))
			return
		}
	}
}

// hasCycleError reports whether the current Tick or Send has already detected a cycle.
func hasCycleError(c *core.Context) bool {
	mailbox := bridge.Header(c).Mail
	return mailbox != nil && errors.Is(mailbox.Fault, core.ErrCycle)
}

// failWithCycle reports err ahead of any earlier runtime error, which the cycle may have
// caused by filling the mailbox.
func (m *machine) failWithCycle(c *core.Context, err error) {
	bridge.Header(c).Node = m.node.Index
	mailbox := bridge.Header(c).Mailbox()
	earlier := mailbox.Fault
	mailbox.Fault = nil
	if c.Fail(err); earlier != nil {
		mailbox.Fault = errors.Join(mailbox.Fault, earlier)
	}
}
