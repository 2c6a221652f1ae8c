package hfsm_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/testutil/script"
)

type logDef = hfsm.Def[*script.Log]

// logged makes a state log "+name" and "-name".
func logged(name string, d logDef) logDef {
	return d.Enter(script.Hook("+" + name)).Exit(script.Hook("-" + name))
}

func state(name string, behaviors ...script.Behavior) logDef {
	return logged(name, hfsm.State(name, behaviors...))
}

func group(name string, states ...logDef) logDef { return logged(name, hfsm.Compound(name, states...)) }

func sends(e core.Event) func(*script.Log, *core.Context) {
	return func(_ *script.Log, c *core.Context) { c.Send(e) }
}

func flag(name string, value *bool) core.Condition[*script.Log] {
	return core.If(name, func(*script.Log) bool { return *value })
}

func start(t *testing.T, root script.Behavior) script.Run {
	t.Helper()
	run := script.Spawn(t, root)
	require.NoError(t, run.Start())
	run.Value().Take()
	return run
}

func TestADelayFunctionIsCalledOncePerEntryAfterTheEntryHooks(t *testing.T) {
	getDelay := func(log *script.Log, c *core.Context) time.Duration {
		script.Hook("delay")(log, c)
		return c.Now() + time.Second
	}
	run := script.Spawn(t, hfsm.New(state("a").AfterKey(blackboard.Func("delay", getDelay), "a")))
	require.Equal(t, "+a delay", run.After(0))
	run.Expect("-a +a delay", "", "-a +a delay")
}

func TestAnEventFromAnExitHookWaitsForTheStep(t *testing.T) {
	run := start(t, hfsm.New(state("a").Exit(sends(next)).On(hit, "b"), state("b").On(next, "c"), state("c")))
	require.Equal(t, "-a +b -b +c", run.Tell(hit))
}

func TestTheAuthorPicksBetweenReentryAndStayingPut(t *testing.T) {
	aim := script.Hook("aim")
	run := start(t, hfsm.New(state("chase").On(next, "chase").Do(aim).On(hit).Do(aim)))
	require.Equal(t, "-chase aim +chase", run.Tell(next))
	require.Equal(t, "aim", run.Tell(hit))
}

func TestARefusedTransitionLeavesTheMachineWorking(t *testing.T) {
	run := start(t, hfsm.New(state("a").On(next, "b").If(script.Cond("open", "FS")), state("b")))
	require.Empty(t, run.Tell(hit))
	require.Equal(t, "open:F", run.Tell(next))
	require.Equal(t, "open:S -a +b", run.Tell(next))
}

func TestAResultDiesWithTheStateThatItsEventLeaves(t *testing.T) {
	run := start(t, hfsm.New(
		state("a", bt.Send[*script.Log](alarm)).On(alarm, "b").OnSuccess("c"),
		state("b", script.Task("fight", "R")).OnSuccess("a"),
		state("c"),
	))
	run.Expect("-a +b fight:start", "fight:R")
}

func TestAResultIsTakenAfterTheEventsThatCameFirst(t *testing.T) {
	run := start(t, hfsm.New(state("a", bt.Send[*script.Log](alarm)).On(alarm).Do(script.Hook("heard")).OnSuccess("b"), state("b")))
	run.Expect("heard -a +b")
}

func TestLeavingAbortsTheTreeFirstAndReturningStartsItAfresh(t *testing.T) {
	tree := bt.Sequence(script.Task("x", "S"), script.Task("y", "R"))
	run := start(t, hfsm.New(state("work", tree).On(next, "rest"), state("rest").On(back, "work")))
	const fresh = "x:start x:S x:success y:start y:R"
	run.Expect(fresh)
	require.Equal(t, "y:aborted -work +rest", run.Tell(next))
	run.Expect("")
	run.Tell(back)
	run.Expect(fresh)
}

func TestATimeoutCountsFromTheLatestEntry(t *testing.T) {
	run := start(t, hfsm.New(state("search").After(10*time.Second, "idle").On(next, "away"), state("away").On(back, "search"), state("idle")))
	run.After(4 * time.Second)
	run.Tell(next)
	run.After(2 * time.Second)
	run.Tell(back)
	require.Empty(t, run.After(10*time.Second-1))
	require.Equal(t, "-search +idle", run.After(1))
	require.Empty(t, run.After(time.Hour))
}

