package state

import (
	"fmt"
	"slices"

	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// NodeRef identifies a node within one of an agent's blocks.
type NodeRef struct {
	Frame *engine.Frame
	Node  *engine.CompiledNode
}

// BehaviorOf returns p if it has a Logic, and otherwise the nearest ancestor that has one.
func BehaviorOf(p *engine.CompiledNode) *engine.CompiledNode {
	for p.Logic == nil && p.Parent != nil {
		p = p.Parent
	}
	return p
}

// IsWithin reports whether p is top or a descendant of it.
func IsWithin(p, top *engine.CompiledNode) bool {
	for p.Index > top.Index {
		p = p.Parent
	}
	return p == top
}

// ListActiveStates returns the active members of a cursor without a lane, outermost first.
func ListActiveStates(c *engine.Cursor, at engine.Position) (states []*engine.CompiledNode) {
	for p := c.Members[at.Member()]; p != c.Owner; p = p.Parent {
		if p.ParentCursor == c {
			states = append(states, p)
		}
	}
	slices.Reverse(states)
	return states
}

// IsUnordered reports whether the execution order of node's children is decided at runtime.
func IsUnordered(node *engine.CompiledNode) bool {
	return node.Index == 0 || len(node.Queues) > 0 || BehaviorOf(node).MigrationHooks().Unordered
}

// maxIDLength truncates IDs, whose length an untrusted schema controls.
const maxIDLength = 400

// NodeID returns node's ID, or only its suffix if the ID exceeds maxIDLength.
func NodeID(node *engine.CompiledNode) string {
	description := bridge.Node(node)
	id := fmt.Sprintf("%.*s", maxIDLength, description.Key)
	for up := description.Parent; up != nil; up = up.Parent {
		if len(id)+len(up.Key) > maxIDLength {
			return "…/" + id
		}
		if up.Name != "" {
			id = up.Key + "/" + id
		}
	}
	return id
}
