package expression

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
)

// Type is the type of a term: any Go type, under the name that files know it by.
// Types can be compared with ==.
type Type struct {
	name   string
	goType reflect.Type
	ops    ops
}

// The types that operators work on.
var (
	Boolean  = TypeOf[bool]()
	Integer  = TypeOf[int]()
	Number   = TypeOf[float64]()
	Text     = TypeOf[string]()
	Duration = TypeOf[time.Duration]()
	Vector   = TypeOf[blackboard.Vec]()
)

// TypeOf returns the type for V. Values of a Go type that is based on a number, a
// bool or a string convert to and from that where need be.
func TypeOf[V any]() Type { return newType(reflect.TypeFor[V](), (*opsOf[V])(nil)) }

func newType(t reflect.Type, ops ops) Type { return Type{nameOf(t), t, ops} }

// Named returns t under another name, which makes it another type. It is a proxy
// for a Go type that is not linked.
func (t Type) Named(name string) Type { return Type{name, t.goType, t.ops} }

// String returns the type's name, such as "number", "Enemy" or "list of Enemy".
func (t Type) String() string { return t.name }

// Go returns the Go type of the values.
func (t Type) Go() reflect.Type { return t.goType }

func nameOf(t reflect.Type) string {
	switch t {
	case reflect.TypeFor[bool]():
		return "boolean"
	case reflect.TypeFor[int]():
		return "integer"
	case reflect.TypeFor[float64]():
		return "number"
	case reflect.TypeFor[string]():
		return "text"
	case reflect.TypeFor[time.Duration]():
		return "duration"
	case reflect.TypeFor[blackboard.Vec]():
		return "vector"
	}
	switch {
	case t.Name() != "":
		return t.Name()
	case t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct:
		return nameOf(t.Elem())
	case t.Kind() == reflect.Slice:
		return "list of " + nameOf(t.Elem())
	}
	return t.String()
}

// Base returns the type that operators take t's values as: Boolean, Integer,
// Number or Text if t is based on one, and otherwise t.
func (t Type) Base() Type {
	switch kind := t.Go().Kind(); {
	case t == Duration:
	case kind == reflect.Bool:
		return Boolean
	case kind >= reflect.Int && kind <= reflect.Uint64:
		return Integer
	case kind == reflect.Float32 || kind == reflect.Float64:
		return Number
	case kind == reflect.String:
		return Text
	}
	return t
}

// Zero returns the literal of t's zero value.
func (t Type) Zero() *Term { return t.Literal(reflect.Zero(t.Go()).Interface()) }

// Parse returns the literal of type t that text spells: "true", "3", "0.5",
// "1m30s", or for a vector two or three numbers such as "[1, 2]" or "1;2".
func (t Type) Parse(text string) (*Term, error) {
	var value any
	var err error
	switch trimmed := strings.TrimSpace(text); t.Base() {
	case Text:
		value = text
	case Boolean:
		value, err = strconv.ParseBool(trimmed)
	case Integer:
		value, err = strconv.Atoi(trimmed)
	case Number:
		value, err = strconv.ParseFloat(trimmed, 64)
	case Duration:
		value, err = time.ParseDuration(trimmed)
	case Vector:
		value, err = parseVector(trimmed)
	default:
		return nil, fmt.Errorf("%s cannot be written out; use a key or a sense", t.phrase())
	}
	if err != nil {
		return nil, fmt.Errorf("%q is not %s", text, t.phrase())
	}
	return t.Base().Literal(value).As(t)
}

func parseVector(text string) (vec blackboard.Vec, err error) {
	fields := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("[],; ", r) })
	if len(fields) < 2 || len(fields) > 3 {
		return vec, strconv.ErrSyntax
	}
	for i, axis := range []*float64{&vec.X, &vec.Y, &vec.Z}[:len(fields)] {
		if *axis, err = strconv.ParseFloat(fields[i], 64); err != nil {
			break
		}
	}
	return vec, err
}

// phrase returns the name with its article.
func (t Type) phrase() string {
	switch {
	case t == Text:
		return t.name
	case strings.IndexAny(t.name, "aeioAEIO") == 0:
		return "an " + t.name
	}
	return "a " + t.name
}

// Settings are those of a [blackboard.Key]. The zero value has none.
type Settings struct {
	// Default must be fixed, and of the key's type. It may be nil.
	Default *Term
	Notify  core.Event
	Shared  bool
}

// Declare returns the entry that declares a key of type t.
func (t Type) Declare(name string, settings Settings) blackboard.Entry {
	return t.ops.declare(name, settings)
}
