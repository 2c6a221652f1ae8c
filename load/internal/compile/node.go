package compile

import (
	"cmp"
	"maps"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/machine"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/check"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// builders has the build function of each built-in node, by its name in package registry.
var builders = map[string]func(*args) behavior{}

func init() {
	for _, group := range []map[string]func(*args) behavior{treeBuilders, leafBuilders, machineBuilders, goalBuilders, thinkBuilders} {
		maps.Copy(builders, group)
	}
}

// placeholder replaces a node that has been reported as invalid.
var placeholder = core.DefineCondition("condition", "?", func(b *core.Builder) func(ext.Value, *core.Context) bool {
	node := bridge.Compiled(b)
	node.Versions = append(node.Versions, nil) // so that bt.Observe does not report it too
	return func(ext.Value, *core.Context) bool { return false }
})

// compileNode builds a node, which may be nil after an error, and gives it its position in the file.
func (c *compiler) compileNode(n *check.Node) behavior {
	switch {
	case n == nil || n.Definition == registry.Invalid || c.IsStopped:
		return placeholder
	case n.Behavior != nil:
		return core.Relabel(c.compileUse(n), core.Label{Name: n.Name}) // Its position is that of the definition.
	case n.Definition == registry.Unknown:
		return c.compileUnknownNode(n)
	}
	d, a := n.Definition, &args{compiler: c, node: n}
	var built behavior
	switch {
	case d.BuiltIn:
		return core.Relabel(builders[d.Name](a), core.Label{Name: n.Name, Source: n.Source})
	case d.Traits.Has(registry.Stub):
		built = buildStub(a)
	default:
		built = d.Build(a)
	}
	if built == nil {
		a.Errorf("the function that builds %q returned nil", d.Name)
		return placeholder
	}
	label := core.Label{Name: n.Name, Source: n.Source}
	if d.Role != registry.DecoratorRole && d.Role != registry.CompositeRole {
		label.Name = cmp.Or(n.Name, d.Name)
		if n.Replacement != nil {
			built = a.wrapWithArgumentChecks(core.Relabel(n.Replacement, label))
		} else if d.Traits.Has(registry.Stub) && c.Options.Replace != nil {
			built = a.wrapWithArgumentChecks(built)
		}
	} else {
		built = c.replaceParent(n, d.Role, a.readChildren, built)
	}
	return core.Relabel(built, label, a.describeSentence()...)
}

// compileBehavior builds a named behavior, unless that has been done. The position of its use is for errors.
func (c *compiler) compileBehavior(b *check.Behavior, use core.Source) behavior {
	if c.behaviors[b] == nil {
		c.WithinBehavior(b, use, func(b *check.Behavior) { c.behaviors[b] = c.compileBody(b) })
	}
	if built := c.behaviors[b]; built != nil {
		return built
	}
	return placeholder
}

// compileBody gives a behavior's name to its top node, if that is a composite or a decorator without a name.
func (c *compiler) compileBody(b *check.Behavior) behavior {
	if b.Body == nil {
		return b.Imported
	}
	body, role := c.compileNode(b.Body), b.Body.Definition.Role
	if (role == registry.CompositeRole || role == registry.DecoratorRole) && b.Body.Value.Get("name") == nil {
		return core.Relabel(body, core.Label{Name: b.Name})
	}
	return body
}

// compileUse builds one use of a named behavior.
func (c *compiler) compileUse(n *check.Node) behavior {
	a := args{compiler: c, node: n}
	aliases := mapSlice(n.Behavior.Parameters, func(p *registry.Param) blackboard.Entry { return expression.Alias(p.Name, a.term(p.Name)) })
	return withLocals(c.compileBehavior(n.Behavior, n.Source), aliases)
}

func (c *compiler) compileCondition(item check.Item) core.Condition[ext.Value] {
	if item.Term != nil {
		return expression.Condition[ext.Value](item.Term).Relabel(core.Label{Source: item.Value.Source})
	}
	condition, ok := c.compileNode(item.Node).(core.Condition[ext.Value])
	if !ok {
		c.ReportNotCondition(item.Value)
		return placeholder
	}
	return condition
}

// compileHookAction builds an action that gets one tick, and is aborted if that is not enough.
func (c *compiler) compileHookAction(item check.Item) machine.Hook {
	action, direct := c.compileNode(item.Node), item.Node.Definition.Hook
	if direct == nil || item.Value.Kind != syntax.Scalar || c.Options.Replace != nil {
		return machine.Once(action)
	}
	return func(b *core.Builder) func(ext.Value, *core.Context) {
		core.Build(b.Child(core.Label{}), action) // only to describe it
		return direct
	}
}

// compileCall implements check.Options.CompileCall.
func (c *compiler) compileCall(n *check.Node) *expression.Term {
	if d := n.Definition; d.BuildTerm != nil {
		return c.compileScopedSense(n)
	}
	condition := c.compileCondition(check.Item{Node: n, Value: &check.Value{Source: n.Source}})
	return expression.Define(n.Type, func(b *core.Builder) (get, isSet func(*core.Context) bool) {
		test, node := core.NewTest(b, condition), bridge.Compiled(b)
		node.Versions = append(node.Versions, node.Layout.Program.Nodes[test.Node().Index].Versions...)
		return func(c *core.Context) bool { return test.Holds(ext.ValueOf(c), c) }, nil
	})
}

func (c *compiler) compileScopedSense(n *check.Node) *expression.Term {
	switch term := n.Definition.BuildTerm(&args{compiler: c, node: n}); {
	case term == nil:
		c.Errorf(n.Source, "the function that builds %q returned nil", n.Type)
	case term.ValueType() != nil && term.ValueType() != c.Options.Catalog.ValueType.Type:
		c.Errorf(n.Source, "the sense %q is for another type, %v", n.Type, term.ValueType())
	default:
		return term
	}
	return newPlaceholderTerm(n.Definition.Type)
}
