package fsm_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/fsm"
	"github.com/wits-go/wits/internal/testutil/script"
)

var next, back, poke = core.NewEvent("next"), core.NewEvent("back"), core.NewEvent("poke")

// state logs "+name", "name" and "-name" for its entry, updates and exit.
func state(name string) fsm.Def[*script.Log] {
	return fsm.State(name, script.Hook(name)).Enter(script.Hook("+" + name)).Exit(script.Hook("-" + name))
}

func TestARingOfTrueConditionsMovesOneStateATick(t *testing.T) {
	yes := script.Cond("yes", "S")
	script.Spawn(t, fsm.New(state("a").When(yes, "b"), state("b").When(yes, "a"))).
		Expect("+a yes:S -a +b b", "yes:S -b +a a")
}

func TestTheGlobalStateSurroundsEveryState(t *testing.T) {
	run := script.Spawn(t, fsm.New(state("a").On(next, "b"), state("b")).
		Enter(script.Hook("+global")).Update(script.Hook("global")).Exit(script.Hook("-global")).Run(script.Task("watch", "R")))
	run.Expect("+global watch:start +a global watch:R a")
	require.Equal(t, "-a +b", run.Tell(next))
	require.Equal(t, "-b watch:aborted -global", run.Halt())
}

func TestAnyStateTransitionsComeAfterTheStatesOwn(t *testing.T) {
	run := script.Spawn(t, fsm.New(state("a").On(poke, "b"), state("b"), state("c")).On(poke, "c"))
	require.Equal(t, "+a -a +b", run.Tell(poke))
	require.Equal(t, "-b +c", run.Tell(poke))
	require.Equal(t, "-c +c", run.Tell(poke))
}

func TestAnAnyStateConditionLetsItsTargetWork(t *testing.T) {
	script.Spawn(t, fsm.New(state("a"), state("eat")).When(script.Cond("hungry", "FS"), "eat")).
		Expect("+a hungry:F a", "hungry:S -a +eat eat", "eat")
}

func TestPreviousIsTheLastOtherState(t *testing.T) {
	run := script.Spawn(t, fsm.New(state("a").On(next, "b"), state("b").On(next, "b")).
		On(back, fsm.Previous).On(back, fsm.Stay).Do(script.Hook("nowhere")))
	require.Equal(t, "+a nowhere", run.Tell(back))
	require.Equal(t, "-a +b", run.Tell(next))
	require.Equal(t, "-b +b", run.Tell(next))
	require.Equal(t, "-b +a", run.Tell(back))
	require.Equal(t, "-a +b", run.Tell(back))
	run.Halt()
	require.Equal(t, "+a nowhere", run.Tell(back))
}

func TestAStateWithSeveralBehaviorsSucceedsWhenAllHave(t *testing.T) {
	run := script.Spawn(t, fsm.New(
		fsm.State[*script.Log]("work").Run(script.Task("x", "SF"), script.Task("y", "RSR")).OnSuccess("work").OnFailure("lost"),
		fsm.Final[*script.Log]("lost", core.Failure),
	))
	run.Expect("x:start y:start x:S x:success y:R", "y:S y:success x:start y:start", "x:F x:failure y:R y:aborted")
	require.Equal(t, core.Failure, run.Status())
}

func TestModifiersChangeTheLastTransition(t *testing.T) {
	run := script.Spawn(t, fsm.New(
		state("a").HoldUntil(core.Not(fsm.In[*script.Log]("a"))).
			On(next, "b").Or(poke).If(script.Cond("g", "FS")).Do(script.Hook("act")).Force(),
		state("b"),
	))
	require.Equal(t, "+a g:F", run.Tell(next))
	require.Equal(t, "g:S -a act +b", run.Tell(poke))
}

func TestATimeoutCanComeFromAKey(t *testing.T) {
	rest := blackboard.NewKey[time.Duration]("rest")
	run := script.Spawn(t, blackboard.With(fsm.New(state("a").AfterKey(rest, "b").On(next, "a"), state("b")), rest))
	require.Equal(t, "+a a", run.After(time.Hour))
	require.NoError(t, rest.Set(run, 2*time.Second))
	run.Tell(next)
	run.Expect("a", "-a +b b")
}

func TestATimeoutCanComeFromAFunction(t *testing.T) {
	getDelay := func(*script.Log) time.Duration { return 2 * time.Second }
	getNow := func(_ *script.Log, c *core.Context) time.Duration { return c.Now() + time.Second }
	run := script.Spawn(t, fsm.New(
		state("a").AfterKey(blackboard.Sense("delay", getDelay), "b"),
		state("b").AfterKey(blackboard.Func("now", getNow), "a"),
	))
	require.Equal(t, "+a a", run.After(0))
	run.Expect("a", "-a +b b", "b", "b", "-b +a a")
}

func TestAFlatMachineCannotBeAState(t *testing.T) {
	_, err := agent.Compile(fsm.New(fsm.New(state("a")).Named("inner")))
	require.ErrorContains(t, err, "a flat machine cannot be a state of another")
}
