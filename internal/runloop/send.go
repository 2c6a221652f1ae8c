package runloop

import (
	"cmp"
	"fmt"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// Send is agent.Agent.Send. The handle is as for Tick.
func Send(handle *engine.AgentHeader, s core.Signal) error {
	header := handle.Root.Header()
	e, _ := s.(core.Event)
	if e == (core.Event{}) || header.Flags != 0 {
		return sendSlowPath(header, s)
	}
	defer header.StopAfterPanic()
	header.Flags, header.Node, header.Event = engine.Busy, rootIndex, engine.Event(e)
	if !handle.Root.Layout().Handle(handle.Value, &header.Root, engine.Event(e)) {
		header.HandleUnconsumed(engine.MailOrigin{Cause: engine.Never})
	}
	header.Event = engine.Event{}
	if header.Flags != engine.Busy {
		header.Handled()
		return finish(header)
	}
	header.Flags = 0
	return nil
}

func sendSlowPath(header *engine.AgentHeader, s core.Signal) error {
	if header.Flags&engine.Busy != 0 {
		return ContextOf(header).Send(s)
	}
	message := engine.Message(core.MessageOf(s))
	if message.Event() == (engine.Event{}) {
		return core.ErrNoEvent
	}
	if err := header.Program().CheckPayload(&message); err != nil {
		return err
	}
	defer header.StopAfterPanic()
	begin(header)
	if header.HasWork(header.Now) { // what starting has sent comes first
		processEventsAndTimers(header, header.Now, withoutTick, 0)
	}
	if !header.Enqueue(message) {
		header.Fail(fmt.Errorf("sending %q: %w", message.Event().Name(), core.ErrMailboxFull))
	}
	return finish(header)
}

// handleNext dispatches the oldest message, and returns how that entered the mailbox.
func handleNext(header *engine.AgentHeader) engine.MailKind {
	c := ContextOf(header)
	origin := header.Dequeue()
	if header.Program().MayHavePending && header.AwaitsListener(header.Event, false, origin.Kind) {
		header.Block(origin)
		header.Handled()
		return origin.Kind
	}
	if c.Observed() {
		c.Report(core.Note{Kind: core.Received, Event: c.Event(), Value: header.Mail.Current.Payload()})
	}
	header.SetCause(origin.Cause)
	if !rootOf(header).Handle(header.Value, c, c.Event()) {
		header.HandleUnconsumed(origin)
	} else {
		header.BeginEventEpoch()
	}
	header.SetCause(engine.Never)
	header.Handled()
	return origin.Kind
}

// Receive advances the clock of a crowd's member by delay, without a tick, and sends it a message.
func Receive(header *engine.AgentHeader, delay time.Duration, message *engine.Message) error {
	var timerError error
	if delay > 0 {
		advance(header, header.Now+delay, 0)
		processEventsAndTimers(header, header.Now, afterTick, 0)
		timerError = end(header)
	}
	return cmp.Or(timerError, Send(header, core.Message(*message)))
}
