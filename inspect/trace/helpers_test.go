package trace_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/inspect/diagram"
	"github.com/wits-go/wits/inspect/internal/sample"
	"github.com/wits-go/wits/inspect/trace"
)

const step = 100 * time.Millisecond

func tick[T any](t testing.TB, r *trace.Recorder, agents ...*agent.Agent[T]) {
	for _, a := range agents {
		_, err := a.Tick(step)
		require.NoError(t, err)
	}
	require.NoError(t, r.Capture())
}

// play records a story that uses all of the format.
func play(t testing.TB, r *trace.Recorder) {
	guard := agent.MustCompile(sample.Hybrid()).Spawn(&sample.Guard{Health: 1, PackDistance: math.Inf(1)})
	other := agent.MustCompile(sample.Marked()).Spawn(&sample.Guard{})
	r.Add("guard", guard)
	r.SetBackdrop([]trace.Shape{{Kind: trace.Rect, Points: []trace.Point{{0, 0}, {8, 0.5}}}})
	story := map[int]func(){
		1:  func() { require.NoError(t, guard.Send(sample.Noise.With(blackboard.Vec{X: 1.5, Y: -2}))) },
		2:  func() { r.Add("other", other) },
		3:  func() { require.NoError(t, guard.Send(sample.Alarm)) },
		4:  func() { guard.Value().Awake = true; require.NoError(t, guard.Send(sample.Alarm)) },
		5:  func() { r.Remove("other") },
		6:  func() { require.NoError(t, sample.Ammo.Set(guard, 3)) },
		7:  func() { guard.Value().Health = 0.5 },
		8:  func() { r.Add("other", other) },
		10: func() { guard.Value().PackDistance = 0.25 },
	}
	for i := range 14 {
		if event := story[i]; event != nil {
			event()
		}
		r.SetShapes([]trace.Shape{{Kind: trace.Circle, Color: trace.Blue, Points: []trace.Point{{float64(i / 2), 1}}, Size: 0.5, Label: "G", Agent: "guard"}})
		tick(t, r, guard, other)
	}
	require.NoError(t, r.Close())
}

func recorded(t testing.TB) []byte {
	var file bytes.Buffer
	play(t, trace.NewRecorder(&file))
	return file.Bytes()
}

func read(t testing.TB, file []byte) *trace.Trace {
	recording, err := trace.Read(bytes.NewReader(file))
	require.NoError(t, err)
	return recording
}

func written(t testing.TB, recording *trace.Trace) []byte {
	var file bytes.Buffer
	n, err := recording.WriteTo(&file)
	require.NoError(t, err)
	require.Equal(t, int64(file.Len()), n)
	return file.Bytes()
}

// dump returns all that a range of ticks holds.
func dump(recording *trace.Trace, first, end int) string {
	var out strings.Builder
	shown := map[*trace.Brain]bool{}
	for tick := first; tick < end; tick++ {
		backdrop, shapes := recording.Map(tick)
		fmt.Fprintln(&out, "tick", tick, backdrop, shapes)
		for _, track := range recording.Tracks {
			if f, ok := track.At(tick); ok {
				if !shown[f.Brain] {
					shown[f.Brain] = true
					dumpBrain(&out, f.Brain)
				}
				dumpFrame(&out, track.Name, f)
			}
		}
	}
	return out.String()
}

func dumpBrain(out *strings.Builder, b *trace.Brain) {
	out.WriteString(diagram.Text(b.Graph()))
	for _, n := range b.Nodes[1:] {
		fmt.Fprintf(out, "%d %q %v\n", n.Index, n.ID(), n.Source)
	}
	for _, key := range b.Keys {
		fmt.Fprintf(out, "%q %s %v %v\n", key.Name, key.Type, key.Owner, key.Settable)
	}
}

func dumpFrame(out *strings.Builder, name string, f trace.Frame) {
	fmt.Fprintf(out, "%s %v %v %x %q\n  %q\n", name, f.Time, f.Status, f.Hash, f.Active, f.Stack)
	for _, v := range f.Board {
		fmt.Fprintf(out, "  %q = %s\n", v.Key.Name, v.Text)
	}
	for _, n := range f.Notes {
		fmt.Fprintf(out, "  %q %v %v %v\n", n, n.Number, n.Switch, n.Sender)
	}
}
