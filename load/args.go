package load

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
)

// Args has the arguments that a file gives one node. For an invalid argument its methods return
// a placeholder, so continue: the load fails. It is valid only while the node is being built.
type Args[T any] struct{ args registry.Args }

// Source returns the position of the node.
func (a *Args[T]) Source() core.Source { return a.args.Source() }

// Errorf reports an error in the node.
func (a *Args[T]) Errorf(format string, args ...any) { a.args.Errorf(format, args...) }

// Has reports whether the file gives a parameter.
func (a *Args[T]) Has(p Parameter) bool { return a.args.Has(p) }

// Names returns what expressions can name in the node's scope, including the keys
// that its ancestors declare.
func (a *Args[T]) Names() expression.Names { return a.args.Names() }

// Term returns what the file gives for a parameter that takes a value, or its default.
func (a *Args[T]) Term(p Parameter) *expression.Term { return a.args.Term(p) }

// Child returns the node that the file gives for a [Child]. A list is a sequence.
func (a *Args[T]) Child(p Parameter) core.Behavior[T] { return ext.Typed[T](a.args.Child(p)) }

// Children returns the nodes that the file gives for [Children].
func (a *Args[T]) Children(p Parameter) (children []core.Behavior[T]) {
	for _, child := range a.args.Children(p) {
		children = append(children, ext.Typed[T](child))
	}
	return children
}

// Condition returns the condition that the file gives for a [Guard].
func (a *Args[T]) Condition(p Parameter) core.Condition[T] {
	return core.Condition[T](a.args.Condition(p))
}