func TestChainedTimeoutsDoNotDriftUnderALongStep(t *testing.T) {
	run := start(t, hfsm.New(state("a").After(3*time.Second, "b"), state("b").After(3*time.Second, "a")))
	require.Equal(t, "-a +b -b +a", run.After(8*time.Second))
	run.Expect("-a +b")
}

func TestAConditionThatPassesDuringAHoldIsNotRemembered(t *testing.T) {
	scared := false
	swing := bt.Uninterruptible(script.Task("swing", "RRS"))
	run := start(t, hfsm.New(state("attack", swing).When(flag("scared", &scared), "flee"), state("flee")))
	run.Expect("swing:start swing:R")
	scared = true
	run.Expect("swing:R")
	scared = false
	run.Expect("swing:S swing:success", "swing:start swing:S swing:success")
	scared = true
	run.Expect("-attack +flee")
}

func TestRegionsReactToAnEventInOneStep(t *testing.T) {
	run := start(t, hfsm.New(hfsm.Parallel("body",
		group("legs", state("walk").On(hit, "fall").Do(script.Hook("ouch")), state("fall")),
		group("arms", state("aim").On(hit, "drop").Do(script.Hook("oops")), state("drop")),
	)))
	require.Equal(t, "-aim -walk ouch oops +fall +drop", run.Tell(hit))
}

func TestReenteringACompoundStatePassesEachLevelOnce(t *testing.T) {
	run := start(t, hfsm.New(group("b", group("c", state("d"))).On(next, "b").On(back, "d").Internal()))
	require.Equal(t, "-d -c -b +b +c +d", run.Tell(next))
	require.Equal(t, "-d -c +c +d", run.Tell(back))
}

func TestAHoldInsideAMachineKeepsItsAncestorsWaiting(t *testing.T) {
	ready, urgent := false, false
	inner := hfsm.New(state("busy").HoldUntil(flag("ready", &ready)))
	run := start(t, bt.ReactiveSelector(bt.Sequence(flag("urgent", &urgent), script.Task("run", "R")), inner))
	run.Expect("+busy")
	urgent = true
	run.Expect("")
	ready = true
	run.Expect("-busy run:start run:R")
}

func TestAHeldEventKeepsItsPayload(t *testing.T) {
	ready, order := false, core.NewEventOf[string]("order")
	run := start(t, hfsm.New(
		state("a").HoldUntil(flag("ready", &ready)).On(order, "b").Do(func(l *script.Log, c *core.Context) {
			text, _ := order.Payload(c)
			l.Add(text)
		}),
		state("b"),
	))
	require.Empty(t, run.Tell(order.With("go")))
	ready = true
	run.Expect("-a go +b")
}

func TestDeferredEventsAreBounded(t *testing.T) {
	run := start(t, hfsm.New(
		hfsm.State[*script.Log]("busy").Defer(hit).On(next, "idle"),
		hfsm.State[*script.Log]("idle").On(hit, "busy").Do(script.Hook("job")).Do(sends(next)),
	))
	for range 4096 {
		run.Tell(hit)
	}
	require.ErrorIs(t, run.Send(hit), core.ErrMailboxFull)
	require.Equal(t, 4096, strings.Count(run.Tell(next), "job"))
}

func TestACycleOfEventlessTransitionsIsNamed(t *testing.T) {
	quiet := hfsm.State[*script.Log]
	for _, hook := range []func(*script.Log, *core.Context){script.Hook("x"), sends(hit)} {
		run := start(t, hfsm.New(quiet("idle").On(next, "a"), quiet("a").Always("b").Do(hook), quiet("b").Always("a")))
		err := run.Send(next)
		require.ErrorIs(t, err, core.ErrCycle)
		require.ErrorContains(t, err, "a → b → a")
		require.NoError(t, run.Stop())
		require.NoError(t, run.Start())
	}
}

func TestACycleOfFinalStatesIsNamed(t *testing.T) {
	run := script.Spawn(t, hfsm.New(hfsm.Compound("loop", hfsm.Final[*script.Log]("end", core.Success)).OnDone("loop")))
	require.ErrorContains(t, run.Start(), "loop → loop")
}

