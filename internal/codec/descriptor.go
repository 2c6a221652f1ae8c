// Package codec serializes Go values in a platform-independent encoding, and deserializes them
// into the same type or a compatible one. docs/snapshot-format.md specifies the encoding.
package codec

import (
	"encoding"
	"reflect"
	"slices"
	"sync"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// maxDepth is the maximum nesting depth of a value.
const maxDepth = 200

type kind uint8

const (
	boolKind kind = iota
	intKind
	uintKind
	float32Kind
	float64Kind
	stringKind
	binaryKind // implements encoding.BinaryMarshaler
	refKind    // a pointer, function, channel or interface
	eventKind
	messageKind
	eventTypeKind
	arrayKind
	sliceKind
	mapKind
	structKind
)

// TypeDescriptor is the serialized structure of a type, without its name or the width of its integers.
type TypeDescriptor struct {
	kind      kind
	length    int
	key, elem *TypeDescriptor
	fields    []field

	// The remaining fields are zero in a parsed descriptor.
	goType   reflect.Type
	size     uintptr
	text     string // set only in a result of DescriptorOf
	isStatus bool   // the type is core.Status
}

type field struct {
	name       string
	descriptor *TypeDescriptor
	offset     uintptr
}

var descriptorCache sync.Map // of *TypeDescriptor, by reflect.Type

// DescriptorOf returns the descriptor of t.
func DescriptorOf(t reflect.Type) *TypeDescriptor {
	s, ok := descriptorCache.Load(t)
	if !ok {
		built := buildDescriptor(t, map[reflect.Type]*TypeDescriptor{})
		built.text = string(built.appendText(nil, nil))
		s, _ = descriptorCache.LoadOrStore(t, built)
	}
	return s.(*TypeDescriptor)
}

// String returns the text form of a descriptor that DescriptorOf has returned.
func (s *TypeDescriptor) String() string { return s.text }

var specialKinds = map[reflect.Type]kind{
	reflect.TypeFor[engine.Event]():     eventKind,
	reflect.TypeFor[core.Event]():       eventKind,
	reflect.TypeFor[engine.Message]():   messageKind,
	reflect.TypeFor[core.Message]():     messageKind,
	reflect.TypeFor[engine.EventType](): eventTypeKind,
}

func buildDescriptor(t reflect.Type, known map[reflect.Type]*TypeDescriptor) *TypeDescriptor {
	if s := known[t]; s != nil {
		return s
	}
	s := &TypeDescriptor{goType: t, size: t.Size(), isStatus: t == reflect.TypeFor[core.Status]()}
	known[t] = s
	switch k := t.Kind(); {
	case specialKinds[t] != 0:
		s.kind = specialKinds[t]
	case hasMarshalMethods(t):
		s.kind = binaryKind
	case k == reflect.Bool:
		s.kind = boolKind
	case k <= reflect.Int64:
		s.kind = intKind
	case k <= reflect.Uint64:
		s.kind = uintKind
	case k == reflect.Float32:
		s.kind = float32Kind
	case k == reflect.Float64:
		s.kind = float64Kind
	case k == reflect.Complex64:
		s.kind, s.length, s.elem = arrayKind, 2, DescriptorOf(reflect.TypeFor[float32]())
	case k == reflect.Complex128:
		s.kind, s.length, s.elem = arrayKind, 2, DescriptorOf(reflect.TypeFor[float64]())
	case k == reflect.String:
		s.kind = stringKind
	case k == reflect.Array:
		s.kind, s.length, s.elem = arrayKind, t.Len(), buildDescriptor(t.Elem(), known)
	case k == reflect.Slice:
		s.kind, s.elem = sliceKind, buildDescriptor(t.Elem(), known)
	case k == reflect.Map:
		s.kind, s.key, s.elem = mapKind, buildDescriptor(t.Key(), known), buildDescriptor(t.Elem(), known)
	case k == reflect.Struct:
		s.kind = structKind
		for f := range t.Fields() {
			if f.Name != "_" && f.Tag.Get("snapshot") != "-" {
				s.fields = append(s.fields, field{f.Name, buildDescriptor(f.Type, known), f.Offset})
			}
		}
	default:
		s.kind = refKind
	}
	return s
}

type marshaler interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// hasMarshalMethods reports whether t has its own binary encoding. Methods that may have been
// promoted from an embedded field do not count, because they would omit the other fields.
func hasMarshalMethods(t reflect.Type) bool {
	has := func(t reflect.Type) bool {
		return t.Implements(reflect.TypeFor[marshaler]()) || reflect.PointerTo(t).Implements(reflect.TypeFor[marshaler]())
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if f.Anonymous && has(f.Type) {
				return false
			}
		}
	}
	return t.Kind() != reflect.Pointer && t.Kind() != reflect.Interface && has(t)
}

// IsCompatibleWith reports whether a value that was serialized with s can be read into target.
// Struct fields are matched by name, and at least one must match.
func (s *TypeDescriptor) IsCompatibleWith(target *TypeDescriptor) bool {
	return s == target || s.isCompatibleWith(target, map[[2]*TypeDescriptor]bool{})
}

func (s *TypeDescriptor) isCompatibleWith(target *TypeDescriptor, assumed map[[2]*TypeDescriptor]bool) bool {
	if assumed[[2]*TypeDescriptor{s, target}] || s.isFloat() && target.isFloat() {
		return true
	}
	assumed[[2]*TypeDescriptor{s, target}] = true
	if s.kind != target.kind || s.length != target.length ||
		s.key != nil && !s.key.isCompatibleWith(target.key, assumed) || s.elem != nil && !s.elem.isCompatibleWith(target.elem, assumed) {
		return false
	}
	hasCommonField := len(s.fields) == 0
	for _, saved := range s.fields {
		if f := target.findField(saved.name); f != nil {
			if hasCommonField = true; !saved.descriptor.isCompatibleWith(f.descriptor, assumed) {
				return false
			}
		}
	}
	return hasCommonField
}

func (s *TypeDescriptor) isFloat() bool { return s.kind == float32Kind || s.kind == float64Kind }

func (s *TypeDescriptor) findField(name string) *field {
	if i := slices.IndexFunc(s.fields, func(f field) bool { return f.name == name }); i >= 0 {
		return &s.fields[i]
	}
	return nil
}
