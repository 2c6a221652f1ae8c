package goals

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Replans lets a goal with subgoals start over up to the given number of times
// for each activation: when a subgoal fails, when planning fails, or when the
// goal makes no [Goal.Progress]. What is left of the plan is dropped immediately, and
// the new one is made in the next tick, or without delay if a timer or an event
// hasResult the attempt. The default is 0.
func (g Goal[T]) Replans(times int) Goal[T] {
	g.goal.replans = times
	return g
}

// ReplanOn makes a goal with subgoals consume the events and start over in its
// next tick, or as soon as no subgoal asks not to be interrupted. That is no
// failure, and does not count against [Goal.Replans].
func (g Goal[T]) ReplanOn(events ...core.Trigger) Goal[T] {
	g.goal.replanOn = appendCopy(g.goal.replanOn, events...)
	return g
}

func addReplanning(b *core.Builder, w runner, maxReplans int, triggers []core.Trigger) runner {
	if maxReplans == 0 && len(triggers) == 0 {
		return w
	}
	if w.dropPlan == nil {
		b.Errorf("only a Sequence, a ForEach or a Plan can be replanned; put this goal in one")
	}
	if maxReplans != 0 {
		w = addReplanOnFailure(b, w, maxReplans)
	}
	if len(triggers) > 0 {
		w = addReplanOnEvents(b, w, triggers)
	}
	return w
}

func addReplanOnFailure(b *core.Builder, w runner, maxReplans int) runner {
	b.Param("replans", maxReplans)
	if maxReplans < 0 {
		b.Errorf("the number of replans is %d; it must not be negative", maxReplans)
	}
	replanCount, attempt, dropPlan := core.NewSlot[int](b, "replans"), w.tick, newReplanHook(b, w, core.Transition{Trigger: "replan after failure", Cause: core.CauseFailure})
	w.tick = func(v ext.Value, c *core.Context) core.Status {
		status := attempt(v, c)
		if status != core.Failure || *replanCount.Of(c) >= maxReplans {
			return status
		}
		*replanCount.Of(c)++
		dropPlan(v, c)
		return core.Running
	}
	return w
}

func addReplanOnEvents(b *core.Builder, w runner, triggers []core.Trigger) runner {
	events := listenToAll(b, triggers, func(t core.Trigger) core.Trigger { return t })
	b.Param("replan on", events)
	transition := core.Transition{Trigger: "replan after event", Cause: core.CauseEvent}
	for _, event := range events {
		transition.Params = append(transition.Params, core.NewParam("event", event))
	}
	isStale, inner, dropPlan := core.NewSlot[bool](b, "stale"), w, newReplanHook(b, w, transition)
	ext.DeclareNewWork(b, func(c *core.Context) bool { return *isStale.Of(c) })
	w.handle = func(_ ext.Value, c *core.Context, e core.Event) bool {
		if !slices.Contains(events, e) {
			return false
		}
		*isStale.Of(c) = true
		return true
	}
	w.tick = func(v ext.Value, c *core.Context) core.Status {
		if isStale := isStale.Of(c); *isStale && !inner.isHeld(v, c) {
			*isStale = false
			dropPlan(v, c)
		}
		return inner.tick(v, c)
	}
	w.idle = func(c *core.Context) bool { return !*isStale.Of(c) && inner.idle(c) }
	return w
}

// newReplanHook returns a function that drops the plan. Observers see that as a
// transition of the goal to itself.
func newReplanHook(b *core.Builder, w runner, transition core.Transition) hook {
	node := b.Node()
	transition.Targets = []*core.Node{node}
	node.Transitions = append(node.Transitions, transition)
	return func(v ext.Value, c *core.Context) {
		if c.Observed() {
			c.Report(core.Note{Kind: core.Transitioned, Node: node, Target: node, Text: transition.Trigger})
		}
		w.dropPlan(v, c)
	}
}
