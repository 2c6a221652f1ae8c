package node

import (
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// countdown is a timer that is set once in each run of its node.
type countdown struct {
	core.Timer
	length  func(*core.Context) (time.Duration, bool)
	started core.Slot[bool]
}

func newCountdown(b *core.Builder, length Input[time.Duration], fire func(ext.Value, *core.Context)) *countdown {
	return &countdown{core.NewTimer(b, "time", fire), length(b), core.NewSlot[bool](b, "started")}
}

// start sets the timer in the first tick of a run, unless that would be for less
// than minimum. It returns false after a runtime error.
func (d *countdown) start(c *core.Context, minimum time.Duration) bool {
	if *d.started.Of(c) {
		return true
	}
	*d.started.Of(c) = true
	length, ok := d.length(c)
	if ok && length >= minimum {
		d.Set(c, length)
	}
	return ok
}

// Timeout halts a child that is still running when the time is up, and fails in
// the next tick. No time is no limit.
//
//go:noinline
func Timeout(limit Input[time.Duration]) Kind {
	return func(b *core.Builder, n *Node) Logic {
		child, expired := n.children[0], core.NewSlot[bool](b, "expired")
		clock := newCountdown(b, limit, func(v ext.Value, c *core.Context) {
			*expired.Of(c) = child.running(c)
			child.reset(v, c)
		})
		return Logic{idle: child.running, tick: func(v ext.Value, c *core.Context, _ Status) Status {
			if !clock.start(c, 1) || *expired.Of(c) {
				return Failure
			}
			return child.run(v, c, Idle)
		}}
	}
}

// Delay runs until the time has passed, for one tick at least, and then ticks the child.
//
//go:noinline
func Delay(delay Input[time.Duration]) Kind {
	return func(b *core.Builder, n *Node) Logic {
		child, clock := n.children[0], newCountdown(b, delay, nil)
		return Logic{
			tick: func(v ext.Value, c *core.Context, _ Status) Status {
				switch {
				case !clock.start(c, 0):
					return Failure
				case clock.Pending(c):
					return Running
				}
				return child.run(v, c, Idle)
			},
			idle: func(c *core.Context) bool { return clock.Pending(c) || child.running(c) },
		}
	}
}

// Sleep is a leaf that runs until the time has passed.
func Sleep(length Input[time.Duration]) core.Behavior[ext.Value] {
	return core.Define("action", "", func(b *core.Builder) core.Logic[ext.Value] {
		b.Declare(core.CategoryAction, core.FlagWaits)
		clock := newCountdown(b, length, nil)
		return core.Logic[ext.Value]{Idle: clock.Pending, Tick: func(_ ext.Value, c *core.Context) core.Status {
			if !clock.start(c, 1) {
				return core.Failure
			}
			return core.Until(!clock.Pending(c))
		}}
	})
}
