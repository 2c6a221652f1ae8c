package registry

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/suggest"
	"github.com/wits-go/wits/load/expression"
)

// Entry describes something in a catalog.
type Entry struct {
	Name     string
	Role     Role
	Category string
	// Sentence is the description template. In diagrams, {name} stands for a parameter.
	Sentence string
	// Params starts with the parameter that a file can give right after the name.
	Params []ParamInfo
	// Type is that of a sense, or of an event's payload. It is zero for the rest.
	Type expression.Type
	// Instant is set for an action that always finishes in its first tick.
	Instant bool
	BuiltIn bool
}

// Role says what an [Entry] is.
type Role string

// The roles, which package load documents. PartRole is that of a mapping
// which is no node, such as a state or an option.
const (
	ActionRole    Role = "action"
	ConditionRole Role = "condition"
	GoalRole      Role = "goal"
	DecoratorRole Role = "decorator"
	CompositeRole Role = "composite"
	SenseRole     Role = "sense"
	ValueRole     Role = "value"
	EventRole     Role = "event"
	PartRole      Role = "part"
)

// In sets the entry's category.
func (e *Entry) In(category string) *Entry {
	e.Category = category
	return e
}

// Says sets the entry's description template, such as "Chase {target} at {speed}".
// Each name in braces must be one of its parameters.
func (e *Entry) Says(sentence string) *Entry {
	e.Sentence = sentence
	return e
}

// Definition is an [Entry] with its declarations and, unless it is built in or a stub, its implementation.
type Definition struct {
	Entry
	// Parameters corresponds to Params by index.
	Parameters []*Param
	// NodeCategory and Flags are those of the node that it compiles to. They are zero if unknown.
	NodeCategory core.Category
	Flags        core.Flags
	Traits       Traits
	// Payload is set for an event that has one.
	Payload *Payload

	// Build makes a node.
	Build func(Args) core.Behavior[ext.Value]
	// Hook is set for an action that can be called as a hook, with no node around it.
	Hook func(ext.Value, *core.Context)
	// Term makes the term of a sense, a value or a plain condition, from arguments that match Params.
	Term func(args []*expression.Term) *expression.Term
	// BuildTerm replaces Term for a sense that depends on the scope in which it is used.
	BuildTerm func(Args) *expression.Term
}

// Traits is a set of properties of a [Definition] that [core.Flags] does not cover.
type Traits uint16

// The traits.
const (
	// ReadsOnTick marks a node that evaluates its parameters only in its ticks.
	ReadsOnTick Traits = 1 << iota
	// LongRunning marks a node that is useless in a single tick.
	LongRunning
	// Sequential marks a node that starts each child of its list only after the previous one has finished.
	Sequential
	// SendsEvents marks a node that can send an event to its agent.
	SendsEvents
	// ConsumesEvents marks a node that can consume an event.
	ConsumesEvents
	// Alternatives marks a part of which a list means several, and null one with no settings.
	Alternatives
	// Prebuilt marks a registered node whose build function ignores its arguments.
	Prebuilt
	// Stub marks a definition without an implementation, such as one from an exported catalog.
	Stub
)

// Has reports whether t contains at least one of traits.
func (t Traits) Has(traits Traits) bool { return t&traits != 0 }

// Args gives a build function the arguments of one node. Package load documents the methods.
type Args interface {
	Source() core.Source
	Errorf(format string, args ...any)
	Has(Parameter) bool
	Names() expression.Names
	Term(Parameter) *expression.Term
	Child(Parameter) core.Behavior[ext.Value]
	Children(Parameter) []core.Behavior[ext.Value]
	Condition(Parameter) core.Condition[ext.Value]
}

// NewDefinition returns a definition without declarations. If role is empty, it is
// that of an action, a decorator or a composite, depending on the children in params.
func NewDefinition(name string, role Role, params ...Parameter) *Definition {
	d := &Definition{Entry: Entry{Name: name, Role: role}}
	for i, param := range params {
		declared, ok := param.(Param)
		if !ok {
			declared = NewParam(param.Info())
		}
		declared.Index = i
		d.Params, d.Parameters = append(d.Params, declared.ParamInfo), append(d.Parameters, &declared)
	}
	if role == "" {
		_, maxChildren := d.ChildRange()
		d.Role = [...]Role{ActionRole, DecoratorRole, CompositeRole}[min(maxChildren, 2)]
	}
	d.NodeCategory = categoryByRole[d.Role]
	return d
}

var categoryByRole = map[Role]core.Category{
	ActionRole: core.CategoryAction, ConditionRole: core.CategoryCondition, GoalRole: core.CategoryGoal,
	DecoratorRole: core.CategoryDecorator, CompositeRole: core.CategoryComposite,
}

// ChildRange returns the minimum and maximum number of children.
func (d *Definition) ChildRange() (minimum, maximum int) {
	for _, p := range d.Params {
		switch p.Form {
		case OneNode:
			minimum, maximum = minimum+1, maximum+1
		case ManyNodes:
			maximum = math.MaxInt32 / 2
		}
	}
	return minimum, maximum
}

// FindParam returns the parameter of that name, or nil.
func (d *Definition) FindParam(name string) *Param {
	for _, p := range d.Parameters {
		if p.Name == name {
			return p
		}
	}
	return nil
}

// ParamNames returns a new slice of the parameters' names.
func (d *Definition) ParamNames() []string {
	names := make([]string, len(d.Params))
	for i, p := range d.Params {
		names[i] = p.Name
	}
	return names
}

// NestsArguments reports whether a mapping after the node's name holds its arguments.
func (d *Definition) NestsArguments() bool {
	return !d.BuiltIn && (len(d.Parameters) == 0 || d.Parameters[0].TakesValue())
}

// CopyEntry returns the entry with its own Params, since catalogs share the built-in definitions.
func (d *Definition) CopyEntry() Entry {
	entry := d.Entry
	entry.Params = slices.Clone(entry.Params)
	return entry
}

// placeholder matches a name in braces. Other text in braces, such as {x, y}, is literal.
var placeholder = regexp.MustCompile(`\{[\pL\pM\pN_ -]+\}`)

// validateSentence returns a message for each placeholder that is no parameter.
func (d *Definition) validateSentence() (messages []string) {
	for _, braced := range placeholder.FindAllString(d.Sentence, -1) {
		name, known := strings.Trim(braced, "{}"), d.ParamNames()
		if slices.Contains(known, name) {
			continue
		}
		all := "; it has: " + cmp.Or(strings.Join(known, ", "), "none")
		slices.Sort(known)
		messages = append(messages, fmt.Sprintf("the sentence of %q has %s, which is no parameter%s", d.Name, braced, cmp.Or(suggest.Hint(name, known), all)))
	}
	return messages
}
