package think

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// rankScores is the state of the scoring of one rank.
type rankScores struct {
	running     *option
	scoredCount int
	// topScore is the score of the option at index best, or 0 if none is above zero.
	best         int
	topScore     float64
	runningScore float64          // the score of the running choice
	sampler      *weightedSampler // nil unless the winner is drawn
	mode         preemptionMode
	isDeferred   bool // the running choice lost, but has a result waiting
}

// evaluate scores the options that have not been.
func (r *rankScores) evaluate(v ext.Value, c *core.Context, rank []*option) {
	for ; r.scoredCount < len(rank); r.scoredCount++ {
		o := rank[r.scoredCount]
		score, runningScore := o.evaluate(v, c, o == r.running)
		if o == r.running {
			r.runningScore = runningScore
		}
		if score > r.topScore {
			r.best, r.topScore = r.scoredCount, score
		}
		r.sampler.add(score)
	}
}

// evaluatePlain is evaluate for options that are plain functions, when there is no
// observer, cooldown or draw. It is a separate function so that few registers
// are spilled around each call.
//
//go:noinline
func evaluatePlain(v ext.Value, scores []func(ext.Value) float64, running int) (best int, topScore, runningScore float64) {
	var spilled [2]float64 // topScore and runningScore, which stay in memory
	for i, score := range scores {
		s := score(v)
		if i == running {
			spilled[1] = s
		}
		if s > spilled[0] {
			best, spilled[0] = i, s
		}
	}
	return best, spilled[0], spilled[1]
}
