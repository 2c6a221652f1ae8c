package core

import (
	"fmt"
	"reflect"
	"time"
)

// Param is a parameter of a node or a transition. [NewParam] fills in Type and Binding.
type Param struct {
	// Value is the text of a literal as package fmt prints it, or that of a key,
	// a constant or an expression.
	Name, Value string
	Type        ParamType
	Binding     Binding
	Role        ParamRole
}

// String returns "{name value}".
func (p Param) String() string { return "{" + p.Name + " " + p.Value + "}" }

// ParamType is the type of a parameter's value.
type ParamType uint8

// The parameter types.
const (
	TypeOther ParamType = iota
	TypeBoolean
	TypeInteger
	TypeNumber
	TypeDuration
	TypeText
	TypeEvent
	TypeList
)

var typeNames = []string{"other", "boolean", "integer", "number", "duration", "text", "event", "list"}

// String returns the type's name, such as "duration".
func (t ParamType) String() string { return enumName(typeNames, uint8(t)) }

// Binding is the source of a parameter's value at runtime.
type Binding uint8

// The bindings.
const (
	BindingLiteral    Binding = iota // the value is fixed
	BindingKey                       // it is read from a blackboard key
	BindingConstant                  // it is a brain file's named constant
	BindingExpression                // it is computed by an expression or a function
)

var bindingNames = []string{"literal", "key", "constant", "expression"}

// String returns the binding's name, such as "key".
func (b Binding) String() string { return enumName(bindingNames, uint8(b)) }

// ParamRole is the meaning that a parameter has to tools.
type ParamRole uint8

// The parameter roles.
const (
	// RoleSetting has no special meaning.
	RoleSetting ParamRole = iota
	// RoleSentence is a template for the node's title, such as "Chase {target}". A
	// parameter that is named "sentence" has this role by default.
	RoleSentence
	// RoleVariant qualifies the node's kind, as "deep" does "history".
	RoleVariant
	// RoleOutput is a key that the node writes.
	RoleOutput
	// RoleAssignment is the value that the node writes to the RoleOutput parameter
	// before it. If there is none, the parameter's name is that of the key.
	RoleAssignment
	// RoleRank is an option's rank.
	RoleRank
	// RoleScore is the literal or key that is a score's whole value.
	RoleScore
	// RoleCurve is a score's response curve.
	RoleCurve
	// RoleLow is the input that the response curve sees as 0.
	RoleLow
	// RoleHigh is the input that the response curve sees as 1.
	RoleHigh
)

// BoundValue is a parameter value that stands for a value at runtime, such as a blackboard key.
type BoundValue interface {
	// DescribeValue returns the type of the runtime value, and its source.
	DescribeValue() (reflect.Type, Binding)
}

// NewParam describes a literal or a [BoundValue].
func NewParam(name string, value any) Param {
	param, valueType := Param{Name: name, Value: fmt.Sprint(value)}, reflect.TypeOf(value)
	if bound, ok := value.(BoundValue); ok && !isNil(value) {
		valueType, param.Binding = bound.DescribeValue()
	}
	param.Type = classifyType(valueType)
	return param
}

func classifyType(t reflect.Type) ParamType {
	switch {
	case t == nil:
		return TypeOther
	case t == reflect.TypeFor[time.Duration]():
		return TypeDuration
	case t.Implements(reflect.TypeFor[Trigger]()):
		return TypeEvent
	case t.Implements(reflect.TypeFor[fmt.Stringer]()):
		return TypeOther // An enumeration is not printed as its underlying type is.
	}
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		return TypeBoolean
	case kind >= reflect.Int && kind <= reflect.Uintptr:
		return TypeInteger
	case kind == reflect.Float32 || kind == reflect.Float64:
		return TypeNumber
	case kind == reflect.String:
		return TypeText
	case kind == reflect.Slice || kind == reflect.Array:
		return TypeList
	}
	return TypeOther
}

// Param adds a parameter to the node's description, as by [NewParam].
func (b *Builder) Param(name string, value any) { b.ParamWithRole(name, value, RoleSetting) }

// ParamWithRole is [Builder.Param] for a parameter that has a special meaning to tools.
func (b *Builder) ParamWithRole(name string, value any, role ParamRole) {
	param := NewParam(name, value)
	param.Role = role
	b.annotate(param)
}

// FindParam returns the node's first parameter that has the role.
func (n *Node) FindParam(role ParamRole) (Param, bool) {
	for _, param := range n.Params {
		if param.Role == role {
			return param, true
		}
	}
	return Param{}, false
}
