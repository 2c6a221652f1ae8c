package core

import (
	"fmt"
	"reflect"

	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/erasure"
)

// lane is the implementation of [Lane], which documents its exported methods.
type lane struct {
	position engine.CursorRef
	members  []member
	owner    int32
	cursor   *engine.Cursor
	// only is storage for a single member, which in a large brain saves a cache miss.
	only [1]member
}

type erasedLogic = Logic[erasure.Value]

// member starts with the fields that running it reads.
type member struct {
	index int32
	// These are copied from the node.
	hasNoLifecycleHooks, cleansUp, hasAttemptFlag bool

	node *engine.CompiledNode
	erasedLogic
}

func (l *lane) init(b *Builder, valueType reflect.Type) {
	b.compiled().CheckValueType(valueType)
	l.cursor = engine.NewCursor(b.compiled(), "lane")
	l.position, l.owner, l.members = l.cursor.CursorRef, b.compiled().Index, l.only[:0]
	l.cursor.Lane = (*engineLane)(l)
}

// add makes the node that b has built a member.
func (l *lane) add(b *Builder, logic erasedLogic) int {
	node := b.compiled()
	node.Logic, node.HasStartHook = &logic, logic.Start != nil
	if logic.Hold != nil {
		node.Mark(engine.MayBlockPreemption)
	}
	if logic.Stop != nil || logic.Suspend != nil {
		node.Mark(engine.HasStopHooks)
	}
	finishNode(node, logic.Handle != nil, logic.Ready)
	node.NoLifecycleHooks = logic.Start == nil && logic.Stop == nil && !node.NeedsReset() && !node.HasLanes()
	l.members = append(l.members, member{node.Index, node.NoLifecycleHooks, node.Traits&engine.CleansUp != 0, node.Attempt.Exists(), node, logic})
	return l.cursor.Add(node)
}

// finishNode completes the node of a behavior whose children have been built.
func finishNode(node *engine.CompiledNode, handlesEvents bool, ready func(*Context) bool) {
	node.End = int32(len(node.Layout.Program.Nodes))
	node.ClaimAttemptFlag()
	if handlesEvents {
		if node.Mark(engine.HandlesEvents); !node.DeclaresEvents {
			node.Listen(engine.Event{})
		}
	}
	if ready != nil {
		node.Mark(engine.MayCompleteAsync)
		node.Ready = func(f *engine.Frame) bool { return ready((*Context)(f)) }
		for _, timer := range node.Timers {
			if timer.MayEndOwner {
				timer.Order()
			}
		}
	}
}

func (l *lane) Current(c *Context) (int, bool) {
	i := l.position.Of(c.frame()).Member()
	return i, i >= 0
}

func (l *lane) Run(c *Context, i int) Status {
	child, header := &l.members[i], c.header()
	if position := l.position.Of(c.frame()); *position != engine.At(i) || header.Flags&engine.Tracking != 0 {
		if *position != 0 || header.Flags&engine.Tracking != 0 || header.SpeculativeNode != 0 {
			return l.runSlowPath(c, i)
		}
		l.start(c, position, i)
	}
	header.Node = child.index
	if status := child.Tick(c.value(), c); status != Running {
		return l.complete(c, child, status)
	}
	header.Node = l.owner
	return Running
}

func (l *lane) runSlowPath(c *Context, i int) Status {
	position, child, header := l.position.Of(c.frame()), &l.members[i], c.header()
	previous := *position
	if previous != engine.At(i) {
		if previous != 0 && (previous.Member() != i || previous.StopReason() == engine.AbortedReason) && !l.Interrupt(c) {
			return Running
		}
		if previous = *position; header.SpeculativeNode > 0 && !previous.Running() && !mayStartOrResume(c, child.node, previous != 0) {
			return Failure
		}
		if previous&engine.Suspended != 0 && l.resumeAndDefer(c) {
			return Running
		}
	}
	tracker, delta, cause := header.Tracker(), header.Delta, header.Cause()
	if tracker != nil && !tracker.BeginTick(c.frame(), child.node, previous) {
		return Running
	}
	if previous == 0 {
		l.start(c, position, i)
	}
	*position &^= engine.Unticked
	status := Running
	for again := true; again; again = tracker != nil && tracker.EndTick(c.frame(), child.node, status == Running) {
		if status = Status(position.StopReason()); status == 0 {
			header.Node = child.index
			status = child.Tick(c.value(), c)
		}
		if status != Running {
			status = l.complete(c, child, status)
		}
	}
	if header.Node, header.Delta = l.owner, delta; status == Running {
		header.SetCause(cause) // what starts beside the child has the same cause as that
	}
	return status
}

