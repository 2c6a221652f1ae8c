package libm

import "math"

const (
	ln2High  = 0x1.62e42fefa39efp-1
	ln10High = 0x1.26bb1bbb55516p+1
	// maxExpArgument is past both the overflow and the underflow of eˣ.
	maxExpArgument = 750
)

var (
	ln2  = extended{ln2High, math.Ln2 - ln2High}
	ln10 = extended{ln10High, math.Ln10 - ln10High}
)

// exp returns eˣ as mantissa·2^exponent, for |x| ≤ maxExpArgument.
func exp(x extended) (mantissa extended, exponent int) {
	n := math.Round(x.high / ln2High)
	return expSeries.evaluate(x.sub(ln2.mul(extend(n)))), int(n)
}

// log returns ln x for a finite x > 0. With x = m·2ⁿ, ln m = 2·atanh((m−1)/(m+1)).
func log(x float64) extended {
	m, n := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, n = m+m, n-1
	}
	s := extend(m - 1).div(addExactly(m, 1))
	return atanhSeries.evaluate(s.mul(s)).mul(s.add(s)).add(ln2.mul(extend(float64(n))))
}

// Exp returns eˣ.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	mantissa, exponent := exp(extend(min(max(x, -maxExpArgument), maxExpArgument)))
	return mantissa.roundScaled(exponent)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if x < 0 || isSpecial(x) {
		return math.Log(x)
	}
	return log(x).high
}

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 {
	if x < 0 || isSpecial(x) {
		return math.Log(x)
	}
	return log(x).div(ln10).high
}

// Pow returns xʸ.
func Pow(x, y float64) float64 {
	const maxIntegerExponent = 512 // up to which a power of a mantissa cannot underflow
	switch isInteger := y == math.Floor(y); {
	case y == 2:
		return x * x
	case isSpecial(x) || isSpecial(y) || x == 1:
		return math.Pow(x, y)
	case x < 0 && !isInteger:
		return math.NaN()
	case x < 0 && math.Mod(y, 2) != 0:
		return -Pow(-x, y)
	case x < 0:
		return Pow(-x, y)
	case y == 0.5:
		return math.Sqrt(x)
	case isInteger && math.Abs(y) <= maxIntegerExponent:
		return powInteger(x, int(y))
	}
	logarithm := log(x)
	if estimate := logarithm.high * y; math.Abs(estimate) > maxExpArgument {
		return Exp(estimate)
	}
	mantissa, exponent := exp(logarithm.mul(extend(y)))
	return mantissa.roundScaled(exponent)
}

// powInteger squares repeatedly. That is exact for results of up to 106 bits, so ties round to even.
func powInteger(x float64, n int) float64 {
	mantissa, exponent := math.Frexp(x)
	product, factor := one, extend(mantissa)
	for bits := max(n, -n); bits > 0; bits, factor = bits/2, factor.mul(factor) {
		if bits%2 == 1 {
			product = product.mul(factor)
		}
	}
	if n < 0 {
		product = one.div(product)
	}
	return product.roundScaled(exponent * n)
}

// sinhCosh returns sinh |x| and cosh x, each to be multiplied by 2^exponent.
func sinhCosh(x float64) (sinh, cosh extended, exponent int) {
	if math.IsNaN(x) {
		return extend(x), extend(x), 0
	}
	magnitude := extend(min(math.Abs(x), maxExpArgument))
	if magnitude.high < 0.5 {
		square := magnitude.mul(magnitude)
		return sinhSeries.evaluate(square).mul(magnitude), coshSeries.evaluate(square), 0
	}
	mantissa, exponent := exp(magnitude)
	reciprocal := one.div(mantissa).scale(-2 * exponent)
	return mantissa.sub(reciprocal), mantissa.add(reciprocal), exponent - 1
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	sinh, _, exponent := sinhCosh(x)
	return math.Copysign(math.Ldexp(sinh.high, exponent), x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	_, cosh, exponent := sinhCosh(x)
	return math.Ldexp(cosh.high, exponent)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	sinh, cosh, _ := sinhCosh(x)
	return math.Copysign(sinh.div(cosh).high, x)
}
