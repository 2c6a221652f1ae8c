package migration

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/codec"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/identity"
	"github.com/wits-go/wits/internal/state"
)

// A schema program is the program that a saved schema describes, rebuilt without code. A record of
// an edited brain is deserialized into an agent of that program, which is then migrated like a
// live one.

// codelessStub is the Logic and the lanes of a schema program.
type codelessStub struct{ engine.Lane }

var errInvalidSchema = fmt.Errorf("%w: invalid schema", codec.ErrCorrupt)

type schemaProgramBuilder struct {
	program *engine.Program
	to      *state.Plan
	*identity.Correspondence
	descriptorParser codec.Reader
	savedDescriptors map[*engine.Slot]*codec.TypeDescriptor
}

// MapFromSchema returns the mapping from an untrusted schema, of the given format version, to a
// plan. It returns nil if the plan can read the schema's records directly.
func MapFromSchema(schema state.Schema, version int, to *state.Plan) (*Mapping, error) {
	builder := &schemaProgramBuilder{program: engine.NewProgram(reflect.TypeFor[engine.AgentHeader](), nil), to: to, savedDescriptors: map[*engine.Slot]*codec.TypeDescriptor{}}
	if !builder.addNodes(schema) {
		return nil, errInvalidSchema
	}
	if builder.Correspondence = identity.Match(schema, version, to); builder.SameRecords {
		return nil, nil
	}
	if !builder.addSlots(schema) {
		return nil, errInvalidSchema
	}
	if (builder.program.Root.Entry == nil) != (to.Program.Root.Entry == nil) {
		return nil, fmt.Errorf("%w: an agent cannot be restored as a team, nor a team as an agent", codec.ErrMismatch)
	}
	builder.program.Finish()
	from, largest := state.NewPlan(builder.program), uintptr(0)
	for _, layout := range to.Program.Layouts {
		largest = max(largest, layout.Type.Size())
	}
	for _, b := range from.Blocks {
		b.ExcessBytes = max(0, int64(b.Layout.Type.Size())-2*int64(largest))
		for _, f := range b.Serialized {
			if f.SavedDescriptor = builder.savedDescriptors[f.Slot]; f.Type == reflect.TypeFor[state.DroppedValue]() {
				f.Descriptor = nil
			}
		}
	}
	mapping := newMapping(from, to, builder.Correspondence)
	if mapping.isFormatUpgrade = version < state.Version && builder.SameNodes; mapping.isFormatUpgrade {
		for i := range mapping.nodes {
			mapping.nodes[i].needsFinishMigration = false // a newer format only adds slots that start as zero
		}
	}
	return mapping, nil
}

func (builder *schemaProgramBuilder) addNodes(schema state.Schema) bool {
	for i := 1; i < len(schema); i++ {
		saved := &schema[i]
		if saved.Parent < 0 || saved.Parent >= i || builder.program.Overflowed {
			return false
		}
		node := builder.program.Nodes[saved.Parent].NewChild()
		description := &core.Node{Label: core.Label{Kind: saved.Kind}, Key: saved.Key, Parent: bridge.Node(node.Parent)}
		if node.Description = description; saved.Named {
			description.Name = "?"
		}
		if saved.Behavior {
			node.Logic = codelessStub{}
		}
	}
	return len(schema) > 0 && !builder.program.Overflowed && hasValidMembers(schema)
}

func hasValidMembers(schema state.Schema) bool {
	for _, node := range schema {
		for _, slot := range node.Slots {
			if slices.ContainsFunc(slot.Members, func(index int) bool { return index <= 0 || index >= len(schema) }) {
				return false
			}
		}
	}
	return true
}

func (builder *schemaProgramBuilder) addSlots(schema state.Schema) bool {
	nodes := builder.program.Nodes
	for i, node := range nodes {
		if i > 0 && (node.ParentCursor == nil || node.ParentCursor != node.Layout.Entry) {
			node.Layout = node.Parent.Layout
		}
		if node.ParentCursor != nil && node.ParentCursor != node.Layout.Entry && node.ParentCursor.Owner.Layout != node.Layout {
			return false
		}
		successors := builder.fieldsOf(builder.Nodes[i])
		for _, saved := range schema[i].Slots {
			index := len(node.Slots)
			// The engine renames a slot whose name is a duplicate.
			if saved.Name == "" || !builder.addSlot(node, saved, successors[builder.GetSlotName(i, saved.Name)]) || node.Slots[index].Name != saved.Name {
				return false
			}
		}
	}
	return builder.addEntry(schema[0].Slots)
}

// addEntry sets the root's entry cursor. It reports whether slots, those of node 0, are only
// values and the root behavior's lane, which a team lacks.
func (builder *schemaProgramBuilder) addEntry(slots []state.Slot) bool {
	managed := slices.DeleteFunc(slices.Clone(slots), func(s state.Slot) bool { return s.Role == state.PersistentRole })
	if len(managed) == 1 && managed[0].Role == state.LaneRole && managed[0].Name == "lane" && len(managed[0].Members) == 1 {
		builder.program.Root.Entry = builder.program.Nodes[0].Cursors[0]
		return true
	}
	return len(managed) == 0 && len(builder.program.Nodes) == 1
}

