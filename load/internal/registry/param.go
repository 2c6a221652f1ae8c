package registry

import (
	"github.com/wits-go/wits/load/expression"
)

// Parameter is anything that describes a parameter.
type Parameter interface {
	Info() ParamInfo
}

// ParamInfo describes a parameter of an [Entry].
type ParamInfo struct {
	Name string
	Form Form
	// Type is that of an Input, a Fixed or an Output. It is zero if any type is accepted.
	Type expression.Type
	// Default is nil if there is none.
	Default  *expression.Term
	Optional bool
	Help     string

	isGuard bool
}

// Info returns p, which makes it a [Parameter].
func (p ParamInfo) Info() ParamInfo { return p }

// AsGuard returns p as a parameter that takes a condition node or a boolean expression.
func AsGuard(p ParamInfo) ParamInfo {
	p.Form, p.Type, p.isGuard = Input, expression.Boolean, true
	return p
}

// Form is the syntax that a file uses for a parameter. That of a part is the part's name.
type Form string

// The forms of registered nodes, which package load documents.
const (
	Input     Form = "value"
	Fixed     Form = "fixed value"
	Output    Form = "key"
	OneNode   Form = "node"
	ManyNodes Form = "nodes"
)

// The forms that only built-in nodes have.
const (
	FormName    Form = "name"
	FormChoice  Form = "choice"
	FormEvent   Form = "event"
	FormActions Form = "actions"
	FormScore   Form = "score"
)

// Param is a parameter with all that the checker needs to know about it.
type Param struct {
	ParamInfo
	// Index is its index in the parameters of its definition.
	Index int
	Shape Shape
	// Kind is the meaning of its values, and KeyKind that of the keys of a mapping.
	Kind, KeyKind Kind
	Timing        Timing
	// Choices has the valid values of a KindChoice.
	Choices []string
	// Part is the definition of a KindPart.
	Part *Definition

	// HasPayloadType is set if its type is that of the payload of the node's event.
	HasPayloadType bool
	// Scoped is set if it can name the keys that the node's other parameters declare.
	Scoped bool
	// Exclusive is set for the parameters of which a node can have only one.
	Exclusive bool
	// Terminates is set if an argument other than false lets a node finish that
	// otherwise never does: its own node or, for a part, the part's parent.
	Terminates bool
	// Requires names a parameter that must be given together with this one.
	Requires string
	// OrderDecides says what depends on the order of a mapping's entries, unless
	// the parameter OrderOverride is given. It is empty if nothing does.
	OrderDecides, OrderOverride string
}

// Shape says how many values a parameter takes.
type Shape uint8

// The shapes.
const (
	Single         Shape = iota
	List                 // one value, or a list
	Mapping              // a mapping from keys to values
	MappingToLists       // a mapping from keys to one value or a list
)

// Kind is the meaning of a value, which decides how it is checked.
type Kind uint8

// The kinds.
const (
	KindName             Kind = iota // text that refers to nothing
	KindChoice                       // one of Choices
	KindTerm                         // an expression that is read at runtime
	KindCondition                    // a condition node, or a boolean expression
	KindFixed                        // an expression that is evaluated at load
	KindOutput                       // a key that is written
	KindSelectorKey                  // a key that is read, and cannot be an expression
	KindDelay                        // a duration expression, as the key of a mapping
	KindNode                         // a child
	KindHook                         // a child that gets one tick, and is then aborted
	KindBehaviorName                 // a child that is written as a bare name
	KindPart                         // a mapping that Part describes
	KindScore                        // a number expression, or one of ScoreParts
	KindCurve                        // a call of one of Curves
	KindEvent                        // the name of an event
	KindEventPatterns                // names and prefixes of events, separated by commas
	KindStateDeclaration             // the name of a new state or history
	KindStateName                    // a transition's target
	KindMachineName                  // a named behavior that is a machine

	// The rest declare local keys, and are checked before the node's other parameters.

	KindIterable        // a list expression
	KindItemVariable    // the name of a key for the item of the KindIterable
	KindPayloadVariable // the name of a key for the payload of the event that is the part's mapping key
	KindKeyDeclaration  // the type and settings of the key that the mapping key names
)

