package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// Scope is the context in which a node or an expression is checked.
type Scope struct {
	*File
	// behavior and node enclose what is checked. Either may be nil.
	behavior *Behavior
	node     *Node
	locals   *localKeys
	machine  *machineScope
	// ticks is when the nodes here are ticked, and reads when the expressions and hooks here are evaluated.
	ticks, reads *eventScope
	// isLiteral is set if expressions cannot name keys or constants.
	isLiteral bool
}

// findNode resolves the type of a node. A named behavior shadows an entry of the
// catalog, except in its own body. The definition is nil for an unknown name.
func (s Scope) findNode(name string) (*registry.Definition, *Behavior) {
	b, registered := s.behaviorsByName[name], s.Options.Catalog.Nodes[name]
	if b == nil || b == s.behavior && registered != nil {
		return registered, nil
	}
	return b.Definition, b
}

// checkNode never returns nil.
func (s Scope) checkNode(v *Value) *Node {
	n := &Node{Definition: registry.Invalid, Parent: s.node, Value: v}
	if v == nil || v == invalidValue || !s.Enter(v.Source) {
		return n
	}
	defer s.Leave()
	switch n.Source = v.Source; {
	case v.Kind != syntax.Scalar && len(v.Items) == 0:
		s.Errorf(v.Source, "a node is needed here, but there is nothing")
		return n
	case v.Kind == syntax.Sequence && len(v.Items) == 1:
		return s.checkNode(v.Items[0])
	case v.Kind == syntax.Sequence:
		n.Definition, n.Arguments = registry.Sequence, []Argument{{Param: registry.Sequence.Parameters[0], Value: v}}
		return s.checkBoundNode(n)
	}
	n.Key = s.findTypeKey(v)
	n.Type, n.Source = n.Key.Text, n.Key.Source
	if n.Definition, n.Behavior = s.findNode(n.Type); n.Definition == nil {
		return s.checkUnknownNode(n)
	}
	s.bindArguments(n)
	return s.checkBoundNode(n)
}

// findTypeKey finds the key that has a node's type: that of the node which has the most
// of the other keys as parameters. The order of keys only breaks a tie.
func (s Scope) findTypeKey(v *Value) *Value {
	switch {
	case v.Kind == syntax.Scalar:
		return v
	case len(v.Items) == 2:
		return v.Items[0]
	}
	const maxCandidates = 64
	key, rival := findUnknownTypeKeys(v)
	bestCount := -1
	for i := 0; i < min(len(v.Items), 2*maxCandidates); i += 2 {
		candidate, _ := s.findNode(v.Items[i].Text)
		if candidate == nil {
			continue
		}
		matchCount := 0
		for _, p := range candidate.Parameters[:min(len(candidate.Parameters), maxCandidates)] {
			if p.Name != candidate.Name && v.Get(p.Name) != nil {
				matchCount++
			}
		}
		if matchCount > bestCount {
			key, rival, bestCount = v.Items[i], nil, matchCount
		} else if matchCount == bestCount {
			rival = v.Items[i]
		}
	}
	if rival != nil && v.isUnordered() {
		s.Warnf(v.Source, "the order of this object's keys decides whether the node is %q or %q, and JSON tools may sort them; nest the parameters: {%[1]q: {%[2]q: ...}}",
			key.Text, rival.Text)
	}
	return key
}

// findUnknownTypeKeys returns the first key of a mapping that can be the type of an unknown
// node, and the second or nil. "name" and "do" are settings, unless there is no other key.
func findUnknownTypeKeys(v *Value) (first, second *Value) {
	for key := range v.Entries() {
		switch {
		case key.Text == "name" || key.Text == "do":
		case first != nil:
			return first, key
		default:
			first = key
		}
	}
	return cmp.Or(first, v.Items[0]), nil
}

// checkBoundNode checks a node whose arguments are bound to its parameters.
func (s Scope) checkBoundNode(n *Node) *Node {
	d := n.Definition
	s.requireArguments(n)
	s.enterNode(n).checkArguments(n)
	if n.Behavior != nil {
		return s.checkCall(n)
	}
	if d.Traits.Has(registry.Stub) && d.Role == registry.ConditionRole {
		s.stubCondition(n)
	}
	if !d.BuiltIn && d.Role != registry.DecoratorRole && d.Role != registry.CompositeRole {
		s.replace(n, d.Role)
	}
	return n
}

func (n *Node) toLeaf(role registry.Role) Leaf {
	return Leaf{cmp.Or(n.Name, n.Type), n.Type, role, n.Source}
}

