package core

import (
	"reflect"

	"github.com/wits-go/wits/internal/engine"
)

// Event is something that happens to an agent. Events with the same name are
// equal. The zero Event is none.
type Event engine.Event

// NewEvent returns the event with the given name.
func NewEvent(name string) Event { return Event(engine.Intern(name)) }

// String returns the event's name.
func (e Event) String() string { return engine.Event(e).Name() }

// Event returns e, which makes it a [Trigger].
func (e Event) Event() Event { return e }

// EventOf is an event that carries a payload of type P. A payload that is a
// pointer, or at most 32 bytes without pointers, travels without allocating. To
// send it, give it one: a.Send(noise.With(place)).
type EventOf[P any] struct{ form engine.EventType }

// NewEventOf returns the event with the given name, carrying a P.
func NewEventOf[P any](name string) EventOf[P] {
	return EventOf[P]{engine.Intern(name).WithPayloadType(reflect.TypeFor[P]())}
}

// Event returns the event without its payload type.
func (e EventOf[P]) Event() Event { return Event(e.form.Event()) }

// String returns the event's name.
func (e EventOf[P]) String() string { return e.Event().String() }

// PayloadType returns the type P.
func (EventOf[P]) PayloadType() reflect.Type { return reflect.TypeFor[P]() }

// With returns the event with a payload, ready to send.
func (e EventOf[P]) With(payload P) Message { return Message(engine.Pack(e.form, payload)) }

// Payload returns the payload of the event being handled, and false if that is
// another event or none. It works in every guard and hook that the event runs,
// such as a transition's and the entry hooks, but not in a later tick: store it to keep it.
func (e EventOf[P]) Payload(c *Context) (payload P, ok bool) {
	box := c.header().Mail
	if box == nil {
		return payload, false
	}
	return engine.Unpack[P](e.form, &box.Current)
}

// Message is an event with a payload, from [EventOf.With].
type Message engine.Message

// Trigger is what a behavior can wait for: an [Event] or an [EventOf].
type Trigger interface {
	Event() Event
}

// Signal is what can be sent: an [Event] or a [Message].
type Signal interface {
	signal()
}

func (Event) signal()   {}
func (Message) signal() {}

// MessageOf returns a signal as a Message, which can be stored without
// allocating.
func MessageOf(s Signal) Message {
	// Calling a method of s would move every signal to the heap.
	switch s := s.(type) {
	case Event:
		return Message(engine.NewMessage(engine.Event(s)))
	case Message:
		return s
	}
	return Message{}
}

// Event returns the message's event.
func (header Message) Event() Event { return Event((*engine.Message)(&header).Event()) }
