package engine

import "time"

// TimerState is the value of a timer: 0 when it is inactive, its entry's index in
// the heap plus one when it is set, and the complement of the time left when
// it is paused.
type TimerState int64

// Timer is a timer that each agent has one of.
type Timer struct {
	SlotRef[TimerState]
	Owner *CompiledNode
	Fire  func(*Frame) // may be nil
	// An Ordered timer has an effect when it fires: a hook, or a result of its owner.
	// It counts from the current cause, and pending nodes are ticked before it fires.
	Ordered, HasHook bool
	// MayEndOwner has the timer become ordered if its owner has a Ready hook.
	MayEndOwner bool
}

// TimerEntry is a timer that is set.
type TimerEntry struct {
	Due   time.Duration
	Seq   uint64
	Timer *Timer
	Frame *Frame
}

// NewTimer adds a timer to owner.
func NewTimer(owner *CompiledNode, name string, fire func(*Frame)) *Timer {
	t := &Timer{SlotRef: NewSlotRef[TimerState](owner, name, Managed), Owner: owner, Fire: fire}
	owner.Timers = append(owner.Timers, t)
	t.layout.timers = append(t.layout.timers, t)
	return t
}

// Set makes the timer fire after the given time, replacing any earlier setting.
func (t *Timer) Set(f *Frame, after time.Duration) { t.SetDue(f, Later(t.now(f.header), after)) }

// Order makes t an ordered timer.
func (t *Timer) Order() {
	t.Ordered = true
	t.Owner.Mark(Timed)
}

// now returns the time from which t counts.
func (t *Timer) now(h *AgentHeader) time.Duration {
	if t.Ordered {
		return h.Time()
	}
	return h.Now
}

// SetDue is Set with a due time, which may have passed.
func (t *Timer) SetDue(f *Frame, due time.Duration) {
	t.Cancel(f)
	h := f.header
	if due <= h.Now {
		h.Flags |= TimerDue
	}
	x := h.Extras()
	x.TimerSequence++
	x.TimerHeap = append(x.TimerHeap, TimerEntry{})
	h.siftTimerEntry(len(x.TimerHeap)-1, TimerEntry{due, x.TimerSequence, t, f.Enclosing(t.layout)})
}

// Cancel deactivates the timer.
func (t *Timer) Cancel(f *Frame) {
	state := t.Of(f)
	if *state > 0 {
		f.header.removeTimerEntry(int(*state - 1))
	}
	*state = 0
}

// Left returns the time until the timer fires, and false if it is inactive.
func (t *Timer) Left(f *Frame) (time.Duration, bool) {
	switch state := *t.Of(f); {
	case state > 0:
		return max(0, f.header.Extra.TimerHeap[state-1].Due-t.now(f.header)), true
	case state < 0:
		return time.Duration(^state), true
	default:
		return 0, false
	}
}

// Pause holds the timer, if it is set, at the time it has left.
func (t *Timer) Pause(f *Frame) {
	if left, on := t.Left(f); on {
		t.Cancel(f)
		*t.Of(f) = ^TimerState(left)
	}
}

// Resume lets a paused timer run on.
func (t *Timer) Resume(f *Frame) {
	if state := *t.Of(f); state < 0 {
		t.Set(f, time.Duration(^state))
	}
}

// PopTimer cancels the timer that is due first and returns its entry.
func (h *AgentHeader) PopTimer() TimerEntry {
	first := h.Extra.TimerHeap[0]
	first.Timer.Cancel(first.Frame)
	return first
}

func (a *TimerEntry) before(b *TimerEntry) bool {
	return a.Due < b.Due || a.Due == b.Due && a.Seq < b.Seq
}

func (h *AgentHeader) removeTimerEntry(i int) {
	heap := h.Extra.TimerHeap
	n := len(heap) - 1
	last := heap[n]
	heap[n] = TimerEntry{}
	h.Extra.TimerHeap = heap[:n]
	switch {
	case i < n:
		h.siftTimerEntry(i, last)
	case n == 0:
		h.Due = Never
	}
}

// siftTimerEntry fills the hole at i with a, moving it to its index in the heap.
// container/heap would allocate for each push.
func (h *AgentHeader) siftTimerEntry(i int, a TimerEntry) {
	heap := h.Extra.TimerHeap
	put := func(i int, a TimerEntry) {
		heap[i] = a
		*a.Timer.Of(a.Frame) = TimerState(i + 1)
	}
	for i > 0 && a.before(&heap[(i-1)/2]) {
		put(i, heap[(i-1)/2])
		i = (i - 1) / 2
	}
	for child := 2*i + 1; child < len(heap); child = 2*i + 1 {
		if child+1 < len(heap) && heap[child+1].before(&heap[child]) {
			child++
		}
		if !heap[child].before(&a) {
			break
		}
		put(i, heap[child])
		i = child
	}
	put(i, a)
	h.Due = heap[0].Due
}

// rebuildTimerHeap restores the heap after due times have been changed.
func (h *AgentHeader) rebuildTimerHeap() {
	entries := h.TimerHeap()
	for i, entry := range entries {
		h.Extra.TimerHeap = entries[:i+1]
		h.siftTimerEntry(i, entry)
	}
}

// SetAt sets a timer that is inactive to fire at the given time, and among those
// that are due then, in the given order.
func (t *Timer) SetAt(f *Frame, due time.Duration, order uint64) {
	x := f.header.Extras()
	x.TimerSequence = max(x.TimerSequence, order)
	x.TimerHeap = append(x.TimerHeap, TimerEntry{})
	f.header.siftTimerEntry(len(x.TimerHeap)-1, TimerEntry{due, order, t, f.Enclosing(t.layout)})
}

// TimerHeap returns the timers that are set, as a heap.
func (h *AgentHeader) TimerHeap() []TimerEntry {
	if h.Extra == nil {
		return nil
	}
	return h.Extra.TimerHeap
}
