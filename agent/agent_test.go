package agent_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

var (
	tic = core.NewEvent("tic")
	tac = core.NewEvent("tac")
	toe = core.NewEvent("toe")
)

// reactor runs for ever, logs each event, and then calls react.
func reactor(react func(*script.Log, *core.Context, core.Event)) script.Behavior {
	return core.Define("reactor", "", func(*core.Builder) core.Logic[*script.Log] {
		return core.Logic[*script.Log]{
			Tick: func(*script.Log, *core.Context) core.Status { return core.Running },
			Handle: func(l *script.Log, c *core.Context, e core.Event) bool {
				l.Add(e.String())
				react(l, c, e)
				return true
			},
		}
	})
}

// metronome sets a timer when it starts and whenever that goes off.
func metronome(every time.Duration) script.Behavior {
	return core.Define("metronome", "", func(b *core.Builder) core.Logic[*script.Log] {
		var timer core.Timer
		set := func(_ *script.Log, c *core.Context) { timer.Set(c, every) }
		timer = core.NewTimer(b, "beat", func(l *script.Log, c *core.Context) {
			if every >= time.Millisecond {
				l.Add(c.Now().String())
			}
			set(l, c)
		})
		return core.Logic[*script.Log]{Start: set, Tick: func(*script.Log, *core.Context) core.Status { return core.Running }}
	})
}

func TestLifeOfAnAgent(t *testing.T) {
	run := script.Spawn(t, script.Task("a", "RSR"))
	assert.Zero(t, run.Status())
	assert.Empty(t, run.Halt(), "what never started is never stopped")

	require.NoError(t, run.Start())
	require.NoError(t, run.Start())
	run.Expect("a:start a:R", "a:S a:success")
	assert.Equal(t, core.Success, run.Status())
	run.Expect("a:start a:R")
	assert.Equal(t, "a:aborted", run.Halt())
	assert.Equal(t, core.Aborted, run.Status())
	assert.Equal(t, 3*time.Second, run.Context().Now())
}

func TestEventsFromHooksAreQueuedNotNested(t *testing.T) {
	var run script.Run
	run = script.Spawn(t, reactor(func(l *script.Log, c *core.Context, e core.Event) {
		if e == tic {
			assert.NoError(t, c.Send(tac))
			assert.NoError(t, run.Send(toe))
		}
		l.Add("done")
	}))
	for range 2 {
		assert.Equal(t, "tic done tac done toe done", run.Tell(tic))
	}
}

func TestPayloadsOfEveryShapeArrive(t *testing.T) {
	type big [9]float64
	small, large := core.NewEventOf[[4]float64]("payload"), core.NewEventOf[big]("payload")
	text, fault := core.NewEventOf[string]("payload"), core.NewEventOf[error]("payload")
	var got []any
	run := script.Spawn(t, reactor(func(_ *script.Log, c *core.Context, _ core.Event) {
		add := func(payload any, ok bool) {
			if ok {
				got = append(got, payload)
			}
		}
		add(small.Payload(c))
		add(large.Payload(c))
		add(text.Payload(c))
		add(fault.Payload(c))
	}))
	var noted []any
	run.Observe(func(n core.Note) {
		if n.Kind == core.Received {
			noted = append(noted, n.Value)
		}
	})
	for _, signal := range []core.Signal{small.With([4]float64{1, 2, 3, 4}), large.With(big{8: 1}), text.With("hi"), fault.With(nil), text.Event()} {
		run.Tell(signal)
	}
	want := []any{[4]float64{1, 2, 3, 4}, big{8: 1}, "hi", nil}
	assert.Equal(t, want, got)
	assert.Equal(t, append(want, nil), noted)
	_, ok := text.Payload(run.Context())
	assert.False(t, ok, "a payload does not outlive its event")
}

func TestFullMailboxIsAnErrorAndLosesNothingElse(t *testing.T) {
	accepted := 0
	run := script.Spawn(t, reactor(func(_ *script.Log, c *core.Context, e core.Event) {
		for e == tic && c.Send(tac) == nil {
			accepted++
		}
		if e == tac {
			accepted--
		}
	}))
	err := run.Send(tic)
	require.ErrorIs(t, err, core.ErrMailboxFull)
	require.ErrorContains(t, err, `reactor: sending "tac"`)
	assert.Zero(t, accepted)
	assert.Len(t, run.Value().Take(), len("tic")+4096*len(" tac"))
}

func TestCycleOfEventsIsNamedAndCanBeLeft(t *testing.T) {
	cycling := true
	run := script.Spawn(t, reactor(func(_ *script.Log, c *core.Context, e core.Event) {
		if cycling {
			c.Send(map[core.Event]core.Event{tic: tac, tac: toe, toe: tic}[e])
		}
	}))
	err := run.Send(tic)
	require.ErrorIs(t, err, core.ErrCycle)
	require.ErrorContains(t, err, "tac → toe → tic → tac")

	cycling = false
	run.Value().Take()
	assert.Len(t, run.Step(), len("tic"), "the event that was waiting is still handled")
}

func TestCyclesOfTimersEnd(t *testing.T) {
	for _, every := range []time.Duration{0, time.Nanosecond} {
		_, err := script.Spawn(t, metronome(every)).Tick(time.Hour)
		require.ErrorIs(t, err, core.ErrCycle)
		require.ErrorContains(t, err, "the timer of metronome")
	}
}

