package bt

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// The implementation has no type parameter. The exported functions convert to and from these types.
type (
	behavior  = core.Behavior[ext.Value]
	logic     = core.Logic[ext.Value]
	childLane = core.Lane[ext.Value]
	tickFunc  = func(ext.Value, *core.Context) core.Status
)

// define is core.Define for an erased build function.
func define[T any](kind, name string, build func(*core.Builder) logic) core.Behavior[T] {
	return ext.Typed[T](newDefinition(kind, name, build))
}

// newDefinition keeps the instantiation of core.Define out of the user's package.
//
//go:noinline
func newDefinition(kind, name string, build func(*core.Builder) logic) behavior {
	return core.Define(kind, name, build)
}

// decoratorBuilder builds a node whose only child is in the lane.
type decoratorBuilder func(*core.Builder, *childLane) logic

func decorate[T any](kind string, child core.Behavior[T], build decoratorBuilder) core.Behavior[T] {
	return define[T](kind, "", decorator{ext.Erase(child), build}.build)
}

type decorator struct {
	child       behavior
	buildAround decoratorBuilder
}

func (d decorator) build(b *core.Builder) logic { return d.buildAround(b, core.NewLane(b, d.child)) }
