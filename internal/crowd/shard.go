package crowd

import (
	"math/bits"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// shardSize is large enough to amortize the cost of dispatching a shard to a worker.
const shardSize = 256

// Schedule is the scheduler's state for one slot. Its times are on the crowd's clock. The agent's
// clock advances by the same steps, but may have an offset.
type Schedule struct {
	Generation uint32
	// TickInterval is the number of frames from one tick to the next.
	TickInterval uint16
	// TicksSinceWake counts the ticks since the last message or wakeup, and wraps around.
	TicksSinceWake uint8
	// IsHalted is set when the agent has been stopped permanently.
	IsHalted bool
	// NextTickFrame is the first frame in which the agent's next tick is due.
	NextTickFrame uint64
	// LastTickTime is the time of its latest tick, and ClockTime that of its latest tick or message.
	LastTickTime, ClockTime time.Duration
}

type memberSlot struct {
	header *engine.AgentHeader // nil if the slot is free
	Schedule
}

// shard is a contiguous range of slots, with all the state that a worker writes while it runs them.
type shard struct {
	crowd *State
	index int32
	// currentIndex is the index in members of the running agent.
	currentIndex uint32
	// clockOffset is the crowd's time minus that of the running agent's clock.
	clockOffset time.Duration

	awake, selected slotBitset
	serial          slotBitset  // see teamTable
	dirty           slotBitset  // the slots in teamTable.dirtySlots
	wakeTimes       dueTimeHeap // of the sleeping agents that have a timer

	inbox          []delivery
	deliveredCount int
	receipts       receiptIndex
	commands       []command
	postponed      []Envelope             // withdrawn from the inbox, for the next round
	disarmed       []*engine.Subscription // to be armed after the round
	faults         faultList

	members        [shardSize]memberSlot
	receivedCounts [shardSize]uint16 // of each slot's messages in the inbox
}

func (sh *shard) slotOf(i uint32) uint32 { return uint32(sh.index)*shardSize + i }

// InRound implements engine.Host.
func (sh *shard) InRound() bool { return sh.crowd.inRound }

// World implements engine.Host.
func (sh *shard) World() any { return sh.crowd.World }

// Wake implements engine.Host.
func (sh *shard) Wake(m *engine.AgentHeader) {
	i := slotOf(core.ID(m.ID)) % shardSize
	if sh.members[i].header != m { // it is still being loaded
		return
	}
	if sh.crowd.inRound {
		sh.wakeInRound(i)
	} else if sh.wake(i) {
		sh.crowd.updateShardSchedule(sh)
	}
}

// slotBitset is a set of slot indexes within a shard.
type slotBitset [shardSize / 64]uint64

func (s *slotBitset) add(i uint32)      { s[i/64] |= 1 << (i % 64) }
func (s *slotBitset) remove(i uint32)   { s[i/64] &^= 1 << (i % 64) }
func (s *slotBitset) has(i uint32) bool { return s[i/64]&(1<<(i%64)) != 0 }

func (s *slotBitset) len() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// forEachBit calls visit for each set bit in [from, until). It stops and returns false when visit does.
func forEachBit(words []uint64, from, until uint32, visit func(uint32) bool) bool {
	for w := from / 64; w*64 < until; w++ {
		word := words[w]
		if w == from/64 {
			word &= ^uint64(0) << (from % 64)
		}
		for ; word != 0; word &= word - 1 {
			i := w*64 + uint32(bits.TrailingZeros64(word))
			if i >= until {
				return true
			}
			if !visit(i) {
				return false
			}
		}
	}
	return true
}
