package snapshot_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

var falseCondition = core.If("false", func(log) bool { return false })

func TestRunningNodeDoesNotContinueBehindNewGuard(t *testing.T) {
	charge, deliver := newAction("charge"), newAction("deliver")
	newGuarded := func(child behavior) behavior { return bt.Sequence[log](falseCondition, child, newAction("explode")) }
	checkEdits(t, map[string]cachedMapping{
		"a wait is tuned and a new branch has its old duration": {
			before: bt.Selector(bt.Sequence(newWait(2), deliver)),
			after:  bt.Selector(newGuarded(newWait(2)), bt.Sequence(newWait(9), deliver)), ticks: list("deliver"),
		},
		"a wait is deleted and a new branch has an equal one": {
			before:    bt.Selector(bt.Sequence(newWait(2), charge, deliver)),
			after:     bt.Selector(newGuarded(newWait(2)), bt.Sequence(charge, deliver)),
			restarted: list("selector", "wait"), ticks: list("charge deliver"),
		},
		"an action moves to a new branch": {
			before:  bt.Selector(bt.Sequence(charge, deliver, runs("walk"))),
			after:   bt.Selector(bt.Sequence(charge, deliver), newGuarded(runs("walk"))),
			stopped: "walk:aborted", restarted: list("sequence(charge)", "walk"), ticks: list("charge deliver"),
		},
	})
}

func TestStateCompletesWhenLastRunningChildIsDeleted(t *testing.T) {
	first, second, slow := newAction("first"), newAction("second"), newWait(9)
	newMachine := func(state hfsm.Def[log]) behavior { return hfsm.New(state.OnSuccess("next"), logged("next")) }
	finished := hfsm.Compound("finished", hfsm.Final[log]("end", core.Success))
	checkEdits(t, map[string]cachedMapping{
		"one behavior remains": {
			before: newMachine(hfsm.State("work", first, slow)), after: newMachine(hfsm.State("work", first)),
			dropped: list("work/wait", "work: succeeded"), ticks: list("next:enter"),
		},
		"two behaviors remain": {
			before: newMachine(hfsm.State("work", first, second, slow)), after: newMachine(hfsm.State("work", first, second)),
			dropped: list("work/wait"), ticks: list("next:enter"),
		},
		"a finished region remains": {
			before:  newMachine(hfsm.Parallel("work", finished, hfsm.Compound("slow", hfsm.State[log]("wait").On(poke, "done"), hfsm.Final[log]("done", core.Success)))),
			after:   newMachine(hfsm.Parallel("work", finished)),
			dropped: list("work/slow", "work/slow/wait"), ticks: list("next:enter"),
		},
	})
}

func TestEditDoesNotRestartPreemptedBehavior(t *testing.T) {
	cleanup, walk, run := bt.Sequence(newWait(2), newAction("cleanup")), runs("walk"), runs("run")
	withTimeout := func(child behavior) behavior { return bt.Selector(bt.Timeout(time.Second, child), newAction("next")) }
	checkEdits(t, map[string]cachedMapping{
		"the inactive cleanup is replaced": {before: bt.Finally(walk, cleanup), after: bt.Finally(walk, run), ticks: list("walk:R")},
		"the aborted body is replaced": {
			before: withTimeout(bt.Finally(walk, cleanup)), after: withTimeout(bt.Finally(run, cleanup)),
			ticks: list("", "cleanup next"),
		},
		"the stopping behavior cannot continue": {
			before: withTimeout(bt.Parallel(bt.Finally(walk, cleanup))), after: withTimeout(bt.Parallel(bt.Finally(walk, cleanup), run)),
			dropped: list("parallel(walk)"), ticks: list("next"),
		},
		"a finished race that waits for a cleanup gains a child": {
			before:  bt.Sequence(bt.Named("race", bt.Race(newWait(1), bt.Finally(walk, cleanup))), newAction("next")),
			after:   bt.Sequence(bt.Named("race", bt.Race(newWait(1), bt.Finally(walk, cleanup), run)), newAction("next")),
			dropped: list("race/parallel"), ticks: list("next"),
		},
	})
}

func TestAttemptFlagsFollowTheirActions(t *testing.T) {
	look, walk, flee := succeeds("look"), runs("walk"), script.Task("flee", "F")
	const fleeFails = "flee:start flee:F flee:failure walk:R"
	unused := bt.Sequence[log](falseCondition, runs("unused"))
	checkEdits(t, map[string]cachedMapping{
		"a branch is inserted": {before: bt.ReactiveSelector(flee, walk), after: bt.ReactiveSelector(unused, flee, walk), ticks: list(fleeFails)},
		"a branch is deleted":  {before: bt.ReactiveSelector(unused, flee, walk), after: bt.ReactiveSelector(flee, walk), ticks: list(fleeFails)},
		"a reactive sequence gains an action": {
			before: bt.ReactiveSequence(look, walk), after: bt.ReactiveSequence(succeeds("aim"), look, walk),
			ticks: list("aim:start aim:S aim:success look:start look:S look:success walk:R"),
		},
	})
}

func TestUnacceptedOrdersAreDroppedAndReported(t *testing.T) {
	order := core.NewEventOf[int]("deliver")
	newBrain := func(name string, score float64, command goals.Command[log]) *agent.Brain[log] {
		return agent.MustCompile(think.Best(
			think.Option("rest", always(0.5), runs("rest")),
			think.Option("work", always(score), goals.Agenda(name, runs("routine"), command)),
		))
	}
	walk := runs("walk")
	command := goals.OrderWith(order, goals.Later, target, walk)
	newOrdered := func(score float64) *agent.Agent[log] {
		a := newBrain("day", score, command).Spawn(new(script.Log))
		_, err := a.Tick(time.Second)
		require.NoError(t, err)
		require.NoError(t, a.Send(order.With(3)))
		return a
	}
	for name, edited := range map[string]goals.Command[log]{
		"event":        goals.OrderWith(core.NewEventOf[int]("fetch"), goals.Later, target, walk),
		"payload type": goals.OrderWith(core.NewEventOf[string]("deliver"), goals.Later, blackboard.NewKey[string]("address"), walk),
	} {
		a, brain := newOrdered(0), newBrain("day", 0, edited)
		changes, err := snapshot.Restore(brain.Spawn(new(script.Log)), save(t, a))
		require.NoError(t, err)
		require.Equal(t, list("order deliver"), changes.Dropped, name)
		a, changes, err = a.Reload(brain)
		require.NoError(t, err)
		require.Equal(t, list("order deliver"), changes.Dropped, name)
		require.NotContains(t, string(save(t, a)), "deliver", name)
	}

	a := newOrdered(1)
	changes, err := snapshot.Restore(newBrain("workday", 1, command).Spawn(new(script.Log)), save(t, a))
	require.NoError(t, err)
	require.Contains(t, changes.Dropped, "work/day/walk", "the unstarted order of a renamed agenda")
}
