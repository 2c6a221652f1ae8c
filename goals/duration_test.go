package goals_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/internal/testutil/script"
)

func keepRunning(*Log, *core.Context) core.Status { return core.Running }

func getConstantDistance(*Log, *core.Context) float64 { return 1 }

// countTicks returns the number of one-second ticks until root fails.
func countTicks(t *testing.T, root script.Behavior) int {
	t.Helper()
	r := script.Spawn(t, root)
	for count := 1; count < 10; count++ {
		if r.Step(); r.Status() == core.Failure {
			return count
		}
	}
	return -1
}

func TestDurationsAreReadFromKeysAndFunctions(t *testing.T) {
	goal, limit := goals.Atomic("work", keepRunning), blackboard.NewKey[time.Duration]("limit")
	for name, test := range map[string]struct {
		key           blackboard.Key[time.Duration]
		expectedTicks int
	}{
		"literal":  {blackboard.Const(2 * time.Second), 3},
		"key":      {limit, 4},
		"function": {blackboard.Sense("limit", func(*Log) time.Duration { return 4 * time.Second }), 5},
		"negative": {blackboard.Sense("limit", func(*Log) time.Duration { return -1 }), 2},
	} {
		for _, goal := range []goals.Goal[*Log]{goal.DeadlineKey(test.key), goal.ProgressKey(getConstantDistance, 0, test.key)} {
			require.Equal(t, test.expectedTicks, countTicks(t, blackboard.With(goal, limit.Default(3*time.Second))), name)
		}
	}
	_, err := agent.Compile(goal.DeadlineKey(blackboard.Const(-time.Second)).ProgressKey(getConstantDistance, 0, limit))
	require.ErrorContains(t, err, "the limit is -1s; it must be positive")
	require.ErrorContains(t, err, `key "limit"`)
}
