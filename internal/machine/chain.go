package machine

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// maxChainSize limits the states that a chain exits or enters, and the calls of each, so
// that the memory of a deep machine is linear in its size.
const maxChainSize = 32

// chainStep is an element of a chain: the linked list of the exit, action and entry calls of
// a transition whose effect is constant. The last step has no function, and the final position.
type chainStep struct {
	call
	next *chainStep
	// finishTick, in the last step, runs the remainder of a tick. It is nil if there is none.
	finishTick func(*core.Context) core.Status
}

// runChain runs the chain that starts at step. It loads each function before it calls the
// preceding one, which on some processors saves a fifth of the time.
func runChain(c *core.Context, cursor *engine.Position, step *chainStep) {
	for header, next := bridge.Header(c), step.run; next != nil; {
		run := next
		*cursor, header.Node, step, next = step.position, step.nodeIndex, step.next, step.next.run
		run(header.Value, c)
	}
	*cursor = step.position
}

// newChainEnd returns the last step of a chain that ends in s.
func (m *machine) newChainEnd(s *state) chainStep {
	end := chainStep{call: call{position: s.position}}
	if s.nearestTicked != nil {
		end.finishTick = m.finishTick
	}
	return end
}

// buildChain returns the chain of a transition between leaf states of the top region, or
// nil if its effect is not constant.
func (m *machine) buildChain(t *transition) *chainStep {
	source := t.source
	if t.cause > After || source.children != nil || source.region != m.topRegion || m.deferred.exists || m.previous != nil {
		return nil
	}
	var exited, entered []*state
	actionPosition, destination := source.position, source
	if t.domain != nil {
		if destination = t.findDestination(); destination == nil || destination.region != m.topRegion {
			return nil
		}
		exited, entered, actionPosition = source.listPathTo(t.domain), destination.listPathTo(t.domain), m.positionOf(t.domain)
		if exited == nil || entered == nil || slices.ContainsFunc(exited, func(s *state) bool { return s.histories != nil }) {
			return nil
		}
	}
	if destination.mayTakeAlways {
		return nil
	}
	var calls []call
	for _, s := range exited {
		calls = append(calls, s.exitCalls...)
	}
	calls = source.appendCalls(calls, actionPosition, t.actions)
	for _, s := range slices.Backward(entered) {
		calls = append(calls, s.entryCalls...)
	}
	steps := make([]chainStep, len(calls)+1)
	for i, call := range calls {
		steps[i] = chainStep{call: call, next: &steps[i+1]}
	}
	steps[len(calls)] = m.newChainEnd(destination)
	return &steps[0]
}

// findDestination returns the leaf state in which t always ends, or nil if reaching it
// involves more than entry calls.
func (t *transition) findDestination() *state {
	for range maxChainSize {
		s := t.targets[0]
		switch {
		case len(t.targets) > 1 || s.isHistory() || s.isParallel() || s.isFinal():
			return nil
		case s.children == nil:
			return s
		case s.initial.actions != nil:
			return nil
		}
		t = s.initial
	}
	return nil
}

// listPathTo returns s and its ancestors below top, or nil if they exceed maxChainSize.
func (s *state) listPathTo(top *state) (path []*state) {
	for ; s != top; s = s.parent {
		if path = append(path, s); len(path) > maxChainSize || len(s.entryCalls)+len(s.exitCalls) > maxChainSize {
			return nil
		}
	}
	return path
}
