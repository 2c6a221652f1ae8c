package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// checkArguments checks the bound arguments of a node or a part, as its parameters declare.
func (s Scope) checkArguments(n *Node) {
	isMachine := n.Definition.NodeCategory == core.CategoryMachine
	if s.node = n; isMachine {
		s.machine = &machineScope{states: map[string]*Node{}}
	}
	if d := n.Definition; !d.BuiltIn && n.Behavior == nil && !d.Traits.Has(registry.Prebuilt) {
		n.scope = new(s)
	}
	inner := s.withLocals(s.declareVariables(n))
	for i := range n.Arguments {
		switch a := &n.Arguments[i]; {
		case a.Value == invalidValue || a.Param.Kind >= registry.KindIterable:
		case a.Param.Scoped:
			inner.checkArgument(a)
		default:
			s.checkArgument(a)
		}
	}
	if isMachine {
		s.machine.resolveTargets(s.References)
	}
}

func (s Scope) checkArgument(a *Argument) {
	s = s.withTiming(a.Param.Timing)
	switch {
	case a.Param.TakesMapping():
		s.checkMapping(a)
	case !a.Param.HasPayloadType:
		s.checkValues(a, nil, a.Value, a.Param.Type)
	case s.node.findKind(registry.KindEvent) != nil:
		if payload := s.requirePayload(s.node.findKind(registry.KindEvent).Value); payload != nil {
			s.checkValues(a, nil, a.Value, payload.Term.Type())
		}
	}
}

func (s Scope) checkMapping(a *Argument) {
	p := a.Param
	s.checkKeyOrder(a)
	a.Items = make([]Item, 0, len(a.Value.Items)/2)
	for keyValue, value := range s.entries(s.node, p.Name) {
		if s.IsStopped {
			return
		}
		key, itemCount := new(s.checkItem(p, p.KeyKind, keyValue, expression.Type{})), len(a.Items)
		inner, valueType := s, p.Type
		switch {
		case p.KeyKind == registry.KindEvent || p.KeyKind == registry.KindEventPatterns:
			inner.reads = s.newHandlerScope(key)
		case p.KeyKind == registry.KindOutput && key.Term == nil:
			continue
		case p.KeyKind == registry.KindOutput:
			valueType = key.Term.Type()
		}
		if inner.checkValues(a, key, value, valueType); p.KeyKind == registry.KindStateDeclaration && len(a.Items) > itemCount {
			s.machine.declareState(keyValue.Text, a.Items[itemCount].Node)
		}
	}
}

// checkValues appends an item for v or, if the parameter takes a list, for each of its items.
func (s Scope) checkValues(a *Argument, key *Item, v *Value, t expression.Type) {
	p, values := a.Param, []*Value{v}
	hasAlternatives := p.Part != nil && p.Part.Traits.Has(registry.Alternatives)
	if hasAlternatives && v.Kind == syntax.Sequence || !hasAlternatives && p.TakesList() {
		values = v.asList()
	}
	a.Items = slices.Grow(a.Items, len(values))
	for _, value := range values {
		item := Item{Value: value}
		switch {
		case s.IsStopped:
			return
		case p.Kind == registry.KindPart && key != nil && !hasAlternatives:
			item.Node = s.checkPart(p.Part, key.Value, value)
		case p.Kind == registry.KindPart:
			if item.Node = s.checkPart(p.Part, nil, value); p.Shape == registry.Single && s.IsSuppressed(item.Node.Source) {
				s.Suppress(s.node.Source)
			}
		case s.mayBeGuard(p, value):
			item = s.checkItem(p, registry.KindCondition, value, t)
		default:
			item = s.checkItem(p, p.Kind, value, t)
		}
		item.Key = key
		a.Items = append(a.Items, item)
	}
}

// mayBeGuard reports whether v is a node, and p a boolean that a registered node may read as a condition.
func (s Scope) mayBeGuard(p *registry.Param, v *Value) bool {
	if p.Kind != registry.KindTerm || p.Type != expression.Boolean || v.isBraced() {
		return false
	}
	isNode, isAlsoExpression := s.namesNode(v)
	return isNode && !isAlsoExpression && s.node.Behavior == nil && !s.node.Definition.Traits.Has(registry.ReadsOnTick)
}

