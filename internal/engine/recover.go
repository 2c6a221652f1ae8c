package engine

// maxAbortAttempts bounds the attempts to stop an agent whose hooks keep panicking.
const maxAbortAttempts = 10_000

// StopAfterPanic is deferred by each call that runs hooks. An agent that is still busy
// then is being left by a panic. A crowd deals with those of its members itself.
func (h *AgentHeader) StopAfterPanic() {
	if h.Flags&Busy != 0 {
		h.stopStandalone()
	}
}

//go:noinline
func (h *AgentHeader) stopStandalone() {
	if h.Host() != nil {
		return
	}
	h.AbortAfterPanic(suppressPanic)
	_ = h.TakeFault() // gives back the mailbox
	suppressPanic(func() { h.RunDeferred() })
}

// AbortAfterPanic stops an agent that a panic has passed through, and leaves it ready
// to start again. The function attempt runs its argument, and reports whether that
// returned. The engine takes a behavior out of its lane before it calls the stop hook,
// so each attempt continues where the last one ended.
func (h *AgentHeader) AbortAfterPanic(attempt func(func()) bool) {
	h.Handled()
	h.StopTracking()
	h.Flags = h.Flags&^(PreemptionWaits|Retrying) | Busy | Stopping
	for range maxAbortAttempts {
		if attempt(func() {
			h.endSpeculation()
			h.Root.AbortAll(AbortLane)
			h.abortOrphans()
			h.FinishStop()
		}) {
			break
		}
		h.DropMail()
	}
	for h.Extra != nil && len(h.Extra.TimerHeap) > 0 {
		h.PopTimer()
	}
	for _, slot := range h.Root.layout.Slots { // of behaviors whose stop hooks have panicked
		if slot.Lifetime == Activation && slot.Owner.Index > 0 {
			slot.Clear(&h.Root)
		}
	}
	for _, timer := range h.Root.layout.timers {
		timer.Cancel(&h.Root)
	}
	h.Flags = h.Flags&^(Busy|Stopping|TimerDue) | Inactive
	h.Status, h.Node, h.SpeculativeNode = AbortedReason, 0, 0
}

// FinishStop ends the stopping of an agent in which nothing runs any more. It drops
// the messages that wait.
func (h *AgentHeader) FinishStop() {
	h.Flags |= Inactive
	for _, stopped := range h.Program().OnStop {
		stopped(&h.Root)
	}
	for _, message := range h.Waiting() {
		h.ReportDropped(message)
	}
	h.DropMail()
}

// endSpeculation aborts the child that a speculative behavior would have preempted, and
// gives that behavior the lane, where it is found and aborted in turn.
func (h *AgentHeader) endSpeculation() {
	if h.SpeculativeNode == 0 {
		return
	}
	node, frame := h.Program().Nodes[max(h.SpeculativeNode, -h.SpeculativeNode)], &h.Root
	h.Root.Layout().Entry.Walk(frame, ParentsFirst, func(f *Frame, _ *CompiledNode) bool {
		if f.Layout() == node.Layout {
			frame = f
		}
		return true
	})
	h.SpeculativeNode = 0
	if frame.Layout() == node.Layout {
		cursor := node.ParentCursor
		// Even if the preempted child panics as it stops.
		defer func() {
			if at := cursor.Of(frame); *at == 0 {
				*at = At(node.MemberIndex)
			} else {
				h.SpeculativeNode = node.Index
			}
		}()
		cursor.Lane.Abort(frame)
	}
}

// abortOrphans aborts what is still running under a behavior that is in no lane,
// such as one whose speculative tick was over when the panic came.
func (h *AgentHeader) abortOrphans() {
	for _, node := range h.Program().Nodes {
		if node.Layout != h.Root.Layout() {
			continue
		}
		for _, cursor := range node.Cursors {
			if cursor.Lane != nil {
				cursor.Lane.Abort(&h.Root)
			}
		}
		for _, queue := range node.Queues {
			queue.Clear(&h.Root, AbortLane)
		}
	}
}
