package crowd

import (
	"math"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/codec"
)

// The encoded flags of a Slot.
const (
	occupiedFlag = 1 << iota
	asleepFlag
	haltedFlag
)

// WriteSnapshot serializes snapshot. Times and frames are delta-encoded, so that most are short varints.
func WriteSnapshot(w *codec.Writer, snapshot *Snapshot) {
	w.WriteUint(snapshot.Frame)
	var now time.Duration
	writeList(w, snapshot.Clocks, func(clock *time.Duration) {
		w.WriteUint(uint64(*clock - now))
		now = *clock
	})
	w.WriteUint(uint64(snapshot.Budget))
	w.WriteUint(uint64(snapshot.BudgetCursor))
	writeList(w, snapshot.Slots, func(s *Slot) {
		w.WriteUint(uint64(s.Generation))
		if w.WriteUint(s.encodeFlags()); s.IsOccupied {
			w.WriteUint(uint64(s.TickInterval))
			w.WriteUint(uint64(s.TicksSinceWake))
			w.WriteInt(int64(s.NextTickFrame - snapshot.Frame))
			w.WriteUint(uint64(now - s.LastTickTime))
			w.WriteUint(uint64(now - s.ClockTime))
		}
	})
	slot := func(slot *uint32) { w.WriteUint(uint64(*slot)) }
	writeList(w, snapshot.FreeSlots, slot)
	writeList(w, snapshot.Groups, func(g *Group) {
		w.WriteFixed64(uint64(g.ID))
		writeList(w, g.Members, slot)
	})
	for _, envelopes := range [][]Envelope{snapshot.Messages, snapshot.Posts} {
		writeList(w, envelopes, func(e *Envelope) {
			w.WriteUint(uint64(e.To))
			w.WriteUint(uint64(e.Due))
			w.WriteUint(uint64(e.Receipt))
			w.WriteMessage(&e.Message)
		})
	}
	writeList(w, snapshot.ReceiptCounts, func(n *uint64) { w.WriteUint(*n) })
}

func (s *Slot) encodeFlags() (flags uint64) {
	for bit, isSet := range [...]bool{s.IsOccupied, s.IsAsleep, s.IsHalted} {
		if isSet {
			flags |= 1 << bit
		}
	}
	return flags
}

func writeList[E any](w *codec.Writer, list []E, write func(*E)) {
	w.WriteUint(uint64(len(list)))
	for i := range list {
		write(&list[i])
	}
}

// ReadSnapshot is the inverse of WriteSnapshot. State.LoadSnapshot validates the result.
func ReadSnapshot(r *codec.Reader) *Snapshot {
	snapshot := &Snapshot{Frame: r.ReadUint()}
	var now time.Duration
	snapshot.Clocks = readList(r, func(clock *time.Duration) {
		now += time.Duration(r.ReadUint())
		*clock = now
	})
	slot := func(slot *uint32) { *slot = uint32(r.ReadBounded(math.MaxUint32, "slot of the crowd")) }
	snapshot.Budget = int(min(r.ReadUint(), math.MaxInt))
	slot(&snapshot.BudgetCursor)
	snapshot.Slots = readList(r, func(s *Slot) {
		s.Generation = uint32(r.ReadBounded(math.MaxUint32, "generation"))
		if flags := r.ReadBounded(occupiedFlag|asleepFlag|haltedFlag, "slot of the crowd"); flags&occupiedFlag != 0 {
			s.IsOccupied, s.IsAsleep, s.IsHalted = true, flags&asleepFlag != 0, flags&haltedFlag != 0
			s.TickInterval, s.TicksSinceWake = uint16(r.ReadBounded(math.MaxUint16, "tick interval")), uint8(r.ReadBounded(math.MaxUint8, "tick count"))
			s.NextTickFrame = snapshot.Frame + uint64(r.ReadInt())
			s.LastTickTime, s.ClockTime = now-time.Duration(r.ReadUint()), now-time.Duration(r.ReadUint())
		}
	})
	snapshot.FreeSlots = readList(r, slot)
	snapshot.Groups = readList(r, func(g *Group) { g.ID, g.Members = core.ID(r.ReadFixed64()), readList(r, slot) })
	readEnvelope := func(e *Envelope) {
		e.To, e.Due = core.ID(r.ReadUint()), time.Duration(r.ReadBounded(math.MaxInt64, "due time of a message"))
		e.Receipt, e.Message = Receipt(r.ReadUint()), r.ReadQueuedMessage()
	}
	snapshot.Messages, snapshot.Posts = readList(r, readEnvelope), readList(r, readEnvelope)
	snapshot.ReceiptCounts = readList(r, func(n *uint64) { *n = r.ReadUint() })
	return snapshot
}

// readList reads a length and the elements. The remaining input bounds the length, and so the allocation.
func readList[E any](r *codec.Reader, read func(*E)) []E {
	list := make([]E, r.ReadLength())
	for i := 0; i < len(list) && r.Err == nil; i++ {
		read(&list[i])
	}
	return list
}
