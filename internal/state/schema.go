package state

import (
	"hash/crc32"

	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/keyinfo"
)

// Version is the format version of the schemas and records that are written.
const Version = 2

// Schema describes the records of one brain. Node 0 represents the agent itself.
type Schema []Node

// Node is a node of a Schema.
type Node struct {
	_ struct{} `cbor:",toarray"`
	// Parent is the index of an earlier node.
	Parent          int
	Key, Kind       string
	Named, Behavior bool
	Slots           []Slot
	// Settings is the checksum of the node's parameters.
	Settings uint32
}

// Slot is a slot of a Node. A value slot has a Descriptor, and a cursor or a queue has Members,
// which are node indexes.
type Slot struct {
	_          struct{} `cbor:",toarray"`
	Name       string
	Role       Role
	Descriptor string
	Members    []int
	// Subject and Settings are the checksums of the slot's engine.SlotIdentity.
	Subject, Settings uint32
}

// SchemaV1 is a Schema in format 1, which has no checksums and omits stateless nodes.
type SchemaV1 []struct {
	_               struct{} `cbor:",toarray"`
	Parent          int
	Key, Kind       string
	Named, Behavior bool
	Slots           []struct {
		_          struct{} `cbor:",toarray"`
		Name       string
		Role       Role
		Descriptor string
		Members    []int
	}
}

// Convert returns the schema with zero checksums.
func (s SchemaV1) Convert() Schema {
	schema := make(Schema, len(s))
	for i, node := range s {
		schema[i] = Node{Parent: node.Parent, Key: node.Key, Kind: node.Kind, Named: node.Named, Behavior: node.Behavior}
		for _, slot := range node.Slots {
			schema[i].Slots = append(schema[i].Slots, Slot{Name: slot.Name, Role: slot.Role, Descriptor: slot.Descriptor, Members: slot.Members})
		}
	}
	return schema
}

// Role is the purpose of a slot. Its values are stored in snapshots.
type Role string

// The roles of slots.
const (
	ValueRole           Role = "value"
	PersistentRole      Role = "lasting"
	TimerRole           Role = "timer"
	LaneRole            Role = "lane"
	SuspendingLaneRole  Role = "kept lane"
	RegionRole          Role = "region" // a cursor without a lane
	HistoryRole         Role = "memory" // a cursor over another cursor's members, always suspended
	QueueRole           Role = "queue"
	SuspendingQueueRole Role = "kept queue"
	ExternalRole        Role = "link" // never in a schema
)

func (f *Field) findRole() Role {
	switch c := f.Cursor; {
	case f.Timer != nil:
		return TimerRole
	case f.Queue != nil && f.Queue.SuspendOnStop:
		return SuspendingQueueRole
	case f.Queue != nil:
		return QueueRole
	case c == nil:
		return map[engine.Lifetime]Role{engine.Activation: ValueRole, engine.Persistent: PersistentRole, engine.External: ExternalRole}[f.Lifetime]
	case c.SuspendOnStop:
		return SuspendingLaneRole
	case c.Lane != nil:
		return LaneRole
	case len(c.Members) > 0 && c.Members[0].ParentCursor != c:
		return HistoryRole
	}
	return RegionRole
}

// Schema returns the schema of the plan's records, which must not be modified.
func (p *Plan) Schema() Schema { return p.getSchema() }

// SchemaInVersion returns the plan's schema in the given format version, and the compiled
// node of each schema node. Neither may be modified.
func (p *Plan) SchemaInVersion(version int) (Schema, []*engine.CompiledNode) {
	if version == Version {
		return p.Schema(), p.Program.Nodes
	}
	return p.buildSchema(version)
}

func (p *Plan) buildSchema(version int) (Schema, []*engine.CompiledNode) {
	nodes := p.Program.Nodes
	needed := make([]bool, len(nodes))
	for i := len(nodes) - 1; i > 0; i-- {
		if needed[i] = needed[i] || version > 1 || nodes[i].ParentCursor != nil || len(nodes[i].Slots) > 0; needed[i] {
			needed[nodes[i].Parent.Index] = true
		}
	}
	schema, listed, schemaIndexes := make(Schema, 1, len(nodes)), []*engine.CompiledNode{nodes[0]}, make([]int, len(nodes))
	for _, node := range nodes[1:] {
		if description := bridge.Node(node); needed[node.Index] {
			schemaIndexes[node.Index], listed = len(schema), append(listed, node)
			schema = append(schema, Node{
				Parent: schemaIndexes[node.Parent.Index], Key: description.Key, Kind: description.Kind, Named: description.Name != "", Behavior: node.Logic != nil,
			})
		}
	}
	for i, node := range listed {
		for _, f := range p.Fields[node.Index] {
			slot := Slot{Name: f.Name, Role: f.Role}
			if f.Descriptor != nil {
				slot.Descriptor = f.Descriptor.String()
			}
			for _, member := range f.Members() {
				slot.Members = append(slot.Members, schemaIndexes[member.Index])
			}
			if f.Role != ExternalRole {
				schema[i].Slots = append(schema[i].Slots, slot)
			}
		}
		if version > 1 && i > 0 {
			schema[i].addChecksums(node)
		}
	}
	return schema, listed
}

func (n *Node) addChecksums(node *engine.CompiledNode) {
	for _, param := range bridge.Node(node).Params {
		n.Settings = crc32.Update(n.Settings, crc32.IEEETable, []byte(param.Name+"\x00"+keyinfo.StableText(param)+"\x00"))
	}
	identify := BehaviorOf(node).MigrationHooks().IdentifySlots
	if identify == nil || len(n.Slots) == 0 {
		return
	}
	identities := identify(node)
	for i := range n.Slots {
		slot := &n.Slots[i]
		if name := TrimSlotNumber(slot.Name); len(identities[name]) > 0 {
			next := identities[name][0]
			slot.Subject, slot.Settings, identities[name] = Checksum(next.Subject), Checksum(next.Settings), identities[name][1:]
		}
	}
}

// Checksum returns the CRC-32 of text, as schemas store it.
func Checksum(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }
