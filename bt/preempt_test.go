package bt_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

// hookless is a scripted action without a start hook.
func hookless(name, letters string) Behavior {
	return bt.Action(name, func(l *Log, _ *core.Context) core.Status { return l.Next(name, letters) })
}

func TestTheRunningTaskStopsBeforeAnyActionOfAGuardedBranch(t *testing.T) {
	for name, parent := range parents(hookless("chase", "R")) {
		t.Run(name, func(t *testing.T) {
			script.Spawn(t, bt.ReactiveSelector(bt.Sequence(cond("sees", "FS"), parent), task("patrol", "R"))).Expect(
				"sees:F patrol:start patrol:R", "sees:S patrol:aborted chase:R",
			)
		})
	}
	for name, parent := range parents(bt.Sequence(cond("sees", "FS"), hookless("chase", "R"))) {
		if name == "repeat" || name == "retry" || name == "background" || name == "until failure" || name == "succeed" || name == "invert" {
			continue // these do not fail when their child does
		}
		t.Run("guard inside "+name, func(t *testing.T) {
			script.Spawn(t, bt.ReactiveSelector(parent, task("patrol", "R"))).Expect("sees:F patrol:start patrol:R", "sees:S patrol:aborted chase:R")
		})
	}
}

func TestABranchThatHasWonPreemptsCleanlyAgain(t *testing.T) {
	script.Spawn(t, bt.ReactiveSelector(bt.ReactiveSequence(cond("sees", "SFS"), instant("aim"), hookless("chase", "R")), task("patrol", "R"))).Expect(
		"sees:S aim chase:R", "sees:F patrol:start patrol:R", "sees:S patrol:aborted aim chase:R",
	)
}

func TestAFailingBranchDoesNotStarveTheRunningOne(t *testing.T) {
	for name, branch := range map[string]Behavior{
		"start hook":     task("grab", "F"),
		"guarded":        bt.Sequence(cond("sees", "FS"), task("grab", "F")),
		"flapping guard": bt.Sequence(cond("sees", "FSFSFSFSFS"), hookless("grab", "F")),
		"second action":  bt.Sequence(cond("sees", "FS"), instant("shout"), task("grab", "F")),
		"decorated":      bt.Timeout(time.Hour, bt.Transient(bt.Sequence(cond("sees", "FS"), task("grab", "F")))),
		"goal":           goals.Sequence("get", hookless("grab", "F")).OnActivate(script.Hook("activate")),
	} {
		var stepCount int
		work := bt.Stateful("work", func(_ *Log, _ *core.Context, tickCount *int) core.Status {
			*tickCount++
			return core.Until(*tickCount == 3)
		})
		run := script.Spawn(t, bt.ReactiveSelector(branch, bt.Sequence(work, work)))
		for ; run.Status() != core.Success && stepCount < 20; stepCount++ {
			run.Step()
		}
		assert.LessOrEqual(t, stepCount, 6, "%s: the work takes 5 ticks, and restarts at most once", name)
	}
}

func TestAnActionThatStopsFailingStartsBehindTheStopHook(t *testing.T) {
	script.Spawn(t, bt.ReactiveSelector(task("chase", "FFR"), task("patrol", "R"))).Expect(
		"chase:start chase:F chase:failure patrol:start patrol:R",
		"chase:start chase:F chase:failure patrol:R",
		"chase:start chase:R chase:aborted patrol:aborted chase:start chase:R",
	)
}

// preemptors has each kind of node that preempts its child in the second tick, and then runs next.
func preemptors(child, next Behavior) map[string]Behavior {
	early := core.Check("early", func(_ *Log, c *core.Context) bool { return c.Now() < 2*time.Second })
	late := core.Not(early)
	score := func(_ *Log, c *core.Context) float64 { return c.Now().Seconds() - 0.5 }
	ring := bt.Sequence(bt.Wait[*Log](time.Second), bt.Send[*Log](bell), endless)
	then := func(first Behavior) Behavior { return bt.Sequence(bt.Succeed(first), next) }
	second := hfsm.State("second", next)
	return map[string]Behavior{
		"reactive selector": bt.ReactiveSelector(bt.Sequence(late, next), child),
		"decorated branch":  bt.ReactiveSelector(bt.Limit(2, bt.Cooldown(time.Hour, bt.Sequence(late, next))), child),
		"arbiter branch":    bt.ReactiveSelector(bt.Sequence(late, think.Best(think.Option("next", 1, next)).Cooldown(time.Hour).Once()), child),
		"while":             then(bt.While(early, child)),
		"timeout":           then(bt.Timeout(time.Second, child)),
		"race":              then(bt.Race(bt.Wait[*Log](time.Second), child)),
		"simple parallel":   then(bt.SimpleParallel(bt.Wait[*Log](time.Second), child)),
		"when":              hfsm.New(hfsm.State("first", child).When(late, "second"), second),
		"after":             hfsm.New(hfsm.State("first", child).After(2*time.Second, "second"), second),
		"on":                bt.Parallel(ring, hfsm.New(hfsm.State("first", child).On(bell, "second"), second)),
		"arbiter":           think.Best(think.Option("first", 1, child), think.Option("second", score, next)).Every(0),
		"goal while":        then(goals.Sequence("goal", child).While(early)),
		"deadline":          then(goals.Sequence("goal", child).Deadline(time.Second)),
		"replan":            bt.Parallel(ring, goals.Sequence("goal", bt.Selector(bt.StartIf(late, next), child)).ReplanOn(bell)),
		"instead": bt.Parallel(ring, bt.Send[*Log](core.NewEvent("first")),
			goals.Agenda("agenda", endless, goals.Order(core.NewEvent("first"), goals.Later, child), goals.Order(bell, goals.Instead, next))),
	}
}

