package crowd

import (
	"math/bits"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/runloop"
)

const (
	// MaxTickInterval is the maximum number of frames between two ticks of an agent.
	MaxTickInterval = 1000
	// clockHistoryLength is the number of frames whose clocks are stored, which covers the last
	// two ticks that a sleeping agent has skipped.
	clockHistoryLength = 2048
	// An agent is checked for idleness in its first eagerIdleCheckCount ticks after waking, when
	// its next timer changes, and otherwise once in idleCheckInterval ticks.
	eagerIdleCheckCount = 2
	idleCheckInterval   = 16
)

// lastTickFrame returns the latest frame, at or before frame, in which slot is scheduled. It wraps
// around if there is none. Adjacent slots are scheduled in different frames.
func lastTickFrame(frame uint64, slot uint32, interval uint16) uint64 {
	if interval == 1 {
		return frame
	}
	return frame - (frame+uint64(slot))%uint64(interval)
}

func nextTickFrame(frame uint64, slot uint32, interval uint16) uint64 {
	return lastTickFrame(frame, slot, interval) + uint64(interval)
}

// SetTickInterval schedules the member id once in every interval frames.
func (s *State) SetTickInterval(id core.ID, interval uint16) {
	s.SyncClock(id)
	member := s.findMember(id)
	member.TickInterval = interval
	switch {
	case member.NextTickFrame <= s.completedFrame: // an overdue tick stays scheduled
	case member.header.Status == 0: // it may have been spawned in this frame
		member.NextTickFrame = nextTickFrame(s.frame, slotOf(id), interval)
	default:
		member.NextTickFrame = nextTickFrame(s.completedFrame, slotOf(id), interval)
	}
}

// allocateBudget selects at most budget agents for this frame, round-robin from s.budgetCursor.
func (s *State) allocateBudget(budget int) {
	startShard, offset := s.budgetCursor/shardSize, s.budgetCursor%shardSize
	selectRange := func(sh *shard, from, until uint32) bool {
		remaining, last := sh.selectMembers(from, until, budget)
		if remaining < budget {
			budget, s.budgetCursor = remaining, (sh.slotOf(last)+1)%s.slotCount
			s.scheduleShard(sh.index)
		}
		return budget > 0
	}
	selectShard := func(sh *shard) bool { return selectRange(sh, 0, shardSize) }
	_ = len(s.shards) > 0 &&
		selectRange(s.shards[startShard], offset, shardSize) &&
		s.forEachAwakeShard(startShard+1, uint32(len(s.shards)), selectShard) &&
		s.forEachAwakeShard(0, startShard, selectShard) &&
		selectRange(s.shards[startShard], 0, offset)
}

// selectMembers selects the agents at indexes [from, until) whose tick is due, up to budget. It
// returns the remaining budget and the last selected index.
func (sh *shard) selectMembers(from, until uint32, budget int) (remaining int, last uint32) {
	frame := sh.crowd.frame
	forEachBit(sh.awake[:], from, until, func(i uint32) bool {
		if sh.members[i].NextTickFrame <= frame {
			sh.selected.add(i)
			budget, last = budget-1, i
		}
		return budget > 0
	})
	return budget, last
}

// tickMembers ticks the selected agents of the current phase whose tick is due. If it is called
// again after a panic, it resumes with the next agent.
func (sh *shard) tickMembers() {
	now, frame := sh.crowd.now, sh.crowd.frame
	var excluded slotBitset
	if sh.crowd.workers.serialShard == nil {
		excluded = sh.serial
	}
	for w := range sh.selected {
		later := sh.selected[w] & excluded[w]
		for word := sh.selected[w] &^ later; word != 0; {
			i := uint32(w*64+bits.TrailingZeros64(word)) % shardSize
			word &= word - 1
			member := &sh.members[i]
			if member.NextTickFrame > frame {
				continue
			}
			m, step, delta := member.header, now-member.ClockTime, now-member.LastTickTime
			sh.selected[w], sh.currentIndex, sh.clockOffset = word|later, i, member.ClockTime-m.Now
			member.LastTickTime, member.ClockTime, member.NextTickFrame = now, now, nextTickFrame(frame, sh.slotOf(i), member.TickInterval)
			due := m.Due
			if err := runloop.TickMember(m, step, delta); err != nil {
				sh.faults.add(core.ID(m.ID), err)
			}
			ticksSinceWake := member.TicksSinceWake
			member.TicksSinceWake++
			if (m.Due != due || ticksSinceWake < eagerIdleCheckCount || ticksSinceWake%idleCheckInterval == 0) && runloop.IsIdle(m) {
				sh.sleep(i)
			}
			word = sh.selected[w] &^ later // a write to a team may have woken further agents
		}
		sh.selected[w] = later
	}
}
