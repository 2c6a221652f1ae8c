package migration

import (
	"slices"

	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/state"
)

// reportCursor reports the running or suspended nodes of cursor c as aborted, deepest first.
func (p *pruner) reportCursor(f *engine.Frame, c *engine.Cursor) {
	switch at := *c.Of(f); {
	case c.Lane != nil && at != 0:
		p.reportNode(f, c.Members[at.Member()])
	case at.Running():
		p.reportStates(f, state.ListActiveStates(c, at))
	}
}

// reportStates is reportCursor for active states, which are given outermost first.
func (p *pruner) reportStates(f *engine.Frame, states []*engine.CompiledNode) {
	for _, stateNode := range slices.Backward(states) {
		p.reportNode(f, stateNode)
	}
}

func (p *pruner) reportNode(f *engine.Frame, node *engine.CompiledNode) {
	for _, q := range node.Queues {
		p.reportQueue(f, q, !q.SuspendOnStop)
	}
	for _, c := range node.Cursors {
		if !p.outlivesOwner(f, c) {
			p.reportCursor(f, c)
		}
	}
	p.hasAborted = true
	if p.report.add(aborted, node); p.nodes[node.Index].match == nil {
		p.report.addDropped(node)
	}
}

// outlivesOwner reports whether c's member stays suspended when c's owner is aborted.
func (p *pruner) outlivesOwner(f *engine.Frame, c *engine.Cursor) bool {
	return c.SuspendOnStop && (p.canSuspend() || !c.Of(f).Running())
}

// reportQueue is reportCursor for the instances of q. If they are removed, their suspended
// behaviors are aborted too.
func (p *pruner) reportQueue(f *engine.Frame, q *engine.Queue, removed bool) {
	for in := q.Of(f).First; in != nil; in = in.Next {
		if removed {
			p.reportSuspended(&in.Frame)
		}
		entry := in.Layout().Entry
		// A schema program has no code to requeue an agenda's unstarted orders. An agenda is the
		// only queue owner that has a cursor.
		if removed && !p.canSuspend() && len(q.Owner.Cursors) > 0 && *entry.Of(&in.Frame) == 0 {
			p.report.addDropped(entry.Members[0])
		}
		p.reportCursor(&in.Frame, entry)
	}
}

func (p *pruner) reportSuspended(f *engine.Frame) {
	for _, suspendable := range slices.Backward(p.from.Blocks[f.Layout()].Managed) {
		switch {
		case suspendable.Role == state.SuspendingLaneRole && p.outlivesOwner(f, suspendable.Cursor):
			p.reportCursor(f, suspendable.Cursor)
		case suspendable.Role == state.SuspendingQueueRole:
			for in := suspendable.Queue.Of(f).First; in != nil; in = in.Next {
				p.reportSuspended(&in.Frame)
			}
		}
	}
}
