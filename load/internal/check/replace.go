package check

import (
	"cmp"
	"errors"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// CallReplace returns what [Options.Replace] has for a node with the given children, or nil. The
// checker calls it for leaves, and the compiler for the other nodes, once it has built their children.
func (f *File) CallReplace(n *Node, role registry.Role, children []core.Behavior[ext.Value]) core.Behavior[ext.Value] {
	if f.Options.Replace == nil {
		return nil
	}
	use := Use{Leaf: n.toLeaf(role), Children: children}
	if f.Options.ReplaceNeedsArgs {
		use.Args = n.collectArguments()
	}
	return f.Options.Replace(use)
}

// collectArguments returns the terms of a node's arguments and defaults, by parameter name.
func (n *Node) collectArguments() map[string]*expression.Term {
	terms := map[string]*expression.Term{}
	if n.Definition == registry.Unknown {
		n.inferArguments(terms)
		return terms
	}
	for _, p := range n.Definition.Parameters {
		term := p.Default
		if a := n.FindArgument(p.Name); a != nil && len(a.Items) == 1 {
			term = a.Items[0].Term
		}
		if term != nil {
			terms[p.Name] = term
		}
	}
	return terms
}

// inferArguments adds the settings of an unknown node to terms. The one after its type is named "with".
func (n *Node) inferArguments(terms map[string]*expression.Term) {
	add := func(name string, v *Value) {
		if text, isLiteral := joinScalars(v); isLiteral {
			term, _ := expression.Parse(strings.TrimPrefix(text, "="), expression.Type{}, knownNames{n.Names()})
			terms[name] = cmp.Or(term, expression.Literal(text))
		}
	}
	for key, value := range n.Value.Entries() {
		switch {
		case key == n.Key:
			add("with", value)
			for key, value := range value.Entries() {
				add(key.Text, value)
			}
		case key.Text != "name" && key.Text != "do":
			add(key.Text, value)
		}
	}
}

// joinScalars returns the text of a scalar, or of a list of scalars, and false for other values.
func joinScalars(v *Value) (string, bool) {
	if v.Kind != syntax.Sequence {
		return v.Text, v.Kind == syntax.Scalar
	}
	texts := make([]string, len(v.Items))
	for i, item := range v.Items {
		if texts[i] = item.Text; item.Kind != syntax.Scalar {
			return "", false
		}
	}
	return "[" + strings.Join(texts, ", ") + "]", true
}

// knownNames rejects an unknown name instead of stubbing or replacing it.
type knownNames struct{ expression.Names }

func (k knownNames) Value(name string, expectedType expression.Type) (*expression.Term, error) {
	if !k.Has(name) {
		return nil, errors.New("unknown name")
	}
	return k.Names.Value(name, expectedType)
}
