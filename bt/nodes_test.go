package bt_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

func show[V any](key blackboard.Key[V]) Behavior {
	return bt.ActionWith("show", key, func(l *Log, _ *core.Context, value V) core.Status {
		l.Add(fmt.Sprint(value))
		return core.Success
	})
}

func stamp(l *Log, c *core.Context) { l.Add(c.Now().String()) }

func TestChainedWaitsDoNotDrift(t *testing.T) {
	second := bt.Wait[*Log](time.Second)
	chain := bt.Sequence(second, instant("a"), bt.Sequence(second, instant("b")), bt.Delay(time.Second, instant("c")))

	long := script.Spawn(t, chain)
	long.After(0)
	assert.Equal(t, "a b", long.After(2900*time.Millisecond))
	assert.Empty(t, long.After(99*time.Millisecond))
	assert.Equal(t, "c", long.After(time.Millisecond))

	uneven := script.Spawn(t, chain)
	uneven.After(0)
	for _, want := range []string{"", "a", "b", "c"} {
		assert.Equal(t, want, uneven.After(750*time.Millisecond))
	}
}

func TestWaitsInParallelKeepTheirOwnTime(t *testing.T) {
	late := bt.Sequence(bt.WaitFor[*Log](bell), bt.Wait[*Log](2*time.Second), instant("late"))
	run := script.Spawn(t, bt.Sequence(bt.Parallel(bt.Wait[*Log](time.Second), late)))
	run.After(0)
	run.Tell(bell)
	assert.Empty(t, run.After(1999*time.Millisecond))
	assert.Equal(t, "late", run.After(time.Millisecond))
}

func TestSuspendedWaitKeepsItsTime(t *testing.T) {
	waits := bt.Sequence(bt.Wait[*Log](2*time.Second), instant("a"), bt.Wait[*Log](time.Second), instant("b"))
	script.Spawn(t, bt.While(cond("ok", "SSFFFS"), bt.Resumable(waits))).Expect(
		"ok:S", "ok:S", "ok:F", "ok:F", "ok:F", "ok:S a", "ok:S b",
	)
}

func TestWhatEndedInTimeDoesNotTimeOut(t *testing.T) {
	wait := bt.Wait[*Log](time.Second)
	for want, child := range map[core.Status]Behavior{core.Success: bt.Sequence(wait, wait), core.Failure: bt.Sequence(wait, wait, wait)} {
		run := script.Spawn(t, bt.Timeout(2500*time.Millisecond, child))
		run.After(0)
		run.After(time.Minute)
		assert.Equal(t, want, run.Status())
	}

	run := script.Spawn(t, bt.Timeout(time.Second, bt.WaitFor[*Log](bell)))
	run.After(0)
	run.After(990 * time.Millisecond)
	run.Tell(bell)
	run.After(16 * time.Millisecond)
	assert.Equal(t, core.Success, run.Status())
}

func TestServiceKeepsItsRhythmOnlyWhileActive(t *testing.T) {
	script.Spawn(t, bt.Sequence(bt.Service("look", 400*time.Millisecond, 0, stamp, task("a", "RS")), task("b", "R"))).Expect(
		"1s a:start a:R", "1.4s 1.8s a:S a:success b:start b:R", "b:R",
	)
}

func TestServiceJitterStaysInBounds(t *testing.T) {
	var times []time.Duration
	note := func(_ *Log, c *core.Context) { times = append(times, c.Now()) }
	run := script.Spawn(t, bt.Service("look", time.Second, 200*time.Millisecond, note, task("a", "R")))
	run.After(0)
	run.After(time.Minute)
	gaps := map[time.Duration]bool{}
	for i := range times[1:] {
		gaps[times[i+1]-times[i]] = true
		assert.InDelta(t, time.Second, times[i+1]-times[i], float64(200*time.Millisecond))
	}
	assert.Greater(t, len(gaps), 50)
}

func TestParametersComeFromKeys(t *testing.T) {
	times, pause := blackboard.NewKey[int]("times").Default(2), blackboard.NewKey[time.Duration]("pause").Default(2*time.Second)
	run := script.Spawn(t, blackboard.With(bt.Sequence(bt.RepeatN(times, instant("a")), bt.Delay(pause, instant("b"))), times, pause))
	run.Expect("a", "a", "", "b")
	require.NoError(t, times.Set(run, 0))
	require.NoError(t, pause.Set(run, -time.Second))
	run.Expect("b")
}

