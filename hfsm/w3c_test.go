package hfsm_test

import (
	"cmp"
	"maps"
	"slices"
)

// This file is the part of the naive interpreter that follows the algorithm in
// appendix D of the SCXML recommendation, with sets of states and no shortcuts.

type stateSet map[*chart]bool

func (set stateSet) inOrder() []*chart {
	return slices.SortedFunc(maps.Keys(set), func(a, b *chart) int { return cmp.Compare(a.order, b.order) })
}

func (n *naive) leaves() []*chart {
	return slices.DeleteFunc(n.active.inOrder(), func(s *chart) bool { return s.children != nil })
}

// domain is the transition's domain. A history counts as a child of its state.
func domain(e *edge) *chart {
	holdsAll := func(s *chart) bool {
		return s.kind == compound && !slices.ContainsFunc(e.targets, func(t *chart) bool { return !t.within(s) })
	}
	if e.source.parent == nil || e.internal && holdsAll(e.source) {
		return e.source
	}
	s := e.source.parent
	for !holdsAll(s) {
		s = s.parent
	}
	return s
}

func (n *naive) exitSet(edges ...*edge) stateSet {
	set := stateSet{}
	for _, e := range edges {
		for s := range n.active {
			if e.targets != nil && s.within(domain(e)) {
				set[s] = true
			}
		}
	}
	return set
}

// choose returns the optimal enabled transition set. It asks each state once,
// children first; a state that answers, with a transition or not, hides those above it.
func (n *naive) choose(ask func(*chart) (*edge, bool)) []*edge {
	answers := map[*chart]*edge{}
	var passes func(s *chart) bool
	passes = func(s *chart) bool {
		reached := s.children == nil
		for _, child := range s.children {
			reached = n.active[child] && passes(child) || reached
		}
		if !reached {
			return false
		}
		e, answered := ask(s)
		if answered {
			answers[s] = e
		}
		return !answered
	}
	passes(n.root)

	var enabled []*edge
	for _, s := range n.leaves() {
		for ; s != nil; s = s.parent {
			if e, answered := answers[s]; answered {
				if e != nil && !slices.Contains(enabled, e) {
					enabled = append(enabled, e)
				}
				break
			}
		}
	}
	return n.withoutConflicts(enabled)
}

func (n *naive) withoutConflicts(enabled []*edge) (filtered []*edge) {
	for _, e := range enabled {
		exits := n.exitSet(e)
		conflicts := func(other *edge) bool {
			return slices.ContainsFunc(n.exitSet(other).inOrder(), func(s *chart) bool { return exits[s] })
		}
		if !slices.ContainsFunc(filtered, func(other *edge) bool { return conflicts(other) && !e.source.within(other.source) }) {
			filtered = append(slices.DeleteFunc(filtered, conflicts), e)
		}
	}
	return filtered
}

func (n *naive) microstep(edges []*edge) {
	exits := n.exitSet(edges...).inOrder()
	for _, s := range exits {
		for _, h := range s.histories {
			n.history[h] = slices.DeleteFunc(n.active.inOrder(), func(other *chart) bool {
				if h.kind == deep {
					return other.children != nil || !other.within(s)
				}
				return other.parent != s
			})
		}
	}
	for _, s := range slices.Backward(exits) {
		n.exit(s)
	}
	for _, e := range edges {
		e.action.run(n.world, n.send)
	}
	entry := newEntry(n)
	for _, e := range edges {
		if e.targets != nil {
			entry.add(e.targets, domain(e))
		}
	}
	entry.run()
}

// entry computes the states to enter, and the actions to run on the way.
type entry struct {
	*naive
	states stateSet
	// after has the actions that follow a state's entry, and so precede its children's.
	after map[*chart][]hook
}

func newEntry(n *naive) entry { return entry{n, stateSet{}, map[*chart][]hook{}} }

// add adds targets with their descendants, and their ancestors below top.
func (e entry) add(targets []*chart, top *chart) {
	for _, s := range targets {
		e.addDescendants(s)
	}
	for _, s := range targets {
		for up := s.parent; up != top; up = up.parent {
			e.states[up] = true
			e.addRegions(up)
		}
	}
}

func (e entry) addDescendants(s *chart) {
	if s.kind < shallow {
		e.states[s] = true
		e.addDefault(s)
		return
	}
	if remembered := e.history[s]; remembered != nil {
		e.add(remembered, s.parent)
		return
	}
	e.after[s.parent] = append(e.after[s.parent], s.initial.action)
	if e.add(s.initial.targets, s.parent); s.initial.targets == nil {
		e.addDefault(s.parent)
	}
}

func (e entry) addDefault(s *chart) {
	switch {
	case s.initial != nil:
		e.after[s] = append(e.after[s], s.initial.action)
		e.add(s.initial.targets, s)
	case s.kind == compound:
		e.add(s.children[:1], s)
	default:
		e.addRegions(s)
	}
}

func (e entry) addRegions(s *chart) {
	for _, child := range s.children {
		inside := func(other *chart) bool { return other == child || other.within(child) }
		if s.kind == parallel && !slices.ContainsFunc(e.states.inOrder(), inside) {
			e.addDescendants(child)
		}
	}
}

func (e entry) run() {
	visited := maps.Clone(e.states)
	for s := range e.after {
		visited[s] = true
	}
	for _, s := range visited.inOrder() {
		if e.states[s] {
			e.enter(s)
		}
		for _, action := range e.after[s] {
			action.run(e.world, e.send)
		}
	}
}
