// Package identity decides which nodes and slots of an edited brain are those of an old
// schema, by their names, content and neighbors.
package identity

import (
	"slices"

	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/state"
)

// Correspondence maps the nodes and slots of an old schema to those of a new brain.
type Correspondence struct {
	// Nodes has the new node for each old node, or nil.
	Nodes []*engine.CompiledNode
	// Reordered is set for an old node that has changed order with a sibling, or has
	// moved behind nodes that have not run.
	Reordered []bool
	// KeepsChildIndexes is set for an old node whose child behaviors all keep their sibling indexes.
	KeepsChildIndexes []bool
	// slotNames has the new name of each old slot that is renamed, or "" if it has no match.
	slotNames map[slotKey]string
	// SameNodes is set if each node keeps its index, and SameRecords if records also have the same
	// meaning under both schemas.
	SameNodes, SameRecords bool
}

type slotKey struct {
	node int
	name string
}

// Match returns the correspondence from the schema old, of the given format version, to a plan.
func Match(old state.Schema, version int, to *state.Plan) *Correspondence {
	edited, compiledNodes := to.SchemaInVersion(version)
	olds, news := newOutlines(old, version), newOutlines(edited, version)
	for i, compiled := range compiledNodes {
		news[i].isUnordered = state.IsUnordered(compiled)
	}
	matchTrees(olds, news)

	c := &Correspondence{
		Nodes: make([]*engine.CompiledNode, len(old)), Reordered: make([]bool, len(old)), KeepsChildIndexes: make([]bool, len(old)),
		slotNames: map[slotKey]string{}, SameNodes: len(old) == len(edited),
	}
	markReordered(olds[0], c.Reordered)
	markUnreached(olds, news, c.Reordered)
	for i := range olds {
		match := olds[i].match
		if c.SameNodes = c.SameNodes && match != nil && match.index == i && old[i].Parent == edited[i].Parent; match != nil {
			c.Nodes[i], c.KeepsChildIndexes[i] = compiledNodes[match.index], keepsChildIndexes(olds[i], old)
			m := slotMatcher{c, i, olds, state.BehaviorOf(c.Nodes[i]).MigrationHooks()}
			m.matchSlots(groupSlots(old[i].Slots), groupSlots(edited[match.index].Slots))
		}
	}
	c.SameRecords = c.SameNodes
	for i := 0; i < len(old) && c.SameRecords; i++ {
		c.SameRecords = slices.EqualFunc(old[i].Slots, edited[i].Slots, func(s, t state.Slot) bool {
			return c.GetSlotName(i, s.Name) == t.Name && s.Role == t.Role && s.Descriptor == t.Descriptor && slices.Equal(s.Members, t.Members)
		})
	}
	return c
}

// keepsChildIndexes reports whether no condition was inserted or deleted before a child behavior
// of node, whose slots may store that child's index.
func keepsChildIndexes(node *outline, old state.Schema) bool {
	edited := node.match.children
	for i, child := range node.children {
		if old[child.index].Behavior && child.match != nil && child.match.parent == node.match && (i >= len(edited) || edited[i] != child.match) {
			return false
		}
	}
	return true
}

// GetSlotName returns the new name of an old node's slot, or "" if it has no match.
func (c *Correspondence) GetSlotName(node int, name string) string {
	if renamed, ok := c.slotNames[slotKey{node, name}]; ok {
		return renamed
	}
	return name
}
