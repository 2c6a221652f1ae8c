package engine

import "time"

// A request to something outside the agent leaves it when the call ends, however early
// its cause was. A time limit that is shorter than the time step could expire before
// that, so the limits around a listener stand still from the request until then.

// request is the latest message or question that a hook has sent.
type request struct {
	pass uint64
	node int32
	time time.Duration
}

// NoteRequest records that a hook has sent a message or requested an answer.
func (h *AgentHeader) NoteRequest() {
	if t := h.Tracker(); t != nil {
		t.request = request{t.pass, h.Node, h.Time()}
	}
}

// ExtendLimits follows a tick of n. It postpones the timers in n if n limits a wait for
// events, and has made a request in this pass or has started after one.
func (t *Tracker) ExtendLimits(h *AgentHeader, n *CompiledNode) {
	if t.request.pass == t.pass && n.LimitsTime {
		t.extendLimits(h, n)
	}
}

func (t *Tracker) extendLimits(h *AgentHeader, n *CompiledNode) {
	if n.Traits&HandlesEvents == 0 || !n.contains(t.request.node) && t.records[n.Index].started != t.epoch {
		return
	}
	end, entries, hasPostponed := max(t.End, h.Now), h.TimerHeap(), false
	for i := range entries {
		entry := &entries[i]
		owner := entry.Timer.Owner.Index
		if entry.Timer.Ordered && n.contains(owner) && entry.Due-t.request.time < t.delta && t.records[owner].postponed != t.pass {
			entry.Due, t.records[owner].postponed = Later(entry.Due, end-t.request.time), t.pass
			hasPostponed = true
		}
	}
	if hasPostponed {
		h.rebuildTimerHeap()
	}
}

// contains reports whether the node with the given index is the behavior n or below it.
func (n *CompiledNode) contains(index int32) bool { return n.Index <= index && index < n.End }
