package behavior3

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/suggest"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/internal/spelling"
)

// tree is a tree that has a root. Nodes that are not reachable from that are left out,
// as they are in behavior3.
type tree struct {
	*file
	name  string
	root  *load.Value
	all   *load.Value
	nodes map[string]*load.Value // by id
	// open has the ids of the nodes that are being built.
	open map[string]bool
}

// site is one node of a tree.
type site struct {
	*file
	load.Leaf
	category   string
	properties []property
	children   []core.Behavior[ext.Value]
}

type property struct{ key, value *load.Value }

func (t *tree) build() core.Behavior[ext.Value] {
	t.prepare()
	return t.node(t.root)
}

// placeholder replaces a node that has been reported as invalid.
func placeholder() core.Behavior[ext.Value] { return constant("", core.Failure) }

func (t *tree) node(id *load.Value) core.Behavior[ext.Value] {
	v := t.nodes[id.Text]
	switch {
	case v == nil || v.Kind != load.Mapping:
		t.Errorf(id.Source, "the tree %q has no node with the id %q", t.name, id.Text)
		return placeholder()
	case t.open[id.Text]:
		t.Errorf(id.Source, "the node %q is inside itself", id.Text)
		return placeholder()
	case !t.Enter(v.Source):
		return placeholder()
	}
	defer t.Leave()
	s := t.siteOf(v)
	t.open[id.Text] = true
	for _, child := range t.childrenOf(v) {
		s.children = append(s.children, t.node(child))
	}
	delete(t.open, id.Text)
	if id == t.root && s.children != nil {
		s.Name = cmp.Or(s.Name, t.name)
	}
	return s.build()
}

// childrenOf returns the ids of a node's children.
func (f *file) childrenOf(v *load.Value) []*load.Value {
	ids := f.field(v, "children", load.Sequence).Items
	if child := f.field(v, "child", load.Scalar); child.Text != "" {
		return append(slices.Clip(ids), child)
	}
	return ids
}

// attached returns the ids of the nodes that are reachable from the root.
func (t *tree) attached() map[string]bool {
	found := map[string]bool{}
	for ids := []*load.Value{t.root}; len(ids) > 0; ids = ids[1:] {
		if id := ids[0].Text; !found[id] && t.nodes[id] != nil {
			found[id], ids = true, append(ids, t.childrenOf(t.nodes[id])...)
		}
	}
	return found
}

func (f *file) siteOf(v *load.Value) *site {
	name := f.field(v, "name", load.Scalar)
	s := &site{file: f, Leaf: load.Leaf{Type: name.Text, Source: cmp.Or(name.Source, v.Source)}}
	s.category = cmp.Or(f.text(v, "category"), f.categories[s.Type])
	// A title that shows a property would change the node's ID whenever that is tuned.
	if title := f.text(v, "title"); !strings.Contains(title, "<") && spelling.Folded(title) != spelling.Folded(s.Type) {
		s.Name = title
	}
	seen := map[string]bool{}
	for _, group := range []string{"properties", "parameters"} {
		for key, value := range f.field(v, group, load.Mapping).Entries() {
			if value.Kind != load.Null && !seen[key.Text] {
				seen[key.Text], s.properties = true, append(s.properties, property{key, value})
			}
		}
	}
	return s
}

func (s *site) build() core.Behavior[ext.Value] {
	name, isTree := s.own[s.Type]
	if !isTree {
		name, isTree = s.byID[s.Type]
	}
	entry, isCustom := s.entry()
	switch {
	case s.Type == "":
		s.Errorf(s.Source, `the node has no "name"`)
	case isTree && name == "":
		s.Errorf(s.Source, "the tree %q has no root", cmp.Or(s.Name, s.Type))
	case isTree:
		s.rejectProperties(name)
		return s.Node(load.Use[ext.Value]{Leaf: load.Leaf{Type: name, Source: s.Source}, Children: s.children})
	case isCustom:
		return s.custom(entry)
	case s.category == "tree" && !s.Stubbing():
		s.Errorf(s.Source, "unknown tree %q, whose id is %q; export the project, or include the tree's file", s.Name, s.Type)
	default:
		if builtIn := s.builtIn(); builtIn != nil {
			return core.Relabel(builtIn, core.Label{Name: s.Name, Source: s.Source})
		}
		return s.unknown()
	}
	return placeholder()
}

var roles = map[string]load.Role{
	"action": load.ActionRole, "condition": load.ConditionRole, "decorator": load.DecoratorRole, "composite": load.CompositeRole, "tree": load.ActionRole,
}

// unknown has the loader report a node, or stub it.
func (s *site) unknown() core.Behavior[ext.Value] {
	if hint := suggest.Hint(s.Type, slices.Sorted(maps.Keys(arities))); hint != "" && s.category == "" && !s.Stubbing() {
		s.Errorf(s.Source, "unknown node %q%s", s.Type, hint)
		return placeholder()
	}
	var params []core.Param
	for _, p := range s.properties {
		params = append(params, core.Param{Name: p.key.Text, Value: p.value.Text})
	}
	s.Role = roles[s.category]
	return core.Relabel(s.Node(load.Use[ext.Value]{Leaf: s.Leaf, Children: s.children, FromCatalog: true}), core.Label{}, params...)
}

// take removes a property and returns its value, or nil.
func (s *site) take(name string) *load.Value {
	i := slices.IndexFunc(s.properties, func(p property) bool { return p.key.Text == name })
	if i < 0 {
		return nil
	}
	value := s.properties[i].value
	s.properties = slices.Delete(s.properties, i, i+1)
	return value
}

// rejectProperties reports those that are left. With stubs it does not, because
// forks give meanings of their own to such properties.
func (s *site) rejectProperties(owner string, known ...string) {
	for _, p := range s.properties {
		if !s.Stubbing() {
			s.Errorf(p.key.Source, "%q has no property %q%s", owner, p.key.Text, suggest.Hint(p.key.Text, known))
		}
	}
}
