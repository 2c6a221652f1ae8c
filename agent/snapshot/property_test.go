package snapshot_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/randombrain"
	"github.com/wits-go/wits/internal/testutil/script"
)

func drawMoves(t *rapid.T, least int) string {
	return rapid.StringOfN(rapid.RuneFrom([]rune(moveLetters)), least, 40, -1).Draw(t, "moves")
}

func TestRestoredAgentRunsAsTheUnbrokenOne(t *testing.T) {
	script.Check(t, 300, func(t *rapid.T) {
		root := randombrain.Draw(t, 4)
		unbroken, restored := spawn(root), spawn(root)
		unbroken.Seed(rapid.Uint64().Draw(t, "seed"))
		mustPlay(t, unbroken, drawMoves(t, 0))
		if rapid.Bool().Draw(t, "into a used agent") {
			mustPlay(t, restored, drawMoves(t, 1)+"s")
		}

		data := save(t, unbroken)
		changes, err := snapshot.Restore(restored, data)
		require.NoError(t, err)
		require.Zero(t, changes)
		require.Empty(t, restored.Value().Take())
		require.Equal(t, data, save(t, restored))

		for _, move := range drawMoves(t, 20) + "s" {
			script.RequireEqual(t, mustPlay(t, unbroken, string(move)), mustPlay(t, restored, string(move)))
			script.RequireEqual(t, unbroken.Hash(), restored.Hash())
		}
	})
}

func TestUnrelatedEditDisturbsNothing(t *testing.T) {
	script.Check(t, 300, func(t *rapid.T) {
		root := randombrain.Draw(t, 4)
		edited := agent.MustCompile(blackboard.With(root, blackboard.NewKey[string]("new")))
		old, restored := spawn(root), edited.Spawn(new(script.Log))
		mustPlay(t, old, drawMoves(t, 1))
		active := ids(old.Active())

		changes, err := snapshot.Restore(restored, save(t, old))
		require.NoError(t, err)
		require.Zero(t, changes)
		reloaded, changes, err := old.Reload(edited)
		require.NoError(t, err)
		require.Zero(t, changes)

		require.Empty(t, restored.Value().Take()+reloaded.Value().Take())
		require.Equal(t, active, ids(restored.Active()))
		require.Equal(t, save(t, reloaded), save(t, restored))
	})
}

func ids(nodes []*core.Node) (ids []string) {
	for _, n := range nodes {
		ids = append(ids, n.ID())
	}
	return ids
}

// drawEdit returns a brain and an edit of it, or the other way round.
func drawEdit(t *rapid.T) (before, after behavior) {
	seed, depth := rapid.Uint64().Draw(t, "brain"), rapid.IntRange(2, 4).Draw(t, "depth")
	before = randombrain.Variant{}.Make(seed, depth)
	after = randombrain.Variant{Edit: rapid.Uint64Min(1).Draw(t, "edit")}.Make(seed, depth)
	if rapid.Bool().Draw(t, "undo") {
		return after, before
	}
	return before, after
}

func TestReloadMatchesEveryStartWithOneStop(t *testing.T) {
	var restarted, dropped, undisturbed int
	script.Check(t, 400, func(t *rapid.T) {
		before, after := drawEdit(t)
		a := spawn(before)
		logged := mustPlay(t, a, drawMoves(t, 3))

		a, changes, err := a.Reload(agent.MustCompile(after))
		require.NoError(t, err)
		_, err = snapshot.Restore(a.Brain().Spawn(new(script.Log)), save(t, a))
		require.NoError(t, err, "the reloaded agent's state is not sound")

		calls := strings.Fields(logged + " " + mustPlay(t, a, drawMoves(t, 10)+"s"))
		script.RequireBalanced(t, calls)
		require.Equal(t, count(calls, ":enter"), count(calls, ":exit"))
		restarted, dropped = restarted+len(changes.Restarted), dropped+len(changes.Dropped)
		if len(changes.Restarted)+len(changes.Dropped) == 0 {
			undisturbed++
		}
	})
	require.Greater(t, min(restarted, dropped, undisturbed), script.Share(10))
}

func count(calls []string, suffix string) int {
	return len(slices.DeleteFunc(slices.Clone(calls), func(call string) bool { return !strings.HasSuffix(call, suffix) }))
}

func TestRestoringIntoAnEditStartsAllThatItRuns(t *testing.T) {
	script.Check(t, 400, func(t *rapid.T) {
		before, after := drawEdit(t)
		old, restored := spawn(before), spawn(after)
		earlier := strings.Fields(mustPlay(t, old, drawMoves(t, 3)))

		_, err := snapshot.Restore(restored, save(t, old))
		require.NoError(t, err)
		_, err = snapshot.Restore(restored.Brain().Spawn(new(script.Log)), save(t, restored))
		require.NoError(t, err, "the restored agent's state is not sound")

		// The runs that the old brain had under way and that are gone get no stop.
		later := strings.Fields(mustPlay(t, restored, drawMoves(t, 10)+"s"))
		runOf := func(call string) string { return call[:strings.IndexByte(call, ':')] }
		goesOn := map[string]bool{}
		for _, call := range later {
			goesOn[runOf(call)] = true
		}
		calls := append(slices.DeleteFunc(earlier, func(call string) bool { return !goesOn[runOf(call)] }), later...)
		script.RequireBalanced(t, calls)
		for _, call := range later {
			if strings.HasPrefix(call, "task") {
				require.Contains(t, calls, runOf(call)+":start")
			}
		}
	})
}

// forge changes a few bytes, mostly among the last, which hold the state, and makes the checksum fit.
func forge(data []byte, last int, chance *core.Rand) []byte {
	data = slices.Clone(data)
	for range 1 + chance.IntN(3) {
		reach := len(data)
		if chance.IntN(4) > 0 {
			reach = min(reach, last)
		}
		at := &data[len(data)-1-chance.IntN(reach)]
		*at = [...]byte{*at + 1, *at - 1, *at + 4, byte(chance.IntN(8)), byte(chance.Uint64())}[chance.IntN(5)]
	}
	return reseal(data)
}

// requireSafe restores any data, and reports whether that was accepted. A refusal
// must have a cause and change nothing, and any other agent must be able to run.
func requireSafe(t require.TestingT, a *agent.Agent[log], data []byte) bool {
	before := a.Hash()
	if _, err := snapshot.Restore(a, data, friends); refused(err) {
		require.Equal(t, before, a.Hash())
		require.Empty(t, a.Value().Take())
		return false
	}
	for _, move := range "t0t1e2lTtt" {
		_, _ = play(a, string(move)) // a forged state may well lead to faults
	}
	require.NoError(t, a.Stop())
	return true
}

func TestForgedSnapshotsCauseNoPanic(t *testing.T) {
	accepted, forged := 0, 0
	script.Check(t, 80, func(t *rapid.T) {
		before, after := drawEdit(t)
		old := spawn(before)
		mustPlay(t, old, drawMoves(t, 3))
		data, chance := save(t, old), core.Rand(rapid.Uint64().Draw(t, "forgery"))
		for _, brain := range []*agent.Brain[log]{old.Brain(), agent.MustCompile(after)} {
			for range 30 {
				if forged++; requireSafe(t, brain.Spawn(new(script.Log)), forge(data, 80, &chance)) {
					accepted++
				}
			}
		}
	})
	require.InDelta(t, 0.5, float64(accepted)/float64(forged), 0.45, "the forgeries test only one outcome")
}
