package blackboard

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/erasure"
)

// Var is a key bound to its slot in one brain.
type Var[V any] struct {
	// base has all that does not depend on V, and so is compiled once. It must come first.
	base variable
	own  engine.SlotRef[cell[V]]
	// get is set for a computed key or a view.
	get     func(*core.Context) V
	value   V // the default, or the literal
	draw    func(*core.Rand) V
	compute func(*core.Builder) (func(*core.Context) V, func(*core.Context) bool)
}

// cell is an agent's value of a key. Its zero value stands for the default. Snapshots
// store its field names, and its last fields are laid out as a cellStatus.
type cell[V any] struct {
	Value   V
	Version uint32
	State   state
}

// typedVar returns the Var whose base is v, or nil for nil. The type of v must be V.
func typedVar[V any](v *variable) *Var[V] { return erasure.Reinterpret[*Var[V]](v) }

// Get returns the value, or zero if the key is unset.
func (v *Var[V]) Get(c *core.Context) V {
	if v.base.isConstant {
		if v.get != nil {
			return v.get(c)
		}
		return v.value
	}
	home, f := v.base.home(bridge.Frame(c))
	v = typedVar[V](home)
	if cell := v.own.Of(f); cell.State != untouched {
		return cell.Value
	}
	if v.draw != nil {
		return v.drawDefault(c, f)
	}
	return v.value
}

// Lookup returns the value and true, or zero and false if the key is unset.
func (v *Var[V]) Lookup(c *core.Context) (value V, ok bool) {
	if v.base.isConstant {
		if v.get == nil {
			return v.value, true
		}
		if v.base.hasValue != nil && !v.base.hasValue(c) {
			return value, false
		}
		return v.get(c), true
	}
	home, f := v.base.home(bridge.Frame(c))
	v = typedVar[V](home)
	if cell := v.own.Of(f); cell.State != untouched {
		return cell.Value, cell.State == set
	}
	if v.draw != nil {
		return v.drawDefault(c, f), true
	}
	return v.value, v.base.hasDefault
}

// IsSet reports whether the key has a value, which may be its default.
func (v *Var[V]) IsSet(c *core.Context) bool { return v.base.isSet(c) }

// Set gives the key a value. An equal value is not a change; values that
// contain slices, maps, functions or interfaces always are.
func (v *Var[V]) Set(c *core.Context, value V) { v.write(c, value, set) }

// Unset leaves the key without a value, whatever its default.
func (v *Var[V]) Unset(c *core.Context) { v.write(c, *new(V), unset) }

func (v *Var[V]) drawDefault(c *core.Context, f *engine.Frame) V {
	// A local stream would escape to the heap, so the agent's is borrowed.
	stream := c.Rand()
	saved := *stream
	defer func() { *stream = saved }() // also if draw panics
	*stream = core.Rand(engine.Mix(*v.base.seed.Of(f) ^ v.base.salt))
	return v.draw(stream)
}

func (v *Var[V]) write(c *core.Context, value V, state state) {
	home, f := v, bridge.Frame(c)
	if v.base.isConstant || v.base.isShared {
		if storage := v.base.storage; storage != nil {
			typedVar[V](storage).write(c, value, state.throughView())
			return
		}
		if !v.base.canWriteNow(c) {
			v.base.rejectOrDeferWrite(c, value, state)
			return
		}
		base, frame := v.base.home(f)
		home, f = typedVar[V](base), frame
	}
	cell := home.own.Of(f)
	old, oldState, wasSet := cell.Value, cell.State, cell.State == set
	if oldState == untouched && home.base.hasDefault {
		old, wasSet = v.Get(c), true
	}
	isSame := wasSet == (state == set) && (state != set || v.base.isComparable && any(old) == any(value)) &&
		(state == cleared) == (oldState == cleared)
	if cell.Value, cell.State = value, state; isSame {
		return
	}
	if cell.Version++; v.base.hasListeners(c) {
		v.base.notifyWrite(c, oldState)
	}
}

// The remaining methods implement typedAccess.

func (v *Var[V]) claimSlot(owner *engine.CompiledNode, name string, lifetime engine.Lifetime) {
	v.own = engine.NewSlotRef[cell[V]](owner, name, lifetime)
}

func (v *Var[V]) compileGetter(b *core.Builder) bool {
	if v.compute != nil {
		v.get, v.base.hasValue = v.compute(b)
	}
	return v.get != nil
}

func (v *Var[V]) setViewGetter(argument *variable) {
	v.get = func(c *core.Context) V {
		if value, ok := typedVar[V](argument).Lookup(c); ok || v.base.storage.isCleared(c) {
			return value
		}
		if v.draw != nil {
			return v.drawDefault(c, bridge.Frame(c))
		}
		return v.value
	}
}

func (v *Var[V]) loadBoxed(c *core.Context) any { return v.Get(c) }

func (v *Var[V]) writeBoxed(c *core.Context, value any, state state) {
	typed, _ := value.(V) // a nil interface gives zero
	v.write(c, typed, state)
}
