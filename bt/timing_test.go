package bt_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

func waitMillis(count int) Behavior { return bt.Wait[*Log](time.Duration(count) * time.Millisecond) }

var endless = bt.Action("endless", func(*Log, *core.Context) core.Status { return core.Running })

func TestPeriodsDoNotDependOnTheTimeStep(t *testing.T) {
	const period = 250 * time.Millisecond
	fire, state := instant("fire"), hfsm.State[*Log]
	shot := bt.Sequence(fire, waitMillis(250))
	brains := map[string]Behavior{
		"repeat":           bt.Repeat(shot),
		"wait first":       bt.Repeat(bt.Delay(period, fire)),
		"root":             shot,
		"retry":            bt.Retry(1000, bt.Fail(shot)),
		"timeout":          bt.Repeat(bt.Timeout(period, bt.Sequence(fire, endless))),
		"cooldown":         bt.Repeat(bt.Cooldown(period, fire)),
		"cooldown of wait": bt.Repeat(bt.Cooldown(period-50*time.Millisecond, bt.Sequence(fire, waitMillis(50)))),
		"background":       bt.SimpleParallel(endless, shot),
		"parallel":         bt.Repeat(bt.Parallel(shot, waitMillis(10))),
		"transient":        bt.Repeat(bt.Transient(shot)),
		"goal sequence":    bt.Repeat(goals.Sequence("shoot", fire, waitMillis(100), waitMillis(150))),
		"deadline":         bt.Repeat(goals.Sequence("shoot", fire, endless).Deadline(period)),
		"replans":          goals.Sequence("shoot", fire, bt.Fail(waitMillis(250))).Replans(1000),
		"state":            hfsm.New(state("shoot", shot)),
		"states":           hfsm.New(state("shoot", fire).OnSuccess("rest"), state("rest").After(period, "shoot")),
		"results":          hfsm.New(state("shoot", fire).OnSuccess("rest"), state("rest", waitMillis(250)).OnSuccess("shoot")),
		"arbiter":          think.Best(think.Option("shoot", 1, shot)),
	}
	for name, brain := range brains {
		for _, step := range []time.Duration{time.Second / 60, 100 * time.Millisecond, 200 * time.Millisecond, period} {
			run, count := script.Spawn(t, brain), 0
			for range time.Minute / step {
				count += strings.Count(run.After(step), "fire")
			}
			assert.InDelta(t, 240, count, 1, "%s at a step of %v", name, step)
		}
	}
}

func TestALoopCatchesUpInALongStep(t *testing.T) {
	logDelta := bt.Action("move", func(l *Log, c *core.Context) core.Status {
		l.Add(c.Delta().String())
		return core.Running
	})
	run := script.Spawn(t, bt.Repeat(bt.Timeout(250*time.Millisecond, logDelta)))
	run.After(0)
	assert.Equal(t, "1s 0s 0s 0s", run.Step(), "the action gets the time step once")
}

func TestTheEarliestResultWins(t *testing.T) {
	branch := func(name string, millis ...int) Behavior {
		var steps []Behavior
		for _, count := range millis {
			steps = append(steps, waitMillis(count))
		}
		return bt.Sequence(append(steps, instant(name))...)
	}
	afterOneSecond := func(child Behavior) Behavior {
		return hfsm.New(
			hfsm.State("trying", child).OnSuccess("done").After(time.Second, "late"),
			hfsm.State[*Log]("late").Enter(script.Hook("loser")), hfsm.State[*Log]("done"),
		)
	}
	for i, brain := range []Behavior{
		bt.Race(branch("loser", 900), branch("winner", 100)),
		bt.Race(branch("loser", 100, 800), branch("winner", 500)),
		bt.Race(branch("loser", 500), branch("winner", 100, 100, 100)),
		bt.Race(bt.Sequence(bt.WaitFor[*Log](bell), branch("loser", 600)), branch("winner", 500)),
		bt.Selector(bt.Timeout(500*time.Millisecond, branch("winner", 200, 200)), instant("loser")),
		bt.Selector(bt.Timeout(500*time.Millisecond, branch("loser", 200, 400)), instant("winner")),
		afterOneSecond(branch("winner", 500, 490)),
	} {
		for _, step := range []time.Duration{time.Millisecond, 300 * time.Millisecond, time.Second, time.Minute} {
			run := script.Spawn(t, bt.Sequence(brain, endless))
			logged := run.After(0) + run.Tell(bell)
			for run.Context().Now() < 2*time.Second {
				logged += run.After(step)
			}
			assert.Equal(t, "winner", logged, "brain %d at a step of %v", i, step)
		}
	}
}

func TestAReplyBeatsALaterWaitAtAnyTickRate(t *testing.T) {
	ask := bt.Do("ask", func(_ *Log, c *core.Context) { agent.SendAfter(c, 100*time.Millisecond, c.Self(), bell) })
	reply, late := bt.Sequence(bt.WaitFor[*Log](bell), instant("reply")), bt.Sequence(waitMillis(500), instant("late"))
	for i, exchange := range []Behavior{
		bt.Sequence(ask, bt.Race(late, reply)),
		bt.Race(late, bt.Sequence(ask, reply)),
		bt.Selector(bt.Timeout(500*time.Millisecond, bt.Sequence(ask, reply)), instant("late")),
	} {
		for _, interval := range []int{1, 7, 60} {
			crowd := agent.NewCrowd[*Log]()
			member := crowd.Spawn(agent.MustCompile(bt.RepeatN(5, exchange)), new(Log))
			require.NoError(t, member.TickEvery(interval))
			for member.Status() != core.Success {
				require.NoError(t, crowd.Tick(time.Second/60))
			}
			assert.Equal(t, "reply reply reply reply reply", member.Value().Take(), fmt.Sprint("exchange ", i, " every ", interval))
		}
	}
}

func TestAnAnswerBeatsALaterTimeout(t *testing.T) {
	var ticket core.Ticket[int]
	await := core.Await("path", func(_ *Log, _ *core.Context, open core.Ticket[int]) { ticket = open }, func(l *Log, _ *core.Context, _ int) { l.Add("used") })
	run := script.Spawn(t, bt.Timeout(time.Second, await))
	run.After(0)
	ticket.Answer(1)
	assert.Equal(t, "used", run.After(time.Minute))
	assert.Equal(t, core.Success, run.Status())
}
