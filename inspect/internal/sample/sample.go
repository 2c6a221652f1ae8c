// Package sample holds the brains that the tests of traces, diagrams and the
// inspector share.
package sample

import (
	"fmt"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/think"
)

// Guard is the body of the sample brains.
type Guard struct {
	Health, PackDistance float64
	Awake, InRange       bool
}

// The events and keys of [Hybrid].
var (
	Alarm = core.NewEvent("alarm")
	Noise = core.NewEventOf[blackboard.Vec]("noise")
	K     = blackboard.NewKey[float64]("k").Default(0.2)
	Ammo  = blackboard.NewKey[int]("ammo").Default(0)
	Spot  = blackboard.NewKey[blackboard.Vec]("spot")
)

// Forever is an action that never finishes.
func Forever(name string) core.Behavior[*Guard] {
	return bt.Action(name, func(*Guard, *core.Context) core.Status { return core.Running })
}

// Lasting is a goal that succeeds in the given number of ticks.
func Lasting(name string, ticks int) core.Behavior[*Guard] {
	return goals.Stateful(name, func(_ *Guard, _ *core.Context, done *int) core.Status {
		*done++
		return core.Until(*done == ticks)
	})
}

// Hybrid is an arbiter over goals and a machine, whose states run trees.
func Hybrid() core.Behavior[*Guard] {
	health := func(g *Guard) float64 { return g.Health }
	fight := bt.ReactiveSelector(
		bt.While(blackboard.Compare[*Guard](Ammo, blackboard.Greater, blackboard.Const(0)), Forever("shoot")),
		bt.While(bt.If("in range", func(g *Guard) bool { return g.InRange }), Forever("strike")),
		Forever("chase"),
	)
	duty := hfsm.New(
		hfsm.Compound("calm",
			hfsm.State("patrol", bt.Repeat(bt.Sequence(Lasting("walk", 5), Lasting("look", 3))), bt.Repeat(bt.Receive[*Guard](Noise, Spot))).
				After(30*time.Second, "rest"),
			hfsm.State[*Guard]("rest").After(2*time.Second, "patrol"),
		).On(Alarm, "alert").If(core.If("awake", func(g *Guard) bool { return g.Awake })),
		hfsm.State("alert", fight).After(10*time.Second, "patrol"),
	)
	return blackboard.With(think.Best(
		think.Option("heal", think.Need(K, health, func(g *Guard) float64 { return g.PackDistance }),
			goals.Sequence("get health", Lasting("go to pack", 40), Lasting("use it", 4))),
		think.Option("duty", think.Consider(0.1, think.Sense("health", health).Curve(0, 1, think.Logistic(10, 0.2))), duty),
	), K, Ammo, Spot)
}

// Markup is a name that is code in HTML, DOT or Mermaid unless it is escaped.
const Markup = `<img src=x onerror="document.title='run'"> &lt; \N "]; %%{a}%% **b** ` + "`c`\n\x1b[2J é世"

// Marked is a machine whose states, event, guard, action and key are all named [Markup].
func Marked() core.Behavior[*Guard] {
	key := blackboard.NewKey[string](Markup).Default(Markup)
	return blackboard.With(hfsm.New(
		hfsm.State(Markup, Forever(Markup)).On(core.NewEvent(Markup), "end").If(core.If(Markup, func(g *Guard) bool { return g.Awake })),
		hfsm.State[*Guard]("end"),
	), key)
}

// Misleading is an arbiter over four actions and a condition, all defined outside the
// library. The kind of each is the text of another category.
func Misleading() core.Behavior[*Guard] {
	define := func(kind string, category core.Category, flags core.Flags, children ...core.Behavior[*Guard]) core.Behavior[*Guard] {
		return core.Define(kind, "", func(b *core.Builder) core.Logic[*Guard] {
			if b.Declare(category, flags); children != nil {
				core.NewLane(b, children...)
			}
			return core.Logic[*Guard]{Tick: func(*Guard, *core.Context) core.Status { return core.Running }}
		})
	}
	return define("state machine", core.CategoryArbiter, core.FlagLimits,
		define("sequence of goals", 0, 0), define("goal", 0, 0), define("repeat", 0, 0),
		define("on enter", core.CategoryAction, 0), define("state", core.CategoryCondition, 0))
}

// Wide is a tree of more than the given number of nodes, which asks a third of
// them in every tick.
func Wide(nodes int) core.Behavior[*Guard] {
	const perGroup = 20
	var groups []core.Behavior[*Guard]
	for group := 0; group*(3*perGroup+1) < nodes; group++ {
		var branches []core.Behavior[*Guard]
		for i := range perGroup {
			limit := float64(group*perGroup+i+1) / float64(nodes/3)
			below := bt.If(fmt.Sprintf("below %.4f", limit), func(g *Guard) bool { return g.Health < limit })
			branches = append(branches, bt.While(below, Forever(fmt.Sprintf("task %d.%d", group, i))))
		}
		groups = append(groups, bt.Named(fmt.Sprint("group ", group), bt.ReactiveSelector(branches...)))
	}
	return bt.ReactiveSelector(append(groups, Forever("idle"))...)
}