func TestAFinishedRootKeepsItsFinalStateAndIgnoresEvents(t *testing.T) {
	run := start(t, hfsm.New(state("a"), logged("end", hfsm.Final[*script.Log]("end", core.Success))).On(next, "end").On(back, "a"))
	require.Equal(t, "-a +end", run.Tell(next))
	require.Empty(t, run.Tell(back))
	run.Expect("-end", "")
	require.Empty(t, run.Tell(back))
	require.Equal(t, core.Success, run.Status())
	require.Equal(t, []string{"end"}, run.States())
	run.Halt()
	require.Empty(t, run.States())
	run.Expect("+a")
}

func TestAMachineInsideATreeFinishesAndStartsAgain(t *testing.T) {
	inner := hfsm.New(state("a", script.Task("x", "S")).OnSuccess("end"), hfsm.Final[*script.Log]("end", core.Failure))
	const once = "+a x:start x:S x:success -a y:start y:S y:success"
	start(t, bt.Selector(inner, script.Task("y", "S"))).Expect(once, once)
}

func TestAnInnerMachineGetsEventsFirstAndSeesOuterStates(t *testing.T) {
	inner := hfsm.New(state("x").On(next, "y").If(hfsm.In[*script.Log]("a")), state("y"))
	run := start(t, hfsm.New(state("a", inner).On(next, "b"), state("b")))
	require.Equal(t, "-x +y", run.Tell(next))
	require.Equal(t, []string{"y"}, run.States())
	require.Equal(t, "-y -a +b", run.Tell(next))
}

func TestASuspendedMachineKeepsItsStatesAndItsTime(t *testing.T) {
	inner := hfsm.New(hfsm.Parallel("both",
		group("left", state("a", script.Task("x", "R")).After(3*time.Second, "b"), state("b")),
		state("right", script.Task("y", "R")),
	))
	run := start(t, hfsm.New(state("on", bt.Resumable(inner)).On(next, "off"), state("off").On(back, "on")))
	run.Expect("+left +a x:start +right y:start x:R y:R", "x:R y:R")
	require.Equal(t, "x:suspend y:suspend -on +off", run.Tell(next))
	run.After(time.Hour)
	require.Equal(t, []string{"off"}, run.States())
	run.Tell(back)
	require.Equal(t, "x:resume y:resume x:R y:R", run.After(999*time.Millisecond))
	require.Equal(t, "x:aborted -a +b y:R", run.After(time.Millisecond))
	run.Tell(next)
	require.Equal(t, "-off y:aborted -right -b -left", run.Halt())
}

func TestTargetsResolveLocallyFirst(t *testing.T) {
	arm := hfsm.New(state("idle").On(next, "swing"), state("swing")).On(back, "idle")
	run := start(t, hfsm.New(
		hfsm.Parallel("arms", arm.Named("left"), arm.Named("right")).On(alarm, "idle"),
		state("idle").On(next, "left/swing"),
	))
	require.Equal(t, "-idle -idle +swing +swing", run.Tell(next))
	require.Equal(t, "-swing -swing +idle +idle", run.Tell(back))
	run.Tell(alarm)
	require.Equal(t, []string{"idle"}, run.States())
	run.Tell(next)
	require.Equal(t, []string{"swing", "idle"}, run.States())
}

func TestAStateIsActiveInItsOwnHooksAndNotInBetween(t *testing.T) {
	var inA, inB core.Test[*script.Log]
	probe := core.DefineCondition("probe", "", func(b *core.Builder) func(*script.Log, *core.Context) bool {
		inA, inB = core.NewTest(b, hfsm.In[*script.Log]("a")), core.NewTest(b, hfsm.In[*script.Log]("b"))
		return func(*script.Log, *core.Context) bool { return true }
	})
	look := func(l *script.Log, c *core.Context) {
		l.Add(core.Result(inA.Holds(l, c)).String() + "/" + core.Result(inB.Holds(l, c)).String())
	}
	quiet := hfsm.State[*script.Log]
	run := start(t, hfsm.New(quiet("a").Exit(look).On(next, "b").If(probe).Do(look), quiet("b").Enter(look)))
	require.Equal(t, "success/failure failure/failure failure/success", run.Tell(next))
}

func TestAFaultInAHookNamesItsState(t *testing.T) {
	fail := func(_ *script.Log, c *core.Context) { c.Fail(core.ErrNoEvent) }
	run := start(t, hfsm.New(state("a").On(next, "inner"), group("b", state("inner").Enter(fail))))
	require.ErrorContains(t, run.Send(next), ": b/inner: ")
}

