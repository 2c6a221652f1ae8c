package brains

import (
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/lab/arena"
	"github.com/wits-go/wits/think"
)

// enemy holds the enemy that Think has chosen, for the goals below it.
var enemy = blackboard.NewKey[arena.Enemy]("enemy")

// Goals is a goal-driven brain. Think scores a goal for each weapon and each enemy, and pursues
// the most desirable. A dodge is pushed on top of whatever that is, which then carries on.
func Goals() core.Behavior[*Bot] {
	strategy := think.Best(
		getHealth(),
		getWeapon(),
		think.ForEach("attack", (*Bot).Enemies, enemy, urgeToAttack, goals.Plan("kill", planKill)),
		think.Option("investigate", curiosity, goals.Atomic("go to noise", (*Bot).Investigate)),
		think.Option("explore", 0.025, goals.Atomic("wander", (*Bot).Explore)),
	).Every(thinkInterval).Cooldown(noRest).WakeOn(arena.Sighted, arena.Hurt)

	return goals.Agenda("stay alive", blackboard.With(strategy, kHealth),
		goals.Order(arena.Incoming, goals.Now, goals.Atomic("dodge", (*Bot).Dodge)).Unique(),
	)
}

// urgeToAttack grows with the bot's health and firepower, and with the enemy's wounds.
func urgeToAttack(b *Bot, e arena.Enemy) float64 {
	urge := 3 * b.Health() * b.Firepower() * (2 - b.EnemyHealth(e))
	if !b.Sees(e) {
		return urge / 4
	}
	return urge
}

func curiosity(b *Bot) float64 {
	if !b.HeardNoise() {
		return 0
	}
	return 0.5 * b.Health() * b.Firepower()
}

// planKill plans to engage the chosen enemy, after tracking it down if it is out of view.
func planKill(p *goals.Planner[*Bot]) func(*Bot, *core.Context) bool {
	chosen := enemy.Bind(p.Builder)
	pursue := goals.Declare(p, goals.AtomicWith("pursue", enemy, (*Bot).Pursue))
	engage := goals.Declare(p, goals.AtomicWith("engage", enemy, (*Bot).Engage))
	return func(b *Bot, c *core.Context) bool {
		if !b.Sees(chosen.Get(c)) {
			pursue.Add(c)
		}
		return engage.Add(c)
	}
}
