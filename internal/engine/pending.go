package engine

import "time"

// BeginTick prepares the tick of n in a tracked call, and reports false if n is to
// be skipped. A node gets the time step as its Delta only once in a call.
func (t *Tracker) BeginTick(f *Frame, n *CompiledNode, at Position) bool {
	record := &t.records[n.Index]
	switch {
	case t.isPending(n.Index):
		if t.Cause = record.cause; n.Index == 1 && !record.hasResult && !n.hasRunningChild(f) {
			record.started = t.epoch // the root has no bit for being unticked
		}
		t.serve(n.Index)
	case !at.Running():
	case t.CatchingUp && t.NextPending(n.Index, n.End) < 0:
		return false
	case t.wasTicked(n) && record.ticked != t.pass && !t.CatchingUp && !n.hasRunningChild(f):
		return false
	default:
		t.Cause = Never
	}
	if at == 0 || at&Unticked != 0 {
		record.started = t.epoch
	}
	t.claimDelta(f.header, record)
	return true
}

// BeginBareTick is BeginTick for the first tick of a node that has nothing to start.
func (h *AgentHeader) BeginBareTick(index int32) {
	t := &h.Mail.tracker
	h.Node = index
	t.claimDelta(h, &t.records[index])
}

func (t *Tracker) claimDelta(h *AgentHeader, record *tickRecord) {
	if h.Delta = t.delta; record.ticked >= t.call {
		h.Delta = 0
	}
	record.ticked = t.pass
}

// EndTick follows a tick of n. A behavior that is between two children because a cause
// has ended the first loses no time: EndTick reports true if it is to be ticked again
// immediately. It becomes pending instead if an event or a preemption may come between.
func (t *Tracker) EndTick(f *Frame, n *CompiledNode, running bool) (tickAgain bool) {
	t.ExtendLimits(f.header, n)
	switch record := &t.records[n.Index]; {
	case !running:
		if t.mayRunAgain(n) {
			t.records[n.ParentCursor.Owner.Index].childFinished = t.pass
		}
	case record.childFinished != t.pass || t.Cause == Never || !n.isBetweenChildren(f):
	case n.Traits&MayBlockPreemption != 0 || f.header.HasDeliverableMail():
		t.markRestart(n)
	default:
		record.childFinished, f.header.Delta = 0, 0
		return true
	}
	return false
}

// mayRunAgain reports whether there is a cause, and n has not been started in this epoch.
func (t *Tracker) mayRunAgain(n *CompiledNode) bool {
	return t.Cause != Never && t.records[n.Index].started != t.epoch
}

// MarkRestart makes n pending if a cause has just ended it. It is for lanes that
// their owner restarts while other children run.
func (h *AgentHeader) MarkRestart(n *CompiledNode) {
	if t := h.Tracker(); t != nil && t.mayRunAgain(n) {
		t.markRestart(n)
	}
}

// markRestart makes n pending even if it has been served in this epoch. That ends,
// because a child that starts in this epoch is not restarted again.
func (t *Tracker) markRestart(n *CompiledNode) {
	t.records[n.Index].served = 0
	t.Mark(n, t.Cause, false)
}

// prepareRestart reports whether n, which has finished, may start again in this pass.
func (t *Tracker) prepareRestart(n *CompiledNode) bool {
	t.Cause = Never
	return t.isPending(n.Index) || !t.CatchingUp && !t.wasTicked(n)
}

// MayRun reports whether a lane whose only member restarts beside other children is to
// be run now. In a tracked call it restarts once, or whenever it is pending.
func (c *Cursor) MayRun(f *Frame) bool {
	tracker := f.header.Tracker()
	return tracker == nil || *c.Of(f) != 0 || tracker.prepareRestart(c.Members[0])
}

func (t *Tracker) wasTicked(n *CompiledNode) bool { return t.records[n.Index].ticked >= t.call }

// SaveResult records the result of a task that has finished in its first tick.
func (t *Tracker) SaveResult(index int32, succeeded bool) {
	t.records[index].resultPass, t.records[index].succeeded = t.pass, succeeded
}

// FindResult returns what SaveResult has recorded in an earlier pass of this call, if anything.
func (t *Tracker) FindResult(index int32) (succeeded, found bool) {
	record := &t.records[index]
	return record.succeeded, record.resultPass >= t.call && record.resultPass != t.pass
}

// WasStarted reports whether n has been started in this call.
func (t *Tracker) WasStarted(n *CompiledNode) bool { return t.records[n.Index].started >= t.call }

// WasTickedInPass reports whether n has been ticked in this pass.
func (t *Tracker) WasTickedInPass(n *CompiledNode) bool { return t.records[n.Index].ticked == t.pass }

