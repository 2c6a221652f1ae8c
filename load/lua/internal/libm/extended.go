// Package libm has the transcendental functions of C's math library, for scripts.
//
// Each is computed in double-double arithmetic and rounded once, so the result is the
// nearest float64 unless the exact value is within about 2⁻⁸⁰ (relative) of a tie. Only
// operations that IEEE 754 rounds one way are used, and each product is converted so
// that it is not fused with a sum: all platforms give the same bits.
package libm

import (
	"math"
	"slices"
)

// extended is the unevaluated sum high+low, in which high is the sum rounded to float64.
type extended struct{ high, low float64 }

var one = extend(1)

func extend(x float64) extended { return extended{high: x} }

// addExactly returns a+b without rounding error.
func addExactly(a, b float64) extended {
	sum := a + b
	bRounded := sum - a
	return extended{sum, (a - (sum - bRounded)) + (b - bRounded)}
}

// multiplyExactly returns a·b without rounding error.
func multiplyExactly(a, b float64) extended {
	product := float64(a * b)
	return extended{product, math.FMA(a, b, -product)}
}

// normalize is addExactly for |high| ≥ |low|.
func normalize(high, low float64) extended {
	sum := high + low
	return extended{sum, low - (sum - high)}
}

func (a extended) neg() extended { return extended{-a.high, -a.low} }

func (a extended) add(b extended) extended {
	high, low := addExactly(a.high, b.high), addExactly(a.low, b.low)
	sum := normalize(high.high, high.low+low.high)
	return normalize(sum.high, sum.low+low.low)
}

func (a extended) sub(b extended) extended { return a.add(b.neg()) }

func (a extended) mul(b extended) extended {
	product := multiplyExactly(a.high, b.high)
	return normalize(product.high, product.low+(float64(a.high*b.low)+float64(a.low*b.high)))
}

func (a extended) div(b extended) extended {
	quotient := a.high / b.high
	return normalize(quotient, a.sub(b.mul(extend(quotient))).high/b.high)
}

func (a extended) sqrt() extended {
	if a.high == 0 {
		return a
	}
	root := math.Sqrt(a.high)
	return normalize(root, a.sub(multiplyExactly(root, root)).high/(root+root))
}

// scale returns a·2ⁿ.
func (a extended) scale(n int) extended { return extended{math.Ldexp(a.high, n), math.Ldexp(a.low, n)} }

// roundScaled returns a·2ⁿ for a > 0, rounded once even if it is subnormal.
func (a extended) roundScaled(n int) float64 {
	const minNormalExponent = -1022
	result := math.Ldexp(a.high, n)
	if result == 0 || result >= 0x1p-1022 {
		return result
	}
	// A sum with this offset is rounded to the spacing of the subnormal numbers.
	offset := math.Ldexp(1, minNormalExponent-n)
	return math.Ldexp(a.add(extend(offset)).high-offset, n)
}

// series holds the coefficients of a power series, from degree 0 up.
type series []extended

// evaluate uses Horner's rule, and accumulates its rounding errors in sum.low.
// The terms from degree 10 up are too small for their errors to matter.
func (s series) evaluate(x extended) extended {
	const extendedTermCount = 10
	var sum extended
	for _, coefficient := range slices.Backward(s[extendedTermCount:]) {
		sum.high = float64(sum.high*x.high) + coefficient.high
	}
	for _, coefficient := range slices.Backward(s[:extendedTermCount]) {
		product := multiplyExactly(sum.high, x.high)
		next := addExactly(product.high, coefficient.high)
		roundingError := next.low + product.low + coefficient.low + float64(sum.high*x.low)
		sum = extended{next.high, roundingError + float64(sum.low*x.high)}
	}
	return normalize(sum.high, sum.low)
}

// The Taylor series. The last three are in x², and those of odd functions are divided by x.
var (
	expSeries   = newFactorialSeries(0, 1, 21)
	coshSeries  = newFactorialSeries(0, 2, 14)
	sinhSeries  = newFactorialSeries(1, 2, 14)
	atanhSeries = newAtanhSeries(21)
)

// newFactorialSeries returns 1/first!, 1/(first+stride)!, and so on.
func newFactorialSeries(first, stride, termCount int) (s series) {
	for n, term := 0, one; len(s) < termCount; n++ {
		if term = term.div(extend(float64(max(n, 1)))); n%stride == first {
			s = append(s, term)
		}
	}
	return s
}

func newAtanhSeries(termCount int) (s series) {
	for n := range termCount {
		s = append(s, one.div(extend(float64(2*n+1))))
	}
	return s
}

// isSpecial reports whether x is zero, infinite or NaN. For those arguments package
// math returns the constants that C specifies.
func isSpecial(x float64) bool { return x == 0 || math.IsInf(x, 0) || math.IsNaN(x) }
