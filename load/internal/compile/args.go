package compile

import (
	"cmp"
	"strings"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/machine"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/check"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// args gives a build function the checked arguments of a node or a part. It implements registry.Args.
type args struct {
	compiler *compiler
	node     *check.Node
	// readTerms has the values that a registered node has read, for its sentence and its replacement.
	readTerms []readTerm
	// readChildren has the children that a registered node has read, for its replacement.
	readChildren []behavior
	// importedChildCount is the number of imported children that Child has returned.
	importedChildCount int
}

type readTerm struct {
	registry.ParamInfo
	term *expression.Term
}

func (a *args) Source() core.Source           { return a.node.Source }
func (a *args) Names() expression.Names       { return a.node.Names() }
func (a *args) Has(p registry.Parameter) bool { return a.has(p.Info().Name) }
func (a *args) Errorf(format string, values ...any) {
	a.compiler.Errorf(a.node.Source, format, values...)
}

func (a *args) Term(param registry.Parameter) *expression.Term {
	p := param.Info()
	term := p.Default
	if argument := a.find(p.Name); argument != nil {
		term = a.readAs(argument, p).Term
	}
	if term == nil {
		a.compiler.Suppress(a.node.Source)
		return newPlaceholderTerm(p.Type)
	}
	a.readTerms = append(a.readTerms, readTerm{p, term})
	return term
}

// readAs returns the item of an argument. It is checked again if p differs from the
// declared parameter, as in load.Param.Value, or if the checker took it for a node.
func (a *args) readAs(argument *check.Argument, p registry.ParamInfo) check.Item {
	if len(argument.Items) == 1 && argument.Items[0].Node == nil && argument.Param.Form == p.Form && argument.Param.Type == p.Type {
		return argument.Items[0]
	}
	kind := registry.KindTerm
	if p.Form == registry.Fixed || p.Form == registry.Output {
		kind = registry.NewParam(p).Kind
	}
	return a.node.Recheck(argument.Value, kind, p.Type)
}

func (a *args) Child(p registry.Parameter) (child behavior) {
	defer func() { a.readChildren = append(a.readChildren, child) }()
	if a.importedChildCount < len(a.node.ImportedChildren) {
		a.importedChildCount++
		return a.node.ImportedChildren[a.importedChildCount-1]
	}
	if argument := a.find(p.Info().Name); argument != nil && argument.Param.Form != registry.OneNode {
		return a.compiler.compileNode(a.node.Recheck(argument.Value, registry.KindNode, expression.Type{}).Node)
	}
	return a.child(p.Info().Name)
}

func (a *args) Children(p registry.Parameter) (children []behavior) {
	defer func() { a.readChildren = append(a.readChildren, children...) }()
	if a.node.ImportedChildren != nil {
		return a.node.ImportedChildren[a.importedChildCount:]
	}
	return a.children(p.Info().Name)
}

func (a *args) Condition(p registry.Parameter) core.Condition[ext.Value] {
	switch argument := a.find(p.Info().Name); {
	case argument == nil:
		return expression.Condition[ext.Value](a.Term(p))
	case argument.Param.Kind != registry.KindCondition && a.item(argument.Param.Name).Node == nil:
		return a.compiler.compileCondition(a.node.Recheck(argument.Value, registry.KindCondition, expression.Boolean))
	default:
		return a.condition(argument.Param.Name)
	}
}

// The methods below take the name of a parameter, and read its argument as it is declared.

// find returns nil if the file does not give the argument.
func (a *args) find(name string) *check.Argument {
	argument := a.node.FindArgument(name)
	if argument == nil && a.node.Definition.FindParam(name) == nil {
		a.Errorf("%q reads the parameter %q, which it was not registered with", a.node.Definition.Name, name)
	}
	return argument
}

func (a *args) has(name string) bool { return a.find(name) != nil }

func (a *args) items(name string) []check.Item {
	if argument := a.find(name); argument != nil {
		return argument.Items
	}
	return nil
}

// item returns the first item, which is zero if there is none.
func (a *args) item(name string) check.Item {
	if items := a.items(name); len(items) > 0 {
		return items[0]
	}
	return check.Item{}
}

// text returns that of a name or a choice, or "".
func (a *args) text(name string) string {
	if v := a.item(name).Value; v != nil {
		return v.Text
	}
	return ""
}

// term returns the argument, the default or a placeholder.
func (a *args) term(name string) *expression.Term {
	if term := a.item(name).Term; term != nil {
		return term
	}
	p := a.node.Definition.FindParam(name)
	if p.Default != nil {
		return p.Default
	}
	return newPlaceholderTerm(p.Type)
}

func newPlaceholderTerm(t expression.Type) *expression.Term {
	return cmp.Or(t, expression.Number).Zero()
}

func (a *args) flag(name string) bool              { return a.term(name).Value().(bool) }
func (a *args) integer(name string) int            { return a.term(name).Value().(int) }
func (a *args) number(name string) float64         { return a.term(name).Value().(float64) }
func (a *args) duration(name string) time.Duration { return a.term(name).Value().(time.Duration) }

func (a *args) integerKey(name string) blackboard.Key[int] {
	return expression.AsKey[int](a.term(name))
}
func (a *args) numberKey(name string) blackboard.Key[float64] {
	return expression.AsKey[float64](a.term(name))
}

func (a *args) durationKey(name string) blackboard.Key[time.Duration] {
	return expression.AsKey[time.Duration](a.term(name))
}

func (a *args) child(name string) behavior { return a.compiler.compileNode(a.item(name).Node) }

func (a *args) children(name string) []behavior {
	return mapSlice(a.items(name), func(item check.Item) behavior { return a.compiler.compileNode(item.Node) })
}

func (a *args) condition(name string) core.Condition[ext.Value] {
	return a.compiler.compileCondition(a.item(name))
}

// part returns the arguments of the part in item.
func (a *args) part(item check.Item) *args { return &args{compiler: a.compiler, node: item.Node} }

func (a *args) triggers(name string) (triggers []core.Trigger) {
	for _, item := range a.items(name) {
		triggers = append(triggers, item.Triggers...)
	}
	return triggers
}

// hook returns the actions of a hook, which are described under a node of the given kind. It returns nil if there are none.
func (a *args) hook(name, kind string) machine.Hook {
	actions := mapSlice(a.items(name), a.compiler.compileHookAction)
	if actions == nil {
		return nil
	}
	label := core.Label{Kind: kind, Source: a.find(name).Value.Source}
	return func(parent *core.Builder) func(ext.Value, *core.Context) {
		b := parent.Child(label)
		b.Declare(core.CategoryHook)
		return machine.InOrder(actions)(b)
	}
}

// bindHook compiles a hook, which may be nil.
func bindHook(b *core.Builder, hook machine.Hook) func(ext.Value, *core.Context) {
	if hook == nil {
		return nil
	}
	return hook(b)
}

// describeSentence returns the sentence of a registered node with the arguments filled in.
func (a *args) describeSentence() []core.Param {
	d := a.node.Definition
	if d.BuiltIn || d.Sentence == "" {
		return nil
	}
	var pairs []string
	for _, read := range a.readTerms {
		pairs = append(pairs, "{"+read.Name+"}", read.term.String())
	}
	for _, p := range d.Params { // conditions and nodes, which are no terms
		text := p.Name
		if argument := a.find(p.Name); argument != nil && argument.Value.Kind == syntax.Scalar {
			text = argument.Value.Text
		}
		pairs = append(pairs, "{"+p.Name+"}", text)
	}
	return []core.Param{{Name: "sentence", Value: strings.NewReplacer(pairs...).Replace(d.Sentence)}}
}
