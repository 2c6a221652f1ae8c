package bt

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// tree is flows compiled into a list of their leaves, in reading order. Control
// only ever moves forward through the list.
type tree struct {
	lane    *childLane       // the leaves that are not conditions, called tasks
	at      engine.CursorRef // of lane
	resumes []*resume        // of each task
	root    *core.Node
	node    int32 // root's index
	// The steps after the last leaf stand for the tree's results.
	first, succeeded, failed *step
	cursor                   *engine.Cursor // of lane
	// flags has the attempt flags of all the tree's branches.
	flags engine.Branch
}

type step struct {
	// plain is a condition that needs no context. If the step that its success
	// leads to is one too, and fails to the same step, also is that one, and
	// onBoth is where its success leads. Taking the two as one is a sixth faster.
	plain, also func(ext.Value) bool
	onBoth      *step
	onFailure   *step
	plainNumber int32 // number if plain is set, and else beyond all
	number      int32 // in reading order

	onSuccess *step
	test      *core.Test[ext.Value]
	// predicate is a condition that needs the context, for when nobody is to be told of it.
	predicate func(ext.Value, *core.Context) bool
	// bare is the tick of a task with nothing to start or stop. The lane need
	// be involved only if it keeps running.
	bare     func(ext.Value, *core.Context) core.Status
	node     int32
	task     int // index in the lane, if test is nil
	detector *changeDetector
	// branch is the innermost one of this tree that has the task, or nil.
	branch *engine.Branch
	// flagged is the node of a bare task that has an attempt flag, or nil.
	flagged *engine.CompiledNode
	// The flows that each result ends, for observers.
	endedBySuccess, endedByFailure *ending
}

// resume is what a tick does while a task is running.
type resume struct {
	tick     func(ext.Value, *core.Context) core.Status
	node     int32
	step     *step
	rechecks *recheck
}

// recheck is a range of steps before the running task that is run again, after
// the outer ones. If control leaves it at until, nothing has changed.
type recheck struct {
	outer       *recheck
	from, until *step
	detector    *changeDetector // nil to run on every tick
	// plainUntil is until's number if this is the only recheck, nothing can put
	// it off, and it begins with a plain condition. Otherwise it is 0.
	plainUntil int32
}

// changeDetector reports whether a condition's keys have changed since it was last evaluated.
type changeDetector struct {
	versions []func(*engine.Frame) uint32
	seen     engine.SlotRef[uint32]
}

func (g *changeDetector) version(f *engine.Frame) (sum uint32) {
	for _, version := range g.versions {
		sum += version(f)
	}
	return sum
}

func (g *changeDetector) hasChanged(c *core.Context) bool {
	return g.version(bridge.Frame(c)) != *g.seen.Of(bridge.Frame(c))
}

// ending is a flow that a step's result ends, and the next one further out.
type ending struct {
	flow   *core.Node
	result core.Status
	next   *ending
}

// task returns the running task, or -1.
func (t *tree) task(c *core.Context) int { return t.at.Of(bridge.Frame(c)).Member() }

// tick returns a closure, which is one call cheaper than a method value.
// If tick were inlined, the compiler would inline nothing into the closure.
//
//go:noinline
func (t *tree) tick() func(ext.Value, *core.Context) core.Status {
	return func(v ext.Value, c *core.Context) core.Status {
		task := t.task(c)
		if task < 0 {
			if t.flags.EndFlag > t.flags.FirstFlag && bridge.Header(c).SpeculativeNode == 0 {
				t.flags.ClearFlags(bridge.Frame(c))
			}
			return t.continueFrom(v, c, t.first)
		}
		r := t.resumes[task]
		if bridge.Header(c).Flags&engine.Tracking != 0 {
			return t.tickTracked(v, c, r)
		}
		if k := r.rechecks; k != nil {
			at := k.from
			if k.plainUntil > 0 && !c.Observed() {
				at = evalPlainConditions(v, at, k.plainUntil)
			}
			if at != r.rechecks.until && !t.lane.Held(v, c) {
				if at = t.recheck(v, c, r.rechecks, at, r.step); at != r.step {
					return t.leave(v, c, r, at)
				}
			}
		}
		bridge.Header(c).Node = r.node
		status := r.tick(v, c)
		if status == core.Running {
			return status
		}
		return t.leave(v, c, r, t.after(c, r.step, t.lane.Finish(v, c, status) == core.Success))
	}
}

