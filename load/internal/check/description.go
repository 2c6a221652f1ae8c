package check

import (
	"iter"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
)

// Node is a checked node, or a part of one such as a state, a transition or an option.
// An alias gives a Node for each of its uses.
type Node struct {
	// Definition is registry.Unknown for a node that is replaced or stubbed, and registry.Invalid after an error.
	Definition *registry.Definition
	// Behavior is set if the node is the use of a named behavior.
	Behavior *Behavior
	// Parent is nil for the body of a behavior.
	Parent *Node
	// Value is the whole node. Key is the scalar that has its type or, for a part in
	// a mapping, its name. Either is nil if the file has none.
	Value, Key *Value
	Source     core.Source
	// Type is the text of its type, and Name that of its setting "name". Either may be empty.
	Type, Name string
	// Arguments has those that the file gives, in the order of the parameters.
	Arguments []Argument

	// ImportedChildren has the children that a format has built.
	ImportedChildren []core.Behavior[ext.Value]
	// Replacement is what [Options.Replace] has returned for it.
	Replacement core.Behavior[ext.Value]
	// StubKey is the boolean that the stub of a condition reads.
	StubKey *expression.Term

	// scope is that of its arguments. It is nil unless a build function may use it.
	scope *Scope
}

// Argument is what a file gives for one parameter.
type Argument struct {
	Param *registry.Param
	Value *Value
	// Items has an item for each value of a list or mapping, and else one. It has none if Value is invalid.
	Items []Item
}

// Item is one checked value. Which fields are set depends on its registry.Kind, and none is after an error.
type Item struct {
	// Value is what the file has. Its Text is that of a name or a choice.
	Value *Value
	// Key is set for a value in a mapping. The values of one key share it.
	Key *Item
	// Term is an expression, a key that is written, or the list that a Variable iterates over.
	Term *expression.Term
	// Node is a child, a part, or a condition that is a node.
	Node *Node
	// Triggers has the events that a name or a pattern matches.
	Triggers []core.Trigger
	// Variable is the local key that the value declares.
	Variable *Key
	// Machine is the behavior that a KindMachineName names.
	Machine *Behavior
	Curve   *Curve
}

// Curve is a call of one of registry.Curves.
type Curve struct {
	Type       registry.CurveType
	Args       []float64
	IsInverted bool
}

// FindArgument returns the argument for the parameter of that name, or nil if the file gives none.
func (n *Node) FindArgument(name string) *Argument {
	for i := range n.Arguments {
		if n.Arguments[i].Param.Name == name {
			return &n.Arguments[i]
		}
	}
	return nil
}

func (n *Node) findValue(name string) *Value {
	if a := n.FindArgument(name); a != nil {
		return a.Value
	}
	return nil
}

// findKind returns the first argument of a kind, or nil.
func (n *Node) findKind(kind registry.Kind) *Argument {
	for i := range n.Arguments {
		if n.Arguments[i].Param.Kind == kind {
			return &n.Arguments[i]
		}
	}
	return nil
}

// Children iterates over the nodes and parts directly below n, each with the parameter that
// it is given for. It does not enter named behaviors.
func (n *Node) Children() iter.Seq2[*registry.Param, *Node] {
	return func(yield func(*registry.Param, *Node) bool) {
		for _, a := range n.Arguments {
			for _, item := range a.Items {
				if item.Node != nil && !yield(a.Param, item.Node) {
					return
				}
			}
		}
	}
}

// Flags returns the declared flags, without core.FlagNeverFinishes if an argument lets the node finish.
func (n *Node) Flags() core.Flags {
	terminates := n.hasTerminatingArgument()
	for _, child := range n.Children() {
		terminates = terminates || child.Definition.Role == registry.PartRole && child.hasTerminatingArgument()
	}
	if terminates {
		return n.Definition.Flags &^ core.FlagNeverFinishes
	}
	return n.Definition.Flags
}

func (n *Node) hasTerminatingArgument() bool {
	return slices.ContainsFunc(n.Arguments, func(a Argument) bool {
		isFalse := len(a.Items) == 1 && a.Items[0].Term != nil && a.Items[0].Term.Value() == any(false)
		return a.Param.Terminates && !isFalse
	})
}

// Names returns the names in the scope of n's arguments, for a build function that compiles expressions itself.
func (n *Node) Names() expression.Names { return n.scope.Names(n.Source) }

// Recheck checks an argument's value again, for a build function that reads it as another kind or type than it declared.
func (n *Node) Recheck(v *Value, kind registry.Kind, t expression.Type) Item {
	if v == invalidValue {
		return Item{Value: v}
	}
	return n.scope.checkItem(nil, kind, v, t)
}

func (n *Node) invalidate() *Node {
	n.Definition, n.Behavior = registry.Invalid, nil
	return n
}
