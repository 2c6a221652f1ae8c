package inspect

import (
	"fmt"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/wire"
)

// breakpoints are those of the agent that the page shows.
type breakpoints struct {
	Agent string
	List  []breakpoint
}

type breakpoint struct {
	ID string `json:"id"`
	// On is a result of wire.Occasion.
	On string `json:"on"`
}

// hit is a breakpoint that has been reached. No other is until the page has seen it.
type hit struct {
	breakpoint
	Tick int `json:"tick"`
}

const maxBreakpoints = 100

func (b breakpoint) isAt(n *core.Node) bool {
	return n != nil && strings.HasSuffix(b.ID, n.Key) && n.ID() == b.ID
}

func (in *Inspector) setBreakpoints(all breakpoints) error {
	if len(all.List) > maxBreakpoints {
		return fmt.Errorf("there can be %d breakpoints at most", maxBreakpoints)
	}
	in.breakpoints, in.hit = all, nil
	return nil
}

// checkBreakpoints looks at the tick that has just been captured.
func (in *Inspector) checkBreakpoints() {
	track, tick := in.trace.Track(in.breakpoints.Agent), in.trace.End-1
	if in.hit != nil || track == nil || in.paused {
		return
	}
	frame, _ := track.At(tick)
	for i := range frame.Notes {
		n := &frame.Notes[i]
		occasion := wire.Occasion(n)
		for _, b := range in.breakpoints.List {
			if occasion != "" && b.On == occasion && (b.isAt(n.Node) || b.isAt(n.Target)) {
				in.hit, in.paused = &hit{b, tick}, in.options.Control
				return
			}
		}
	}
}