func TestStatefulStartsFromZeroInEachAgent(t *testing.T) {
	count := bt.Stateful("count", func(l *Log, _ *core.Context, n *int) core.Status {
		*n++
		l.Add(fmt.Sprint(*n))
		return core.Until(*n == 2)
	})
	run := script.Spawn(t, count)
	other := run.Brain().Spawn(new(Log))
	run.Expect("1")
	_, err := other.Tick(0)
	require.NoError(t, err)
	assert.Equal(t, "1", other.Value().Take())
	run.Expect("2", "1")
}

func TestKeyLeaves(t *testing.T) {
	a, b := blackboard.NewKey[int]("a"), blackboard.NewKey[int]("b")
	find := func(found bool) Behavior {
		return bt.Find("find", a, func(*Log, *core.Context) (int, bool) { return 7, found })
	}
	script.Spawn(t, blackboard.With(bt.Sequence(
		bt.Invert(bt.Set[*Log](b, a)), bt.Invert(show(a)),
		find(true), bt.Set[*Log](b, a), bt.Invert(find(false)), bt.Invert(show(a)), show(b),
		bt.Unset[*Log](b), bt.Invert(show(b)), instant("done"),
	), a, b)).Expect("7 done")
}

func TestTreeConsumesOnlyWhatItWaitsFor(t *testing.T) {
	noise, where := core.NewEventOf[int]("noise"), blackboard.NewKey[int]("where")
	run := script.Spawn(t, blackboard.With(bt.Sequence(bt.Send[*Log](noise.With(4)), bt.Receive[*Log](noise, where), show(where)), where))
	var consumed []string
	run.Observe(func(n core.Note) {
		if n.Kind == core.Consumed {
			consumed = append(consumed, n.Event.String())
		}
	})
	run.Expect("")
	run.Tell(bell)
	run.Tell(noise.With(5))
	run.Expect("4")
	assert.Equal(t, []string{"noise"}, consumed)
}

func TestShufflesTryEachChildOnceInEveryOrder(t *testing.T) {
	for _, tree := range []Behavior{
		bt.ShuffledSequence(instant("a"), instant("b"), instant("c")),
		bt.RandomSelector(bt.Fail(instant("a")), bt.Fail(instant("b")), bt.Fail(instant("c"))),
	} {
		run, orders := script.Spawn(t, tree), map[string]int{}
		for range 3000 {
			orders[run.Step()]++
		}
		require.Len(t, orders, 6)
		for order, n := range orders {
			assert.ElementsMatch(t, []string{"a", "b", "c"}, strings.Fields(order))
			assert.InDelta(t, 500, n, 80, order)
		}
	}
}

func TestWideShuffleResumesAndMissesNoChild(t *testing.T) {
	var children []Behavior
	var want []string
	for i := range 150 {
		children, want = append(children, bt.Delay(time.Second, instant(fmt.Sprint(i)))), append(want, fmt.Sprint(i))
	}
	run := script.Spawn(t, bt.ShuffledSequence(children...))
	var got []string
	for range 151 {
		got = append(got, strings.Fields(run.Step())...)
	}
	assert.Equal(t, core.Success, run.Status())
	assert.ElementsMatch(t, want, got)
}

func TestWeightedSelectorFollowsItsWeights(t *testing.T) {
	heavy := blackboard.NewKey[float64]("heavy").Default(3)
	run := script.Spawn(t, blackboard.With(bt.WeightedSelector(
		bt.Weight(heavy, instant("a")), bt.Weight(1, instant("b")), bt.Weight(0, instant("never")),
		bt.Weight(2.5, bt.If("no", func(*Log) bool { return false })),
	), heavy))
	counts := map[string]int{}
	for range 4000 {
		counts[run.Step()]++
	}
	assert.Len(t, counts, 2)
	assert.InDelta(t, 3000, counts["a"], 100)
}

func TestLibrarySetsAreLoadedAndDroppedWhole(t *testing.T) {
	var library bt.Library[*Log]
	require.NoError(t, library.Load("cave", bt.Trees[*Log]{"roam": instant("crawl"), "rest": instant("hang")}))
	compiled := script.Spawn(t, library.Call("roam"))

	require.EqualError(t, library.Load("sky", bt.Trees[*Log]{"dive": instant("dive"), "roam": instant("fly")}),
		`loading set "sky": set "cave" has a tree "roam" already`)
	_, err := agent.Compile(library.Call("dive"))
	require.ErrorContains(t, err, `unknown tree "dive"`)

	library.Drop("cave")
	require.NoError(t, library.Load("sky", bt.Trees[*Log]{"roam": instant("fly")}))
	_, err = agent.Compile(library.Call("rest"))
	require.ErrorContains(t, err, `unknown tree "rest"`)
	script.Spawn(t, library.Call("roam")).Expect("fly")
	compiled.Expect("crawl")
}

