package btcpp

import (
	"cmp"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/btcpp/internal/node"
	"github.com/wits-go/wits/load/btcpp/internal/script"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/markup"
	"github.com/wits-go/wits/load/internal/spelling"
)

// catalogNode returns a node of the catalog, or a named behavior of another format.
func (c *call) catalogNode(s *site, entry load.Entry, fromCatalog bool) *node.Def {
	use := load.Use[ext.Value]{Leaf: load.Leaf{Name: s.Value("name"), Type: entry.Name, Source: s.Source}, FromCatalog: fromCatalog}
	use.Args = map[string]*expression.Term{}
	complete := true
	for _, p := range spelling.Values(entry) {
		if a := filled(s.portFor(p.Name), p.Type); a != nil {
			use.Args[p.Name] = s.argument(a, p)
		} else if !p.Optional {
			s.errorAt(s.Offset, "%s needs a value for %q", typeOf(s.Element), portName(p.Name))
			complete = false
		}
	}
	s.rejectOtherPorts()
	s.described = true
	use.Children = toBranches(c.nodes(s.Children))
	if !s.isResolved || !complete {
		return placeholder()
	}
	return &node.Def{Leaf: c.unit.Node(use), Replays: !entry.Instant && len(use.Children) == 0}
}

// toBranches returns nodes as the children of a node that is not BehaviorTree.CPP's.
func toBranches(children []*node.Def) (branches []core.Behavior[ext.Value]) {
	for _, child := range children {
		branches = append(branches, node.Tree(core.Label{Kind: "branch", Source: child.Label.Source}, child))
	}
	return branches
}

// portFor returns the attribute for a parameter, however its name is spelled.
func (s *site) portFor(param string) *markup.Attribute {
	i := slices.IndexFunc(s.Attributes, func(a markup.Attribute) bool { return isPort(a.Name) && a.Name == param })
	if i < 0 {
		i = slices.IndexFunc(s.Attributes, func(a markup.Attribute) bool {
			return isPort(a.Name) && spelling.Folded(a.Name) == spelling.Folded(portName(param))
		})
	}
	if i < 0 {
		s.ports = append(s.ports, portName(param))
		return nil
	}
	s.ports = append(s.ports, s.Attributes[i].Name)
	return &s.Attributes[i]
}

func (s *site) argument(a *markup.Attribute, p load.ParamInfo) *expression.Term {
	if p.Form == load.Output {
		return s.target(a, p.Type).Value
	}
	e := s.source(a, p.Type)
	switch {
	case e == nil:
		return s.literal(a, cmp.Or(p.Type, expression.Text))
	case p.Type == unknownType:
		return e.Value
	}
	return s.make(a, p.Type, func() *expression.Term { return script.Argument(e.Value, p.Type) })
}

// foreign returns a node or a subtree that is neither built in nor in the catalog.
func (c *call) foreign(s *site, name string) *node.Def {
	if entry, ok := c.unit.Entry(name); ok && c.trees[name] == nil {
		return c.catalogNode(s, entry, false)
	}
	children := c.nodes(s.Children)
	if !s.isResolved {
		return placeholder()
	}
	leaf := load.Leaf{Name: cmp.Or(s.Value("name"), name), Type: name, Source: s.Source}
	switch model := c.models[name]; {
	case len(children) > 1:
		leaf.Role = load.CompositeRole
	case len(children) == 1:
		leaf.Role = load.DecoratorRole
	case s.Name == "Condition" || model != nil && model.Name == "Condition":
		leaf.Role = load.ConditionRole
	}
	if len(children) > 0 {
		if mock := c.unit.Replacement(leaf, toBranches(children)...); mock != nil {
			return &node.Def{Leaf: mock}
		}
	}
	def := &node.Def{Replays: true}
	switch {
	case s.Stubbing() && len(children) > 0:
		// The loader only lists this stub, because its sequences cannot be skipped.
		c.unit.Node(load.Use[ext.Value]{Leaf: leaf, FromCatalog: true, Children: []core.Behavior[ext.Value]{placeholder().Leaf}})
		return &node.Def{
			Label: core.Label{Kind: "sequence", Name: name}, Category: core.CategorySequence,
			Kind: node.InOrder(node.Flow{Proceed: node.Success}), Children: children,
		}
	case s.Stubbing():
		def.Leaf = c.unit.Node(load.Use[ext.Value]{Leaf: leaf, FromCatalog: true})
	case len(children) == 0:
		def.Leaf = c.unit.Replacement(leaf)
	}
	if def.Leaf == nil {
		c.reportUnknown(s, name)
		return placeholder()
	}
	return def
}

// reportUnknown reports an unknown type where it is first used.
func (c *call) reportUnknown(s *site, name string) {
	if c.missing[name] {
		return
	}
	c.missing[name] = true
	if isSubtree(s.Element) {
		s.unknown(s.Offset, "unknown tree %q%s", name, func() []string { return sortedKeys(c.trees) })
		return
	}
	s.unknown(s.Offset, "unknown node %q%s", name, func() []string {
		known := append(sortedKeys(builtins()), "SubTree")
		for _, e := range catalogNodes(c.unit.Catalog()) {
			known = append(known, modelName(e.Name))
		}
		return known
	})
}
