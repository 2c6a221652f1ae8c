// Package serialization writes and reads the record of an agent or a team: its header,
// mailbox, team links and slots. docs/snapshot-format.md specifies the format.
package serialization

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/codec"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/state"
)

// Writer serializes records. Equal states give equal bytes.
type Writer struct {
	codec.Writer
	// TeamNames has the name of each team that an agent may be linked to.
	TeamNames map[*engine.AgentHeader]string
	// Observer, if set, is notified of the bytes that encode the state of each node.
	Observer NodeObserver

	header *engine.AgentHeader
	// ranks has, for each timer heap entry, the number of entries with the same due time that fire
	// before it.
	ranks, order []int
}

// NodeObserver receives the encoded state of a node, in parts. field is nil for the agent's
// header and for the position of a queue's instance.
type NodeObserver interface {
	ObserveBytes(nodeIndex int32, field *state.Field, data []byte)
}

// notifyObserver passes the bytes from the offset start on to the observer, if any.
func (w *Writer) notifyObserver(nodeIndex int32, field *state.Field, start int) {
	if w.Observer != nil {
		w.Observer.ObserveBytes(nodeIndex, field, w.Bytes[start:])
	}
}

// The tags of a timer's state.
const (
	timerActive = iota + 1
	timerPaused
)

// WriteRecord writes an agent's record.
func (w *Writer) WriteRecord(p *state.Plan, m *engine.AgentHeader) {
	w.header = m
	w.rankTimers()
	w.WriteUint(uint64(m.Status))
	w.WriteUint(uint64(m.Now))
	w.WriteUint(uint64(m.Delta))
	w.WriteFixed64(m.Rand)
	w.writeMailbox()
	w.writeTeamLinks(p)
	w.notifyObserver(0, nil, 0)
	w.writeBlock(p.Root, &m.Root)
	w.header = nil
}

func (w *Writer) rankTimers() {
	timerHeap := w.header.TimerHeap()
	w.ranks, w.order = w.ranks[:0], w.order[:0]
	for i := range timerHeap {
		w.ranks, w.order = append(w.ranks, 0), append(w.order, i)
	}
	if len(timerHeap) < 2 {
		return
	}
	slices.SortFunc(w.order, func(i, j int) int {
		return cmp.Or(cmp.Compare(timerHeap[i].Due, timerHeap[j].Due), cmp.Compare(timerHeap[i].Seq, timerHeap[j].Seq))
	})
	for n, i := range w.order[1:] {
		if before := w.order[n]; timerHeap[before].Due == timerHeap[i].Due {
			w.ranks[i] = w.ranks[before] + 1
		}
	}
}

func (w *Writer) writeMailbox() {
	waiting := w.header.Waiting()
	w.WriteUint(uint64(len(waiting)))
	for i := range waiting {
		w.WriteMessage(&waiting[i])
	}
	for _, origin := range w.header.Origins() {
		w.WriteUint(uint64(origin.DeferredBy))
	}
	var mailState engine.MailState
	if w.header.Mail != nil {
		mailState = w.header.Mail.MailState
	}
	w.WriteBool(mailState.Blocked)
	w.WriteUint(uint64(mailState.RootLateness))
}

// writeTeamLinks writes the name of each key that is linked to a team, and the team's name or, for
// a hash, its values.
func (w *Writer) writeTeamLinks(p *state.Plan) {
	for _, sharedKey := range p.SharedKeys {
		team := sharedKey.Team(w.header)
		if team == nil {
			continue
		}
		w.WriteBool(true)
		w.WriteInternedString(sharedKey.Name())
		if w.IsHashing {
			observer := w.Observer
			w.Observer = nil
			w.writeBlock(state.PlanOf(team.Program()).Root, &team.Root)
			w.Observer = observer
			continue
		}
		name, ok := w.TeamNames[team]
		if w.WriteInternedString(name); !ok {
			w.Fail("key %q is shared with a team; name the team with snapshot.Team", sharedKey.Name())
		}
	}
	w.WriteBool(false)
}

// writeBlock writes each nonzero field, preceded by the difference from the previous one's index.
func (w *Writer) writeBlock(b *state.Block, frame *engine.Frame) {
	last := -1
	for i, f := range b.Serialized {
		if f.Refresh != nil {
			if w.IsHashing { // the value depends on goroutine scheduling
				continue
			}
			f.Refresh(frame)
		}
		at := f.Ref(frame)
		if at.IsZero(f.Size) || w.Err != nil {
			continue
		}
		start := len(w.Bytes)
		w.WriteUint(uint64(i - last))
		value := len(w.Bytes)
		switch {
		case f.Cursor != nil:
			position := *engine.As[engine.Position](at)
			w.WriteUint(encodePosition(position.Member(), position) + 1)
		case f.Timer != nil:
			w.writeTimer(*engine.As[engine.TimerState](at))
		case f.Queue != nil:
			w.WriteUint(uint64(engine.As[engine.List](at).Len))
		case f.Refresh != nil: // a restored agent requests an omitted value again
			w.WriteOptionalValue(f.Descriptor, at)
		default:
			if w.WriteValue(f.Descriptor, at); w.Err != nil {
				w.Err = &core.Error{Node: bridge.Node(f.Owner), Err: fmt.Errorf("%s: %w", f.Name, w.Err)}
			}
		}
		if codec.AllZero(w.Bytes[value:]) { // only padding or skipped fields were nonzero
			w.Bytes = w.Bytes[:start]
			continue
		}
		last = i
		w.notifyObserver(f.Owner.Index, f, value)
		if f.Queue != nil {
			w.writeInstances(f, engine.As[engine.List](at))
		}
	}
	w.WriteUint(0)
}

func (w *Writer) writeTimer(timerState engine.TimerState) {
	if timerState < 0 {
		w.WriteUint(timerPaused)
		w.WriteUint(uint64(^timerState))
		return
	}
	w.WriteUint(timerActive)
	w.WriteInt(int64(w.header.Extra.TimerHeap[timerState-1].Due - w.header.Now))
	w.WriteUint(uint64(w.ranks[timerState-1]))
}

// writeInstances writes the kind, the run state and the block of each instance in list.
func (w *Writer) writeInstances(f *state.Field, list *engine.List) {
	for in := list.First; in != nil; in = in.Next {
		kind, start := in.Layout().KindIndex, len(w.Bytes)
		w.WriteUint(encodePosition(kind, *in.Layout().Entry.Of(&in.Frame)))
		w.notifyObserver(f.Owner.Index, nil, start)
		w.writeBlock(f.Kinds[kind], &in.Frame)
	}
}
