package compile

import (
	"math"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/check"
	"github.com/wits-go/wits/load/internal/registry"
)

type goal = goals.Goal[ext.Value]

var goalBuilders = map[string]func(*args) behavior{
	"goal": func(a *args) behavior {
		return addGoalSettings(a, goals.Sequence(a.text("name"), a.children("steps")...))
	},
	"plan":     func(a *args) behavior { return addGoalSettings(a, buildPlan(a)) },
	"for each": buildForEach,
	"agenda":   buildAgenda,
}

func buildPlan(a *args) goal {
	var subgoals []behavior
	conditions := map[int]core.Condition[ext.Value]{}
	for i, item := range a.items("steps") {
		step := a.part(item)
		if subgoals = append(subgoals, step.child("add")); step.has("if") {
			conditions[i] = step.condition("if")
		}
	}
	return goals.Plan(a.text("name"), func(p *goals.Planner[ext.Value]) func(ext.Value, *core.Context) bool {
		declared, tests := make([]goals.Subgoal, len(subgoals)), make([]*core.Test[ext.Value], len(subgoals))
		for i, subgoal := range subgoals {
			if condition, ok := conditions[i]; ok {
				tests[i] = new(core.NewTest(p.Builder, condition))
			}
			declared[i] = goals.Declare(p, subgoal)
		}
		return func(v ext.Value, c *core.Context) bool {
			for i, subgoal := range declared {
				if (tests[i] == nil || tests[i].Holds(v, c)) && !subgoal.Add(c) {
					return false
				}
			}
			return true
		}
	})
}

// findIterator returns that of the list which the variable in item iterates over.
func (c *compiler) findIterator(item check.Item) registry.Iterator {
	return registry.FindOperations(c.Options.Catalog, item.Term.Type()).Iterator
}

func buildForEach(a *args) behavior {
	item := a.item("item")
	if item.Variable == nil {
		return placeholder
	}
	name := item.Variable.Name
	return addGoalSettings(a, a.compiler.findIterator(item).NewGoal("for each "+name, item.Term, name, a.child("do")))
}

func buildAgenda(a *args) behavior {
	commands := mapSlice(a.items("orders"), func(item check.Item) goals.Command[ext.Value] {
		order := a.part(item)
		if order.flag("unique") {
			return buildOrder(order, item.Key).Unique()
		}
		return buildOrder(order, item.Key)
	})
	return addGoalSettings(a, goals.Agenda(a.text("name"), a.child("routine"), commands...))
}

func buildOrder(a *args, event *check.Item) goals.Command[ext.Value] {
	when, isGiven := map[string]goals.When{"now": goals.Now, "instead": goals.Instead}[a.text("when")]
	if !isGiven {
		when = goals.Later
	}
	body, variable := a.child("do"), a.item("into").Variable
	if variable == nil {
		return goals.Order(event.Triggers[0], when, body)
	}
	newOrder := registry.FindOperations(a.compiler.Options.Catalog, variable.Term.Type()).NewOrder
	if newOrder == nil || a.compiler.FindPayload(event.Value.Text) == nil { // a stub, or an error
		return goals.Order(event.Triggers[0], when, blackboard.Local(body, declareKey(variable)))
	}
	return newOrder(event.Value.Text, when, variable.Name, body)
}

// addGoalSettings gives a goal the settings that all kinds have.
func addGoalSettings(a *args, g goal) behavior {
	g = g.Replans(a.integer("replans")).ReplanOn(a.triggers("replan on")...)
	if a.has("while") {
		g = g.While(a.condition("while"))
	}
	edits := collectGoalEdits(a)
	if len(edits) == 0 {
		return g
	}
	return core.Bind(func(b *core.Builder) behavior {
		g := g
		for _, edit := range edits {
			g = edit(b, g)
		}
		return g
	})
}

// goalEdit adds a setting that can be compiled only with the goal.
type goalEdit = func(*core.Builder, goal) goal

var goalHooks = []struct {
	name string
	set  func(goal, func(ext.Value, *core.Context)) goal
}{
	{"on activate", goal.OnActivate},
	{"on terminate", func(g goal, hook func(ext.Value, *core.Context)) goal {
		return g.OnTerminate(func(v ext.Value, c *core.Context, _ core.Status) { hook(v, c) })
	}},
	{"on suspend", goal.OnSuspend},
	{"on resume", goal.OnResume},
}

func collectGoalEdits(a *args) (edits []goalEdit) {
	if a.has("deadline") {
		limit := a.term("deadline")
		edits = append(edits, func(b *core.Builder, g goal) goal {
			if literal, ok := expression.AsKey[time.Duration](limit).Literal(); ok {
				return g.Deadline(literal)
			}
			b.Param("deadline", limit)
			return g.DeadlineFunc(expression.Bind[ext.Value](b, limit, time.Duration(0)))
		})
	}
	for _, item := range a.items("progress") {
		progress := a.part(item)
		remaining, step, period := progress.term("remaining"), progress.number("by"), progress.duration("every")
		edits = append(edits, func(b *core.Builder, g goal) goal {
			b.Param("remaining", remaining)
			return g.Progress(expression.Bind[ext.Value](b, remaining, math.NaN()), min(step, math.MaxFloat64), period) // Only Go rejects an infinite step.
		})
	}
	for _, item := range a.items("on") {
		edits = append(edits, buildReaction(a.part(item), item.Key.Triggers[0]))
	}
	for _, setting := range goalHooks {
		if hook := a.hook(setting.name, setting.name); hook != nil {
			edits = append(edits, func(b *core.Builder, g goal) goal { return setting.set(g, hook(b)) })
		}
	}
	return edits
}

func buildReaction(a *args, event core.Trigger) goalEdit {
	result, actions := core.Running, a.hook("do", "on event")
	if a.has("then") {
		result = core.Result(a.text("then") == "success")
	}
	return func(b *core.Builder, g goal) goal {
		react := bindHook(b, actions)
		if react != nil {
			hook := b.Node().Children[len(b.Node().Children)-1]
			hook.Params = append(hook.Params, core.NewParam("event", event.Event()))
		}
		if result != core.Running {
			b.Param("ends on "+event.Event().String()+" with", result)
		}
		return g.On(event, func(v ext.Value, c *core.Context) core.Status {
			if react != nil {
				react(v, c)
			}
			return result
		})
	}
}
