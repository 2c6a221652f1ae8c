package brains_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/lab"
	"github.com/wits-go/wits/lab/arena"
	"github.com/wits-go/wits/lab/brains"
)

var techniques = []string{"fsm", "bt", "goals", "hybrid"}

func tournament(t *testing.T, matches int, names ...string) lab.Tournament[*arena.Bot] {
	t.Helper()
	result := lab.Tournament[*arena.Bot]{Worlds: arena.Maps(), Matches: matches, Seed: 1}
	for i, name := range names {
		definition, ok := brains.Named(name)
		require.True(t, ok, name)
		brain, err := agent.Compile(definition)
		require.NoError(t, err)
		result.Entrants = append(result.Entrants, lab.Entrant[*arena.Bot]{Name: fmt.Sprint(name, i), Brain: brain})
	}
	return result
}

func play(t *testing.T, tournament lab.Tournament[*arena.Bot]) *lab.Results {
	t.Helper()
	results, err := tournament.Run(t.Context())
	require.NoError(t, err)
	return results
}

func TestEachBrainClearlyBeatsRandom(t *testing.T) {
	for _, name := range techniques {
		standing := play(t, tournament(t, 20, name, "random")).Standings()[0]
		low, _ := standing.Interval()
		assert.Greater(t, low, 0.75, name)
		assert.Greater(t, standing.Scored, 3*standing.Conceded, name)
	}
}

// Swapping sides would make any self-play even. So this plays each seed once, and asks whether
// the side that moves first does any better than the other.
func TestABrainAgainstItselfIsEven(t *testing.T) {
	const matches = 50
	var all []float64
	for i, name := range techniques {
		brain := tournament(t, 0, name).Entrants[0].Brain
		var leads []float64
		for seed := range matches {
			game := arena.Maps()[seed%len(arena.Maps())].Start(uint64(i*matches+seed), [2]*agent.Brain[*arena.Bot]{brain, brain})
			for playing := true; playing; playing = game.Advance() {
				for side := range 2 {
					if _, err := game.Decide(side); err != nil {
						t.Fatal(err)
					}
				}
			}
			leads = append(leads, float64(game.Score()[0]-game.Score()[1]))
		}
		assertCentered(t, leads, name)
		all = append(all, leads...)
	}
	assertCentered(t, all, "all brains")
}

func assertCentered(t *testing.T, leads []float64, name string) {
	t.Helper()
	mean, deviation := stat.MeanStdDev(leads, nil)
	require.Positive(t, deviation, name)
	assert.InDelta(t, 0, mean, 3*stat.StdErr(deviation, float64(len(leads))), name)
}

func TestResultsAreTheSameOnAnyNumberOfWorkers(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	all := tournament(t, 4, brains.Names()...)
	all.Workers = 1
	alone := play(t, all)
	all.Workers = 5
	assert.Equal(t, alone.Hash(), play(t, all).Hash())
}

// The hash changes with the rules of the arena and with any decision of a brain. It must not
// change with the platform.
func TestResultsAreTheSameOnEveryPlatform(t *testing.T) {
	assert.Equal(t, "8ecb3bb3da09b8f9", fmt.Sprintf("%016x", play(t, tournament(t, 10, techniques...)).Hash()))
}

func TestATraceNamesTheWeaponThatABotGoesFor(t *testing.T) {
	recording, err := tournament(t, 1, "goals", "bt").Record(t.Context(), lab.Match{Entrants: [2]int{0, 1}})
	require.NoError(t, err)
	frame, _ := recording.Tracks[0].At(0)
	var scored []string
	for _, note := range frame.Notes {
		if note.Kind == core.Scored && note.Node.Name == "get weapon" {
			scored = append(scored, note.Value)
		}
	}
	assert.Equal(t, []string{"health pack #0", "shotgun #1", "shotgun #2", "railgun #3", "health pack #4", "health pack #5", "launcher #6"}, scored)
}
