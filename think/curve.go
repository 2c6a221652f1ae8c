package think

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/wits-go/wits/internal/exact"
)

// Curve is a response curve: it maps 0..1 to 0..1. It gives the same bits on every
// platform. The zero Curve is y = x. Bad parameters are reported when a brain
// that uses the curve is compiled.
type Curve struct {
	text      string
	shape     func(x float64) float64
	errorText string
}

// newCurve returns a curve whose parameters must be finite, and meet the rule.
func newCurve(name string, valid bool, rule string, shape func(float64) float64, params ...float64) Curve {
	texts := make([]string, len(params))
	for i, p := range params {
		if texts[i] = fmt.Sprint(p); !finite(p) {
			valid, rule = false, "the parameters must be finite"
		}
	}
	c := Curve{text: name + "(" + strings.Join(texts, ", ") + ")", shape: shape}
	if !valid {
		c.shape, c.errorText = func(float64) float64 { return 0 }, rule
	}
	return c
}

// Linear is y = slope·x + intercept.
func Linear(slope, intercept float64) Curve {
	return newCurve("linear", true, "", func(x float64) float64 { return float64(slope*x) + intercept }, slope, intercept)
}

// Polynomial is y = x^exponent. Above 1 it rises late, and below 1 early.
func Polynomial(exponent float64) Curve {
	return newCurve("polynomial", exponent > 0, "the exponent must be positive",
		func(x float64) float64 { return exact.Pow(x, exponent) }, exponent)
}

// Logistic is y = 1 / (1 + e^(−steepness·(x − midpoint))), a soft step.
func Logistic(steepness, midpoint float64) Curve {
	return newCurve("logistic", steepness != 0, flat,
		func(x float64) float64 { return 1 / (1 + exact.Exp(float64(steepness*(midpoint-x)))) }, steepness, midpoint)
}

// Logit is y = midpoint + ln(x / (1 − x)) / steepness, the inverse of [Logistic]:
// steep at both ends and level between.
func Logit(steepness, midpoint float64) Curve {
	return newCurve("logit", steepness != 0, flat,
		func(x float64) float64 { return midpoint + exact.Log(x/(1-x))/steepness }, steepness, midpoint)
}

const flat = "the steepness must not be zero"

// Normal is y = e^(−(x − mean)² / (2·deviation²)), a bell whose top is 1.
func Normal(mean, deviation float64) Curve {
	return newCurve("normal", deviation > 0, "the deviation must be positive", func(x float64) float64 {
		z := (x - mean) / deviation
		return exact.Exp(float64(-0.5 * z * z))
	}, mean, deviation)
}

// Point is a corner of a [Piecewise] curve.
type Point struct{ X, Y float64 }

// Piecewise joins two or more points in the unit square, given from left to right,
// with straight lines, and is level beyond them. Two points with the same X make a
// step, at which the second one counts.
func Piecewise(points ...Point) Curve {
	points = slices.Clone(points)
	valid, params := len(points) >= 2, []float64(nil)
	for i, p := range points {
		valid = valid && p.X == clamp(p.X) && p.Y == clamp(p.Y) && (i == 0 || points[i-1].X <= p.X)
		params = append(params, p.X, p.Y)
	}
	return newCurve("piecewise", valid, "it needs two or more points within 0..1, from left to right", func(x float64) float64 {
		switch i := slices.IndexFunc(points, func(p Point) bool { return p.X > x }); i {
		case -1:
			return points[len(points)-1].Y
		case 0:
			return points[0].Y
		default:
			from, to := points[i-1], points[i]
			return from.Y + float64((to.Y-from.Y)*((x-from.X)/(to.X-from.X)))
		}
	}, params...)
}

// Inverted returns the curve upside down: 1 − y.
func (c Curve) Inverted() Curve {
	return Curve{"1 - " + c.String(), func(x float64) float64 { return 1 - c.At(x) }, c.errorText}
}

// At returns the curve's value. Both x and the result are clamped to 0..1, and NaN
// gives 0.
func (c Curve) At(x float64) float64 {
	if c.shape == nil || math.IsNaN(x) {
		return clamp(x)
	}
	return clamp(c.shape(clamp(x)))
}

// String returns the curve with its parameters, such as "logistic(10, 0.5)".
func (c Curve) String() string {
	if c.shape == nil {
		return "linear(1, 0)"
	}
	return c.text
}

// clamp returns the nearest number in 0..1, and 0 for NaN.
func clamp(x float64) float64 {
	switch {
	case x > 1:
		return 1
	case x > 0:
		return x
	}
	return 0
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