// ClaimUpdate reports false if a state has had its update in this call. Otherwise it
// sets Delta to the time step.
func (t *Tracker) ClaimUpdate(h *AgentHeader, state *CompiledNode) bool {
	record := &t.records[state.Index]
	if record.updated >= t.call {
		return false
	}
	record.updated, h.Delta = t.pass, t.delta
	return true
}

// SaveCause stores the current cause with a node without Logic, for RestoreCause.
func (h *AgentHeader) SaveCause(n *CompiledNode) {
	if t := h.Tracker(); t != nil {
		t.records[n.Index].cause, t.records[n.Index].served = t.Cause, t.epoch
	}
}

// RestoreCause makes the cause current that was stored with n in this epoch, if any.
func (h *AgentHeader) RestoreCause(n *CompiledNode) {
	if t := h.Tracker(); t != nil && t.records[n.Index].served == t.epoch {
		t.Cause = t.records[n.Index].cause
	}
}

// MarkUnticked records that c's member has been started or resumed outside a tick of it.
func (c *Cursor) MarkUnticked(f *Frame) {
	at, h := c.Of(f), f.header
	*at |= Unticked
	member := c.Members[at.Member()]
	if t := h.Tracker(); t != nil && t.mayRunAgain(member) {
		t.markRestart(member)
	} else if c.isTimed() {
		h.Flags |= MayBePending
	}
}

// isTimed reports whether the behavior that runs c has ordered timers in or below it.
func (c *Cursor) isTimed() bool { return c.Owner.behavior.Traits&Timed != 0 }

// FindPending starts a tick. It activates the tracker if anything has become
// pending since the last one, or is stopping.
func (h *AgentHeader) FindPending(delta time.Duration) {
	h.Flags &^= MayBePending
	h.Root.layout.Entry.Walk(&h.Root, ParentsFirst, func(f *Frame, n *CompiledNode) bool {
		switch at := n.position(f); {
		case at.StopReason() != 0:
			h.TrackTick(delta)
			h.Flags |= MayBePending
		case n.Ready != nil && n.Ready(f):
			h.TrackTick(delta).Mark(n, h.Now, true)
		case at&Unticked != 0 && n.ParentCursor.isTimed(), n.AwaitsTimedWork(f):
			h.TrackTick(delta).Mark(n, h.Now, false)
			if n.HasNewWork != nil { // a hold can delay that
				h.Flags |= MayBePending
			}
		case n.CompletesExternally:
			h.Flags |= MayBePending
		}
		return true
	})
}

// SaveRootCause keeps the cause that has ended the root, at most one time step
// back, so that its next run counts from there.
func (h *AgentHeader) SaveRootCause() {
	t, root := h.Tracker(), h.Program().Nodes[1]
	if t.mayRunAgain(root) && !root.Final && root.Traits&Timed != 0 {
		h.Mail.RootLateness = min(h.Now-t.Cause, t.delta) + 1
	}
}

// RestoreRootCause makes the root pending with the cause that SaveRootCause kept, if any.
func (h *AgentHeader) RestoreRootCause(delta time.Duration) {
	if h.Mail == nil || h.Mail.RootLateness == 0 {
		return
	}
	t := h.TrackTick(delta)
	t.Cause = h.Now - (h.Mail.RootLateness - 1)
	t.floor, h.Mail.RootLateness = min(t.floor, t.Cause), 0
	t.Mark(h.Program().Nodes[1], t.Cause, false)
}

// AwaitsTimedWork reports whether n has a child to start for an event, and timers that count from that.
func (n *CompiledNode) AwaitsTimedWork(f *Frame) bool {
	return n.HasNewWork != nil && n.Traits&Timed != 0 && n.HasNewWork(f)
}

// position returns the position of the lane that runs n, or 0 if no lane does.
func (n *CompiledNode) position(f *Frame) Position {
	if n.Logic == nil {
		return 0
	}
	return *n.ParentCursor.Of(f)
}

// AwaitsTick reports whether n, which is active, is stopping or has had no tick yet.
func (n *CompiledNode) AwaitsTick(f *Frame) bool { return n.position(f)&(Unticked|stopMask) != 0 }

func (n *CompiledNode) hasRunningChild(f *Frame) bool {
	for _, c := range n.Cursors {
		if c.Of(f).Running() {
			return true
		}
	}
	for _, q := range n.Queues {
		if q.Of(f).Running != nil {
			return true
		}
	}
	return false
}

// isBetweenChildren reports whether n, which is running, has a child to start in its next tick.
func (n *CompiledNode) isBetweenChildren(f *Frame) bool {
	for _, q := range n.Queues {
		if list := q.Of(f); list.First != list.Running {
			return true
		}
	}
	return n.Logic != nil && n.HasLanes() && !n.hasRunningChild(f)
}
