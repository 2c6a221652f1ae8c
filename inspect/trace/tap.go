package trace

import (
	"cmp"
	"fmt"
	"reflect"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/inspect/internal/values"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/keyinfo"
	"github.com/wits-go/wits/internal/statehash"
)

// Namer is an agent's own value that can name what a String method cannot, such as the
// number of a thing in its world. Traces use a name that is not empty in place of the value.
// A panic in NameOf is reported by [Recorder.Capture].
type Namer interface {
	NameOf(value any) string
}

// tap collects one agent's notes. It may run on a crowd's worker, so it touches
// nothing shared, and leaves formatting the values to the capture.
type tap struct {
	agent   Agent
	header  *engine.AgentHeader // as of the last capture
	now     time.Duration       // likewise
	subject *subject
	namer   Namer // or nil
	notes   []heard
	dropped int
	// panicErr is the first panic in the host application's code since the last capture.
	panicErr error
	choices  map[*core.Node]choice // by arbiter

	// The observer and tap that the agent had before.
	next     core.Observer
	under    *tap
	detached bool
}

type heard struct {
	core.Note
	sender core.ID
}

type choice struct {
	option *core.Node
	target string
}

func newTap(a Agent, s *subject) *tap {
	t := &tap{agent: a, header: bridge.Header(a.Context()), subject: s, choices: map[*core.Node]choice{}}
	extra := t.header.Extras()
	t.next, _ = extra.Observer.(core.Observer)
	t.under, _ = extra.Tap.(*tap)
	t.install(t.hear, t)
	return t
}

// install sets the agent's actual observer, and top as its topmost tap.
func (t *tap) install(observer core.Observer, top *tap) {
	extra := bridge.Header(t.agent.Context()).Extras()
	extra.Tap = nil // so that Observe does not call SetObserver
	if t.agent.Observe(observer); top != nil {
		extra.Tap = top
	}
}

// SetObserver replaces the observer below all taps. Agent.Observe calls it while
// the agent is being recorded.
func (t *tap) SetObserver(observer core.Observer) {
	for t.under != nil {
		t = t.under
	}
	t.next = observer
}

// isOn reports whether the tap hears an agent, as it does one that a reload has
// made of its own.
func (t *tap) isOn(a Agent) bool {
	top, _ := bridge.Header(a.Context()).Extras().Tap.(*tap)
	for top != nil && top != t {
		top = top.under
	}
	return top == t && a.Context().Observed()
}

// detach gives the agent its former observer back. While another recorder's tap
// lies on top, this one only passes notes on, and leaves with that.
func (t *tap) detach() {
	t.detached, t.notes = true, nil
	extra := bridge.Header(t.agent.Context()).Extras()
	for top, _ := extra.Tap.(*tap); top != nil && top.detached; top = top.under {
		t.install(top.next, top.under)
	}
}

func (t *tap) hear(n core.Note) {
	switch {
	case t.detached:
	case len(t.notes) >= maxNotes:
		t.dropped++
	default:
		t.keep(n)
	}
	if t.next != nil {
		t.next(n)
	}
}

func (t *tap) keep(n core.Note) {
	h := heard{Note: n}
	switch n.Kind {
	case core.Received:
		if m := t.current(); m != nil {
			h.sender = (*core.Context)(&m.Root).Sender()
		}
	case core.Checked, core.Measured, core.Scored:
		if n.Node != nil && t.subject.owns(n.Node) {
			t.readKeys(&n)
		}
	}
	t.notes = append(t.notes, h)
}

// current returns the agent's header, or nil if a reload has just replaced it.
func (t *tap) current() *engine.AgentHeader {
	if m := t.header.Root.Header(); m != nil && m.Flags&engine.Observed != 0 && m.Program() == t.subject.program {
		return m
	}
	return nil
}

// readKeys notes the values behind a result, before the tick can change them.
func (t *tap) readKeys(result *core.Note) {
	s := t.subject
	for _, key := range s.used[result.Node.Index] {
		if m := t.current(); m != nil {
			if f := keyinfo.RunningFrame(m, s.keys[key].Node); f != nil {
				read := core.Note{Kind: core.Read, Time: result.Time, Node: result.Node, Text: s.keys[key].Name(), Value: t.loadKey(key, f)}
				t.notes = append(t.notes, heard{Note: read})
			}
		}
	}
}

