package think_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

func TestEventBeforeTheFirstTickReachesTheChoice(t *testing.T) {
	bothWays(t, func(t *testing.T, spawn spawner) {
		duty := hfsm.New(hfsm.State[*Log]("calm").On(alarm, "alert"), hfsm.State[*Log]("alert").Enter(script.Hook("alert")))
		mind := think.Best(think.Option[*Log]("duty", 0.5, duty))
		for _, root := range []script.Behavior{mind, mind.Every(0), mind.WakeOn(alarm), think.Best(think.Option[*Log]("inner", 1, mind))} {
			require.Equal(t, "alert", spawn(root).Tell(alarm))
		}
	})
}

func TestChoiceWithAResultWaitingIsNotDisplaced(t *testing.T) {
	bothWays(t, func(t *testing.T, spawn spawner) {
		for _, rival := range []float64{0, 2} {
			s := scores{"a": 1}
			r := spawn(think.Best(s.of("a", bt.WaitFor[*Log](alarm)), s.task("b", "R")).Once().WakeOn(alarm))
			r.Step()
			s["a"], s["b"] = 0, rival
			require.Empty(t, r.Tell(alarm))
			r.because(think.ResultWaiting)
			r.Expect("")
			require.Equal(t, core.Success, r.Status())
		}
	})
}

func TestChoiceThatIsAlwaysReadyGetsOneLastTick(t *testing.T) {
	bothWays(t, func(_ *testing.T, spawn spawner) {
		s, wait := scores{"a": 1}, bt.Wait[*Log](time.Second)
		r := spawn(think.Best(s.of("a", bt.Sequence(wait, task("a", "S"), wait, task("never", "S"))), s.task("b", "R")))
		r.Step()
		s["b"] = 2
		r.Expect("a:start a:S a:success b:start b:R", "b:R")
	})
}

func TestResumedArbiterArbitratesInItsNextTick(t *testing.T) {
	s := scores{"inner": 1, "a": 1}
	inner := think.Best(s.task("a", "R"), s.task("b", "R")).Every(1000 * time.Hour)
	r := script.Spawn(t, think.Best(s.of("inner", inner).Resumable(), s.task("c", "R")))
	r.Step()
	s["c"] = 2
	r.Expect("a:suspend c:start c:R")
	s["b"], s["c"] = 2, 0
	r.Expect("c:aborted a:resume a:aborted b:start b:R")
}
