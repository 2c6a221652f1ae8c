package engine

// Position is the value of a cursor: 0, or a member's index plus one, with the
// flags below.
type Position uint32

const (
	// Suspended marks a member that its owner has suspended.
	Suspended Position = 1 << 31
	// SuspendedWithOwner marks a member of a SuspendOnStop cursor that is suspended along with its owner.
	SuspendedWithOwner Position = 1 << 30
	// Unticked marks a member that has had no tick since its owner started or resumed it.
	Unticked Position = 1 << 29

	stopShift           = 27
	stopMask   Position = 3 << stopShift
	memberMask Position = 1<<stopShift - 1
)

// AbortedReason is core.Aborted, as a stop reason.
const AbortedReason = 4

// StopReason returns the core.Status with which the member will stop once the
// cleanups below it have finished, or 0 if it is not stopping.
func (p Position) StopReason() uint8 {
	if p&stopMask == 0 {
		return 0
	}
	return uint8(p&stopMask>>stopShift) + 1
}

// SetStopReason marks the member as stopping with core.Success, Failure or Aborted.
func (p *Position) SetStopReason(reason uint8) {
	*p = *p&^(stopMask|Unticked) | Position(reason-1)<<stopShift
}

// WithMember returns p with its flags and another member.
func (p Position) WithMember(member int) Position { return p&^memberMask | At(member) }

// At returns the position of a running member.
func At(member int) Position { return Position(member + 1) }

// Member returns the index of the member, or -1.
func (p Position) Member() int { return int(p&memberMask) - 1 }

// Running reports whether there is a member and it is not suspended.
func (p Position) Running() bool { return int32(p) > 0 }

// Cursor records which one of several nodes below its owner is active. The
// nodes between the owner and that member are active too.
type Cursor struct {
	CursorRef
	Owner   *CompiledNode
	Members []*CompiledNode
	// Lane runs the members. If it is nil, the owner starts and stops them and routes
	// events to them.
	Lane Lane
	// SuspendOnStop cursors are suspended, not aborted, when their owner stops.
	SuspendOnStop bool
	// Restarts, if set, reports whether the owner's next tick will start the only
	// member of this empty lane again, while other children run.
	Restarts func(*Frame) bool
}

// Lane is a core.Lane, as the engine sees it.
type Lane interface {
	// Start, Abort and Interrupt are the methods of core.Lane.
	Start(f *Frame, member int)
	Abort(*Frame)
	Interrupt(*Frame) bool
	// Leave aborts the member, or suspends it if the cursor has SuspendOnStop.
	Leave(*Frame)
}

// NewCursor adds a cursor to owner.
func NewCursor(owner *CompiledNode, name string) *Cursor {
	c := &Cursor{CursorRef: newCursorRef(owner, name), Owner: owner}
	owner.Cursors = append(owner.Cursors, c)
	return c
}

// LastCursor returns the cursor that was added to n last, such as that of a new lane.
func (n *CompiledNode) LastCursor() *Cursor { return n.Cursors[len(n.Cursors)-1] }

// IsInterrupted reports whether c's member is running cleanups after an interruption.
func (c *Cursor) IsInterrupted(f *Frame) bool { return c.Of(f).StopReason() == AbortedReason }

// Add makes n a member and returns its index.
func (c *Cursor) Add(n *CompiledNode) int {
	n.ParentCursor, n.MemberIndex = c, len(c.Members)
	c.Members = append(c.Members, n)
	return n.MemberIndex
}

// SetSuspendOnStop sets c.SuspendOnStop. Call it before adding members.
func (c *Cursor) SetSuspendOnStop() {
	c.SuspendOnStop = true
	c.AbortWithBlock()
}

// AbortWithBlock has AbortAll abort c's member even if c's owner is not running.
func (c *Cursor) AbortWithBlock() { c.layout.retained = append(c.layout.retained, c) }

// Order is the order of a walk.
type Order bool

// The orders of a walk.
const (
	ParentsFirst Order = false
	DeepestFirst Order = true
)

// Visitor is called for each node of a walk, and returns false to end it.
type Visitor func(*Frame, *CompiledNode) bool

// Walk visits the active nodes under c, except suspended ones. It reports
// whether it came to the end.
func (c *Cursor) Walk(f *Frame, order Order, visit Visitor) bool {
	return c.Seek(f, order, 0, visit)
}

// Seek is Walk that does not go below the nodes which lack one of the traits.
func (c *Cursor) Seek(f *Frame, order Order, traits Traits, visit Visitor) bool {
	at := *c.Of(f)
	if !at.Running() {
		return true
	}
	member := c.Members[at.Member()]
	if order == ParentsFirst {
		return member.seekDown(f, c.Owner, traits, visit)
	}
	for n := member; n != c.Owner; n = n.Parent {
		if !n.seekBelow(f, order, traits, visit) || !visit(f, n) {
			return false
		}
	}
	return true
}

func (n *CompiledNode) seekDown(f *Frame, top *CompiledNode, traits Traits, visit Visitor) bool {
	return n == top || n.Parent.seekDown(f, top, traits, visit) && visit(f, n) && n.seekBelow(f, ParentsFirst, traits, visit)
}

func (n *CompiledNode) seekBelow(f *Frame, order Order, traits Traits, visit Visitor) bool {
	if n.Traits&traits != traits {
		return true
	}
	for _, c := range n.Cursors {
		if !c.Seek(f, order, traits, visit) {
			return false
		}
	}
	for _, q := range n.Queues {
		if in := q.Of(f).Running; in != nil && !in.layout.Entry.Seek(&in.Frame, order, traits, visit) {
			return false
		}
	}
	return true
}

// DirectMember returns the running member if its position has no flags and the call is not tracked.
func (s CursorRef) DirectMember(f *Frame) (member int, ok bool) {
	index := *s.Of(f) - 1
	return int(index), index < memberMask && f.header.Flags&Tracking == 0
}
