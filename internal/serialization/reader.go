package serialization

import (
	"math"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/codec"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/state"
)

// Reader deserializes records from untrusted data.
type Reader struct {
	codec.Reader
	// Teams has the teams that records may name. A link to a nil team is skipped.
	Teams map[string]*engine.AgentHeader
	// Drops receives the components of values that the target types lack.
	Drops DropReporter
	// Version is the format version of the records.
	Version int

	// excessBytes is the sum of the ExcessBytes of the blocks read, limited to maxExcessBytes.
	excessBytes, maxExcessBytes int64
}

// DropReporter is notified of each dropped component, such as "field Speed", of a
// field's value, or of a message or a user's value if field is nil.
type DropReporter interface {
	AddDroppedComponent(field *state.Field, description string)
}

// Start sets the input to data. A forged schema can declare blocks of any size, so their total
// excess is limited in proportion to len(data).
func (r *Reader) Start(data []byte) {
	r.Open(data)
	r.maxExcessBytes = 64<<20 + 256*int64(len(data))
}

// End returns the first error. Unread bytes are an error too.
func (r *Reader) End() error {
	r.CheckValid(r.RemainingBytes() == 0, "end")
	return r.Err
}

// ReadRecord deserializes a record into m, which must have no state, and returns its team links.
// It runs no hook. After an error m is unusable.
func (r *Reader) ReadRecord(p *state.Plan, m *engine.AgentHeader) (teams []state.TeamLink) {
	m.Status = uint8(r.ReadBounded(uint64(core.Aborted), "status"))
	m.Now = time.Duration(r.ReadBounded(uint64(engine.Never-1), "clock"))
	m.Delta = time.Duration(r.ReadBounded(uint64(engine.Never-1), "time step"))
	m.Seed(0) // clears the seed slot
	m.Rand = r.ReadFixed64()
	r.readMailbox(m)
	for r.ReadBool() {
		key, name := r.ReadInternedString(), r.ReadInternedString()
		if team, ok := r.Teams[name]; !ok {
			r.Fail("%w: the agent is in the team %q; pass it with snapshot.Team", codec.ErrMismatch, name)
		} else if team != nil {
			teams = append(teams, state.TeamLink{Key: key, Team: team})
		}
	}
	r.ReportDropped(nil)
	r.readBlock(p.Root, &m.Root)
	state.UpdateFlags(m)

	var root, expected engine.Position
	if entry := p.Program.Root.Entry; entry != nil {
		root = *entry.Of(&m.Root)
	}
	if m.Flags |= engine.Inactive; core.Status(m.Status) == core.Running {
		m.Flags, expected = m.Flags&^engine.Inactive, engine.At(0)
		if reason := root.StopReason(); reason != 0 && reason != engine.AbortedReason {
			expected.SetStopReason(reason)
		}
	}
	r.CheckValid(r.Err != nil || root == expected && p.Validate(m, nil), "state of a behavior")
	return teams
}

func (r *Reader) readMailbox(m *engine.AgentHeader) {
	var waiting []engine.Message
	for n := r.ReadLength(); n > 0 && r.Err == nil; n-- {
		waiting = append(waiting, r.ReadQueuedMessage())
	}
	if m.Requeue(nil, waiting...); r.Version == 1 {
		return
	}
	for i := range waiting {
		m.Origins()[i].DeferredBy = int32(r.ReadBounded(uint64(len(m.Program().Nodes)-1), "deferring node of a message"))
	}
	mailState := engine.MailState{Blocked: r.ReadBool(), RootLateness: time.Duration(r.ReadBounded(uint64(m.Now)+1, "lateness of the root"))}
	if r.CheckValid(!mailState.Blocked || len(waiting) > 0, "state of the mailbox") && mailState != (engine.MailState{}) {
		m.Mailbox().MailState = mailState
	}
}

// ReportDropped passes r.Dropped to r.Drops, as components of field, which may be nil.
func (r *Reader) ReportDropped(field *state.Field) {
	if len(r.Dropped) == 0 {
		return
	}
	for description := range r.Dropped {
		r.Drops.AddDroppedComponent(field, description)
	}
	clear(r.Dropped)
}

func (r *Reader) readBlock(b *state.Block, frame *engine.Frame) {
	r.excessBytes += b.ExcessBytes
	r.CheckValid(r.excessBytes <= r.maxExcessBytes, "size of the brain")
	for next := 0; ; {
		step := int(r.ReadBounded(uint64(len(b.Serialized)-next), "slot"))
		if step == 0 {
			return
		}
		next += step
		switch f := b.Serialized[next-1]; {
		case f.Cursor != nil:
			r.readCursor(f, frame)
		case f.Timer != nil:
			r.readTimer(f.Timer, frame)
		case f.Queue != nil:
			r.readQueue(f, frame)
		default:
			if r.ReadValue(f.SavedDescriptor, f.Descriptor, f.Ref(frame)); f.Descriptor == nil {
				*engine.As[state.DroppedValue](f.Ref(frame)) = true
			}
			if r.Err != nil {
				r.WrapError(f.String())
				return
			}
			if len(r.Dropped) > 0 {
				r.ReportDropped(f)
			}
		}
	}
}

func (r *Reader) readCursor(f *state.Field, frame *engine.Frame) {
	member, runState, flags := r.decodePosition(r.ReadUint() - 1)
	isValidRunState := runState == suspended || runState == running && f.Role != state.HistoryRole || runState == suspendedWithOwner && f.Cursor.SuspendOnStop
	if r.CheckValid(member < uint64(len(f.Cursor.Members)) && isValidRunState && (f.Cursor.Lane != nil || flags == runStateFlags[runState]), "position") {
		*engine.As[engine.Position](f.Ref(frame)) = flags.WithMember(int(member))
	}
}

func (r *Reader) readTimer(t *engine.Timer, frame *engine.Frame) {
	switch now := frame.Header().Now; r.ReadUint() {
	case timerActive:
		remaining := time.Duration(r.ReadInt())
		if order := r.ReadBounded(math.MaxUint32, "timer"); r.CheckValid(-now <= remaining && remaining <= engine.Never-now, "timer") {
			t.SetAt(frame, now+remaining, order)
		}
	case timerPaused:
		*t.Of(frame) = ^engine.TimerState(r.ReadBounded(uint64(engine.Never), "timer"))
	default:
		r.CheckValid(false, "timer")
	}
}

func (r *Reader) readQueue(f *state.Field, frame *engine.Frame) {
	list := f.Queue.Of(frame)
	n := r.ReadLength()
	r.CheckValid(n <= engine.MaxQueued, "number of goals")
	for ; n > 0 && r.Err == nil; n-- {
		kind, runState, flags := r.decodePosition(r.ReadUint())
		if !r.CheckValid(kind < uint64(len(f.Kinds)) && runState != suspendedWithOwner && (runState != running || list.Running == nil), "goal") {
			return
		}
		at := flags.WithMember(0)
		if runState == notStarted {
			at = 0
		}
		r.readBlock(f.Kinds[kind], &state.AppendInstance(f.Queue, frame, int(kind), at).Frame)
	}
}
