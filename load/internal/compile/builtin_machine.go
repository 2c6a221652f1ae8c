package compile

import (
	"cmp"
	"slices"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/machine"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/check"
)

var machineBuilders = map[string]func(*args) behavior{
	"machine":  buildMachine,
	"in state": func(a *args) behavior { return machine.In(a.term("state").Value().(string)) },
}

// machineBuilder builds the states of one machine.
type machineBuilder struct {
	// hasPrevious is set if the target "previous" means machine.Previous.
	hasPrevious bool
}

func buildMachine(a *args) behavior {
	states := a.items("states")
	isFlat := !slices.ContainsFunc(states, func(item check.Item) bool {
		return item.Node.FindArgument("states") != nil || item.Node.FindArgument("regions") != nil || item.Node.FindArgument("use") != nil
	})
	m := machineBuilder{isFlat && !slices.ContainsFunc(states, func(item check.Item) bool { return item.Key.Value.Text == "previous" })}
	def := m.addSettings(a, machine.FromSpec(machine.Spec{Kind: machine.KindMachine, Source: a.Source(), Flat: isFlat, States: m.buildStates(a, "states")}))
	a.compiler.machines[a.node] = def
	return def
}

func (m machineBuilder) buildStates(parent *args, param string) []machine.Def {
	return mapSlice(parent.items(param), func(item check.Item) machine.Def {
		a := parent.part(item)
		return m.addSettings(a, m.buildState(a, item.Key.Value.Text))
	})
}

func (m machineBuilder) buildState(a *args, name string) machine.Def {
	spec := machine.Spec{Kind: machine.KindState, Name: name, Source: a.Source()}
	switch used := a.item("use").Machine; {
	case a.has("states"):
		spec.States = m.buildStates(a, "states")
	case a.has("regions"):
		spec.Kind, spec.States = machine.KindParallel, m.buildStates(a, "regions")
	case a.has("final"):
		spec.Kind, spec.Result = machine.KindFinal, core.Result(a.text("final") != "failure")
	case used != nil:
		a.compiler.compileBehavior(used, spec.Source)
		if def, ok := a.compiler.machines[used.Body]; ok {
			return def.With(machine.Named(name)).With(func(s *machine.Spec) { s.Source = spec.Source })
		}
	}
	return machine.FromSpec(spec)
}

// addSettings adds what both states and machines have to a definition.
func (m machineBuilder) addSettings(a *args, def machine.Def) machine.Def {
	behaviors := slices.Concat(a.children("do"), a.children("together"))
	enter, update, exit := a.hooks("enter", "on enter"), a.hooks("update", "on update"), a.hooks("exit", "on exit")
	ready := mapSlice(a.items("hold until"), a.compiler.compileCondition)
	deferred, announced, edges := a.triggers("defer"), a.triggers("announce"), m.buildEdges(a)
	return def.With(func(s *machine.Spec) {
		s.Behaviors, s.Edges = append(s.Behaviors, behaviors...), append(s.Edges, edges...)
		s.Enter, s.Update, s.Exit = append(s.Enter, enter...), append(s.Update, update...), append(s.Exit, exit...)
		s.Ready, s.Defers, s.Announces = append(s.Ready, ready...), append(s.Defers, deferred...), append(s.Announces, announced...)
	})
}

// hooks is hook as a slice of at most one.
func (a *args) hooks(name, kind string) []machine.Hook {
	if hook := a.hook(name, kind); hook != nil {
		return []machine.Hook{hook}
	}
	return nil
}

var causeByParam = map[string]machine.Cause{
	"on": machine.OnEvent, "when": machine.When, "after": machine.After, "always": machine.Always,
	"on success": machine.OnSuccess, "on failure": machine.OnFailure, "on done": machine.OnDone,
	"initial": machine.Initial, "history": machine.History, "deep history": machine.DeepHistory,
}

func (m machineBuilder) buildEdges(state *args) (edges []machine.Edge) {
	for _, argument := range state.node.Arguments {
		cause, isTransition := causeByParam[argument.Param.Name]
		edge := machine.Edge{Cause: cause}
		for i := 0; isTransition && i < len(argument.Items); i++ {
			if key := argument.Items[i].Key; key != nil && (i == 0 || key != argument.Items[i-1].Key) {
				edge = state.compiler.newKeyedEdge(cause, key)
			}
			edges = append(edges, m.buildTransition(state.part(argument.Items[i]), state.Source(), edge))
		}
	}
	return edges
}

// newKeyedEdge returns what the transitions under one key of a mapping have in common.
func (c *compiler) newKeyedEdge(cause machine.Cause, key *check.Item) machine.Edge {
	edge := machine.Edge{Cause: cause}
	switch cause {
	case machine.OnEvent:
		edge.Events = key.Triggers
	case machine.When:
		edge.Guards = []core.Condition[ext.Value]{c.compileCondition(*key)}
	case machine.After:
		edge.Delay = expression.AsKey[time.Duration](cmp.Or(key.Term, newPlaceholderTerm(expression.Duration)))
	default:
		edge.Name = key.Value.Text
	}
	return edge
}

var retentionByName = map[string]machine.Retention{"latest": machine.KeepLatest, "none": machine.KeepNone}

func (m machineBuilder) buildTransition(a *args, state core.Source, edge machine.Edge) machine.Edge {
	for _, target := range a.items("to") {
		name := target.Value.Text
		if name == "previous" && m.hasPrevious {
			name = machine.Previous
		}
		edge.Targets, a.compiler.targets[state] = append(edge.Targets, name), append(a.compiler.targets[state], target.Value)
	}
	if a.has("if") {
		edge.Guards = append(slices.Clip(edge.Guards), a.condition("if"))
	}
	edge.Actions = a.hooks("do", "on transition")
	edge.Internal, edge.Forced, edge.Retention = a.flag("internal"), a.flag("force"), retentionByName[a.text("keep")]
	return edge
}
