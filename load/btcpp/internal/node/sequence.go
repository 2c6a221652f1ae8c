package node

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Flow says how a sequence or a fallback goes through its children.
type Flow struct {
	// Proceed is the result that leads to the next child.
	Proceed Status
	// Yields ends the tick after a child that has finished in its first tick.
	Yields bool
	// KeepsOnFailure and KeepsOnHalt say what the position survives.
	KeepsOnFailure, KeepsOnHalt bool
}

type position struct{ Next, Skipped uint32 }

func runsAt(c *core.Context, at *position, children []*Node) bool {
	return at.Next < uint32(len(children)) && children[at.Next].running(c)
}

// InOrder resumes at the running child.
//
//go:noinline
func InOrder(flow Flow) Kind {
	return func(b *core.Builder, n *Node) Logic {
		var leading guards
		newSlot := core.NewSlot[position]
		if flow.KeepsOnFailure {
			newSlot = core.NewLastingSlot[position]
		} else if !flow.Yields {
			leading = n.guards(flow.Proceed, false)
		}
		slot := newSlot(b, "position")
		l := Logic{guards: leading, idle: func(c *core.Context) bool { return runsAt(c, slot.Of(c), n.children) }}
		l.tick = func(v ext.Value, c *core.Context, was Status) Status {
			at := slot.Of(c)
			switch was {
			case guardsPassed:
				at.Next = uint32(len(leading.all))
			case Idle:
				at.Skipped = 0
			}
			return n.advance(v, c, at, n.children, flow)
		}
		if flow.KeepsOnFailure && !flow.KeepsOnHalt {
			l.halt = func(_ ext.Value, c *core.Context) { *slot.Of(c) = position{} }
		}
		return l
	}
}

// advance ticks children from a position, which it clears if it comes to the end.
func (n *Node) advance(v ext.Value, c *core.Context, at *position, children []*Node, flow Flow) Status {
	count := uint32(len(children))
	for at.Next < count {
		child := children[at.Next]
		yields := flow.Yields && !child.running(c)
		switch status := child.run(v, c, Idle); status {
		case Skipped:
			at.Next++
			at.Skipped++
		case flow.Proceed:
			if at.Next++; yields && at.Next < count {
				return Running
			}
		default:
			return status
		}
	}
	allSkipped := at.Skipped == count
	*at = position{}
	if !allSkipped {
		return flow.Proceed
	}
	n.resetChildren(v, c)
	return Skipped
}

func (n *Node) guards(proceed Status, reactive bool) guards {
	g := guards{proceed: proceed == Success, reactive: reactive}
	for _, child := range n.children {
		if child.plain == nil {
			break
		}
		g.all = append(g.all, child.plain)
	}
	return g
}

// TryCatch runs all children but the last as a sequence. If that fails, it runs
// the last and then fails. With onHalt, a halt gives the last child one tick.
//
//go:noinline
func TryCatch(onHalt Input[bool]) Kind {
	return func(b *core.Builder, n *Node) Logic {
		try, catch := n.children[:len(n.children)-1], n.children[len(n.children)-1]
		slot, catching, onHalt := core.NewSlot[position](b, "position"), core.NewSlot[bool](b, "catching"), onHalt(b)
		return Logic{
			tick: func(v ext.Value, c *core.Context, _ Status) Status {
				if !*catching.Of(c) {
					if status := n.advance(v, c, slot.Of(c), try, Flow{Proceed: Success}); status != Failure {
						return status
					}
					n.resetChildren(v, c)
					*catching.Of(c) = true
				}
				if catch.run(v, c, Idle) == Running {
					return Running
				}
				return Failure
			},
			halt: func(v ext.Value, c *core.Context) {
				if isEnabled, _ := onHalt(c); isEnabled && !*catching.Of(c) {
					catch.run(v, c, Idle)
					catch.reset(v, c)
				}
			},
			idle: func(c *core.Context) bool { return catch.running(c) || runsAt(c, slot.Of(c), try) },
		}
	}
}
