package runloop

import (
	"errors"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/engine"
)

// ErrBusy is agent.ErrBusy.
var ErrBusy = errors.New("the agent is in the middle of a tick or an event")

// Tick is agent.Agent.Tick. The handle may be a copy of the agent's header. Loading the hook
// through it does not have to wait for the address of the original.
func Tick(handle *engine.AgentHeader, dt time.Duration) (core.Status, error) {
	header := handle.Root.Header()
	if !header.BeginPlainTick(dt) {
		return tickSlowPath(header, dt, dt)
	}
	defer header.StopAfterPanic()
	status := core.Status(handle.Root.Layout().Tick(handle.Value, &header.Root))
	if status != core.Running || header.Flags != engine.Busy {
		return endTick(header, status)
	}
	header.Flags = 0
	return core.Running, nil
}

// TickMember advances the clock of a crowd's member by step and ticks it, delta after its
// last tick. Unlike Tick it defers no call, because a crowd recovers once for many agents.
func TickMember(header *engine.AgentHeader, step, delta time.Duration) (err error) {
	if step != delta || !header.BeginPlainTick(step) {
		_, err = tickSlowPath(header, step, delta)
	} else if status := core.Status(header.TickRoot()); status != core.Running || header.Flags != engine.Busy {
		_, err = endTick(header, status)
	} else {
		header.Flags = 0
	}
	return err
}

// tickSlowPath advances the clock by dt. Hooks receive delta, the time since the
// last tick, which is longer if a message has moved the clock since.
func tickSlowPath(header *engine.AgentHeader, dt, delta time.Duration) (core.Status, error) {
	if header.Flags&engine.Busy != 0 {
		return core.Status(header.Status), ErrBusy
	}
	if err := engine.CheckStep(header.Now, dt); err != nil {
		return core.Status(header.Status), err
	}
	defer header.StopAfterPanic()
	header.Delta = delta
	advance(header, header.Now+dt, delta)
	status := core.Running
	switch {
	case header.Flags&engine.Stopping != 0:
	case header.Flags&engine.Tracking != 0:
		header.TrackTick(delta)
		tickRoot(header, false)
	case header.Flags&engine.Inactive == 0:
		header.Node = rootIndex
		status = core.Status(header.TickRoot())
	}
	return endTick(header, status)
}

// endTick handles the status that the root's tick returned.
func endTick(header *engine.AgentHeader, status core.Status) (core.Status, error) {
	if status != core.Running {
		finishRoot(header, status)
	}
	if header.HasWork(header.Now) {
		header.SetCause(engine.Never)
		processEventsAndTimers(header, header.Now, afterTick, header.Delta)
	}
	if c := ContextOf(header); c.Observed() {
		c.Report(core.Note{Kind: core.Ticked, Status: core.Status(header.Status)})
	}
	err := end(header)
	status = core.Status(header.Status) // A deferred call may change it.
	return status, complete(header, err)
}

// Start is agent.Agent.Start.
func Start(header *engine.AgentHeader) error {
	if header.Flags&engine.Busy != 0 {
		return ErrBusy
	}
	defer header.StopAfterPanic()
	begin(header)
	return finish(header)
}

// Stop is agent.Agent.Stop.
func Stop(header *engine.AgentHeader) error {
	header.Flags |= engine.Stopping
	if header.Flags&engine.Busy != 0 {
		return nil
	}
	defer header.StopAfterPanic()
	header.Flags |= engine.Busy
	return complete(header, end(header))
}

// IsIdle reports whether ticks would do nothing until an event, a timer or a key change.
func IsIdle(header *engine.AgentHeader) bool {
	switch header.Flags &^ (engine.Observed | engine.MayBePending) {
	case 0:
		// The behavior that is not idle is nearly always a leaf.
		return header.Root.Layout().Entry.Walk(&header.Root, engine.DeepestFirst, func(f *engine.Frame, node *engine.CompiledNode) bool {
			logic, ok := node.Logic.(*core.Logic[ext.Value])
			header.Node = node.Index
			return !ok || logic.Idle != nil && !node.AwaitsTick(f) && logic.Idle((*core.Context)(f))
		})
	case engine.Inactive:
		return header.Program().Nodes[rootIndex].Final
	}
	return false
}
