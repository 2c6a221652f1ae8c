package agent

import (
	"fmt"
	"iter"
	"runtime"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/crowd"
	"github.com/wits-go/wits/internal/engine"
)

// Crowd schedules many agents, of any brains for one value type, and delivers their
// messages. Create one with [NewCrowd]. It needs no closing.
//
// A crowd and its members are not thread-safe, except for [Crowd.Post]. Hooks use
// [Send], [SendAfter], [Cancel], [Spawn], [Remove] and [Defer]. A hook that modifies
// the crowd directly panics.
type Crowd[T any] crowd.Handle

// NewCrowd returns an empty crowd with one worker and no budget.
func NewCrowd[T any]() *Crowd[T] { return (*Crowd[T])(crowd.New(newPanicError)) }

func (c *Crowd[T]) state() *crowd.State { return (*crowd.Handle)(c).State() }

// mutableState returns the state for a call that hooks must not make, and panics in a hook.
func (c *Crowd[T]) mutableState() *crowd.State { return c.state().BetweenRounds() }

// SetWorkers sets the number of goroutines that run a tick; n <= 0 means GOMAXPROCS.
// The results do not depend on n, provided that hooks write only their own agent's
// value and keys, including its teams', and otherwise read only what no hook writes.
func (c *Crowd[T]) SetWorkers(n int) {
	if n <= 0 {
		n = runtime.GOMAXPROCS(0)
	}
	c.mutableState().Workers = n
}

// SetBudget limits the number of agents that are ticked in one frame; agents <= 0 means
// no limit. Scheduling is round-robin, so each of n members waits at most ⌈n/agents⌉
// frames, and its [core.Context.Delta] is the whole time since its last tick. Sleeping
// agents and messages do not count.
func (c *Crowd[T]) SetBudget(agents int) { c.mutableState().Budget = max(agents, 0) }

// Spawn adds an agent, which starts in the next tick. Its clock is the crowd's,
// and its seed is its ID.
func (c *Crowd[T]) Spawn(brain *Brain[T], value T) Member[T] {
	m := c.mutableState().Spawn(brain.program())
	bindValue(m, value)
	return Member[T]{member: newMember(c.state(), m)}
}

// Remove aborts all running behaviors of an agent, and removes it from the crowd, its
// groups and its teams. It returns [core.ErrGone] if no member has the ID, and a
// [*CrowdError] for errors in the stop hooks. Inside a function passed to [Defer], the
// removal happens when that function returns.
func (c *Crowd[T]) Remove(id core.ID) error { return removeMember(c.state(), id) }

func removeMember(s *crowd.State, id core.ID) error {
	if s.BetweenRounds().FindAgent(id) == nil {
		return fmt.Errorf("removing %d: %w", id, core.ErrGone)
	}
	return newCrowdError(s.Remove(id))
}

// Release is [Crowd.Remove] for an agent that continues elsewhere, from a snapshot. No
// hook runs, because its behaviors will stop there. Its open tickets are cancelled.
func (c *Crowd[T]) Release(id core.ID) error {
	c.mutableState().HaltWithoutHooks(id)
	return removeMember(c.state(), id)
}

// Tick advances the crowd's clock by dt and runs a frame, in rounds: agents handle the
// messages that are due, and then the scheduled agents are ticked. After each round, their
// sends, spawns, removals and deferred calls are applied in the order of [Crowd.All]. The
// members of a team that hooks may write run in that order, one at a time.
//
// Runtime errors of agents are returned as a [*CrowdError], and the frame completes
// regardless. An agent whose hook panics is stopped permanently, with its stop hooks,
// and stays in the crowd with the status Aborted until it is removed.
func (c *Crowd[T]) Tick(dt time.Duration) error { return tickCrowd(c.state(), dt) }

func tickCrowd(s *crowd.State, dt time.Duration) error {
	if s.IsBusy() {
		return ErrBusy
	}
	if err := engine.CheckStep(s.Now(), dt); err != nil {
		return err
	}
	return newCrowdError(s.Tick(dt))
}

// Now returns the sum of the time steps passed to [Crowd.Tick].
func (c *Crowd[T]) Now() time.Duration { return c.state().Now() }

// Len returns the number of agents.
func (c *Crowd[T]) Len() int { return c.state().Len() }

// Awake returns the number of agents that are scheduled for ticks. The others have
// panicked, or sleep because all their behaviors wait for a timer, an event or a change
// of the blackboard.
func (c *Crowd[T]) Awake() int { return c.mutableState().CountAwake() }

// Member returns the agent with the given ID, and false if there is none. Hooks
// may call it.
func (c *Crowd[T]) Member(id core.ID) (Member[T], bool) {
	found := findMember(c.state(), id)
	return Member[T]{member: found}, found.id != 0
}

// All returns the agents in spawn order, except that a new one takes the position of
// the most recently removed one. The loop body may spawn and remove.
func (c *Crowd[T]) All() iter.Seq[Member[T]] {
	return func(yield func(Member[T]) bool) {
		for m := range c.state().All() {
			if !yield(Member[T]{member: newMember(c.state(), m)}) {
				return
			}
		}
	}
}
