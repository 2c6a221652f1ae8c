package engine

import (
	"reflect"
	"unsafe"
)

// Pool allocates the blocks of one program's agents contiguously, in chunks.
//
// Each block is preceded by its Host and, if the program has timers, by its Extra and the
// initial storage of its timer heap, which would otherwise cost two cache misses.
type Pool struct {
	program     *Program
	element     reflect.Type
	timerCount  int     // the capacity of an element's timer heap
	extraOffset uintptr // in an element
	blockOffset uintptr

	chunk         reflect.Value // a slice of elements
	usedCount     int           // elements of chunk
	free          []unsafe.Pointer
	acquiredCount int
}

const (
	// Chunks double in length until they reach maxChunkBytes.
	firstChunkLength = 4
	maxChunkBytes    = 1 << 20

	inlineTimerCount = 3
)

// NewPool returns an empty pool.
func NewPool(program *Program) *Pool {
	p := &Pool{program: program}
	for _, node := range program.Nodes {
		p.timerCount = min(p.timerCount+len(node.Timers), inlineTimerCount)
	}
	p.element = reflect.StructOf([]reflect.StructField{
		{Name: "TimerHeap", Type: reflect.ArrayOf(p.timerCount, reflect.TypeFor[TimerEntry]())},
		{Name: "Extra", Type: reflect.ArrayOf(min(p.timerCount, 1), reflect.TypeFor[Extra]())},
		{Name: "Host", Type: reflect.TypeFor[Host]()},
		{Name: "Block", Type: program.Root.Type},
	})
	p.extraOffset, p.blockOffset = p.element.Field(1).Offset, p.element.Field(3).Offset
	p.chunk = reflect.Zero(reflect.SliceOf(p.element))
	return p
}

// Acquire returns a new agent of host, whose ID is also its seed.
func (p *Pool) Acquire(host Host, id uint64) *AgentHeader {
	var element unsafe.Pointer
	if n := len(p.free) - 1; n >= 0 {
		element, p.free = p.free[n], p.free[:n]
	} else {
		element = p.allocateElement()
	}
	p.acquiredCount++
	h := (*AgentHeader)(unsafe.Add(element, p.blockOffset))
	h.Init(p.program, id)
	h.ID, h.membership = id, inCrowd
	*h.host() = host
	if p.timerCount > 0 {
		h.Extra = (*Extra)(unsafe.Add(element, p.extraOffset))
		h.Extra.TimerHeap = unsafe.Slice((*TimerEntry)(element), p.timerCount)[:0]
	}
	return h
}

func (p *Pool) allocateElement() unsafe.Pointer {
	size := int(p.element.Size())
	if p.usedCount == p.chunk.Len() {
		n := max(1, min(max(firstChunkLength, 2*p.usedCount), maxChunkBytes/size))
		p.chunk, p.usedCount = reflect.MakeSlice(p.chunk.Type(), n, n), 0
	}
	p.usedCount++
	return unsafe.Add(p.chunk.UnsafePointer(), (p.usedCount-1)*size)
}

// Release zeroes and frees the block and the Extra of an agent that has stopped.
func (p *Pool) Release(h *AgentHeader) {
	for _, release := range p.program.OnRemove {
		release(&h.Root)
	}
	element := unsafe.Add(unsafe.Pointer(h), -int(p.blockOffset))
	reflect.NewAt(p.element, element).Elem().SetZero()
	p.free = append(p.free, element)
	p.acquiredCount--
}

// Unused reports whether all blocks have been released.
func (p *Pool) Unused() bool { return p.acquiredCount == 0 }
