package migration

import (
	"reflect"
	"slices"

	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/state"
)

// stopper stops the nodes that cannot continue in the new brain.
type stopper interface {
	abort(*engine.Frame, *engine.Cursor)
	release(f *engine.Frame, behavior, stateNode *engine.CompiledNode)
	// canSuspend reports whether abort suspends the members of SuspendOnStop cursors instead of
	// aborting them.
	canSuspend() bool
}

// pruner stops, in the old agent, every active node that cannot continue in the new brain.
type pruner struct {
	*Mapping
	stopper
	report   *Report
	restarts []restart
	// completions has the new nodes that have lost a running child.
	completions []state.NodeRef
	hasAborted  bool
}

func (p *pruner) prune(m *engine.AgentHeader) {
	if entry := p.from.Program.Root.Entry; entry != nil {
		p.pruneLane(&m.Root, entry, false)
	}
	p.pruneSuspended(p.from.Root, &m.Root)
}

// pruneNode reports whether the active node can continue. If so, it has pruned the node's descendants.
func (p *pruner) pruneNode(f *engine.Frame, node *engine.CompiledNode, suspended bool) bool {
	mapping := &p.nodes[node.Index]
	if !mapping.subtreeAffected {
		return true
	}
	if !mapping.isSucceededByMatch() || mapping.reordered || !mapping.sameStructure && !mapping.toleratesChange(suspended) {
		return false
	}
	restartCount, completionCount := len(p.restarts), len(p.completions)
	for _, q := range node.Queues {
		p.pruneQueue(f, q, suspended)
	}
	for _, c := range node.Cursors {
		if c.Lane != nil && !p.pruneLane(f, c, suspended) || c.Lane == nil && !p.pruneRegion(f, c, suspended) {
			p.restarts, p.completions = p.restarts[:restartCount], p.completions[:completionCount]
			return false
		}
	}
	return true
}

func (f *nodeMapping) toleratesChange(suspended bool) bool {
	return f.allowsStructuralChange && (!suspended || !f.needsFinishMigration)
}

// pruneLane prunes the member of lane c, and reports whether c's owner can continue.
func (p *pruner) pruneLane(f *engine.Frame, c *engine.Cursor, suspended bool) bool {
	at := *c.Of(f)
	if at == 0 {
		return true
	}
	member, owner := c.Members[at.Member()], &p.nodes[c.Owner.Index]
	switch mapping := &p.nodes[member.Index]; {
	case p.pruneNode(f, member, suspended || !at.Running()):
	case mapping.successor != nil && at.Running() && !suspended && (!mapping.reordered || state.IsUnordered(owner.match)):
		p.abortKeepingArgument(f, c)
		p.restarts = append(p.restarts, restart{state.NodeRef{Frame: f, Node: mapping.successor}, at.StopReason()})
	case !at.Running() || owner.toleratesChange(suspended):
		p.reportInterrupted(member, at)
		p.reportCursor(f, c)
		p.abort(f, c)
		p.restartAncestor(f, member, at.Running() && !suspended && at.StopReason() == 0)
		if at.Running() {
			p.addCompletion(f, c.Owner)
		}
	default:
		return false
	}
	return true
}

// restartAncestor restarts the nearest ancestor of an aborted member, up to the lane's owner, that
// has an unambiguous match. The owner restarts itself in its next tick, because its lane is empty.
func (p *pruner) restartAncestor(f *engine.Frame, member *engine.CompiledNode, mayStart bool) {
	lane := member.ParentCursor
	owner := &p.nodes[lane.Owner.Index]
	if owner.match == nil {
		return
	}
	if state.IsUnordered(owner.match) { // it repeats no action unless a new child is selected
		if owner.gainsChildren {
			p.report.addRestarted(owner.match)
		}
		return
	}
	match := p.nodes[member.Index].match // a restart after it would skip it
	for up := member.Parent; up != lane.Owner && mayStart; up = up.Parent {
		if mapping := &p.nodes[up.Index]; mapping.match != nil && !mapping.reordered && (match == nil || match.Index > mapping.match.Index) {
			if first := findFirstLeaf(mapping.match); first.ParentCursor != nil && first.ParentCursor.Owner == owner.match && first.ParentCursor.Lane != nil && first != mapping.match {
				p.report.addRestarted(mapping.match)
				p.restarts = append(p.restarts, restart{NodeRef: state.NodeRef{Frame: f, Node: first}})
				return
			}
		}
	}
	p.report.addRestarted(owner.match)
}

// findFirstLeaf descends through the first children of node to a cursor member or a leaf.
func findFirstLeaf(node *engine.CompiledNode) *engine.CompiledNode {
	for node.ParentCursor == nil && len(bridge.Node(node).Children) > 0 {
		node = node.Layout.Program.Nodes[bridge.Node(node).Children[0].Index]
	}
	return node
}

