package lab

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/lab/internal/stats"
)

// duel adds matches between a and b, each on a seed of its own.
func (r *Results) duel(a, b, wins, losses, draws int) *Results {
	for i, count := range []int{wins, draws, losses} {
		for range count {
			r.Matches = append(r.Matches, Match{Entrants: [2]int{a, b}, Seed: uint64(len(r.Matches)), Score: [2]int{1, i}})
		}
	}
	return r
}

func field(entrants int) *Results { return &Results{Entrants: make([]string, entrants)} }

func TestRatingsFollowTheOddsWithUnevenCounts(t *testing.T) {
	// 0 beats 1 ten to one, and 1 beats 2 a hundred to one. 0 and 2 never meet.
	skills := field(3).duel(0, 1, 9500, 500, 1000).duel(1, 2, 50_000, 500, 0).Skills()
	assert.InDelta(t, 400, skills[0].Lead[1].Value, 0.5)
	assert.InDelta(t, -1200, skills[2].Lead[0].Value, 1)
	assert.InDelta(t, 4500, skills[0].Rating.Value+skills[1].Rating.Value+skills[2].Rating.Value, 1e-6)
	assert.Equal(t, Estimate{0.5, 0, 1}, skills[0].Against[2])

	// The standard error of log odds is the root of 1/wins + 1/losses.
	lead := skills[1].Lead[2]
	assert.InDelta(t, stats.Z*perLogit*math.Sqrt(1.0/50_000+1.0/500), lead.High-lead.Value, 0.1)
}

func TestAPerfectRecordIsFiniteAndOnlyALongOneIsClear(t *testing.T) {
	for wins, clear := range map[int]bool{0: false, 1: false, 3: false, 20: true, 200_000: true} {
		best := field(2).duel(0, 1, wins, 0, 0).Skills()[0]
		assert.Less(t, best.Rating.High, 3000.0, wins)
		assert.Equal(t, clear, !best.Lead[1].Includes(0), wins)
		assert.Equal(t, clear, !best.WinRate.Includes(0.5), wins)
	}
	assert.Empty(t, field(0).Skills())
}

// Where a seed decides both of its matches, the second adds nothing. Intervals that counted it
// would cover the truth 83 times in 100.
func TestIntervalsCoverTheTruthWhetherOrNotPairsAgree(t *testing.T) {
	const runs, truth = 600, 0.6
	for _, agree := range []bool{false, true} {
		dice := core.Rand(1)
		var rate, rating, lead float64
		for range runs {
			r := field(2)
			for i, won := 0, 0; i < 200; i++ {
				if i%2 == 0 || !agree {
					won = int(dice.Float64() + truth)
				}
				r.Matches = append(r.Matches, Match{Entrants: [2]int{0, 1}, Seed: uint64(i / 2), Score: [2]int{2 * won, 1}})
			}
			count := func(hits *float64, e Estimate, truth float64) {
				if e.Includes(truth) {
					*hits++
				}
			}
			skill, gap := r.Skills()[0], 400*math.Log10(truth/(1-truth))
			count(&rate, skill.Against[1], truth)
			count(&rating, skill.Rating, stats.MeanRating+gap/2)
			count(&lead, skill.Lead[1], gap)
		}
		assert.InDeltaSlice(t, []float64{0.95, 0.95, 0.95}, []float64{rate / runs, rating / runs, lead / runs}, 0.025, "agree: %v", agree)
	}
}
