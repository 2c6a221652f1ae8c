package syntax

import (
	"iter"
	"sort"
)

// File is the syntax tree of a file. It is safe for concurrent reading.
type File struct {
	*Source
	// Root is the content of the first document. It is a Null node if there is none.
	Root *Node
	// Comments has the range of each comment, from "#" to the end of its line, in order.
	Comments []Range
	// Errors is ordered by position. It is empty if the file is valid.
	Errors []Error
}

// Range is the bytes Text[Start:End] of a [Source].
type Range struct{ Start, End int }

// Kind is the type of a [Node].
type Kind uint8

// The kinds of nodes. Numbers and booleans are scalars.
const (
	Null Kind = iota
	Scalar
	Sequence
	Mapping
	Alias
)

// Style is the notation in which a [Node] is written.
type Style uint8

// The styles of scalars, then those of collections. JSON uses Plain, DoubleQuoted and Flow.
const (
	Plain        Style = iota // text; also the style of nulls and aliases
	SingleQuoted              // 'text'
	DoubleQuoted              // "text"
	Literal                   // | and indented lines
	Folded                    // > and indented lines
	Block                     // a collection structured by indentation
	Flow                      // a collection in [] or {}
	Pair                      // a mapping of one entry without braces, as in [key: value]
)

// Node is a scalar, collection, alias or null.
type Node struct {
	Kind  Kind
	Style Style
	// ignored is set on the key of an entry that has an EntryIgnored error.
	ignored bool

	// Range covers the anchor, the tag and the content, with its quotes or brackets.
	// A block collection ends with its last child. A Literal or Folded scalar ends
	// after the last line break that belongs to it. An omitted value has an empty
	// range, directly after its indicator or, without one, after its key.
	Range
	// ContentStart is the offset of the content, after the anchor and the tag.
	ContentStart int
	// Indicator is the offset of the "-", "?" or ":" that introduces the node, or -1.
	Indicator int
	// Anchor and Tag are the ranges of "&name" and "!tag", or zero.
	Anchor, Tag Range

	// Value is the decoded text of a scalar, or the name in an alias.
	Value string
	// Children has the items of a sequence, or the keys and values of a mapping
	// alternating, in source order. It includes the entries that [Node.Entries] skips.
	Children []*Node
	// Parent is nil for the root.
	Parent *Node
	// Target is the node to which an alias refers. It is nil if the anchor is
	// undefined or encloses the alias, so following targets always terminates.
	Target *Node
}

// Resolve returns the target of an alias that has one, and otherwise n.
func (n *Node) Resolve() *Node {
	if n != nil && n.Target != nil {
		return n.Target
	}
	return n
}

// Entries iterates over the keys and values of a mapping, except the entries that
// have an [EntryIgnored] error. It yields nothing for nil and for other kinds.
func (n *Node) Entries() iter.Seq2[*Node, *Node] {
	return func(yield func(key, value *Node) bool) {
		for i := 0; n != nil && n.Kind == Mapping && i < len(n.Children); i += 2 {
			if !n.Children[i].ignored && !yield(n.Children[i], n.Children[i+1]) {
				return
			}
		}
	}
}

// Get returns the value of key among the [Node.Entries], or nil.
func (n *Node) Get(key string) *Node {
	for candidate, value := range n.Entries() {
		if candidate.Resolve().Value == key {
			return value
		}
	}
	return nil
}

// Sections iterates over the top-level entries, such as "keys" and "behaviors".
func (f *File) Sections() iter.Seq2[*Node, *Node] { return f.Root.Entries() }

// NodeAt returns the innermost node whose range contains offset or ends at it, as
// when a cursor follows a word. Of two adjacent nodes it returns the second. It
// returns nil outside the root.
func (f *File) NodeAt(offset int) (found *Node) {
	for nodes := []*Node{f.Root}; ; nodes = found.Children {
		index := sort.Search(len(nodes), func(i int) bool { return nodes[i].Start > offset }) - 1
		if index < 0 || nodes[index].End < offset {
			return found
		}
		found = nodes[index]
	}
}

// Error is a syntax error or an exceeded limit.
type Error struct {
	Range
	Severity Severity
	Message  string
}

// Severity says how much of the tree an [Error] affects.
type Severity uint8

// The severities, in increasing order.
const (
	// EntryIgnored is a duplicate or invalid key, or a second document. The tree is exact.
	EntryIgnored Severity = iota
	// Malformed is invalid syntax, a tag or an invalid alias. Near it, the tree may
	// differ from what the author meant.
	Malformed
	// LimitExceeded is the file's only error, and its root is a Null node.
	LimitExceeded
)
