package hfsm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
)

func TestHistoryDoesNotReturnToAnAttackThatHasSucceeded(t *testing.T) {
	run := start(t, hfsm.New(
		group("fight", state("attack", bt.Uninterruptible(script.Task("swing", "RS"))).OnSuccess("guard"), state("guard")).
			History("resume").On(hit, "stagger"),
		state("stagger").On(back, "resume"),
	))
	run.Step()
	require.Empty(t, run.Tell(hit))
	run.Expect("swing:S swing:success -attack +guard -guard -fight +stagger")
	require.Equal(t, "-stagger +fight +guard", run.Tell(back))
}

func TestATransitionKeepsAllTheLatestOrNoneOfItsHeldEvents(t *testing.T) {
	blow := core.NewEventOf[int]("blow")
	logBlow := func(l *script.Log, c *core.Context) {
		number, _ := blow.Payload(c)
		l.Add(fmt.Sprint(number))
	}
	for name, test := range map[string]struct {
		keep                      func(logDef) logDef
		handledCount, first, last int
	}{
		"all":    {func(d logDef) logDef { return d }, 4096, 1, 4096},
		"latest": {logDef.KeepLatest, 1, 4096, 4096},
		"none":   {logDef.KeepNone, 0, 0, 0},
	} {
		ready, droppedCount := false, 0
		held := hfsm.State[*script.Log]("held").HoldUntil(flag("ready", &ready)).On(blow, "free").Do(logBlow)
		run := start(t, hfsm.New(test.keep(held), hfsm.State[*script.Log]("free").On(blow, "free").Do(logBlow)))
		run.OnDropped(func(core.Message) { droppedCount++ })
		for number := 1; number <= 4096; number++ {
			run.Tell(blow.With(number))
		}
		if name == "all" {
			require.ErrorIs(t, run.Send(blow.With(0)), core.ErrMailboxFull)
		}
		ready = true
		handled := strings.Fields(run.Step())
		require.Len(t, handled, test.handledCount, name)
		assert.Equal(t, 4096-test.handledCount, droppedCount, name)
		if len(handled) > 0 {
			assert.Equal(t, fmt.Sprint(test.first, " ", test.last), handled[0]+" "+handled[len(handled)-1], name)
		}
	}
}

func TestOnlyAnEventTransitionCanKeepEvents(t *testing.T) {
	_, err := agent.Compile(hfsm.New(state("a").Always("b").KeepLatest(), state("b")))
	require.ErrorContains(t, err, "only a transition for an event")
}

func TestPolledTransitionsDoNotOvertakeAHeldEvent(t *testing.T) {
	ready := false
	held := state("held").HoldUntil(flag("ready", &ready)).On(hit, "first")
	for _, held := range []logDef{held.When(flag("ready", &ready), "second"), held.Always("second")} {
		ready = false
		run := start(t, hfsm.New(held, state("first"), state("second")))
		require.Empty(t, run.Tell(hit))
		ready = true
		run.Expect("-held +first")
	}
}

func TestWhatRunsBesideAMachineGetsAKeptEventOnce(t *testing.T) {
	quiet := hfsm.State[*script.Log]
	keeper := hfsm.New(quiet("busy").Defer(hit).On(next, "free"), quiet("free").On(hit).Do(script.Hook("keeper")))
	beside := quiet("beside").On(hit).Do(script.Hook("beside"))
	for _, root := range []script.Behavior{
		bt.Parallel(keeper, hfsm.New(beside)),
		hfsm.New(hfsm.Parallel("both", hfsm.State[*script.Log]("keeping", keeper), beside)),
	} {
		run := script.Spawn(t, root)
		run.Step()
		assert.Equal(t, "beside", run.Tell(hit))
		assert.Equal(t, "keeper", run.Tell(next))
	}
}
