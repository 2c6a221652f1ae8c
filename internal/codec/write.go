package codec

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/wits-go/wits/internal/engine"
)

// ErrUnsavable is the cause of every error of a Writer.
var ErrUnsavable = errors.New("cannot be saved")

// ProxyConverter converts the values of one type to serializable proxies and back.
type ProxyConverter struct {
	ProxyType reflect.Type
	// Save sets proxy, and Load sets value. All arguments are addressable.
	Save func(value, proxy reflect.Value) error
	Load func(proxy, value reflect.Value) error
}

// ProxyConverters has the converter of each type that has one.
type ProxyConverters map[reflect.Type]ProxyConverter

// Writer appends serialized values to Bytes, which is invalid once Err is set.
type Writer struct {
	Bytes      []byte
	Err        error
	Converters ProxyConverters
	// IsHashing is set if the output is only hashed. A reference is then written as a nil flag,
	// and strings are not interned.
	IsHashing bool

	stringIndexes map[string]int
	inMap         bool
	depth         int
}

// Reset clears w and retains its buffers.
func (w *Writer) Reset() {
	clear(w.stringIndexes)
	*w = Writer{Bytes: w.Bytes[:0], stringIndexes: w.stringIndexes}
}

// Fail records an error, unless w already has one.
func (w *Writer) Fail(format string, args ...any) {
	if w.Err == nil {
		w.Err = fmt.Errorf("%w: %w", ErrUnsavable, fmt.Errorf(format, args...))
	}
}

// WriteUint writes n as an unsigned varint.
func (w *Writer) WriteUint(n uint64) {
	// Unlike binary.AppendUvarint, appending in place needs no write barrier.
	for ; n >= 0x80; n >>= 7 {
		w.Bytes = append(w.Bytes, byte(n)|0x80)
	}
	w.Bytes = append(w.Bytes, byte(n))
}

// WriteInt writes n as a zigzag varint.
func (w *Writer) WriteInt(n int64) { w.WriteUint(uint64(n<<1 ^ n>>63)) }

// WriteFixed64 writes n as eight little-endian bytes.
func (w *Writer) WriteFixed64(n uint64) { w.Bytes = binary.LittleEndian.AppendUint64(w.Bytes, n) }

// WriteBool writes 0 or 1, and returns b.
func (w *Writer) WriteBool(b bool) bool {
	if w.Bytes = append(w.Bytes, 0); b {
		w.Bytes[len(w.Bytes)-1] = 1
	}
	return b
}

// The tag of an interned string: it is empty, follows as a literal, follows and is assigned the
// next index, or refers to an earlier index.
const (
	emptyString = iota
	literalString
	newInternedString
	firstInternedIndex
)

// maxInternedLength is the maximum length of an interned string and of a field name. It bounds the
// work that one input byte can cause in a Reader.
const maxInternedLength = 1024

// WriteInternedString writes a string that is likely to recur, as an index if it was written before.
func (w *Writer) WriteInternedString(text string) {
	switch number, known := w.stringIndexes[text]; {
	case text == "":
		w.WriteUint(emptyString)
	case known:
		w.WriteUint(uint64(firstInternedIndex + number))
	case w.IsHashing || len(text) > maxInternedLength || w.inMap: // map entries are sorted later
		w.WriteUint(literalString)
		w.writeString(text)
	default:
		if w.stringIndexes == nil {
			w.stringIndexes = map[string]int{}
		}
		w.stringIndexes[text] = len(w.stringIndexes)
		w.WriteUint(newInternedString)
		w.writeString(text)
	}
}

func (w *Writer) writeString(s string) {
	w.WriteUint(uint64(len(s)))
	w.Bytes = append(w.Bytes, s...)
}

// NaN bit patterns differ between processors, so every NaN is written as one of these.
const (
	nan32 = 0x7fc00000
	nan64 = 0x7ff8000000000000
)

// WriteValue writes the value at address. The output is all zero bytes exactly if every serialized
// component of the value is zero.
func (w *Writer) WriteValue(s *TypeDescriptor, address engine.ValueRef) {
	switch s.kind {
	case boolKind:
		w.WriteBool(*engine.As[bool](address))
	case intKind:
		unused := 64 - 8*s.size
		w.WriteInt(int64(loadUint(address, s.size)<<unused) >> unused)
	case uintKind:
		w.WriteUint(loadUint(address, s.size))
	case float32Kind:
		bits := *engine.As[uint32](address)
		if math.IsNaN(float64(math.Float32frombits(bits))) {
			bits = nan32
		}
		w.Bytes = binary.LittleEndian.AppendUint32(w.Bytes, bits)
	case float64Kind:
		bits := *engine.As[uint64](address)
		if math.IsNaN(math.Float64frombits(bits)) {
			bits = nan64
		}
		w.WriteFixed64(bits)
	case stringKind:
		w.writeString(*engine.As[string](address))
	case eventKind:
		w.WriteInternedString(engine.As[engine.Event](address).Name())
	default:
		if w.depth++; w.depth > maxDepth {
			w.Fail("a %v is nested more than %d deep, or contains itself", s.goType, maxDepth)
		}
		if w.Err == nil {
			w.writeComposite(s, address)
		}
		w.depth--
	}
}

