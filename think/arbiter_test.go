package think_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

type (
	Log    = script.Log
	choice = think.Choice[*Log]
)

var task, alarm = script.Task, core.NewEvent("alarm")

// scores holds the scores that a test changes, by option.
type scores map[string]float64

func (s scores) of(name string, behavior script.Behavior) choice {
	return think.Option(name, func(*Log) float64 { return s[name] }, behavior)
}

// task is an option that runs a script.Task of its name.
func (s scores) task(name, letters string) choice { return s.of(name, task(name, letters)) }

// run is an agent whose latest arbitration is kept, if it is observed.
type run struct {
	script.Run
	t      *testing.T
	latest *think.Explanation
}

// because requires the reason of the latest arbitration.
func (r run) because(want think.Reason) {
	r.t.Helper()
	if r.latest != nil {
		require.Equal(r.t, want, r.latest.Reason)
	}
}

// bothWays runs a test without an observer and with one, which must change nothing.
func bothWays(t *testing.T, test func(*testing.T, func(script.Behavior) run)) {
	t.Run("unobserved", func(t *testing.T) {
		test(t, func(root script.Behavior) run { return run{script.Spawn(t, root), t, nil} })
	})
	t.Run("observed", func(t *testing.T) {
		test(t, func(root script.Behavior) run {
			r := run{script.Spawn(t, root), t, new(think.Explanation)}
			r.Observe(think.Explain(func(e think.Explanation) { *r.latest = e }))
			return r
		})
	})
}

type spawner = func(script.Behavior) run

func TestHighestWinsAndTheFirstWinsATie(t *testing.T) {
	bothWays(t, func(_ *testing.T, spawn spawner) {
		s := scores{"a": 1, "b": 2, "c": 2}
		r := spawn(think.Best(s.task("a", "R"), s.task("b", "R"), s.task("c", "R")).Margin(0))
		r.Expect("b:start b:R", "b:R")
		r.because(think.HighestScore)
		s["a"] = 2
		r.Expect("b:aborted a:start a:R")
		s["c"] = math.Inf(1)
		r.Expect("a:aborted c:start c:R", "c:R")
	})
}

func TestZeroNegativeAndNaNNeverWin(t *testing.T) {
	bothWays(t, func(t *testing.T, spawn spawner) {
		for _, bad := range []float64{0, -1, math.NaN(), math.Inf(-1)} {
			for _, within := range []float64{0, 1} {
				s := scores{"a": bad, "b": bad}
				r := spawn(think.Weighted(within, s.task("a", "R"), s.task("b", "R")))
				r.Expect("")
				s["a"] = 1
				r.Expect("a:start a:R")
				s["a"], s["b"] = bad, math.SmallestNonzeroFloat64
				r.Expect("a:aborted b:start b:R")
				s["b"] = bad
				r.Expect("b:aborted")
				require.Equal(t, core.Running, r.Status())
			}
		}
	})
}

func TestMarginIsOnByDefault(t *testing.T) {
	bothWays(t, func(_ *testing.T, spawn spawner) {
		s := scores{"b": 1}
		r := spawn(think.Best(s.task("a", "R"), s.task("b", "R")))
		r.Step()
		s["a"] = 1.09
		r.Expect("b:R")
		r.because(think.WithinMargin)
		s["a"] = 1.11
		r.Expect("b:aborted a:start a:R")
	})
}

func TestFailedChoiceCoolsDown(t *testing.T) {
	bothWays(t, func(t *testing.T, spawn spawner) {
		s := scores{"a": 2, "b": 1}
		a, b := s.task("a", "F"), s.task("b", "R")
		const failing = "a:start a:F a:failure"

		r := spawn(think.Best(a, b))
		r.Expect(failing)
		require.Equal(t, "b:start b:R", r.After(time.Millisecond))
		require.Equal(t, "b:R", r.After(998*time.Millisecond))
		r.Expect("b:aborted " + failing)

		spawn(think.Best(a, b).Cooldown(0)).Expect(failing, failing)
		spawn(think.Best(a.Cooldown(0), b).Cooldown(time.Hour)).Expect(failing, failing)
		spawn(think.Best(a.Cooldown(math.MaxInt64), b).Cooldown(0)).Expect(failing, "b:start b:R", "b:R")
	})
}

func TestOnlyGoalThatSucceedsAtOnceRunsOnceATick(t *testing.T) {
	r := script.Spawn(t, think.Best(think.Option("a", 1, task("a", "S"))).Every(time.Hour))
	r.Expect("a:start a:S a:success", "a:start a:S a:success")
}

