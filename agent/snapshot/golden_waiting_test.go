package snapshot_test

import (
	"testing"
	"time"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

// waitingBrain is saved with a cleanup that delays a preemption, an order in the
// backlog, a behavior that has had no tick, and an event that waits for that.
func waitingBrain() behavior {
	calm := core.Check("calm", func(_ log, c *core.Context) bool { return c.Now() < 2*time.Second })
	obey := func(_ log, c *core.Context) float64 { return c.Now().Seconds() - 3 }
	return bt.Parallel(
		bt.Selector(bt.While(calm, bt.Finally(runs("work"), bt.Delay(2*time.Second, succeeds("cleanup")))), runs("next")),
		think.Best(
			think.Option("rest", 0.5, runs("rest")),
			think.Option("obey", obey, goals.Agenda("agenda", runs("routine"), goals.OrderWith(parcel, goals.Later, note, succeeds("order")))),
		).Every(0),
		hfsm.New(
			hfsm.State[log]("asleep").On(shove, "awake"),
			hfsm.State("awake", bt.Sequence(bt.WaitFor[log](poke), bt.Delay(time.Second, runs("poked")))),
		),
	)
}

func continueWaiting(run script.Run) func() string {
	return func() string { return run.Step() + "\n" + run.Step() + "\n" + run.Halt() + "\n" }
}

func savedWaiting(t *testing.T) ([]byte, func() string) {
	run := script.Spawn(t, waitingBrain())
	run.Step()
	run.Step()
	for _, event := range []core.Signal{parcel.With("cake"), shove, poke} {
		run.Tell(event)
	}
	return save(t, run), continueWaiting(run)
}

func restoredWaiting(t *testing.T, data []byte) func() string {
	return continueWaiting(resume(t, waitingBrain(), data))
}