// WriteOptionalValue is WriteValue, except that it writes nothing and records no error if the
// value is not serializable. w.Err must be nil.
func (w *Writer) WriteOptionalValue(s *TypeDescriptor, address engine.ValueRef) {
	byteCount, textCount := len(w.Bytes), len(w.stringIndexes)
	if w.WriteValue(s, address); w.Err == nil {
		return
	}
	w.Bytes, w.Err = w.Bytes[:byteCount], nil
	if len(w.stringIndexes) > textCount {
		maps.DeleteFunc(w.stringIndexes, func(_ string, number int) bool { return number >= textCount })
	}
}

func loadUint(address engine.ValueRef, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*engine.As[uint8](address))
	case 2:
		return uint64(*engine.As[uint16](address))
	case 4:
		return uint64(*engine.As[uint32](address))
	}
	return *engine.As[uint64](address)
}

func (w *Writer) writeComposite(s *TypeDescriptor, address engine.ValueRef) {
	switch s.kind {
	case structKind, arrayKind:
		for i := range s.fields {
			w.WriteValue(s.fields[i].descriptor, address.AddOffset(s.fields[i].offset))
		}
		w.writeElements(s.elem, address, s.length)
		if len(s.fields)+s.length == 0 { // every value occupies a byte, which ReadLength relies on
			w.WriteUint(0)
		}
	case messageKind:
		w.WriteMessage(engine.As[engine.Message](address))
	case eventTypeKind:
		eventType := engine.As[engine.EventType](address)
		w.writeEventType(eventType.Event(), eventType.Payload())
	default:
		if v := address.Value(s.goType); w.WriteBool(!v.IsZero()) {
			w.writeNonZero(s, v)
		}
	}
}

// writeNonZero writes the content of a slice, map, marshaler or reference, after its nonzero flag.
func (w *Writer) writeNonZero(s *TypeDescriptor, v reflect.Value) {
	switch s.kind {
	case sliceKind:
		w.WriteUint(uint64(v.Len()))
		w.writeElements(s.elem, engine.Elements(v), v.Len())
	case mapKind:
		w.writeMap(s, v)
	case binaryKind:
		data, err := v.Addr().Interface().(marshaler).MarshalBinary()
		if err != nil {
			w.Fail("a %v: %w", s.goType, err)
		}
		w.writeString(string(data))
	case refKind:
		if _, ok := w.Converters[s.goType]; ok {
			w.WriteTaggedValue(v)
		} else if !w.IsHashing {
			w.Fail("it holds a %v; give it a proxy with snapshot.Refer, or tag its field `snapshot:\"-\"`", s.goType)
		}
	}
}

func (w *Writer) writeElements(elem *TypeDescriptor, first engine.ValueRef, n int) {
	for i := range uintptr(n) {
		w.WriteValue(elem, first.AddOffset(i*elem.size))
	}
}

// writeMap writes the entries of m, sorted by their encodings.
func (w *Writer) writeMap(s *TypeDescriptor, m reflect.Value) {
	before, inMap := w.Bytes, w.inMap
	key, elem := reflect.New(s.key.goType).Elem(), reflect.New(s.elem.goType).Elem()
	entries := make([][]byte, 0, m.Len())
	for entry := m.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		elem.SetIterValue(entry)
		w.Bytes, w.inMap = nil, true
		w.WriteValue(s.key, engine.RefOf(key))
		w.WriteValue(s.elem, engine.RefOf(elem))
		entries = append(entries, w.Bytes)
	}
	slices.SortFunc(entries, bytes.Compare)
	w.Bytes, w.inMap = before, inMap
	w.WriteUint(uint64(len(entries)))
	w.Bytes = append(w.Bytes, bytes.Join(entries, nil)...)
}

// WriteTaggedValue writes the addressable value v, or its proxy if it has a converter, preceded by
// its descriptor.
func (w *Writer) WriteTaggedValue(v reflect.Value) {
	if converter, ok := w.Converters[v.Type()]; w.WriteBool(ok && (DescriptorOf(v.Type()).kind != refKind || !v.IsZero())) {
		proxy := reflect.New(converter.ProxyType).Elem()
		if err := converter.Save(v, proxy); err != nil {
			w.Fail("%w", err)
		}
		v = proxy
	}
	s := DescriptorOf(v.Type())
	w.WriteInternedString(s.text)
	w.WriteValue(s, engine.RefOf(v))
}

// WriteMessage writes a message with its sender and payload.
func (w *Writer) WriteMessage(m *engine.Message) {
	t := m.PayloadType()
	w.WriteUint(m.Sender())
	if w.writeEventType(m.Event(), t); t == nil || w.Err != nil {
		return
	}
	payload := reflect.New(t).Elem()
	if p := m.Payload(); p != nil {
		payload.Set(reflect.ValueOf(p))
	}
	if w.WriteValue(DescriptorOf(t), engine.RefOf(payload)); w.Err != nil {
		w.Err = fmt.Errorf("the payload of %q: %w", m.Event().Name(), w.Err)
	}
}

// writeEventType writes an event and, if payload is not nil, that type's descriptor and name.
func (w *Writer) writeEventType(e engine.Event, payload reflect.Type) {
	w.WriteInternedString(e.Name())
	if w.WriteBool(payload != nil) {
		w.WriteInternedString(DescriptorOf(payload).text)
		if !w.IsHashing {
			w.WriteInternedString(payload.String())
		}
	}
}
