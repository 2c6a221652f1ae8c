package crowd

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// RunBatch runs job, which calls RunHooks, outside a round. The removals and calls that the hooks
// defer run after job. It returns the faults, unless the crowd is busy.
func (s *State) RunBatch(job func()) ([]Fault, int) {
	if s.IsBusy() { // inside a deferred call, so further ones are queued anyway
		job()
		return nil, 0
	}
	s.runDeferred(deferredCall{call: job})
	return s.faults.take()
}

// RunHooks wakes m and calls hooks, which runs m's hooks. After a panic it halts m and reports false.
func (s *State) RunHooks(m *engine.AgentHeader, hooks func() error) bool {
	id := core.ID(m.ID)
	sh, i := s.shardOf(slotOf(id)), slotOf(id)%shardSize
	sh.Wake(m)
	sh.currentIndex = i
	hasReturned := sh.tryRun(&s.faults, func() {
		if err := hooks(); err != nil {
			s.faults.add(id, err)
		}
	})
	if !hasReturned {
		sh.abortAfterPanic(i, &s.faults)
		s.updateShardSchedule(sh)
	}
	return hasReturned
}

// HasMemberOf reports whether any member runs program.
func (s *State) HasMemberOf(program *engine.Program) bool {
	for m := range s.All() {
		if m.Program() == program {
			return true
		}
	}
	return false
}

// IsHalted reports whether the member m is halted.
func (s *State) IsHalted(m *engine.AgentHeader) bool { return s.findMember(core.ID(m.ID)).IsHalted }

// Wake wakes the member m, whose state is about to be replaced.
func (s *State) Wake(m *engine.AgentHeader) { s.shardOf(slotOf(core.ID(m.ID))).Wake(m) }

// Reload moves each member that runs the program from to a block of the program to. migrate fills
// the new block from the old one, and applyFixups is called once the new block is in the slot.
func (s *State) Reload(from, to *engine.Program, migrate func(old, next *engine.AgentHeader) error, applyFixups func(*engine.AgentHeader) error) ([]Fault, int) {
	return s.RunBatch(func() {
		isPoolUnused := from != to
		for old := range s.All() {
			if old.Program() != from {
				continue
			}
			id := core.ID(old.ID)
			next := s.AllocateBlock(id, to)
			move := func() error { return migrate(old, next) }
			// A panic halts the agent, so the second attempt has no hook left to run.
			if moved := s.RunHooks(old, move); !moved && !s.RunHooks(old, move) {
				s.pools[to].Release(next)
				isPoolUnused = false
				continue
			}
			s.findMember(id).header = next
			s.pools[from].Release(old)
			s.RunHooks(next, func() error { return applyFixups(next) })
		}
		if isPoolUnused {
			delete(s.pools, from)
		}
	})
}
