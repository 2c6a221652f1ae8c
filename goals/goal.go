package goals

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Goal is a goal being defined. Its methods return a changed copy. A nil hook for
// activation, termination, suspension or resumption means none.
type Goal[T any] struct {
	_    [0]*T // prevents conversion to a Goal of another type
	goal goal
}

type (
	behavior  = core.Behavior[ext.Value]
	hook      = func(ext.Value, *core.Context)
	predicate = func(ext.Value, *core.Context) bool
	tickFunc  = func(ext.Value, *core.Context) core.Status
)

// goal is a Goal with T erased.
type goal struct {
	label  core.Label
	params []core.Param // from Relabel
	body   func(*core.Builder) runner
	hooks  core.Logic[ext.Value]
	steps  []behavior // of a Sequence

	replans   int
	replanOn  []core.Trigger
	reactions []reaction
	// A failed attempt check causes a replan, and a failed goal check ends the goal.
	attemptChecks, goalChecks []check
}

// runner holds the compiled hooks of a goal. Each setting wraps them, so a goal
// pays only for the settings that it uses.
type runner struct {
	tick   tickFunc
	handle func(ext.Value, *core.Context, core.Event) bool // may be nil
	resume hook                                            // may be nil
	idle   func(*core.Context) bool
	// isHeld reports whether a subgoal asks not to be interrupted.
	isHeld predicate
	// abort interrupts the subgoals of a goal that will not tick them again.
	abort hook
	// hasResult reports whether the goal has received its result between ticks. It may be nil.
	hasResult func(*core.Context) bool
	// dropPlan interrupts the subgoals, so that the goal plans again once they have cleaned up.
	// It is nil if the goal has no plan.
	dropPlan hook
}

func (w runner) checkResult(c *core.Context) bool { return w.hasResult != nil && w.hasResult(c) }

func alwaysFalse(*core.Context) bool { return false }

func newGoal(kind, name string, body func(*core.Builder) runner) goal {
	return goal{label: core.NewLabel(kind, name), body: body}
}

// OnActivate sets a hook that runs before the goal's first tick, and not again
// when it is replanned. Whatever the goal interrupts is stopped before it.
func (g Goal[T]) OnActivate(activate func(T, *core.Context)) Goal[T] {
	g.goal.hooks.Start = ext.EraseHook(activate)
	return g
}

// OnTerminate sets a hook that runs once for each activation, after the subgoals
// have stopped, and receives the reason: Success, Failure or Aborted.
func (g Goal[T]) OnTerminate(terminate func(T, *core.Context, core.Status)) Goal[T] {
	g.goal.hooks.Stop = ext.EraseHook2(terminate)
	return g
}

// OnSuspend sets a hook that runs when the goal is suspended.
func (g Goal[T]) OnSuspend(suspend func(T, *core.Context)) Goal[T] {
	g.goal.hooks.Suspend = ext.EraseHook(suspend)
	return g
}

// OnResume sets a hook that runs when the goal resumes after a suspension.
func (g Goal[T]) OnResume(resume func(T, *core.Context)) Goal[T] {
	g.goal.hooks.Resume = ext.EraseHook(resume)
	return g
}

// Build implements [core.Behavior].
func (g Goal[T]) Build(b *core.Builder) core.Logic[T] { return ext.Typed[T](g.goal).Build(b) }

func (g goal) Build(b *core.Builder) core.Logic[ext.Value] {
	if g.body == nil {
		return core.Build[ext.Value](b, nil)
	}
	b.Describe(g.label)
	ext.AddParams(b, g.params...)
	b.Declare(core.CategoryGoal)
	ext.AllowMigration(b, ext.Migration{})
	w := g.body(b)
	if w.tick == nil {
		return core.Logic[ext.Value]{}
	}
	w = addChecks(b, w, g.attemptChecks)
	w = addReplanning(b, w, g.replans, g.replanOn)
	w = addChecks(b, w, g.goalChecks)
	w = addReactions(b, w, g.reactions)
	logic := g.hooks
	logic.Tick, logic.Handle, logic.Idle, logic.Ready = w.tick, w.handle, w.idle, w.hasResult
	logic.Resume = chainHooks(w.resume, logic.Resume)
	return logic
}

// appendCopy returns a new list that ends with the items, so that copies of a goal
// alwaysFalse share an element that either adds.
func appendCopy[E any](list []E, items ...E) []E { return append(list[:len(list):len(list)], items...) }

// chainHooks returns a hook that runs two, either of which may be nil.
func chainHooks(first, second hook) hook {
	switch {
	case first == nil:
		return second
	case second == nil:
		return first
	}
	return func(v ext.Value, c *core.Context) {
		first(v, c)
		second(v, c)
	}
}

// Relabel serves [core.Relabel]. The result is a Goal.
func (g Goal[T]) Relabel(label core.Label, params ...core.Param) core.Behavior[T] {
	g.goal.relabel(label, params)
	return g
}

func (g *goal) relabel(label core.Label, params []core.Param) {
	g.label, g.params = ext.MergeLabels(label, g.label), appendCopy(g.params, params...)
}
