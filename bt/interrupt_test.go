package bt_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

type (
	Log      = script.Log
	Behavior = script.Behavior
)

var (
	task = script.Task
	cond = script.Cond
)

func instant(name string) Behavior { return bt.Do(name, script.Hook(name)) }

// parents has each kind of node, around a child that it runs in its first tick.
func parents(child Behavior) map[string]Behavior {
	var library bt.Library[*Log]
	if err := library.Load("all", bt.Trees[*Log]{"child": child}); err != nil {
		panic(err)
	}
	yes := core.If("yes", func(*Log) bool { return true })
	endless := bt.Action("endless", func(*Log, *core.Context) core.Status { return core.Running })
	return map[string]Behavior{
		"sequence":          bt.Sequence(yes, child),
		"selector":          bt.Selector(core.Not(yes), child),
		"reactive sequence": bt.ReactiveSequence(yes, child),
		"reactive selector": bt.ReactiveSelector(core.Not(yes), child),
		"random selector":   bt.RandomSelector(child),
		"weighted selector": bt.WeightedSelector(bt.Weight(1, child)),
		"shuffled sequence": bt.ShuffledSequence(child, yes),
		"parallel":          bt.Parallel(endless, child),
		"race":              bt.Race(child, endless),
		"main":              bt.SimpleParallel(child, endless),
		"background":        bt.SimpleParallelWait(endless, child),
		"invert":            bt.Invert(child),
		"succeed":           bt.Succeed(child),
		"fail":              bt.Fail(child),
		"start if":          bt.StartIf(yes, child),
		"while":             bt.While(yes, child),
		"observe":           blackboard.With(bt.Observe(blackboard.IsSet[*Log](flag), bt.Self, child), flag),
		"named":             bt.Named("name", child),
		"repeat":            bt.Repeat(child),
		"repeat n":          bt.RepeatN(2, child),
		"until failure":     bt.RepeatUntilFailure(child),
		"retry":             bt.Retry(2, child),
		"timeout":           bt.Timeout(time.Hour, child),
		"delay":             bt.Delay(time.Duration(0), child),
		"cooldown":          bt.Cooldown(time.Millisecond, child),
		"limit":             bt.Limit(1<<30, child),
		"finally":           bt.Finally(child, yes),
		"service":           bt.Service("look", time.Second, time.Millisecond, func(*Log, *core.Context) {}, child),
		"call":              library.Call("child", flag),
		"choose":            library.Choose(blackboard.Const("child"), "child"),
		"lazy":              bt.Lazy(child),
		"transient":         bt.Transient(child),
	}
}

func TestFailedGuardAbortsOnceBeforeTheNextStart(t *testing.T) {
	script.Spawn(t, bt.ReactiveSelector(bt.While(cond("ok", "SSF"), task("walk", "R")), task("sit", "R"))).Expect(
		"ok:S walk:start walk:R",
		"ok:S walk:R",
		"ok:F walk:aborted sit:start sit:R",
		"ok:F sit:R",
	)
}

func TestFinishedActionIsNotAbortedLater(t *testing.T) {
	script.Spawn(t, bt.Sequence(task("a", "RRRS"), instant("b"), task("c", "R"))).Expect(
		"a:start a:R", "a:R", "a:R", "a:S a:success b c:start c:R", "c:R",
	)
}

func TestAbortReachesThroughEveryParent(t *testing.T) {
	for name, parent := range parents(task("work", "R")) {
		t.Run(name, func(t *testing.T) {
			script.Spawn(t, bt.While(cond("ok", "SSF"), parent)).Expect("ok:S work:start work:R", "ok:S work:R", "ok:F work:aborted")
		})
	}
}

func TestSuspensionReachesThroughEveryParent(t *testing.T) {
	for name, parent := range parents(task("work", "R")) {
		t.Run(name, func(t *testing.T) {
			run := script.Spawn(t, bt.While(cond("ok", "SFSF"), bt.Resumable(parent)))
			run.Expect("ok:S work:start work:R", "ok:F work:suspend", "ok:S work:resume work:R", "ok:F work:suspend")
			assert.Equal(t, "work:aborted", run.Halt())
		})
	}
}

