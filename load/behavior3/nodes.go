package behavior3

import (
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// The constructors are not inlined, or nothing would be inlined into their closures.

// composite runs its children in order for as long as they return proceed. If it is
// reactive it begins with the first in each tick, and afterwards aborts a running
// child that it has not come to. Otherwise it resumes at that child.
//
//go:noinline
func composite(kind string, proceed core.Status, reactive bool, defs []core.Behavior[ext.Value]) core.Behavior[ext.Value] {
	return define(kind, func(n *node) core.Logic[ext.Value] {
		if n.Declare(core.CategorySequence); proceed == core.Failure {
			n.Declare(core.CategorySelector)
		}
		if reactive {
			n.Declare(0, core.FlagReactive)
		}
		children := make([]child, len(defs))
		var laneIndexes []int // of the children that can be running
		for i, def := range defs {
			if children[i] = newChild(n, def); children[i].lane != nil {
				laneIndexes = append(laneIndexes, i)
			}
		}
		current := func(c *core.Context) int {
			for _, i := range laneIndexes {
				if _, isRunning := children[i].lane.Current(c); isRunning {
					return i
				}
			}
			return -1
		}
		return core.Logic[ext.Value]{
			Tick: func(v ext.Value, c *core.Context) core.Status {
				i, was := 0, current(c)
				if was > 0 && (!reactive || children[was].lane.Held(v, c)) {
					i = was
				}
				for ; i < len(children); i++ {
					if status := children[i].run(v, c); status != proceed {
						if i < was {
							children[was].lane.Abort(v, c)
						}
						return status
					}
				}
				return proceed
			},
			Idle: func(c *core.Context) bool {
				i := current(c)
				return i == 0 || i > 0 && !reactive
			},
		}
	})
}

//go:noinline
func inverter(def core.Behavior[ext.Value]) core.Behavior[ext.Value] {
	return define("invert", func(n *node) core.Logic[ext.Value] {
		child := newChild(n, def)
		return core.Logic[ext.Value]{Idle: child.running, Tick: func(v ext.Value, c *core.Context) core.Status {
			status := child.run(v, c)
			if finished(status) {
				return core.Result(status == core.Failure)
			}
			return status
		}}
	})
}

func finished(status core.Status) bool { return status == core.Success || status == core.Failure }

// repeater runs its child again, in the same tick, until that returns until or has
// finished limit times, if limit is not 0. It returns the child's last result.
//
//go:noinline
func repeater(kind string, until core.Status, limit int32, def core.Behavior[ext.Value]) core.Behavior[ext.Value] {
	return define(kind, func(n *node) core.Logic[ext.Value] {
		n.Declare(core.CategoryDecorator, core.FlagRepeats)
		if limit > 0 {
			n.Param("times", limit)
		}
		child, count, restarts := newChild(n, def), core.NewSlot[int32](n.Builder, "count"), n.budget()
		if until == 0 && limit == 0 && n.childErred == nil {
			n.Declare(0, core.FlagNeverFinishes)
		}
		return core.Logic[ext.Value]{Idle: child.running, Tick: func(v ext.Value, c *core.Context) core.Status {
			for {
				status := child.run(v, c)
				if !finished(status) || status == until {
					return status
				}
				if limit > 0 {
					if *count.Of(c)++; *count.Of(c) >= limit {
						return status
					}
				}
				if !restarts.Spend(c) {
					return core.Running
				}
			}
		}}
	})
}

// limiter fails without running its child once that has finished limit times in the agent's life.
//
//go:noinline
func limiter(limit int32, def core.Behavior[ext.Value]) core.Behavior[ext.Value] {
	return define("limit", func(n *node) core.Logic[ext.Value] {
		n.Param("runs", limit)
		n.Declare(core.CategoryDecorator, core.FlagLimits)
		child, count := newChild(n, def), core.NewLastingSlot[int32](n.Builder, "count")
		return core.Logic[ext.Value]{Idle: child.running, Tick: func(v ext.Value, c *core.Context) core.Status {
			if *count.Of(c) >= limit {
				return core.Failure
			}
			status := child.run(v, c)
			if finished(status) {
				*count.Of(c)++
			}
			return status
		}}
	})
}

// epsilon is added to a time that must be exceeded, not just reached.
const epsilon = time.Nanosecond

// maxTime ticks its child, and then fails if more than limit has passed, regardless of its result.
//
//go:noinline
func maxTime(limit time.Duration, def core.Behavior[ext.Value]) core.Behavior[ext.Value] {
	return define("timeout", func(n *node) core.Logic[ext.Value] {
		n.Param("limit", limit)
		n.Declare(core.CategoryDecorator, core.FlagLimits)
		child, timer := newChild(n, def), core.NewTimer[ext.Value](n.Builder, "timer", nil)
		return core.Logic[ext.Value]{Idle: timer.Pending, Tick: func(v ext.Value, c *core.Context) core.Status {
			hasStarted, status := child.running(c), child.run(v, c)
			if hasStarted && !timer.Pending(c) {
				return core.Failure
			}
			if !hasStarted && status == core.Running {
				timer.Set(c, limit+epsilon)
			}
			return status
		}}
	})
}

// wait succeeds once more than the given time has passed since its first tick.
//
//go:noinline
func wait(length time.Duration) core.Behavior[ext.Value] {
	return define("wait", func(n *node) core.Logic[ext.Value] {
		n.Param("duration", length)
		n.Declare(core.CategoryAction, core.FlagWaits)
		timer, hasStarted := core.NewTimer[ext.Value](n.Builder, "timer", nil), core.NewSlot[bool](n.Builder, "begun")
		return core.Logic[ext.Value]{Idle: timer.Pending, Tick: func(_ ext.Value, c *core.Context) core.Status {
			if !*hasStarted.Of(c) {
				*hasStarted.Of(c) = true
				timer.Set(c, length+epsilon)
			}
			return core.Until(!timer.Pending(c))
		}}
	})
}

func constant(kind string, status core.Status) core.Behavior[ext.Value] {
	return define(kind, func(n *node) core.Logic[ext.Value] {
		if status == core.Running {
			n.Declare(core.CategoryAction, core.FlagNeverFinishes)
		}
		n.errs = status == errored
		return core.Logic[ext.Value]{Tick: func(ext.Value, *core.Context) core.Status { return status }, Idle: func(*core.Context) bool { return true }}
	})
}

// logger writes to the trace, and succeeds.
func logger(text string) core.Behavior[ext.Value] {
	return define("log", func(n *node) core.Logic[ext.Value] {
		n.Param("info", text)
		note := core.Note{Kind: core.Logged, Node: n.Node(), Text: text}
		return core.Logic[ext.Value]{Tick: func(_ ext.Value, c *core.Context) core.Status {
			c.Report(note)
			return core.Success
		}}
	})
}
