package brains

import (
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/lab/arena"
	"github.com/wits-go/wits/think"
)

// Hybrid gives each technique the job that suits it. Think weighs the bot's needs against its
// duty, goals meet the needs, a hierarchical machine knows what kind of trouble the bot is in,
// and a tree in each state deals with that.
func Hybrid() core.Behavior[*Bot] {
	readiness := think.Consider(2.0,
		think.Sense("alarm", alarm),
		think.Sense("health", (*Bot).Health),
		// Nearly a step: what counts is having anything better than the blaster.
		think.Sense("firepower", (*Bot).Firepower).Curve(0.1, 0.12, think.Linear(0.95, 0.05)),
	)
	mind := think.Best(
		think.Option("dodge", danger, goals.Atomic("sidestep", (*Bot).Dodge)).Rank(1),
		getHealth(),
		getWeapon(),
		think.Option("duty", readiness, duty()),
	).Every(thinkInterval).Cooldown(noRest).WakeOn(arena.Incoming, arena.Sighted, arena.Hurt)
	return blackboard.With(mind, kHealth)
}

// duty is the machine. Each parent state holds the way out that its children have in common.
func duty() core.Behavior[*Bot] {
	patrol := bt.ReactiveSelector(
		bt.Action("stock up", (*Bot).FetchWeapon),
		bt.Action("explore", (*Bot).Explore),
	)
	investigate := bt.Sequence(
		bt.Action("go to noise", (*Bot).Investigate),
		bt.Timeout(time.Second, bt.Action("look around", (*Bot).Explore)),
	)
	fight := bt.ReactiveSelector(
		bt.Action("finish off", finishOff),
		bt.Action("attack", (*Bot).Attack),
	)
	chase := bt.Action("hunt", (*Bot).Hunt)

	return hfsm.New(
		hfsm.Compound("calm",
			hfsm.State("patrol", patrol).When(heardNoise, "investigate"),
			hfsm.State("investigate", investigate).OnDone("patrol"),
		).When(knowsEnemy, "combat"),
		hfsm.Compound("combat",
			hfsm.State("fight", fight).OnFailure("chase"),
			hfsm.State("chase", chase).When(seesEnemy, "fight"),
		).When(core.Not(knowsEnemy), "calm"),
	)
}

// finishOff engages an enemy in view that is badly hurt, and fails if there is none.
func finishOff(b *Bot, c *core.Context) core.Status {
	for _, e := range b.Enemies() {
		if b.Sees(e) && b.EnemyHealth(e) <= 0.6 {
			return b.Engage(c, e)
		}
	}
	return core.Failure
}

// alarm says how much the bot's duty calls for it.
func alarm(b *Bot) float64 {
	switch {
	case b.SeesEnemy():
		return 1
	case b.KnowsEnemy() || b.HeardNoise():
		return 0.2
	}
	return 0.04
}

func danger(b *Bot) float64 {
	if b.InDanger() {
		return 1
	}
	return 0
}
