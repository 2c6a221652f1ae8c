package lua

import (
	"math"
	"math/bits"

	vm "github.com/yuin/gopher-lua"

	"github.com/wits-go/wits/load/lua/internal/libm"
)

func unary(f func(float64) float64) func(*machine) int {
	return func(m *machine) int { return m.give(vm.LNumber(f(m.number(1)))) }
}

func binary(f func(x, y float64) float64) func(*machine) int {
	return func(m *machine) int { return m.give(vm.LNumber(f(m.number(1), m.number(2)))) }
}

// selectExtreme returns math.min or math.max. As in Lua, NaN is the result only if it is the first argument.
func selectExtreme(isBetter func(x, best float64) bool) func(*machine) int {
	return func(m *machine) int {
		best := m.number(1)
		for n := 2; n <= m.GetTop(); n++ {
			if x := m.number(n); isBetter(x, best) {
				best = x
			}
		}
		return m.give(vm.LNumber(best))
	}
}

func mathFunctions() functions {
	return functions{
		"abs": unary(math.Abs), "ceil": unary(math.Ceil), "floor": unary(math.Floor), "sqrt": unary(math.Sqrt), "fmod": binary(math.Mod),
		"exp": unary(libm.Exp), "log": unary(libm.Log), "log10": unary(libm.Log10), "pow": binary(libm.Pow),
		"sin": unary(libm.Sin), "cos": unary(libm.Cos), "tan": unary(libm.Tan),
		"asin": unary(libm.Asin), "acos": unary(libm.Acos), "atan": unary(libm.Atan), "atan2": binary(libm.Atan2),
		"sinh": unary(libm.Sinh), "cosh": unary(libm.Cosh), "tanh": unary(libm.Tanh),

		"deg": unary(func(x float64) float64 { return x / (math.Pi / 180) }),
		"rad": unary(func(x float64) float64 { return x * (math.Pi / 180) }),
		"min": selectExtreme(func(x, best float64) bool { return x < best }),
		"max": selectExtreme(func(x, best float64) bool { return x > best }),
		"modf": func(m *machine) int {
			whole, fraction := math.Modf(m.number(1))
			if math.IsInf(whole, 0) {
				fraction = math.Copysign(0, whole) // Go gives NaN.
			}
			return m.give(vm.LNumber(whole), vm.LNumber(fraction))
		},
		"frexp": func(m *machine) int {
			mantissa, exponent := math.Frexp(m.number(1))
			return m.give(vm.LNumber(mantissa), vm.LNumber(exponent))
		},
		"ldexp":  func(m *machine) int { return m.give(vm.LNumber(math.Ldexp(m.number(1), m.integer(2, 0)))) },
		"random": random,
	}
}

// modulo is the % of Lua 5.1. The interpreter's is based on fmod, by which 1 % 0.1 is not 0.
func modulo(x, y float64) float64 { return x - float64(math.Floor(x/y)*y) }

func random(m *machine) int {
	stream := m.context("math.random").Rand()
	if m.GetTop() == 0 {
		return m.give(vm.LNumber(stream.Float64()))
	}
	bound := func(n int) int64 {
		x := m.number(n)
		if math.IsNaN(x) || math.Abs(x) > mostExact {
			m.ArgError(n, "the number must be from -2^53 to 2^53")
		}
		return int64(x)
	}
	low, high := int64(1), bound(1)
	if m.GetTop() > 1 {
		low, high = high, bound(2)
	}
	if low > high {
		m.RaiseError("there is no whole number from %d to %d", low, high)
	}
	// As Rand.IntN, whose int may have only 32 bits.
	offset, _ := bits.Mul64(stream.Uint64(), uint64(high-low+1))
	return m.give(vm.LNumber(low + int64(offset)))
}
