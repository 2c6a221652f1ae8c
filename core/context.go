package core

import (
	"fmt"
	"time"

	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/erasure"
)

// Context is a hook's view of the agent that runs it: its time, its random
// stream, its events and its memory. Do not keep it after the hook returns.
type Context engine.Frame

// ID names an agent of a crowd. Zero is the host application, or an agent
// that is in no crowd.
type ID uint64

// Agent is an agent of any brain, as package agent spawns them.
type Agent interface {
	Context() *Context
}

func (c *Context) frame() *engine.Frame        { return (*engine.Frame)(c) }
func (c *Context) value() erasure.Value        { return c.header().Value }
func (c *Context) header() *engine.AgentHeader { return c.frame().Header() }

// Now returns the sum of the steps that the agent has been ticked by. During a step
// it passes through the due times of the timers that fire, and never decreases.
func (c *Context) Now() time.Duration { return c.header().Now }

// Delta returns the step of the latest tick. It is 0 for a behavior that has already
// been ticked in that step, so the values that a behavior sees add up to the time passed.
func (c *Context) Delta() time.Duration { return c.header().Delta }

// Rand returns the agent's own random stream.
func (c *Context) Rand() *Rand { return (*Rand)(&c.header().Rand) }

// Self returns the agent's ID.
func (c *Context) Self() ID { return ID(c.header().ID) }

// Event returns the event being handled, or the zero Event.
func (c *Context) Event() Event { return Event(c.header().Event) }

// Sender returns who sent the event being handled.
func (c *Context) Sender() ID {
	message := c.header().Handling()
	return ID(message.Sender())
}

// Send queues an event for this agent, which handles it when the current event
// or tick is complete. If 4,096 events are waiting already it returns
// [ErrMailboxFull], and so does the Tick or Send that is running the hook; likewise
// [ErrPayloadType].
func (c *Context) Send(s Signal) error {
	message := engine.Message(MessageOf(s))
	message.SetSender(c.header().ID)
	err := c.header().Program().CheckPayload(&message)
	switch {
	case message.Event() == (engine.Event{}):
		err = ErrNoEvent
	case err != nil:
	case c.header().Enqueue(message):
		return nil
	default:
		err = fmt.Errorf("sending %q: %w", message.Event().Name(), ErrMailboxFull)
	}
	c.Fail(err)
	return err
}

// Fail reports a runtime error, as opposed to a [Failure] of a behavior.
// The agent continues, and the Tick or Send that is running the hook returns
// the first such error, as an [*Error] that names the node.
func (c *Context) Fail(err error) {
	err = &Error{Node: c.node(), Err: err}
	c.header().Fail(err)
	c.Report(Note{Kind: Faulted, Node: c.node(), Value: err})
}

// node returns the node whose code is running.
func (c *Context) node() *Node {
	header := c.header()
	return nodeOf(header.Program().Nodes[header.Node])
}