func TestDefinitionsAreImmutable(t *testing.T) {
	base := state("a").On(next, "b").Do(script.Hook("1"))
	one, two := base.Do(script.Hook("2")), base.Do(script.Hook("3"))
	for want, a := range map[string]logDef{"-a 1 +b": base, "-a 1 2 +b": one, "-a 1 3 +b": two} {
		require.Equal(t, want, start(t, hfsm.New(a, state("b"))).Tell(next))
	}
}

func TestDeepMachinesTakeLongTransitions(t *testing.T) {
	const depth = 1500
	a, b := state("a").On(next, "b"), state("b").On(next, "a")
	for range depth {
		a, b = group("in", a), group("in", b)
	}
	run := start(t, hfsm.New(a.Named("left"), b.Named("right")))
	require.Equal(t, "-a"+strings.Repeat(" -in", depth)+strings.Repeat(" +in", depth)+" +b", run.Tell(next))
}

func TestObserversSeeEachStep(t *testing.T) {
	run := start(t, hfsm.New(group("calm", state("sit").On(hit).On(next, "stand").If(script.Cond("awake", "S"))), state("stand")))
	var notes []string
	run.Observe(func(n core.Note) { notes = append(notes, strings.TrimPrefix(n.String(), "0s ")) })
	run.Tell(next)
	require.Equal(t, []string{
		"received next", "checked awake success", "transitioned sit → stand next",
		"stopped sit success", "stopped calm success", "started stand", "consumed state machine next",
	}, notes)
}

func TestTheDescriptionHasEveryEdge(t *testing.T) {
	yes := script.Cond("yes", "S")
	run := start(t, hfsm.New(
		group("calm", state("sit", script.Task("x", "R")).OnDone("end").Force(), hfsm.Final[*script.Log]("end", core.Success)).
			DeepHistory("again", "sit").Defer(hfsm.Prefix("order")).Announce(back).After(time.Second, "alert").If(yes).If(yes),
		state("alert").On(next, "again").Or(hfsm.AnyEvent()).HoldUntil(yes),
	).Named("duty").When(yes, "alert"))
	var lines []string
	for n := range run.Brain().Graph().All() {
		for _, p := range n.Params {
			lines = append(lines, n.ID()+": "+p.Name+" "+p.Value)
		}
		for _, edge := range n.Transitions {
			line := n.ID() + ": " + edge.Trigger + " → " + edge.Targets[0].ID()
			if edge.Guard != nil {
				line += " if " + edge.Guard.Name
			}
			lines = append(lines, line)
		}
	}
	require.Equal(t, []string{
		"duty: initial → duty/calm", "duty: when → duty/alert if yes",
		"duty/calm: defers order.*", "duty/calm: announces back",
		"duty/calm: initial → duty/calm/sit", "duty/calm: after 1s → duty/alert if yes and yes",
		"duty/calm/again: depth deep", "duty/calm/again: default → duty/calm/sit",
		"duty/calm/sit: done (forced) → duty/calm/end", "duty/calm/end: result success",
		"duty/alert: holds until yes", "duty/alert: next, * → duty/calm/again",
	}, lines)
}

func TestAMachineIsIdleOnlyWhileATickWouldDoNothing(t *testing.T) {
	no, b := script.Cond("no", "F"), state("b")
	for name, test := range map[string]struct {
		a    logDef
		idle bool
	}{
		"waiting":        {state("a").On(next, "b").After(time.Hour, "b"), true},
		"running":        {state("a", script.Task("x", "R")).OnDone("b"), true},
		"polling":        {group("a", state("c")).When(no, "b"), false},
		"updating":       {state("a").Update(script.Hook("x")).On(next, "b"), false},
		"starting again": {state("a", script.Task("x", "S")).On(next, "b"), false},
		"held timeout":   {state("a").HoldUntil(no).After(0, "b"), false},
		"held event":     {state("a").HoldUntil(no).On(hit, "b"), false},
	} {
		run := start(t, hfsm.New(test.a, b))
		run.Tell(hit)
		run.Step()
		logic := bridge.Header(run.Context()).Program().Nodes[1].Logic.(*core.Logic[ext.Value])
		require.Equal(t, test.idle, logic.Idle(run.Context()), name)
	}
}
