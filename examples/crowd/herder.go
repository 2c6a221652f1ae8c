package main

import (
	"math"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/think"
)

// Herder lives on a strip of pasture with its hut at 0. Its hooks touch no other
// herder, so any number of workers can run them.
type Herder struct {
	at, goal  float64
	fed       float64 // from 0 to 1
	neighbor  core.ID
	meals     uint32
	wolvesMet uint32
}

const (
	pasture = 20 // metres
	walking = 2  // metres a second
	running = 5
)

// wolf carries the place where one was seen.
var wolf = core.NewEventOf[float64]("wolf")

// herderBrain weighs hunger against a day's work, which a wolf can interrupt.
func herderBrain() core.Behavior[*Herder] {
	tend := bt.Repeat(bt.Sequence(
		bt.Do("pick a sheep", pickSheep),
		bt.Action("walk to it", moveAt(walking)),
		bt.Selector(
			bt.Sequence(core.Check("sees tracks", seesTracks), bt.Do("call for help", callForHelp)),
			bt.Wait[*Herder](time.Second),
		),
	))
	chase := bt.ReactiveSelector(
		bt.If("exhausted", func(h *Herder) bool { return h.fed < 0.05 }),
		bt.Sequence(bt.Action("run there", moveAt(running)), bt.Do("scare it off", scare)),
	)
	work := hfsm.New(
		hfsm.Compound("calm",
			hfsm.State("tending", tend).After(20*time.Second, "resting"),
			hfsm.State[*Herder]("resting").After(5*time.Second, "tending"),
		).On(wolf, "alert").Do(headForWolf),
		hfsm.State("alert", chase).OnSuccess("calm"),
	)
	meal := goals.Sequence("have a meal",
		goals.Atomic("walk home", moveAt(walking)).OnActivate(func(h *Herder, _ *core.Context) { h.goal = 0 }),
		goals.Atomic("eat", eat),
	)
	return think.Best(
		think.Option("meal", func(h *Herder) float64 { return 1 - h.fed }, meal).ToCompletion(),
		think.Option("work", 0.6, work),
	).Every(time.Second)
}

func pickSheep(h *Herder, c *core.Context) { h.goal = c.Rand().Between(0, pasture) }

// moveAt returns an action that moves to the goal, which makes hungry.
func moveAt(speed float64) func(*Herder, *core.Context) core.Status {
	return func(h *Herder, c *core.Context) core.Status {
		step, left := float64(speed*c.Delta().Seconds()), h.goal-h.at
		h.fed = max(0, h.fed-float64(step*0.01))
		if math.Abs(left) <= step {
			h.at = h.goal
			return core.Success
		}
		h.at += math.Copysign(step, left)
		return core.Running
	}
}

func seesTracks(_ *Herder, c *core.Context) bool { return c.Rand().IntN(20) == 0 }

func callForHelp(h *Herder, c *core.Context) { agent.Send(c, h.neighbor, wolf.With(h.at)) }

func headForWolf(h *Herder, c *core.Context) { h.goal, _ = wolf.Payload(c) }

func scare(h *Herder, _ *core.Context) { h.wolvesMet++ }

func eat(h *Herder, c *core.Context) core.Status {
	if h.fed += float64(0.25 * c.Delta().Seconds()); h.fed < 1 {
		return core.Running
	}
	h.fed, h.meals = 1, h.meals+1
	return core.Success
}
