package crowd

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

func (sh *shard) sleep(i uint32) {
	sh.awake.remove(i)
	member := &sh.members[i]
	if m := member.header; m.Due != engine.Never {
		sh.wakeTimes.set(int32(i), engine.Later(member.ClockTime, m.Due-m.Now), 0)
	}
}

// wake resets the idle check of the agent at index i and wakes it. It reports whether the agent
// was asleep.
func (sh *shard) wake(i uint32) bool {
	member := &sh.members[i]
	member.TicksSinceWake = 0
	if !sh.isAsleep(i) {
		return false
	}
	sh.syncClock(i, sh.crowd.completedFrame)
	sh.wakeTimes.remove(int32(i))
	sh.awake.add(i)
	return true
}

func (sh *shard) isAsleep(i uint32) bool {
	return !sh.awake.has(i) && sh.members[i].header != nil && !sh.members[i].IsHalted
}

func (sh *shard) wakeDue() {
	for i, ok := sh.wakeTimes.pop(sh.crowd.now); ok; i, ok = sh.wakeTimes.pop(sh.crowd.now) {
		sh.wake(uint32(i))
	}
}

// syncClock advances a sleeping agent's clock as its skipped ticks, up to and including frame, would have.
func (sh *shard) syncClock(i uint32, frame uint64) {
	s, member := sh.crowd, &sh.members[i]
	if frame < member.NextTickFrame {
		return
	}
	tickFrame := lastTickFrame(frame, sh.slotOf(i), member.TickInterval)
	before, at := member.LastTickTime, s.clocks[tickFrame%clockHistoryLength]
	if tickFrame > member.NextTickFrame {
		before = s.clocks[(tickFrame-uint64(member.TickInterval))%clockHistoryLength]
	}
	member.header.Now += at - member.ClockTime
	member.header.Delta = at - before
	member.LastTickTime, member.ClockTime, member.NextTickFrame = at, at, tickFrame+uint64(member.TickInterval)
}

// SyncClock updates the clock of the member id, if it is asleep. That does not affect any result.
func (s *State) SyncClock(id core.ID) {
	if slot := slotOf(id); !s.inRound && s.IsAsleep(id) {
		s.shardOf(slot).syncClock(slot%shardSize, s.completedFrame)
	}
}

// IsAsleep reports whether the member id is asleep.
func (s *State) IsAsleep(id core.ID) bool {
	return s.shardOf(slotOf(id)).isAsleep(slotOf(id) % shardSize)
}

// CountAwake returns the number of agents that are neither asleep nor halted.
func (s *State) CountAwake() (n int) {
	s.forEachAwakeShard(0, uint32(len(s.shards)), func(sh *shard) bool {
		n += sh.awake.len()
		return true
	})
	return n
}

// updateShardSchedule updates sh's entries in s.awakeShards and s.wakeTimes.
func (s *State) updateShardSchedule(sh *shard) {
	s.setShardAwake(sh, sh.awake != slotBitset{})
	if len(sh.wakeTimes.entries) > 0 {
		s.wakeTimes.set(sh.index, sh.wakeTimes.entries[0].due, 0)
	} else {
		s.wakeTimes.remove(sh.index)
	}
}

func (s *State) setShardAwake(sh *shard, isAwake bool) {
	word, bit := &s.awakeShards[sh.index/64], uint64(1)<<(sh.index%64)
	if *word &^= bit; isAwake {
		*word |= bit
	}
}

func (s *State) forEachAwakeShard(from, until uint32, visit func(*shard) bool) bool {
	return from >= until || forEachBit(s.awakeShards, from, until, func(i uint32) bool { return visit(s.shards[i]) })
}
