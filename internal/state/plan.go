// Package state describes where the agents of a program store their state: its slots, cursors,
// timers and queues. It validates, copies and clears that state for any brain. Packages
// serialization, identity and migration build on it.
package state

import (
	"reflect"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/wits-go/wits/internal/codec"
	"github.com/wits-go/wits/internal/engine"
)

// Plan indexes the state of one program's agents.
type Plan struct {
	Program *engine.Program
	Root    *Block
	Blocks  map[*engine.Layout]*Block
	// Fields has the fields of each node, by node index, including the external slots.
	Fields     [][]*Field
	FieldCount int
	SharedKeys []engine.SharedKey

	// SnapshotCache holds the encoded schema, for package snapshot.
	SnapshotCache atomic.Value
	// LastMapping holds a weak pointer to the latest migration.Mapping from this plan, so that a
	// brain keeps no other brain alive.
	LastMapping atomic.Value

	getSchema   func() Schema
	getBodyType func() reflect.Type
	scratchPool sync.Pool // of *engine.AgentHeader, with no state
}

// Block lists the fields of one layout, in schema order.
type Block struct {
	Layout     *engine.Layout
	Serialized []*Field
	// All is Serialized plus the external slots. Managed has the cursors, timers and queues.
	All, Managed, Queues []*Field
	// ExcessBytes is the size by which a schema program's block exceeds any plausible one.
	ExcessBytes int64
	// validators has the nodes that have a MigrationHooks.ValidateState.
	validators []validator
}

type validator struct {
	node     *engine.CompiledNode
	validate func(*engine.Frame, engine.Phase) bool
}

// Field is a slot. Exactly one of Descriptor, Cursor, Timer and Queue is set, or none for an
// external slot.
type Field struct {
	*engine.Slot
	Index      int // among all fields of the plan
	Size       uintptr
	Role       Role
	Descriptor *codec.TypeDescriptor
	Cursor     *engine.Cursor
	Timer      *engine.Timer
	Queue      *engine.Queue
	// Kinds has the block of each of Queue.Kinds.
	Kinds []*Block

	// SavedDescriptor is the type of the value in records. It differs from Descriptor only in a
	// schema program, where Descriptor is nil if the value is dropped.
	SavedDescriptor *codec.TypeDescriptor
	// Refresh, if set, is the MigrationHooks.RefreshCopy of this slot.
	Refresh func(*engine.Frame)
}

// PlanOf returns the plan of a compiled brain, or of a team.
func PlanOf(program *engine.Program) *Plan {
	return program.Derived(func(p *engine.Program) any { return NewPlan(p) }).(*Plan)
}

// NewPlan returns the plan of a finished program. Unlike PlanOf it does not cache it.
func NewPlan(program *engine.Program) *Plan {
	p := &Plan{
		Program: program, Blocks: map[*engine.Layout]*Block{}, Fields: make([][]*Field, len(program.Nodes)),
		getBodyType: sync.OnceValue(program.Root.Body),
	}
	p.getSchema = sync.OnceValue(func() Schema {
		schema, _ := p.buildSchema(Version)
		return schema
	})
	for _, layout := range program.Layouts {
		p.Blocks[layout] = &Block{Layout: layout}
	}
	p.Root = p.Blocks[program.Root]
	for _, node := range program.Nodes {
		p.addNode(node)
	}
	for _, export := range program.Exports {
		if provider, ok := export.(engine.SharedKeyProvider); ok { // there is at most one
			p.SharedKeys = provider.SharedKeys()
		}
	}
	return p
}

func (p *Plan) addNode(node *engine.CompiledNode) {
	b := p.Blocks[node.Layout]
	if validate := node.MigrationHooks().ValidateState; validate != nil {
		b.validators = append(b.validators, validator{node, validate})
	}
	// Each of these lists is in slot order.
	cursors, timers, queues := node.Cursors, node.Timers, node.Queues
	for _, slot := range node.Slots {
		f := &Field{Slot: slot, Size: slot.Type.Size()}
		switch {
		case slot.Layout() != node.Layout: // the entry cursor of an instance
			continue
		case len(cursors) > 0 && cursors[0].In(slot):
			f.Cursor, cursors = cursors[0], cursors[1:]
		case len(timers) > 0 && engine.RefersTo(timers[0].SlotRef, slot):
			f.Timer, timers = timers[0], timers[1:]
		case len(queues) > 0 && engine.RefersTo(queues[0].SlotRef, slot):
			f.Queue, queues = queues[0], queues[1:]
			for _, kind := range f.Queue.Kinds {
				f.Kinds = append(f.Kinds, p.Blocks[kind])
			}
			b.Queues = append(b.Queues, f)
		case slot.Lifetime != engine.External:
			f.Descriptor = codec.DescriptorOf(slot.Type)
			if f.SavedDescriptor = f.Descriptor; slot == node.MigrationHooks().Copy {
				f.Refresh = node.MigrationHooks().RefreshCopy
			}
		}
		f.Role, f.Index = f.findRole(), p.FieldCount
		p.FieldCount++
		p.Fields[node.Index], b.All = append(p.Fields[node.Index], f), append(b.All, f)
		if slot.Lifetime == engine.Managed {
			b.Managed = append(b.Managed, f)
		}
		if slot.Lifetime != engine.External {
			b.Serialized = append(b.Serialized, f)
		}
	}
}

// IsTeam reports whether the plan belongs to a team, which has no root behavior.
func (p *Plan) IsTeam() bool { return p.Program.Root.Entry == nil }

// String returns the field's name for reports, such as "duty/walk: state".
func (f *Field) String() string {
	if f.Owner.Index > 0 {
		return NodeID(f.Owner) + ": " + f.Name
	}
	return f.Name
}

// IndexByName returns fields by slot name.
func IndexByName(fields []*Field) map[string]*Field {
	named := make(map[string]*Field, len(fields))
	for _, f := range fields {
		named[f.Name] = f
	}
	return named
}

// KeyPrefix is the prefix of the slot name of a blackboard key.
const KeyPrefix = "key "

// TrimSlotNumber removes the suffix, such as "#2", that makes a slot's name unique.
func TrimSlotNumber(name string) string {
	if base, numbered := strings.CutSuffix(strings.TrimRight(name, "0123456789"), "#"); numbered {
		return base
	}
	return name
}

// DroppedValue is the type of a schema program's slot whose value has no compatible slot in the
// new brain. It is true if the record had a value.
type DroppedValue bool

// Members returns the members of a cursor, or the behavior of each kind of a queue.
func (f *Field) Members() (members []*engine.CompiledNode) {
	if f.Cursor != nil {
		return f.Cursor.Members
	}
	for _, kind := range f.Kinds {
		members = append(members, kind.Layout.Entry.Members[0])
	}
	return members
}
