package scxml

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/machine"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/markup"
)

func (d *document) addState(e *markup.Element) {
	switch id := d.word(e, "id"); {
	case id == "":
	case d.states[id] != nil:
		d.ErrorAt(e.Get("id").Offset, "the id %q is used already, on line %d", id, d.states[id].Source.Line)
	default:
		d.states[id], d.ids = e, append(d.ids, id)
	}
}

// nameOf returns a state's id, or makes up one that no id can be.
func (d *document) nameOf(e *markup.Element) string {
	if id := strings.TrimSpace(e.Value("id")); id != "" {
		return id
	}
	d.anonymous++
	return fmt.Sprintf("%s %d", e.Name, d.anonymous)
}

func (c *chart) machine(name string, root *markup.Element) machine.Def {
	spec := &machine.Spec{Kind: machine.KindMachine, Name: name, Source: root.Source, Chart: true, Lenient: true}
	if c.fill(spec, root); spec.States == nil && c.ErrorCount == 0 {
		c.ErrorAt(root.Offset, "the chart has no states")
	}
	return machine.FromSpec(*spec)
}

// failures has the ids of the final states in which a chart fails.
var failures = []string{"fail", "failed", "failure"}

func (c *chart) state(parent, e *markup.Element) *machine.Spec {
	spec := &machine.Spec{Kind: machine.KindState, Name: c.nameOf(e), Source: e.Source}
	c.fill(spec, e)
	switch {
	case e.Name == "parallel" && spec.States != nil:
		spec.Kind = machine.KindParallel
	case e.Name == "final":
		spec.Kind = machine.KindFinal
		spec.Result = core.Result(parent.Name != "scxml" || !slices.Contains(failures, strings.ToLower(spec.Name)))
		if parent.Name == "scxml" && c.sends {
			spec.Enter = append(spec.Enter, dropSends)
		}
	}
	if canFinish(e) {
		spec.Announces = []core.Trigger{core.NewEvent("done.state." + spec.Name)}
	}
	return spec
}

func canFinish(e *markup.Element) bool {
	if e.Name != "parallel" {
		return slices.ContainsFunc(e.Children, func(child *markup.Element) bool { return child.Name == "final" })
	}
	return !slices.ContainsFunc(e.Children, func(child *markup.Element) bool { return child.Name == "state" && !canFinish(child) })
}

// fill adds what is inside a state or the chart.
func (c *chart) fill(spec *machine.Spec, e *markup.Element) {
	if targets := c.targets(e.Get("initial")); targets != nil {
		spec.Edges = append(spec.Edges, machine.Edge{Cause: machine.Initial, Targets: targets})
	}
	for _, child := range e.Children {
		if !c.enter(child) {
			return
		}
		switch child.Name {
		case "state", "parallel", "final":
			spec.States = append(spec.States, machine.FromSpec(*c.state(e, child)))
		case "onentry":
			spec.Enter = append(spec.Enter, c.block("on enter", child)...)
		case "onexit":
			spec.Exit = append(spec.Exit, c.block("on exit", child)...)
		case "transition":
			spec.Edges = append(spec.Edges, c.transition(child))
		case "initial":
			spec.Edges = append(spec.Edges, c.addDefaultTransition(child, machine.Edge{Cause: machine.Initial}))
		case "history":
			edge := machine.Edge{Cause: machine.History, Name: c.nameOf(child)}
			if c.choice(child, "type", "shallow", "deep") == "deep" {
				edge.Cause = machine.DeepHistory
			}
			spec.Edges = append(spec.Edges, c.addDefaultTransition(child, edge))
		}
		c.Leave()
	}
}

func (c *chart) transition(e *markup.Element) machine.Edge {
	edge := machine.Edge{
		Cause: machine.Always, Targets: c.targets(e.Get("target")), Actions: c.block("on transition", e),
		Internal: c.choice(e, "type", "external", "internal") == "internal",
	}
	descriptors := strings.Fields(e.Value("event"))
	for _, descriptor := range descriptors {
		prefix := strings.TrimSuffix(strings.TrimSuffix("."+descriptor, ".*"), ".")
		if strings.Contains(prefix, "*") {
			c.ErrorAt(e.Get("event").Offset, `in the event %q, "*" must stand alone or after the last dot`, descriptor)
		}
		edge.Cause, edge.Events = machine.OnEvent, append(edge.Events, machine.Prefix(strings.TrimPrefix(prefix, ".")))
	}
	edge.Name = strings.Join(descriptors, ", ")
	if cond := e.Get("cond"); cond != nil && strings.TrimSpace(cond.Value) != "" {
		edge.Guards = []core.Condition[ext.Value]{c.condition(e)}
	}
	return edge
}

func (c *chart) condition(e *markup.Element) core.Condition[ext.Value] {
	c.current = e.Source
	return expression.Condition[ext.Value](c.data.condition(e.Get("cond"))).Relabel(core.Label{Source: e.Source})
}

// addDefaultTransition adds the transition of an <initial> or a <history> to its edge.
func (c *chart) addDefaultTransition(e *markup.Element, edge machine.Edge) machine.Edge {
	if len(e.Children) == 0 && e.Name == "history" {
		return edge
	}
	if len(e.Children) != 1 {
		c.ErrorAt(e.Offset, "<%s> needs one <transition>, but has %d", e.Name, len(e.Children))
		return edge
	}
	t := c.transition(e.Children[0])
	if t.Events != nil || t.Guards != nil || t.Targets == nil {
		c.ErrorAt(e.Children[0].Offset, `the transition of <%s> needs a "target", and can have no "event" or "cond"`, e.Name)
	}
	edge.Targets, edge.Actions = t.Targets, t.Actions
	return edge
}

func (d *document) targets(a *markup.Attribute) (ids []string) {
	if a == nil {
		return nil
	}
	for id := range strings.FieldsSeq(a.Value) {
		if d.states[id] == nil {
			d.ErrorAt(a.Offset, "unknown state %q%s", id, d.Hint(id, d.ids))
		}
		ids = append(ids, id)
	}
	return ids
}
