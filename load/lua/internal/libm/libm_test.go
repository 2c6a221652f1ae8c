package libm

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type function struct {
	name              string
	actual, reference func(x, y float64) float64
}

func newUnary(name string, actual, reference func(float64) float64) function {
	return function{name, func(x, _ float64) float64 { return actual(x) }, func(x, _ float64) float64 { return reference(x) }}
}

var functions = []function{
	newUnary("exp", Exp, math.Exp), newUnary("log", Log, math.Log), newUnary("log10", Log10, math.Log10),
	newUnary("sin", Sin, math.Sin), newUnary("cos", Cos, math.Cos), newUnary("tan", Tan, math.Tan),
	newUnary("asin", Asin, math.Asin), newUnary("acos", Acos, math.Acos), newUnary("atan", Atan, math.Atan),
	newUnary("sinh", Sinh, math.Sinh), newUnary("cosh", Cosh, math.Cosh), newUnary("tanh", Tanh, math.Tanh),
	{"pow", Pow, math.Pow}, {"atan2", Atan2, math.Atan2},
}

// getBits maps all NaNs to one bit pattern.
func getBits(x float64) uint64 {
	if math.IsNaN(x) {
		x = math.NaN()
	}
	return math.Float64bits(x)
}

// drawArgument returns a number of either sign: mostly a moderate one, else an integer or any float64.
func drawArgument(random *rand.PCG) float64 {
	switch bits := random.Uint64(); random.Uint64() % 8 {
	case 0:
		return math.Float64frombits(bits)
	case 1:
		return float64(int64(bits) >> 57)
	default:
		return math.Ldexp(float64(int64(bits)>>11), int(random.Uint64()%16)-57)
	}
}

func TestSpecialArgumentsAgreeWithPackageMath(t *testing.T) {
	arguments := []float64{0, math.Copysign(0, -1), 1, -1, 0.5, 2, -3, 1e300, -1e300, 1e-300, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, f := range functions {
		for _, x := range arguments {
			for _, y := range arguments {
				if expected, actual := f.reference(x, y), f.actual(x, y); isSpecial(expected) {
					assert.Equal(t, getBits(expected), getBits(actual), "%s(%v, %v)", f.name, x, y)
				} else {
					assert.InEpsilon(t, expected, actual, 1e-14, "%s(%v, %v)", f.name, x, y)
				}
			}
		}
	}
}

func TestRepresentableResultsAreExact(t *testing.T) {
	for n := 1.0; n < 1000; n++ {
		require.Equal(t, getBits(n), getBits(Pow(n*n*n*n, 0.25)), n)
		require.Equal(t, getBits(n*n*n), getBits(Pow(n*n, 1.5)), n)
		require.Equal(t, getBits(1/n), getBits(Pow(n, -1)), n)
		require.Equal(t, getBits(math.Ldexp(1, -75-int(n))), getBits(Pow(2, -75-n)), n)
	}
	for n := range 23 {
		require.Equal(t, getBits(float64(n)), getBits(Log10(Pow(10, float64(n)))), n)
	}
}

// The expected hashes are those of the results of mpmath at 300 bits, rounded to nearest.
func TestResultsAreCorrectlyRoundedOnEachPlatform(t *testing.T) {
	expected := map[string]uint64{
		"exp": 0x05b1abfc6e40df0e, "log": 0x99f56fbd7bc6252b, "log10": 0x9df2da26eed34681, "sin": 0x36f073825e81de64,
		"cos": 0x02de41fc95104247, "tan": 0xec84e679203b3d6b, "asin": 0x7d35b28e7db83a8a, "acos": 0xcbd6d195e24b5f2b,
		"atan": 0xba95afbfd4f70293, "sinh": 0x417e83f38ee3e4cc, "cosh": 0xb499447ec66d7cdf, "tanh": 0x55992a8980bbd699,
		"pow": 0x30c83249529eaad5, "atan2": 0x6b2fb6fc52df8578,
	}
	for _, f := range functions {
		random, hash := rand.NewPCG(1, 2), fnv.New64a()
		for range 10_000 {
			result := f.actual(drawArgument(random), drawArgument(random))
			hash.Write(binary.LittleEndian.AppendUint64(nil, getBits(result)))
		}
		assert.Equal(t, expected[f.name], hash.Sum64(), f.name)
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, f := range functions {
		b.Run(f.name, func(b *testing.B) {
			for b.Loop() {
				f.actual(0.7, 1.3)
			}
		})
	}
}
