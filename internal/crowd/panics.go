package crowd

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/runloop"
)

// runGuarded runs job, which must update sh.currentIndex and be resumable. After a panic it halts
// the current agent and calls job again.
func (sh *shard) runGuarded(job func(*shard)) {
	for !sh.tryRun(&sh.faults, func() { job(sh) }) {
		sh.abortAfterPanic(sh.currentIndex, &sh.faults)
	}
}

// tryRun reports whether run returned. It adds a panic to faults, attributed to the current agent.
func (sh *shard) tryRun(faults *faultList, run func()) (hasReturned bool) {
	defer func() {
		if value := recover(); value != nil && faults.reserve() {
			m := sh.members[sh.currentIndex].header
			faults.add(core.ID(m.ID), &core.Error{Node: bridge.Node(m.FindPanickingNode()), Err: sh.crowd.newPanicError(value)})
		}
	}()
	run()
	return true
}

// callGuarded runs call between rounds, and reports a panic as a fault of the agent id and its
// node, which may be zero.
func (s *State) callGuarded(id core.ID, node *core.Node, call func()) {
	defer func() {
		if value := recover(); value != nil && s.faults.reserve() {
			s.faults.add(id, &core.Error{Node: node, Err: s.newPanicError(value)})
		}
	}()
	call()
}

// halt permanently stops the agent at index i, which must not be asleep.
func (sh *shard) halt(i uint32, faults *faultList) {
	if sh.members[i].IsHalted {
		return
	}
	sh.currentIndex = i
	if !sh.tryRun(faults, func() { sh.stop(i, faults) }) {
		sh.abortAfterPanic(i, faults)
	}
}

func (sh *shard) stop(i uint32, faults *faultList) {
	member := &sh.members[i]
	if err := runloop.Stop(member.header); err != nil {
		faults.add(core.ID(member.header.ID), err)
	}
	member.IsHalted = true
	sh.awake.remove(i)
}

// abortAfterPanic halts the agent at index i after a panic in one of its hooks.
func (sh *shard) abortAfterPanic(i uint32, faults *faultList) {
	m := sh.members[i].header
	m.AbortAfterPanic(func(run func()) bool { return sh.tryRun(faults, run) })
	if err := m.TakeFault(); err != nil {
		faults.add(core.ID(m.ID), err)
	}
	sh.members[i].IsHalted = true
	sh.awake.remove(i)
}