func TestArbiterWithNothingToDoLooksAgainAndSaysWhy(t *testing.T) {
	bothWays(t, func(t *testing.T, spawn spawner) {
		s := scores{}
		r := spawn(think.Best(s.task("a", "R")))
		r.Expect("")
		r.because(think.NothingScores)
		s["a"] = 1
		require.Equal(t, "a:start a:R", r.After(think.DefaultInterval))
	})
}

func TestCommittedOptionFinishesUnlessReallyBeaten(t *testing.T) {
	bothWays(t, func(_ *testing.T, spawn spawner) {
		s := scores{"investigate": 0.6, "idle": 0.1}
		investigate := s.of("investigate", goals.Sequence("steps", task("look", "RS"), task("search", "RS")))
		mind := think.Best(investigate.Committed(), s.task("idle", "R"))

		r := spawn(mind)
		r.Step()
		s["investigate"] = 0
		r.Expect("look:S look:success search:start search:R")
		r.because(think.Commitment)
		r.Expect("search:S search:success", "idle:start idle:R")

		s["investigate"] = 0.6
		r = spawn(mind)
		r.Step()
		s["investigate"], s["idle"] = 0, 0.7
		r.Expect("look:aborted idle:start idle:R")
	})
}

func TestRunningOptionCanPutOffArbitration(t *testing.T) {
	bothWays(t, func(_ *testing.T, spawn spawner) {
		s := scores{}
		for why, a := range map[think.Reason]choice{
			think.RunsToCompletion: s.task("a", "RRS").ToCompletion(),
			think.WithinMinRun:     s.task("a", "RRS").MinRun(time.Hour),
			think.Uninterruptible:  s.of("a", bt.Uninterruptible(task("a", "RRS"))),
		} {
			s["a"], s["b"] = 1, 0
			r := spawn(think.Best(a, s.task("b", "R").Rank(1)).WakeOn(alarm))
			r.Step()
			s["a"], s["b"] = 0, 1
			r.Tell(alarm)
			r.because(why)
			r.Expect("a:R", "a:S a:success", "b:start b:R")
		}
	})
}

func TestPutOffArbitrationHappensAsSoonAsItCan(t *testing.T) {
	s := scores{}
	for _, a := range []choice{
		s.task("a", "R").MinRun(2 * time.Second),
		s.of("a", goals.Sequence("steps", bt.Uninterruptible(task("swing", "RS")), task("a", "R"))),
	} {
		s["a"], s["b"] = 1, 0
		r := script.Spawn(t, think.Best(a, s.task("b", "R")).WakeOn(alarm).Every(1000*time.Hour))
		r.Step()
		s["b"] = 2
		require.Empty(t, r.Tell(alarm))
		require.Contains(t, r.Step(), "a:R")
		r.Expect("a:aborted b:start b:R")
	}
}

func TestResumableOptionIsSuspended(t *testing.T) {
	bothWays(t, func(t *testing.T, spawn spawner) {
		s := scores{"a": 1}
		r := spawn(think.Best(s.task("a", "R").Resumable(), s.task("b", "RS"), s.task("c", "R").Resumable()))
		r.Step()
		s["b"] = 2
		r.Expect("a:suspend b:start b:R")
		s["b"] = 0
		r.Expect("b:aborted a:resume a:R", "a:R")
		s["c"] = 2
		r.Expect("a:suspend c:start c:R", "c:R")
		require.Equal(t, "a:aborted c:aborted", r.Halt())
	})
}

func TestWakeUpEventArbitratesAtOnceConsumedOrNot(t *testing.T) {
	bothWays(t, func(t *testing.T, spawn spawner) {
		s := scores{"a": 1}
		deaf, hearing := task("a", "R"), goals.Sequence("g", task("a", "R")).ReplanOn(alarm)
		for _, a := range []script.Behavior{deaf, hearing} {
			s["b"] = 0
			r := spawn(think.Best(s.of("a", a), s.task("b", "R")).Every(1000 * time.Hour).WakeOn(alarm))
			r.Step()
			s["b"] = 2
			require.Empty(t, r.Tell(core.NewEvent("other")))
			r.Expect("a:R")
			require.Equal(t, "a:aborted b:start", r.Tell(alarm))
			r.Expect("b:R")
		}
	})
}

func TestNestedArbitersBothWake(t *testing.T) {
	s := scores{"inner": 1, "a": 1}
	inner := think.Best(s.task("a", "R"), s.task("b", "R")).WakeOn(alarm)
	r := script.Spawn(t, think.Best(s.of("inner", inner), s.task("c", "R")).WakeOn(alarm))
	r.Step()
	s["b"] = 2
	require.Equal(t, "a:aborted b:start", r.Tell(alarm))
	s["c"] = 2
	require.Equal(t, "b:aborted c:start", r.Tell(alarm))
}

