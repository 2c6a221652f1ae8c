package snapshot_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

func newWait(seconds time.Duration) behavior { return bt.Wait[log](seconds * time.Second) }

func newAction(name string) behavior { return bt.Do(name, script.Hook(name)) }

// In these tables the edit comes at 2 s, and a wait that began in the first tick has run for 1 s.

func TestTreeNodesContinueOnlyAsThemselves(t *testing.T) {
	charge, deliver, hit, intro := newAction("charge"), newAction("deliver"), newAction("hit"), newAction("intro")
	sequence, wait := bt.Sequence[log], newWait(3)
	delivery, continues := sequence(charge, wait, deliver), list("", "deliver")
	checkEdits(t, map[string]cachedMapping{
		"another wait is inserted in front":  {before: delivery, after: sequence(newWait(1), charge, wait, deliver), ticks: continues},
		"an equal wait is inserted in front": {before: delivery, after: sequence(wait, charge, wait, deliver), ticks: continues},
		"another wait is inserted beside it": {before: delivery, after: sequence(charge, newWait(9), wait, deliver), ticks: continues},
		"a finished wait is deleted":         {before: sequence(newWait(0), charge, wait, deliver), after: delivery, ticks: continues},
		"the duration changes":               {before: delivery, after: sequence(charge, newWait(9), deliver), ticks: continues},
		"the wait moves into a new sequence": {before: delivery, after: sequence(charge, sequence(wait, deliver)), ticks: continues},
		"one of two equal waits is tuned": {
			before: sequence(wait, wait, deliver), after: sequence(wait, newWait(0), deliver), ticks: continues,
		},
		"an equal action is inserted in front": {
			before: sequence(hit, wait, hit), after: sequence(hit, intro, hit, wait, hit), ticks: list("", "hit"),
		},
		"an equal wait is inserted beside it": {
			before: delivery, after: sequence(charge, wait, wait, deliver),
			restarted: list("sequence"), dropped: list("wait"), ticks: list("charge"),
		},
		"unnamed sequences are swapped": {
			before: sequence(sequence(charge, wait), sequence(deliver, wait)), after: sequence(sequence(deliver, wait), sequence(charge, wait)),
			restarted: list("sequence", "wait#2"), ticks: list("deliver"),
		},
		"a finished action moves behind the running one": {
			before: delivery, after: sequence(wait, charge, deliver), restarted: list("sequence", "wait"), ticks: list(""),
		},
		"one of two equal actions moves in front": {
			before: sequence(hit, wait, hit), after: sequence(hit, hit, wait), restarted: list("sequence", "wait"), ticks: list("hit hit"),
		},
		"only the nearest certain ancestor restarts": {
			before:    sequence(intro, bt.Named("work", delivery)),
			after:     sequence(intro, bt.Named("work", sequence(charge, wait, wait, deliver))),
			restarted: list("work"), dropped: list("work/wait"), ticks: list("charge"),
		},
		"subgoals are swapped": {
			before: goals.Sequence("job", charge, wait, deliver), after: goals.Sequence("job", deliver, wait, charge),
			restarted: list("job", "job/wait"), ticks: list("deliver"),
		},
	})
}

func TestTimersAndPersistentSlotsFollowTheirOwners(t *testing.T) {
	const short, long = 3 * time.Second, time.Hour
	machine := func(first hfsm.Def[log]) behavior {
		return hfsm.New(first.On(poke, "soon").On(shove, "late"), logged("soon"), logged("late"))
	}
	allowed := core.Check("allowed", func(log, *core.Context) bool { return true })
	idle, job, hit := hfsm.State[log]("idle"), goals.Sequence("job", newWait(99)), newAction("hit")
	orElse := func(children ...behavior) behavior { return bt.Selector(append(children, newAction("else"))...) }
	always := func(child behavior) behavior { return bt.Sequence(bt.Succeed(child), newAction("tick")) }
	declared := func(kinds ...behavior) behavior {
		return goals.Plan("plan", func(p *goals.Planner[log]) func(log, *core.Context) bool {
			var last goals.Subgoal
			for _, kind := range kinds {
				last = goals.Declare(p, kind)
			}
			return func(_ log, c *core.Context) bool { return last.Add(c) }
		})
	}
	checkEdits(t, map[string]cachedMapping{
		"the first timeout is deleted": {
			before: machine(idle.After(short, "soon").If(allowed).After(long, "late")), after: machine(idle.After(long, "late")),
			dropped: list("idle: timeout"), ticks: list("", "", ""),
		},
		"a timeout is inserted": {
			before: machine(idle.After(short, "soon").If(allowed)), after: machine(idle.After(long, "late").After(short, "soon").If(allowed)), ticks: list("soon:enter"),
		},
		"a timeout is replaced": {
			before: machine(idle.After(short, "soon").If(allowed)), after: machine(idle.After(long, "late")),
			dropped: list("idle: timeout"), ticks: list("", "", ""),
		},
		"timeouts are swapped and tuned": {
			before: machine(idle.After(short, "soon").If(allowed).After(long, "late")), after: machine(idle.After(2*long, "late").After(2*short, "soon").If(allowed)),
			ticks: list("soon:enter"),
		},
		"the first deadline is deleted": {
			before: always(job.Deadline(short).Deadline(long)), after: always(job.Deadline(long)),
			dropped: list("job: deadline", "job: deadline status"), ticks: list("", "", ""),
		},
		"a deadline is inserted": {before: always(job.Deadline(short)), after: always(job.Deadline(long).Deadline(short)), ticks: list("", "tick")},
		"limits of equal children are swapped": {
			before: orElse(bt.Limit(1, hit), bt.Limit(3, hit)), after: orElse(bt.Limit(3, hit), bt.Limit(1, hit)), ticks: list("hit", "hit", "else"),
		},
		"a cooldown is inserted in front": {
			before: orElse(bt.Cooldown(long, hit)), after: orElse(bt.Cooldown(short, hit), bt.Cooldown(long, hit)), ticks: list("hit", "else"),
		},
		"a state's finished behavior is deleted": {
			before:  hfsm.New(hfsm.State("idle", hit, newWait(3), newAction("x")).OnSuccess("soon"), logged("soon")),
			after:   hfsm.New(hfsm.State("idle", newWait(3), newAction("x")).OnSuccess("soon"), logged("soon")),
			dropped: list("idle: succeeded"), ticks: list("soon:enter"),
		},
		"the waits of a parallel are swapped": {
			before: always(bt.Race(newWait(2), newWait(9))), after: always(bt.Race(newWait(9), newWait(2))),
			restarted: list("parallel"), ticks: list("", "", "tick"),
		},
		"a kind of subgoal is declared in front": {
			before: always(declared(newWait(3))), after: always(declared(newWait(9), newWait(3))), ticks: list("", "tick"),
		},
	})
}

