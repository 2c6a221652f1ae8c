package goals_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
)

// forAllComposites adds an agenda, which takes one subgoal as its routine.
func forAllComposites(t *testing.T, test func(*testing.T, composite)) {
	forBothComposites(t, test)
	t.Run("agenda", func(t *testing.T) {
		test(t, func(name string, subgoals ...script.Behavior) goals.Goal[*Log] {
			return goals.Agenda(name, subgoals[0], goals.Order(core.NewEvent("order"), goals.Now, task("order", "R")))
		})
	})
}

// bomb goes off after three seconds, or on pong.
func bomb() script.Behavior {
	return hfsm.New(
		hfsm.State[*Log]("armed").After(3*time.Second, "gone").On(pong, "gone").Exit(script.Hook("disarmed")),
		hfsm.State[*Log]("gone").Enter(script.Hook("boom")),
	)
}

func succeed(*Log, *core.Context) core.Status { return core.Success }

func TestDeadlineActsWhenItIsDue(t *testing.T) {
	forAllComposites(t, func(t *testing.T, of composite) {
		r := script.Spawn(t, logged("g", of("g", bomb()).Deadline(time.Second)))
		r.Step()
		require.Equal(t, "disarmed g:failure", r.After(5*time.Second))
	})
}

func TestWorkThatWasReadyBeforeTheDeadlineCounts(t *testing.T) {
	forAllComposites(t, func(t *testing.T, of composite) {
		r := script.Spawn(t, logged("g", of("g", bt.WaitFor[*Log](ping)).Deadline(time.Second).Deadline(2*time.Second)))
		r.Step()
		r.Tell(ping)
		require.Equal(t, "g:success", r.After(5*time.Second))

		r = script.Spawn(t, logged("g", of("g", bt.Sequence(bt.WaitFor[*Log](ping), task("a", "R"))).Deadline(time.Second)))
		r.Step()
		r.Tell(ping)
		require.Equal(t, "a:start a:R a:aborted g:failure", r.After(5*time.Second))
	})
}

func TestEventAfterTheDeadlineCannotSaveTheGoal(t *testing.T) {
	late := core.Define("late", "", func(*core.Builder) core.Logic[*Log] {
		return core.Logic[*Log]{
			Tick: func(*Log, *core.Context) core.Status { return core.Running },
			Stop: func(_ *Log, c *core.Context, _ core.Status) { c.Send(ping) },
		}
	})
	r := script.Spawn(t, logged("g", goals.Sequence("g", late).Deadline(time.Second).On(ping, succeed)))
	r.Expect("g:start", "g:failure")
}

func TestGoalEndedByAnEventIsReadyAndDeaf(t *testing.T) {
	forAllComposites(t, func(t *testing.T, of composite) {
		r := script.Spawn(t, bt.Timeout[*Log](time.Second, of("g", bomb()).On(ping, succeed)))
		r.Step()
		require.Equal(t, "disarmed", r.Tell(ping))
		require.Empty(t, r.Tell(pong))
		require.Empty(t, r.After(5*time.Second))
		require.Equal(t, core.Success, r.Status())
	})
}
