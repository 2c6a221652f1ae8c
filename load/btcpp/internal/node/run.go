package node

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// This package's functions that return closures are not inlined, or nothing would be inlined
// into those.

//go:noinline
func runLeaf(lane *core.Lane[ext.Value], replays bool) func(ext.Value, *core.Context, Status) Status {
	return func(v ext.Value, c *core.Context, last Status) Status {
		if replays && last.finished() {
			return last
		}
		return Status(lane.Run(v, c, 0))
	}
}

//go:noinline
func runParent(n *Node, l Logic) func(ext.Value, *core.Context, Status) Status {
	lane, tick := n.lane, l.tick
	run := func(v ext.Value, c *core.Context, was Status) Status {
		_, running := lane.Current(c)
		if !running {
			lane.Start(v, c, 0)
		} else if was != guardsPassed {
			was = Running
		}
		ext.SetCurrentNode(c, n.description)
		switch status := tick(v, c, was); status {
		case Running:
			return Running
		case Success, Failure:
			return Status(lane.Finish(v, c, core.Status(status)))
		case skippedUnchanged:
			if !running {
				lane.Finish(v, c, core.Success)
			}
		}
		return skip(c, n.description)
	}
	if l.all == nil {
		return run
	}
	n.guarded = &guardedNode{l.guards, lane, n.description, run}
	return runGuarded(n.guarded)
}

// guardedNode holds all that evaluating the guards needs.
type guardedNode struct {
	guards
	lane        *core.Lane[ext.Value]
	description *core.Node
	run         func(ext.Value, *core.Context, Status) Status
}

//go:noinline
func runGuarded(n *guardedNode) func(ext.Value, *core.Context, Status) Status {
	return func(v ext.Value, c *core.Context, last Status) Status {
		_, running := n.lane.Current(c)
		if running && !n.reactive || c.Observed() {
			return n.run(v, c, last)
		}
		ext.SetCurrentNode(c, n.description)
		for _, guard := range n.all {
			if holds := guard(v); holds != n.proceed {
				if running {
					n.lane.Finish(v, c, core.Result(holds))
				}
				return result(holds)
			}
		}
		return n.run(v, c, guardsPassed)
	}
}

func skip(c *core.Context, description *core.Node) Status {
	if c.Observed() {
		c.Report(core.Note{Kind: core.Checked, Node: description, Text: "skipped"})
	}
	return Skipped
}

// runCached is run for a parent that keeps the child's result in last.
func (n *Node) runCached(v ext.Value, c *core.Context, last *Status) Status {
	if !last.finished() {
		*last = Idle
	}
	status := n.run(v, c, *last)
	if status.finished() {
		*last = status
	} else if n.running(c) {
		*last = Idle
	}
	return status
}
