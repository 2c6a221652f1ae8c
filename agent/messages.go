package agent

import (
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/crowd"
	"github.com/wits-go/wits/internal/engine"
)

// Receipt identifies a delayed message, for cancellation. It is plain data, and
// zero identifies no message.
type Receipt uint64

// Group returns the address of the group with the given name, which is the same
// in every crowd and process. A message to it is delivered to the agents that are
// members ([Member.Join]) on arrival, except its sender.
func Group(name string) core.ID { return crowd.GroupID(name) }

// Send sends an event from the host application to an agent or a [Group]. It arrives at
// the start of the next tick, which reports an error if the agent has been removed. With
// 4,194,304 messages in flight, Send returns [core.ErrMailboxFull].
func (c *Crowd[T]) Send(to core.ID, s core.Signal) error { return sendMessage(c.state(), to, s) }

// SendAfter is [Crowd.Send] for a message that arrives in the first tick to
// reach Now plus delay. Messages arrive in order of due time, and then of sending.
func (c *Crowd[T]) SendAfter(delay time.Duration, to core.ID, s core.Signal) (Receipt, error) {
	return sendDelayedMessage(c.state(), delay, to, s)
}

// Cancel cancels a delayed message, and reports whether it was still in flight.
func (c *Crowd[T]) Cancel(r Receipt) bool { return c.mutableState().Cancel(crowd.Receipt(r)) }

// Post is a thread-safe [Crowd.Send], for any goroutine at any time. The event arrives in
// the next tick that begins. If 65,536 events have been posted since the last tick began,
// Post returns [core.ErrMailboxFull].
func (c *Crowd[T]) Post(to core.ID, s core.Signal) error { return postMessage(c.state(), to, s) }

// OnUndelivered sets a function that is called, between the rounds of a tick, for each
// message whose recipient has been removed ([core.ErrGone]) or receives more than 4,096 in
// that tick ([core.ErrMailboxFull]). By default, or with nil, Tick returns such a message
// as an error.
func (c *Crowd[T]) OnUndelivered(report func(from, to core.ID, message core.Message, why error)) {
	c.mutableState().OnUndelivered = report
}

// OnDropped is [Agent.OnDropped] for all members. Like a function passed to [Defer],
// report is called between rounds, in the order of [Crowd.All].
func (c *Crowd[T]) OnDropped(report func(from, to core.ID, message core.Message)) {
	c.mutableState().OnDropped = report
}

func newEnvelope(to core.ID, s core.Signal, delay time.Duration) (crowd.Envelope, error) {
	message := core.MessageOf(s)
	if message.Event() == (core.Event{}) {
		return crowd.Envelope{}, core.ErrNoEvent
	}
	return crowd.Envelope{To: to, Due: delay, Message: engine.Message(message)}, nil
}

func sendMessage(crowdState *crowd.State, to core.ID, s core.Signal) error {
	envelope, err := newEnvelope(to, s, 0)
	if err != nil {
		return err
	}
	return crowdState.BetweenRounds().Send(&envelope)
}

func sendDelayedMessage(crowdState *crowd.State, delay time.Duration, to core.ID, s core.Signal) (Receipt, error) {
	envelope, err := newEnvelope(to, s, delay)
	if err != nil {
		return 0, err
	}
	envelope.Receipt = crowdState.BetweenRounds().NewReceipt()
	return Receipt(envelope.Receipt), crowdState.Send(&envelope)
}

func postMessage(crowdState *crowd.State, to core.ID, s core.Signal) error {
	envelope, err := newEnvelope(to, s, 0)
	if err != nil {
		return err
	}
	return crowdState.Post(&envelope)
}
