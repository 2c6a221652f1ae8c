package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/wits-go/wits/internal/engine"
)

var (
	// ErrCorrupt means that the input is not a valid encoding.
	ErrCorrupt = errors.New("the snapshot is corrupt")
	// ErrMismatch means that the input is valid, but incompatible with the reader's types or options.
	ErrMismatch = errors.New("the snapshot is incompatible")
)

// Reader deserializes values from untrusted bytes. After an error it has no remaining input, and
// returns zero values.
type Reader struct {
	Err        error
	Converters ProxyConverters
	// Dropped collects descriptions, such as "field Speed", of values that the target types lack.
	// The caller clears it.
	Dropped map[string]bool

	// Advancing an index, unlike a slice, needs no write barrier.
	data   []byte
	offset int

	internedStrings []string
	descriptors     map[string]*TypeDescriptor
	compatibility   map[[2]*TypeDescriptor]bool
	eventTypes      map[savedEventType]engine.EventType
	depth           int
}

// Open sets the input to data.
func (r *Reader) Open(data []byte) { r.data, r.offset = data, 0 }

// RemainingBytes returns the number of bytes that have not been read.
func (r *Reader) RemainingBytes() int { return len(r.data) - r.offset }

// Fail records an error, unless r already has one, and discards the remaining input.
func (r *Reader) Fail(format string, args ...any) {
	if r.offset = len(r.data); r.Err == nil {
		r.Err = fmt.Errorf(format, args...)
	}
}

// WrapError prefixes r.Err with the name of the subject that was being read.
func (r *Reader) WrapError(subject string) { r.Err = fmt.Errorf("%s: %w", subject, r.Err) }

// CheckValid returns ok. If that is false, it fails with an ErrCorrupt that names subject.
func (r *Reader) CheckValid(ok bool, subject string) bool {
	if !ok {
		r.failCorrupt(subject)
	}
	return ok
}

//go:noinline
func (r *Reader) failCorrupt(subject string) { r.Fail("%w: invalid %s", ErrCorrupt, subject) }

func (r *Reader) recordDropped(subject string) {
	if r.Dropped == nil {
		r.Dropped = map[string]bool{}
	}
	r.Dropped[subject] = true
}

// ReadUint reads an unsigned varint.
func (r *Reader) ReadUint() uint64 {
	n, length := binary.Uvarint(r.data[r.offset:])
	if !r.CheckValid(length > 0, "number") {
		return 0
	}
	r.offset += length
	return n
}

// ReadInt reads a zigzag varint.
func (r *Reader) ReadInt() int64 {
	n := r.ReadUint()
	return int64(n>>1) ^ -int64(n&1)
}

// ReadBounded reads an unsigned varint, and fails if it exceeds limit.
func (r *Reader) ReadBounded(limit uint64, subject string) uint64 {
	if i := r.offset; i < len(r.data) && uint64(r.data[i]) <= min(limit, 0x7f) { // fast path for one byte
		r.offset++
		return uint64(r.data[i])
	}
	if n := r.ReadUint(); r.CheckValid(n <= limit, subject) {
		return n
	}
	return 0
}

// ReadLength reads an element count. Each element occupies at least one of the remaining bytes.
func (r *Reader) ReadLength() int { return int(r.ReadBounded(uint64(r.RemainingBytes()), "length")) }

// ReadBool reads one byte, which must be 0 or 1.
func (r *Reader) ReadBool() bool { return r.ReadBounded(1, "boolean") == 1 }

// ReadFixed64 reads eight little-endian bytes.
func (r *Reader) ReadFixed64() uint64 {
	if data := r.readBytes(8); data != nil {
		return binary.LittleEndian.Uint64(data)
	}
	return 0
}

func (r *Reader) readFloat(k kind) float64 {
	if k == float64Kind {
		return math.Float64frombits(r.ReadFixed64())
	}
	if data := r.readBytes(4); data != nil {
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	}
	return 0
}

func (r *Reader) readBytes(n int) (data []byte) {
	if r.CheckValid(n <= r.RemainingBytes(), "length") {
		data, r.offset = r.data[r.offset:r.offset+n], r.offset+n
	}
	return data
}

func (r *Reader) readString() string { return string(r.readBytes(r.ReadLength())) }

// ReadInternedString is the inverse of Writer.WriteInternedString.
func (r *Reader) ReadInternedString() string {
	switch code := r.ReadBounded(uint64(firstInternedIndex+len(r.internedStrings)-1), "text"); code {
	case emptyString:
		return ""
	case literalString:
		return r.readString()
	case newInternedString:
		text := string(r.readBytes(int(r.ReadBounded(maxInternedLength, "text"))))
		r.internedStrings = append(r.internedStrings, text)
		return text
	default:
		return r.internedStrings[code-firstInternedIndex]
	}
}

// ParseDescriptor returns the descriptor with the given text form, or nil after an error.
func (r *Reader) ParseDescriptor(text string) *TypeDescriptor {
	return memoize(&r.descriptors, text, func() *TypeDescriptor {
		s, err := parseDescriptor(text)
		if err != nil {
			r.Fail("%w", err)
		}
		return s
	})
}

func (r *Reader) isCompatible(saved, target *TypeDescriptor) bool {
	return memoize(&r.compatibility, [2]*TypeDescriptor{saved, target}, func() bool { return saved.IsCompatibleWith(target) })
}

func memoize[K comparable, V any](cache *map[K]V, key K, find func() V) V {
	value, ok := (*cache)[key]
	if !ok {
		if *cache == nil {
			*cache = map[K]V{}
		}
		value = find()
		(*cache)[key] = value
	}
	return value
}
