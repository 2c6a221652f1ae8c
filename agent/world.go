package agent

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
)

// ErrNoWorld is the cause of the panic in a [World] call whose agent has no world of the
// requested type.
var ErrNoWorld = errors.New("the agent has no world")

// World returns the value that was passed to [Crowd.SetWorld] or [Agent.SetWorld], so that
// a brain whose value is an entity ID can serve several worlds. W is that value's type, or
// an interface that it implements. Otherwise World panics with an error that wraps
// [ErrNoWorld]. It is thread-safe and does not allocate.
func World[W any](c *core.Context) W {
	world, ok := bridge.Header(c).World().(W)
	if !ok {
		panic(newWorldError(c, reflect.TypeFor[W]()))
	}
	return world
}

func newWorldError(c *core.Context, expected reflect.Type) error {
	if world := bridge.Header(c).World(); world != nil {
		return fmt.Errorf("%w of type %v: its world has type %T", ErrNoWorld, expected, world)
	}
	return fmt.Errorf("%w of type %v: pass one to SetWorld, or to snapshot.World for RestoreCrowd", ErrNoWorld, expected)
}

// SetWorld sets the value that [World] returns to the agent's hooks. Reloading and
// restoring preserve it. It is neither serialized nor hashed.
func (a *Agent[T]) SetWorld(world any) { a.self().Standalone().World = world }

// SetWorld is [Agent.SetWorld] for all present and future members.
func (c *Crowd[T]) SetWorld(world any) { c.mutableState().World = world }
