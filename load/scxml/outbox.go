package scxml

import (
	"fmt"
	"slices"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/machine"
	"github.com/wits-go/wits/load/expression"
)

// outbox holds the events that a chart has sent and that are not due yet. It
// belongs to the whole chart, so they outlive the states that sent them.
type outbox struct {
	// events is in due order. The timer is set for the first.
	events core.Slot[[]delayedEvent]
	timer  *engine.Timer
	// late is the time at which an event without delay was last delivered.
	late core.Slot[time.Duration]
}

type delayedEvent struct {
	// Wait counts from the previous event, so all are paused with the timer.
	Wait  time.Duration
	Event core.Message
	ID    string
	// Prompt is set if the event has no delay.
	Prompt bool
}

// instant is the wait of an event without delay, which arrives when the clock next
// advances. What it causes is timed as if no time had passed.
const instant = time.Nanosecond

type outboxKey struct{}

func newOutbox(b *core.Builder) *outbox {
	box := &outbox{events: core.NewLastingSlot[[]delayedEvent](b, "sent events"), late: core.NewSlot[time.Duration](b, "late")}
	box.timer = engine.NewTimer(bridge.Compiled(b), "next event", func(f *engine.Frame) { box.deliver((*core.Context)(f)) })
	return box
}

// outboxOf returns the outbox of the chart that b is in, or nil if that sends nothing.
func outboxOf(b *core.Builder) *outbox {
	return bridge.Compiled(b).Lookup(outboxKey{}).(*outbox)
}

// sender compiles, for b's node, the scheduling of an event after a delay.
//
//go:noinline
func (box *outbox) sender(b *core.Builder, event delayedEvent, delay *expression.Term) func(*core.Context) {
	get, isSet := expression.Compile[time.Duration](b, delay)
	node := b.Node()
	return func(c *core.Context) {
		event := event
		if event.Wait = -1; isSet == nil || isSet(c) {
			event.Wait = get(c)
		}
		if ext.SetCurrentNode(c, node); event.Wait < 0 {
			c.Fail(fmt.Errorf("%s %w", delay, errNoDelay))
		} else {
			box.schedule(c, event)
		}
	}
}

// schedule adds an event whose Wait counts from now, behind all that are due by then.
func (box *outbox) schedule(c *core.Context, event delayedEvent) {
	if len(*box.events.Of(c)) >= engine.MaxMail {
		c.Fail(fmt.Errorf("sending %q: %d events are in flight already: %w", event.Event.Event(), engine.MaxMail, core.ErrMailboxFull))
		return
	}
	if late := *box.late.Of(c); late != 0 && late == c.Now() {
		event.Wait = max(event.Wait-instant, 0)
	} else if event.Wait == 0 {
		event.Wait, event.Prompt = instant, true
	}
	events, i := box.update(c), 0
	for ; i < len(events) && events[i].Wait <= event.Wait; i++ {
		event.Wait -= events[i].Wait
	}
	if i < len(events) {
		events[i].Wait -= event.Wait
	}
	*box.events.Of(c) = slices.Insert(events, i, event)
	if i == 0 || *box.timer.Of(bridge.Frame(c)) == 0 {
		box.arm(c)
	}
}

// update returns the events, with the first one's Wait counting from now.
func (box *outbox) update(c *core.Context) []delayedEvent {
	events := *box.events.Of(c)
	if len(events) > 0 {
		events[0].Wait, _ = box.timer.Left(bridge.Frame(c))
	}
	return events
}

func (box *outbox) arm(c *core.Context) {
	if events := *box.events.Of(c); len(events) > 0 {
		box.timer.Set(bridge.Frame(c), events[0].Wait)
	} else {
		box.timer.Cancel(bridge.Frame(c))
	}
}

func (box *outbox) deliver(c *core.Context) {
	events := box.events.Of(c)
	if len(*events) == 0 {
		return
	}
	first := (*events)[0]
	*events = slices.Delete(*events, 0, 1)
	if first.Prompt {
		*box.late.Of(c) = c.Now()
	}
	box.arm(c)
	c.Send(first.Event)
}

// remove drops the events with an ID.
func (box *outbox) remove(c *core.Context, id string) {
	events := box.update(c)
	rearm, remaining, carriedWait := len(events) > 0 && events[0].ID == id, events[:0], time.Duration(0)
	for _, event := range events {
		if carriedWait += event.Wait; event.ID != id {
			event.Wait, carriedWait = carriedWait, 0
			remaining = append(remaining, event)
		}
	}
	if *box.events.Of(c) = remaining; rearm {
		box.arm(c)
	}
}

// clear drops all events. The outbox may be nil.
func (box *outbox) clear(c *core.Context) {
	if box != nil {
		*box.events.Of(c) = (*box.events.Of(c))[:0]
		box.arm(c)
	}
}

func cancel(id string) machine.Hook {
	return func(b *core.Builder) func(ext.Value, *core.Context) {
		box := outboxOf(b)
		return func(_ ext.Value, c *core.Context) {
			if box != nil {
				box.remove(c, id)
			}
		}
	}
}

// dropSends is the last entry hook of a state that ends the chart.
func dropSends(b *core.Builder) func(ext.Value, *core.Context) {
	box := outboxOf(b)
	return func(_ ext.Value, c *core.Context) { box.clear(c) }
}
