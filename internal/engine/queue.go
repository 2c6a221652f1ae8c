package engine

import "reflect"

// Instance is the header of a block that holds one run of a behavior apart
// from its agent's block, so that there can be none or many.
type Instance struct {
	Frame
	Next *Instance
}

// List is the value of a queue.
type List struct {
	First, Last *Instance
	// Running is the instance that was ticked last and has not finished. All
	// others are suspended or not yet started.
	Running *Instance
	Len     int
}

// MaxQueued is how many instances one list may hold.
const MaxQueued = 100_000

// Queue is a list of instances that changes at run time.
type Queue struct {
	SlotRef[List]
	Owner *CompiledNode
	// Kinds has a layout for each behavior that can be queued.
	Kinds []*Layout
	// SuspendOnStop queues hold on to their instances when their owner stops.
	SuspendOnStop bool
	// OnDiscard, if set, is called before the owner stops with instances in the queue.
	OnDiscard func(*Frame)
}

// NewQueue adds a queue to owner.
func NewQueue(owner *CompiledNode, name string) *Queue {
	q := &Queue{SlotRef: NewSlotRef[List](owner, name, Managed), Owner: owner}
	owner.Queues = append(owner.Queues, q)
	return q
}

// SetSuspendOnStop sets q.SuspendOnStop. Call it before adding kinds.
func (q *Queue) SetSuspendOnStop() {
	q.SuspendOnStop = true
	q.layout.retained = append(q.layout.retained, q)
}

// AddKind gives the one behavior that build adds to a new cursor of q's owner
// a layout of its own, and returns its index in Kinds.
func (q *Queue) AddKind(build func()) int {
	owner := q.Owner
	kind := owner.Layout.Program.newLayout(reflect.TypeFor[Instance]())
	outer, cursors := owner.Layout, owner.Cursors
	owner.Layout, owner.Cursors = kind, nil
	build()
	kind.Entry, kind.KindIndex = owner.Cursors[0], len(q.Kinds)
	owner.Layout, owner.Cursors = outer, cursors
	q.Kinds = append(q.Kinds, kind)
	return len(q.Kinds) - 1
}

// Insert puts a new instance of a kind behind after, or first if that is nil.
func (q *Queue) Insert(f *Frame, kind int, after *Instance) *Instance {
	layout := q.Kinds[kind]
	in, _ := layout.blockPool.Get().(*Instance)
	if in == nil {
		in = Allocate[Instance](layout)
	}
	in.header, in.layout, in.parent = f.header, layout, f.Enclosing(q.layout)
	list := q.Of(f)
	link := &list.First
	if after != nil {
		link = &after.Next
	}
	in.Next, *link = *link, in
	list.Len++
	if in.Next == nil {
		list.Last = in
	}
	return in
}

// RemoveUnstarted removes the instances that have not started.
func (q *Queue) RemoveUnstarted(f *Frame) {
	for in := q.Of(f).First; in != nil; {
		next := in.Next
		if *in.layout.Entry.Of(&in.Frame) == 0 && in != q.Of(f).Running {
			q.Remove(f, in, func(*Frame, *Cursor) {})
		}
		in = next
	}
}

// HasStarted reports whether a behavior is running or suspended, in any instance.
func (n *CompiledNode) HasStarted(root *Frame) bool {
	return n.Layout.anyFrame(root, func(f *Frame) bool { return n.ParentCursor.Of(f).Member() == n.MemberIndex })
}

func (l *Layout) anyFrame(root *Frame, matches func(*Frame) bool) bool {
	if l == l.Program.Root {
		return matches(root)
	}
	owner := l.Entry.Owner
	return owner.Layout.anyFrame(root, func(f *Frame) bool {
		for _, q := range owner.Queues {
			for in := q.Of(f).First; in != nil; in = in.Next {
				if in.layout == l && matches(&in.Frame) {
					return true
				}
			}
		}
		return false
	})
}

// Aborter aborts the member of a cursor that has a lane.
type Aborter func(*Frame, *Cursor)

// AbortLane is the Aborter that runs the stop hooks.
func AbortLane(f *Frame, c *Cursor) { c.Lane.Abort(f) }

// AbortAll aborts everything in f's block, including what stays suspended after a stop.
func (f *Frame) AbortAll(abort Aborter) {
	if entry := f.layout.Entry; *entry.Of(f) != 0 {
		abort(f, entry)
	}
	if retained := f.layout.retained; retained != nil {
		f.AbortRetained(retained, abort)
	}
}

// AbortRetained aborts what is in SuspendOnStop cursors and queues. Outer ones must come
// first: aborting one suspends those inside it.
func (f *Frame) AbortRetained(all []any, abort Aborter) {
	for _, retained := range all {
		switch retained := retained.(type) {
		case *Cursor:
			abort(f, retained)
		case *Queue:
			for in := retained.Of(f).First; in != nil; in = in.Next {
				in.AbortAll(abort)
			}
		}
	}
}

// Clear removes all instances: the running one, then the others in order.
func (q *Queue) Clear(f *Frame, abort Aborter) {
	list := q.Of(f)
	if list.Running != nil {
		q.Remove(f, list.Running, abort)
	}
	for list.First != nil {
		q.Remove(f, list.First, abort)
	}
}

// Remove aborts what is left in an instance, takes it out and recycles it.
func (q *Queue) Remove(f *Frame, in *Instance, abort Aborter) {
	in.AbortAll(abort)
	for _, t := range in.layout.timers { // left set by a stop hook that panicked
		t.Cancel(&in.Frame)
	}
	for _, retained := range in.layout.retained {
		if inner, ok := retained.(*Queue); ok {
			inner.Clear(&in.Frame, abort)
		}
	}
	list := q.Of(f)
	var before *Instance
	link := &list.First
	for *link != in {
		before = *link
		link = &before.Next
	}
	*link = in.Next
	list.Len--
	if list.Last == in {
		list.Last = before
	}
	if list.Running == in {
		list.Running = nil
	}
	for _, s := range in.layout.Slots {
		s.Clear(&in.Frame)
	}
	in.header, in.parent, in.Next = nil, nil, nil
	in.layout.blockPool.Put(in)
}
