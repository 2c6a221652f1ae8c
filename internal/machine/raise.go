package machine

import (
	"fmt"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// Raise returns a hook that appends an event to the internal queue of its own machine. The
// machine handles it once no Always transition is enabled, before any external event.
func Raise(event core.Event) Hook {
	return func(b *core.Builder) HookFunc {
		compiler := bridge.Compiled(b).Lookup(scopeKey{}).(*stateBuilder).compiler
		compiler.ensureRaisedQueue()
		m := compiler.machine
		return func(_ ext.Value, c *core.Context) { m.raiseEvent(c, event) }
	}
}

func (c *compiler) ensureRaisedQueue() {
	if !c.raised.exists {
		c.raised = newOptionalSlot[[]engine.Message](c.node, "raised events", engine.Persistent)
		c.root.mayTakeAlways = true // This makes runToCompletion follow each step.
	}
}

func (m *machine) raiseEvent(c *core.Context, event core.Event) {
	if raised := m.raised.get(c); len(raised) < engine.MaxMail {
		m.raised.set(c, append(raised, engine.NewMessage(engine.Event(event))))
	} else if !hasCycleError(c) {
		m.failWithCycle(c, fmt.Errorf("%w: raising %q while %d raised events are queued", core.ErrCycle, event, engine.MaxMail))
	}
}

// handleRaised handles raised events until one causes a step, and returns that step's
// first transition, or nil.
func (m *machine) handleRaised(c *core.Context) (t *transition) {
	header, handledCount := bridge.Header(c), 0
	outerEvent := header.Event
	for ; t == nil && handledCount < len(m.raised.get(c)); handledCount++ {
		header.Event = m.raised.get(c)[handledCount].Event()
		if c.Observed() {
			c.Report(core.Note{Kind: core.Received, Node: bridge.Node(m.node), Event: c.Event()})
		}
		t = m.takeStep(c, &query{cause: OnEvent, event: c.Event()})
	}
	header.Event = outerEvent
	m.raised.set(c, slices.Delete(m.raised.get(c), 0, handledCount))
	return t
}

func (m *machine) clearRaised(c *core.Context) { m.raised.set(c, m.raised.get(c)[:0]) }
