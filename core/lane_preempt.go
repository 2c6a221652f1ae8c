package core

import "github.com/wits-go/wits/internal/engine"

func (l *lane) Try(c *Context, i int) Status {
	position, child, header := l.position.Of(c.frame()), &l.members[i], c.header()
	if *position == 0 || position.Member() == i {
		return l.Run(c, i)
	}
	running := l.members[position.Member()].node
	if child.node.Preempts(c.frame(), child.node) {
		return l.Run(c, i)
	}
	commitPreemption(c, true) // there is one speculative start at a time
	header.Flags &^= engine.Retrying
	if child.node.Outranks(running) && child.node.NeedsRestart() {
		header.Flags |= engine.Retrying
	}
	status := l.tickSpeculatively(c, i)
	// An action that was expected to fail again has kept running. It starts over
	// behind the stop hooks of what it preempts, which could undo its first tick.
	restart := header.Flags&engine.Retrying != 0 && !child.cleansUp && running.Traits&engine.HasStopHooks != 0
	switch {
	case header.Flags&engine.PreemptionWaits != 0:
		l.endSpeculation(c, child, Aborted)
		status = Running
	case header.SpeculativeNode == 0: // the preemption is committed
		if status != Running {
			status = l.complete(c, child, status)
		}
	case status != Running:
		l.endSpeculation(c, child, status)
	case restart:
		header.Flags |= engine.PreemptionWaits
		l.endSpeculation(c, child, Aborted)
		status = l.Run(c, i)
	case !commitPreemption(c, false):
		l.endSpeculation(c, child, Aborted)
	}
	header.Node, header.Flags = l.owner, header.Flags&^engine.Retrying
	return status
}

// tickSpeculatively starts and ticks child i beside the running child.
func (l *lane) tickSpeculatively(c *Context, i int) Status {
	child, header := &l.members[i], c.header()
	delta := header.Delta
	tracker := header.Tracker()
	if tracker != nil {
		tracker.BeginTick(c.frame(), child.node, 0)
	}
	header.SpeculativeNode = child.index
	l.start(c, new(engine.Position), i)
	header.Node = child.index
	status := validateStatus(c, child.Tick(c.value(), c))
	if header.Delta = delta; tracker != nil {
		tracker.ExtendLimits(header, child.node)
	}
	return status
}

// endSpeculation stops a child that has not taken the lane. What its cleanup starts preempts nothing.
func (l *lane) endSpeculation(c *Context, child *member, reason Status) {
	header := c.header()
	header.SpeculativeNode = 0
	l.stop(c, new(engine.Position), child, reason)
	header.Flags &^= engine.PreemptionWaits
}

// mayStartOrResume commits the speculative start in progress if starting or resuming node requires that.
// It reports false if node must wait for the cleanup of the preempted behavior.
func mayStartOrResume(c *Context, node *engine.CompiledNode, resuming bool) bool {
	header := c.header()
	speculative := header.Program().Nodes[header.SpeculativeNode]
	if resuming || node.Preempts(c.frame(), speculative) {
		return commitPreemption(c, false)
	}
	if header.Flags&engine.PreemptionWaits != 0 {
		return false
	}
	if node.Attempt.IsSet(c.frame()) && (node.NeedsRestart() || speculative.Traits&engine.CleansUp != 0) && node.Outranks(speculative.RunningSibling(c.frame())) {
		header.Flags |= engine.Retrying
	}
	return true
}

// commitPreemption ends the speculative start in progress, if any, by stopping what it preempts.
// Unless force is set, it reports false while that is cleaning up.
func commitPreemption(c *Context, force bool) bool {
	header := c.header()
	if header.SpeculativeNode <= 0 {
		return true
	}
	node := header.Program().Nodes[header.SpeculativeNode]
	c = (*Context)(c.frame().Enclosing(node.Layout))
	l := laneOf(node.ParentCursor)
	header.SpeculativeNode = -header.SpeculativeNode // over, but still to be found should a stop hook panic
	if force {
		l.Abort(c)
	} else if header.Flags&engine.PreemptionWaits != 0 || !l.Interrupt(c) {
		header.SpeculativeNode, header.Flags = -header.SpeculativeNode, header.Flags|engine.PreemptionWaits
		return false
	}
	*l.position.Of(c.frame()) = engine.At(node.MemberIndex)
	header.SpeculativeNode, header.Flags = 0, header.Flags&^engine.PreemptionWaits
	return true
}

func (l *lane) Interrupt(c *Context) bool {
	position := l.position.Of(c.frame())
	if *position == 0 {
		return true
	}
	child := &l.members[position.Member()]
	if child.cleansUp && !l.cleanUp(c, child, Aborted) {
		return false
	}
	l.stop(c, position, child, Aborted)
	c.header().Node = l.owner
	return true
}

// complete stops the running child, whose tick has returned result, and returns
// that. While cleanups below the child are running it returns Running instead.
func (l *lane) complete(c *Context, child *member, result Status) Status {
	result = validateStatus(c, result)
	if child.cleansUp && !l.cleanUp(c, child, result) {
		return Running
	}
	l.stop(c, l.position.Of(c.frame()), child, result)
	c.header().Node = l.owner
	return result
}

// cleanUp advances the cleanups at and below the lane's child, which is to stop for
// the given reason, and reports whether they have finished.
func (l *lane) cleanUp(c *Context, child *member, reason Status) (done bool) {
	f, header := c.frame(), c.header()
	if !l.cursor.NeedsCleanup(f) {
		return true
	}
	position := l.position.Of(f)
	*position &^= engine.Suspended // it stops without being resumed
	position.SetStopReason(uint8(reason))
	header.Track()
	if child.node.Cleanup != nil {
		header.Node = child.index
		done = child.node.Cleanup(f)
	} else {
		done = child.node.InterruptChildren(f)
	}
	if header.Node = l.owner; !done {
		header.Flags |= engine.MayBePending
	}
	return done
}
