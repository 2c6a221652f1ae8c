package engine

import "slices"

// EachLane visits the occupied lanes of n and of its active states, the deepest
// states first. It reports false as soon as visit does.
func (n *CompiledNode) EachLane(f *Frame, visit func(*Cursor) bool) bool {
	for _, c := range slices.Backward(n.Cursors) {
		if at := *c.Of(f); c.Lane == nil && at.Running() {
			for state := c.Members[at.Member()]; state != n; state = state.Parent {
				if !state.EachLane(f, visit) {
					return false
				}
			}
		}
	}
	for _, c := range n.Cursors {
		if c.Lane != nil && *c.Of(f) != 0 && !visit(c) {
			return false
		}
	}
	return true
}

// NeedsCleanup reports whether stopping c's member would run or cut short a cleanup.
func (c *Cursor) NeedsCleanup(f *Frame) bool {
	at := *c.Of(f)
	if at == 0 {
		return false
	}
	n := c.Members[at.Member()]
	return n.Traits&CleansUp != 0 && n.needsCleanup(f)
}

func (n *CompiledNode) needsCleanup(f *Frame) bool {
	if n.Cleanup != nil {
		return true
	}
	for _, q := range n.Queues {
		for in := q.Of(f).First; in != nil; in = in.Next {
			if in.layout.Entry.NeedsCleanup(&in.Frame) {
				return true
			}
		}
	}
	return !n.EachLane(f, func(c *Cursor) bool { return c.SuspendOnStop || !c.NeedsCleanup(f) })
}

// InterruptChildren stops what runs below n, and reports false while a cleanup is
// still running. Until then nothing else below n is active, and its timers are cancelled.
func (n *CompiledNode) InterruptChildren(f *Frame) bool {
	done := true
	for _, q := range n.Queues {
		done = q.Interrupt(f) && done
	}
	n.EachLane(f, func(c *Cursor) bool {
		switch {
		case !c.SuspendOnStop && c.NeedsCleanup(f):
			done = c.Lane.Interrupt(f) && done
		case c.Owner == n: // a machine stops the others in order with its exit hooks
			c.Lane.Leave(f)
		}
		return true
	})
	if !done {
		n.EachLane(f, func(c *Cursor) bool {
			if c.Of(f).StopReason() == 0 {
				c.Lane.Leave(f)
			}
			return true
		})
		n.cancelTimers(f)
	}
	return done
}

// cancelTimers cancels the timers of n and of its active states.
func (n *CompiledNode) cancelTimers(f *Frame) {
	for _, t := range n.Timers {
		t.Cancel(f)
	}
	for _, c := range n.Cursors {
		if at := *c.Of(f); c.Lane == nil && at.Running() {
			for state := c.Members[at.Member()]; state != n; state = state.Parent {
				state.cancelTimers(f)
			}
		}
	}
}

// Interrupt stops all instances, and reports false while a cleanup is still running.
func (q *Queue) Interrupt(f *Frame) bool {
	q.DiscardUnstarted(f)
	return q.InterruptIf(f, func(*Instance) bool { return true })
}

// DiscardUnstarted calls q.OnDiscard, if there is one and q has instances.
func (q *Queue) DiscardUnstarted(f *Frame) {
	if q.OnDiscard != nil && q.Of(f).First != nil {
		q.OnDiscard(f)
	}
}

// InterruptIf is Interrupt for the selected instances: the running one, then the others in order.
func (q *Queue) InterruptIf(f *Frame, selected func(*Instance) bool) bool {
	list := q.Of(f)
	interrupt := func(in *Instance) {
		switch entry := in.layout.Entry; {
		case !selected(in):
		case entry.NeedsCleanup(&in.Frame):
			entry.Of(&in.Frame).SetStopReason(AbortedReason)
			if in == list.Running {
				q.continueStopping(f, in)
			}
		case !q.SuspendOnStop:
			q.Remove(f, in, AbortLane)
		}
	}
	running := list.Running
	if running != nil {
		interrupt(running)
	}
	for in := list.First; in != nil; {
		next := in.Next
		if in != running {
			interrupt(in)
		}
		in = next
	}
	return q.ContinueStopping(f)
}

// ContinueStopping runs the cleanups of interrupted instances, one instance at a
// time, and reports whether none is left.
func (q *Queue) ContinueStopping(f *Frame) bool {
	if q.Owner.Traits&CleansUp == 0 {
		return true
	}
	list := q.Of(f)
	if in := list.Running; in != nil && in.IsInterrupted() && !q.continueStopping(f, in) {
		return false
	}
	// A running instance that was not selected holds, and the others wait for it.
	for in := list.First; in != nil && list.Running == nil; {
		next := in.Next
		if in.IsInterrupted() && !q.continueStopping(f, in) {
			return false
		}
		in = next
	}
	return true
}

// IsInterrupted reports whether the instance has been interrupted, and has yet to clean up.
func (in *Instance) IsInterrupted() bool {
	return in.layout.Entry.Of(&in.Frame).StopReason() == AbortedReason
}

func (q *Queue) continueStopping(f *Frame, in *Instance) bool {
	list := q.Of(f)
	if list.Running = in; !in.layout.Entry.Lane.Interrupt(&in.Frame) {
		return false
	}
	if list.Running = nil; !q.SuspendOnStop {
		q.Remove(f, in, AbortLane)
	}
	return true
}
