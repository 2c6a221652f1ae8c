package crowd

import (
	"iter"
	"maps"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// An ID has the slot plus one in its low 32 bits and the slot's generation above those. The top
// bit is reserved for groups.
const (
	generationShift = 32
	maxGeneration   = 1<<31 - 1
)

func makeID(slot, generation uint32) core.ID {
	return core.ID(generation)<<generationShift | core.ID(slot+1)
}

func slotOf(id core.ID) uint32 { return uint32(id) - 1 }

func (s *State) shardOf(slot uint32) *shard { return s.shards[slot/shardSize] }

func (s *State) memberAt(slot uint32) *memberSlot { return &s.shardOf(slot).members[slot%shardSize] }

// findMember returns the slot of the agent with the given ID, or nil.
func (s *State) findMember(id core.ID) *memberSlot {
	if slot := slotOf(id); slot < s.slotCount {
		if member := s.memberAt(slot); member.header != nil && makeID(slot, member.Generation) == id {
			return member
		}
	}
	return nil
}

// FindAgent returns the agent with the given ID, or nil.
func (s *State) FindAgent(id core.ID) *engine.AgentHeader {
	if member := s.findMember(id); member != nil {
		return member.header
	}
	return nil
}

// All returns the agents in the order of their slots.
func (s *State) All() iter.Seq[*engine.AgentHeader] {
	return func(yield func(*engine.AgentHeader) bool) {
		for slot := range s.slotCount {
			if m := s.memberAt(slot).header; m != nil && !yield(m) {
				return
			}
		}
	}
}

// Spawn adds an agent, which is first ticked in the next frame. The caller binds its value.
func (s *State) Spawn(program *engine.Program) *engine.AgentHeader {
	var slot uint32
	if n := len(s.freeSlots) - 1; n >= 0 {
		slot, s.freeSlots = s.freeSlots[n], s.freeSlots[:n]
	} else {
		slot = s.addSlot()
	}
	member := s.memberAt(slot)
	member.Schedule = Schedule{Generation: member.Generation, TickInterval: 1, NextTickFrame: s.frame + 1, LastTickTime: s.now, ClockTime: s.now}
	member.header = s.AllocateBlock(makeID(slot, member.Generation), program)
	member.header.Now = s.now
	s.memberCount++
	s.shardOf(slot).awake.add(slot % shardSize)
	s.setShardAwake(s.shardOf(slot), true)
	return member.header
}

// AllocateBlock returns a new block for the agent with the given ID, whose slot exists.
func (s *State) AllocateBlock(id core.ID, program *engine.Program) *engine.AgentHeader {
	pool := s.pools[program]
	if pool == nil {
		s.dropUnusedPools()
		pool = engine.NewPool(program)
		s.pools[program] = pool
	}
	return pool.Acquire(s.shardOf(slotOf(id)), uint64(id))
}

// dropUnusedPools frees the pools that have no agents whenever the pool count has doubled, so that
// repeatedly compiling new brains does not leak memory.
func (s *State) dropUnusedPools() {
	if len(s.pools) >= 2*s.retainedPoolCount+sparePoolCount {
		maps.DeleteFunc(s.pools, func(_ *engine.Program, pool *engine.Pool) bool { return pool.Unused() })
		s.retainedPoolCount = len(s.pools)
	}
}

const sparePoolCount = 16

func (s *State) addSlot() uint32 {
	if s.slotCount%shardSize == 0 {
		if len(s.shards)%64 == 0 {
			s.awakeShards, s.scheduledShards = append(s.awakeShards, 0), append(s.scheduledShards, 0)
		}
		sh := &shard{crowd: s, index: int32(len(s.shards))}
		s.shards, s.queue.receiptIndexes = append(s.shards, sh), append(s.queue.receiptIndexes, &sh.receipts)
	}
	s.slotCount++
	return s.slotCount - 1
}

// Remove stops an agent and frees its slot. Outside a tick it returns the faults of the stop hooks.
func (s *State) Remove(id core.ID) ([]Fault, int) {
	s.runDeferred(deferredCall{agent: id})
	if s.IsBusy() {
		return nil, 0
	}
	return s.faults.take()
}

// HaltWithoutHooks halts the agent id, if it exists, without running a hook. It can then only be removed.
func (s *State) HaltWithoutHooks(id core.ID) {
	if member := s.findMember(id); member != nil {
		slot := slotOf(id)
		shard := s.shardOf(slot)
		shard.Wake(member.header)
		member.header.Root.Release()
		member.IsHalted = true
		shard.awake.remove(slot % shardSize)
	}
}

func (s *State) removeMember(id core.ID) {
	member := s.findMember(id)
	if member == nil {
		return
	}
	slot, m := slotOf(id), member.header
	shard := s.shardOf(slot)
	shard.Wake(m) // synchronizes its clock
	shard.halt(slot%shardSize, &s.faults)
	s.updateShardSchedule(shard)
	s.groups.leaveAll(slot)
	s.pools[m.Program()].Release(m)
	member.header, member.Schedule = nil, Schedule{Generation: member.Generation}
	s.memberCount--
	if member.Generation < maxGeneration { // otherwise the slot is retired
		member.Generation++
		s.freeSlots = append(s.freeSlots, slot)
	}
}
