package blackboard

import (
	"math"
	"reflect"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// declareEntry returns the variable for an entry, and whether a With below takes it as a parameter.
func declareEntry(b *core.Builder, entry Entry, isLocal bool) (v *variable, isArgument bool) {
	v = entry.newVariable()
	if alias, ok := entry.(alias); ok {
		if !isLocal {
			b.Errorf("key %q is mapped to another, so it must be declared by blackboard.Local", alias.name)
		}
		if b.Param(alias.name, alias.outer); v.isConstant {
			return v.bind(b, false), isLocal
		}
		return v.resolve(b, scopeOf(b)), isLocal
	}
	switch v.validateSettings(b); {
	case isLocal:
		if v.isShared {
			b.Errorf("key %q is shared, so it must be declared by blackboard.With", v.name)
		}
		return v.allocate(bridge.Compiled(b), engine.Activation), true
	case v.isParameter(scopeOf(b)):
		return v.bindParameter(b), true
	}
	return v.declareInAgent(b), false
}

// declareSupplied is Key.Declare.
func declareSupplied(b *core.Builder, key Entry) *variable {
	v := declare(b, []Entry{key}, true).vars[key.Name()]
	if v == nil {
		return key.newVariable()
	}
	v.isSupplied = true
	return v
}

func (v *variable) validateSettings(b *core.Builder) {
	if v.isDrawn && !v.hasDrawFunc {
		b.Errorf("key %q: the function that draws it is nil", v.name)
	}
	if v.bounds != nil && !(math.Abs(v.bounds[1]-v.bounds[0]) <= math.MaxFloat64) {
		b.Errorf("key %q: the range is %v to %v; its ends must be finite", v.name, v.bounds[0], v.bounds[1])
	}
	if v.notify == (core.Event{}) {
		b.Errorf("key %q: %w", v.name, core.ErrNoEvent)
	}
}

// declareInAgent returns the agent's variable of v's name, which is v if it has none yet.
func (v *variable) declareInAgent(b *core.Builder) *variable {
	program := bridge.Compiled(b).Layout.Program
	if agentScope(program) == nil {
		program.Exports[scopeKey{}] = &scope{vars: map[string]*variable{}}
	}
	all := agentScope(program)
	if all.vars[v.name] == nil {
		all.vars[v.name] = v.allocate(program.Nodes[0], engine.Persistent)
		if v.isShared {
			v.link = engine.NewSlotRef[link](program.Nodes[0], "team "+v.name, engine.External)
			program.OnRemove = append(program.OnRemove, v.unlink)
			program.SubscriptionGetters = append(program.SubscriptionGetters, v.subscription)
		}
		return v
	}
	first, setting := v.resolve(b, all), ""
	switch {
	case first == v: // the types differ, which resolve has reported
	case v.notify != nil && v.notify != first.notify:
		setting = "Notify"
	case v.isShared && !first.isShared:
		setting = "Shared"
	case v.conflictsWithDefault(first, scopeOf(b)):
		setting = "default"
	}
	if setting != "" {
		b.Errorf("key %q is declared elsewhere without this %s; give it the same settings everywhere", v.name, setting)
	}
	return first
}

// conflictsWithDefault reports whether v has a default that the key's first
// declaration lacks, and that no enclosing With replaces.
func (v *variable) conflictsWithDefault(first *variable, enclosing *scope) bool {
	if !v.hasDefault || !first.hasDefault {
		return v.hasDefault
	}
	for ; enclosing != nil; enclosing = enclosing.outer {
		if enclosing.vars[v.name] == first {
			return false
		}
	}
	return v.isDrawn != first.isDrawn || v.bounds != nil && first.bounds != nil && *v.bounds != *first.bounds ||
		!reflect.DeepEqual(v.defaultValue, first.defaultValue)
}
