package node

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/internal/restart"
)

// Map gives the child's Success, Failure and Skipped other meanings.
//
//go:noinline
func Map(success, failure, skipped Status) Kind {
	meaning := [...]Status{Running: Running, Success: success, Failure: failure, Skipped: skipped}
	return func(_ *core.Builder, n *Node) Logic {
		child := n.children[0]
		return Logic{idle: child.running, tick: func(v ext.Value, c *core.Context, _ Status) Status {
			return meaning[child.run(v, c, Idle)]
		}}
	}
}

// Repeat runs the child again while its result is the given one, so many times
// in all, or indefinitely if that is -1. If it yields, it does so after a run that
// took one tick.
//
//go:noinline
func Repeat(again Status, times Input[int], yields bool) Kind {
	return func(b *core.Builder, n *Node) Logic {
		child, times, slot := n.children[0], times(b), core.NewSlot[int](b, "count")
		var restarts *restart.Budget
		if !yields {
			restarts = n.tree.budget()
		}
		return Logic{idle: child.running, tick: func(v ext.Value, c *core.Context, _ Status) Status {
			times, ok := times(c)
			if !ok {
				return Failure
			}
			for count := slot.Of(c); *count < times || times == -1; {
				resumed := child.running(c)
				if status := child.run(v, c, Idle); status != again {
					if status == Skipped {
						child.reset(v, c)
					}
					return status
				}
				if *count++; *count != times && !resumed && (yields || !restarts.Spend(c)) {
					return Running
				}
			}
			return again
		}}
	}
}

// RunOnce lets the child finish once in the agent's life. After that it is
// skipped, or repeats the result.
//
//go:noinline
func RunOnce(thenSkip Input[bool]) Kind {
	return func(b *core.Builder, n *Node) Logic {
		child, thenSkip, slot := n.children[0], thenSkip(b), core.NewLastingSlot[Status](b, "result")
		return Logic{idle: child.running, tick: func(v ext.Value, c *core.Context, _ Status) Status {
			last := slot.Of(c)
			if !last.finished() {
				return child.runCached(v, c, last)
			}
			switch skips, ok := thenSkip(c); {
			case !ok:
				return Failure
			case skips:
				return skippedUnchanged
			}
			return *last
		}}
	}
}

// Gate starts the child only if open holds, and otherwise returns closed. It
// does not evaluate open while the child is running.
//
//go:noinline
func Gate(open Input[bool], closed Input[Status]) Kind {
	return func(b *core.Builder, n *Node) Logic {
		child, open, closed, busy := n.children[0], open(b), closed(b), core.NewSlot[bool](b, "busy")
		return Logic{
			tick: func(v ext.Value, c *core.Context, _ Status) Status {
				if !*busy.Of(c) {
					if status := checkGate(c, open, closed); status != Idle {
						return preserveStatus(status)
					}
				}
				status := child.run(v, c, Idle)
				*busy.Of(c) = status == Running
				return preserveStatus(status)
			},
			idle: func(c *core.Context) bool { return *busy.Of(c) },
		}
	}
}

// Guard is a [Gate] that evaluates open on every tick, and halts the child if it closes.
//
//go:noinline
func Guard(open Input[bool], closed Input[Status]) Kind {
	return func(b *core.Builder, n *Node) Logic {
		child, open, closed := n.children[0], open(b), closed(b)
		return Logic{tick: func(v ext.Value, c *core.Context, _ Status) Status {
			status := checkGate(c, open, closed)
			if status == Idle {
				return child.run(v, c, Idle)
			}
			child.reset(v, c)
			return status
		}}
	}
}

// checkGate returns Idle if open holds.
func checkGate(c *core.Context, open compiled, closed func(*core.Context) (Status, bool)) Status {
	holds, ok := open(c)
	switch {
	case !ok:
		return Failure
	case holds:
		return Idle
	}
	if status, ok := closed(c); ok {
		return status
	}
	return Failure
}

// Items compiles the assignment of the item at an index. That reports
// whether there is one, and whether it went without a runtime error.
type Items func(*core.Builder) func(c *core.Context, i int) (found, ok bool)

// Loop runs the child once for each item, one a tick, until it fails. One tick
// after the last item it returns ifEmpty.
//
//go:noinline
func Loop(items Items, ifEmpty Input[Status]) Kind {
	return func(b *core.Builder, n *Node) Logic {
		child, assignItem, ifEmpty := n.children[0], items(b), ifEmpty(b)
		taken, busy := core.NewLastingSlot[uint32](b, "taken"), core.NewSlot[bool](b, "busy")
		next := func(c *core.Context) (found, ok bool) { return assignItem(c, int(*taken.Of(c))) }
		return Logic{
			tick: func(v ext.Value, c *core.Context, was Status) Status {
				if was == Idle {
					*taken.Of(c) = 0
				}
				if !*busy.Of(c) {
					if status := checkGate(c, next, ifEmpty); status != Idle {
						return preserveStatus(status)
					}
					*taken.Of(c)++
				}
				status := child.run(v, c, Idle)
				if *busy.Of(c) = status == Running; status == Failure {
					return Failure
				}
				return Running
			},
			idle: func(c *core.Context) bool { return *busy.Of(c) },
		}
	}
}
