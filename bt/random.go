package bt

import (
	"math"
	"math/bits"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// RandomSelector is a [Selector] that tries its children in a new random order
// each time that it runs.
func RandomSelector[T any](children ...core.Behavior[T]) core.Behavior[T] {
	return define[T]("random selector", "", shuffled{core.Failure, ext.EraseAll(children), nil}.build)
}

// ShuffledSequence is a [Sequence] that runs its children in a new random order
// each time that it runs.
func ShuffledSequence[T any](children ...core.Behavior[T]) core.Behavior[T] {
	return define[T]("shuffled sequence", "", shuffled{core.Success, ext.EraseAll(children), nil}.build)
}

// WeightedSelector is a [RandomSelector] that draws each child with a probability in
// proportion to its weight. A child whose weight is not above 0 is never tried.
func WeightedSelector[T any](children ...Weighted[T]) core.Behavior[T] {
	behaviors, weights := make([]behavior, len(children)), make([]blackboard.Key[float64], len(children))
	for i, child := range children {
		behaviors[i], weights[i] = child.child, child.weight
	}
	return define[T]("weighted selector", "", shuffled{core.Failure, behaviors, weights}.build)
}

// Weighted is a child of a [WeightedSelector].
type Weighted[T any] struct {
	_      [0]*T // prevents conversion to another T
	weight blackboard.Key[float64]
	child  behavior
}

// Weight gives a child its weight.
func Weight[T any, N blackboard.Number](weight N, child core.Behavior[T]) Weighted[T] {
	return Weighted[T]{weight: blackboard.Param[float64](weight), child: ext.Erase(child)}
}

// shuffled draws one child after another for as long as they return proceed.
type shuffled struct {
	proceed  core.Status
	children []behavior
	weights  []blackboard.Key[float64] // nil if all are equal
}

func (d shuffled) build(b *core.Builder) logic {
	b.Declare(categoryOf(d.proceed))
	children, proceed := d.children, d.proceed
	needChildren(b, len(children))
	lane, sampler := core.NewLane(b, children...), sampler{size: len(children)}
	for _, weight := range d.weights {
		sampler.weights = append(sampler.weights, bindAmount(b, "weight", weight))
	}
	for range (len(children) + 63) / 64 {
		sampler.drawn = append(sampler.drawn, core.NewSlot[uint64](b, "drawn"))
	}
	bridge.Compiled(b).SetMigrationHooks(engine.MigrationHooks{ValidateState: sampler.isValidState})
	return logic{
		Tick: func(v ext.Value, c *core.Context) core.Status {
			child, running := lane.Current(c)
			if !running {
				child = sampler.draw(c)
			}
			for ; child >= 0; child = sampler.draw(c) {
				if status := lane.Run(v, c, child); status != proceed {
					return status
				}
			}
			return proceed
		},
		Idle: whileRunning(lane),
	}
}

// sampler draws numbers without putting them back, with a bit of memory for each.
type sampler struct {
	size    int
	weights []*blackboard.Var[float64] // nil if all are equal
	drawn   []core.Slot[uint64]
}

// isValidState reports whether only numbers that the sampler holds have been drawn.
func (u *sampler) isValidState(f *engine.Frame, _ engine.Phase) bool {
	return u.size%64 == 0 || *u.drawn[u.size/64].Of((*core.Context)(f))>>(u.size%64) == 0
}

// draw returns the next number, or -1 if none is left.
func (u *sampler) draw(c *core.Context) int {
	var i int
	if u.weights == nil {
		i = u.pickEvenly(c)
	} else {
		i = u.pickByWeight(c)
	}
	if i >= 0 {
		*u.drawn[i/64].Of(c) |= 1 << (i % 64)
	}
	return i
}

func (u *sampler) pickEvenly(c *core.Context) int {
	left := u.size
	for _, word := range u.drawn {
		left -= bits.OnesCount64(*word.Of(c))
	}
	if left == 0 {
		return -1
	}
	skip := c.Rand().IntN(left)
	for i := 0; ; i++ {
		free := ^*u.drawn[i].Of(c)
		if n := bits.OnesCount64(free); skip >= n {
			skip -= n
			continue
		}
		for range skip {
			free &= free - 1
		}
		return 64*i + bits.TrailingZeros64(free)
	}
}

func (u *sampler) pickByWeight(c *core.Context) int {
	total, picked := 0.0, -1
	for i := range u.weights {
		total += u.weight(c, i)
	}
	if total == 0 {
		return picked
	}
	for i, rest := 0, float64(c.Rand().Float64()*total); i < u.size && rest >= 0; i++ {
		if weight := u.weight(c, i); weight > 0 {
			picked, rest = i, rest-weight
		}
	}
	return picked
}

// weight is 0 for a number that cannot be drawn, and small enough to add up.
func (u *sampler) weight(c *core.Context, i int) float64 {
	if weight := u.weights[i].Get(c); weight > 0 && *u.drawn[i/64].Of(c)>>(i%64)&1 == 0 {
		return min(weight, math.MaxFloat32)
	}
	return 0
}
