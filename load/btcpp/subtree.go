package btcpp

import (
	"cmp"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/btcpp/internal/node"
	"github.com/wits-go/wits/load/btcpp/internal/script"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/markup"
)

func (c *call) subtree(s *site, t *tree) *node.Def {
	if !s.hasChildren(s.Name, 0, 0) {
		return placeholder()
	}
	if c.inner == nil {
		c.inner = map[*markup.Element]*call{}
	}
	if c.inner[s.Element] == nil {
		c.inner[s.Element] = &call{project: c.project, tree: t, scope: s.remap(t.name, c.models[t.name])}
	}
	return &node.Def{
		Label: core.Label{Kind: "subtree", Name: t.name}, Category: core.CategoryDecorator, Kind: node.Map(node.Success, node.Failure, node.Skipped),
		Children: []*node.Def{c.inner[s.Element].root()},
	}
}

// scopeAttributes say which entries a subtree shares with its caller.
var scopeAttributes = []string{"_autoremap", "__autoremap", "__shared_blackboard"}

// remap returns the blackboard of a subtree, whose model may be nil.
func (s *site) remap(name string, model *markup.Element) *scope {
	flag := func(name string) bool {
		a := s.port(name, expression.Boolean)
		if a == nil {
			return false
		}
		set, _ := script.Fixed[bool](s.literal(a, expression.Boolean))
		return set
	}
	if flag("__shared_blackboard") {
		return s.scope
	}
	inner := s.inner(cmp.Or(s.Value("name"), name))
	inner.autoremap = flag("_autoremap") || flag("__autoremap")
	bareIsKey := s.v3 && s.Name != "SubTreePlus"
	for _, a := range s.Attributes {
		if isPort(a.Name) {
			s.pass(inner, &a, bareIsKey)
		}
	}
	if model == nil || model.Name != "SubTree" || inner.autoremap || s.v3 {
		return inner
	}
	for _, port := range model.Children {
		switch portName := port.Value("name"); {
		case !strings.HasSuffix(port.Name, "_port") || s.Get(portName) != nil || portName == "":
		case port.Get("default") == nil:
			s.errorAt(s.Offset, "the subtree %q needs a value for %q, which has no default in its model", name, portName)
		default:
			s.pass(inner, &markup.Attribute{Name: portName, Value: port.Value("default"), Offset: s.Offset}, false)
		}
	}
	return inner
}

// pass makes a port of a subtree stand for an entry of the caller, or start with a literal.
func (s *site) pass(inner *scope, a *markup.Attribute, bareIsKey bool) {
	if outer, ok := reference(a); ok || bareIsKey {
		inner.aliases[a.Name] = cmp.Or(outer, a.Value)
		return
	}
	e := inner.add(a.Name)
	if e.written = true; a.Value != "" {
		e.addLiteral(a.Value)
	}
	for _, t := range []expression.Type{expression.Integer, expression.Number} {
		if _, isNumber := script.Spelled(a.Value); isNumber && e.assigned == nil {
			if _, err := t.Parse(a.Value); err == nil {
				e.assigned = append(e.assigned, func() expression.Type { return t })
			}
		}
	}
	e.initial = func() *expression.Term {
		if filled(a, e.typ) == nil {
			return nil
		}
		return s.literal(a, e.typ)
	}
}
