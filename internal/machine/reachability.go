package machine

import (
	"errors"
	"slices"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// ErrUnreachable is the compile error for a state that is never entered.
var ErrUnreachable = errors.New("the state is unreachable: no transition leads to it")

// reportUnreachableStates reports the outermost states that are never entered.
func (c *compiler) reportUnreachableStates() {
	isReachable := c.findReachableStates()
	for _, s := range c.builders {
		if !s.isHistory() && !isReachable[s.order] && isReachable[s.parent.order] {
			s.b.Errorf("%w", ErrUnreachable)
		}
	}
}

// findReachableStates returns, indexed by order, an overapproximation of the states that can be entered.
func (c *compiler) findReachableStates() []bool {
	isReachable, isTargeted := make([]bool, len(c.builders)), make([]bool, len(c.builders))
	worklist := []*state{c.root}
	for len(worklist) > 0 {
		target := worklist[len(worklist)-1]
		if worklist = worklist[:len(worklist)-1]; isTargeted[target.order] {
			continue
		}
		isTargeted[target.order] = true
		if target.initial != nil {
			if worklist = append(worklist, target.initial.targets...); target.initial.targets == nil {
				worklist = append(worklist, target.parent)
			}
		}
		for s := target; s != nil && !isReachable[s.order]; s = s.parent {
			isReachable[s.order] = true
			for _, t := range c.builders[s.order].transitions {
				if t.cause != Initial {
					worklist = append(worklist, t.targets...)
				}
			}
			if s.isParallel() {
				worklist = append(worklist, s.children...)
			}
			if s.parent != nil && s.parent.histories != nil && !s.isHistory() {
				worklist = append(worklist, s)
			}
		}
	}
	return isReachable
}

// reportDeadTransitions reports the transitions that are never taken.
func (c *compiler) reportDeadTransitions() {
	for _, s := range c.builders {
		isLive := c.findLiveTransitions(s)
		for _, t := range s.transitions {
			switch trigger := s.b.Node().Transitions[t.index].Trigger; {
			case t.cause == Initial || t.cause == When || s.hasInvalidEvent:
			case t.cause >= OnSuccess && s.tasks == nil && (s.state == c.root || !s.canComplete()):
				s.b.Errorf("transition %s is never taken: the state has no behavior or final state to finish it", trigger)
			case !isLive[t]:
				s.b.Errorf("transition %s is shadowed by one without a guard that always comes first", trigger)
			}
		}
	}
}

// canComplete reports whether final states can complete s.
func (s *state) canComplete() bool {
	if s.isParallel() {
		return !slices.ContainsFunc(s.children, func(child *state) bool { return !child.canComplete() })
	}
	return slices.ContainsFunc(s.children, (*state).isFinal)
}

// findLiveTransitions returns the transitions of a state that no other of its own shadows.
func (c *compiler) findLiveTransitions(s *stateBuilder) map[*transition]bool {
	isLive := map[*transition]bool{}
	markLive := func(transitions []*transition) {
		for _, t := range transitions {
			isLive[t] = true
		}
	}
	reactions := []*reaction{s.events.fallback}
	for _, entry := range s.events.entries {
		reactions = append(reactions, entry.exact, entry.prefixed)
	}
	for _, r := range reactions {
		if r != nil {
			markLive(r.transitions)
		}
	}
	markLive(dropShadowed(s.onResult[core.Success]))
	markLive(dropShadowed(s.onResult[core.Failure]))
	if c.hasHolds { // A hold can block the earlier transition.
		markLive(s.always)
		markLive(s.timeouts)
	} else {
		markLive(dropShadowed(s.always))
		markLive(s.findLiveTimeouts())
	}
	return isLive
}

// findLiveTimeouts omits the timeouts that are due after one that always exits the state.
func (s *stateBuilder) findLiveTimeouts() (live []*transition) {
	limitIndex, limit := len(s.timeouts), engine.Never
	delays := make([]time.Duration, 0, len(s.timeouts))
	for _, edge := range s.spec.Edges {
		if edge.Cause != After {
			continue
		}
		t := s.timeouts[len(delays)]
		delay, isLiteral := edge.Delay.Literal()
		if !isLiteral {
			delay = -1
		} else if t.isUnconditional() && t.domain != nil && t.domain != s.state && delay < limit {
			limitIndex, limit = len(delays), delay
		}
		delays = append(delays, delay)
	}
	for i, t := range s.timeouts {
		if delays[i] < limit || delays[i] == limit && i <= limitIndex {
			live = append(live, t)
		}
	}
	return live
}
