package agent_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/statehash"
	"github.com/wits-go/wits/internal/testutil/script"
)

var (
	hashedMood = blackboard.NewKey[map[string]float64]("mood")
	hashedBell = core.NewEvent("hash bell")
)

func hashedRun(t *testing.T) script.Run {
	run := script.Spawn(t, blackboard.With(bt.Parallel(bt.Wait[*script.Log](time.Hour), bt.WaitFor[*script.Log](hashedBell)), hashedMood))
	require.NoError(t, hashedMood.Set(run, map[string]float64{"joy": 1, "fear": 2, "doubt": math.NaN()}))
	run.Step()
	return run
}

// The number comes from amd64. Running the test elsewhere shows that it is portable.
func TestHashIsTheSameEverywhere(t *testing.T) {
	require.Equal(t, uint64(0x07b3c76a0420fd81), hashedRun(t).Hash())
}

func TestHashFollowsEachPartOfTheState(t *testing.T) {
	hashes := map[uint64]bool{}
	changes := []func(script.Run){
		func(script.Run) {},
		func(run script.Run) { run.After(1) },
		func(run script.Run) { run.Context().Rand().Uint64() },
		func(run script.Run) { run.Tell(hashedBell) },
		func(run script.Run) { run.Halt() },
		func(run script.Run) { require.NoError(t, run.Context().Send(hashedBell)) },
		func(run script.Run) {
			mood, _ := hashedMood.Get(run)
			mood["joy"]++
		},
	}
	for _, change := range changes {
		run, twin := hashedRun(t), hashedRun(t)
		change(run)
		change(twin)
		require.Equal(t, run.Hash(), twin.Hash())
		hashes[run.Hash()] = true
	}
	require.Len(t, hashes, len(changes))
}

func TestNodeHashesDifferOnlyWhereTheStateDoes(t *testing.T) {
	run := hashedRun(t)
	header := bridge.Header(run.Context())
	before, after := make([]uint64, len(header.Program().Nodes)), make([]uint64, len(header.Program().Nodes))
	require.Equal(t, run.Hash(), statehash.HashAgent(header, before))
	run.Tell(hashedBell)
	statehash.HashAgent(header, after)
	for node := range run.Brain().Graph().All() {
		require.Equal(t, node.Kind == "wait for", before[node.Index] != after[node.Index], node.ID())
	}
	require.Equal(t, before[0], after[0])
}

func TestCrowdHashCoversMessagesOnTheirWay(t *testing.T) {
	crowd := agent.NewCrowd[*script.Log]()
	id := crowd.Spawn(hashedRun(t).Brain(), new(script.Log)).ID()
	before := crowd.Hash()
	require.NoError(t, crowd.Post(id, hashedBell))
	require.Equal(t, before, crowd.Hash())
	require.NoError(t, crowd.Send(id, hashedBell))
	require.NotEqual(t, before, crowd.Hash())
}
