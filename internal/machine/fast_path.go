package machine

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// With one region and no observer, most ticks and events need no transition selection.
// The tables in this file map the cursor to a chain with the fewest dependent loads,
// each of which is measurable in the time of a tick.

// pollEntry is an element of a linked list of plain guards and their chains. The last
// entry has no guard, and an empty chain.
type pollEntry struct {
	guard func(ext.Value) bool
	chain chainStep
	next  *pollEntry
}

// eventShortcut caches the first of a state's events that always runs a chain.
type eventShortcut struct {
	event core.Event
	chain chainStep
}

// buildFastPaths returns the machine's Tick and Handle hooks.
func (c *compiler) buildFastPaths() (tick func(ext.Value, *core.Context) core.Status, handle func(ext.Value, *core.Context, core.Event) bool) {
	m, cursorRef := c.machine, c.topRegion.CursorRef
	polls, shortcuts := make([]pollEntry, len(m.topRegion.states)), make([]eventShortcut, len(m.topRegion.states))
	for position, s := range m.topRegion.states {
		if builder := c.builders[s.order]; !s.isCompound() {
			for _, t := range builder.transitions {
				t.chain = m.buildChain(t)
			}
			polls[position], shortcuts[position] = m.buildPollList(s), builder.addEventChains()
		}
	}
	// Both hooks repeat the loop of runChain, which is too large to be inlined.
	tick = func(v ext.Value, c *core.Context) core.Status {
		cursor, header := cursorRef.Of(bridge.Frame(c)), bridge.Header(c)
		if header.Flags&(engine.Observed|engine.Tracking) != 0 {
			return m.tickSlowPath(c)
		}
		poll := &polls[*cursor]
		for poll.guard != nil && !poll.guard(v) {
			poll = poll.next
		}
		step := &poll.chain
		for next := step.run; next != nil; {
			run := next
			*cursor, header.Node, step, next = step.position, step.nodeIndex, step.next, step.next.run
			run(v, c)
		}
		if *cursor = step.position; step.finishTick != nil {
			return step.finishTick(c)
		}
		return core.Running
	}
	handle = func(v ext.Value, c *core.Context, e core.Event) bool {
		cursor, header := cursorRef.Of(bridge.Frame(c)), bridge.Header(c)
		shortcut := &shortcuts[*cursor]
		step := &shortcut.chain
		if shortcut.event != e {
			step = m.topRegion.states[*cursor].events.probe(engine.Event(e)).chain
		}
		if step == nil || header.Flags&engine.Observed != 0 {
			return m.handleSlowPath(c, e)
		}
		for next := step.run; next != nil; {
			run := next
			*cursor, header.Node, step, next = step.position, step.nodeIndex, step.next, step.next.run
			run(v, c)
		}
		*cursor = step.position
		return true
	}
	return tick, handle
}

// buildPollList returns the list for the ticks in which s is the leaf of the top region.
func (m *machine) buildPollList(s *state) pollEntry {
	head := pollEntry{chain: m.newChainEnd(s)}
	if s.mayTakeAlways || s.isParallel() || s.isFinal() || m.hasHolds {
		head.chain.finishTick = m.tickSlowPath
		return head
	}
	plainCount := 0
	for plainCount < len(s.when) && s.when[plainCount].plainGuard != nil && s.when[plainCount].chain != nil {
		plainCount++
	}
	if remaining, ancestor := s.when[plainCount:], s.nextPolled(); len(remaining) > 0 || ancestor != nil {
		head.chain.finishTick = func(c *core.Context) core.Status { return m.pollRemaining(c, remaining, ancestor) }
	}
	for _, t := range slices.Backward(s.when[:plainCount]) {
		head = pollEntry{t.plainGuard, *t.chain, new(head)}
	}
	return head
}

// pollRemaining polls the candidates, then the When transitions from ancestor upward, and
// finishes the tick.
func (m *machine) pollRemaining(c *core.Context, candidates []*transition, ancestor *state) core.Status {
	t := m.findEnabled(c, candidates)
	for ; t == nil && ancestor != nil; ancestor = ancestor.nextPolled() {
		t = m.findEnabled(c, ancestor.when)
	}
	if t != nil {
		m.takeTransitions(c, t)
		m.takeEventlessSteps(c)
	}
	return m.finishTick(c)
}

// nextPolled returns the nearest proper ancestor in the region that has a When transition, or nil.
func (s *state) nextPolled() *state {
	if s.regionParent == nil {
		return nil
	}
	return s.regionParent.nearestPolled
}

// addEventChains stores in the event table the chains that events always run, and returns the first.
func (s *stateBuilder) addEventChains() (first eventShortcut) {
	if s.node.Traits&engine.HandlesEvents != 0 {
		return first
	}
	for _, l := range s.listeners {
		event := l.trigger.Event()
		entry, t := s.events.probe(engine.Event(event)), l.transition
		if t == nil || t.chain == nil || !t.isUnconditional() || entry.exact == nil || slices.Index(entry.exact.transitions, t) != 0 {
			continue
		}
		if entry.chain = t.chain; first.event == (core.Event{}) {
			first = eventShortcut{event, *t.chain}
		}
	}
	return first
}
