package lab

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/wits-go/wits/lab/internal/stats"
)

const (
	// perLogit turns log odds into rating points.
	perLogit = 400 / math.Ln10
	// priorWeight is the precision of a normal prior on each strength, with a standard deviation of
	// 400 points. It keeps a perfect record finite, and weighs less than one match.
	priorWeight = 1 / (math.Ln10 * math.Ln10)
)

// ratings are Bradley–Terry strengths in log odds, which sum to zero.
type ratings struct {
	strength *mat.VecDense
	// Two estimates of their covariance: the model's own, which takes matches to be independent, and
	// the sandwich estimate, which takes only seeds to be. An interval uses the wider.
	model, bySeed mat.Matrix
}

func rate(duels [][]tally, matches []Match) ratings {
	if len(duels) == 0 {
		return ratings{}
	}
	r := ratings{strength: mat.NewVecDense(len(duels), nil)}
	var curvature mat.Cholesky
	var step mat.VecDense
	// Newton's method, with steps short enough not to overshoot where the curve is flat.
	for range 200 {
		slope, information := r.derivatives(duels)
		curvature.Factorize(information) // The prior makes it positive definite, so nothing here fails.
		_ = curvature.SolveVecTo(&step, slope)
		longest := step.Norm(math.Inf(1))
		if longest < 1e-9 {
			break
		}
		r.strength.AddScaledVec(r.strength, 1/max(1, 2*longest), &step)
	}
	var model mat.SymDense
	_ = curvature.InverseTo(&model)
	var bySeed mat.Dense
	bySeed.Product(&model, r.surprises(matches), &model)
	r.model, r.bySeed = &model, &bySeed
	return r
}

func (r ratings) chance(winner, loser int) float64 {
	return 1 / (1 + math.Exp(r.strength.AtVec(loser)-r.strength.AtVec(winner)))
}

// derivatives returns the gradient of the log posterior, and the negative of its Hessian.
func (r ratings) derivatives(duels [][]tally) (*mat.VecDense, *mat.SymDense) {
	slope, information := mat.NewVecDense(len(duels), nil), mat.NewSymDense(len(duels), nil)
	for i, row := range duels {
		rise, weight := -priorWeight*r.strength.AtVec(i), priorWeight
		for j, duel := range row {
			p := r.chance(i, j)
			rise += duel.won - duel.played*p
			weight += duel.played * p * (1 - p)
			information.SetSym(i, j, -duel.played*p*(1-p))
		}
		slope.SetVec(i, rise)
		information.SetSym(i, i, weight)
	}
	return slope, information
}

// surprises returns the scatter, over seeds, of each entrant's wins less those that were expected.
func (r ratings) surprises(matches []Match) *mat.SymDense {
	n := r.strength.Len()
	scatter, surprise, seeds := mat.NewSymDense(n, nil), make([]float64, n), 0.0
	for i, m := range matches {
		excess := m.share(0) - r.chance(m.Entrants[0], m.Entrants[1])
		surprise[m.Entrants[0]] += excess
		surprise[m.Entrants[1]] -= excess
		if i+1 == len(matches) || matches[i+1].Seed != m.Seed {
			scatter.SymRankOne(scatter, 1, mat.NewVecDense(n, surprise))
			clear(surprise)
			seeds++
		}
	}
	scatter.ScaleSym(seeds/max(1, seeds-1), scatter)
	return scatter
}

// of returns an entrant's rating. Its interval is that of the distance from the mean.
func (r ratings) of(i int) Estimate {
	// The matches say nothing of the mean, whose variance is the prior's.
	ofMean := 1 / (priorWeight * float64(r.strength.Len()))
	return inPoints(stats.MeanRating, r.strength.AtVec(i), max(r.model.At(i, i)-ofMean, r.bySeed.At(i, i)))
}

func (r ratings) lead(i, j int) Estimate {
	variance := func(m mat.Matrix) float64 { return m.At(i, i) + m.At(j, j) - 2*m.At(i, j) }
	return inPoints(0, r.strength.AtVec(i)-r.strength.AtVec(j), max(variance(r.model), variance(r.bySeed)))
}

func inPoints(origin, logits, variance float64) Estimate {
	value, margin := origin+perLogit*logits, stats.Z*perLogit*math.Sqrt(max(0, variance))
	return Estimate{value, value - margin, value + margin}
}
