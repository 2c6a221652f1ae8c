package codec

import (
	"reflect"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// ReadValue reads a value that was serialized with saved into the zero value at address, whose
// descriptor target must be compatible. If target is nil, it skips the value.
func (r *Reader) ReadValue(saved, target *TypeDescriptor, address engine.ValueRef) {
	switch saved.kind {
	case boolKind:
		storeValue(target, address, r.ReadBool())
	case intKind:
		if n := r.ReadInt(); target != nil {
			unused := 64 - 8*target.size
			r.storeInteger(target, address, uint64(n), n<<unused>>unused == n)
		}
	case uintKind:
		if n := r.ReadUint(); target != nil {
			r.CheckValid(!target.isStatus || n <= uint64(core.Aborted), "status")
			r.storeInteger(target, address, n, n>>(8*target.size) == 0)
		}
	case float32Kind, float64Kind:
		if x := r.readFloat(saved.kind); target != nil && target.kind == float32Kind {
			storeValue(target, address, float32(x))
		} else {
			storeValue(target, address, x)
		}
	case stringKind:
		storeValue(target, address, r.readString())
	case eventKind:
		storeValue(target, address, r.readEvent())
	default:
		if r.depth++; r.CheckValid(r.depth <= maxDepth, "nesting") && r.Err == nil {
			r.readComposite(saved, target, address)
		}
		r.depth--
	}
}

func storeValue[V any](target *TypeDescriptor, address engine.ValueRef, value V) {
	if target != nil {
		*engine.As[V](address) = value
	}
}

func (r *Reader) storeInteger(target *TypeDescriptor, address engine.ValueRef, n uint64, inRange bool) {
	switch {
	case !inRange:
		r.Fail("%w: an integer overflows %v", ErrMismatch, target.goType)
	case target.size == 1:
		storeValue(target, address, uint8(n))
	case target.size == 2:
		storeValue(target, address, uint16(n))
	case target.size == 4:
		storeValue(target, address, uint32(n))
	default:
		storeValue(target, address, n)
	}
}

func (r *Reader) readComposite(saved, target *TypeDescriptor, address engine.ValueRef) {
	switch saved.kind {
	case structKind, arrayKind:
		r.readFields(saved, target, address)
		for i := 0; i < saved.length && r.Err == nil; i++ {
			if target == nil {
				r.skipValue(saved.elem)
			} else {
				r.ReadValue(saved.elem, target.elem, address.AddOffset(uintptr(i)*target.elem.size))
			}
		}
		if len(saved.fields)+saved.length == 0 {
			r.ReadBounded(0, "empty value")
		}
	case messageKind:
		storeValue(target, address, r.ReadMessage())
	case eventTypeKind:
		_, eventType, _ := r.readEventType()
		storeValue(target, address, eventType)
	default:
		if !r.ReadBool() {
			return
		}
		if target == nil {
			r.skipNonZero(saved)
		} else {
			r.readNonZero(saved, target, address.Value(target.goType))
		}
	}
}

func (r *Reader) skipValue(saved *TypeDescriptor) { r.ReadValue(saved, nil, engine.ValueRef{}) }

func (r *Reader) readFields(saved, target *TypeDescriptor, address engine.ValueRef) {
	for i := 0; i < len(saved.fields) && r.Err == nil; i++ {
		from := &saved.fields[i]
		to := from
		if target == nil {
			r.skipValue(from.descriptor)
			continue
		}
		if target != saved {
			to = target.findField(from.name)
		}
		if to != nil {
			r.ReadValue(from.descriptor, to.descriptor, address.AddOffset(to.offset))
			continue
		}
		start := r.offset
		if r.skipValue(from.descriptor); !AllZero(r.data[start:r.offset]) {
			r.recordDropped("field " + from.name)
		}
	}
}

// AllZero reports whether data is the encoding of a zero value.
func AllZero(data []byte) bool {
	for _, b := range data {
		if b != 0 {
			return false
		}
	}
	return true
}

func (r *Reader) skipNonZero(saved *TypeDescriptor) {
	switch saved.kind {
	case binaryKind:
		r.readBytes(r.ReadLength())
	case refKind:
		r.ReadBool()
		if s := r.ParseDescriptor(r.ReadInternedString()); s != nil {
			r.skipValue(s)
		}
	default:
		for n := r.ReadLength(); n > 0 && r.Err == nil; n-- {
			if saved.key != nil {
				r.skipValue(saved.key)
			}
			r.skipValue(saved.elem)
		}
	}
}

// readNonZero is the inverse of Writer.writeNonZero. It allocates as it reads elements, because
// the encoded length is untrusted.
func (r *Reader) readNonZero(saved, target *TypeDescriptor, v reflect.Value) {
	const firstBytes = 4096
	switch saved.kind {
	case sliceKind:
		n := r.ReadLength()
		v.Set(reflect.MakeSlice(v.Type(), 0, min(n, int(firstBytes/max(target.elem.size, 1)))))
		for i := 0; i < n && r.Err == nil; i++ {
			v.Grow(1)
			v.SetLen(i + 1)
			r.ReadValue(saved.elem, target.elem, engine.RefOf(v.Index(i)))
		}
	case mapKind:
		v.Set(reflect.MakeMap(v.Type()))
		for n := r.ReadLength(); n > 0 && r.Err == nil; n-- {
			key, elem := r.readNewValue(saved.key, target.key), r.readNewValue(saved.elem, target.elem)
			if r.CheckValid(key.Comparable(), "key of a map") {
				v.SetMapIndex(key, elem)
			}
		}
	case binaryKind:
		data := []byte(r.readString())
		r.callGuarded(v.Type(), func() error { return v.Addr().Interface().(marshaler).UnmarshalBinary(data) })
	case refKind:
		r.ReadTaggedValue(v)
	}
}

func (r *Reader) readNewValue(saved, target *TypeDescriptor) reflect.Value {
	v := reflect.New(target.goType).Elem()
	r.ReadValue(saved, target, engine.RefOf(v))
	return v
}

// callGuarded calls user code that decodes a value of type t, and converts a panic to an error.
func (r *Reader) callGuarded(t reflect.Type, read func() error) {
	defer func() {
		if value := recover(); value != nil {
			r.Fail("%w: reading a %v: panic: %v", ErrMismatch, t, value)
		}
	}()
	if r.Err != nil {
		return
	}
	if err := read(); err != nil {
		r.Fail("%w: reading a %v: %w", ErrMismatch, t, err)
	}
}

// ReadTaggedValue is the inverse of Writer.WriteTaggedValue. v must be addressable.
func (r *Reader) ReadTaggedValue(v reflect.Value) {
	t, isProxy := v.Type(), r.ReadBool()
	converter, known := r.Converters[t]
	if isProxy && !known {
		r.Fail("%w: it has a proxy for a %v; pass the snapshot.Refer that it was saved with", ErrMismatch, t)
		return
	}
	if isProxy {
		t = converter.ProxyType
	}
	text, target := r.ReadInternedString(), DescriptorOf(t)
	saved := target
	if text != target.text {
		if saved = r.ParseDescriptor(text); saved == nil || !r.isCompatible(saved, target) {
			r.Fail("%w: a value saved as %.80s cannot be read as a %v", ErrMismatch, text, t)
			return
		}
	}
	if !isProxy {
		r.ReadValue(saved, target, engine.RefOf(v))
		return
	}
	proxy := r.readNewValue(saved, target)
	r.callGuarded(v.Type(), func() error { return converter.Load(proxy, v) })
}

func (r *Reader) readEvent() engine.Event {
	if name := r.ReadInternedString(); name != "" {
		return engine.Intern(name)
	}
	return engine.Event{}
}

// ReadMessage is the inverse of Writer.WriteMessage. If the program has no compatible payload
// type, it drops the payload and returns the event without one.
func (r *Reader) ReadMessage() engine.Message {
	sender := r.ReadUint()
	e, eventType, saved := r.readEventType()
	m := engine.NewMessage(e)
	switch t := eventType.Payload(); {
	case t != nil:
		m = engine.PackValue(eventType, r.readNewValue(saved, DescriptorOf(t)))
	case saved != nil:
		r.skipValue(saved)
	}
	m.SetSender(sender)
	return m
}

type savedEventType struct {
	event    engine.Event
	payload  *TypeDescriptor
	typeName string
}

// readEventType reads an event. If that has a payload, it also returns the payload's saved
// descriptor and the event type to read it as, which is zero if none is compatible.
func (r *Reader) readEventType() (e engine.Event, eventType engine.EventType, saved *TypeDescriptor) {
	if e = r.readEvent(); !r.ReadBool() {
		return e, eventType, nil
	}
	text, typeName := r.ReadInternedString(), r.ReadInternedString()
	if saved = r.ParseDescriptor(text); saved == nil {
		return e, eventType, nil
	}
	return e, memoize(&r.eventTypes, savedEventType{e, saved, typeName}, func() (best engine.EventType) {
		// An event rarely has several payload types. The type name only ranks the compatible ones.
		bestRank := 0
		for _, eventType := range e.Types() {
			target, rank := DescriptorOf(eventType.Payload()), 1
			if target.text == text {
				rank++
			}
			if target.goType.String() == typeName {
				rank += 2
			}
			if rank > bestRank && r.isCompatible(saved, target) {
				best, bestRank = eventType, rank
			}
		}
		if bestRank == 0 {
			r.recordDropped("the payload of " + e.Name())
		}
		return best
	}), saved
}

// ReadQueuedMessage is ReadMessage for a message in a queue, whose event must not be zero.
func (r *Reader) ReadQueuedMessage() engine.Message {
	message := r.ReadMessage()
	r.CheckValid(message.Event() != engine.Event{}, "message")
	return message
}
