// Package keyinfo lists the blackboard keys and the arguments of a compiled brain, for
// tools that read and write them without knowing their types.
package keyinfo

import (
	"reflect"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// Key is a blackboard key of any type, for tools. Its context must be in the
// block of the node that declares it.
type Key interface {
	Name() string
	Type() reflect.Type
	// Load returns the value, and false if the key is unset.
	Load(*core.Context) (any, bool)
	Store(*core.Context, reflect.Value)
	// Written reports whether the key has been set or unset, and so no longer follows its default.
	Written(*core.Context) bool
	// Default is what Load would return if the key had not been written.
	Default(*core.Context) (any, bool)
	// Notifies returns the event that a change sends, or zero.
	Notifies() core.Event
	// Reset makes the key follow its default again. It is for use between ticks.
	Reset(*core.Context)
}

// KeyAt ties a key to a node.
type KeyAt struct {
	Key
	Node *engine.CompiledNode
}

// Keys lists where a program's keys are declared and where they are used. The
// agent's own keys are declared by Nodes[0].
type Keys struct{ Declared, Used []KeyAt }

type keysKey struct{}

// KeysOf returns the keys of a program.
func KeysOf(p *engine.Program) Keys {
	keys, _ := p.Exports[keysKey{}].(Keys)
	return keys
}

// DeclareKey records that a node declares a key.
func DeclareKey(key Key, node *engine.CompiledNode) {
	keys := KeysOf(node.Layout.Program)
	keys.Declared = append(keys.Declared, KeyAt{key, node})
	node.Layout.Program.Exports[keysKey{}] = keys
}

// UseKey records that a node reads or writes a key.
func UseKey(key Key, node *engine.CompiledNode) {
	keys := KeysOf(node.Layout.Program)
	keys.Used = append(keys.Used, KeyAt{key, node})
	node.Layout.Program.Exports[keysKey{}] = keys
}

// Changes calls bind, and returns a function whose result changes whenever the
// value does of a key that bind has bound to b.
func Changes(b *core.Builder, bind func()) func(*core.Context) uint32 {
	before := len(bridge.Compiled(b).Versions)
	bind()
	versions := slices.Clone(bridge.Compiled(b).Versions[before:])
	return func(c *core.Context) (sum uint32) {
		for _, version := range versions {
			sum += version(bridge.Frame(c))
		}
		return sum
	}
}

type rulesKey struct{ name string }

// KeyRule says why a tool must not store a value, or returns nil.
type KeyRule func(value any) error

// RestrictKey adds a rule for the agent's own key of that name.
func RestrictKey(p *engine.Program, name string, rule KeyRule) {
	rules, _ := p.Exports[rulesKey{name}].([]KeyRule)
	p.Exports[rulesKey{name}] = append(rules, rule)
}

// ValidateValue applies the key's rules to a value of its type.
func (k KeyAt) ValidateValue(value any) error {
	if k.Node.Index != 0 {
		return nil
	}
	rules, _ := k.Node.Layout.Program.Exports[rulesKey{k.Name()}].([]KeyRule)
	for _, rule := range rules {
		if err := rule(value); err != nil {
			return err
		}
	}
	return nil
}

// RunningFrame returns the frame that holds a node's slots, or nil if that is an
// instance that is not running.
func RunningFrame(header *engine.AgentHeader, node *engine.CompiledNode) *engine.Frame {
	if node.Layout == header.Root.Layout() {
		return &header.Root
	}
	owner := node.Layout.Entry.Owner
	if outer := RunningFrame(header, owner); outer != nil {
		for _, queue := range owner.Queues {
			if in := queue.Of(outer).Running; in != nil && in.Layout() == node.Layout {
				return &in.Frame
			}
		}
	}
	return nil
}
