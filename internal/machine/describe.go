package machine

import (
	"cmp"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
)

// causeDescriptions has the declared cause and the trigger text of each Cause.
var causeDescriptions = [...]struct {
	cause core.Cause
	text  string
}{
	OnEvent:   {core.CauseEvent, ""},
	When:      {core.CauseCondition, "when"},
	Always:    {core.CauseAlways, "always"},
	After:     {core.CauseTimeout, "after"},
	OnSuccess: {core.CauseSuccess, "success"},
	OnFailure: {core.CauseFailure, "failure"},
	OnDone:    {core.CauseDone, "done"},
	Initial:   {core.CauseInitial, "initial"},
}

func (s *Spec) label() core.Label {
	return core.Label{Kind: s.Kind.String(), Name: s.Name, Source: s.Source}
}

// describeState adds the node of a state to parent, and returns its builder.
func describeState(parent *core.Builder, spec *Spec) *core.Builder {
	label, flags := spec.label(), core.Flags(0)
	switch spec.Kind {
	case KindMachine:
		label.Kind = KindState.String()
	case KindParallel:
		flags = core.FlagParallel
	case KindFinal:
		flags = core.FlagFinal
	}
	b := parent.Child(label)
	b.Declare(core.CategoryState, flags)
	if spec.Kind == KindFinal {
		b.Param("result", spec.Result)
	}
	return b
}

// describeTransition adds t to the state and its description. The actions of edge
// have built actionNodes.
func (s *stateBuilder) describeTransition(t *transition, edge Edge, actionNodes []*core.Node) {
	description := core.Transition{Trigger: s.formatTrigger(edge), Cause: causeDescriptions[edge.Cause].cause}
	for _, trigger := range edge.Events {
		name := "event"
		if _, isPrefix := trigger.(Prefix); isPrefix {
			name = "prefix"
		}
		description.Params = append(description.Params, newEventParam(name, trigger))
	}
	if edge.Cause == After {
		description.Params = append(description.Params, core.NewParam("delay", edge.Delay))
	}
	addModifier := func(name string, isSet bool) {
		if isSet {
			description.Trigger += " (" + name + ")"
			description.Params = append(description.Params, core.NewParam(name, true))
		}
	}
	addModifier("internal", edge.Internal)
	addModifier("forced", edge.Forced)
	addModifier("keeps latest", edge.Retention == KeepLatest)
	addModifier("keeps none", edge.Retention == KeepNone)
	if t.guard != nil {
		description.Guard = t.guard.Node()
	}
	for _, target := range t.targets {
		description.Targets = append(description.Targets, target.description())
	}
	for _, node := range actionNodes {
		// The title is a parameter, since a name would change the IDs of the nodes below.
		node.Params = append(node.Params, core.NewParam("sentence", formatTransition(description)))
		description.Actions = node
	}
	node := s.b.Node()
	t.index, node.Transitions = len(node.Transitions), append(node.Transitions, description)
	s.transitions = append(s.transitions, t)
}

// descriptionOf returns the description of t, and the node that lists it.
func (m *machine) descriptionOf(t *transition) (*core.Transition, *core.Node) {
	source := t.source.description()
	if t.source == m.root {
		source = bridge.Node(m.node)
	}
	return &source.Transitions[t.index], source
}

func newEventParam(name string, trigger core.Trigger) core.Param {
	return core.Param{Name: name, Value: formatEvent(trigger), Type: core.TypeEvent}
}

// formatTransition returns "trigger [guard] → targets".
func formatTransition(t core.Transition) string {
	text, separator := t.Trigger, " → "
	if t.Guard != nil {
		text += " [" + t.Guard.String() + "]"
	}
	for _, target := range t.Targets {
		text, separator = text+separator+target.String(), ", "
	}
	return text
}

// formatTrigger returns the display text of the trigger of one of the state's edges.
func (s *state) formatTrigger(edge Edge) string {
	switch {
	case s.isHistory():
		return "default"
	case edge.Cause == OnEvent:
		names := make([]string, len(edge.Events))
		for i, trigger := range edge.Events {
			names[i] = formatEvent(trigger)
		}
		return cmp.Or(edge.Name, strings.Join(names, ", "))
	case edge.Cause == After:
		return "after " + edge.Delay.String()
	}
	return causeDescriptions[edge.Cause].text
}

func formatEvent(trigger core.Trigger) string {
	switch trigger := trigger.(type) {
	case nil:
		return ""
	case Prefix:
		return strings.TrimPrefix(string(trigger)+".*", ".")
	default:
		return trigger.Event().String()
	}
}
