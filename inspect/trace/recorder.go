package trace

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// Agent is what can be recorded: an agent, or a member of a crowd.
type Agent interface {
	core.Agent
	Observe(core.Observer)
}

// Recorder records the agents that are added to it, and costs others nothing.
// Use it on the goroutine that ticks them, or their crowd, between ticks.
// Recording changes no result.
type Recorder struct {
	kept   Trace
	window int
	file   *writer // or nil
	closed bool

	taps             map[string]*tap
	tracks           map[string]*Track
	subjects         map[*engine.Program]*subject
	brains           map[int]*Brain // replaced, never changed, since traces share it
	described        int
	backdrop, shapes encoder
	scratch          [sections]encoder
}

// NewRecorder returns a recorder that writes to w, with one Write for each tick.
// A file needs no flushing then to survive a crash of the program.
func NewRecorder(w io.Writer) *Recorder {
	r := NewFlightRecorder(1)
	r.file = newWriter(w, 0)
	return r
}

// NewFlightRecorder returns a recorder that keeps so many of the latest ticks in
// memory, at least one, for [Recorder.Trace].
func NewFlightRecorder(ticks int) *Recorder {
	return &Recorder{
		window: max(ticks, 1), taps: map[string]*tap{}, tracks: map[string]*Track{},
		subjects: map[*engine.Program]*subject{}, brains: map[int]*Brain{},
	}
}

// Add starts recording an agent, at any point in its life. It takes the place of
// any other of that name, on the same track. The agent's own observer is
// still called, whether it is set before or after Add.
//
// After an agent's Reload, add the agent that it returned.
func (r *Recorder) Add(name string, a Agent) {
	if t := r.taps[name]; t != nil && t.isOn(a) {
		t.agent = a
		return
	}
	r.Remove(name)
	if !r.closed {
		r.taps[name] = newTap(a, r.subjectOf(a))
		r.track(name)
	}
}

// Remove stops recording the agent of the given name, if there is one. A member
// that leaves its crowd is removed without this.
func (r *Recorder) Remove(name string) {
	if t := r.taps[name]; t != nil {
		t.detach()
		delete(r.taps, name)
	}
}

// SetBackdrop sets the part of the game's map that seldom changes, such as walls.
func (r *Recorder) SetBackdrop(shapes []Shape) {
	r.backdrop.reset()
	r.backdrop.shapes(shapes)
}

// SetShapes sets the rest of the map, from the next capture on.
func (r *Recorder) SetShapes(shapes []Shape) {
	r.shapes.reset()
	r.shapes.shapes(shapes)
}

// Capture ends a tick of the trace: call it once in each frame of the game,
// after the agents have been ticked. Of an agent's notes since the last call,
// the first 65,536 are kept. After an error in writing, nothing more is written,
// and each call returns that error. After Close it does nothing.
//
// A panic in the host application's code, such as a [Namer] or a String, Error or
// MarshalBinary method, is returned as an error and recorded as a fault note. The
// tick is recorded without that result, and recording continues.
func (r *Recorder) Capture() (err error) {
	if r.closed {
		return nil
	}
	tick := r.kept.End
	r.kept.End++
	r.kept.First = max(0, r.kept.End-r.window)
	r.store(&r.kept.backdrop, tick, r.backdrop)
	r.store(&r.kept.shapes, tick, r.shapes)
	for _, k := range r.kept.Tracks {
		if panicErr := r.captureTrack(k, tick); panicErr != nil && err == nil {
			err = fmt.Errorf("recording %q: %w", k.Name, panicErr)
		}
	}
	if r.file != nil {
		r.file.tick(&r.kept, tick)
		err = cmp.Or(r.file.err, err)
	}
	r.kept.Tracks = slices.DeleteFunc(r.kept.Tracks, r.expire)
	return err
}

func (r *Recorder) store(c *column, tick int, data []byte) {
	c.set(tick, data)
	c.trim(r.kept.First)
}

func (r *Recorder) captureTrack(k *Track, tick int) (panicErr error) {
	for i := range r.scratch {
		r.scratch[i].reset()
	}
	if t := r.taps[k.Name]; t != nil {
		t.subject = r.subjectOf(t.agent)
		if gone := t.capture(&r.scratch); gone {
			r.Remove(k.Name)
		}
		k.End, panicErr = tick+1, t.reportPanic(&r.scratch[notesSection])
	}
	k.First, k.brains = max(k.First, r.kept.First), r.brains
	for i := range k.columns {
		r.store(&k.columns[i], tick, r.scratch[i])
	}
	return panicErr
}

// expire forgets a track if it has left the window.
func (r *Recorder) expire(k *Track) bool {
	if k.End > r.kept.First {
		return false
	}
	delete(r.tracks, k.Name)
	return true
}

func (r *Recorder) track(name string) {
	if r.tracks[name] == nil {
		r.tracks[name] = &Track{Name: name, First: r.kept.End, End: r.kept.End}
		r.kept.Tracks = append(r.kept.Tracks, r.tracks[name])
	}
}

func (r *Recorder) subjectOf(a Agent) *subject {
	program := bridge.Header(a.Context()).Program()
	s := r.subjects[program]
	if s == nil {
		// Each reload brings a new brain, so this is when old ones are let go.
		maps.DeleteFunc(r.subjects, func(_ *engine.Program, old *subject) bool { return old.seen < r.kept.First-1 })
		s = newSubject(program, r.described)
		r.subjects[program], r.brains = s, map[int]*Brain{}
		r.described++
		for _, s := range r.subjects {
			r.brains[s.brain.Number] = s.brain
		}
	}
	s.seen = r.kept.End
	return s
}

// Trace returns the ticks that a flight recorder holds now, without copying them.
// Of a recorder that writes, it returns the last tick.
func (r *Recorder) Trace() *Trace {
	t := r.kept
	t.Tracks = make([]*Track, 0, len(t.Tracks))
	for _, k := range r.kept.Tracks {
		if copied := *k; k.End > k.First {
			t.Tracks = append(t.Tracks, &copied)
		}
	}
	return &t
}

// Close captures what has happened since the last capture, if anything has, such
// as half a tick before a panic. It lets the agents go and ends the file, but
// does not close the writer.
func (r *Recorder) Close() (err error) {
	if r.closed {
		return nil
	}
	for _, t := range r.taps {
		if len(t.notes) > 0 {
			err = r.Capture()
			break
		}
	}
	for name := range r.taps {
		r.Remove(name)
	}
	if r.closed = true; r.file != nil {
		r.file.record(endRecord, nil)
		err = cmp.Or(err, r.file.flush())
	}
	return err
}
