package crowd

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
)

// roundKind selects the work that agents do in a round.
type roundKind uint8

const (
	messageRound roundKind = iota // deliver the messages in the inbox
	tickRound                     // tick all awake agents
	budgetRound                   // tick the agents that allocateBudget has selected
)

// workerGroup holds the state of the goroutines that run one round.
type workerGroup struct {
	shards []*shard
	kind   roundKind
	// serialShard is the running shard during the serial phase, and otherwise nil.
	serialShard *shard
	// isExtended is set when a shard has been scheduled during the round.
	isExtended bool
	runHelper  func() // State.runHelper, bound once to avoid an allocation
	waitGroup  sync.WaitGroup

	_         cacheLine
	nextIndex atomic.Int64
	_         cacheLine
}

type cacheLine [128]byte

// runRound runs the agents of the scheduled shards, in a parallel and then a serial phase. The
// phases do not depend on the number of workers.
func (s *State) runRound(kind roundKind) {
	workers := &s.workers
	if s.collectScheduled(); len(workers.shards) == 0 {
		return
	}
	workers.kind, s.inRound = kind, true
	defer func() {
		clear(s.scheduledShards)
		s.inRound, workers.serialShard, workers.isExtended = false, nil, false
	}()
	s.runParallelPhase()
	if len(s.teams.groups) > 0 {
		s.runSerialPhase()
	}
	if workers.isExtended {
		s.collectScheduled()
	}
}

func (s *State) collectScheduled() {
	workers := &s.workers
	workers.shards = workers.shards[:0]
	forEachBit(s.scheduledShards, 0, uint32(len(s.shards)), func(i uint32) bool {
		workers.shards = append(workers.shards, s.shards[i])
		return true
	})
}

// runParallelPhase runs the agents that are not serial, and waits for its goroutines to exit.
func (s *State) runParallelPhase() {
	workers := &s.workers
	workers.nextIndex.Store(0)
	defer workers.waitGroup.Wait()
	for range min(s.Workers, len(workers.shards)) - 1 {
		workers.waitGroup.Add(1)
		go workers.runHelper()
	}
	s.runShards()
}

func (s *State) runHelper() {
	defer s.workers.waitGroup.Done()
	s.runShards()
}

func (s *State) runShards() {
	workers := &s.workers
	for i := workers.nextIndex.Add(1); i <= int64(len(workers.shards)); i = workers.nextIndex.Add(1) {
		sh := workers.shards[i-1]
		switch workers.kind {
		case messageRound:
			sh.wakeDue()
			sh.sortInbox()
		case tickRound:
			sh.wakeDue()
			sh.selected = sh.awake
		case budgetRound:
		}
		sh.runAgents()
	}
}

func (sh *shard) runAgents() {
	if sh.crowd.workers.kind == messageRound {
		sh.runGuarded((*shard).deliverInbox)
	} else {
		sh.runGuarded((*shard).tickMembers)
	}
}

// runSerialPhase runs the serial agents in slot order, including those that an earlier agent's
// write has woken.
func (s *State) runSerialPhase() {
	for sh := s.findScheduledSerial(0); sh != nil; sh = s.findScheduledSerial(uint32(sh.index) + 1) {
		s.workers.serialShard = sh
		commandCount := len(sh.commands)
		sh.runAgents()
		if 0 < commandCount && commandCount < len(sh.commands) {
			slices.SortStableFunc(sh.commands, func(a, b command) int { return cmp.Compare(a.slotIndex, b.slotIndex) })
		}
		slices.SortStableFunc(sh.faults.reported, func(a, b Fault) int { return cmp.Compare(slotOf(a.Agent), slotOf(b.Agent)) })
	}
}

// findScheduledSerial returns the first scheduled shard at or after the index from that has serial
// agents, or nil.
func (s *State) findScheduledSerial(from uint32) (found *shard) {
	forEachBit(s.scheduledShards, from, uint32(len(s.shards)), func(i uint32) bool {
		if s.shards[i].serial != (slotBitset{}) {
			found = s.shards[i]
		}
		return found == nil
	})
	return found
}

// wakeInRound wakes the agent at index i because the running agent has written their team's key.
// It is ticked in this round if it would have been, had it been awake.
func (sh *shard) wakeInRound(i uint32) {
	s := sh.crowd
	if workers := &s.workers; sh.isAsleep(i) && workers.kind != messageRound {
		writerShard := cmp.Or(workers.serialShard, sh)
		if workers.kind == tickRound && sh.slotOf(i) > writerShard.slotOf(writerShard.currentIndex) {
			sh.selected.add(i)
		} else {
			sh.syncClock(i, s.frame)
		}
	}
	if sh.wake(i) && !s.isScheduled(sh.index) {
		s.scheduleShard(sh.index)
		s.workers.isExtended = true
	}
}
