package engine

import (
	"cmp"
	"math/bits"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"unsafe"

	"github.com/wits-go/wits/internal/erasure"
)

// Layout describes one block of memory: a header that starts with a Frame, followed by
// the slots. An agent is one block, and so is each Instance.
type Layout struct {
	// Tick and Handle are set in a root layout. They are the root behavior's hooks for
	// the fast path, where reaching them through Program would cost one more load.
	Tick   func(erasure.Value, *Frame) uint8
	Handle func(erasure.Value, *Frame, Event) bool

	Program *Program
	Slots   []*Slot
	// Type is the Go type of the block, set by Program.Finish.
	Type reflect.Type
	// Entry is the cursor of the block's top-level behavior.
	Entry *Cursor
	// KindIndex is the index of an instance's layout in Queue.Kinds.
	KindIndex int

	// retained lists the cursors and queues that outlive their owners' activations, and so
	// must be stopped when the block is released.
	retained  []any
	timers    []*Timer
	header    reflect.Type
	size      uintptr // of the header and the slots without pointers
	blockPool sync.Pool
}

// finish assigns offsets to the slots that have pointers, and builds a struct type with
// pointers at those offsets, so that the garbage collector scans the block precisely.
//
// Go never frees a type. To bound their number however many brains are compiled, slots
// of one type form an array, and all lengths are rounded up to a size class.
func (l *Layout) finish() {
	byType := map[reflect.Type][]*Slot{}
	var types []reflect.Type
	for _, s := range l.Slots {
		if hasPointers(s.Type) {
			if byType[s.Type] == nil {
				types = append(types, s.Type)
			}
			byType[s.Type] = append(byType[s.Type], s)
		}
	}
	slices.SortStableFunc(types, func(a, b reflect.Type) int { return cmp.Compare(a.String(), b.String()) })

	fields := []reflect.StructField{{Name: "Header", Type: l.header}}
	addArray := func(length uintptr, t reflect.Type) {
		fields = append(fields, reflect.StructField{Name: "F" + strconv.Itoa(len(fields)), Type: reflect.ArrayOf(int(roundUpToSizeClass(length)), t)})
	}
	const wordSize = unsafe.Sizeof(uint64(0))
	if scalarSize := l.size - l.header.Size(); scalarSize > 0 {
		addArray(roundUp(scalarSize, wordSize)/wordSize, reflect.TypeFor[uint64]())
	}
	firstPointerField := len(fields)
	for _, t := range types {
		addArray(uintptr(len(byType[t])), t)
	}
	l.Type = reflect.StructOf(fields)
	for i, t := range types {
		start := l.Type.Field(firstPointerField + i).Offset
		for j, s := range byType[t] {
			s.offset = start + uintptr(j)*t.Size()
		}
	}
}

// roundUpToSizeClass rounds n up by at most an eighth, to one of eight values between two powers of two.
func roundUpToSizeClass(n uintptr) uintptr { return roundUp(n, 1<<max(0, bits.Len(uint(n))-4)) }

func roundUp(n, step uintptr) uintptr { return (n + step - 1) / step * step }

// Allocate returns a new zeroed block whose header has type H.
func Allocate[H any](l *Layout) *H {
	return (*H)(reflect.New(l.Type).UnsafePointer())
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && hasPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if hasPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	default:
		return t.Kind() > reflect.Complex128
	}
}
