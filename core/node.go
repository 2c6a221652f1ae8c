package core

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/wits-go/wits/internal/engine"
)

// Node describes one element of a compiled brain: a behavior, a state, a guard,
// an option. The nodes of a brain form a tree, and are read-only once it is
// compiled. A definition that is used twice gives two nodes.
type Node struct {
	Label
	// Key is the last element of the node's ID.
	Key string
	// Index numbers the nodes of a brain from 1.
	Index int
	// Category and Flags are set by [Builder.Declare].
	Category    Category
	Flags       Flags
	Params      []Param
	Parent      *Node
	Children    []*Node
	Transitions []Transition
}

// Label holds the text that identifies a node to a reader, and where it was defined.
type Label struct {
	Kind   string // such as "sequence", "action" or "state"
	Name   string // may be empty
	Source Source
}

func init() { engine.RegisterPackage(0) }

// NewLabel returns a label whose source is the call site where the user's code
// called into the library.
func NewLabel(kind, name string) Label {
	file, line := engine.Caller()
	return Label{kind, name, Source{File: file, Line: line}}
}

// Source is a position in a file. Column is 0 if it is not known.
type Source struct {
	File         string
	Line, Column int
}

// String returns "file:line" or "file:line:column".
func (s Source) String() string {
	if s.Column == 0 {
		return fmt.Sprintf("%s:%d", s.File, s.Line)
	}
	return fmt.Sprintf("%s:%d:%d", s.File, s.Line, s.Column)
}

// Transition is an edge that leaves a node.
type Transition struct {
	Trigger string  // for display, such as "alarm" or "after 10s"
	Guard   *Node   // nil if there is none
	Targets []*Node // empty if no state is left or entered
	Cause   Cause
	// Params has one parameter for each event or duration of the trigger, and then
	// any modifiers, such as "forced".
	Params []Param
	// Actions is the child of the node that describes the transition's actions, or nil.
	Actions *Node
}

// ID returns the node's path, such as "duty/alert/attack". It is made of the
// node's key and those of the named nodes above it, so it is unique in the
// brain and survives edits elsewhere.
func (n *Node) ID() string {
	path := []string{n.Key}
	for up := n.Parent; up != nil; up = up.Parent {
		if up.Name != "" {
			path = append(path, up.Key)
		}
	}
	slices.Reverse(path)
	return strings.Join(path, "/")
}

// String returns the node's name, or its kind if it has none.
func (n *Node) String() string {
	if n.Name == "" {
		return n.Kind
	}
	return n.Name
}

// All returns n and the nodes below it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.each(yield) }
}

func (n *Node) each(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.each(yield) {
			return false
		}
	}
	return true
}

func nodeOf(p *engine.CompiledNode) *Node {
	n, _ := p.Description.(*Node)
	return n
}
