package blackboard

import (
	"hash/fnv"
	"reflect"
	"sync/atomic"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/equality"
	"github.com/wits-go/wits/internal/keyinfo"
)

// variable is a [Var] without its type.
type variable struct {
	settings
	link   engine.SlotRef[link] // of a shared key
	status engine.FieldRef[cellStatus]
	// hasValue, if set, reports whether a computed key or a view has a value.
	hasValue func(*core.Context) bool
	// team and topic are used if this is a team's variable.
	team  *Team
	topic engine.Topic
	// storage is set if this is a view: a parameter of With that has a default. A view
	// is read as a computed key is, and its writes go to storage.
	storage *variable
	// parameterEvents has the Notify events of the parameters that stand for this key.
	parameterEvents []engine.Event
	changed         engine.Event
	isComparable    bool
	// isSupplied is set if the node that declares the key supplies its first value.
	isSupplied  bool
	hasDrawFunc bool
	// mayWrite is set by Key.Bind, and by Key.In while other goroutines may run the brain.
	mayWrite atomic.Bool

	seed engine.SlotRef[uint64] // of a drawn key
	salt uint64
	slot *engine.Slot
	// scope is the node whose run a local key lasts for.
	scope *engine.CompiledNode
	// versions has the version functions of the keys that a computed key reads.
	versions     []func(*engine.Frame) uint32
	typed        typedAccess
	valueType    reflect.Type
	defaultValue any
}

// typedAccess is the *Var[V] of a variable.
type typedAccess interface {
	claimSlot(owner *engine.CompiledNode, name string, lifetime engine.Lifetime)
	// compileGetter builds a computed key, and reports whether that gave a getter.
	compileGetter(*core.Builder) bool
	// setViewGetter makes reads return argument's value, or the default while that has none.
	setViewGetter(argument *variable)
	loadBoxed(*core.Context) any
	writeBoxed(c *core.Context, value any, state state)
}

// cellStatus is the fields of a cell that follow its value.
type cellStatus struct {
	Version uint32
	State   state
}

type state uint8

const (
	untouched state = iota
	set
	unset
	cleared // unset through a view, so that the defaults of views do not apply
)

func (s state) throughView() state {
	if s == unset {
		return cleared
	}
	return s
}

//go:noinline
func (v *variable) init(s settings, typed typedAccess, valueType reflect.Type, defaultValue any, hasDrawFunc bool) *variable {
	v.settings, v.typed, v.valueType, v.defaultValue, v.hasDrawFunc = s, typed, valueType, defaultValue, hasDrawFunc
	return v
}

// allocate gives v a slot in the block of owner.
func (v *variable) allocate(owner *engine.CompiledNode, lifetime engine.Lifetime) *variable {
	v.typed.claimSlot(owner, "key "+v.name, lifetime)
	v.slot = owner.Slots[len(owner.Slots)-1]
	v.status = engine.NewFieldRef[cellStatus](v.slot, 1)
	v.isComparable = equality.IsSafe(v.valueType)
	if lifetime == engine.Activation {
		v.scope = owner
	}
	keyinfo.DeclareKey((*exposed)(v), owner)
	v.initDraw(owner.Layout.Program)
	if v.notify != nil {
		v.changed = engine.Event(v.notify.Event())
	}
	return v
}

// initDraw prepares the drawing of the key's default, if it is drawn.
func (v *variable) initDraw(program *engine.Program) {
	if v.hasDrawFunc {
		hash := fnv.New64a()
		hash.Write([]byte(v.name))
		v.seed, v.salt = program.SeedSlot(), hash.Sum64()
	}
}

// home returns the variable and frame that hold the value: the team's, or the agent's own.
func (v *variable) home(f *engine.Frame) (*variable, *engine.Frame) {
	if v.isShared {
		if shared := v.link.Of(f).shared; shared != nil {
			return shared, &shared.team.header.Root
		}
	}
	return v, f
}

func (v *variable) isSet(c *core.Context) bool {
	if v.isConstant {
		return v.hasValue == nil || v.hasValue(c)
	}
	v, f := v.home(bridge.Frame(c))
	state := v.status.Of(f).State
	return state == set || state == untouched && v.hasDefault
}

func (v *variable) statusAtHome(c *core.Context) *cellStatus {
	home, f := v.home(bridge.Frame(c))
	return home.status.Of(f)
}

// version changes whenever the value does.
func (v *variable) version(f *engine.Frame) uint32 {
	version := v.status.Of(f).Version // which also counts joining and leaving
	if home, frame := v.home(f); home != v {
		version += home.status.Of(frame).Version
	}
	return version
}
