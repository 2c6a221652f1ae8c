package hfsm_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
)

func pause(d time.Duration) script.Behavior { return bt.Wait[*script.Log](d) }

func TestAMachineInAFinalStateBeatsATimeLimit(t *testing.T) {
	run := start(t, bt.Timeout(2*time.Second, hfsm.New(state("a").On(next, "end"), hfsm.Final[*script.Log]("end", core.Success))))
	run.After(0)
	run.Tell(next)
	run.After(5 * time.Second)
	require.Equal(t, core.Success, run.Status())
}

func TestTheResultThatEndsAHoldComesBeforeTheHeldEvent(t *testing.T) {
	swing := state("swing", bt.Uninterruptible(pause(time.Second))).On(hit, "flee").OnSuccess("idle")
	for _, swing := range []logDef{swing, swing.After(2*time.Second, "idle")} {
		run := start(t, hfsm.New(swing, state("idle").On(hit, "flee"), state("flee")))
		run.After(0)
		require.Empty(t, run.Tell(hit))
		require.Equal(t, "-swing +idle -idle +flee", run.After(5*time.Second))
	}
}

func TestNothingNewerOvertakesAHeldEvent(t *testing.T) {
	for name, test := range map[string]struct {
		held time.Duration
		then func(script.Run) string
		want string
	}{
		"event":           {0, func(r script.Run) string { return r.Tell(next) }, "-a +first -first +second"},
		"timeout":         {0, script.Run.Step, "-a +first"},
		"waiting timeout": {time.Second, script.Run.Step, "-a +first"},
	} {
		ready := false
		run := start(t, hfsm.New(
			state("a").HoldUntil(flag("ready", &ready)).On(hit, "first").On(next, "second").After(time.Second, "second"),
			state("first").On(next, "second"),
			state("second"),
		))
		require.Empty(t, run.Tell(hit)+run.After(test.held), name)
		ready = true
		require.Equal(t, test.want, test.then(run), name)
	}
}

func TestAResultThatCameFirstBeatsATimeoutInALongTick(t *testing.T) {
	end, shout := hfsm.Final[*script.Log]("end", core.Success), bt.Send[*script.Log](alarm)
	quiet := hfsm.State[*script.Log]
	for name, test := range map[string]struct {
		a    logDef
		want string
	}{
		"wait":         {quiet("a", pause(time.Second)), "ok"},
		"longer wait":  {quiet("a", pause(3*time.Second)), "late"},
		"one of two":   {quiet("a", pause(time.Second), pause(3*time.Second)), "late"},
		"machine":      {quiet("a", hfsm.New(quiet("x").After(time.Second, "end"), end)), "ok"},
		"inner state":  {hfsm.Compound("a", quiet("x", pause(time.Second)).OnSuccess("end"), end), "ok"},
		"region":       {hfsm.Parallel("a", hfsm.Compound("r", quiet("x", pause(time.Second)).OnSuccess("end"), end)), "ok"},
		"stray event":  {quiet("a", bt.Sequence(pause(time.Second), shout)), "ok"},
		"taken event":  {quiet("a", bt.Sequence(pause(time.Second), shout)).On(alarm, "other"), "other"},
		"endless loop": {hfsm.Compound("a", quiet("x", pause(0)).Enter(sends(alarm)).OnSuccess("x").On(hit, "end"), end), "late"},
	} {
		run := start(t, hfsm.New(test.a.OnSuccess("ok").After(2*time.Second, "late").On(next, "other"), quiet("ok"), quiet("late"), quiet("other")))
		run.After(0)
		run.After(5 * time.Second)
		require.Equal(t, []string{test.want}, run.States(), name)
	}
}

func TestAStateEnteredAgainByItsResultHasAFreshTimeout(t *testing.T) {
	run := start(t, hfsm.New(state("a", pause(time.Second)).OnSuccess("a").After(2*time.Second, "late"), state("late")))
	require.Equal(t, "-a +a -a +a", run.After(2500*time.Millisecond))
}

func TestAMachineTakesAndDefersPrefixes(t *testing.T) {
	door := hfsm.Prefix("door")
	run := start(t, hfsm.New(state("a").Defer(door).On(next, "b"), state("b").On(door, "c"), state("c").On(hfsm.AnyEvent(), "a")))
	require.Empty(t, run.Tell(core.NewEvent("door.open")))
	require.Equal(t, "-a +b -b +c", run.Tell(next))
	require.Equal(t, "-c +a", run.Tell(hit))
}
