package engine

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// ExpectPayload declares that e carries a payload of the given type in this program.
func (p *Program) ExpectPayload(e Event, payload reflect.Type) {
	if declared, eventType := p.ensureDeclarations(e), e.WithPayloadType(payload); !slices.Contains(declared.eventTypes, eventType) {
		declared.eventTypes = append(declared.eventTypes, eventType)
	}
}

// ErrPayloadType is core.ErrPayloadType.
var ErrPayloadType = errors.New("wrong payload type")

// CheckPayload returns an error if the type of message's payload is not one that p has
// declared for its event.
func (p *Program) CheckPayload(message *Message) error {
	if message.typeID == 0 {
		return nil
	}
	declared := p.events[message.event]
	if declared == nil || len(declared.eventTypes) == 0 || slices.ContainsFunc(declared.eventTypes, func(t EventType) bool { return t.id == message.typeID }) {
		return nil
	}
	return NewPayloadError(message, declared.eventTypes[0].Payload())
}

// NewPayloadError returns the error for a message whose payload is not of the expected type.
func NewPayloadError(message *Message, expected reflect.Type) error {
	return fmt.Errorf("event %q: %w: got %v, expected %v", message.event.Name(), ErrPayloadType, message.PayloadType(), expected)
}
