package engine

import (
	"time"

	"github.com/wits-go/wits/internal/erasure"
)

// Frame is the start of a block of memory, and the handle to it.
type Frame struct {
	_      noCopy
	header *AgentHeader
	layout *Layout
	parent *Frame
}

// noCopy makes go vet report copies.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

// Header returns the agent that the frame belongs to.
func (f *Frame) Header() *AgentHeader { return f.header }

// Layout returns the plan of the frame's block.
func (f *Frame) Layout() *Layout { return f.layout }

// Enclosing returns f, or the nearest frame around it, that has layout l.
func (f *Frame) Enclosing(l *Layout) *Frame {
	for f.layout != l {
		f = f.parent
	}
	return f
}

// Flags are the conditions that take an agent off its fast path.
type Flags uint16

const (
	// Busy is set while the agent runs user code.
	Busy Flags = 1 << iota
	// Inactive is set while the root behavior is not running.
	Inactive
	// Observed is set while there is an observer.
	Observed
	// HasMail is set while the agent holds a Mailbox.
	HasMail
	// TimerDue is set when a timer is due at the current time (Due <= Now).
	TimerDue
	// Stopping is set when the agent received a Stop while it was busy.
	Stopping
	// TeamChanged is set while a Subscription has been notified and not yet rearmed.
	TeamChanged
	// Tracking is set while the agent's Tracker is active.
	Tracking
	// MayBePending has the next tick look for pending and stopping behaviors.
	MayBePending
	// PreemptionWaits is set while a speculative start unwinds, because the behavior that it
	// preempts has yet to stop. Meanwhile nothing starts.
	PreemptionWaits
	// Retrying is set once a speculative start has started an action without preempting, because
	// its attempt flag is set.
	Retrying
	// EventUsed is set if the current event has had an effect without being consumed.
	EventUsed
	// HasDeferred is set when a hook of a standalone agent has deferred a call.
	HasDeferred
)

// AgentHeader is the part of an agent's block that every brain has.
type AgentHeader struct {
	Root Frame
	// Value is the user's value. The typed copy that follows the header keeps it alive.
	Value  erasure.Value
	Flags  Flags
	Status uint8 // a core.Status
	// membership says whether the agent is in a crowd.
	membership membership
	// Node is the index of the node whose code is running.
	Node  int32
	Event Event // being handled
	// SpeculativeNode is the index of a node that has been started beside the running
	// member of its cursor, to see whether it preempts it, or 0.
	SpeculativeNode int32
	Now             time.Duration
	Delta           time.Duration
	Due             time.Duration // of the next timer
	Rand            uint64
	ID              uint64
	Mail            *Mailbox
	Extra           *Extra
}

// Extra is the part of an agent that many never need.
type Extra struct {
	TimerHeap     []TimerEntry // a heap
	TimerSequence uint64
	Observer      any // a core.Observer
	Tap           any // of the recorder that was the last to set Observer
	// Standalone is nil in a crowd, whose blocks may include an Extra.
	Standalone *Standalone
}

// Init initializes a header at the start of a zeroed block of p's root layout.
func (h *AgentHeader) Init(p *Program, seed uint64) {
	h.Root.header, h.Root.layout = h, p.Root
	h.Flags, h.Due = Inactive, Never
	h.Seed(seed)
}

// BeginPlainTick marks the agent busy and advances its clock, if the tick has nothing
// to do but tick the root.
func (h *AgentHeader) BeginPlainTick(dt time.Duration) bool {
	// As unsigned numbers, a negative step is also too long.
	if h.Flags != 0 || uint64(dt) >= uint64(h.Due-h.Now) {
		return false
	}
	h.Flags, h.Node, h.Now, h.Delta = Busy, 1, h.Now+dt, dt
	return true
}

// TickRoot calls the root behavior's tick, and returns its core.Status.
func (h *AgentHeader) TickRoot() uint8 { return h.Root.layout.Tick(h.Value, &h.Root) }

// ForwardTo makes handles to h stand for the agent next, until restore is called.
func (h *AgentHeader) ForwardTo(next *AgentHeader) (restore func()) {
	layout, value := h.Root.layout, h.Value
	h.Root.header, h.Root.layout, h.Value = next, next.Root.layout, next.Value
	return func() { h.Root.header, h.Root.layout, h.Value = h, layout, value }
}

// Program returns the agent's compiled brain.
func (h *AgentHeader) Program() *Program { return h.Root.layout.Program }

// Extras returns h.Extra, allocating it if necessary.
func (h *AgentHeader) Extras() *Extra {
	if h.Extra == nil {
		h.Extra = new(Extra)
	}
	return h.Extra
}

// Seed restarts the random stream.
func (h *AgentHeader) Seed(seed uint64) {
	h.Rand = Mix(seed)
	if ref := h.Program().seed; ref != nil {
		*ref.Of(&h.Root) = seed
	}
}

// Mix scrambles x as the SplitMix64 generator does its counter.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
