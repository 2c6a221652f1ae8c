package identity

import (
	"hash/fnv"

	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/state"
)

// outline is a node or a slot of a schema, with the hashes that identify it across edits.
type outline struct {
	index    int // in the schema, or among the slots of a node
	parent   *outline
	children []*outline
	isNamed  bool

	unnamedChildCount, matchedChildCount int

	// label hashes the kind and the name. structure adds the subject and the descendants' labels,
	// and content adds the settings of the whole subtree.
	label, structure, content uint64
	subject, settings         uint32
	// preorder is the index in a depth-first traversal, and end is one past the last descendant's.
	preorder, end int
	// isUnordered is set in the new brain if the children's order is not their execution order.
	isUnordered bool

	// match is the same node in the other brain, or nil.
	match *outline
	// movedCopy is set, if match is nil, to an equal node to which this one may have moved.
	movedCopy *outline
}

// newOutlines returns the outline of each node of a schema whose parents are valid.
func newOutlines(schema state.Schema, version int) []*outline {
	nodes := make([]*outline, len(schema))
	for i := range schema {
		saved := &schema[i]
		node := &outline{index: i, isNamed: saved.Named, settings: saved.Settings}
		nodes[i] = node
		if node.label = hashText(0, saved.Kind); saved.Behavior {
			node.label = ^node.label
		}
		if key := trimKeyNumber(saved.Key); saved.Named {
			node.label = hashText(node.label, key)
		} else if version == 1 { // the key may name a condition that the schema omits
			node.settings = state.Checksum(key)
		}
		if i > 0 {
			node.parent = nodes[saved.Parent]
			node.parent.children = append(node.parent.children, node)
			if !node.isNamed {
				node.parent.unnamedChildCount++
			}
		}
	}
	nodes[0].computeHashes(0)
	return nodes
}

// computeHashes computes the hashes and the preorder indexes of a subtree.
func (o *outline) computeHashes(preorder int) {
	o.preorder, o.end = preorder, preorder+1
	o.structure = engine.Mix(o.label + uint64(o.subject))
	o.content = engine.Mix(o.structure + uint64(o.settings))
	for _, child := range o.children {
		child.computeHashes(o.end)
		o.end = child.end
		o.structure, o.content = engine.Mix(o.structure+1)^child.structure, engine.Mix(o.content+1)^child.content
	}
	o.structure, o.content = engine.Mix(o.structure), engine.Mix(o.content)
}

// trimKeyNumber removes the suffix, such as "#2", that makes a node's key unique.
func trimKeyNumber(key string) string {
	for i := 0; i < len(key); i++ {
		switch key[i] {
		case '\\':
			i++
		case '#':
			return key[:i]
		}
	}
	return key
}

// appendScope appends, in preorder, the descendants that have no named node between them and o.
func (o *outline) appendScope(scope []*outline) []*outline {
	for _, child := range o.children {
		if scope = append(scope, child); !child.isNamed {
			scope = child.appendScope(scope)
		}
	}
	return scope
}

// contains reports whether o, which may be nil, is other or one of its ancestors.
func (o *outline) contains(other *outline) bool {
	return o != nil && o.preorder <= other.preorder && other.preorder < o.end
}

// isRelated reports whether two outlines with the same label share further evidence of identity.
func (o *outline) isRelated(other *outline) bool {
	switch {
	case o.subject != other.subject:
		return o.settings == other.settings
	case o.isNamed || o.isOnlyUnnamedChild() && other.isOnlyUnnamedChild():
		return true
	}
	names, otherHasName := map[uint64]bool{}, false
	for _, below := range o.appendScope(nil) {
		if below.isNamed {
			names[below.label] = true
		}
	}
	for _, below := range other.appendScope(nil) {
		if otherHasName = otherHasName || below.isNamed; names[below.label] {
			return true
		}
	}
	return len(names) == 0 && !otherHasName
}

// isOnlyUnnamedChild reports whether o's kind identifies it: it is the only child
// of its parent, or the only unnamed child of a named one.
func (o *outline) isOnlyUnnamedChild() bool {
	return len(o.parent.children) == 1 || o.parent.isNamed && o.parent.unnamedChildCount == 1
}

func hashText(seed uint64, text string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return engine.Mix(engine.Mix(seed) ^ hash.Sum64())
}
