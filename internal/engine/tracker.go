package engine

import (
	"math/bits"
	"time"
)

// Tracker makes an agent's results independent of its time step. It is active
// for the rest of a call once the Tracking flag is set.
//
// A node is pending when it needs a tick because of something that happened at a
// known time, its cause: its timer fired, its event arrived, or it was started.
// Ticking a pending node makes that time the current cause, from which ordered
// timers count. Ticking any other running node clears the cause. A catch-up pass
// is a tick of the root that reaches only pending nodes.
type Tracker struct {
	// Cause is the time of what is being propagated, or Never.
	Cause time.Duration
	// CatchingUp is set during a catch-up pass.
	CatchingUp bool
	// Ticking is set if the call advances the clock.
	Ticking bool

	// End is the time at which the call ends.
	End time.Duration

	request request

	delta    time.Duration
	floor    time.Duration // no timer's cause is earlier
	instant  time.Duration // the latest due time that began an epoch
	earliest time.Duration // lower bound of the pending nodes' causes

	// Stamps come from one counter. An epoch begins with each new due time and each
	// consumed event from outside. A node is served once in it, so passes terminate.
	counter, call, pass, epoch uint64

	pending                   []uint64 // a bitset, by node index
	pendingCount, resultCount int
	records                   []tickRecord // by node index
}

// tickRecord holds a node's cause, and the stamps of what last happened to it.
type tickRecord struct {
	cause                                          time.Duration
	marked, served, ticked, started, childFinished uint64
	updated, postponed, resultPass                 uint64
	succeeded                                      bool // the result at resultPass
	hasResult                                      bool
}

// Tracker returns the agent's tracker, or nil if that is inactive.
func (h *AgentHeader) Tracker() *Tracker {
	if h.Flags&Tracking == 0 {
		return nil
	}
	return &h.Mail.tracker
}

// Track activates the tracker for the rest of the call, and returns it.
func (h *AgentHeader) Track() *Tracker {
	t := &h.Mailbox().tracker
	if h.Flags&Tracking != 0 {
		return t
	}
	h.Flags |= Tracking
	if partCount := len(h.Program().Nodes); len(t.records) < partCount {
		t.records, t.pending = make([]tickRecord, partCount), make([]uint64, partCount/64+1)
	}
	t.call = t.nextStamp()
	t.pass, t.epoch = t.call, t.call
	t.Cause, t.CatchingUp, t.Ticking, t.End = Never, false, false, h.Now
	t.delta, t.floor, t.instant, t.earliest = h.Delta, h.Now-h.Delta, -1, Never
	return t
}

// TrackTick is Track for a call that gives delta to the behaviors that it ticks.
func (h *AgentHeader) TrackTick(delta time.Duration) *Tracker {
	t := h.Track()
	t.Ticking, t.delta = true, delta
	return t
}

// StopTracking ends the tracking of a call. The next tick finds what is still pending.
func (h *AgentHeader) StopTracking() {
	if t := h.Tracker(); t != nil {
		t.pass = t.nextStamp()
		h.EndPass()
		h.Flags &^= Tracking
	}
}

func (t *Tracker) nextStamp() uint64 {
	t.counter++
	return t.counter
}

// Cause returns the time of what is being propagated, or Never.
func (h *AgentHeader) Cause() time.Duration {
	if h.Flags&Tracking == 0 {
		return Never
	}
	return h.Mail.tracker.Cause
}

// SetCause sets the current cause, if the agent is tracking.
func (h *AgentHeader) SetCause(cause time.Duration) {
	if t := h.Tracker(); t != nil {
		t.Cause = cause
	}
}

// Time returns the time from which ordered timers count: the cause, or else Now.
func (h *AgentHeader) Time() time.Duration { return min(h.Now, h.Cause()) }

// BeginTimer makes the due time of an ordered timer the current cause.
func (t *Tracker) BeginTimer(due time.Duration) {
	if t.Cause = max(due, t.floor); due > t.instant {
		t.instant, t.epoch = due, t.nextStamp()
	}
}

