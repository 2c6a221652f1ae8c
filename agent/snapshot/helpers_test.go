package snapshot_test

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/randombrain"
	"github.com/wits-go/wits/internal/testutil/script"
)

type (
	log      = *script.Log
	behavior = script.Behavior
)

func save(t require.TestingT, a core.Agent, options ...snapshot.Option) []byte {
	data, err := snapshot.Save(a, options...)
	require.NoError(t, err)
	return data
}

// resume restores a snapshot into a new agent of an unchanged brain.
func resume(t *testing.T, root behavior, data []byte, options ...snapshot.Option) script.Run {
	t.Helper()
	run := script.Spawn(t, root)
	changes, err := snapshot.Restore(run.Agent, data, options...)
	require.NoError(t, err)
	require.Zero(t, changes)
	require.Empty(t, run.Value().Take(), "hooks ran")
	return run
}

// reseal returns a snapshot with the checksum that fits its bytes.
func reseal(data []byte) []byte {
	data = slices.Clone(data)
	if end := len(data) - 5; end >= 0 {
		data[end] = 0x44
		binary.BigEndian.PutUint32(data[end+1:], crc32.Checksum(data[:end], crc32.MakeTable(crc32.Castagnoli)))
	}
	return data
}

// moveLetters are what can happen to an agent of a random brain, by frequency.
const moveLetters = "tttTt0t1t2teltt0t1t2telts"

// play makes the moves, and returns what was logged.
func play(a *agent.Agent[log], moves string) (logged string, err error) {
	for i := 0; i < len(moves) && err == nil; i++ {
		err = randombrain.Play(a, i, rune(moves[i]))
	}
	return a.Value().Take(), err
}

func mustPlay(t require.TestingT, a *agent.Agent[log], moves string) string {
	logged, err := play(a, moves)
	script.RequireNoError(t, err)
	return logged
}

func spawn(root behavior) *agent.Agent[log] { return agent.MustCompile(root).Spawn(new(script.Log)) }

// refused reports whether an error has one of the causes of a refusal.
func refused(err error) bool {
	causes := []error{snapshot.ErrForeign, snapshot.ErrTruncated, snapshot.ErrCorrupt, snapshot.ErrVersion, snapshot.ErrMismatch}
	return slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) })
}
