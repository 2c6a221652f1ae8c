package btcpp

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/btcpp/internal/script"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/markup"
)

// site is one node in one use of its tree. During the inference pass, its methods record
// how entries are used and return placeholders, as they also do after an error.
type site struct {
	*markup.Element
	*document
	*scope
	// ports has the names of the ports that have been read.
	ports []string
	// params describes the attributes, in their order. Reading a port adds its type and role.
	params []core.Param
	// described is set if the node puts its ports into its description itself.
	described bool
}

// port returns what the node gives for a port, or nil. Groot writes "" for a port
// that is left unfilled, which only text can be.
func (s *site) port(name string, t expression.Type) *markup.Attribute {
	s.ports = append(s.ports, name)
	a := s.Get(name)
	if a != nil && t != unknownType && s.isResolved {
		s.paramOf(a).Type = core.NewParam(name, reflect.Zero(t.Go()).Interface()).Type
	}
	return filled(a, t)
}

// paramOf returns the description of one of the node's attributes.
func (s *site) paramOf(a *markup.Attribute) *core.Param {
	return &s.params[slices.IndexFunc(s.params, func(p core.Param) bool { return p.Name == a.Name })]
}

func filled(a *markup.Attribute, t expression.Type) *markup.Attribute {
	if a == nil || a.Value == "" && (t == unknownType || t.Base() != expression.Text) {
		return nil
	}
	return a
}

func (s *site) required(name string, t expression.Type) *markup.Attribute {
	a := s.port(name, t)
	if a == nil {
		s.errorAt(s.Offset, "%s needs a value for %q", typeOf(s.Element), name)
	}
	return a
}

// isPort distinguishes ports from the attributes that any node may have.
func isPort(name string) bool { return name != "name" && name != "ID" && !strings.HasPrefix(name, "_") }

// rejectOtherPorts reports the ports that have not been read.
func (s *site) rejectOtherPorts() {
	for _, a := range s.Attributes {
		if isPort(a.Name) && !slices.Contains(s.ports, a.Name) {
			s.unknown(a.Offset, "unknown port %q%s", a.Name, func() []string { return s.ports })
		}
	}
}

// reference returns the name of the entry in a value such as "{goal}".
func reference(a *markup.Attribute) (name string, ok bool) {
	value := strings.Trim(a.Value, " ")
	switch {
	case value == "=" || value == "{=}":
		return a.Name, true
	case len(value) > 2 && value[0] == '{' && value[len(value)-1] == '}' && strings.Trim(value, "{@}") != "":
		return value[1 : len(value)-1], true
	}
	return "", false
}

// named returns the entry that a port names, with or without braces.
func (s *site) named(a *markup.Attribute) *entry {
	name, _ := reference(a)
	s.paramOf(a).Binding = core.BindingKey
	return s.entry(cmp.Or(name, a.Value))
}

// make returns the term that build makes of an attribute, or else the zero of its type.
func (s *site) make(a *markup.Attribute, t expression.Type, build func() *expression.Term) *expression.Term {
	if !s.isResolved {
		return t.Zero()
	}
	term, scriptErr := script.Make(build)
	if scriptErr != nil {
		s.errorAt(a.Offset, "%s: %v", a.Name, scriptErr)
		return t.Zero()
	}
	return term
}

// literal reads a value that is written out, or named in the catalog.
func (s *site) literal(a *markup.Attribute, t expression.Type) *expression.Term {
	term, err := script.Literal(a.Value, t)
	if err == nil {
		return term
	}
	value := cmp.Or(s.Enum(strings.TrimSpace(a.Value)), expression.Text.Literal(a.Value))
	if term, scriptErr := script.Make(func() *expression.Term { return script.Convert(value, t) }); scriptErr == nil {
		return term
	}
	s.errorAt(a.Offset, "%s: %v", a.Name, err)
	return t.Zero()
}

// source returns the entry that a port of the given type reads, or nil for a literal.
func (s *site) source(a *markup.Attribute, t expression.Type) *entry {
	if _, ok := reference(a); !ok {
		return nil
	}
	e := s.named(a)
	if e.input == expression.Text {
		e.input = unknownType
	}
	e.input = cmp.Or(script.Join(e.input, t), expression.Text)
	return e
}

// target returns the entry that a port of the given type writes to.
func (s *site) target(a *markup.Attribute, t expression.Type) *entry {
	e := s.named(a)
	s.paramOf(a).Role = core.RoleOutput
	e.written, e.created, e.output = true, true, cmp.Or(e.output, t)
	return e
}

// value reads a port of a built-in node. Without a default, it is required.
func (s *site) value(name string, t expression.Type, fallback *expression.Term) *expression.Term {
	a := filled(s.port(name, t), unknownType)
	if a == nil {
		if fallback == nil {
			s.required(name, unknownType)
		}
		return cmp.Or(fallback, t.Zero())
	}
	e := s.source(a, t)
	if e == nil {
		return s.literal(a, t)
	}
	return s.make(a, t, func() *expression.Term { return script.Convert(script.Read(e.Name, e.Value), t) })
}
