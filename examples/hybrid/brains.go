package main

import (
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/fsm"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/think"
)

const infirmary = 2

// guardBrain has each technique do what it is best at: Think weighs needs, a
// goal runs an errand, a machine keeps track of the mode, and trees act in each.
func guardBrain() core.Behavior[*Person] {
	patrol := bt.Repeat(bt.Sequence(
		bt.Action("walk east", walkTo(3)),
		bt.Action("walk west", walkTo(0)),
	))
	approach := bt.Action("run there", func(p *Person, c *core.Context) core.Status { return walkTo(p.post)(p, c) })
	search := bt.Sequence(bt.Wait[*Person](2*time.Second), bt.Do("report", func(p *Person, c *core.Context) {
		p.say(c, "finds only a fox, and reports back")
		agent.Send(c, p.caller, allClear)
	}))
	duty := hfsm.New(
		hfsm.State("calm", patrol).On(intruder, "alert").Do(takeCall),
		hfsm.Compound("alert",
			hfsm.State("approach", approach).OnSuccess("search"),
			hfsm.State("search", search).OnSuccess("calm"),
		).After(time.Minute, "calm"),
	)
	heal := goals.Sequence("get patched up",
		goals.Atomic("limp to the infirmary", walkTo(infirmary)),
		goals.Atomic("bandage", bandage),
	)
	return think.Best(
		think.Option("heal", func(p *Person) float64 { return 1 - p.health }, heal).ToCompletion(),
		think.Option("duty", 0.5, duty).Resumable(), // it goes on where it was
	).WakeOn(arrow)
}

// lookoutBrain only waits for events, so it sleeps in between.
func lookoutBrain() core.Behavior[*Person] {
	return fsm.New(
		fsm.State[*Person]("watching").On(rustle, "worried").Do(raiseAlarm),
		fsm.State[*Person]("worried").On(allClear, "watching").Do(func(p *Person, c *core.Context) {
			p.say(c, "hears the all clear")
		}),
	)
}

func raiseAlarm(p *Person, c *core.Context) {
	place, _ := rustle.Payload(c)
	p.say(c, "calls the guards to", place)
	agent.Send(c, guards, intruder.With(place))
}

func takeCall(p *Person, c *core.Context) {
	p.post, _ = intruder.Payload(c)
	p.caller = c.Sender()
	p.say(c, "is called to", p.post)
}

func walkTo(place int) func(*Person, *core.Context) core.Status {
	return func(p *Person, _ *core.Context) core.Status {
		if p.at == place {
			return core.Success
		}
		p.at += min(max(place-p.at, -1), 1)
		return core.Running
	}
}

func bandage(p *Person, c *core.Context) core.Status {
	if p.health = min(1, p.health+0.4); p.health < 1 {
		return core.Running
	}
	p.say(c, "is whole again")
	return core.Success
}
