package check

import (
	"fmt"
	"io/fs"
	"iter"
	"path"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/syntax"
)

// Value is a node of a YAML or JSON file with its aliases resolved: an alias is
// the same *Value as its target.
type Value struct {
	// Kind is never syntax.Alias.
	Kind syntax.Kind
	// Quoted is set for a scalar that is a string, whatever its text.
	Quoted bool
	Text   string // of a scalar
	// Items has the items of a list, or the keys and values of a mapping alternating.
	Items  []*Value
	Source core.Source
	// Syntax is the node in the syntax tree. It is nil if the value is not from one.
	Syntax *syntax.Node

	// term is set for an argument that is checked already.
	term *expression.Term
}

// invalidValue replaces an argument that has been reported.
var invalidValue = &Value{}

// newTermValue returns an argument that is checked already.
func newTermValue(term *expression.Term, at core.Source) *Value {
	return &Value{Kind: syntax.Scalar, Text: term.String(), Source: at, term: term}
}

// Entries iterates over the keys and values of a mapping. It yields nothing for nil and other kinds.
func (v *Value) Entries() iter.Seq2[*Value, *Value] {
	return func(yield func(key, value *Value) bool) {
		for i := 0; v != nil && v.Kind == syntax.Mapping && i < len(v.Items); i += 2 {
			if !yield(v.Items[i], v.Items[i+1]) {
				return
			}
		}
	}
}

// Get returns the value of a key in a mapping, or nil.
func (v *Value) Get(name string) *Value {
	for key, value := range v.Entries() {
		if key.Text == name {
			return value
		}
	}
	return nil
}

// asList returns the items of a list, and takes any other value for a list of one.
func (v *Value) asList() []*Value {
	switch {
	case v == nil || v.Kind == syntax.Null:
		return nil
	case v.Kind == syntax.Sequence:
		return v.Items
	}
	return []*Value{v}
}

// isBraced reports whether the value looks like {key}, as other tools write keys.
func (v *Value) isBraced() bool {
	return v.Kind == syntax.Mapping && len(v.Items) == 2 && v.Items[1].Kind == syntax.Null
}

func (v *Value) describe() string {
	return [...]string{"nothing", fmt.Sprintf("%q", v.Text), "a list", "a mapping"}[v.Kind]
}

// valueBuilder makes the values of one syntax tree.
type valueBuilder struct {
	source   *syntax.Source
	anchored map[*syntax.Node]*Value
	// values and items are the unused rest of the latest slabs.
	values []Value
	items  []*Value
}

const slabLength = 128

func (b *valueBuilder) build(n *syntax.Node) *Value {
	n = n.Resolve()
	hasAnchor := n.Anchor.End > 0
	if hasAnchor && b.anchored[n] != nil {
		return b.anchored[n]
	}
	if len(b.values) == 0 {
		b.values = make([]Value, slabLength)
	}
	v := &b.values[0]
	b.values = b.values[1:]
	if v.Source, v.Syntax = b.source.Position(n.Start), n; n.Kind != syntax.Alias {
		v.Kind, v.Text, v.Quoted = n.Kind, n.Value, n.Kind == syntax.Scalar && n.Style != syntax.Plain
	}
	if hasAnchor {
		b.anchored[n] = v
	}
	if len(b.items) < len(n.Children) {
		b.items = make([]*Value, max(len(n.Children), slabLength))
	}
	v.Items, b.items = b.items[:0:len(n.Children)], b.items[len(n.Children):]
	for key, value := range n.Entries() {
		v.Items = append(v.Items, b.build(key), b.build(value))
	}
	if n.Kind == syntax.Sequence {
		for _, child := range n.Children {
			v.Items = append(v.Items, b.build(child))
		}
	}
	return v
}

// parse parses a file and reports its syntax errors. If isMalformed is set, the value is a best effort.
func (f *File) parse(name string, asJSON bool) (root *Value, isMalformed bool) {
	parse := f.parser.ParseYAML
	if asJSON {
		parse = f.parser.ParseJSON
	}
	tree := parse(f.Sources[name])
	f.Trees[name] = tree
	for _, e := range tree.Errors {
		f.Errorf(tree.Position(e.Start), "%s", e.Message)
		isMalformed = isMalformed || e.Severity != syntax.EntryIgnored
		f.IsStopped = f.IsStopped || e.Severity == syntax.LimitExceeded
	}
	if isMalformed = isMalformed || f.IsStopped; isMalformed {
		f.IsAbandoned = true
	}
	if f.IsStopped {
		return invalidValue, true
	}
	builder := valueBuilder{source: tree.Source, anchored: map[*syntax.Node]*Value{}}
	return builder.build(tree.Root), isMalformed
}

// ReadValues reads any YAML or JSON file, and passes its content to read, unless it is malformed.
func ReadValues(fsys fs.FS, name string, read func(top *Value, errorf func(at core.Source, format string, args ...any))) error {
	f := NewFile(Options{})
	f.fsys = fsys
	f.open(core.Source{File: name}, path.Clean(name), func(u *Unit) {
		if top, isMalformed := f.parse(u.Name, isJSON(u.Name)); !isMalformed {
			read(top, f.Errorf)
		}
	})
	return f.Err()
}
