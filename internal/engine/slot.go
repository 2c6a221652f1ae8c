package engine

import (
	"reflect"
	"unsafe"
)

// Lifetime determines when a slot is reset to its zero value.
type Lifetime uint8

const (
	// Activation slots are cleared when their behavior stops.
	Activation Lifetime = iota
	// Persistent slots are cleared only with their block.
	Persistent
	// Managed slots belong to a Cursor, Timer or Queue, which clears them.
	Managed
	// External slots point outside the agent, and are never serialized or copied.
	External
)

// Slot describes one value in a block.
type Slot struct {
	Owner    *CompiledNode
	Name     string // unique within Owner
	Type     reflect.Type
	Lifetime Lifetime

	layout *Layout
	offset uintptr
	zero   func(unsafe.Pointer)
}

// Value returns the slot's value in f, addressable.
func (s *Slot) Value(f *Frame) reflect.Value {
	return reflect.NewAt(s.Type, s.address(f)).Elem()
}

// Clear sets the slot's value in f to zero.
func (s *Slot) Clear(f *Frame) { s.zero(s.address(f)) }

func (s *Slot) address(f *Frame) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(f.Enclosing(s.layout)), s.offset)
}

// addSlot adds a slot to the layout of owner. A slot without pointers gets its offset
// immediately, and the others in Layout.finish.
func addSlot(owner *CompiledNode, name string, t reflect.Type, lifetime Lifetime, zero func(unsafe.Pointer)) *Slot {
	l := owner.Layout
	slot := &Slot{Owner: owner, Name: owner.uniqueSlotName(name), Type: t, Lifetime: lifetime, layout: l, zero: zero}
	if !hasPointers(t) {
		slot.offset = roundUp(l.size, uintptr(t.Align()))
		// A zero-size value takes one byte, so that its address is inside the block.
		l.size = slot.offset + max(1, t.Size())
	}
	l.Slots = append(l.Slots, slot)
	owner.Slots = append(owner.Slots, slot)
	if lifetime == Activation {
		owner.activationSlots = append(owner.activationSlots, slot)
	}
	return slot
}

// SlotRef is typed access to a slot.
type SlotRef[S any] struct {
	layout *Layout
	offset *uintptr
}

// NewSlotRef adds a slot of type S to the layout of owner.
func NewSlotRef[S any](owner *CompiledNode, name string, lifetime Lifetime) SlotRef[S] {
	slot := addSlot(owner, name, reflect.TypeFor[S](), lifetime, func(address unsafe.Pointer) { *(*S)(address) = *new(S) })
	return SlotRef[S]{owner.Layout, &slot.offset}
}

// Of returns the slot's address in f, or in the enclosing frame that has the slot. It
// panics if the slot belongs to another brain.
func (r SlotRef[S]) Of(f *Frame) *S {
	return (*S)(unsafe.Add(unsafe.Pointer(f.Enclosing(r.layout)), *r.offset))
}

// CursorRef is a SlotRef[Position]. A Position has no pointers, so the offset is final
// when the slot is added and is stored by value, which saves the hottest paths a load.
type CursorRef struct {
	layout *Layout
	offset uintptr
}

func newCursorRef(owner *CompiledNode, name string) CursorRef {
	return CursorRef{owner.Layout, *NewSlotRef[Position](owner, name, Managed).offset}
}

// Of is SlotRef.Of.
func (r CursorRef) Of(f *Frame) *Position {
	return (*Position)(unsafe.Add(unsafe.Pointer(f.Enclosing(r.layout)), r.offset))
}

// ValueSlot returns a slot for the user's value, for code that does not know its type.
func (p *Program) ValueSlot() *Slot {
	field, _ := p.Root.header.FieldByName("value")
	return &Slot{Type: field.Type, layout: p.Root, offset: field.Offset}
}

// Layout returns the layout that contains the slot.
func (s *Slot) Layout() *Layout { return s.layout }

// RefersTo reports whether r refers to slot.
func RefersTo[S any](r SlotRef[S], slot *Slot) bool { return r.offset == &slot.offset }

// In is RefersTo.
func (r CursorRef) In(slot *Slot) bool { return r == CursorRef{slot.layout, slot.offset} }

// NewSlot is NewSlotRef for a type that is known only at runtime. It is for programs
// that never run.
func NewSlot(owner *CompiledNode, name string, t reflect.Type, lifetime Lifetime) *Slot {
	return addSlot(owner, name, t, lifetime, func(address unsafe.Pointer) { reflect.NewAt(t, address).Elem().SetZero() })
}
