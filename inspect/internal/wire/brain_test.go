package wire

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/think"
)

func TestEveryCurveIsReadBackFromItsText(t *testing.T) {
	for _, curve := range []think.Curve{
		{}, think.Linear(-0.5, 0.75), think.Polynomial(3), think.Logistic(10, 0.3).Inverted(), think.Logit(8, 0.5), think.Normal(0.4, 0.1),
		think.Piecewise(think.Point{X: 0.1, Y: 1}, think.Point{X: 0.5, Y: 0.2}, think.Point{X: 1, Y: 0.4}),
	} {
		parsed, ok := parseCurve(curve.String())
		require.True(t, ok, curve.String())
		for _, x := range []float64{0, 0.3, 0.6, 1} {
			assert.Equal(t, curve.At(x), parsed.At(x), curve.String())
		}
	}
}
