package agent_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

func newLevel(entityCount int) *Level {
	return &Level{positions: make([]float64, entityCount), speeds: slices.Repeat([]float64{1}, entityCount)}
}

func TestWorldReachesAllWorkersAndSurvivesReload(t *testing.T) {
	const entityCount = 1000
	brain, edited := agent.MustCompile(bt.Action("move", move)), agent.MustCompile(bt.Action("run", move))
	level, crowd := newLevel(entityCount), agent.NewCrowd[Entity]()
	crowd.SetWorkers(4)
	for e := range Entity(entityCount) {
		crowd.Spawn(brain, e)
	}
	crowd.SetWorld(level)
	require.NoError(t, crowd.Tick(time.Second))
	_, err := crowd.Reload(brain, edited)
	require.NoError(t, err)
	require.NoError(t, crowd.Tick(time.Second))
	require.Equal(t, slices.Repeat([]float64{2}, entityCount), level.positions)

	standalone := brain.Spawn(0)
	standalone.SetWorld(level)
	standalone, _, err = standalone.Reload(edited)
	require.NoError(t, err)
	_, err = standalone.Tick(time.Second)
	require.NoError(t, err)
	require.Equal(t, 3.0, level.positions[0])

	crowd.SetWorkers(1)
	require.Zero(t, testing.AllocsPerRun(10, func() { _, _ = standalone.Tick(1); _ = crowd.Tick(1) }))
}

func TestWorldMayBeRequestedAsAnInterface(t *testing.T) {
	standalone := agent.MustCompile(bt.Action("move", move)).Spawn(0)
	standalone.SetWorld(time.Second)
	require.Equal(t, "1s", agent.World[fmt.Stringer](standalone.Context()).String())
}

func TestMissingOrMistypedWorldIsAnError(t *testing.T) {
	brain := agent.MustCompile(bt.Action("move", move))
	for expected, world := range map[string]any{
		"the agent has no world of type *agent_test.Level: pass one to SetWorld, or to snapshot.World for RestoreCrowd": nil,
		"the agent has no world of type *agent_test.Level: its world has type agent_test.Level":                         Level{},
	} {
		crowd, standalone := agent.NewCrowd[Entity](), brain.Spawn(0)
		crowd.Spawn(brain, 0)
		if world != nil {
			crowd.SetWorld(world)
			standalone.SetWorld(world)
		}
		err := crowd.Tick(1)
		require.ErrorIs(t, err, agent.ErrNoWorld)
		require.ErrorContains(t, err, expected)
		var located *core.Error
		require.ErrorAs(t, err, &located)
		require.Equal(t, "move", located.Node.ID())
		require.PanicsWithError(t, expected, func() { _, _ = standalone.Tick(1) })
	}
}
