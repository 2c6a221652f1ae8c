package think

import (
	"math"
	"sync"

	"github.com/wits-go/wits/core"
)

// weightedSampler collects scores for a weighted draw. A nil one ignores them.
type weightedSampler struct{ scores []float64 }

var samplerPool = sync.Pool{New: func() any { return new(weightedSampler) }}

// newSampler returns nil if only the best score can win.
func newSampler(within float64) *weightedSampler {
	if within == 0 {
		return nil
	}
	return samplerPool.Get().(*weightedSampler)
}

func (s *weightedSampler) add(score float64) {
	if s != nil {
		s.scores = append(s.scores, score)
	}
}

func (s *weightedSampler) release() {
	if s != nil {
		s.scores = s.scores[:0]
		samplerPool.Put(s)
	}
}

// draw returns the index of one of the near-best scores, with a probability in
// proportion to it. The best must be positive.
func (s *weightedSampler) draw(random *core.Rand, best, within float64) (winner int) {
	// Shares of the best score cannot overflow their sum.
	shareOf := func(score float64) float64 {
		if share := min(score, math.MaxFloat64) / min(best, math.MaxFloat64); share > 0 && share >= 1-within {
			return share
		}
		return 0
	}
	total := 0.0
	for _, score := range s.scores {
		total += shareOf(score)
	}
	threshold := float64(random.Float64() * total)
	for i, score := range s.scores {
		if share := shareOf(score); share > 0 && threshold >= 0 {
			winner, threshold = i, threshold-share
		}
	}
	return winner
}
