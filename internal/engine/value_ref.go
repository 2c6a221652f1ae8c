package engine

import (
	"reflect"
	"unsafe"
)

// ValueRef is an untyped pointer. Serialization uses it because reflection cannot
// write to unexported fields.
type ValueRef struct{ pointer unsafe.Pointer }

// RefOf returns the address of an addressable value.
func RefOf(v reflect.Value) ValueRef { return ValueRef{v.Addr().UnsafePointer()} }

// Elements returns the address of a slice's first element.
func Elements(slice reflect.Value) ValueRef { return ValueRef{slice.UnsafePointer()} }

// AddOffset returns the address of a field or an element of the value.
func (r ValueRef) AddOffset(offset uintptr) ValueRef { return ValueRef{unsafe.Add(r.pointer, offset)} }

// Value returns the addressable value at r, which must have type t.
func (r ValueRef) Value(t reflect.Type) reflect.Value { return reflect.NewAt(t, r.pointer).Elem() }

// As returns r as a typed pointer. The underlying type of the value must be that of V.
func As[V any](r ValueRef) *V { return (*V)(r.pointer) }

// Ref returns the slot's address in f, which must be a frame of the slot's own layout.
func (s *Slot) Ref(f *Frame) ValueRef { return ValueRef{unsafe.Add(unsafe.Pointer(f), s.offset)} }

// IsZero reports whether the size bytes at r are all zero.
func (r ValueRef) IsZero(size uintptr) bool {
	switch address := uintptr(r.pointer); {
	case size == 4 && address%4 == 0:
		return *(*uint32)(r.pointer) == 0
	case (size|address)%8 == 0:
		for offset := uintptr(0); offset < size; offset += 8 {
			if *(*uint64)(unsafe.Add(r.pointer, offset)) != 0 {
				return false
			}
		}
		return true
	}
	for _, b := range unsafe.Slice((*byte)(r.pointer), size) {
		if b != 0 {
			return false
		}
	}
	return true
}
