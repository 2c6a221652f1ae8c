package scxml

import (
	"cmp"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/machine"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/markup"
	"github.com/wits-go/wits/load/internal/spelling"
)

const internalTarget = "#_internal"

// block returns the hook for the executable content of an element, or none if it has none.
func (c *chart) block(kind string, e *markup.Element) []machine.Hook {
	if len(e.Children) == 0 {
		return nil
	}
	return []machine.Hook{described(core.CategoryHook, core.Label{Kind: kind, Source: e.Source}, c.statements(e.Children))}
}

// described gives a hook a node of its own.
func described(category core.Category, label core.Label, hook machine.Hook) machine.Hook {
	return func(b *core.Builder) func(ext.Value, *core.Context) {
		child := b.Child(label)
		child.Declare(category)
		return hook(child)
	}
}

func (c *chart) statements(elements []*markup.Element) machine.Hook {
	var hooks []machine.Hook
	for _, e := range elements {
		if !c.enter(e) {
			break
		}
		hooks = append(hooks, c.statement(e))
		c.Leave()
	}
	return machine.InOrder(hooks)
}

func (c *chart) statement(e *markup.Element) machine.Hook {
	var name string
	var hook machine.Hook
	switch e.Name {
	case "raise":
		name = c.word(e, "event")
		hook = machine.Raise(core.NewEvent(name))
	case "send":
		name = c.word(e, "event")
		hook = c.send(e, core.NewEvent(name))
	case "cancel":
		name = c.word(e, "sendid")
		hook = cancel(name)
	case "assign":
		name = strings.TrimSpace(e.Value("location")) + " = " + strings.TrimSpace(e.Value("expr"))
		hook = assign(c.data.assignment(c.data.location(e.Get("location")), e.Get("expr")))
	case "log":
		name = e.Value("label") + e.Value("expr")
		if e.Value("label") != "" && e.Value("expr") != "" {
			name = e.Value("label") + ": " + e.Value("expr")
		}
		hook = logText(name)
	case "if":
		return described(core.CategoryComposite, core.Label{Kind: e.Name, Source: e.Source}, c.branches(e))
	default:
		return c.action(e)
	}
	return described(core.CategoryAction, core.Label{Kind: e.Name, Name: name, Source: e.Source}, hook)
}

func logText(text string) machine.Hook {
	return func(b *core.Builder) func(ext.Value, *core.Context) {
		note := core.Note{Kind: core.Logged, Node: b.Node(), Text: text}
		return func(_ ext.Value, c *core.Context) { c.Report(note) }
	}
}

func assign(key, value *expression.Term) machine.Hook {
	return func(b *core.Builder) func(ext.Value, *core.Context) {
		write := expression.Assign(b, key, value)
		return func(_ ext.Value, c *core.Context) { write(c) }
	}
}

// initializers returns the hook that sets the variables which have no fixed default.
func (c *chart) initializers() machine.Hook {
	var hooks []machine.Hook
	for _, v := range c.data.order {
		if v.initial != nil && v.settings.Default == nil {
			hooks = append(hooks, described(core.CategoryAction, core.Label{Kind: "data", Name: v.name, Source: v.Source}, assign(v.key, v.initial)))
		}
	}
	return machine.InOrder(hooks)
}

// branches reads an <if>, whose content is divided by <elseif> and <else>.
func (c *chart) branches(e *markup.Element) machine.Hook {
	var conds []core.Condition[ext.Value]
	var bodies []machine.Hook
	for head, rest := e, e.Children; head != nil; {
		n := 0
		for n < len(rest) && rest[n].Name != "elseif" && rest[n].Name != "else" {
			n++
		}
		kind := "else"
		if head.Name != kind {
			kind, conds = "then", append(conds, c.condition(head))
		} else if n < len(rest) {
			c.ErrorAt(rest[n].Offset, "<%s> cannot follow <else>", rest[n].Name)
		}
		bodies = append(bodies, described(core.CategoryHook, core.Label{Kind: kind, Source: head.Source}, c.statements(rest[:n])))
		if head = nil; n < len(rest) {
			head, rest = rest[n], rest[n+1:]
		}
	}
	return func(b *core.Builder) func(ext.Value, *core.Context) {
		tests, steps := make([]core.Test[ext.Value], len(conds)), make([]func(ext.Value, *core.Context), len(bodies))
		for i, body := range bodies {
			if i < len(conds) {
				tests[i] = core.NewTest(b, conds[i])
			}
			steps[i] = body(b)
		}
		return func(v ext.Value, c *core.Context) {
			for i, step := range steps {
				if i == len(tests) || tests[i].Holds(v, c) {
					step(v, c)
					return
				}
			}
		}
	}
}

func (c *chart) send(e *markup.Element, event core.Event) machine.Hook {
	c.choice(e, "type", "http://www.w3.org/TR/scxml/#SCXMLEventProcessor", "scxml")
	fixed, computed := e.Get("delay"), e.Get("delayexpr")
	if c.choice(e, "target", internalTarget) == internalTarget {
		if delay := cmp.Or(fixed, computed); delay != nil {
			c.ErrorAt(delay.Offset, "an event for %s cannot be delayed", internalTarget)
		}
		return machine.Raise(event)
	}
	delay, id := expression.Duration.Zero(), c.word(e, "id")
	switch {
	case fixed != nil && computed != nil:
		c.ErrorAt(computed.Offset, `<send> cannot have both "delay" and "delayexpr"`)
	case fixed != nil:
		delay = c.data.delay(fixed, expression.Text.Literal(fixed.Value))
	case computed != nil:
		delay = c.data.delay(computed, c.data.parse(computed, expression.Text))
	}
	return func(b *core.Builder) func(ext.Value, *core.Context) {
		if fixed != nil || computed != nil {
			b.Param("after", delay)
		}
		if id != "" {
			b.Param("id", id)
		}
		schedule := outboxOf(b).sender(b, delayedEvent{Event: core.MessageOf(event), ID: id}, delay)
		return func(_ ext.Value, c *core.Context) { schedule(c) }
	}
}

// action reads an element of another namespace, which names an action of the catalog.
func (c *chart) action(e *markup.Element) machine.Hook {
	name := e.Name[strings.LastIndex(e.Name, ":")+1:]
	use := load.Use[ext.Value]{Leaf: load.Leaf{Type: cmp.Or(c.actions.Find(name), name), Role: load.ActionRole, Source: e.Source}, Args: map[string]*expression.Term{}}
	entry, known := c.unit.Entry(use.Type)
	if use.FromCatalog = c.actions.Find(name) != ""; use.FromCatalog {
		entry, known = c.unit.Catalog().Node(use.Type)
	}
	before := c.ErrorCount
	var stubParams []core.Param
	for i := range e.Attributes {
		a := &e.Attributes[i]
		switch p, err := spelling.Param(entry, a.Name); {
		case !known:
			stubParams = append(stubParams, core.Param{Name: a.Name, Value: a.Value})
		case err != nil:
			c.ErrorAt(a.Offset, "%v", err)
		case p.Form == load.Output:
			use.Args[p.Name] = c.data.location(a)
		default:
			use.Args[p.Name] = c.data.value(a, p.Type)
		}
	}
	if c.ErrorCount > before {
		return nil
	}
	return machine.Once(core.Relabel(c.unit.Node(use), core.Label{}, stubParams...))
}
