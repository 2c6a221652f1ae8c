package compile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/check"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// compileUnknownNode builds the replacement or the stub of a node that is in no catalog.
func (c *compiler) compileUnknownNode(n *check.Node) behavior {
	built := n.Replacement
	if built == nil {
		a := args{compiler: c, node: n}
		children := slices.Concat(n.ImportedChildren, a.children("do"))
		built = c.replaceParent(n, "", children, newStub(n, children))
	}
	var params []core.Param
	for key, value := range n.Value.Entries() {
		if key == n.Key && value.Kind != syntax.Null {
			params = append(params, core.Param{Name: "with", Value: formatInline(value)})
		} else if key != n.Key && key.Text != "name" && key.Text != "do" {
			params = append(params, core.Param{Name: key.Text, Value: formatInline(value)})
		}
	}
	slices.SortFunc(params, func(a, b core.Param) int { return cmp.Compare(a.Name, b.Name) })
	return core.Relabel(built, core.Label{Name: cmp.Or(n.Name, n.Type), Source: n.Source}, params...)
}

// replaceParent returns the replacement of a node that has children, or else the original.
func (c *compiler) replaceParent(n *check.Node, role registry.Role, children []behavior, original behavior) behavior {
	if len(children) > 0 {
		if replacement := c.CallReplace(n, role, children); replacement != nil {
			return replacement
		}
	}
	return original
}

// buildStub builds a node of an exported catalog.
func buildStub(a *args) behavior {
	var children []behavior
	var params []core.Param
	for _, p := range a.node.Definition.Params {
		switch {
		case p.Form == registry.OneNode:
			children = append(children, a.Child(p))
		case p.Form == registry.ManyNodes:
			children = append(children, a.Children(p)...)
		case a.item(p.Name).Node != nil: // a guard
			a.condition(p.Name)
			params = append(params, core.Param{Name: p.Name, Value: formatInline(a.item(p.Name).Value)})
		default:
			params = append(params, core.NewParam(p.Name, a.Term(p)))
		}
	}
	return core.Relabel(newStub(a.node, children), core.Label{Name: a.node.Type}, params...)
}

// newStub returns a condition that reads the key of its name, the sequence of the children, or an action that succeeds.
func newStub(n *check.Node, children []behavior) behavior {
	switch {
	case n.StubKey != nil:
		return expression.Condition[ext.Value](n.StubKey)
	case len(children) > 0:
		return bt.Sequence(children...)
	}
	return bt.Do(n.Type, func(ext.Value, *core.Context) {})
}

// formatInline returns a value on one line, with keys sorted, such as "{speed: 4, via: [a, b]}".
func formatInline(v *check.Value) string {
	var out strings.Builder
	writeInline(&out, v)
	return out.String()
}

func writeInline(out *strings.Builder, v *check.Value) {
	items, brackets, separators := v.Items, "[]", [2]string{", ", ", "}
	switch {
	case v.Kind == syntax.Mapping:
		entries := slices.SortedFunc(slices.Chunk(items, 2), func(a, b []*check.Value) int { return strings.Compare(a[0].Text, b[0].Text) })
		items, brackets, separators[1] = slices.Concat(entries...), "{}", ": "
	case v.Quoted:
		out.WriteString(strconv.Quote(v.Text))
		return
	case v.Kind != syntax.Sequence:
		out.WriteString(v.Text)
		return
	}
	out.WriteByte(brackets[0])
	for i, item := range items {
		if i > 0 {
			out.WriteString(separators[i%2])
		}
		writeInline(out, item)
	}
	out.WriteByte(brackets[1])
}

// wrapWithArgumentChecks makes the substitute for a leaf treat the arguments as the leaf would:
// it fails while an input has no value, and its success leaves a value in each output.
func (a *args) wrapWithArgumentChecks(substitute behavior) behavior {
	if len(a.readTerms) == 0 {
		return substitute
	}
	name, arguments := a.node.Type, a.readTerms
	build := func(b *core.Builder) core.Logic[ext.Value] {
		logic := core.Build(b, substitute)
		tick := logic.Tick
		hasInputs, fillOutputs := bindArguments(b, name, arguments)
		logic.Tick = func(v ext.Value, c *core.Context) core.Status {
			if !hasInputs(c) {
				return core.Failure
			}
			status := tick(v, c)
			if status == core.Success {
				fillOutputs(c)
			}
			return status
		}
		return logic
	}
	if _, ok := substitute.(core.Condition[ext.Value]); !ok {
		return core.Define("action", name, build)
	}
	return core.DefineCondition("condition", name, func(b *core.Builder) func(ext.Value, *core.Context) bool {
		tick := build(b).Tick
		return func(v ext.Value, c *core.Context) bool { return tick(v, c) == core.Success }
	})
}

// bindArguments returns a test that all inputs have values, which logs the one that has
// none, and a function that sets the unset outputs to zero.
func bindArguments(b *core.Builder, leaf string, arguments []readTerm) (hasInputs func(*core.Context) bool, fillOutputs func(*core.Context)) {
	type boundTerm struct {
		readTerm
		get     expression.Getter
		setZero func(*core.Context) bool
	}
	var inputs, outputs []boundTerm
	for _, arg := range arguments {
		switch _, isKey := arg.term.KeyName(); {
		case arg.Form == registry.Input:
			inputs = append(inputs, boundTerm{readTerm: arg, get: expression.Read(b, arg.term)})
		case arg.Form == registry.Output && isKey:
			outputs = append(outputs, boundTerm{arg, expression.Read(b, arg.term), expression.Assign(b, arg.term, arg.term.Type().Zero())})
		}
	}
	node := b.Node()
	hasInputs = func(c *core.Context) bool {
		for _, in := range inputs {
			if _, isSet := in.get(c); !isSet {
				c.Report(core.Note{Kind: core.Logged, Node: node, Text: fmt.Sprintf("%s fails: its %s, %v, has no value", leaf, in.Name, in.term)})
				return false
			}
		}
		return true
	}
	return hasInputs, func(c *core.Context) {
		for _, out := range outputs {
			if _, isSet := out.get(c); !isSet {
				out.setZero(c)
			}
		}
	}
}
