package blackboard

import (
	"cmp"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// isParameter reports whether a key of [With] stands for the caller's key, given
// the scope that encloses With.
func (v *variable) isParameter(enclosing *scope) bool {
	for enclosing != nil && enclosing.vars[v.name] == nil {
		enclosing = enclosing.outer
	}
	return !v.isShared && enclosing != nil && enclosing.isArgument[v.name]
}

// bindParameter returns the variable for a key of [With] that stands for the
// caller's key. If v has a default, it becomes a view of the caller's variable.
func (v *variable) bindParameter(b *core.Builder) *variable {
	argument := v.resolve(b, scopeOf(b))
	storage := argument.storageOrSelf()
	if v.notify != nil {
		if event := engine.Event(v.notify.Event()); !slices.Contains(storage.parameterEvents, event) {
			storage.parameterEvents = append(storage.parameterEvents, event)
		}
	}
	if !v.hasDefault || argument == v {
		return argument
	}
	v.initDraw(bridge.Compiled(b).Layout.Program)
	v.storage, v.isConstant, v.isComputed = storage, true, true
	v.hasValue = func(c *core.Context) bool { return !storage.isCleared(c) }
	v.typed.setViewGetter(argument)
	return v
}

// storageOrSelf returns the variable that v is a view of, or else v.
func (v *variable) storageOrSelf() *variable { return cmp.Or(v.storage, v) }

func (v *variable) isCleared(c *core.Context) bool {
	return !v.isConstant && v.statusAtHome(c).State == cleared
}