func TestWhateverPreemptsACleanupWaitsForIt(t *testing.T) {
	guarded := bt.Finally(task("work", "R"), task("cleanup", "RRS"))
	wrappers := parents(guarded)
	wrappers["nothing"] = guarded
	wrappers["machine"] = hfsm.New(hfsm.Compound("outer", hfsm.State("inner", guarded)))
	wrappers["arbiter"] = think.Best(think.Option("only", 1, guarded))
	for wrapper, child := range wrappers {
		for name, brain := range preemptors(child, task("next", "R")) {
			run := script.Spawn(t, brain)
			var ticks []string
			for range 8 {
				ticks = append(ticks, run.Step())
				assert.LessOrEqual(t, strings.Count(ticks[len(ticks)-1], "cleanup:R"), 1, "%s above %s", name, wrapper)
			}
			assert.Regexp(t, `^work:start( work:R)+ work:aborted cleanup:start cleanup:R cleanup:R cleanup:S cleanup:success next:start( next:R)+$`,
				strings.Join(strings.Fields(strings.Join(ticks, " ")), " "), "%s above %s", name, wrapper)
		}
	}
}

func TestACleanupThatHasBegunIsNotPreempted(t *testing.T) {
	script.Spawn(t, bt.While(cond("ok", "SF"), bt.Finally(task("work", "S"), task("cleanup", "RRS")))).Expect(
		"ok:S work:start work:S work:success cleanup:start cleanup:R", "cleanup:R", "cleanup:S cleanup:success",
	)
}

func TestNestedCleanupsRunInnermostFirstAndGetTimersAndEvents(t *testing.T) {
	inner := bt.Finally(endless, bt.Sequence(bt.WaitFor[*Log](bell), instant("inner")))
	run := script.Spawn(t, bt.While(cond("ok", "SF"), bt.Finally(inner, bt.Delay(2*time.Second, instant("outer")))))
	run.Expect("ok:S", "ok:F", "")
	run.Tell(bell)
	run.Expect("inner", "outer ok:F")
	assert.Equal(t, core.Failure, run.Status())
}

func TestAForcedStopCutsACleanupShort(t *testing.T) {
	guarded := bt.Finally(endless, task("cleanup", "R"))
	run := script.Spawn(t, hfsm.New(hfsm.State("first", guarded).On(bell, "second").Force(), hfsm.State("second", guarded)))
	run.Step()
	assert.Equal(t, "cleanup:start cleanup:R cleanup:aborted", run.Tell(bell))
	run.Step()
	assert.Equal(t, "cleanup:start cleanup:R cleanup:aborted", run.Halt())
}

func TestALoopOfHoldsCanBePreemptedBetweenRuns(t *testing.T) {
	late := core.Check("late", func(_ *Log, c *core.Context) bool { return c.Now() > time.Second })
	loop, next := bt.Repeat(bt.Uninterruptible(waitMillis(1500))), task("next", "R")
	for i, brain := range []Behavior{
		bt.ReactiveSelector(bt.Sequence(late, next), loop),
		hfsm.New(hfsm.State("first", loop).When(late, "second"), hfsm.State("second", next)),
	} {
		run := script.Spawn(t, brain)
		assert.Contains(t, run.Step()+run.Step()+run.Step(), "next:start", "brain %d", i)
	}
}

func TestAFailingBranchWithACleanupDoesNotStarveAnotherCleanup(t *testing.T) {
	running := bt.Finally(task("work", "R"), task("tidy", "RS"))
	run := script.Spawn(t, bt.ReactiveSelector(bt.Finally(hookless("try", "FFRR"), instant("release")), running))
	run.Expect("try:F release work:start work:R", "try:F release work:R",
		"try:R work:aborted tidy:start tidy:R release", "tidy:S tidy:success try:R")
}

func TestABranchWithACooldownRunsAfterTheCleanupThatItWaitsFor(t *testing.T) {
	urgent := bt.Sequence(cond("sees", "FSSS"), bt.Cooldown(time.Hour, task("shoot", "R")))
	run := script.Spawn(t, bt.ReactiveSelector(urgent, bt.Finally(endless, task("tidy", "RS"))))
	run.Expect("sees:F", "sees:S tidy:start tidy:R", "tidy:S tidy:success sees:S shoot:start shoot:R")
}