// BeginPass starts a tick of the root: a catch-up pass, or else the regular tick.
func (t *Tracker) BeginPass(catchingUp bool) {
	t.pass, t.CatchingUp, t.Cause = t.nextStamp(), catchingUp, Never
}

// EndPass leaves to the next tick the pending nodes that the pass did not reach.
func (h *AgentHeader) EndPass() {
	t := h.Tracker()
	t.CatchingUp, t.Cause, t.earliest = false, Never, Never
	for index := int32(0); t.pendingCount > 0; index++ {
		if index = t.NextPending(index, int32(len(t.records))); index < 0 {
			break
		}
		if record := &t.records[index]; record.marked >= t.pass {
			t.earliest = min(t.earliest, record.cause)
		} else {
			t.serve(index)
			h.Flags |= MayBePending
		}
	}
}

// BeginEventEpoch begins an epoch if the current event, which has been consumed, is
// from an earlier call. So a loop can consume a backlog of them.
func (h *AgentHeader) BeginEventEpoch() {
	if t := h.Tracker(); t != nil && h.Mail.current.Kind == FromEarlierCall {
		t.instant, t.epoch = -1, t.nextStamp()
	}
}

// MarkPending records that n needs a tick because of the current cause. Without
// a cause, or if n has been served in this epoch, it gets that in the next tick.
func (h *AgentHeader) MarkPending(n *CompiledNode, hasResult bool) {
	if t := h.Tracker(); t == nil || t.Cause == Never || !t.Mark(n, t.Cause, hasResult) {
		h.Flags |= MayBePending
	}
}

// Mark makes n pending, and reports false if n has been served in this epoch.
func (t *Tracker) Mark(n *CompiledNode, cause time.Duration, hasResult bool) bool {
	record := &t.records[n.Index]
	switch {
	case t.isPending(n.Index):
		return true
	case record.served == t.epoch:
		return false
	}
	t.pending[n.Index/64] |= 1 << (n.Index % 64)
	record.cause, record.marked, record.hasResult = cause, t.pass, hasResult
	t.earliest = min(t.earliest, cause)
	if t.pendingCount++; hasResult {
		t.resultCount++
	}
	return true
}

// Unmark makes n no longer pending.
func (t *Tracker) Unmark(n *CompiledNode) { t.unmark(n.Index) }

func (t *Tracker) unmark(index int32) {
	if !t.isPending(index) {
		return
	}
	t.pending[index/64] &^= 1 << (index % 64)
	if t.pendingCount--; t.records[index].hasResult {
		t.resultCount--
	}
}

func (t *Tracker) serve(index int32) {
	t.unmark(index)
	t.records[index].served = t.epoch
}

func (t *Tracker) isPending(index int32) bool { return t.pending[index/64]>>(index%64)&1 != 0 }

// HasPending reports whether any node is pending.
func (t *Tracker) HasPending() bool { return t.pendingCount > 0 }

// NextPending returns the lowest index of a pending node in [from, end), or -1.
func (t *Tracker) NextPending(from, end int32) int32 {
	for ; from < end && t.pendingCount > 0; from += 64 - from%64 {
		if word := t.pending[from/64] >> (from % 64); word != 0 {
			if from += int32(bits.TrailingZeros64(word)); from < end {
				return from
			}
			break
		}
	}
	return -1
}

// CauseOf returns the cause of the pending node with the given index.
func (t *Tracker) CauseOf(index int32) time.Duration { return t.records[index].cause }

// MustPrecede reports whether pending nodes must be ticked before the timer fires.
// A result wins a tie with a timer's hook.
func (t *Tracker) MustPrecede(next *TimerEntry) bool {
	return t.pendingCount > 0 && next.Timer.Ordered && (t.earliest < next.Due || t.resultCount > 0 && next.Timer.HasHook)
}
