package think

import (
	"math"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Float is the result type of a score function.
type Float interface{ float32 | float64 }

// Scorer is any source of a number: a constant, a key, a function or a [Score].
type Scorer[T any] interface {
	blackboard.Number | func(T) float64 | func(T, *core.Context) float64 | Score[T] |
		float32 | blackboard.Key[float32] | func(T) float32 | func(T, *core.Context) float32
}

// Score is a number that is computed for each arbitration, and shows in
// diagrams and explanations: an option's score, or an input to one.
type Score[T any] struct {
	_   [0]*T // prevents conversion to a Score of another type
	def scoreDef
}

// scoreDef is a Score with T erased.
type scoreDef struct {
	label    core.Label
	bind     func(*core.Builder) *compiledScorer
	response *response
}

type response struct {
	low, high float64
	curve     Curve
}

// Sense is a score that is a function of the user's value (a sensor).
func Sense[T any, F Float](name string, sense func(T) F) Score[T] {
	return Score[T]{def: newInput(name, newSensor(ext.EraseSensor(sense), nil))}
}

// SenseWith is a [Sense] that is also passed the value of a key, such as the target
// that [ForEach] is scoring. If the key is unset the score is NaN, which every
// curve and product turns into 0.
func SenseWith[T, V any, F Float](name string, key blackboard.Key[V], sense func(T, V) F) Score[T] {
	return Score[T]{def: newSenseWith(name, key, ext.EraseFunc(sense))}
}

func newSenseWith[V any, F Float](name string, key blackboard.Key[V], sense func(ext.Value, V) F) scoreDef {
	return newComputedScore(core.NewLabel("input", name), func(b *core.Builder) scoreFunc {
		if sense == nil {
			return nil
		}
		b.Param("with", key)
		key := key.BindReadOnly(b)
		return func(v ext.Value, c *core.Context) float64 {
			if value, ok := key.Lookup(c); ok {
				return float64(sense(v, value))
			}
			return math.NaN()
		}
	})
}

// Of gives a name to a constant, a key, a function or another score.
func Of[T any, S Scorer[T]](name string, scorer S) Score[T] {
	return Score[T]{def: newInput(name, eraseScorer[T](scorer))}
}

func newInput(name string, scorer any) scoreDef {
	return scoreDef{label: core.NewLabel("input", name), bind: func(b *core.Builder) *compiledScorer { return compileScorer(b, scorer) }}
}

// Define returns a score that is compiled by build, which can bind blackboard keys
// and claim lasting slots.
func Define[T any, F Float](name string, build func(*core.Builder) func(T, *core.Context) F) Score[T] {
	return Score[T]{def: newComputedScore(core.NewLabel("input", name), func(b *core.Builder) scoreFunc {
		if build == nil {
			return nil
		}
		return toScoreFunc(ext.EraseFunc(build(b)))
	})}
}

func newComputedScore(label core.Label, build func(*core.Builder) scoreFunc) scoreDef {
	return scoreDef{label: label, bind: func(b *core.Builder) *compiledScorer { return compileScorer(b, build(b)) }}
}

// Curve makes the score a consideration: low..high is scaled to 0..1 and put
// through the curve. If low is above high, the scale runs backwards.
func (s Score[T]) Curve(low, high float64, curve Curve) Score[T] {
	s.def.setCurve(&response{low, high, curve})
	return s
}

func (s *scoreDef) setCurve(response *response) {
	if s.response != nil {
		*s = newInput(s.label.Name, *s)
	}
	s.label.Kind, s.response = "consideration", response
}

// Relabel is [core.Relabel] for a score.
func (s Score[T]) Relabel(label core.Label) Score[T] {
	s.def.label = ext.MergeLabels(label, s.def.label)
	return s
}

// Consider is the score that multiplies a weight and n factors, each clamped to
// 0..1 and then raised from s to s + s(1−s)(1−1/n), so that an option is not
// penalized for having many. A zero ends the product: put expensive factors last.
func Consider[T any, W blackboard.Number](weight W, factors ...Score[T]) Score[T] {
	erased := make([]scoreDef, len(factors))
	for i := range factors {
		erased[i] = factors[i].def
	}
	return Score[T]{def: newProduct(weight, erased)}
}

func newProduct(weight any, factors []scoreDef) scoreDef {
	bias, compensation := newWeight("bias", weight), core.NewLabel("compensation", "")
	return newComputedScore(core.NewLabel("considerations", ""), func(b *core.Builder) scoreFunc {
		if len(factors) == 0 {
			b.Errorf("there is nothing to consider")
		}
		bias, scorers := bias.compile(b), make([]*compiledScorer, len(factors))
		for i, factor := range factors {
			scorers[i] = factor.compile(b)
		}
		share, child := 1-1/float64(len(factors)), b.Child(compensation)
		child.Declare(core.CategoryScore, core.FlagDerived)
		node := child.Node()
		return func(v ext.Value, c *core.Context) float64 {
			weight := bias.evaluate(v, c)
			if !(weight > 0) {
				return 0
			}
			plain, raised := 1.0, 1.0
			for _, factor := range scorers {
				s := clamp(factor.evaluate(v, c))
				if s == 0 {
					return 0
				}
				plain *= s
				raised *= s + float64(s*(1-s)*share)
			}
			if c.Observed() {
				reportMeasurement(c, node, plain, raised)
			}
			return float64(weight * raised)
		}
	})
}

// newWeight is [Of] for a weight, which would hide all that it multiplies if it were infinite.
func newWeight(name string, weight any) scoreDef {
	return scoreDef{label: core.NewLabel("input", name), bind: func(b *core.Builder) *compiledScorer {
		if literal, _ := weight.(float64); math.IsInf(literal, 1) {
			b.Errorf("the weight is %v; it must be finite", literal)
		}
		return compileScorer(b, weight)
	}}
}

// MinDistance is what [Need] takes any shorter distance to be.
const MinDistance = 0.01

// Need is the score k·(1−level)/distance: how much an agent needs an item that
// restores a level, such as its health, from 0 (empty) to 1 (full). When there is
// no item, distance should return infinity or a negative number, and the score is
// 0. It is not called while the level is full.
func Need[T any, K blackboard.Number, L, D Float](k K, level func(T) L, distance func(T) D) Score[T] {
	return NeedOf(k, Sense("level", level), Sense("distance", distance))
}

// NeedOf is [Need] for inputs of any kind.
func NeedOf[T any, K blackboard.Number](k K, level, distance Score[T]) Score[T] {
	return Score[T]{def: newNeed(k, level.def, distance.def)}
}

func newNeed(k any, level, distance scoreDef) scoreDef {
	weight := newWeight("k", k)
	return newComputedScore(core.NewLabel("need", ""), func(b *core.Builder) scoreFunc {
		k, level, distance := weight.compile(b), level.compile(b), distance.compile(b)
		return func(v ext.Value, c *core.Context) float64 {
			urgency := k.evaluate(v, c) * clamp(1-level.evaluate(v, c))
			if !(urgency > 0) {
				return 0
			}
			if distance := distance.evaluate(v, c); distance >= 0 {
				return urgency / max(distance, MinDistance)
			}
			return 0
		}
	})
}

// Trait returns a key for a weight that differs from agent to agent: it is drawn
// evenly from low to high by the agent's seed, unless it is set. Declare it with
// [blackboard.With]. The bounds must be finite.
func Trait(name string, low, high float64) blackboard.Key[float64] {
	return blackboard.Uniform(name, low, high)
}
