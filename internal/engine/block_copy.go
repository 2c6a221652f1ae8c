package engine

import (
	"reflect"
	"strconv"
	"unsafe"
)

// Body returns the type of a block without its header.
func (l *Layout) Body() reflect.Type {
	var fields []reflect.StructField
	for i := 1; i < l.Type.NumField(); i++ {
		fields = append(fields, reflect.StructField{Name: "F" + strconv.Itoa(i), Type: l.Type.Field(i).Type})
	}
	return reflect.StructOf(fields)
}

func (h *AgentHeader) body(t reflect.Type) reflect.Value {
	return ValueRef{unsafe.Pointer(h)}.AddOffset(h.Root.layout.header.Size()).Value(t)
}

// ClearBody zeroes all slots, given their type from Layout.Body.
func (h *AgentHeader) ClearBody(t reflect.Type) {
	if t.Size() > 0 {
		h.body(t).SetZero()
	}
}

// CopyBody copies all slots from an agent of the same program, given their type from
// Layout.Body. The caller must then transfer the instances and the timer entries to h.
func (h *AgentHeader) CopyBody(source *AgentHeader, t reflect.Type) {
	if t.Size() > 0 {
		h.body(t).Set(source.body(t))
	}
}

// Adopt makes f the enclosing frame of an instance in one of its queues.
func (f *Frame) Adopt(instance *Instance) { instance.header, instance.parent = f.header, f }
