package wire

import (
	"slices"
	"strconv"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/inspect/trace"
)

type frame struct {
	Brain  int     `json:"brain"`
	Time   float64 `json:"time"`
	Status string  `json:"status"`
	// Notes is null if they are those of the tick before, as they mostly are.
	Notes  []note  `json:"notes"`
	Active []int   `json:"active"`
	Stack  []goal  `json:"stack"`
	Board  []value `json:"board"`
}

type note struct {
	Kind   string `json:"kind"`
	Node   int    `json:"node,omitempty"`
	Target int    `json:"target,omitempty"`
	Status string `json:"status,omitempty"`
	// Number is text, because JSON has no infinity.
	Number string `json:"number,omitempty"`
	Event  string `json:"event,omitempty"`
	Text   string `json:"text,omitempty"`
	Value  string `json:"value,omitempty"`
	Sender string `json:"sender,omitempty"`
	On     string `json:"on,omitempty"`
	// Cause is that of the transition that was taken.
	Cause string `json:"cause,omitempty"`
}

type goal struct {
	Node     int    `json:"node"`
	Depth    int    `json:"depth"`
	State    string `json:"state"`
	Argument any    `json:"argument,omitempty"`
}

type value struct {
	Key      string `json:"key"`
	Type     string `json:"type"`
	Owner    int    `json:"owner"`
	Settable bool   `json:"settable"`
	Text     string `json:"text"`
}

// frames has nil for each tick in which the agent was not recorded.
func frames(track *trace.Track, first, end int) []*frame {
	page := make([]*frame, max(0, end-first))
	var before []trace.Note
	for i := range page {
		f, ok := track.At(first + i)
		if ok {
			page[i] = &frame{
				Brain: f.Brain.Number, Time: f.Time.Seconds(), Status: statusOf(f.Status),
				Active: each(f.Active, indexOf), Stack: each(f.Stack, goalOf), Board: each(f.Board, valueOf),
			}
			if before == nil || !slices.EqualFunc(f.Notes, before, sameButForTime) {
				page[i].Notes = each(f.Notes, noteOf)
			}
		}
		before = f.Notes
	}
	return page
}

func sameButForTime(a, b trace.Note) bool {
	a.Time = b.Time
	return a == b
}

func indexOf(n *core.Node) int {
	if n == nil {
		return 0
	}
	return n.Index
}

func statusOf(s core.Status) string {
	if s == 0 {
		return ""
	}
	return s.String()
}

func noteOf(n trace.Note) note {
	converted := note{
		Kind: n.Kind.String(), Node: indexOf(n.Node), Target: indexOf(n.Target), Status: statusOf(n.Status),
		Event: n.Event, Text: n.Text, Value: n.Value, On: Occasion(&n),
	}
	if n.Number != 0 {
		converted.Number = strconv.FormatFloat(n.Number, 'g', -1, 64)
	}
	if n.Kind == core.Transitioned && n.Node != nil && n.Number >= 0 && n.Number < float64(len(n.Node.Transitions)) {
		converted.Cause = n.Node.Transitions[int(n.Number)].Cause.String()
	}
	if n.Sender != 0 {
		converted.Sender = strconv.FormatUint(uint64(n.Sender), 10)
	}
	return converted
}

// Occasion names what a breakpoint on the note's node or target can wait for, if anything.
func Occasion(n *trace.Note) string {
	switch {
	case n.Kind == core.Started || n.Kind == core.Resumed:
		return "start"
	case n.Switch:
		return "switch"
	case (n.Kind == core.Checked || n.Kind == core.Stopped) && (n.Status == core.Success || n.Status == core.Failure):
		return n.Status.String()
	}
	return ""
}

var goalStates = map[goals.State]string{goals.Active: "running", goals.Suspended: "suspended", goals.Pending: "pending"}

func goalOf(e goals.Entry) goal { return goal{e.Node.Index, e.Depth, goalStates[e.State], e.Argument} }

func valueOf(v trace.Value) value {
	return value{v.Key.Name, v.Key.Type, indexOf(v.Key.Owner), v.Key.Settable, v.Text}
}