func TestChooseReadsItsKeyWhenItStarts(t *testing.T) {
	var library bt.Library[*Log]
	require.NoError(t, library.Load("jobs", bt.Trees[*Log]{"dig": task("dig", "RS"), "sing": instant("sing")}))
	job := blackboard.NewKey[string]("job").Default("dig")
	run := script.Spawn(t, blackboard.With(library.Choose(job, "dig", "sing"), job))
	run.Expect("dig:start dig:R")
	require.NoError(t, job.Set(run, "sing"))
	run.Expect("dig:S dig:success", "sing")
	require.NoError(t, job.Set(run, "fly"))
	run.Expect("")
	assert.Equal(t, core.Failure, run.Status())
}

func TestTransientForgetsWhatLazyKeeps(t *testing.T) {
	script.Spawn(t, bt.Lazy(bt.Limit(1, instant("a")))).Expect("a", "")
	script.Spawn(t, bt.Transient(bt.Lazy(bt.Limit(1, instant("a"))))).Expect("a", "a")
	script.Spawn(t, bt.While(cond("ok", "SF"), bt.Transient(bt.Resumable(task("a", "R"))))).Expect(
		"ok:S a:start a:R", "ok:F a:suspend a:aborted",
	)
}

func TestObserverSeesEveryResult(t *testing.T) {
	run := script.Spawn(t, bt.Selector(bt.Sequence(cond("a", "S"), bt.Invert(cond("b", "S"))), bt.Named("rest", task("c", "S"))))
	var notes []string
	run.Observe(func(n core.Note) { notes = append(notes, n.String()) })
	run.Step()
	assert.Equal(t, []string{
		"0s started selector",
		"1s checked a success", "1s checked b success", "1s checked invert failure", "1s checked sequence failure",
		"1s started c", "1s stopped c success", "1s checked rest success",
		"1s stopped selector success", "1s ticked success",
	}, notes)
}

func TestMistakesAreCompileErrors(t *testing.T) {
	var library bt.Library[*Log]
	require.NoError(t, library.Load("loop", bt.Trees[*Log]{"ping": bt.Lazy(library.Call("pong")), "pong": library.Call("ping")}))
	a, isSet := instant("a"), blackboard.IsSet[*Log](flag)
	for want, tree := range map[string]Behavior{
		"a sequence needs at least one child":        bt.Sequence[*Log](),
		"a parallel needs at least one child":        bt.Parallel[*Log](),
		"a random selector needs at least one child": bt.RandomSelector[*Log](),
		"behavior: the behavior is nil":              core.Bind[*Log](nil),
		"the library is nil":                         (*bt.Library[*Log])(nil).Call("a"),
		"the behavior is nil":                        bt.Repeat[*Log](nil),
		"walk: the tick function is nil":             bt.Do[*Log]("walk", nil),
		"look: the tick function is nil":             bt.Find[*Log]("look", flag, nil),
		"near: the condition's function is nil":      bt.Sequence(bt.If[*Log]("near", nil)),
		"both must be from 1 to 2":                   bt.ParallelN(3, 1, a, a),
		"attempts must not be negative, but is -1":   bt.Retry(-1, a),
		"duration must not be negative, but is -1s":  bt.Wait[*Log](-time.Second),
		"weight must not be negative, but is -2":     bt.WeightedSelector(bt.Weight(-2, a)),
		"must be longer than the jitter":             bt.Service("s", time.Second, time.Second, stamp, a),
		"the service's function is nil":              bt.Service("s", time.Second, 0, nil, a),
		"make it with core.NewEvent":                 bt.WaitFor[*Log](core.Event{}),
		"true is not a key":                          bt.Unset[*Log](blackboard.Const(true)),
		"uses no blackboard key":                     bt.Observe(cond("c", "S"), bt.Self, a),
		"aborts must be":                             bt.Observe(isSet, 0, a),
		"must be a child of a selector":              bt.Selector(bt.Sequence(bt.Observe(isSet, bt.Both, a))),
		"call each other: ping → pong → ping":        library.Call("ping"),
		`unknown tree "pnig"; did you mean "ping"?`:  library.Call("pnig"),
	} {
		_, err := agent.Compile(blackboard.With(tree, flag))
		require.ErrorContains(t, err, want)
		assert.Contains(t, err.Error(), "nodes_test.go:")
		assert.NotContains(t, err.Error(), "\n", "one mistake, one error")
	}
}
