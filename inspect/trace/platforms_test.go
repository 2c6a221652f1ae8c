package trace_test

import (
	"crypto/sha256"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/inspect/trace"
	"github.com/wits-go/wits/lab/arena"
	"github.com/wits-go/wits/lab/brains"
)

// playMatch records a whole match, and returns the hash of its last state.
func playMatch(t *testing.T, level int, sides [2]string) (*trace.Trace, uint64) {
	var compiled [2]*agent.Brain[*arena.Bot]
	for side, name := range sides {
		definition, ok := brains.Named(name)
		require.True(t, ok)
		compiled[side] = agent.MustCompile(definition)
	}
	match := arena.Maps()[level].Start(7, compiled).(arena.Match)
	recorder := trace.NewFlightRecorder(int(arena.MatchLength / arena.Step))
	recorder.SetBackdrop(match.Backdrop())
	for name, bot := range match.Agents() {
		recorder.Add(name, bot)
	}
	for going := true; going; going = match.Advance() {
		_, blue := match.Decide(0)
		_, red := match.Decide(1)
		recorder.SetShapes(match.Shapes())
		require.NoError(t, errors.Join(blue, red, recorder.Capture()))
	}
	require.NotZero(t, match.Score())
	return recorder.Trace(), match.Hash()
}

// .ci/platforms compares what this logs on amd64, arm64 and wasm. The trace holds
// each agent's state hash and every score of every tick.
func TestArenaMatchesRepeatToTheBit(t *testing.T) {
	for level, sides := range [][2]string{{"hybrid", "fsm"}, {"goals", "bt"}} {
		first, hash := playMatch(t, level, sides)
		second, _ := playMatch(t, level, sides)
		assert.Nil(t, trace.Diff(first, second))
		file := written(t, first)
		t.Logf("digest of %v: world %016x, trace %x (%d bytes)", sides, hash, sha256.Sum256(file), len(file))
	}
}