// Timing says when a parameter is evaluated, which decides the payloads that it can read.
type Timing uint8

// The timings.
const (
	WithNode       Timing = iota // like the node's other parameters
	OnTick                       // in the node's ticks
	OnAnyEvent                   // possibly while any event is current
	TickOnAnyEvent               // a child that can be ticked while any event is current
)

var kindByForm = map[Form]Kind{
	Input: KindTerm, Fixed: KindFixed, Output: KindOutput, OneNode: KindNode, ManyNodes: KindNode,
	FormChoice: KindChoice, FormEvent: KindEvent, FormActions: KindHook, FormScore: KindScore,
}

// NewParam returns the declaration that follows from a parameter's form.
func NewParam(info ParamInfo) Param {
	if info.isGuard && info.Form == Input {
		return Param{ParamInfo: info, Kind: KindCondition}
	}
	return Param{ParamInfo: info, Kind: kindByForm[info.Form]}
}

// TakesValue reports whether p takes one expression or key.
func (p *Param) TakesValue() bool {
	return p.Shape == Single && (p.Form == Input || p.Form == Fixed || p.Form == Output)
}

// TakesList reports whether the items of a list are separate values for p.
func (p *Param) TakesList() bool {
	return p.Shape == List || p.Shape == MappingToLists || p.Form == ManyNodes || p.Form == FormActions
}

// TakesMapping reports whether p takes a mapping, or the list form of one.
func (p *Param) TakesMapping() bool { return p.Shape >= Mapping }

// The functions below declare the parameters of built-in nodes. The methods return a changed copy.

// newSetting returns an optional parameter.
func newSetting(name string, form Form, help string) Param {
	return NewParam(ParamInfo{Name: name, Form: form, Help: help, Optional: true})
}

// newTyped returns a parameter that is required if defaultText is empty.
func newTyped(name string, form Form, t expression.Type, defaultText, help string) Param {
	info := ParamInfo{Name: name, Form: form, Type: t, Help: help}
	if defaultText != "" {
		info.Default, info.Optional = ParseOrZero(t, defaultText), true
	}
	return NewParam(info)
}

func newGuard(name, help string) Param {
	return NewParam(AsGuard(ParamInfo{Name: name, Help: help, Optional: true}))
}
func newChild(name string) Param { return newSetting(name, OneNode, "").required() }
func newFlag(name, help string) Param {
	return newTyped(name, Fixed, expression.Boolean, "false", help)
}

func newChoice(name, help string, choices ...string) Param {
	p := newSetting(name, FormChoice, help)
	p.Choices = choices
	return p
}

func newPartParam(name string, part *Definition, help string) Param {
	p := newSetting(name, Form(part.Name), help)
	p.Kind, p.Part = KindPart, part
	return p
}

func (p Param) required() Param             { p.Optional = false; return p }
func (p Param) optional() Param             { p.Optional = true; return p }
func (p Param) list() Param                 { p.Shape = List; return p }
func (p Param) mapping(key Kind) Param      { p.Shape, p.KeyKind = Mapping, key; return p }
func (p Param) multimap(key Kind) Param     { p.Shape, p.KeyKind = MappingToLists, key; return p }
func (p Param) as(kind Kind) Param          { p.Kind = kind; return p }
func (p Param) timed(timing Timing) Param   { p.Timing = timing; return p }
func (p Param) withPayloadType() Param      { p.HasPayloadType = true; return p }
func (p Param) scoped() Param               { p.Scoped = true; return p }
func (p Param) exclusive() Param            { p.Exclusive = true; return p }
func (p Param) terminating() Param          { p.Terminates = true; return p }
func (p Param) requiring(name string) Param { p.Requires = name; return p }
func (p Param) ordered(effect string) Param { p.OrderDecides = effect; return p }
