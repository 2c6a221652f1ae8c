package main

import (
	"fmt"
	"reflect"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/keyinfo"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
)

// standInsOf returns the names of senses and conditions. With no game, each that a file
// uses is a key that starts as zero.
func standInsOf(file *load.File[nobody], catalog *load.Catalog[nobody]) map[string]bool {
	names := map[string]bool{}
	for _, e := range catalog.Entries() {
		if !e.BuiltIn && (e.Role == load.SenseRole || e.Role == load.ConditionRole) {
			names[e.Name] = true
		}
	}
	for _, leaf := range file.Stubbed {
		names[leaf.Type] = true
	}
	return names
}

// declaration is a key with its settings.
type declaration struct {
	keyinfo.KeyAt
	initial            any
	hasDefault, shared bool
}

func (d declaration) startsAsZero() bool {
	return d.hasDefault && (d.initial == nil || reflect.ValueOf(d.initial).IsZero())
}

// String returns the type and settings, such as "integer 5, shared".
func (d declaration) String() string {
	text, format := typeName(d.Type()), " %v"
	switch d.initial.(type) {
	case string, []string:
		format = " %q"
	}
	if d.hasDefault {
		text += fmt.Sprintf(format, d.initial)
	}
	if event := d.Notifies(); event != (core.Event{}) {
		text += fmt.Sprintf(", notify %q", event)
	}
	if d.shared {
		text += ", shared"
	}
	return text
}

// typeName returns what files call a type. With no game, its own types are stood in for.
func typeName(t reflect.Type) string {
	if t.Kind() == reflect.Slice {
		return "list of " + typeName(t.Elem())
	}
	for _, basic := range []expression.Type{expression.Boolean, expression.Integer, expression.Number, expression.Text, expression.Duration, expression.Vector} {
		if basic.Go() == t {
			return basic.String()
		}
	}
	return "type of the game"
}

// declarationsOf returns all keys of an agent's brain. The agent cannot run afterwards: it is
// given a block for each subgoal and lazy subtree, since keys are read from their blocks.
func declarationsOf(m *engine.AgentHeader) (all []declaration) {
	program := m.Program()
	frames := map[*engine.Layout]*engine.Frame{m.Root.Layout(): &m.Root}
	for _, part := range program.Nodes {
		for _, queue := range part.Queues {
			for kind, layout := range queue.Kinds {
				frames[layout] = &queue.Insert(frames[part.Layout], kind, nil).Frame
			}
		}
	}
	slots := map[string]bool{}
	for _, slot := range program.Nodes[0].Slots {
		slots[slot.Name] = true
	}
	for _, key := range keyinfo.KeysOf(program).Declared {
		d := declaration{KeyAt: key, shared: key.Node.Index == 0 && slots["team "+key.Name()]}
		d.initial, d.hasDefault = key.Default((*core.Context)(frames[key.Node.Layout]))
		all = append(all, d)
	}
	return all
}
