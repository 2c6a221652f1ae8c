// Package exact has functions whose counterparts in package math give different bits
// on different platforms. These use only operations that IEEE 754 rounds one way, and
// convert each product so that it is not fused with a sum.
package exact

import "math"

// ln 2 in two parts. The first has so few bits that its product with any exponent
// is exact.
const (
	ln2High = 2977044471.0 / (1 << 32)
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns eˣ as 2ⁿ·eʳ, with r small enough for a short Taylor series.
func Exp(x float64) float64 {
	switch {
	case x < -746:
		return 0
	case x > 710:
		return math.Inf(1)
	case math.IsNaN(x):
		return x
	}
	n := math.Floor(float64(x*math.Log2E) + 0.5)
	r := x - float64(n*ln2High) - float64(n*ln2Low)
	power := series(expSeries[:], r)
	if math.Abs(n) < 1000 { // the product is exact, and quicker
		return float64(power * math.Float64frombits(uint64(n+1023)<<52))
	}
	return math.Ldexp(power, int(n))
}

// series evaluates a polynomial with an even number of coefficients, the highest
// first. Its odd and even halves do not wait for each other.
func series(coefficients []float64, x float64) float64 {
	square, odd, even := float64(x*x), 0.0, 0.0
	for i := 1; i < len(coefficients); i += 2 {
		odd, even = float64(odd*square)+coefficients[i-1], float64(even*square)+coefficients[i]
	}
	return float64(odd*x) + even
}

// expSeries holds 1/13! down to 1/0!.
var expSeries = [...]float64{
	1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320,
	1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1, 1,
}

// Log returns the natural logarithm of x ≥ 0. With x = 2ⁿ·m and m near 1, ln m is
// 2·atanh s = 2(s + s³/3 + s⁵/5 + …), where s = (m−1)/(m+1).
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case math.IsInf(x, 1):
		return x
	}
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = m+m, exponent-1
	}
	s, n := (m-1)/(m+1), float64(exponent)
	sum := series(logSeries[:], float64(s*s))
	return float64(n*ln2High) + (float64(sum*s) + float64(n*ln2Low))
}

var logSeries = [...]float64{2.0 / 23, 2.0 / 21, 2.0 / 19, 2.0 / 17, 2.0 / 15, 2.0 / 13, 2.0 / 11, 2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3, 2}

// Pow returns xʸ for x ≥ 0 and y > 0.
func Pow(x, y float64) float64 {
	const mostFactors = 8
	if y > mostFactors || y != math.Floor(y) {
		return Exp(float64(y * Log(x)))
	}
	product := 1.0
	for range int(y) {
		product = float64(product * x)
	}
	return product
}
