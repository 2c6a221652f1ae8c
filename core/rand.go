package core

import (
	"math/bits"

	"github.com/wits-go/wits/internal/engine"
)

// Rand is a random stream (SplitMix64) that gives the same numbers on every
// platform and in every release. It is a math/rand/v2 Source. It is not fit for
// secrets.
type Rand uint64

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	*r += 0x9e3779b97f4a7c15
	return engine.Mix(uint64(*r))
}

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 { return float64(float64(r.Uint64()>>11) / (1 << 53)) }

// Between returns a number from low to high.
func (r *Rand) Between(low, high float64) float64 { return low + float64((high-low)*r.Float64()) }

// IntN returns a number in [0, n), or 0 if n is not positive.
func (r *Rand) IntN(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(max(n, 0)))
	return int(high)
}
