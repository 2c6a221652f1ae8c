package engine

import (
	"reflect"
	"unsafe"
)

// Message is an event in flight, with its sender and payload. Small payloads without
// pointers are stored inline, so sending them allocates nothing.
type Message struct {
	event  Event
	typeID uint32
	sender uint64
	inline [4]uint64
	boxed  any
}

// NewMessage returns a message with no payload.
func NewMessage(e Event) Message { return Message{event: e} }

// Pack returns a message with a payload. P must be the payload type of eventType.
func Pack[P any](eventType EventType, payload P) Message {
	m := Message{event: eventType.event, typeID: eventType.id}
	if eventType.inline {
		*(*P)(unsafe.Pointer(&m.inline)) = payload
	} else {
		m.boxed = payload
	}
	return m
}

// PackValue is Pack for a payload whose type is known only at runtime.
func PackValue(eventType EventType, payload reflect.Value) Message {
	m := Message{event: eventType.event, typeID: eventType.id}
	if eventType.inline {
		reflect.NewAt(payload.Type(), unsafe.Pointer(&m.inline)).Elem().Set(payload)
	} else {
		m.boxed = payload.Interface()
	}
	return m
}

// Unpack returns m's payload, if m has the eventType. P must be its payload type.
func Unpack[P any](eventType EventType, m *Message) (payload P, ok bool) {
	switch {
	case m.typeID != eventType.id || eventType.id == 0:
		return payload, false
	case eventType.inline:
		return *(*P)(unsafe.Pointer(&m.inline)), true
	default:
		payload, _ = m.boxed.(P) // a nil interface is boxed as nil
		return payload, true
	}
}

// Event returns the message's event.
func (m *Message) Event() Event { return m.event }

// Sender returns the ID of the agent that sent the message, or 0.
func (m *Message) Sender() uint64 { return m.sender }

// SetSender records the sender.
func (m *Message) SetSender(id uint64) { m.sender = id }

// Payload returns a copy of the payload, or nil.
func (m *Message) Payload() any {
	t := m.PayloadType()
	if t == nil || m.boxed != nil || hasPointers(t) {
		return m.boxed
	}
	inline := m.inline
	return reflect.NewAt(t, unsafe.Pointer(&inline)).Elem().Interface()
}

// PayloadType returns the type that the payload was packed as, or nil.
func (m *Message) PayloadType() reflect.Type {
	if m.typeID == 0 {
		return nil
	}
	interned.RLock()
	defer interned.RUnlock()
	return interned.types[m.typeID]
}
