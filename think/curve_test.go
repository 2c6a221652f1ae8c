package think_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"hash/fnv"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/think"
)

var update = flag.Bool("update", false, "rewrite the pictures of the curves in docs/curves")

var gallery = []struct {
	name   string
	curves []think.Curve
}{
	{"linear", []think.Curve{think.Linear(1, 0), think.Linear(2, -0.7), think.Linear(-0.5, 0.9)}},
	{"polynomial", []think.Curve{think.Polynomial(2), think.Polynomial(0.5), think.Polynomial(6).Inverted()}},
	{"logistic", []think.Curve{think.Logistic(10, 0.5), think.Logistic(40, 0.7), think.Logistic(-15, 0.3)}},
	{"logit", []think.Curve{think.Logit(10, 0.5), think.Logit(4, 0.5), think.Logit(-20, 0.3)}},
	{"normal", []think.Curve{think.Normal(0.5, 0.15), think.Normal(0.2, 0.05), think.Normal(1, 0.3)}},
	{"piecewise", []think.Curve{
		think.Piecewise([]think.Point{{0.1, 0}, {0.4, 1}, {1, 0.5}}...),
		think.Piecewise([]think.Point{{0.6, 0.1}, {0.6, 0.9}}...),
	}},
}

func TestCurvesFollowTheirFormulas(t *testing.T) {
	for x := 0.0; x <= 1; x += 1.0 / 256 {
		for want, curve := range map[*float64]think.Curve{
			new(2*x - 0.5):                               think.Linear(2, -0.5),
			new(math.Pow(x, 1.7)):                        think.Polynomial(1.7),
			new(1 - x*x*x):                               think.Polynomial(3).Inverted(),
			new(1 / (1 + math.Exp(-12*(x-0.4)))):         think.Logistic(12, 0.4),
			new(0.4 + math.Log(x/(1-x))/12):              think.Logit(12, 0.4),
			new(math.Exp(-(x - 0.3) * (x - 0.3) / 0.02)): think.Normal(0.3, 0.1),
			new(max(0.5, min(2*x, 1.5-x))):               think.Piecewise([]think.Point{{0.25, 0.5}, {0.5, 1}, {1, 0.5}}...),
			new(math.Floor(min(x, 0.75) + 0.5)):          think.Piecewise([]think.Point{{0.5, 0}, {0.5, 1}}...),
		} {
			require.InDelta(t, min(max(*want, 0), 1), curve.At(x), 1e-14, "%v at %v", curve, x)
		}
	}
}

func TestCurvesClampTheirInput(t *testing.T) {
	for _, kind := range gallery {
		for _, curve := range kind.curves {
			require.Equal(t, curve.At(0), curve.At(math.Inf(-1)))
			require.Equal(t, curve.At(1), curve.At(1.5))
			require.Zero(t, curve.At(math.NaN()))
		}
	}
}

func TestCurvesGiveTheSameBitsEverywhere(t *testing.T) {
	hash := fnv.New64a()
	for _, kind := range gallery {
		for _, curve := range kind.curves {
			for i := range 1001 {
				require.NoError(t, binary.Write(hash, binary.LittleEndian, curve.At(float64(i)/1000)))
			}
		}
	}
	require.Equal(t, "663fd329cd2756d7", fmt.Sprintf("%x", hash.Sum64()))
}

func TestPicturesOfTheCurvesAreCurrent(t *testing.T) {
	for _, kind := range gallery {
		path, want := filepath.Join("..", "docs", "curves", kind.name+".svg"), picture(kind.name, kind.curves)
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(want), 0o644))
		}
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, want, strings.ReplaceAll(string(got), "\r\n", "\n"), "run: go test ./think -update")
	}
}

// picture draws curves over the unit square, with a legend below.
func picture(name string, curves []think.Curve) string {
	const left, top, width, height, samples = 32, 14, 240, 150, 240
	styles := []string{`stroke="#0b62c4"`, `stroke="#c4500b" stroke-dasharray="7 4"`, `stroke="#1f7a45" stroke-dasharray="2 4"`}
	var svg strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	line(`<svg xmlns="http://www.w3.org/2000/svg" width="290" height="250" font-family="sans-serif" font-size="12" fill="#24292f">`)
	line(`<title>%s curves</title><rect width="290" height="250" rx="6" fill="#fff"/>`, name)
	for i, label := range []string{"0", "0.5", "1"} {
		x, y := left+i*width/2, top+height-i*height/2
		line(`<path d="M%d %dv%dM%d %dh%d" stroke="#d0d7de"/>`, x, top, height, left, y, width)
		line(`<text x="%d" y="%d" text-anchor="middle">%s</text>`, x, top+height+16, label)
		line(`<text x="%d" y="%d" text-anchor="end">%s</text>`, left-6, y+4, label)
	}
	for i, curve := range curves {
		var points []string
		for n := range samples + 1 {
			rise := float64(height * curve.At(float64(n)/samples))
			points = append(points, fmt.Sprintf("%d,%.1f", left+n*width/samples, top+height-rise))
		}
		y := top + height + 36 + 17*i
		line(`<path d="M%sM12 %dh26" fill="none" stroke-width="2" %s/>`, strings.Join(points, " "), y-4, styles[i])
		line(`<text x="46" y="%d">%v</text>`, y, curve)
	}
	line(`</svg>`)
	return svg.String()
}
