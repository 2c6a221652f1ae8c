package ext

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// Lane is a [core.Lane] (a child runner) with the additional methods that a technique needs.
type Lane struct {
	*core.Lane[Value]
	position engine.CursorRef
	cursor   *engine.Cursor
}

// NewLane adds an empty lane to b's behavior.
func NewLane(b *core.Builder) Lane {
	lane, cursors := core.NewLane[Value](b), &bridge.Compiled(b).Cursors
	cursor := (*cursors)[len(*cursors)-1]
	return Lane{lane, cursor.CursorRef, cursor}
}

// KeepOnStop makes the lane suspend its child, instead of aborting it, when its behavior
// stops. The child is aborted when the agent stops, or when a local key that it uses goes
// out of scope. Call it before adding children.
func (l *Lane) KeepOnStop() { l.cursor.SetSuspendOnStop() }

// MayHold reports whether [core.Lane.Held] can ever be true for a lane of this behavior.
// Call it at compile time, after adding the children.
func (l *Lane) MayHold() bool { return l.cursor.Owner.Traits&engine.MayBlockPreemption != 0 }

// MayHandle is [Lane.MayHold] for [core.Lane.Handle].
func (l *Lane) MayHandle() bool { return l.cursor.Owner.Traits&engine.HandlesEvents != 0 }

// IsRunning reports whether the lane has a child that is not suspended.
func (l *Lane) IsRunning(c *core.Context) bool { return l.position.Of((*engine.Frame)(c)).Running() }

// IsInterrupted reports whether the child is running cleanups after [core.Lane.Interrupt].
func (l *Lane) IsInterrupted(c *core.Context) bool {
	return l.position.Of((*engine.Frame)(c)).StopReason() == engine.AbortedReason
}

// Activate is [core.Lane.Start] for an event handler. The child's first tick is
// scheduled so that its timers count from the event.
func (l *Lane) Activate(v Value, c *core.Context, child int) {
	if current, _ := l.Current(c); current != child || !l.IsRunning(c) {
		l.Start(v, c, child)
		l.cursor.MarkUnticked(bridge.Frame(c))
	}
}

// Step ticks one child of a lane directly, which saves the call of [core.Lane.Run]:
//
//	if i, ok := lane.DirectChild(c); ok {
//		steps[i].Enter(c)
//		if status = steps[i].Tick(v, c); status != core.Running {
//			status = lane.Finish(v, c, status)
//		}
//	}
type Step struct {
	// Tick may be called only for the child that [Lane.DirectChild] has just returned.
	Tick      func(Value, *core.Context) core.Status
	nodeIndex int32
}

// Enter is [SetCurrentNode] for the step's child.
func (s *Step) Enter(c *core.Context) { (*engine.Frame)(c).Header().Node = s.nodeIndex }

// Step returns the Step of a child. Call it at compile time.
func (l *Lane) Step(child int) Step {
	node := l.cursor.Members[child]
	if lane := l.Lane; node.Traits&engine.CleansUp != 0 { // its result may have to wait for a cleanup
		return Step{func(v Value, c *core.Context) core.Status { return lane.Run(v, c, child) }, node.Index}
	}
	return Step{node.Logic.(*core.Logic[Value]).Tick, node.Index}
}

// DirectChild returns the running child if [core.Lane.Run] would do nothing but tick it.
func (l *Lane) DirectChild(c *core.Context) (child int, ok bool) {
	return l.position.DirectMember((*engine.Frame)(c))
}
