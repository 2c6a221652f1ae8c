package goals

import (
	"fmt"
	"math"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// check wraps a goal's hooks with a test that precedes each tick.
type check func(*core.Builder, runner) runner

func addChecks(b *core.Builder, w runner, checks []check) runner {
	for _, add := range checks {
		w = add(b, w)
	}
	return w
}

// While makes the goal fail, without replanning, in the first tick in which the
// condition does not hold. It waits while a subgoal asks not to be interrupted.
func (g Goal[T]) While(cond core.Condition[T]) Goal[T] {
	g.goal.addInvariant(core.Condition[ext.Value](cond))
	return g
}

func (g *goal) addInvariant(cond core.Condition[ext.Value]) {
	g.goalChecks = appendCopy(g.goalChecks, func(b *core.Builder, w runner) runner {
		test, inner := core.NewTest(b, cond), w
		w.tick = func(v ext.Value, c *core.Context) core.Status {
			if !inner.isHeld(v, c) && !test.Holds(v, c) {
				return core.Failure
			}
			return inner.tick(v, c)
		}
		w.idle = alwaysFalse
		return w
	})
}

// Deadline makes the goal fail if it has not finished in the given time from its
// first tick, replans included. Time spent suspended does not count. The subgoals
// are aborted when the deadline expires. Waits and events inside the goal that came
// earlier take effect first, however long the time step is.
func (g Goal[T]) Deadline(limit time.Duration) Goal[T] {
	g.goal.addDeadline(limit)
	return g
}

// DeadlineKey is [Goal.Deadline] with a limit that is read from a key in the goal's first
// tick. The goal always gets that tick, even if the key is unset or not positive.
func (g Goal[T]) DeadlineKey(limit blackboard.Key[time.Duration]) Goal[T] {
	g.goal.addDeadline(limit)
	return g
}

// DeadlineFunc is [Goal.DeadlineKey] with a function, such as of the length of a path.
func (g Goal[T]) DeadlineFunc(limit func(T, *core.Context) time.Duration) Goal[T] {
	g.goal.addDeadline(ext.EraseFunc(limit))
	return g
}

type durationFunc = func(ext.Value, *core.Context) time.Duration

// bindDuration compiles a parameter of a check: a time.Duration, a key or a durationFunc.
func bindDuration(b *core.Builder, name string, duration any) durationFunc {
	switch duration := duration.(type) {
	case time.Duration:
		if b.Param(name, duration); duration <= 0 {
			b.Errorf("the %s is %v; it must be positive", name, duration)
		}
		return func(ext.Value, *core.Context) time.Duration { return duration }
	case blackboard.Key[time.Duration]:
		if literal, isLiteral := duration.Literal(); isLiteral {
			return bindDuration(b, name, literal)
		}
		b.Param(name, duration)
		variable := duration.BindReadOnly(b)
		return func(_ ext.Value, c *core.Context) time.Duration { return variable.Get(c) }
	}
	return duration.(durationFunc)
}

// newCheckNode adds the node of a check, whose result is reported with reportCheck.
func newCheckNode(parent *core.Builder, label core.Label) *core.Builder {
	b := parent.Child(label)
	b.Declare(core.CategoryCondition)
	return b
}

func (g *goal) addDeadline(limit any) {
	label := core.NewLabel("deadline", "")
	g.goalChecks = appendCopy(g.goalChecks, func(b *core.Builder, w runner) runner {
		child := newCheckNode(b, label)
		getLimit := bindDuration(child, "limit", limit)
		if getLimit == nil {
			b.Errorf("the function that gives the deadline is nil")
		}
		return wrapWithDeadline(b, child.Node(), w, getLimit)
	})
}

func wrapWithDeadline(b *core.Builder, node *core.Node, w runner, limit durationFunc) runner {
	// The status is zero before the first tick, and Running until the deadline expires.
	status, inner := core.NewSlot[core.Status](b, "deadline status"), w
	timer := ext.NewDeadline(b, "deadline", func(v ext.Value, c *core.Context) {
		*status.Of(c) = core.Failure
		inner.abort(v, c)
	})
	ext.IdentifySlots(b, fmt.Sprint(node.Params), "deadline", "deadline status")
	w.tick = func(v ext.Value, c *core.Context) core.Status {
		switch status := status.Of(c); *status {
		case core.Running:
		case 0:
			*status = core.Running
			timer.Set(c, limit(v, c))
		default:
			return reportCheck(c, node, *status)
		}
		return inner.tick(v, c)
	}
	hasResult := func(c *core.Context) bool { return *status.Of(c) > core.Running || inner.checkResult(c) }
	w.hasResult = hasResult
	if inner.handle != nil {
		w.handle = func(v ext.Value, c *core.Context, e core.Event) bool { return !hasResult(c) && inner.handle(v, c, e) }
	}
	w.idle = func(c *core.Context) bool { return timer.Pending(c) && inner.idle(c) }
	return w
}

// Progress makes the goal detect that it is stuck. It measures what remains to
// be done, such as the distance to go, in its first tick and then once in each
// period. Unless that has fallen by more than step since the last time, the
// attempt fails: the goal is replanned, or fails. After a suspension the
// measurement starts again.
func (g Goal[T]) Progress(remaining func(T, *core.Context) float64, step float64, period time.Duration) Goal[T] {
	g.goal.addProgress(ext.EraseFunc(remaining), step, period)
	return g
}

// ProgressKey is [Goal.Progress] with a period that is read from a key at each measurement.
// If the key is unset or not positive, the next measurement is in the next tick.
func (g Goal[T]) ProgressKey(remaining func(T, *core.Context) float64, step float64, period blackboard.Key[time.Duration]) Goal[T] {
	g.goal.addProgress(ext.EraseFunc(remaining), step, period)
	return g
}

func (g *goal) addProgress(remaining func(ext.Value, *core.Context) float64, step float64, period any) {
	label := core.NewLabel("progress", "")
	g.attemptChecks = appendCopy(g.attemptChecks, func(b *core.Builder, w runner) runner {
		child := newCheckNode(b, label)
		child.Param("step", step)
		getPeriod := bindDuration(child, "period", period)
		if remaining == nil {
			child.Errorf("the function that measures what remains is nil")
		}
		if !(step >= 0) || math.IsInf(step, 1) {
			child.Errorf("the step is %v; it must be finite and not negative", step)
		}
		node, inner := child.Node(), w
		last, timer := core.NewSlot[measurement](b, "progress"), ext.NewPolledTimer(b, "progress check")
		ext.IdentifySlots(b, fmt.Sprint(node.Params), "progress", "progress check")
		w.tick = func(v ext.Value, c *core.Context) core.Status {
			if last := last.Of(c); !last.Taken || !timer.Pending(c) {
				now := remaining(v, c)
				if last.Taken && reportCheck(c, node, core.Result(last.Remaining-now > step)) == core.Failure {
					return core.Failure
				}
				*last = measurement{now, true}
				timer.Set(c, getPeriod(v, c))
			}
			return inner.tick(v, c)
		}
		w.idle = func(c *core.Context) bool { return last.Of(c).Taken && timer.Pending(c) && inner.idle(c) }
		resetMeasurement := func(_ ext.Value, c *core.Context) { *last.Of(c) = measurement{} }
		w.resume = chainHooks(inner.resume, resetMeasurement)
		if inner.dropPlan != nil {
			w.dropPlan = chainHooks(inner.dropPlan, resetMeasurement)
		}
		return w
	})
}

type measurement struct {
	Remaining float64
	Taken     bool
}

// reportCheck notifies the observer of a check's result, and returns that result.
func reportCheck(c *core.Context, check *core.Node, status core.Status) core.Status {
	if c.Observed() {
		c.Report(core.Note{Kind: core.Checked, Node: check, Status: status})
	}
	return status
}
