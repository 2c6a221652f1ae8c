package btcpp

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/btcpp/internal/node"
	"github.com/wits-go/wits/load/internal/markup"
	"github.com/wits-go/wits/load/internal/spelling"
)

// call is one use of a tree: as a behavior of its own, or as a subtree.
type call struct {
	*project
	*tree
	scope *scope
	// inner keeps the calls of subtrees from the inference pass.
	inner map[*markup.Element]*call
}

// build returns a tree with its subtrees, or nil past a limit.
func (p *project) build(name string) core.Behavior[ext.Value] {
	t := p.trees[name]
	if p.callees == nil {
		p.link(t.unit.Catalog())
	}
	if p.isOverLimit {
		return nil
	}
	b := newBoard(name, t.unit.Names(t.Source))
	c := &call{project: p, tree: t, scope: b.top}
	if c.root(); p.isOverLimit {
		return nil
	}
	keys := b.resolveTypes(t.unit.Stubbing())
	for _, e := range b.all {
		if e.own {
			t.unit.Offer(e.Value)
		}
	}
	return blackboard.With(node.Tree(core.Label{Kind: "tree", Name: name, Source: t.Source}, c.root()), keys...)
}

// placeholder replaces a node that has been reported as invalid.
func placeholder() *node.Def { return &node.Def{Leaf: always(false).leaf(nil)} }

func (c *call) root() *node.Def {
	if len(c.Children) != 1 {
		c.doc.errorAt(c.Offset, "the tree %q has %d root nodes; it must have one", c.name, len(c.Children))
	}
	return cmp.Or(append(c.nodes(c.Children), placeholder())...)
}

func (c *call) nodes(elements []*markup.Element) []*node.Def {
	defs := make([]*node.Def, len(elements))
	for i, e := range elements {
		defs[i] = c.node(e)
	}
	return defs
}

func (c *call) node(e *markup.Element) *node.Def {
	if !c.scope.isResolved {
		if c.isOverLimit = c.isOverLimit || !c.unit.Enter(e.Source); c.isOverLimit {
			return placeholder()
		}
		defer c.unit.Leave()
	}
	s := &site{Element: e, document: c.doc, scope: c.scope, params: make([]core.Param, len(e.Attributes))}
	for i, a := range e.Attributes {
		s.params[i] = core.Param{Name: a.Name, Value: a.Value}
		if _, isReference := reference(&a); isReference {
			s.params[i].Binding = core.BindingKey
		}
	}
	def := c.byType(s, typeOf(e))
	def.Label.Name, def.Label.Source = cmp.Or(e.Value("name"), def.Label.Name), e.Source
	def.Scripts = s.scripts()
	for i, a := range e.Attributes {
		if isPort(a.Name) && !s.described || slices.Contains(scopeAttributes, a.Name) || slices.Contains(scriptAttributes, a.Name) {
			def.Params = append(def.Params, s.params[i])
		}
	}
	return def
}

func (c *call) byType(s *site, name string) *node.Def {
	registered, isRegistered := c.unit.Catalog().Node(name)
	builtin, isBuiltIn := builtins()[name]
	switch {
	case name == "" || isSubtree(s.Element) && s.Value("ID") == "":
		s.errorAt(s.Offset, "<%s> needs an ID", s.Name)
		return placeholder()
	case c.callees[s.Element] != nil:
		return c.subtree(s, c.callees[s.Element])
	case isSubtree(s.Element) && c.trees[s.Value("ID")] != nil: // which closes a cycle
		return placeholder()
	case isSubtree(s.Element):
		return c.foreign(s, s.Value("ID"))
	case isRegistered && !registered.BuiltIn:
		return c.catalogNode(s, registered, true)
	case isBuiltIn:
		return c.builtIn(s, name, builtin)
	}
	if registered, ok := c.unit.Catalog().Node(c.spellings[spelling.Folded(name)]); ok {
		return c.catalogNode(s, registered, true)
	}
	return c.foreign(s, name)
}

func (c *call) builtIn(s *site, name string, b builtin) *node.Def {
	def := &node.Def{Children: c.nodes(s.Children)}
	if b.leaf != nil {
		def.Leaf, def.Replays, def.Label.Name = b.leaf(s), true, name
	} else {
		def.Kind, def.Label.Kind, def.Category, def.Flags = b.kind(s), kindOf(name), b.category, b.flags
	}
	s.rejectOtherPorts()
	if !s.hasChildren(name, b.minChildren, b.maxChildren) {
		return placeholder()
	}
	return def
}

func (s *site) hasChildren(name string, minChildren, maxChildren int) bool {
	n, expected := len(s.Children), strconv.Itoa(minChildren)
	switch {
	case n >= minChildren && n <= maxChildren:
		return true
	case maxChildren == many:
		expected = "at least " + expected
	case maxChildren > minChildren:
		expected += " or " + strconv.Itoa(maxChildren)
	}
	s.errorAt(s.Offset, "%s has %d child nodes; it must have %s", name, n, expected)
	return false
}
