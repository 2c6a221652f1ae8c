package crowd

import (
	"errors"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// Handle is the underlying type of agent.Crowd, so that internal code can call (*crowd.Handle)(c).State().
type Handle struct{ state State }

// State returns the crowd's implementation.
func (h *Handle) State() *State { return &h.state }

// ErrInRound means that a hook called the crowd directly.
var ErrInRound = errors.New("the crowd is ticking; a hook must use agent.Send, Spawn, Remove or Defer")

// State is a crowd.
type State struct {
	// Workers is the number of goroutines that run a round. Budget is the maximum number of agents
	// ticked in a frame, or 0 for no limit.
	Workers, Budget int
	// World is the value that agent.World returns to the members.
	World any
	// OnDropped, if set, receives the events that agents drop.
	OnDropped func(from, to core.ID, message core.Message)
	// OnUndelivered, if set, receives the undeliverable messages, which are otherwise faults.
	OnUndelivered func(from, to core.ID, message core.Message, cause error)

	// newPanicError converts a recovered value to an error with the current stack trace.
	newPanicError func(value any) error

	now time.Duration
	// frame counts the ticks that have begun, and completedFrame those whose tick round has ended.
	frame, completedFrame uint64
	clocks                [clockHistoryLength]time.Duration // of the latest frames, as a ring buffer
	budgetCursor          uint32                            // the next slot that allocateBudget considers

	shards      []*shard
	slotCount   uint32 // including vacant ones
	freeSlots   []uint32
	memberCount int
	pools       map[*engine.Program]*engine.Pool
	// retainedPoolCount is the number of pools after the last dropUnusedPools sweep.
	retainedPoolCount int

	awakeShards     []uint64    // a bitset of the shards that have an awake agent
	scheduledShards []uint64    // a bitset of the shards in the next round
	wakeTimes       dueTimeHeap // of shards, by their earliest sleeping agent's timer

	queue    messageQueue
	groups   groupTable
	teams    teamTable
	deferred deferredQueue
	faults   faultList
	workers  workerGroup

	isTicking, inRound bool
	// isDelivering is set during the message rounds of a tick, and between them.
	isDelivering bool
}

// New returns an empty crowd.
func New(newPanicError func(value any) error) *Handle {
	h := new(Handle)
	s := &h.state
	s.newPanicError, s.Workers = newPanicError, 1
	s.pools = map[*engine.Program]*engine.Pool{}
	s.queue.receiptIndexes = []*receiptIndex{{}}
	s.queue.latestDue = map[core.ID]time.Duration{}
	s.groups = groupTable{map[core.ID][]uint32{}, map[uint32][]membership{}}
	s.teams.groups = map[*engine.AgentHeader]*engine.TeamGroup{}
	s.workers.runHelper = s.runHelper
	return h
}

// Now returns the crowd's clock.
func (s *State) Now() time.Duration { return s.now }

// Len returns the number of agents.
func (s *State) Len() int { return s.memberCount }

// BetweenRounds returns s, for a call that hooks must not make. During a round it panics with ErrInRound.
func (s *State) BetweenRounds() *State {
	if s.inRound {
		panic(ErrInRound)
	}
	return s
}