// fieldsOf returns the fields of a node of the new brain by name, or nil for nil.
func (builder *schemaProgramBuilder) fieldsOf(node *engine.CompiledNode) map[string]*state.Field {
	if node == nil {
		return nil
	}
	return state.IndexByName(builder.to.Fields[node.Index])
}

func (builder *schemaProgramBuilder) addSlot(node *engine.CompiledNode, saved state.Slot, successor *state.Field) bool {
	members := make([]*engine.CompiledNode, len(saved.Members))
	for i, index := range saved.Members {
		members[i] = builder.program.Nodes[index]
	}
	switch saved.Role {
	case state.ValueRole, state.PersistentRole:
		return builder.addValue(node, saved, successor)
	case state.TimerRole:
		engine.NewTimer(node, saved.Name, nil)
		return true
	case state.HistoryRole:
		engine.NewCursor(node, saved.Name).Members = members
		return len(members) > 0
	case state.LaneRole, state.SuspendingLaneRole, state.RegionRole:
		return addCursor(node, saved.Name, saved.Role, members)
	case state.QueueRole, state.SuspendingQueueRole:
		queue := engine.NewQueue(node, saved.Name)
		if saved.Role == state.SuspendingQueueRole {
			queue.SetSuspendOnStop()
		}
		return !slices.ContainsFunc(members, func(member *engine.CompiledNode) bool {
			ok := member.Parent == node
			queue.AddKind(func() {
				if ok = addCursor(node, "", state.LaneRole, []*engine.CompiledNode{member}) && ok; ok {
					member.Layout = node.Layout
				}
			})
			return !ok
		})
	}
	return false
}

func (builder *schemaProgramBuilder) addValue(node *engine.CompiledNode, saved state.Slot, successor *state.Field) bool {
	descriptor := builder.descriptorParser.ParseDescriptor(saved.Descriptor)
	if descriptor == nil {
		return false
	}
	t, lifetime := reflect.TypeFor[state.DroppedValue](), engine.Activation
	if successor != nil && successor.Descriptor != nil && descriptor.IsCompatibleWith(successor.Descriptor) {
		t = successor.Type
	} else if isFlagsSlot(saved.Name) && descriptor.IsCompatibleWith(codec.DescriptorOf(flagWordType)) {
		t = flagWordType
	}
	if saved.Role == state.PersistentRole || saved.Name == retiredSlot && successor == nil {
		lifetime = engine.Persistent
	}
	builder.savedDescriptors[engine.NewSlot(node, saved.Name, t, lifetime)] = descriptor
	return true
}

func addCursor(owner *engine.CompiledNode, name string, role state.Role, members []*engine.CompiledNode) bool {
	cursor := engine.NewCursor(owner, name)
	if role != state.RegionRole {
		cursor.Lane = codelessStub{}
	}
	if role == state.SuspendingLaneRole {
		cursor.SetSuspendOnStop()
	}
	for _, member := range members {
		if member.ParentCursor != nil || member == owner || !state.IsWithin(member, owner) {
			return false
		}
		cursor.Add(member)
	}
	return true
}

// schemaStopper stops the nodes of a schema program, which have no hooks.
type schemaStopper struct{}

func (h schemaStopper) abort(f *engine.Frame, c *engine.Cursor) {
	at := c.Of(f)
	if c.Lane != nil && *at != 0 {
		h.clear(f, c.Members[at.Member()])
	}
	for c.Lane == nil && at.Running() {
		h.release(f, nil, c.Members[at.Member()])
	}
	*at = 0
}

func (schemaStopper) canSuspend() bool { return false }

func (h schemaStopper) release(f *engine.Frame, _, top *engine.CompiledNode) {
	c := top.ParentCursor
	at := c.Of(f)
	for _, stateNode := range slices.Backward(state.ListActiveStates(c, *at)) {
		if !state.IsWithin(stateNode, top) {
			*at = engine.At(stateNode.MemberIndex)
			return
		}
		h.clear(f, stateNode)
	}
	*at = 0
}

func (h schemaStopper) clear(f *engine.Frame, node *engine.CompiledNode) {
	for _, c := range node.Cursors {
		if !c.SuspendOnStop || c.Of(f).Running() { // there is no hook to suspend it
			h.abort(f, c)
		}
	}
	for _, q := range node.Queues {
		if !q.SuspendOnStop {
			q.Clear(f, h.abort)
		}
		list := q.Of(f)
		for in := list.First; in != nil; in = in.Next {
			h.abort(&in.Frame, in.Layout().Entry)
		}
		list.Running = nil
	}
	node.Reset(f)
}