// tickTracked is the tick of a tree with a running task, for an agent that is tracking.
func (t *tree) tickTracked(v ext.Value, c *core.Context, r *resume) core.Status {
	if t.cursor.IsInterrupted(bridge.Frame(c)) {
		if !t.lane.Interrupt(v, c) {
			return core.Running
		}
		return t.leave(v, c, r, t.reevaluate(v, c, r.rechecks))
	}
	if r.rechecks != nil && !t.lane.Held(v, c) {
		if at := t.recheck(v, c, r.rechecks, r.rechecks.from, r.step); at != r.step {
			return t.leave(v, c, r, at)
		}
	}
	status := t.lane.Run(v, c, r.step.task)
	if status == core.Running {
		return status
	}
	return t.leave(v, c, r, t.after(c, r.step, status == core.Success))
}

// reevaluate runs all rechecks of a task that has been preempted and has cleaned up,
// and returns where control has gone, as run does.
func (t *tree) reevaluate(v ext.Value, c *core.Context, r *recheck) *step {
	if r == nil { // an edit of the brain has removed them
		return t.first
	}
	if r.outer != nil {
		if at := t.reevaluate(v, c, r.outer); at != r.outer.until {
			return at
		}
	}
	return t.run(v, c, r.from, r.until.number)
}

// leave is continueFrom after the task of r has stopped. It clears the attempt flags of the
// branches that control has left.
func (t *tree) leave(v ext.Value, c *core.Context, r *resume, at *step) core.Status {
	status := t.continueFrom(v, c, at)
	if task := t.task(c); r.step.branch != nil && task >= 0 {
		next := t.resumes[task].node
		for b := r.step.branch; b != nil && (next < b.First || next >= b.End); b = b.Outer {
			b.ClearFlags(bridge.Frame(c))
		}
	}
	return status
}

// continueFrom runs from a step, or nil if a task is running, to the end of the tick.
func (t *tree) continueFrom(v ext.Value, c *core.Context, at *step) core.Status {
	if at != nil {
		at = t.run(v, c, at, t.succeeded.number)
	}
	if at == nil {
		return core.Running
	}
	return core.Result(at == t.succeeded)
}

// recheck goes on with r at from. It returns the running step if nothing has changed. Otherwise that step's
// task has been aborted, and it returns where control has gone, as run does.
func (t *tree) recheck(v ext.Value, c *core.Context, r *recheck, from, running *step) *step {
	if r.outer != nil {
		if at := t.recheck(v, c, r.outer, r.outer.from, running); at != running {
			return at
		}
	}
	if r.detector != nil && !r.detector.hasChanged(c) {
		return running
	}
	at := t.run(v, c, from, r.until.number)
	switch {
	case at == r.until && t.task(c) >= 0:
		return running
	case at == running: // its task was preempted, and starts again
		return t.run(v, c, at, t.succeeded.number)
	case at != nil && !t.lane.Interrupt(v, c):
		return nil
	}
	return at
}

// run takes steps until it reaches or passes the one numbered until, and returns
// where it is. It returns nil if a task is running.
func (t *tree) run(v ext.Value, c *core.Context, at *step, until int32) *step {
	for at.number < until {
		switch {
		case at.plain != nil && !c.Observed():
			at = evalPlainConditions(v, at, until)
		case at.predicate != nil && !c.Observed():
			if bridge.Header(c).Node = at.node; at.predicate(v, c) {
				at = at.onSuccess
			} else {
				at = at.onFailure
			}
			bridge.Header(c).Node = t.node
		case at.test != nil:
			if g := at.detector; g != nil {
				*g.seen.Of(bridge.Frame(c)) = g.version(bridge.Frame(c))
			}
			at = t.after(c, at, at.test.Holds(v, c))
		case bridge.Header(c).Flags&engine.Tracking != 0:
			if at = t.runTrackedTask(v, c, at); at == nil {
				return nil
			}
		case at.bare != nil && bridge.Header(c).Flags&(engine.Observed|engine.PreemptionWaits) == 0 && (at.flagged == nil || t.admitBare(c, at.flagged)):
			bridge.Header(c).Node = at.node
			switch status := at.bare(v, c); status {
			case core.Success:
				at = at.onSuccess
			case core.Failure:
				at = at.onFailure
			default:
				if t.adoptBare(v, c, at, status) == core.Running {
					return nil
				}
				at = at.onFailure
			}
			bridge.Header(c).Node = t.node
		default:
			status := t.lane.Try(v, c, at.task)
			if status == core.Running {
				return nil
			}
			at = t.after(c, at, status == core.Success)
		}
	}
	return at
}

