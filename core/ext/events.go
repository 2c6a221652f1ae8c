package ext

import (
	"reflect"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// EventOf returns the event of a trigger, and declares its payload type for the brain.
// A trigger that is not exactly one event is a compile error.
func EventOf(b *core.Builder, trigger core.Trigger) core.Event {
	if trigger == nil || trigger.Event() == (core.Event{}) {
		b.Errorf("%w", core.ErrNoEvent)
		return core.Event{}
	}
	if _, isPrefix := trigger.(interface{ IsPrefix() }); isPrefix {
		b.Errorf("only the transitions of a machine can wait for a prefix or for any event")
	}
	if payloadType := findPayloadType(trigger); payloadType != nil {
		bridge.Compiled(b).Layout.Program.ExpectPayload(engine.Event(trigger.Event()), payloadType)
	}
	return trigger.Event()
}

// findPayloadType returns nil unless trigger is a core.EventOf.
func findPayloadType(trigger core.Trigger) reflect.Type {
	if typed, ok := trigger.(interface{ PayloadType() reflect.Type }); ok {
		return typed.PayloadType()
	}
	return nil
}

// Listen is [EventOf] for an event that the Handle hook of b's behavior can consume. A
// behavior that declares one must declare all. Only those events then wait for it while it is
// between steps; for a behavior that declares none, every event does.
func Listen(b *core.Builder, trigger core.Trigger) core.Event {
	event, node := EventOf(b, trigger), bridge.Compiled(b)
	node.DeclaresEvents = true
	node.Listen(engine.Event(event))
	return event
}

// Monitor is [EventOf] for an event that b's behavior reacts to without consuming it.
// Its Handle hook is then also called for all events that its children have consumed.
func Monitor(b *core.Builder, trigger core.Trigger) core.Event {
	bridge.Compiled(b).ReceivesConsumedEvents = true
	return EventOf(b, trigger)
}

// MarkEventUsed keeps the current event from being reported as dropped if nothing consumes it.
func MarkEventUsed(c *core.Context) { bridge.Header(c).Flags |= engine.EventUsed }

// ReportDropped passes a message that will never be handled to the agent's OnDropped handler.
func ReportDropped(c *core.Context, message core.Message) {
	bridge.Header(c).ReportDropped(engine.Message(message))
}

// DeclareArbiter declares that b's behavior selects a child as soon as an event arrives while
// none is running, with [Lane.Activate], and passes the event on to it. So no event waits for the
// behavior's next tick, and a [Backlog] below it accepts events for as long as the behavior runs.
func DeclareArbiter(b *core.Builder) {
	node := bridge.Compiled(b)
	node.Arbitrates, node.DeclaresEvents = true, true
}

// DeclareNewWork sets a predicate that reports whether an event has given b's behavior a child
// to start in its next tick. That child's timers then count from the event.
func DeclareNewWork(b *core.Builder, hasNewWork func(*core.Context) bool) {
	bridge.Compiled(b).HasNewWork = func(f *engine.Frame) bool { return hasNewWork((*core.Context)(f)) }
}
