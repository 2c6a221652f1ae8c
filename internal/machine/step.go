package machine

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// takeTransitions executes one step of nonconflicting transitions: all exits, then all
// actions, then all entries.
func (m *machine) takeTransitions(c *core.Context, transitions ...*transition) {
	if chain := transitions[0].chain; chain != nil && !c.Observed() {
		runChain(c, m.topRegion.Of(bridge.Frame(c)), chain)
		return
	}
	oldLeaf, hasTargets := m.topRegion.leaf(c), false
	for _, t := range transitions {
		if c.Observed() {
			m.reportTransition(c, t)
		}
		if t.cause >= OnSuccess {
			t.source.pendingResult.set(c, 0)
			bridge.Header(c).RestoreCause(t.source.node)
		}
		t.hasExpired.set(c, false)
	}
	for _, t := range slices.Backward(transitions) {
		if t.domain != nil {
			hasTargets = true
			t.domain.saveHistories(c)
			t.domain.region.exitBelow(c, t.domain, core.Success)
		}
	}
	for _, t := range transitions {
		t.runActions(c)
	}
	for _, t := range transitions {
		if t.domain != nil {
			m.enterDescendants(c, t.domain, m.effectiveTargets(c, t))
		}
	}
	if m.previous != nil && m.topRegion.leaf(c) != oldLeaf {
		m.previous.record.save(c, oldLeaf)
	}
	if hasTargets && m.deferred.exists {
		m.requeueDeferredEvents(c)
	}
}

func (m *machine) reportTransition(c *core.Context, t *transition) {
	description, source := m.descriptionOf(t)
	note := core.Note{Kind: core.Transitioned, Node: source, Text: description.Trigger, Number: float64(t.index)}
	if len(description.Targets) > 0 {
		note.Target = description.Targets[0]
	}
	c.Report(note)
}

func (t *transition) runActions(c *core.Context) {
	for _, action := range t.actions {
		bridge.Header(c).Node = t.source.node.Index
		action(ext.ValueOf(c), c)
	}
}

// exitBelow exits the region's active states below top, deepest first.
func (r *region) exitBelow(c *core.Context, top *state, reason core.Status) {
	for s := r.leaf(c); s != top; s = s.parent {
		for _, inner := range slices.Backward(s.regions) {
			inner.exitBelow(c, s, reason)
		}
		s.exit(c, reason)
	}
}

func (s *state) exit(c *core.Context, reason core.Status) {
	cursor := s.cursor.Of(bridge.Frame(c))
	runCalls(c, cursor, s.exitCalls)
	*cursor = s.parentPosition
	if c.Observed() && s.node.ReportsLifecycle {
		c.Report(core.Note{Kind: core.Stopped, Node: s.description(), Status: reason})
	}
}

func (m *machine) enterState(c *core.Context, s *state) {
	cursor := s.cursor.Of(bridge.Frame(c))
	*cursor = s.position
	if c.Observed() && s.node.ReportsLifecycle {
		c.Report(core.Note{Kind: core.Started, Node: s.description()})
	}
	runCalls(c, cursor, s.entryCalls)
	if s.isFinal() {
		m.completeState(c, s.parent)
	}
}

func runCalls(c *core.Context, cursor *engine.Position, calls []call) {
	header := bridge.Header(c)
	for i := range calls {
		call := &calls[i]
		*cursor, header.Node = call.position, call.nodeIndex
		call.run(header.Value, c)
	}
}

// enterDescendants enters, below the active state s, the targets and their ancestors, and
// elsewhere the initial states.
func (m *machine) enterDescendants(c *core.Context, s *state, targets []*state) {
	for s.children != nil {
		if len(targets) > 0 && targets[0] == s {
			targets = nil
		}
		if len(targets) == 0 && s.initial != nil {
			s.initial.runActions(c)
			targets = s.initial.targets
		}
		if len(targets) > 0 && targets[0].isHistory() && targets[0].parent == s {
			history := targets[0]
			if !history.record.isEmpty(c) {
				m.enterFromHistory(c, history)
				return
			}
			history.initial.runActions(c)
			if targets = history.initial.targets; len(targets) == 0 {
				continue
			}
		}
		if s.isParallel() {
			m.enterRegions(c, s, targets)
			return
		}
		s = s.childToward(targets[0])
		m.enterState(c, s)
	}
}

// enterRegions enters each region of a parallel state, with the targets that it contains.
func (m *machine) enterRegions(c *core.Context, s *state, targets []*state) {
	for _, child := range s.children {
		count := 0
		for count < len(targets) && targets[count].order <= child.lastOrder {
			count++
		}
		m.enterState(c, child)
		m.enterDescendants(c, child, targets[:count])
		targets = targets[count:]
	}
}