func TestArbitrationsAreStaggeredAndDoNotDrift(t *testing.T) {
	const agents, frames = 1000, 10
	var busy [frames]int
	score := func(n *int, c *core.Context) float64 {
		if c.Now() > 0 {
			*n++
			busy[c.Now()/(10*time.Millisecond)%frames]++
		}
		return 1
	}
	wait := goals.Atomic("wait", func(*int, *core.Context) core.Status { return core.Running })
	brain := agent.MustCompile(think.Best(think.Option("wait", score, wait)))
	for range agents {
		a := brain.Spawn(new(int))
		for i := range 5*frames + 1 {
			_, err := a.Tick(time.Duration(min(i, 1)) * 10 * time.Millisecond)
			require.NoError(t, err)
		}
		require.Equal(t, 5, *a.Value())
	}
	for _, n := range busy {
		require.InEpsilon(t, 5*agents/frames, n, 0.3)
	}
}

func TestOnceIsAUtilitySelector(t *testing.T) {
	bothWays(t, func(_ *testing.T, spawn spawner) {
		s := scores{}
		pick := think.Best(s.task("a", "RF"), s.task("b", "S")).Once().Cooldown(time.Hour).Every(time.Hour)
		r := spawn(bt.ReactiveSelector(pick, task("rest", "R")))
		r.Expect("rest:start rest:R", "rest:R")
		s["a"], s["b"] = 2, 1
		r.Expect("rest:aborted a:start a:R", "a:F a:failure rest:start rest:R", "rest:aborted b:start b:S b:success")
	})
}

func TestOnceFailsWhenAWakeUpLeavesNothing(t *testing.T) {
	s := scores{"a": 1}
	r := script.Spawn(t, think.Best(s.task("a", "R")).Once().WakeOn(alarm))
	r.Step()
	s["a"] = 0
	require.Equal(t, "a:aborted", r.Tell(alarm))
	r.Expect("")
	require.Equal(t, core.Failure, r.Status())
}

func TestHigherRankWinsWhateverTheScores(t *testing.T) {
	bothWays(t, func(_ *testing.T, spawn spawner) {
		s := scores{"low": 100}
		r := spawn(think.Best(s.task("low", "R").Committed(), s.task("high", "R").Rank(1), s.task("last", "R").Rank(-1)))
		r.Expect("low:start low:R", "low:R")
		s["high"] = 0.01
		r.Expect("low:aborted high:start high:R")
		r.because(think.HigherRank)
		r.Expect("high:R")
		s["high"], s["low"], s["last"] = 0, 0, 1
		r.Expect("high:aborted last:start last:R")
	})
}

// wins counts the first things that an agent logs in many ticks.
func wins(r run) map[byte]float64 {
	const ticks = 4000
	shares := map[byte]float64{}
	for range ticks {
		shares[r.Step()[0]] += 1.0 / ticks
	}
	return shares
}

func TestWeightedDrawsInProportionAmongTheNearBest(t *testing.T) {
	var results []map[byte]float64
	bothWays(t, func(t *testing.T, spawn spawner) {
		s := scores{"a": 6, "b": 4.9, "c": 10, "d": 50}
		a, b, c := s.task("a", "S"), s.task("b", "S"), s.task("c", "S")
		results = append(results, wins(spawn(think.Weighted(0.5, a, b, c))))
		require.InDeltaMapValues(t, map[byte]float64{'a': 6.0 / 16, 'c': 10.0 / 16}, results[0], 0.03)

		ranked := wins(spawn(think.Ranked(a, b, c, s.task("d", "S").Rank(-1))))
		require.InDeltaMapValues(t, map[byte]float64{'a': 6 / 20.9, 'b': 4.9 / 20.9, 'c': 10 / 20.9}, ranked, 0.03)

		s["a"], s["b"] = math.Inf(1), math.Inf(1)
		require.InDeltaMapValues(t, map[byte]float64{'a': 0.5, 'b': 0.5}, wins(spawn(think.Ranked(a, b, c))), 0.03)
	})
	require.Equal(t, results[0], results[1])
}

func TestWeightedKeepsAChoiceThatIsStillNearTheBest(t *testing.T) {
	bothWays(t, func(t *testing.T, spawn spawner) {
		s := scores{"a": 1}
		r := spawn(think.Weighted(0.5, s.task("a", "R"), s.task("b", "R")))
		r.Step()
		r.because(think.Drawn)
		s["b"] = 2
		for range 50 {
			require.Equal(t, "a:R", r.Step())
		}
		r.because(think.NearBest)
		s["b"] = 2.3
		r.Expect("a:aborted b:start b:R")
	})
}
