package machine

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// optionalSlot is a slot that only some machines allocate. If it does not exist, it
// reads as zero and ignores writes.
type optionalSlot[S any] struct {
	ref    engine.SlotRef[S]
	exists bool
}

func newOptionalSlot[S any](owner *engine.CompiledNode, name string, lifetime engine.Lifetime) optionalSlot[S] {
	return optionalSlot[S]{engine.NewSlotRef[S](owner, name, lifetime), true}
}

func (o *optionalSlot[S]) get(c *core.Context) (value S) {
	if o.exists {
		return *o.ref.Of(bridge.Frame(c))
	}
	return value
}

func (o *optionalSlot[S]) set(c *core.Context, value S) {
	if o.exists {
		*o.ref.Of(bridge.Frame(c)) = value
	}
}
