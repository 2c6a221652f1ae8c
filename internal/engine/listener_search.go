package engine

import "slices"

// listenerSearch searches for a listener of one event that is between steps.
type listenerSearch struct {
	indexLists [2][]int32
	// isUnconsumed extends the search to listeners that have no priority over a running one.
	isUnconsumed bool
	// tracker is set if the behaviors that the event waits for are to be ticked in this call.
	tracker *Tracker
	found   bool
}

// AwaitsListener reports whether e must wait, because a behavior that is between steps can
// reach a listener for it. Unless isUnconsumed is set, e has not been dispatched yet, and
// only listeners count that would receive it before the transitions of the active states.
//
// For a kind of FromEarlierCall, those behaviors become pending, except any that has
// already been ticked in this epoch.
func (h *AgentHeader) AwaitsListener(e Event, isUnconsumed bool, kind MailKind) bool {
	program := h.Program()
	if root := program.Nodes[1]; !program.Nested && (root.Final || root.Ready == nil && h.Flags&Inactive == 0) {
		return false
	}
	search := listenerSearch{isUnconsumed: isUnconsumed}
	if declared := program.events[e]; declared != nil {
		search.indexLists[0] = declared.listeners
	}
	if search.indexLists[1] = program.anyListeners; len(search.indexLists[0])+len(search.indexLists[1]) == 0 {
		return false
	}
	if kind == FromEarlierCall {
		search.tracker = h.Tracker()
	}
	if root := program.Nodes[1]; h.Flags&Inactive != 0 {
		return !root.Final && (search.tracker == nil || search.tracker.records[root.Index].started != search.tracker.epoch)
	}
	traits := HandlesEvents
	if isUnconsumed || h.Flags&(MayBePending|Tracking) != 0 {
		traits = 0
	}
	program.Root.Entry.Seek(&h.Root, ParentsFirst, traits, func(f *Frame, node *CompiledNode) bool {
		search.visit(f, node)
		return !search.found || search.tracker != nil
	})
	return search.found
}

func (s *listenerSearch) visit(f *Frame, node *CompiledNode) {
	switch position := node.position(f); {
	case position.StopReason() != 0:
		return
	case node.Ready != nil && node.Ready(f), s.isUnconsumed && position&Unticked != 0 && !node.Final && !node.hasRunningChild(f):
		if scope := node.resultScope(s.isUnconsumed); node.Index > 1 || !node.Final {
			s.checkRange(f, node, scope.Index, scope.End)
		}
	case !node.Arbitrates && node.isBetweenChildren(f):
		s.checkRange(f, node, node.Index+1, node.End)
	}
	for _, c := range node.Cursors {
		if c.Restarts != nil && *c.Of(f) == 0 && c.Restarts(f) {
			s.checkRange(f, c.Members[0], c.Members[0].Index, c.Members[0].End)
		}
	}
}

// checkRange makes the event wait for a tick of node if that can start a listener with an
// index in [start, end).
func (s *listenerSearch) checkRange(f *Frame, node *CompiledNode, start, end int32) {
	root, nodes := &f.header.Root, node.Layout.Program.Nodes
	for _, list := range s.indexLists {
		i, _ := slices.BinarySearch(list, start)
		for ; i < len(list) && list[i] < end; i++ {
			// A running listener is offered the event first.
			if listener := nodes[list[i]].behavior; s.isUnconsumed || listener == node || !listener.HasStarted(root) {
				s.found = s.tracker == nil || s.tracker.Mark(node, Never, false) || s.found
				return
			}
		}
	}
}

// resultScope returns the outermost behavior that a result of n can advance. It crosses a
// state only if throughStates is set and the state has a transition for results.
func (n *CompiledNode) resultScope(throughStates bool) *CompiledNode {
	for n.Index > 1 {
		if owner := n.ParentCursor.Owner; owner.Logic == nil && (!throughStates || !owner.TakesResults) {
			break
		}
		n = n.ParentCursor.Owner.behavior
	}
	return n
}
