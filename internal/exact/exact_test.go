package exact

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestExpLogAndPowAgreeWithPackageMath(t *testing.T) {
	for x := -700.0; x < 700; x += 0.137 {
		require.InEpsilon(t, math.Exp(x), Exp(x), 1e-15, "exp(%v)", x)
		y := math.Exp(x)
		require.InEpsilon(t, math.Log(y), Log(y), 1e-15, "log(%v)", y)
	}
	for x := 0.001; x < 3; x += 0.00137 {
		require.InEpsilon(t, math.Log(x), Log(x), 1e-15, "log(%v)", x)
		for _, y := range []float64{0.3, 1, 2.5, 8, 9} {
			require.InEpsilon(t, math.Pow(x, y), Pow(x, y), 1e-13, "pow(%v, %v)", x, y)
		}
	}
}

func TestExpLogAndPowAtTheirEdges(t *testing.T) {
	inf := math.Inf(1)
	require.Equal(t, []float64{1, 0, 0, inf, inf}, []float64{Exp(0), Exp(-800), Exp(-inf), Exp(709.9), Exp(inf)})
	require.Equal(t, []float64{0, -inf, inf}, []float64{Log(1), Log(0), Log(inf)})
	require.Equal(t, []float64{0, 1, 1}, []float64{Pow(0, 0.5), Pow(1, 0.5), Pow(1, 1e300)})
	require.InEpsilon(t, -1074*math.Ln2, Log(math.SmallestNonzeroFloat64), 1e-15)
}