func TestChainedTimersDoNotDriftUnderALongStep(t *testing.T) {
	run := script.Spawn(t, metronome(300*time.Millisecond))
	run.Expect("300ms 600ms 900ms", "1.2s 1.5s 1.8s", "2.1s 2.4s 2.7s 3s")
}

func TestTimersGoOffInDueOrderAndTiesAsSet(t *testing.T) {
	script.Check(t, 200, func(t *rapid.T) {
		var timers [12]core.Timer
		var fired []int
		a := agent.MustCompile(core.Define("clocks", "", func(b *core.Builder) core.Logic[int] {
			for i := range timers {
				timers[i] = core.NewTimer(b, "timer", func(int, *core.Context) { fired = append(fired, i) })
			}
			return core.Logic[int]{Tick: func(int, *core.Context) core.Status { return core.Running }}
		})).Spawn(0)
		require.NoError(t, a.Start())

		var want []int
		var due [len(timers)]time.Duration
		for range rapid.IntRange(1, 60).Draw(t, "changes") {
			i := rapid.IntRange(0, len(timers)-1).Draw(t, "timer")
			want = slices.DeleteFunc(want, func(other int) bool { return other == i })
			if due[i] = time.Duration(rapid.IntRange(-1, 5).Draw(t, "after")); due[i] < 0 {
				timers[i].Cancel(a.Context())
				continue
			}
			timers[i].Set(a.Context(), due[i])
			want = append(want, i)
		}
		slices.SortStableFunc(want, func(i, j int) int { return int(due[i] - due[j]) })
		_, err := a.Tick(time.Second)
		require.NoError(t, err)
		require.Equal(t, fmt.Sprint(want), fmt.Sprint(fired))
	})
}

func TestBadCallsAreRefusedAndChangeNothing(t *testing.T) {
	run := script.Spawn(t, script.Task("a", "R"))
	run.Step()
	for _, dt := range []time.Duration{-1, math.MinInt64, math.MaxInt64} {
		_, err := run.Tick(dt)
		require.ErrorContains(t, err, "the time step")
	}
	require.ErrorIs(t, run.Send(core.Event{}), core.ErrNoEvent)
	require.ErrorIs(t, run.Send(nil), core.ErrNoEvent)
	run.Expect("a:R")
	assert.Equal(t, 2*time.Second, run.Context().Now())
}

func TestAgentCannotTickItselfButCanStop(t *testing.T) {
	var run script.Run
	run = script.Spawn(t, bt.Sequence(bt.Do("quit", func(*script.Log, *core.Context) {
		_, err := run.Tick(0)
		require.ErrorIs(t, err, agent.ErrBusy)
		require.NoError(t, run.Stop())
	}), script.Task("a", "R")))
	run.Expect("a:start a:R a:aborted")
	assert.Equal(t, core.Aborted, run.Status())
}

func TestFaultsNameTheNodeAndPassAway(t *testing.T) {
	broken := errors.New("no path")
	var statuses = []core.Status{0, core.Aborted, core.Running}
	run := script.Spawn(t, bt.Named("go", bt.Sequence(bt.Action("walk", func(_ *script.Log, c *core.Context) core.Status {
		status := statuses[0]
		if statuses = statuses[1:]; status == core.Running {
			c.Fail(broken)
			statuses = []core.Status{core.Success}
		}
		return status
	}))))
	for _, want := range []string{"status(0)", "aborted"} {
		status, err := run.Tick(0)
		require.ErrorContains(t, err, "go/walk: the tick returned "+want)
		assert.Equal(t, core.Failure, status)
	}
	_, err := run.Tick(0)
	var fault *core.Error
	require.ErrorAs(t, err, &fault)
	require.ErrorIs(t, err, broken)
	assert.Equal(t, "walk", fault.Node.Name)
	run.Step()
}

func TestActiveListsThePathToEachRunningLeaf(t *testing.T) {
	run := script.Spawn(t, bt.Parallel(
		bt.Sequence(script.Task("a", "S"), bt.Lazy(script.Task("b", "R"))), script.Task("c", "S"), script.Task("d", "R"),
	))
	run.Step()
	assert.Equal(t, "[parallel sequence lazy b d]", fmt.Sprint(run.Active()))
	run.Halt()
	assert.Empty(t, run.Active())
}

func TestSeedsDecideTheStream(t *testing.T) {
	brain := agent.MustCompile(script.Task("a", "R"))
	a, b := brain.Spawn(nil), brain.Spawn(nil)
	assert.NotEqual(t, a.Context().Rand().Uint64(), b.Context().Rand().Uint64())
	b.Seed(0)
	// The first output of the reference SplitMix64 for seed 0.
	assert.Equal(t, uint64(0xe220a8397b1dcdaf), b.Context().Rand().Uint64())
}

func TestGoroutinesShareABrain(t *testing.T) {
	brain := agent.MustCompile(bt.Repeat(bt.Transient(bt.Sequence(bt.Send[*script.Log](tic), bt.WaitFor[*script.Log](tic), script.Task("a", "S")))))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			a := brain.Spawn(new(script.Log))
			for range 200 {
				if _, err := a.Tick(time.Second); err != nil {
					t.Error(err)
				}
			}
			assert.Len(t, a.Value().Take(), 199*len("a:start a:S a:success ")-1)
		})
	}
	group.Wait()
}
