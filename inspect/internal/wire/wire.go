// Package wire cuts a trace into the pieces of JSON that the inspector's page
// reads, from a server or from within itself. web/types.js describes them too.
package wire

import (
	"fmt"

	"github.com/wits-go/wits/inspect/internal/drawing"
	"github.com/wits-go/wits/inspect/trace"
)

// PageSize is the number of ticks in a page. web/history.js has the same.
const PageSize = 16

// Query says what a view is wanted of.
type Query struct {
	Agent  string
	Tick   int
	Folded map[int]bool
}

// View returns one of these:
//
//	frames    the agent's frames, from the tick to the end of its page
//	world     the map, and what agents are doing, likewise
//	overview  what the agent is doing throughout
//	brain     the brain that the agent has at the tick
//	diagram   that brain as SVG
func View(t *trace.Trace, view string, q Query) (any, error) {
	end, track := min(t.End, (q.Tick/PageSize+1)*PageSize), t.Track(q.Agent)
	if track == nil {
		track = new(trace.Track)
	}
	switch view {
	case "frames":
		return frames(track, q.Tick, end), nil
	case "world":
		return worlds(t, q.Tick, end), nil
	case "overview":
		return overviewOf(t, track), nil
	case "brain", "diagram":
		f, ok := track.At(q.Tick)
		if !ok {
			return nil, fmt.Errorf("the history does not hold tick %d of %q", q.Tick, q.Agent)
		}
		if view == "brain" {
			return describe(f.Brain), nil
		}
		picture, err := drawing.Draw(f.Brain.Graph(), drawing.Options{Folded: q.Folded, Interactive: true})
		return string(picture), err
	}
	return nil, fmt.Errorf("there is no view %q", view)
}

// each returns a list that is never null in JSON.
func each[A, B any](list []A, convert func(A) B) []B {
	converted := make([]B, len(list))
	for i, a := range list {
		converted[i] = convert(a)
	}
	return converted
}
