package crowd

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/runloop"
)

// deferredCall is a call that a node of an agent has deferred or, if call is nil, the removal of
// the agent.
type deferredCall struct {
	agent core.ID
	node  *core.Node
	call  func()
}

// deferredQueue holds the calls that are deferred while another runs, so that no agent is removed
// while its hooks run.
type deferredQueue struct {
	queued, batch []deferredCall
	isRunning     bool
}

// runDeferred runs first, and then the calls that it defers. Inside a deferred call it only enqueues.
func (s *State) runDeferred(first deferredCall) {
	queue := &s.deferred
	if queue.queued = append(queue.queued, first); queue.isRunning {
		return
	}
	queue.isRunning = true
	defer func() { queue.isRunning = false }()
	callCount := 0
	for len(queue.queued) > 0 {
		queue.batch, queue.queued = queue.queued, queue.batch
		for _, next := range queue.batch {
			if next.call == nil {
				s.removeMember(next.agent)
			} else if callCount++; callCount <= engine.MaxDeferredCalls {
				s.callGuarded(next.agent, next.node, next.call)
			}
		}
		queue.batch = clearSlice(queue.batch)
	}
	if callCount > engine.MaxDeferredCalls {
		s.faults.add(first.agent, runloop.ErrDeferredCycle)
	}
}
