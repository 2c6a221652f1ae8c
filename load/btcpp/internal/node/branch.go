package node

import (
	"errors"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

var errSkippedCondition = errors.New("the first child was skipped, so there is no branch to take")

// branchFor returns the index of the child that a condition's result leads to,
// or 0 if there is none.
func (n *Node) branchFor(c *core.Context, condition Status) uint8 {
	switch {
	case condition == Success:
		return 1
	case condition == Skipped:
		ext.SetCurrentNode(c, n.description)
		c.Fail(errSkippedCondition)
	case len(n.children) == 3:
		return 2
	}
	return 0
}

// runBranch ticks a branch, and resets all children if that is skipped.
func (n *Node) runBranch(v ext.Value, c *core.Context, branch uint8) Status {
	status := n.children[branch].run(v, c, Idle)
	if status == Skipped {
		n.resetChildren(v, c)
	}
	return status
}

// IfThenElse ticks the first child until it finishes, and then commits to the
// second or the third. Without a third it fails, and does not reset the first.
func IfThenElse(b *core.Builder, n *Node) Logic {
	chosen, condition := core.NewSlot[uint8](b, "branch"), core.NewLastingSlot[Status](b, "condition")
	branch := func(c *core.Context) uint8 { return min(*chosen.Of(c), uint8(len(n.children)-1)) }
	return Logic{
		tick: func(v ext.Value, c *core.Context, _ Status) Status {
			if branch(c) == 0 {
				status := n.children[0].runCached(v, c, condition.Of(c))
				if status == Running {
					return Running
				}
				if *chosen.Of(c) = n.branchFor(c, status); branch(c) == 0 {
					return Failure
				}
				*condition.Of(c) = Idle
			}
			status := n.runBranch(v, c, branch(c))
			if status != Running {
				*chosen.Of(c) = 0
			}
			return status
		},
		idle: func(c *core.Context) bool { return n.children[branch(c)].running(c) },
	}
}

// WhileDoElse ticks the first child on every tick, without resetting it while a
// branch runs. It halts the other branch before it ticks the chosen one.
func WhileDoElse(b *core.Builder, n *Node) Logic {
	condition := core.NewSlot[Status](b, "condition")
	return Logic{tick: func(v ext.Value, c *core.Context, _ Status) Status {
		status := n.children[0].runCached(v, c, condition.Of(c))
		if status == Running {
			return Running
		}
		branch := n.branchFor(c, status)
		if branch == 0 {
			return Failure
		}
		if len(n.children) == 3 {
			n.children[3-branch].reset(v, c)
		}
		if status = n.runBranch(v, c, branch); status != Running {
			*condition.Of(c) = Idle
		}
		return status
	}}
}

// Switch ticks the child of the first case that holds, or else the last child.
// It first halts a child that it had left running.
//
//go:noinline
func Switch(cases []Input[bool]) Kind {
	return func(b *core.Builder, n *Node) Logic {
		var tests []compiled
		for _, holds := range cases {
			tests = append(tests, holds(b))
		}
		running := core.NewSlot[uint8](b, "running") // the child's index plus one
		return Logic{tick: func(v ext.Value, c *core.Context, _ Status) Status {
			chosen := 0
			for ; chosen < len(tests); chosen++ {
				if holds, _ := tests[chosen](c); holds {
					break
				}
			}
			if last := int(*running.Of(c)) - 1; last != chosen && last >= 0 && last < len(n.children) {
				n.children[last].reset(v, c)
			}
			status := n.children[chosen].run(v, c, Idle)
			if *running.Of(c) = 0; status == Running {
				*running.Of(c) = uint8(chosen + 1)
			}
			return preserveStatus(status)
		}}
	}
}
