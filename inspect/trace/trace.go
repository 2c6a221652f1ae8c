package trace

import (
	"bytes"
	"cmp"
	"slices"
)

// Trace is a recording. It never changes, so any goroutine may read it.
type Trace struct {
	// First and End bound its ticks: First is the oldest, and End is one past the
	// newest. A recorder counts its captures from 0.
	First, End int
	Tracks     []*Track
	// Cut means that the file ended early, as after a crash. All whole ticks
	// before the cut are there.
	Cut bool

	backdrop, shapes column
}

// Track is the recording of one agent.
type Track struct {
	Name string
	// First and End bound the ticks in which the agent was recorded. There may be gaps.
	First, End int

	brains  map[int]*Brain // by number
	columns [sections]column
}

// The sections of a frame. The head is empty while the agent is not recorded.
const (
	headSection = iota
	notesSection
	activeSection
	stackSection
	boardSection
	hashesSection
	sections
)

// column is the encoded values that one section takes over time. Each is whole,
// so any tick is read without replaying others, and old ones can be dropped.
// Copies stay valid, because it changes only at its ends.
type column []change

type change struct {
	tick int
	data []byte
}

// find returns the position of the change that is in force at a tick, or -1.
func (c column) find(tick int) int {
	i, exact := slices.BinarySearchFunc(c, tick, func(c change, tick int) int { return cmp.Compare(c.tick, tick) })
	if exact {
		return i
	}
	return i - 1
}

// at returns the change that is in force at a tick.
func (c column) at(tick int) change {
	if i := c.find(tick); i >= 0 {
		return c[i]
	}
	return change{tick: -1}
}

// set gives the column a value from a tick on, which must be its latest.
func (c *column) set(tick int, data []byte) {
	var last []byte
	if n := len(*c); n > 0 {
		last = (*c)[n-1].data
	}
	if !bytes.Equal(last, data) {
		*c = append(*c, change{tick, bytes.Clone(data)})
	}
}

// trim drops what is no longer in force at a tick.
func (c *column) trim(first int) {
	for len(*c) > 1 && (*c)[1].tick <= first {
		*c = (*c)[1:]
	}
}

// Track returns the track with the given name, or nil.
func (t *Trace) Track(name string) *Track {
	if i := slices.IndexFunc(t.Tracks, func(k *Track) bool { return k.Name == name }); i >= 0 {
		return t.Tracks[i]
	}
	return nil
}

// Map returns the game's shapes at a tick: those of [Recorder.SetBackdrop], and
// those of [Recorder.SetShapes].
func (t *Trace) Map(tick int) (backdrop, shapes []Shape) {
	return decodeList(t.backdrop.at(tick).data, nil, (*decoder).shape), decodeList(t.shapes.at(tick).data, nil, (*decoder).shape)
}