// replace calls [Options.Replace] for a leaf, and reports whether that has returned a behavior.
func (s Scope) replace(n *Node, role registry.Role) bool {
	if n.Replacement = s.CallReplace(n, role, n.ImportedChildren); n.Replacement == nil {
		return false
	}
	if _, isCondition := n.Replacement.(core.Condition[ext.Value]); !isCondition && role == registry.ConditionRole {
		s.Errorf(n.Source, "%q is a condition, but is replaced by an action", cmp.Or(n.Name, n.Type))
		n.invalidate()
	}
	return true
}

func (s Scope) stubCondition(n *Node) {
	var err error
	if n.StubKey, err = s.declareStubKey(n.Type, expression.Boolean).Term.As(expression.Boolean); err != nil {
		n.invalidate()
	}
}

func (s Scope) checkUnknownNode(n *Node) *Node {
	n.Definition, n.Name, n.scope = registry.Unknown, s.checkName(n.Value.Get("name")), new(s)
	if body := n.Value.Get("do"); body != nil {
		n.Arguments = []Argument{{Param: registry.Unknown.Parameters[0], Value: body}}
		s.checkArguments(n)
	}
	isValue := n.Value.Kind == syntax.Scalar && s.Options.Catalog.Values[n.Type] != nil || s.findKey(n.Type) != nil
	if isValue && !s.Options.Stub {
		s.Errorf(n.Source, "%q is a value, not a node; to test it, write \"if: %s\"", n.Type, n.Type)
		return n.invalidate()
	}
	return s.resolveUnknownNode(n, "")
}

// resolveUnknownNode replaces, stubs or reports an unknown node.
func (s Scope) resolveUnknownNode(n *Node, role registry.Role) *Node {
	isLeaf := len(n.Arguments) == 0 && len(n.ImportedChildren) == 0
	switch {
	case isLeaf && s.replace(n, role):
	case s.IsStopped:
		n.invalidate()
	case !s.Options.Stub:
		s.Errorf(n.Source, "unknown node %q%s", n.Type, s.suggestNode(n.Type))
		n.invalidate()
	default:
		if s.noteStub(n.toLeaf(role)); isLeaf && role == registry.ConditionRole {
			s.stubCondition(n)
		}
	}
	return n
}

// suggestNode returns a suggestion for text in the position of a node, which may be a call or an expression.
func (s Scope) suggestNode(text string) string {
	name, args, isCall := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	switch d, _ := s.findNode(name); {
	case isCall && d != nil && d.Role != registry.ConditionRole:
		return fmt.Sprintf(`; write "%s: %s"`, name, args)
	case strings.ContainsAny(text, "<>=(") || strings.HasPrefix(text, "not "):
		return fmt.Sprintf(`; to test it, write "if: %s"`, text)
	}
	known := slices.AppendSeq(slices.Collect(maps.Keys(s.Options.Catalog.Nodes)), maps.Keys(s.behaviorsByName))
	return s.noteSuggestion(suggestName(text, known))
}

// namesNode reports whether a value in the position of a condition is a mapping, or the name of a behavior or a condition.
func (s Scope) namesNode(v *Value) (isNode, isAlsoExpression bool) {
	if v.term != nil || v.Kind != syntax.Scalar || s.findKey(v.Text) != nil {
		return v.Kind == syntax.Mapping, false
	}
	d, b := s.findNode(v.Text)
	isCondition := d != nil && d.Role == registry.ConditionRole
	return isCondition || b != nil && s.Options.Catalog.Values[v.Text] == nil, isCondition
}

// checkCondition checks a boolean expression, or a node that is a condition.
func (s Scope) checkCondition(v *Value) (*Node, *expression.Term) {
	if isNode, _ := s.namesNode(v); !isNode {
		return nil, s.checkTerm(v, expression.Boolean)
	}
	s.ticks = s.reads
	n := s.checkNode(v)
	top := n
	for top.Behavior != nil && top.Behavior.Body != nil {
		top = top.Behavior.Body
	}
	if top.Definition.BuiltIn && top.Definition.NodeCategory != core.CategoryCondition {
		s.ReportNotCondition(v)
	}
	return n, nil
}

// ReportNotCondition reports a node that is no condition. Of a registered or imported node, only the compiler knows that.
func (f *File) ReportNotCondition(v *Value) {
	f.Errorf(v.Source, "a condition is needed here, but this can run for a while")
}
