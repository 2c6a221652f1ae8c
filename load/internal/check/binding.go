package check

import (
	"iter"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// bindArguments binds the entries of a node's mapping to its parameters.
func (s Scope) bindArguments(n *Node) {
	d := n.Definition
	for key, value := range n.Value.Entries() {
		switch {
		case key != n.Key:
			s.bindArgument(n, key, value)
		case value.Kind == syntax.Null:
		case value.Kind == syntax.Mapping && d.NestsArguments() && (!value.isBraced() || d.FindParam(value.Items[0].Text) != nil):
			for key, value := range value.Entries() {
				s.bindArgument(n, key, value)
			}
		case len(d.Params) == 0:
			s.Errorf(value.Source, "%q has no parameters", d.Name)
		default:
			if n.Behavior != nil {
				s.warnOfKeyOrder(n.Behavior.declarations, "which parameter takes an unnamed argument")
			}
			s.bindParam(n, d.Parameters[0], key.Source, value)
		}
	}
}

// bindPart returns a part with its arguments bound, but not checked. A value that is no mapping is its first argument.
func (s Scope) bindPart(d *registry.Definition, at core.Source, v *Value) *Node {
	n := &Node{Definition: d, Parent: s.node, Value: v, Source: at}
	if v.Kind == syntax.Scalar || v.Kind == syntax.Sequence {
		n.Arguments = []Argument{{Param: d.Parameters[0], Value: v}}
	}
	for key, value := range v.Entries() {
		s.bindArgument(n, key, value)
	}
	s.requireArguments(n)
	s.countNodes(at, 1)
	return n
}

func (s Scope) bindArgument(n *Node, key, value *Value) {
	d := n.Definition
	switch p := d.FindParam(key.Text); {
	case p != nil && d.Role == registry.PartRole && p.Name == "about" && value.Text == "" && len(value.Items) == 0:
	case p != nil:
		s.bindParam(n, p, key.Source, value)
	case key.Text == "name" && d.Role != registry.PartRole:
		n.Name = s.checkName(value)
	default:
		suggestion := suggestName(key.Text, append(d.ParamNames(), "name"))
		if suggestion == "" && len(d.Params) > 0 {
			suggestion = "; it has: " + strings.Join(d.ParamNames(), ", ")
		}
		s.Errorf(key.Source, "%q has no setting %q%s", d.Name, key.Text, suggestion)
		s.Suppress(n.Source)
	}
}

func (s Scope) bindParam(n *Node, p *registry.Param, at core.Source, value *Value) {
	index, isBound := n.searchArgument(p)
	switch {
	case isBound:
		s.Errorf(at, "%q is given twice", p.Name)
		return
	case value.Kind == syntax.Null && p.Shape == registry.Single:
		s.Errorf(at, "%q has no value", p.Name)
		s.Suppress(n.Source)
		value = invalidValue
	case value.Kind == syntax.Sequence && p.TakesMapping():
		value = s.mergeListForm(n, p, value)
	}
	n.Arguments = slices.Insert(n.Arguments, index, Argument{Param: p, Value: value})
}

func (n *Node) searchArgument(p *registry.Param) (index int, found bool) {
	return slices.BinarySearchFunc(n.Arguments, p.Index, func(a Argument, index int) int { return a.Param.Index - index })
}

// requireArguments reports missing arguments, and those that exclude each other.
func (s Scope) requireArguments(n *Node) {
	d, isSuppressed := n.Definition, s.IsSuppressed(n.Source)
	var exclusive *registry.Param
	for _, p := range d.Parameters {
		if p.Optional && !p.Exclusive && p.Requires == "" {
			continue
		}
		_, isGiven := n.searchArgument(p)
		switch {
		case p.Requires != "" && isGiven != (n.FindArgument(p.Requires) != nil):
			s.Errorf(n.Source, "%q and %q go together", p.Name, p.Requires)
		case p.Exclusive && isGiven && exclusive != nil:
			s.Errorf(n.Source, "a %s cannot have both %q and %q", d.Name, exclusive.Name, p.Name)
		case p.Exclusive && isGiven:
			exclusive = p
			continue
		case isGiven || p.Optional || isSuppressed || n.ImportedChildren != nil && p.Kind == registry.KindNode:
			continue
		case p.Index == 0 && d.Role != registry.PartRole:
			s.Errorf(n.Source, "%q needs its %s, as in \"%s: ...\"", d.Name, p.Name, d.Name)
		default:
			s.Errorf(n.Source, "%q needs %q", d.Name, p.Name)
		}
		s.Suppress(n.Source)
	}
}

// entries iterates over the argument for a parameter that takes a mapping.
func (s Scope) entries(n *Node, name string) iter.Seq2[*Value, *Value] {
	a := n.FindArgument(name)
	if a == nil {
		return invalidValue.Entries()
	}
	if a.Value.Kind != syntax.Mapping && a.Value.Kind != syntax.Null {
		s.Errorf(a.Value.Source, "%q needs a mapping (%s), not %s", name, showEntrySyntax(a.Param), a.Value.describe())
		s.Suppress(n.Source)
	}
	return a.Value.Entries()
}

// showEntrySyntax returns an example of one entry of a parameter that takes a mapping.
func showEntrySyntax(p *registry.Param) string {
	switch p.KeyKind {
	case registry.KindEventPatterns:
		return "EVENT: STATE"
	case registry.KindDelay:
		return "5s: STATE"
	case registry.KindCondition:
		return "CONDITION: STATE"
	default:
		return "name: ..."
	}
}

// mergeListForm returns the mapping that a list of one-entry mappings stands for.
func (s Scope) mergeListForm(n *Node, p *registry.Param, list *Value) *Value {
	mapping := &Value{Kind: syntax.Mapping, Source: list.Source, Syntax: list.Syntax}
	firstKeys := map[string]*Value{}
	for _, item := range list.Items {
		if item.Kind != syntax.Mapping || len(item.Items) == 0 {
			description := strings.Replace(item.describe(), "a mapping", "an empty mapping", 1)
			s.Errorf(item.Source, "each item of %q needs a mapping with one entry (%s), not %s", p.Name, showEntrySyntax(p), description)
			s.Suppress(n.Source)
			continue
		}
		key := item.Items[0]
		if len(item.Items) > 2 {
			s.Errorf(item.Items[2].Source, "each item of %q has one entry, but this one has both %q and %q; nest the settings under the name, or start a new item",
				p.Name, key.Text, item.Items[2].Text)
			s.Suppress(n.Source)
		}
		if first := firstKeys[key.Text]; first != nil {
			s.Errorf(key.Source, "%q is here twice; the first is on line %d", key.Text, first.Source.Line)
			continue
		}
		firstKeys[key.Text], mapping.Items = key, append(mapping.Items, item.Items[:2]...)
	}
	return mapping
}

// checkName returns the text of a value that must be a name. It returns "" for nil and after an error.
func (s Scope) checkName(v *Value) string {
	if v == nil {
		return ""
	}
	if v != invalidValue && (v.Kind != syntax.Scalar || v.Text == "") {
		s.Errorf(v.Source, "a name is needed here, not %s", v.describe())
	}
	return v.Text
}
