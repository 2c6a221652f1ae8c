package brains

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/lab"
	"github.com/wits-go/wits/lab/arena"
	builtin "github.com/wits-go/wits/lab/brains"
	"github.com/wits-go/wits/load"
)

type brain = *agent.Brain[*arena.Bot]

var names = []string{"fsm", "bt", "goals", "hybrid"}

func inGo(name string) brain {
	definition, _ := builtin.Named(name)
	return agent.MustCompile(definition)
}

func fromFile(t testing.TB, name string, loader load.Loader[*arena.Bot]) brain {
	loader.Catalog = builtin.Catalog()
	file, err := loader.Load(os.DirFS("."), name+".yaml")
	require.NoError(t, err)
	b, err := file.Brain()
	require.NoError(t, err)
	return b
}

// play plays each map from both sides.
func play(t testing.TB, first, second brain) []lab.Match {
	tournament := lab.Tournament[*arena.Bot]{
		Entrants: []lab.Entrant[*arena.Bot]{{Name: "first", Brain: first}, {Name: "second", Brain: second}},
		Worlds:   arena.Maps(),
		Matches:  2 * len(arena.Maps()), Seed: 7, Workers: 1,
	}
	results, err := tournament.Run(t.Context())
	require.NoError(t, err)
	return results.Matches
}

// endings returns the hash of the whole game at the end of each match.
func endings(t *testing.T, b brain) (hashes []uint64) {
	for _, match := range play(t, b, inGo("hybrid")) {
		hashes = append(hashes, match.Hash)
	}
	return hashes
}

func TestEachFilePlaysExactlyAsItsTwinInGo(t *testing.T) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			want := endings(t, inGo(name))
			for _, frozen := range []bool{false, true} {
				assert.Equal(t, want, endings(t, fromFile(t, name, load.Loader[*arena.Bot]{Freeze: frozen})), "frozen: %v", frozen)
			}
		})
	}
}

func TestASmallChangeToAConstantShowsInTheMatches(t *testing.T) {
	tuned := fromFile(t, "hybrid", load.Loader[*arena.Bot]{Constants: map[string]float64{"k health": 0.21}})
	assert.NotEqual(t, endings(t, inGo("hybrid")), endings(t, tuned))
}

// BenchmarkTwins plays each file against its twin, and reports the median cost of a
// bot's tick for both. That includes the skills which the brain calls.
func BenchmarkTwins(b *testing.B) {
	for _, name := range names {
		for _, frozen := range []bool{false, true} {
			b.Run(fmt.Sprintf("%s/frozen=%v", name, frozen), func(b *testing.B) {
				file, twin := fromFile(b, name, load.Loader[*arena.Bot]{Freeze: frozen}), inGo(name)
				var costs [2][]float64
				for b.Loop() {
					for _, match := range play(b, file, twin) {
						for side, entrant := range match.Entrants {
							costs[entrant] = append(costs[entrant], match.Cost[side])
						}
					}
				}
				b.ReportMetric(median(costs[0]), "file-ns/tick")
				b.ReportMetric(median(costs[1]), "go-ns/tick")
				b.ReportMetric(median(costs[0])/median(costs[1]), "file/go")
			})
		}
	}
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