func TestHistoryFollowsRegionsWithEqualNames(t *testing.T) {
	newSide := func(name string) hfsm.Def[log] {
		first, second := name+" first", name+" second"
		return hfsm.Parallel(name, hfsm.Compound("hand", logged(first).On(core.NewEvent(name), second), logged(second)))
	}
	newMachine := func(first, second string) behavior {
		return hfsm.New(
			hfsm.Compound("work", hfsm.Parallel("body", newSide(first), newSide(second))).DeepHistory("back").On(shove, "rest"),
			hfsm.State[log]("rest").On(shove, "back"),
		)
	}
	run := script.Spawn(t, newMachine("left", "right"))
	run.Tell(core.NewEvent("left"))
	run.Tell(shove)
	require.Equal(t, "right first:enter left second:enter", resume(t, newMachine("right", "left"), save(t, run)).Tell(shove))
}

func TestReorderedOptionsContinue(t *testing.T) {
	stroll, flee := think.Option("stroll", always(1), runs("walk")), think.Option("flee", always(0.5), runs("run"))
	checkEdits(t, map[string]cachedMapping{
		"plain": {before: think.Best(stroll, flee), after: think.Best(flee, stroll), ticks: list("walk:R")},
		"resumable": {
			before: think.Best(stroll.Resumable(), flee.Resumable()), after: think.Best(flee.Resumable(), stroll.Resumable()), ticks: list("walk:R"),
		},
	})
}

func TestChangesNameWhatEachMemberWasRunning(t *testing.T) {
	newBrain := func(name string) *agent.Brain[log] {
		return agent.MustCompile(bt.Named("duty", hfsm.New(
			logged("calm").On(poke, name), hfsm.Compound(name, logged("aim", bt.Timeout(time.Hour, runs("reserve")))),
		)))
	}
	from, to, crowd := newBrain("combat"), newBrain("fight"), agent.NewCrowd[log]()
	for range 3 {
		crowd.Spawn(from, new(script.Log))
	}
	require.NoError(t, errors.Join(crowd.Tick(time.Second), crowd.Send(1, poke), crowd.Send(3, poke), crowd.Tick(time.Second)))
	logs := snapshot.Refer(func(log) bool { return true }, func(bool) (log, error) { return new(script.Log), nil })
	data, err := snapshot.SaveCrowd(crowd, snapshot.Brains[log]{"guard": from}, logs)
	require.NoError(t, err)
	first := agent.IndividualChanges{
		ID: 1, Restarted: list("duty/state machine"),
		Dropped: list("duty/combat", "duty/combat/aim", "duty/combat/aim/reserve", "duty/combat/aim/timeout"),
		Aborted: list("duty/combat/aim/reserve", "duty/combat/aim/timeout", "duty/combat/aim", "duty/combat"),
	}
	third := first
	third.ID = 3
	expected := agent.Changes{Restarted: first.Restarted, Dropped: first.Dropped, Agents: []agent.IndividualChanges{first, third}}

	_, changes, err := snapshot.RestoreCrowd(data, snapshot.Brains[log]{"guard": to}, logs)
	require.NoError(t, err)
	require.Equal(t, expected, changes)
	changes, err = crowd.Reload(from, to)
	require.NoError(t, err)
	require.Equal(t, expected, changes)
	require.Same(t, &changes.Agents[0].Aborted[0], &changes.Agents[1].Aborted[0], "equal lists are shared")
}
