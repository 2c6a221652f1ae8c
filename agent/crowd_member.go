package agent

import (
	"fmt"
	"sync"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/crowd"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/runloop"
)

// Member is a handle to an agent of a crowd. It never refers to another agent: after
// a removal its methods return zero values or [core.ErrGone], as do those of the zero
// Member. It is a [core.Agent], for blackboard keys and teams.
//
// A hook may call ID, Alive, Value and Brain.
type Member[T any] struct {
	_      [0]*T // prevents conversion to a Member of another type
	member member
}

// ID returns the agent's address. The crowd never reuses it.
func (m Member[T]) ID() core.ID { return m.member.id }

// Brain returns the brain that the agent runs or, after its removal, once ran.
func (m Member[T]) Brain() *Brain[T] {
	brain, _ := m.member.getBrain().(*Brain[T])
	return brain
}

// Alive reports whether the agent is still in the crowd.
func (m Member[T]) Alive() bool { return m.member.findHeader() != nil }

// Value returns the user's value.
func (m Member[T]) Value() (value T) {
	if header := m.member.findHeader(); header != nil {
		value = agentOf[T](header).value
	}
	return value
}

// Status is [Agent.Status]. It is Aborted if a panic has stopped the agent.
func (m Member[T]) Status() core.Status { return core.Status(m.member.resolve().Status) }

// Active is [Agent.Active].
func (m Member[T]) Active() []*core.Node { return runloop.Active(m.member.resolve()) }

// States is [Agent.States].
func (m Member[T]) States() []string { return runloop.States(m.member.resolve()) }

// Context is [Agent.Context]. Do not store it: unlike the Member, it is invalid after
// a removal or a reload.
func (m Member[T]) Context() *core.Context { return runloop.ContextOf(m.member.resolve()) }

// Seed is [Agent.Seed].
func (m Member[T]) Seed(seed uint64) { m.member.resolve().Seed(seed) }

// Observe is [Agent.Observe]. The observer is called by the worker that runs
// the agent, and is not notified of ticks while the agent sleeps.
func (m Member[T]) Observe(o core.Observer) { runloop.Observe(m.member.resolve(), o) }

// Asleep reports whether ticks skip the agent until a timer, a message or a key wakes it.
func (m Member[T]) Asleep() bool { return m.member.isAsleep() }

// TickEvery sets the agent's tick interval in frames, from 1 (the default) to 1,000. Its
// time step is the whole time since its last tick. Agents with the same interval are
// spread over the frames. The interval does not delay messages.
func (m Member[T]) TickEvery(frames int) error { return m.member.setTickInterval(frames) }

// Join adds the agent to a [Group], unless it is a member of it.
func (m Member[T]) Join(group core.ID) error { return m.member.updateGroup((*crowd.State).Join, group) }

// Leave removes the agent from a [Group], if it is a member of it.
func (m Member[T]) Leave(group core.ID) error {
	return m.member.updateGroup((*crowd.State).Leave, group)
}

// member is a Member with the value type erased.
type member struct {
	crowd   *crowd.State
	program *engine.Program // when the handle was created
	id      core.ID
}

func newMember(s *crowd.State, header *engine.AgentHeader) member {
	return member{s, header.Program(), core.ID(header.ID)}
}

// findMember returns the zero member if no agent has the ID.
func findMember(s *crowd.State, id core.ID) member {
	if header := s.FindAgent(id); header != nil {
		return newMember(s, header)
	}
	return member{}
}

// findHeader returns nil if the agent is not in the crowd.
func (m member) findHeader() *engine.AgentHeader {
	if m.id == 0 {
		return nil
	}
	return m.crowd.FindAgent(m.id)
}

func (m member) getBrain() any {
	if header := m.findHeader(); header != nil {
		return header.Program().Brain
	}
	if m.program == nil {
		return nil
	}
	return m.program.Brain
}

var getZeroMemberProgram = sync.OnceValue(func() *engine.Program {
	return MustCompile(core.If("gone", func(ext.Value) bool { return false })).program()
})

// resolve returns the agent with its clock up to date or, after its removal, a new tombstone.
func (m member) resolve() *engine.AgentHeader {
	if header := m.findHeader(); header != nil {
		m.crowd.BetweenRounds().SyncClock(m.id)
		return header
	}
	if m.program == nil {
		return engine.NewTombstone(getZeroMemberProgram())
	}
	return engine.NewTombstone(m.program)
}

func (m member) isAsleep() bool {
	return m.findHeader() != nil && m.crowd.BetweenRounds().IsAsleep(m.id)
}

func (m member) setTickInterval(frames int) error {
	switch {
	case m.findHeader() == nil:
		return core.ErrGone
	case frames < 1 || frames > crowd.MaxTickInterval:
		return fmt.Errorf("tick interval frames=%d is out of range: it must be 1 to %d", frames, crowd.MaxTickInterval)
	}
	m.crowd.BetweenRounds().SetTickInterval(m.id, uint16(frames))
	return nil
}

func (m member) updateGroup(update func(s *crowd.State, id, group core.ID), group core.ID) error {
	switch {
	case m.findHeader() == nil:
		return core.ErrGone
	case !crowd.IsGroup(group):
		return fmt.Errorf("ID %d is not a group; create one with agent.Group", group)
	}
	update(m.crowd.BetweenRounds(), m.id, group)
	return nil
}
