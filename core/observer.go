package core

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/wits-go/wits/internal/engine"
)

// Observer is notified of everything that an agent does, as it happens. It must not
// change the agent.
type Observer func(Note)

// Note is an observer notification: one thing that an agent did. Its Kind says which fields are set.
type Note struct {
	Kind   NoteKind
	Status Status
	Event  Event
	Time   time.Duration
	Node   *Node
	Target *Node
	Text   string
	Number float64
	Value  any
}

// NoteKind says what a [Note] is about.
type NoteKind uint8

const (
	// Ticked ends a tick, whose result is Status.
	Ticked NoteKind = iota + 1
	// Started means that Node, a behavior or a state, is starting.
	Started
	// Stopped means that Node has stopped, for the reason in Status.
	Stopped
	// Suspended means that Node has been paused.
	Suspended
	// Resumed means that Node is continuing.
	Resumed
	// Checked gives the Status of a Node that is never started or stopped: a
	// condition, or a sequence or selector inside a tree. The latter counts as
	// running while something below it is.
	Checked
	// Received means that Event, with the payload in Value, is about to be handled.
	Received
	// Consumed means that Node has consumed Event.
	Consumed
	// Transitioned means that the transition Text from Node to Target is being taken.
	Transitioned
	// Measured means that Node, a factor of a score, turned the input in Value
	// into Number.
	Measured
	// Scored gives the final score of Node as Number, and its target as Value.
	Scored
	// Chose means that Node, an arbiter, settled on Target (nil for nothing)
	// for the reason in Text.
	Chose
	// Changed means that the blackboard key Text now holds Value, or nil if it is unset.
	Changed
	// Faulted means that Node reported the error in Value.
	Faulted
	// Read means that Node, a condition or a score, found Value in the sense or key Text.
	Read
	// Logged means that Node wrote Text for whoever reads the trace.
	Logged
)

var noteNames = [...]string{
	"", "ticked", "started", "stopped", "suspended", "resumed", "checked", "received",
	"consumed", "transitioned", "measured", "scored", "chose", "changed", "faulted", "read", "logged",
}

// String returns the name of the constant in lower case.
func (k NoteKind) String() string {
	if k == 0 || int(k) >= len(noteNames) {
		return "note(" + strconv.Itoa(int(k)) + ")"
	}
	return noteNames[k]
}

// String returns the note as a line for a log, such as "1.5s stopped walk aborted".
func (n Note) String() string {
	words := []string{n.Time.String(), n.Kind.String()}
	add := func(has bool, word any) {
		if has {
			words = append(words, fmt.Sprint(word))
		}
	}
	add(n.Node != nil, n.Node)
	add(n.Target != nil, "→")
	add(n.Target != nil, n.Target)
	add(n.Event != Event{}, n.Event)
	add(n.Text != "", n.Text)
	add(n.Value != nil, n.Value)
	add(n.Kind == Measured || n.Kind == Scored, strconv.FormatFloat(n.Number, 'g', 4, 64))
	add(n.Status != 0, n.Status)
	return strings.Join(words, " ")
}

// Observed reports whether the agent has an observer. Check it before doing
// work to fill in a note.
func (c *Context) Observed() bool { return c.header().Flags&engine.Observed != 0 }

// Report stamps a note with the time and hands it to the observer, if there is one.
func (c *Context) Report(n Note) {
	if c.Observed() {
		n.Time = c.Now()
		c.header().Extra.Observer.(Observer)(n)
	}
}

// report keeps the building of a Note out of the callers' fast paths.
//
//go:noinline
func (c *Context) report(kind NoteKind, p *engine.CompiledNode, status Status) {
	c.Report(Note{Kind: kind, Node: nodeOf(p), Status: status})
}
