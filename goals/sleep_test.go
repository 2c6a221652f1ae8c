package goals_test

import (
	"strings"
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

func TestWaitingGoalsSleepAndMissNothing(t *testing.T) {
	never, finish := core.NewEvent("never"), core.NewEvent("finish")
	wait := func(name string) goals.Goal[*Log] { return logged(name, goals.Sequence(name, bt.WaitFor[*Log](never))) }
	nap := logged("nap", planned("nap", bt.Wait[*Log](3*time.Second)))
	routine := goals.Sequence("routine", nap, wait("stuck").Progress(func(*Log, *core.Context) float64 { return 1 }, 0, 4*time.Second)).
		Replans(1).ReplanOn(ping).Deadline(17*time.Second).
		On(finish, func(*Log, *core.Context) core.Status { return core.Success })
	mind := think.Best(think.Option("routine", 1, routine).MinRun(5*time.Second), think.Option("rest", 0.5, wait("rest"))).Every(7 * time.Second)
	root := goals.Agenda("agenda", mind, goals.Order(pong, goals.Now, wait("order").Deadline(3*time.Second)))

	alone, crowd := script.Spawn(t, root), agent.NewCrowd[*Log]()
	member := crowd.Spawn(alone.Brain(), new(Log))
	alone.Seed(1)
	member.Seed(1)
	slept := 0
	for tick := range 200 {
		heard := ""
		if e, ok := map[int]core.Event{10: ping, 22: pong, 23: pong, 36: finish}[tick%50]; ok {
			heard = alone.Tell(e)
			require.NoError(t, crowd.Send(member.ID(), e))
		}
		require.NoError(t, crowd.Tick(time.Second))
		require.Equal(t, strings.TrimSpace(heard+" "+alone.Step()), member.Value().Take(), "tick %d", tick)
		if member.Asleep() {
			slept++
		}
	}
	require.Greater(t, slept, 100)
}
