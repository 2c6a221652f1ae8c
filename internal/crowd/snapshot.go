package crowd

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// Snapshot is the state of a crowd between two ticks, without the agents' blocks, which
// [State.All] provides. It omits the worker count, which affects no result.
type Snapshot struct {
	// Frame is the tick count. Clocks has the end times of the latest frames, oldest first, so its
	// last element is the crowd's clock. Frame 0 ends at time 0.
	Frame  uint64
	Clocks []time.Duration
	// Budget is the maximum number of agents ticked in a frame, or 0. BudgetCursor is the next
	// slot to consider.
	Budget       int
	BudgetCursor uint32
	// Slots has every slot that was ever used. FreeSlots is a stack of the vacant ones.
	Slots     []Slot
	FreeSlots []uint32
	// Groups is sorted by ID.
	Groups []Group
	// Messages with equal due times are in delivery order. Posts have no due time yet.
	Messages, Posts []Envelope
	// ReceiptCounts has the number of receipts issued to the host application, and then to each shard.
	ReceiptCounts []uint64
}

// Slot is the state of one slot. A vacant one has only a Generation.
type Slot struct {
	Schedule
	IsOccupied, IsAsleep bool
}

// Group is a group and its members' slots.
type Group struct {
	ID      core.ID
	Members []uint32
}

// TakeSnapshot synchronizes the clocks of sleeping agents, and returns the crowd's state. The
// crowd must not be busy.
func (s *State) TakeSnapshot() *Snapshot {
	snapshot := &Snapshot{
		Frame: s.frame, Budget: s.Budget, BudgetCursor: s.budgetCursor,
		Slots: make([]Slot, s.slotCount), FreeSlots: slices.Clone(s.freeSlots),
	}
	for frame := s.frame - min(s.frame, clockHistoryLength-1); frame <= s.frame; frame++ {
		snapshot.Clocks = append(snapshot.Clocks, s.clocks[frame%clockHistoryLength])
	}
	for slot := range s.slotCount {
		sh, i := s.shardOf(slot), slot%shardSize
		if sh.isAsleep(i) {
			sh.syncClock(i, s.completedFrame)
		}
		snapshot.Slots[slot] = Slot{sh.members[i].Schedule, sh.members[i].header != nil, sh.isAsleep(i)}
	}
	for _, receipts := range s.queue.receiptIndexes {
		snapshot.ReceiptCounts = append(snapshot.ReceiptCounts, receipts.issuedCount)
	}
	for _, id := range slices.Sorted(maps.Keys(s.groups.members)) {
		snapshot.Groups = append(snapshot.Groups, Group{id, slices.Clone(s.groups.members[id])})
	}
	snapshot.Messages, snapshot.Posts = s.queue.save()
	return snapshot
}

func (q *messageQueue) save() (envelopes, posts []Envelope) {
	envelopes = slices.DeleteFunc(slices.Clone(q.pending), func(e Envelope) bool { return e.isCancelled() })
	for _, a := range slices.SortedFunc(slices.Values(q.delayedHeap.entries), heapEntry.compare) {
		envelopes = append(envelopes, q.delayed[a.key])
	}
	q.posts.Lock()
	defer q.posts.Unlock()
	return envelopes, slices.Clone(q.posts.envelopes)
}

// LoadSnapshot fills a new crowd from an untrusted snapshot. For each agent, in slot order,
// restore returns a block from [State.AllocateBlock] with its value and state set. The caller must
// then wake each agent whose state differs from the saved one. After an error the crowd is
// unusable.
func (s *State) LoadSnapshot(snapshot *Snapshot, restore func(id core.ID) (*engine.AgentHeader, error)) error {
	if s.slotCount > 0 || s.frame > 0 {
		return errors.New("the crowd is not new")
	}
	if err := snapshot.validate(); err != nil {
		return fmt.Errorf("the crowd's %w", err)
	}
	s.frame, s.completedFrame, s.now = snapshot.Frame, snapshot.Frame, snapshot.now()
	for age, clock := range snapshot.Clocks {
		s.clocks[(s.frame-uint64(len(snapshot.Clocks)-1-age))%clockHistoryLength] = clock
	}
	s.Budget, s.budgetCursor, s.freeSlots = snapshot.Budget, snapshot.BudgetCursor, slices.Clone(snapshot.FreeSlots)
	for i := range snapshot.Slots {
		if err := s.loadSlot(&snapshot.Slots[i], restore); err != nil {
			return err
		}
	}
	for _, sh := range s.shards {
		s.updateShardSchedule(sh)
	}
	for _, group := range snapshot.Groups {
		for _, slot := range group.Members {
			s.Join(makeID(slot, snapshot.Slots[slot].Generation), group.ID)
		}
	}
	return s.queue.load(snapshot)
}

