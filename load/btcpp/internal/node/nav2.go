package node

import (
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Pipeline ticks, on every tick, all children up to the furthest one that has
// been running, and does not reset those that have succeeded.
func Pipeline(b *core.Builder, n *Node) Logic {
	results, furthest := n.resultSlots(b), core.NewSlot[int](b, "furthest")
	return Logic{tick: func(v ext.Value, c *core.Context, _ Status) Status {
		skipped := 0
		for i, child := range n.children {
			switch child.runCached(v, c, results[i].Of(c)) {
			case Failure:
				return Failure
			case Skipped:
				skipped++
			case Running:
				if i >= *furthest.Of(c) {
					*furthest.Of(c) = i
					return Running
				}
			}
		}
		if skipped < len(n.children) {
			return Success
		}
		n.resetChildren(v, c)
		*furthest.Of(c) = 0
		for _, result := range results {
			*result.Of(c) = Idle
		}
		return skippedUnchanged
	}}
}

// Recovery succeeds when its first child does. After a failure of that, it runs
// the second and, if that succeeds, tries again, up to so many times.
//
//go:noinline
func Recovery(retries Input[int]) Kind {
	type progress struct {
		Retries    int
		Recovering bool
	}
	return func(b *core.Builder, n *Node) Logic {
		work, recovery := n.children[0], n.children[1]
		retries, slot, restarts := retries(b), core.NewSlot[progress](b, "progress"), n.tree.budget()
		return Logic{
			tick: func(v ext.Value, c *core.Context, _ Status) Status {
				limit, ok := retries(c)
				for at := slot.Of(c); ok && at.Retries <= limit; {
					if !at.Recovering {
						status := work.run(v, c, Idle)
						if status == Skipped {
							work.reset(v, c)
							*at = progress{}
						}
						if status != Failure || at.Retries == limit {
							return preserveStatus(status)
						}
						at.Recovering = true
					}
					switch recovery.run(v, c, Idle) {
					case Running:
						return Running
					case Failure, Skipped:
						return Failure
					}
					if *at = (progress{Retries: at.Retries + 1}); !restarts.Spend(c) {
						return Running
					}
				}
				return Failure
			},
			idle: func(c *core.Context) bool { return work.running(c) || recovery.running(c) },
		}
	}
}

// RoundRobin is a fallback whose next run begins after the child that has
// succeeded. Unless it wraps around, the end of its last child is a failure,
// whatever that child's result.
//
//go:noinline
func RoundRobin(wraps Input[bool]) Kind {
	return func(b *core.Builder, n *Node) Logic {
		count := uint32(len(n.children))
		wraps, turn, failures := wraps(b), core.NewLastingSlot[uint32](b, "turn"), core.NewSlot[uint32](b, "failures")
		return Logic{
			tick: func(v ext.Value, c *core.Context, _ Status) Status {
				wraps, ok := wraps(c)
				turn, failures, skipped := turn.Of(c), failures.Of(c), uint32(0)
				for more := ok; more && *failures+skipped < count; {
					status := n.children[*turn%count].run(v, c, Idle)
					if status == Running {
						return Running
					}
					*turn = (*turn + 1) % count
					switch more = wraps || *turn != 0; {
					case status == Skipped:
						skipped++
					case status == Failure:
						*failures++
					case more:
						return Success
					}
				}
				if *turn = 0; skipped < count {
					return Failure
				}
				n.resetChildren(v, c)
				return skippedUnchanged
			},
			halt: func(_ ext.Value, c *core.Context) { *turn.Of(c) = 0 },
			idle: func(c *core.Context) bool { return n.children[*turn.Of(c)%count].running(c) },
		}
	}
}

// Rate ticks its child when it is started, while the child is running, and once
// a period has passed since the child last succeeded. In between it is running.
//
//go:noinline
func Rate(hz Input[float64]) Kind {
	return func(b *core.Builder, n *Node) Logic {
		child, hz, since := n.children[0], hz(b), core.NewLastingSlot[time.Duration](b, "since")
		return Logic{idle: child.running, tick: func(v ext.Value, c *core.Context, was Status) Status {
			switch hz, ok := hz(c); {
			case !ok:
				return Failure
			case was == Idle:
				*since.Of(c) = c.Now()
			case !child.running(c) && (c.Now()-*since.Of(c)).Seconds() < 1/hz:
				return Running
			}
			status := child.run(v, c, Idle)
			if status == Success {
				*since.Of(c) = c.Now()
			}
			return status
		}}
	}
}
