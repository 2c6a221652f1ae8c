package engine

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// Event is an interned name. Its ID depends on the order of interning, so it must
// never affect a result or be serialized.
type Event struct{ id uint32 }

// EventType is an interned pair of an event and a payload type.
type EventType struct {
	event  Event
	id     uint32
	inline bool
}

type eventTypeKey struct {
	event   Event
	payload reflect.Type
}

var interned = struct {
	sync.RWMutex
	events     map[string]Event
	names      []string
	eventTypes map[eventTypeKey]EventType
	types      []reflect.Type
}{events: map[string]Event{}, names: []string{""}, eventTypes: map[eventTypeKey]EventType{}, types: []reflect.Type{nil}}

// Intern returns the unique event with the given name.
func Intern(name string) Event {
	interned.Lock()
	defer interned.Unlock()
	e, ok := interned.events[name]
	if !ok {
		e = Event{uint32(len(interned.names))}
		interned.events[name] = e
		interned.names = append(interned.names, name)
	}
	return e
}

// EventNames returns the sorted names of all events of the process.
func EventNames() []string {
	interned.RLock()
	defer interned.RUnlock()
	return slices.Sorted(maps.Keys(interned.events))
}

// ID returns a small integer that identifies e in this process, or 0 for the zero Event.
func (e Event) ID() uint32 { return e.id }

// Name returns the name that e was interned with.
func (e Event) Name() string {
	interned.RLock()
	defer interned.RUnlock()
	return interned.names[e.id]
}

// WithPayloadType returns the unique EventType of e and the payload type.
func (e Event) WithPayloadType(payload reflect.Type) EventType {
	interned.Lock()
	defer interned.Unlock()
	eventType, ok := interned.eventTypes[eventTypeKey{e, payload}]
	if !ok {
		inline := !hasPointers(payload) && payload.Size() <= unsafe.Sizeof(Message{}.inline)
		eventType = EventType{e, uint32(len(interned.types)), inline}
		interned.eventTypes[eventTypeKey{e, payload}] = eventType
		interned.types = append(interned.types, payload)
	}
	return eventType
}

// Types returns the interned EventTypes of e, oldest first.
func (e Event) Types() (eventTypes []EventType) {
	interned.RLock()
	defer interned.RUnlock()
	for key, eventType := range interned.eventTypes {
		if key.event == e {
			eventTypes = append(eventTypes, eventType)
		}
	}
	slices.SortFunc(eventTypes, func(a, b EventType) int { return cmp.Compare(a.id, b.id) })
	return eventTypes
}

// Event returns the event.
func (t EventType) Event() Event { return t.event }

// Payload returns the payload type, or nil for the zero EventType.
func (t EventType) Payload() reflect.Type { return (&Message{typeID: t.id}).PayloadType() }
