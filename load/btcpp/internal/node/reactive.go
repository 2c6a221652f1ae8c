package node

import (
	"math"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Reactive starts from the first child on every tick. It halts the child that
// was running after it has ticked the one that runs now.
//
//go:noinline
func Reactive(proceed Status) Kind {
	return func(b *core.Builder, n *Node) Logic {
		leading := n.guards(proceed, true)
		tick := tickReactive(n.children, len(leading.all), proceed, core.NewSlot[uint32](b, "running"))
		return Logic{tick: tick, guards: leading, idle: n.children[0].running}
	}
}

// guardStep is a guard of one of a reactive node's children. The steps are linked,
// so that one loop skips all the idle children that their guards rule out.
type guardStep struct {
	holds       func(ext.Value) bool
	yes, no     *guardStep
	description *core.Node
	// child is the index of the child. So is before, unless there is no guard to evaluate.
	child, before uint32
	// hasPassed is set where all the guards of the child have let it proceed.
	hasPassed bool
}

// linkGuards returns the first step of each child, and one for their end.
func linkGuards(children []*Node, proceed Status) []guardStep {
	first := make([]guardStep, len(children)+1)
	for i := range first {
		at := &first[i]
		*at = guardStep{child: uint32(i), before: math.MaxUint32}
		if i == len(children) || children[i].guarded == nil || result(children[i].guarded.proceed) == proceed {
			continue
		}
		for _, guard := range children[i].guarded.all {
			next := &guardStep{child: at.child, before: math.MaxUint32, hasPassed: true}
			*at = guardStep{holds: guard, yes: next, no: &first[i+1], description: children[i].description, child: at.child, before: at.child}
			if proceed == Success {
				at.yes, at.no = at.no, at.yes
			}
			at = next
		}
	}
	return first
}

// skipIdleChildren evaluates guards up to the child that may be running, or the first that must be ticked.
//
//go:noinline
func skipIdleChildren(v ext.Value, c *core.Context, at *guardStep, until uint32) *guardStep {
	for at.before < until {
		if ext.SetCurrentNode(c, at.description); at.holds(v) {
			at = at.yes
			continue
		}
		at = at.no
	}
	return at
}

//go:noinline
func tickReactive(children []*Node, guards int, proceed Status, running core.Slot[uint32]) func(ext.Value, *core.Context, Status) Status {
	first, count := linkGuards(children, proceed), uint32(len(children))
	return func(v ext.Value, c *core.Context, was Status) Status {
		i, end, last := uint32(0), Skipped, running.Of(c)
		if was == guardsPassed {
			i, end = uint32(guards), proceed
		}
		for ; i < count; i++ {
			run, previous := children[i].run, Idle
			if first[i].holds != nil && i != *last && !c.Observed() {
				until := count
				if i < *last {
					until = min(*last, count)
				}
				at := skipIdleChildren(v, c, &first[i], until)
				if at.child > i {
					end = proceed
				}
				if i = at.child; i == count {
					break
				}
				if run = children[i].run; at.hasPassed {
					run, previous = children[i].guarded.run, guardsPassed
				}
			}
			switch status := run(v, c, previous); status {
			case proceed:
				end = proceed
			case Skipped:
				children[i].reset(v, c)
			case Running:
				if *last != i && *last < count {
					children[*last].reset(v, c)
				}
				*last = i
				return Running
			default:
				return status
			}
		}
		return end
	}
}