// abortKeepingArgument aborts the member of lane c, and preserves its argument slot.
func (p *pruner) abortKeepingArgument(f *engine.Frame, c *engine.Cursor) {
	member := c.Members[c.Of(f).Member()]
	p.reportInterrupted(member, *c.Of(f))
	p.reportCursor(f, c)
	if argument := p.nodes[member.Index].argument; argument != nil {
		suspendable := reflect.New(argument.Type).Elem()
		suspendable.Set(argument.Value(f))
		defer argument.Value(f).Set(suspendable)
	}
	p.abort(f, c)
}

// addCompletion records that node has lost a running child, which may have been its last.
func (p *pruner) addCompletion(f *engine.Frame, node *engine.CompiledNode) {
	if match := p.nodes[node.Index].match; match != nil {
		p.completions = append(p.completions, state.NodeRef{Frame: f, Node: match})
	}
}

// reportInterrupted reports that an active node, whose cursor has the position at, does not continue.
func (p *pruner) reportInterrupted(node *engine.CompiledNode, at engine.Position) {
	mapping, isStopping := &p.nodes[node.Index], at.StopReason() != 0
	if mapping.successor != nil && !isStopping {
		p.report.addRestarted(mapping.successor)
	}
	if !mapping.isSucceededByMatch() || isStopping {
		p.report.addDropped(node)
	}
}

// pruneRegion is pruneLane for a cursor without a lane.
func (p *pruner) pruneRegion(f *engine.Frame, c *engine.Cursor, suspended bool) bool {
	at := *c.Of(f)
	if !at.Running() {
		return true
	}
	states := state.ListActiveStates(c, at)
	for i, stateNode := range states {
		if p.pruneNode(f, stateNode, suspended) {
			continue
		}
		owner := &p.nodes[c.Owner.Index]
		if !owner.toleratesChange(suspended) {
			return false
		}
		p.reportInterrupted(stateNode, at)
		p.reportStates(f, states[i:])
		// The parent enters its initial states, unless it has only lost a region.
		if owner.gainsChildren || slices.ContainsFunc(c.Members, func(m *engine.CompiledNode) bool { return p.nodes[m.Index].successor != nil }) {
			p.report.addRestarted(p.nodes[stateNode.Parent.Index].match)
		}
		p.release(f, state.BehaviorOf(stateNode), stateNode)
		if stateNode.Parent == c.Owner {
			p.addCompletion(f, c.Owner)
		}
		break
	}
	return true
}

// pruneQueue resets the instances that cannot continue to not started. It removes those that were
// stopping. Those without a successor are omitted later, by the copier.
func (p *pruner) pruneQueue(f *engine.Frame, q *engine.Queue, suspended bool) {
	list := q.Of(f)
	if p.needsRefill(list, q.Owner) {
		for in := list.First; in != nil; in = in.Next {
			if kind := in.Layout().Entry.Members[0]; p.nodes[kind.Index].successor == nil {
				p.report.addDropped(kind)
			}
		}
		p.report.addRestarted(p.nodes[q.Owner.Index].match)
		p.reportQueue(f, q, true)
		q.Clear(f, p.abort)
	}
	var next *engine.Instance
	for in := list.First; in != nil; in = next {
		entry := in.Layout().Entry
		next = in.Next
		if at := *entry.Of(&in.Frame); at != 0 && !p.pruneNode(&in.Frame, entry.Members[0], suspended || !at.Running()) {
			if p.abortKeepingArgument(&in.Frame, entry); list.Running == in {
				list.Running = nil
			}
			if at.StopReason() != 0 && !q.SuspendOnStop {
				q.Remove(f, in, p.abort)
			}
		}
	}
}

// needsRefill reports whether a queue that its owner fills, such as a plan, has lost all its
// instances, or one whose kind may have been replaced. An owner with a lane, such as an agenda,
// receives its instances as events and cannot refill the queue.
func (p *pruner) needsRefill(list *engine.List, owner *engine.CompiledNode) bool {
	lostCount := 0
	for in := list.First; in != nil; in = in.Next {
		lostCount += toCount(p.nodes[in.Layout().Entry.Members[0].Index].successor == nil)
	}
	return len(owner.Cursors) == 0 && lostCount > 0 && (lostCount == list.Len || p.nodes[owner.Index].gainsChildren)
}

// pruneSuspended prunes the suspended children of inactive behaviors.
func (p *pruner) pruneSuspended(b *state.Block, f *engine.Frame) {
	for _, suspendable := range b.Managed {
		if suspendable.Role == state.SuspendingLaneRole && !suspendable.Cursor.Of(f).Running() {
			p.pruneLane(f, suspendable.Cursor, true)
		}
	}
	for _, q := range b.Queues {
		for in := q.Queue.Of(f).First; in != nil; in = in.Next {
			p.pruneSuspended(p.from.Blocks[in.Layout()], &in.Frame)
		}
	}
}
