package engine

import "unsafe"

// FieldRef is typed access to the trailing fields of a struct in a slot, for code that
// does not know the struct's type.
type FieldRef[F any] struct {
	slot   *Slot
	offset uintptr
}

// NewFieldRef returns a reference to the slot's fields from the given index on. They
// must be those of F, and the first must have F's alignment.
func NewFieldRef[F any](slot *Slot, firstField int) FieldRef[F] {
	return FieldRef[F]{slot, slot.Type.Field(firstField).Offset}
}

// Of is SlotRef.Of.
func (r FieldRef[F]) Of(f *Frame) *F { return (*F)(unsafe.Add(r.slot.address(f), r.offset)) }
