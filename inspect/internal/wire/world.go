package wire

import (
	"math"
	"reflect"

	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/inspect/internal/outline"
	"github.com/wits-go/wits/inspect/trace"
)

const (
	// maxSummarized is how many agents have their doings beside their names.
	maxSummarized = 16
	// maxSamples is how many ticks an overview looks at.
	maxSamples = 600
)

type world struct {
	// Backdrop is null if it is that of the tick before.
	Backdrop []shape   `json:"backdrop"`
	Shapes   []shape   `json:"shapes"`
	Doings   []summary `json:"doings"`
}

type shape struct {
	Kind   trace.ShapeKind `json:"kind"`
	Color  trace.Color     `json:"color"`
	Points [][2]float32    `json:"points"`
	Size   float32         `json:"size"`
	Label  string          `json:"label,omitempty"`
	Agent  string          `json:"agent,omitempty"`
}

type summary struct {
	Agent string `json:"agent"`
	doing
}

// doing is the outermost and the innermost named node that is running.
type doing struct {
	Outer string `json:"outer"`
	Inner string `json:"inner"`
}

func worlds(t *trace.Trace, first, end int) []world {
	page := make([]world, max(0, end-first))
	var before []trace.Shape
	for i := range page {
		backdrop, shapes := t.Map(first + i)
		page[i].Shapes = each(shapes, shapeOf)
		if i == 0 || !reflect.DeepEqual(backdrop, before) {
			page[i].Backdrop, before = each(backdrop, shapeOf), backdrop
		}
		page[i].Doings = each(t.Tracks[:min(len(t.Tracks), maxSummarized)], func(k *trace.Track) summary {
			return summary{k.Name, doingOf(k.StackAt(first + i))}
		})
	}
	return page
}

func shapeOf(s trace.Shape) shape {
	points := each(s.Points, func(p trace.Point) [2]float32 { return [2]float32{finite(p.X), finite(p.Y)} })
	return shape{s.Kind, s.Color, points, finite(s.Size), s.Label, s.Agent}
}

func finite(x float64) float32 {
	if math.Abs(x) <= math.MaxFloat32 {
		return float32(x)
	}
	return 0
}

// doingOf follows the first branch, and passes over a root that has more below it.
func doingOf(stack goals.Stack) (d doing) {
	depth := 0
	for _, e := range stack {
		if e.State != goals.Active || e.Depth != depth {
			continue
		}
		d.Inner = outline.Title(e.Node)
		if depth == 0 || depth == 1 && stack[0].Node.Parent == nil {
			d.Outer = d.Inner
		}
		depth++
	}
	return d
}

type overview struct {
	End   int    `json:"end"`
	Spans []span `json:"spans"`
}

// span lasts until the next one.
type span struct {
	Tick int `json:"tick"`
	doing
}

func overviewOf(t *trace.Trace, track *trace.Track) overview {
	o := overview{End: t.End, Spans: []span{}}
	// Samples are on multiples of the stride, so they stay put as a game goes on.
	stride := 1
	for (t.End-t.First)/stride > maxSamples {
		stride *= 2
	}
	for tick := t.First; tick < t.End; tick += stride - tick%stride {
		if d := doingOf(track.StackAt(tick)); len(o.Spans) == 0 || d != o.Spans[len(o.Spans)-1].doing {
			o.Spans = append(o.Spans, span{tick, d})
		}
	}
	return o
}
