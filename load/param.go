package load

import (
	"fmt"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
)

// Parameter is a [Param], or a [ParamInfo] from [Child], [Children] or [Guard].
type Parameter = registry.Parameter

// ParamInfo describes a parameter of an [Entry]: its Name, Form, Type (zero if any is
// accepted), Default (nil if there is none), Help, and whether it is Optional.
type ParamInfo = registry.ParamInfo

// Form says what a file gives for a parameter.
type Form = registry.Form

// The forms that registered nodes can have. Built-in nodes have more.
const (
	// Input is a literal, a key or an expression.
	Input = registry.Input
	// Fixed is a literal, or an expression of constants, that is read once at load.
	Fixed = registry.Fixed
	// Output is a key that is written to.
	Output = registry.Output
	// OneNode is a child.
	OneNode = registry.OneNode
	// ManyNodes is a list of children.
	ManyNodes = registry.ManyNodes
)

// Child returns a parameter that takes one node. Read it with [Args.Child].
func Child(name string) ParamInfo { return ParamInfo{Name: name, Form: OneNode} }

// Children returns a parameter that takes a list of nodes. Read it with [Args.Children].
func Children(name string) ParamInfo { return ParamInfo{Name: name, Form: ManyNodes} }

// Guard returns a parameter that takes a condition. Read it with [Args.Condition].
func Guard(name string) ParamInfo { return registry.AsGuard(ParamInfo{Name: name}) }

// Param is a parameter of type V. Its methods return a changed copy.
type Param[V any] struct{ info ParamInfo }

// NewParam returns a parameter that files must give, as a literal, a key or an expression.
func NewParam[V any](name string) Param[V] {
	return Param[V]{ParamInfo{Name: name, Form: Input, Type: expression.TypeOf[V]()}}
}

// Default lets files leave the parameter out.
func (p Param[V]) Default(value V) Param[V] {
	p.info.Default, p.info.Optional = expression.Literal(value).Written(fmt.Sprint(value)), true
	return p
}

// Help describes the parameter, for editors and the node reference.
func (p Param[V]) Help(text string) Param[V] {
	p.info.Help = text
	return p
}

// Fixed makes the parameter one that cannot change at runtime. Read it with [Param.Value].
func (p Param[V]) Fixed() Param[V] {
	p.info.Form = Fixed
	return p
}

// Output makes the parameter a key for the node to write to.
func (p Param[V]) Output() Param[V] {
	p.info.Form = Output
	return p
}

// Info describes the parameter.
func (p Param[V]) Info() ParamInfo { return p.info }

// Arguments is an [*Args] for any type of agent.
type Arguments interface {
	// Term returns what a file gave for a parameter that takes a value.
	Term(Parameter) *expression.Term
}

// Key returns what a file gave for the parameter, as the Go builders take it.
func (p Param[V]) Key(a Arguments) blackboard.Key[V] { return expression.AsKey[V](a.Term(p.info)) }

// Value returns what a file gave for a parameter that is [Param.Fixed].
func (p Param[V]) Value(a Arguments) V {
	value, _ := p.Fixed().Key(a).Literal()
	return value
}