func TestEventsAndHoldsReachThroughEveryParent(t *testing.T) {
	for name, parent := range parents(bt.Uninterruptible(bt.Sequence(bt.WaitFor[*Log](bell), task("work", "R")))) {
		t.Run(name, func(t *testing.T) {
			run := script.Spawn(t, bt.While(cond("ok", "SF"), parent))
			run.Expect("ok:S", "")
			run.Tell(bell)
			run.Expect("work:start work:R")
		})
	}
}

func TestReplacedTaskStopsBeforeAStartUnderEveryParent(t *testing.T) {
	for name, parent := range parents(task("new", "R")) {
		t.Run(name, func(t *testing.T) {
			script.Spawn(t, bt.ReactiveSelector(bt.Sequence(cond("go", "FS"), parent), task("old", "R"))).Expect(
				"go:F old:start old:R", "go:S old:aborted new:start new:R",
			)
		})
	}
}

func TestParallelAbortsWhatItLeavesRunning(t *testing.T) {
	script.Spawn(t, bt.Parallel(task("endless", "R"), cond("c", "F"))).Expect("endless:start endless:R c:F endless:aborted")
}

func TestSlowRecoveryAbortsAndRestartsTheWork(t *testing.T) {
	script.Spawn(t, bt.ReactiveSequence(bt.Selector(cond("fine", "SFS"), task("recover", "RS")), task("work", "R"))).Expect(
		"fine:S work:start work:R",
		"fine:F work:aborted recover:start recover:R",
		"recover:S recover:success work:start work:R",
		"fine:S work:R",
	)
}

func TestStartIfIgnoresWhatWhileNotices(t *testing.T) {
	script.Spawn(t, bt.StartIf(cond("ok", "SF"), task("a", "R"))).Expect("ok:S a:start a:R", "a:R")
	script.Spawn(t, bt.While(cond("ok", "SF"), task("a", "R"))).Expect("ok:S a:start a:R", "ok:F a:aborted")
}

func TestInterruptedPatrolResumesWhereItWas(t *testing.T) {
	patrol := bt.Resumable(bt.Sequence(task("a", "S"), task("b", "RS"), task("c", "R")))
	script.Spawn(t, bt.ReactiveSelector(bt.StartIf(cond("enemy", "FSF"), task("fight", "S")), patrol)).Expect(
		"enemy:F a:start a:S a:success b:start b:R",
		"enemy:S b:suspend fight:start fight:S fight:success",
		"enemy:F b:resume b:S b:success c:start c:R",
	)
}

func TestFinallyRunsOnSuccessFailureAndAbort(t *testing.T) {
	drive := func(letters string) script.Run {
		return script.Spawn(t, bt.Finally(bt.Sequence(instant("on"), task("drive", letters)), instant("off")))
	}
	for letters, want := range map[string]core.Status{"S": core.Success, "F": core.Failure} {
		run := drive(letters)
		run.Expect("on drive:start drive:" + letters + " drive:" + want.String() + " off")
		assert.Equal(t, want, run.Status())
	}
	run := drive("R")
	run.Step()
	assert.Equal(t, "drive:aborted off", run.Halt())
}

func TestRecheckingInstantWorkDisturbsNothing(t *testing.T) {
	earlier := bt.Sequence(instant("aim"), bt.Cooldown(time.Duration(0), bt.Parallel(cond("ok", "S"), instant("look"))))
	script.Spawn(t, bt.ReactiveSequence(earlier, task("walk", "R"))).Expect(
		"aim ok:S look walk:start walk:R", "aim ok:S look walk:R",
	)
}

func TestObserversAskOnlyAfterAChange(t *testing.T) {
	asks := blackboard.If("flag", flag, func(l *Log, set bool) bool {
		l.Add("asked")
		return set
	})
	for aborts, want := range map[bt.Aborts][2]string{
		bt.Self:          {"low:R", "low:R"},
		bt.LowerPriority: {"asked low:aborted high:start high:R", "high:R"},
		bt.Both:          {"asked low:aborted high:start high:R", "asked high:aborted low:start low:R"},
	} {
		run := script.Spawn(t, blackboard.With(bt.Selector(bt.Observe(asks, aborts, task("high", "R")), task("low", "R")), flag))
		run.Expect("asked low:start low:R", "low:R")
		require.NoError(t, flag.Set(run, false))
		run.Expect("low:R")
		require.NoError(t, flag.Set(run, true))
		run.Expect(want[0])
		require.NoError(t, flag.Set(run, false))
		run.Expect(want[1])
	}
}