// checkPart checks a part, whose name is key unless that is nil.
func (s Scope) checkPart(d *registry.Definition, key, v *Value) *Node {
	at := cmp.Or(key, v).Source
	if d.NodeCategory == core.CategoryState || d.NodeCategory == core.CategoryScore { // These nest.
		if !s.Enter(at) {
			return &Node{Definition: registry.Invalid}
		}
		defer s.Leave()
	}
	n := s.bindPart(d, at, v)
	n.Key = key
	s.checkArguments(n)
	return n
}

// checkItem checks one value that is no part. The parameter p may be nil, except for a choice.
func (s Scope) checkItem(p *registry.Param, kind registry.Kind, v *Value, t expression.Type) Item {
	item := Item{Value: v}
	if kind == registry.KindOutput && p != nil && p.Shape != registry.Single {
		s.countNodes(v.Source, 1)
	}
	switch kind {
	case registry.KindEvent:
		item.Triggers = []core.Trigger{s.checkEvent(v, s.checkName(v), 0)}
	case registry.KindEventPatterns:
		item.Triggers = s.checkEventPatterns(v)
	case registry.KindCurve:
		item.Curve = s.checkCurve(v)
	case registry.KindChoice:
		if text := s.checkName(v); text != "" && !slices.Contains(p.Choices, text) {
			s.Errorf(v.Source, "%q must be one of: %s%s", p.Name, strings.Join(p.Choices, ", "), suggestName(text, slices.Clone(p.Choices)))
		}
	case registry.KindStateName:
		s.machine.targets = append(s.machine.targets, len(s.References))
		s.addReference(v, Reference{Name: s.checkName(v)})
	case registry.KindName, registry.KindStateDeclaration:
		s.checkName(v)
	case registry.KindMachineName:
		s.machine.usesOtherMachine = true
		if item.Machine = s.checkMachineName(v); item.Machine == nil {
			s.Suppress(s.node.Source)
		}
	default:
		if item.Node, item.Term = s.checkNodeOrTerm(kind, v, t); item.Node == nil && item.Term == nil {
			s.Suppress(s.node.Source)
		}
	}
	return item
}

func (s Scope) checkNodeOrTerm(kind registry.Kind, v *Value, t expression.Type) (*Node, *expression.Term) {
	switch kind {
	case registry.KindNode:
		return s.checkNode(v), nil
	case registry.KindHook:
		s.ticks = s.reads
		return s.checkNode(v), nil
	case registry.KindBehaviorName:
		s.checkName(v)
		return s.checkNode(v), nil
	case registry.KindCondition:
		return s.checkCondition(v)
	case registry.KindScore:
		return s.checkScore(v)
	case registry.KindFixed:
		return nil, s.checkFixed(v, t)
	case registry.KindOutput, registry.KindSelectorKey:
		return nil, s.checkOutput(v, t, kind == registry.KindOutput)
	case registry.KindDelay:
		return nil, s.checkTerm(v, expression.Duration)
	default:
		return nil, s.checkTerm(v, t)
	}
}

// machineScope collects the states of one machine, and the references to them. The machine
// compiler resolves paths, duplicate names and the states of another machine, and reports unknown states.
type machineScope struct {
	// states has nil for a duplicate name.
	states map[string]*Node
	// targets has indexes into File.References.
	targets          []int
	usesOtherMachine bool
}

func (m *machineScope) declareState(name string, state *Node) {
	if _, isDuplicate := m.states[name]; isDuplicate {
		state = nil
	}
	m.states[name] = state
}

func (m *machineScope) resolveTargets(references []Reference) {
	for _, index := range m.targets {
		r := &references[index]
		// A state of another machine may have the same name, but a sibling takes precedence.
		if state := m.states[r.Name]; state != nil && (!m.usesOtherMachine || state.Parent == r.Node.Parent.Parent) {
			r.State = state
		}
	}
}
