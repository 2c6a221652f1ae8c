package libm

import (
	"math"
	"math/big"
	"sync"
)

// π/2 as the sum of three float64 values.
const (
	halfPiHigh   = 0x1.921fb54442d18p+0
	halfPiMiddle = 0x1.1a62633145c07p-54
	halfPiLow    = math.Pi/2 - halfPiHigh - halfPiMiddle
)

var halfPi = extended{halfPiHigh, halfPiMiddle}

// reduceAngle returns r and n mod 4 such that x = n·π/2 + r and |r| ≤ π/4, for a finite x.
func reduceAngle(x float64) (r extended, quadrant int) {
	if math.Abs(x) > 1<<30 {
		return reduceLargeAngle(x)
	}
	n := math.Round(x / halfPiHigh)
	r = extend(x)
	for _, part := range [...]float64{halfPiHigh, halfPiMiddle, halfPiLow} {
		r = r.sub(multiplyExactly(n, part))
	}
	return r, int(n) & 3
}

// fractionBits is the precision of π/2 that reduces the largest float64 to 200 bits.
const fractionBits = 1280

// fixedHalfPi returns π/2·2^fractionBits, by Machin's formula: 8·atan(1/5) − 2·atan(1/239).
var fixedHalfPi = sync.OnceValue(func() *big.Int {
	sum := new(big.Int)
	for _, term := range [...]struct{ factor, divisor int64 }{{8, 5}, {-2, 239}} {
		power := new(big.Int).Lsh(big.NewInt(term.factor), fractionBits)
		power.Quo(power, big.NewInt(term.divisor))
		for n := int64(1); power.Sign() != 0; n += 2 {
			sum.Add(sum, new(big.Int).Quo(power, big.NewInt(n)))
			power.Quo(power, big.NewInt(-term.divisor*term.divisor))
		}
	}
	return sum
})

func reduceLargeAngle(x float64) (r extended, quadrant int) {
	fixed, _ := new(big.Float).SetMantExp(big.NewFloat(x), fractionBits).Int(nil)
	quarterPi := new(big.Int).Rsh(fixedHalfPi(), 1)
	n, remainder := new(big.Int).DivMod(fixed.Add(fixed, quarterPi), fixedHalfPi(), new(big.Int))
	exact := new(big.Float).SetInt(remainder.Sub(remainder, quarterPi))
	r.high, _ = exact.SetMantExp(exact, -fractionBits).Float64()
	r.low, _ = exact.Sub(exact, big.NewFloat(r.high)).Float64()
	return r, int(n.Bit(1)<<1 | n.Bit(0))
}

// sin returns sin(quadrant·π/2 + r).
func sin(r extended, quadrant int) (result extended) {
	if square := r.mul(r).neg(); quadrant&1 == 0 {
		result = sinhSeries.evaluate(square).mul(r)
	} else {
		result = coshSeries.evaluate(square)
	}
	if quadrant&2 != 0 {
		return result.neg()
	}
	return result
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if isSpecial(x) {
		return math.Sin(x)
	}
	return sin(reduceAngle(x)).high
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if isSpecial(x) {
		return math.Cos(x)
	}
	r, quadrant := reduceAngle(x)
	return sin(r, quadrant+1).high
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if isSpecial(x) {
		return math.Tan(x)
	}
	r, quadrant := reduceAngle(x)
	return sin(r, quadrant).div(sin(r, quadrant+1)).high
}

// atan2 returns the angle of (x, y), for y ≥ 0 and a larger coordinate of about 1.
func atan2(y, x extended) float64 {
	if x.high < 0 {
		return halfPi.scale(1).sub(firstQuadrantAngle(y, x.neg())).high
	}
	return firstQuadrantAngle(y, x).high
}

func firstQuadrantAngle(y, x extended) extended {
	if y.high > x.high {
		return halfPi.sub(firstQuadrantAngle(x, y))
	}
	// Halving the angle twice makes its tangent small enough for the series.
	tangent := y.div(x)
	for range 2 {
		tangent = tangent.div(one.add(one.add(tangent.mul(tangent)).sqrt()))
	}
	return atanhSeries.evaluate(tangent.mul(tangent).neg()).mul(tangent).scale(2)
}

// tinyAngle is the magnitude below which an angle equals its sine and tangent.
const tinyAngle = 0x1p-500

// Atan2 returns the angle of the point (x, y), from −π to π.
func Atan2(y, x float64) float64 {
	if isSpecial(x) || isSpecial(y) {
		return math.Atan2(y, x)
	}
	if ratio := y / x; x > 0 && math.Abs(ratio) < tinyAngle {
		return ratio
	}
	_, exponent := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return math.Copysign(atan2(extend(math.Abs(y)).scale(-exponent), extend(x).scale(-exponent)), y)
}

// Atan returns the arctangent of x.
func Atan(x float64) float64 { return Atan2(x, 1) }

// complement returns √(1−x²), which is NaN for |x| > 1.
func complement(x float64) extended { return addExactly(1, -x).mul(addExactly(1, x)).sqrt() }

// Asin returns the arcsine of x.
func Asin(x float64) float64 {
	if math.Abs(x) < tinyAngle {
		return x
	}
	return math.Copysign(atan2(extend(math.Abs(x)), complement(x)), x)
}

// Acos returns the arccosine of x.
func Acos(x float64) float64 { return atan2(complement(x), extend(x)) }