func (l *lane) Start(c *Context, i int) {
	position := l.position.Of(c.frame())
	if *position != 0 {
		if position.Member() == i {
			l.Resume(c)
			return
		}
		l.Abort(c)
	}
	if child := &l.members[i]; c.header().SpeculativeNode > 0 && child.Start != nil && !child.node.Attempt.IsSet(c.frame()) {
		commitPreemption(c, true)
	}
	l.start(c, position, i)
}

// start is the only function in which a behavior begins.
func (l *lane) start(c *Context, position *engine.Position, i int) {
	child := &l.members[i]
	*position = engine.At(i)
	if child.hasAttemptFlag {
		child.node.Attempt.Set(c.frame())
	}
	if c.Observed() {
		c.report(Started, child.node, 0)
	}
	if child.Start != nil {
		c.header().Node = child.index
		child.Start(c.value(), c)
		c.header().Node = l.owner
	}
}

func (l *lane) Finish(c *Context, result Status) Status {
	result = validateStatus(c, result)
	l.end(c, result)
	return result
}

func (l *lane) Abort(c *Context) { l.end(c, Aborted) }

func (l *lane) end(c *Context, reason Status) {
	if position := l.position.Of(c.frame()); *position != 0 {
		l.stop(c, position, &l.members[position.Member()], reason)
		c.header().Node = l.owner
	}
}

// stop is the only function in which a behavior ends. The position is cleared between
// the children and the hook, so that after a panic in any hook a second abort
// stops exactly what is left.
func (l *lane) stop(c *Context, position *engine.Position, child *member, reason Status) {
	if node := child.node; child.hasNoLifecycleHooks {
		*position = 0
	} else {
		for _, queue := range node.Queues {
			leaveQueue(c, queue)
		}
		for _, cursor := range node.Cursors {
			if cursor.Lane != nil && *cursor.Of(c.frame()) != 0 {
				laneOf(cursor).leave(c)
			}
		}
		if node.Dependents != nil {
			c.frame().AbortRetained(node.Dependents, engine.AbortLane)
		}
		*position = 0
		if child.Stop != nil {
			c.header().Node = child.index
			child.Stop(c.value(), c, reason)
		}
		if node.NeedsReset() {
			node.Reset(c.frame())
		}
	}
	if c.header().Flags&(engine.Observed|engine.Tracking) != 0 {
		c.reportStop(child.node, reason)
	}
}

func (c *Context) reportStop(node *engine.CompiledNode, reason Status) {
	if tracker := c.header().Tracker(); tracker != nil {
		tracker.Unmark(node)
	}
	if c.Observed() {
		c.report(Stopped, node, reason)
	}
}

// leave empties the lane because its behavior is stopping.
func (l *lane) leave(c *Context) {
	if l.cursor.SuspendOnStop {
		l.Suspend(c)
	} else {
		l.Abort(c)
	}
}

func leaveQueue(c *Context, queue *engine.Queue) {
	list := queue.Of(c.frame())
	switch {
	case !queue.SuspendOnStop:
		queue.DiscardUnstarted(c.frame())
		queue.Clear(c.frame(), engine.AbortLane)
	case list.Running != nil:
		list.Running.Layout().Entry.Lane.Abort(&list.Running.Frame)
		list.Running = nil
	}
}

// engineLane is a lane as an engine.Lane.
type engineLane lane

func (l *engineLane) Start(f *engine.Frame, member int) { (*lane)(l).Start((*Context)(f), member) }
func (l *engineLane) Abort(f *engine.Frame)             { (*lane)(l).Abort((*Context)(f)) }
func (l *engineLane) Interrupt(f *engine.Frame) bool    { return (*lane)(l).Interrupt((*Context)(f)) }
func (l *engineLane) Leave(f *engine.Frame)             { (*lane)(l).leave((*Context)(f)) }

func laneOf(cursor *engine.Cursor) *lane { return (*lane)(cursor.Lane.(*engineLane)) }

// validateStatus turns a status that no tick may return into a runtime error and Failure.
func validateStatus(c *Context, status Status) Status {
	if status-Running > Failure-Running {
		return reportInvalidStatus(c, status)
	}
	return status
}

func reportInvalidStatus(c *Context, status Status) Status {
	c.Fail(fmt.Errorf("the tick returned %v; it must return Running, Success or Failure", status))
	return Failure
}
