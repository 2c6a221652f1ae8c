package randombrain_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

type (
	log      = *script.Log
	behavior = script.Behavior
)

var (
	endless = bt.Action("endless", func(log, *core.Context) core.Status { return core.Running })
	always  = core.If("always", func(log) bool { return true })
	item    = blackboard.NewKey[int]("item")
)

// nester draws nestings of all techniques in which only timers and events decide.
type nester struct {
	random    core.Rand
	nameCount int
}

func drawNester(t *rapid.T) *nester {
	return &nester{random: core.Rand(rapid.Uint64().Draw(t, "seed"))}
}

func (n *nester) pick(options ...func() behavior) behavior {
	return options[n.random.IntN(len(options))]()
}

// drawDuration returns 0.2 to 2 s, at a resolution that avoids ties.
func (n *nester) drawDuration() time.Duration {
	return time.Duration(n.random.Between(0.2, 2) * float64(time.Second))
}

func (n *nester) newAction() behavior {
	n.nameCount++
	return bt.Do("action", script.Hook(fmt.Sprint("action", n.nameCount)))
}

// wrap returns a behavior that runs child once and succeeds when that does.
func (n *nester) wrap(child behavior) behavior {
	done := hfsm.Final[log]("done", core.Success)
	return n.pick(
		func() behavior { return child },
		func() behavior { return bt.While(always, child) },
		func() behavior { return bt.Parallel(always, child) },
		func() behavior { return bt.Race(endless, child) },
		func() behavior { return bt.SimpleParallel(child, always) },
		func() behavior { return bt.Transient(child) },
		func() behavior { return bt.Resumable(child) },
		func() behavior { return bt.Uninterruptible(child) },
		func() behavior { return bt.Finally(child, always) },
		func() behavior { return bt.ShuffledSequence(child) },
		func() behavior { return goals.Sequence("goal", always, child).Deadline(time.Hour) },
		func() behavior { return goals.ForEach("each", func(log) []int { return []int{1} }, item, child) },
		func() behavior {
			return goals.Agenda("agenda", child, goals.Order(core.NewEvent("order"), goals.Now, always))
		},
		func() behavior { return hfsm.New(hfsm.State("state", child).OnDone("done"), done) },
		func() behavior { return think.Best(think.Option("option", 1, child)).Cooldown(0).Once() },
	)
}

// loop returns a behavior that runs child indefinitely.
func (n *nester) loop(child behavior) behavior {
	return n.pick(
		func() behavior { return bt.Repeat(child) },
		func() behavior { return bt.Retry(1_000_000, bt.Fail(child)) },
		func() behavior { return bt.SimpleParallel(endless, child) },
		func() behavior { return goals.Sequence("goal", bt.Fail(child)).Replans(1_000_000) },
		func() behavior { return hfsm.New(hfsm.State("state", child)) },
		func() behavior { return hfsm.New(hfsm.State("state", child).OnDone("state")) },
		func() behavior { return think.Best(think.Option("option", 1, child)).Cooldown(0) },
	)
}

// timed returns a behavior that takes time and finishes.
func (n *nester) timed(depth int) behavior {
	if depth == 0 {
		return bt.Sequence(n.newAction(), bt.Wait[log](n.drawDuration()), n.newAction())
	}
	child := func() behavior { return n.timed(n.random.IntN(depth)) }
	limit := func() time.Duration { return time.Duration(depth) * n.drawDuration() }
	return n.wrap(n.pick(
		func() behavior { return bt.Sequence(child(), child()) },
		func() behavior { return bt.Selector(bt.Fail(child()), child()) },
		func() behavior { return bt.Race(child(), child()) },
		func() behavior { return bt.Parallel(child(), child()) },
		func() behavior { return bt.SimpleParallelWait(child(), child()) },
		func() behavior { return bt.RepeatN(2, child()) },
		func() behavior { return bt.Finally(child(), child()) },
		func() behavior { return bt.Selector(bt.Timeout(limit(), child()), n.newAction()) },
		func() behavior { return bt.Timeout(limit(), n.loop(child())) },
		func() behavior { return goals.Sequence("goal", child(), child()).Deadline(limit()) },
		func() behavior {
			return hfsm.New(
				hfsm.State("first", child()).OnDone("done").After(limit(), "second"),
				hfsm.State("second", n.newAction()).OnSuccess("third"),
				hfsm.State("third", child()).OnDone("done"),
				hfsm.Final[log]("done", core.Success),
			)
		},
	))
}

// describe returns the nodes at and below n, one on each line.
func describe(n *core.Node, depth int) string {
	text := fmt.Sprintf("\n%s%s %s %v", strings.Repeat(". ", depth), n.Kind, n.Name, n.Params)
	for _, child := range n.Children {
		text += describe(child, depth+1)
	}
	return text
}

func TestTheTimeStepChangesNoWinnerAndNoCount(t *testing.T) {
	const total = 16 * time.Second
	actionCount := 0
	script.Check(t, 1000, func(t *rapid.T) {
		n := drawNester(t)
		brain := agent.MustCompile(n.loop(n.timed(rapid.IntRange(0, 3).Draw(t, "depth"))))
		t.Log(describe(brain.Graph(), 0))
		play := func(step time.Duration) map[string]int {
			a, counts := brain.Spawn(new(script.Log)), map[string]int{}
			_, err := a.Tick(0)
			for err == nil && a.Context().Now() < total {
				_, err = a.Tick(step)
			}
			require.NoError(t, err)
			for name := range strings.FieldsSeq(a.Value().Take()) {
				counts[name]++
				actionCount++
			}
			return counts
		}
		expected := play(total / 512)
		for step := total; step > total/512; step /= 2 {
			require.Equal(t, expected, play(step), "at a step of %v", step)
		}
	})
	require.Greater(t, actionCount, script.Share(100_000))
}

func TestAConsumerLoopHandlesEveryEventOnce(t *testing.T) {
	job, number := core.NewEventOf[int]("job"), blackboard.NewKey[int]("number")
	work := bt.ActionWith("work", number, func(l log, _ *core.Context, number int) core.Status {
		l.Add(fmt.Sprint(number))
		return core.Success
	})
	script.Check(t, 1000, func(t *rapid.T) {
		n := drawNester(t)
		consumer := n.loop(n.wrap(bt.Sequence(n.wrap(n.wrap(bt.Receive[log](job, number))), n.wrap(work))))
		brain := agent.MustCompile(blackboard.With(n.wrap(n.wrap(consumer)), number))
		crowd := agent.NewCrowd[log]()
		standalone, member := brain.Spawn(new(script.Log)), crowd.Spawn(brain, new(script.Log))
		require.NoError(t, member.TickEvery(rapid.IntRange(1, 3).Draw(t, "interval")))
		var expected []string
		for _, count := range append(rapid.SliceOfN(rapid.IntRange(0, 4), 5, 20).Draw(t, "events in each tick"), 0, 0, 0) {
			for range count {
				require.NoError(t, standalone.Send(job.With(len(expected))))
				require.NoError(t, crowd.Send(member.ID(), job.With(len(expected))))
				expected = append(expected, fmt.Sprint(len(expected)))
			}
			_, err := standalone.Tick(time.Second)
			require.NoError(t, err)
			require.NoError(t, crowd.Tick(time.Second))
		}
		require.Equal(t, strings.Join(expected, " "), standalone.Value().Take())
		require.Equal(t, strings.Join(expected, " "), member.Value().Take())
	})
}
