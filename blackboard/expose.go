package blackboard

import (
	"reflect"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
)

// exposed is a variable as a keyinfo.Key, through which traces and the inspector see it.
type exposed variable

func (e *exposed) Name() string { return e.name }

func (e *exposed) Type() reflect.Type { return e.valueType }

func (e *exposed) Notifies() core.Event { return core.Event(e.changed) }

func (e *exposed) Load(c *core.Context) (any, bool) {
	return e.typed.loadBoxed(c), (*variable)(e).isSet(c)
}

func (e *exposed) Store(c *core.Context, value reflect.Value) {
	e.typed.writeBoxed(c, value.Interface(), set)
}

func (e *exposed) Written(c *core.Context) bool {
	return (*variable)(e).statusAtHome(c).State != untouched
}

func (e *exposed) Default(c *core.Context) (any, bool) {
	status := (*variable)(e).statusAtHome(c)
	defer func(saved state) { status.State = saved }(status.State)
	status.State = untouched
	return e.Load(c)
}

func (e *exposed) Reset(c *core.Context) {
	// Writing the default first sends the notifications, if that is a change.
	if value, hasDefault := e.Default(c); hasDefault {
		e.typed.writeBoxed(c, value, set)
	} else {
		e.typed.writeBoxed(c, nil, unset)
	}
	home, f := (*variable)(e).home(bridge.Frame(c))
	version := home.status.Of(f).Version
	home.slot.Clear(f)
	home.status.Of(f).Version = version
}
