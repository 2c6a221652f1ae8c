package arena_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/lab"
	"github.com/wits-go/wits/lab/arena"
	"github.com/wits-go/wits/lab/brains"
)

// These tests of the built-in brains are here because they need a match's agents.

func eachBrain(t *testing.T, test func(*testing.T, *agent.Brain[*arena.Bot])) {
	for _, name := range brains.Names() {
		definition, _ := brains.Named(name)
		t.Run(name, func(t *testing.T) { test(t, agent.MustCompile(definition)) })
	}
}

func selfPlay(brain *agent.Brain[*arena.Bot], matches int) (games []lab.Game) {
	maps := arena.Maps()
	for i := range matches {
		games = append(games, maps[i%len(maps)].Start(uint64(i), [2]*agent.Brain[*arena.Bot]{brain, brain}))
	}
	return games
}

func TestBrainsDoNotAllocateOnceWarm(t *testing.T) {
	arena.KeepPools(t)
	eachBrain(t, func(t *testing.T, brain *agent.Brain[*arena.Bot]) {
		for _, game := range selfPlay(brain, 5) {
			arena.PlayFor(t, game, 3*arena.MatchLength)
			assert.Zero(t, testing.AllocsPerRun(1, func() { arena.PlayFor(t, game, arena.MatchLength) }))
		}
	})
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // Pools take two collections to empty.
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// An agent's size is what the heap loses when the agent goes and its bot stays.
func TestAgentsTakeAtMost512BytesAfterAMatch(t *testing.T) {
	eachBrain(t, func(t *testing.T, brain *agent.Brain[*arena.Bot]) {
		games := selfPlay(brain, 20)
		for _, game := range games {
			arena.PlayFor(t, game, arena.MatchLength)
		}
		with := liveBytes()
		for _, game := range games {
			clear(arena.Minds(game)[:])
		}
		each := (with - liveBytes()) / (len(games) * 2 * arena.TeamSize)
		runtime.KeepAlive(games)
		runtime.KeepAlive(brain)

		t.Logf("%d bytes for each agent", each)
		assert.Positive(t, each)
		assert.LessOrEqual(t, each, 512)
	})
}

func TestEveryPartOfEachBrainIsUsed(t *testing.T) {
	eachBrain(t, func(t *testing.T, brain *agent.Brain[*arena.Bot]) {
		used := map[*core.Node]bool{}
		for _, game := range selfPlay(brain, 5) {
			arena.Minds(game)[0][0].Observe(func(n core.Note) { used[n.Node] = true })
			arena.PlayFor(t, game, arena.MatchLength)
		}
		for node := range brain.Graph().All() {
			if len(node.Children) == 0 && node.Category != core.CategoryHistory {
				assert.True(t, used[node], node.ID())
			}
		}
	})
}
