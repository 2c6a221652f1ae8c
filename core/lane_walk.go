package core

import "github.com/wits-go/wits/internal/engine"

func (l *lane) Handle(c *Context, e Event) bool {
	position := *l.position.Of(c.frame())
	if !position.Running() {
		return false
	}
	child := &l.members[position.Member()]
	node := child.node
	if node.Traits&engine.HandlesEvents == 0 || c.header().HasSeenEvent(node) {
		return false
	}
	if position.StopReason() != 0 {
		return handleInCleanups(c, node, e)
	}
	consumed := false
	for _, cursor := range node.Cursors {
		if cursor.Lane != nil && laneOf(cursor).Handle(c, e) {
			consumed = true
		}
	}
	if node.Queues != nil && handleInQueues(c, node, e) {
		consumed = true
	}
	if child.Handle != nil && (!consumed || node.ReceivesConsumedEvents) {
		c.header().Node = child.index
		if child.Handle(c.value(), c, e) && !consumed {
			if consumed = true; node.Ready != nil && node.Ready(c.frame()) {
				c.header().BeginEventEpoch()
				c.header().MarkPending(node, true)
			} else if node.AwaitsTimedWork(c.frame()) {
				c.header().MarkPending(node, false)
				c.header().Flags |= engine.MayBePending // a hold can delay the work
			}
			if c.Observed() {
				c.Report(Note{Kind: Consumed, Node: nodeOf(node), Event: e})
			}
		}
	}
	c.header().Node = l.owner
	return consumed
}

func handleInQueues(c *Context, node *engine.CompiledNode, e Event) (consumed bool) {
	for _, queue := range node.Queues {
		in := queue.Of(c.frame()).Running
		if in != nil && laneOf(in.Layout().Entry).Handle((*Context)(&in.Frame), e) {
			consumed = true
		}
	}
	return consumed
}

// handleInCleanups offers an event to what still runs below a behavior that is stopping.
func handleInCleanups(c *Context, node *engine.CompiledNode, e Event) (consumed bool) {
	node.EachLane(c.frame(), func(cursor *engine.Cursor) bool {
		consumed = laneOf(cursor).Handle(c, e) || consumed
		return true
	})
	return handleInQueues(c, node, e) || consumed
}

func (l *lane) Held(c *Context) bool {
	return l.cursor.Owner.Traits&engine.MayBlockPreemption != 0 && l.held(c)
}

func (l *lane) held(c *Context) bool {
	free := l.cursor.Seek(c.frame(), engine.ParentsFirst, engine.MayBlockPreemption, func(f *engine.Frame, p *engine.CompiledNode) bool {
		logic, _ := p.Logic.(*erasedLogic)
		f.Header().Node = p.Index
		return logic == nil || logic.Hold == nil || !logic.Hold(f.Header().Value, (*Context)(f))
	})
	c.header().Node = l.owner
	return !free
}

func (l *lane) Ready(c *Context) bool {
	return l.cursor.Owner.Traits&engine.MayCompleteAsync != 0 && l.ready(c)
}

func (l *lane) ready(c *Context) bool {
	return !l.cursor.Seek(c.frame(), engine.DeepestFirst, engine.MayCompleteAsync, func(f *engine.Frame, p *engine.CompiledNode) bool {
		return p.Ready == nil || !p.Ready(f)
	})
}

func (l *lane) Suspend(c *Context) {
	position := l.position.Of(c.frame())
	if !position.Running() {
		return
	}
	if *position&engine.SuspendedWithOwner == 0 {
		*position |= engine.SuspendedWithOwner // so that a hook that panics is not run again
		l.cursor.Walk(c.frame(), engine.DeepestFirst, func(f *engine.Frame, p *engine.CompiledNode) bool {
			if logic, ok := p.Logic.(*erasedLogic); ok && logic.Suspend != nil {
				f.Header().Node = p.Index
				logic.Suspend(f.Header().Value, (*Context)(f))
			}
			p.Pause(f)
			(*Context)(f).reportIfStarted(Suspended, p)
			return true
		})
		c.header().Node = l.owner
	}
	*position = *position&^engine.SuspendedWithOwner | engine.Suspended
}

func (l *lane) Resume(c *Context) {
	position := l.position.Of(c.frame())
	if *position&engine.Suspended == 0 {
		return
	}
	commitPreemption(c, true)
	*position &^= engine.Suspended
	l.cursor.Walk(c.frame(), engine.ParentsFirst, func(f *engine.Frame, p *engine.CompiledNode) bool {
		(*Context)(f).reportIfStarted(Resumed, p)
		p.Resume(f)
		if logic, ok := p.Logic.(*erasedLogic); ok && logic.Resume != nil {
			f.Header().Node = p.Index
			logic.Resume(f.Header().Value, (*Context)(f))
		}
		if p.Ready != nil && p.Ready(f) {
			f.Header().MarkPending(p, true)
		} else if p.AwaitsTick(f) || p.CompletesExternally || p.HasNewWork != nil {
			f.Header().Flags |= engine.MayBePending
		}
		return true
	})
	c.header().Node = l.owner
}

// resumeAndDefer resumes the child. If its resume hooks send events, it reports true,
// and the child is ticked in a catch-up pass, once those have been handled.
func (l *lane) resumeAndDefer(c *Context) bool {
	header := c.header()
	mailCount := len(header.Waiting())
	if l.Resume(c); len(header.Waiting()) == mailCount {
		return false
	}
	tracker := header.Track()
	l.cursor.Walk(c.frame(), engine.ParentsFirst, func(_ *engine.Frame, p *engine.CompiledNode) bool {
		if p.Logic != nil {
			tracker.Mark(p, tracker.Cause, false)
		}
		return true
	})
	return true
}

// reportIfStarted leaves out the nodes that observers never see start or stop.
func (c *Context) reportIfStarted(kind NoteKind, p *engine.CompiledNode) {
	if c.Observed() && (p.Logic != nil || p.ReportsLifecycle) {
		c.report(kind, p, 0)
	}
}