func (s *State) loadSlot(saved *Slot, restore func(core.ID) (*engine.AgentHeader, error)) error {
	slot := s.addSlot()
	sh, i := s.shardOf(slot), slot%shardSize
	sh.members[i].Schedule = saved.Schedule
	if !saved.IsOccupied {
		return nil
	}
	m, err := restore(makeID(slot, saved.Generation))
	if err != nil {
		return err
	}
	sh.members[i].header = m
	s.memberCount++
	switch {
	case saved.IsHalted:
	case saved.IsAsleep:
		sh.sleep(i)
	default:
		sh.awake.add(i)
	}
	return nil
}

func (q *messageQueue) load(snapshot *Snapshot) error {
	for i := range snapshot.Messages {
		stored := q.store(&snapshot.Messages[i], snapshot.Messages[i].Due > snapshot.now())
		switch r := stored.receipt; {
		case r == 0:
		case r.issuer() >= uint64(len(q.receiptIndexes)) || r.count() > snapshot.ReceiptCounts[r.issuer()]:
			return errors.New("a message has a receipt that was never issued")
		default:
			q.receiptIndexes[r.issuer()].entries = append(q.receiptIndexes[r.issuer()].entries, stored)
		}
	}
	for i, receipts := range q.receiptIndexes {
		receipts.issuedCount = snapshot.ReceiptCounts[i]
		slices.SortFunc(receipts.entries, func(a, b receiptEntry) int { return a.compare(b.receipt) })
		if len(slices.CompactFunc(receipts.entries, func(a, b receiptEntry) bool { return a.receipt == b.receipt })) < len(receipts.entries) {
			return errors.New("two messages have the same receipt")
		}
	}
	q.posts.Lock()
	defer q.posts.Unlock()
	q.posts.envelopes = append(q.posts.envelopes, snapshot.Posts...)
	return nil
}

func (snapshot *Snapshot) now() time.Duration { return snapshot.Clocks[len(snapshot.Clocks)-1] }

// validate returns an error if the snapshot violates an invariant of a crowd.
func (snapshot *Snapshot) validate() error {
	slots := uint32(len(snapshot.Slots))
	switch {
	case snapshot.Frame > 1<<62 || uint64(len(snapshot.Clocks)) != min(snapshot.Frame+1, clockHistoryLength) ||
		!slices.IsSorted(snapshot.Clocks) || snapshot.Clocks[0] < 0 || snapshot.now() == engine.Never:
		return errors.New("clock is invalid")
	case snapshot.Budget < 0 || snapshot.BudgetCursor >= max(slots, 1):
		return errors.New("budget is invalid")
	case len(snapshot.ReceiptCounts) != 1+(len(snapshot.Slots)+shardSize-1)/shardSize || slices.Max(snapshot.ReceiptCounts) >= 1<<issuerShift:
		return errors.New("receipts are invalid")
	case len(snapshot.Messages) > MaxMessages || len(snapshot.Posts) > MaxPosts:
		return errors.New("message count exceeds the limit")
	}
	for i := range snapshot.Slots {
		if !snapshot.isValidSlot(&snapshot.Slots[i]) {
			return fmt.Errorf("slot %d is invalid", i)
		}
	}
	free := make([]bool, slots)
	for _, slot := range snapshot.FreeSlots {
		if slot >= slots || snapshot.Slots[slot].IsOccupied || free[slot] {
			return fmt.Errorf("slot %d is not free", slot)
		}
		free[slot] = true
	}
	return snapshot.validateGroups()
}

func (snapshot *Snapshot) isValidSlot(slot *Slot) bool {
	return slot.Generation <= maxGeneration && (!slot.IsOccupied ||
		slot.TickInterval >= 1 && slot.TickInterval <= MaxTickInterval &&
			0 <= slot.LastTickTime && slot.LastTickTime <= slot.ClockTime && slot.ClockTime <= snapshot.now() &&
			(!slot.IsAsleep || slot.NextTickFrame > snapshot.Frame))
}

func (snapshot *Snapshot) validateGroups() error {
	isMissing := func(slot uint32) bool {
		return uint64(slot) >= uint64(len(snapshot.Slots)) || !snapshot.Slots[slot].IsOccupied
	}
	for _, group := range snapshot.Groups {
		if !IsGroup(group.ID) || slices.ContainsFunc(group.Members, isMissing) {
			return fmt.Errorf("group %d is invalid", group.ID)
		}
	}
	return nil
}