// runTrackedTask is a step of run for an agent that is tracking. A recheck runs a task
// once in a call: later passes reuse its result.
func (t *tree) runTrackedTask(v ext.Value, c *core.Context, at *step) *step {
	header := bridge.Header(c)
	if succeeded, found := header.Tracker().FindResult(at.node); found && t.task(c) >= 0 {
		return t.after(c, at, succeeded)
	}
	var status core.Status
	if at.bare != nil && at.flagged == nil && header.Flags&(engine.Observed|engine.PreemptionWaits) == 0 {
		header.BeginBareTick(at.node)
		if status = at.bare(v, c); status != core.Success && status != core.Failure {
			status = t.adoptBare(v, c, at, status)
		}
		header.Node = t.node
	} else {
		status = t.lane.Try(v, c, at.task)
	}
	if status == core.Running {
		return nil
	}
	if !ext.IsPreemptionWaiting(c) {
		header.Tracker().SaveResult(at.node, status == core.Success)
	}
	return t.after(c, at, status == core.Success)
}

// adoptBare gives the lane a bare task whose first tick has returned Running or an
// invalid status, and returns Running or Failure.
func (t *tree) adoptBare(v ext.Value, c *core.Context, at *step, status core.Status) core.Status {
	if !t.lane.Interrupt(v, c) {
		return core.Running
	}
	if t.lane.Start(v, c, at.task); status == core.Running {
		return status
	}
	bridge.Header(c).Node = at.node
	return t.lane.Finish(v, c, status) // which reports it
}

// admitBare reports whether a bare task with an attempt flag can be ticked without
// the lane, because it preempts nothing before its first result. If so it sets the flag.
func (t *tree) admitBare(c *core.Context, compiled *engine.CompiledNode) bool {
	if bridge.Header(c).SpeculativeNode == 0 && t.task(c) < 0 {
		compiled.Attempt.Set(bridge.Frame(c))
		return true
	}
	return !compiled.Guarded && compiled.Attempt.IsSet(bridge.Frame(c))
}

// evalPlainConditions takes steps for as long as they are plain conditions. Go saves every
// live variable around a call, so the loop is kept apart, with as few as can be.
// It does not even note which node it is at; see engine.AgentHeader.FindPanickingNode.
//
//go:noinline
func evalPlainConditions(v ext.Value, at *step, until int32) *step {
	for at.plainNumber < until {
		if at.plain(v) && (at.also == nil || at.also(v)) {
			at = at.onBoth
			continue
		}
		at = at.onFailure
	}
	return at
}

// after returns the step that follows a result.
func (t *tree) after(c *core.Context, at *step, success bool) *step {
	next, ended := at.onSuccess, at.endedBySuccess
	if !success {
		next, ended = at.onFailure, at.endedByFailure
	}
	if c.Observed() {
		for ; ended != nil && ended.flow != t.root; ended = ended.next {
			c.Report(core.Note{Kind: core.Checked, Node: ended.flow, Status: ended.result})
		}
	}
	return next
}

func (t *tree) idle(c *core.Context) bool {
	task := t.task(c)
	if task < 0 {
		return false
	}
	for r := t.resumes[task].rechecks; r != nil; r = r.outer {
		if r.detector == nil || r.detector.hasChanged(c) {
			return false
		}
	}
	return true
}