// capture encodes the agent's frame, and reports whether it has left its crowd.
func (t *tap) capture(out *[sections]encoder) (gone bool) {
	s, m := t.subject, bridge.Header(t.agent.Context())
	t.namer = nil
	if t.header = m; m.IsRemoved() {
		if len(t.notes) > 0 {
			t.now = t.notes[len(t.notes)-1].Time
		}
		out[headSection].head(s.brain.Number, t.now, core.Aborted, 0)
		t.encodeNotes(&out[notesSection], t.now)
		return true
	}
	t.now = m.Now
	t.namer, _ = reflect.TypeAssert[Namer](s.value.Value(&m.Root))
	var agentHash uint64
	if !t.callGuarded("a MarshalBinary method", func() { agentHash = statehash.HashAgent(m, s.hashes) }) {
		clear(s.hashes)
	}
	out[headSection].head(s.brain.Number, m.Now, core.Status(m.Status), agentHash)
	t.encodeNotes(&out[notesSection], m.Now)
	for index, hash := range s.hashes {
		if hash != 0 {
			out[hashesSection].nodeHash(index, hash)
		}
	}
	encodeKeys := func(f *engine.Frame, index int32) {
		for _, key := range s.declared[index] {
			out[boardSection].value(key, t.format(t.loadKey(key, f)))
		}
	}
	encodeKeys(&m.Root, 0)
	s.program.Root.Entry.Walk(&m.Root, engine.ParentsFirst, func(f *engine.Frame, p *engine.CompiledNode) bool {
		out[activeSection].int(int(p.Index))
		encodeKeys(f, p.Index)
		return true
	})
	stack := goals.StackOf(t.agent)
	for _, entry := range stack[:min(len(stack), maxStack)] {
		out[stackSection].goal(entry, t.format(entry.Argument))
	}
	return false
}

// callGuarded calls f, which runs code of the host application, and reports whether it returned.
func (t *tap) callGuarded(callee string, f func()) (returned bool) {
	err := values.CatchPanic(callee, f)
	t.panicErr = cmp.Or(t.panicErr, err)
	return err == nil
}

// reportPanic appends a fault note for panicErr, if any, and returns and clears it.
func (t *tap) reportPanic(notes *encoder) (err error) {
	if err, t.panicErr = t.panicErr, nil; err != nil {
		notes.note(&Note{Kind: core.Faulted, Time: t.now, Value: "recording: " + err.Error()}, t.now)
	}
	return err
}

// loadKey returns the value of a key in a frame, or nil if it is unset.
func (t *tap) loadKey(key int, f *engine.Frame) (result any) {
	t.callGuarded("the function that computes a key's default", func() {
		if value, set := t.subject.keys[key].Load((*core.Context)(f)); set {
			result = value
		}
	})
	return result
}

func (t *tap) format(value any) (text string) {
	if t.namer != nil && value != nil {
		if t.callGuarded("NameOf", func() { text = t.namer.NameOf(value) }); text != "" {
			return values.Shorten(text, values.Longest)
		}
	}
	text, err := values.Format(value)
	t.panicErr = cmp.Or(t.panicErr, err)
	return text
}

func (t *tap) encodeNotes(e *encoder, now time.Duration) {
	for i := range t.notes {
		h := &t.notes[i]
		n := Note{
			Kind: h.Kind, Status: h.Status, Time: h.Time, Number: h.Number, Sender: h.sender,
			Node: t.subject.translate(h.Node), Target: t.subject.translate(h.Target),
			Text: h.Text, Value: t.format(h.Value),
		}
		if err, ok := h.Value.(error); ok && n.Kind == core.Faulted {
			t.callGuarded("an Error method", func() { n.Value = values.Shorten(err.Error(), longestFault) })
		}
		if h.Event != (core.Event{}) {
			n.Event = h.Event.String()
		}
		if n.Kind == core.Chose {
			chosen := choice{n.Target, n.Value}
			n.Switch, t.choices[n.Node] = n.Status != core.Running && chosen != t.choices[n.Node], chosen
		}
		if (n.Node == nil) == (h.Node == nil) {
			e.note(&n, now)
		}
	}
	if t.dropped > 0 {
		e.note(&Note{Kind: core.Faulted, Time: now, Value: fmt.Sprintf("the recorder dropped %d notes of this tick", t.dropped)}, now)
	}
	clear(t.notes)
	t.notes, t.dropped = t.notes[:0], 0
}

// longestFault leaves room for the place and cause of an error.
const longestFault = 2000
