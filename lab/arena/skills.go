package arena

import "github.com/wits-go/wits/core"

// Attack fights the bot's Target, as Engage does, and then any other enemy in view. With none
// left in view it succeeds if one has just died, and otherwise fails.
func (b *Bot) Attack(c *core.Context) core.Status {
	if !b.SeesEnemy() && b.slain != [TeamSize]bool{} {
		return core.Success
	}
	return b.Engage(c, b.target)
}

// Engage makes an enemy the bot's target, and strafes at the best range for its weapon while
// it aims with care. It succeeds when that enemy dies, and fails when it is out of view.
func (b *Bot) Engage(_ *core.Context, e Enemy) core.Status {
	if !b.Sees(e) {
		return core.Result(e < noEnemy && b.slain[e])
	}
	b.target = e
	return b.give(order{gait: fight})
}

// Hunt pursues the bot's Target. It succeeds when an enemy is in view, and fails when the bot
// has forgotten them all.
func (b *Bot) Hunt(c *core.Context) core.Status { return b.Pursue(c, b.target) }

// Pursue goes to where an enemy was last seen. It succeeds when that enemy is in view, and
// fails when the bot forgets it: after four seconds, or on finding nobody there.
func (b *Bot) Pursue(_ *core.Context, e Enemy) core.Status {
	if b.Sees(e) || !b.knows(e) {
		return core.Result(b.Sees(e))
	}
	return b.give(order{travel, b.match.level.cellAt(b.memory[e].pos)})
}

// Retreat runs to the item's place that is farthest behind the bot, as seen from its Target. It
// succeeds when the bot knows of no enemy, and fails when it is cornered.
func (b *Bot) Retreat(*core.Context) core.Status {
	if !b.KnowsEnemy() {
		return core.Success
	}
	level := b.match.level
	theirs := level.itemCost[level.cellAt(b.memory[b.target].pos)]
	refuge, best := b.cell, int32(0)
	for i, ours := range level.itemCost[b.cell] {
		if ours < theirs[i] && theirs[i] > best {
			refuge, best = level.sites[i].cell, theirs[i]
		}
	}
	if refuge == b.cell {
		return core.Failure
	}
	return b.give(order{travel, refuge})
}

// Dodge runs from the blast of an incoming rocket. It succeeds when the bot is not InDanger.
func (b *Bot) Dodge(*core.Context) core.Status {
	if !b.danger {
		return core.Success
	}
	return b.give(order{gait: evade})
}

// Investigate goes to the last noise. It succeeds there, and fails if the bot remembers none.
func (b *Bot) Investigate(c *core.Context) core.Status {
	if !b.HeardNoise() {
		return core.Failure
	}
	status := b.GoTo(c, b.noise)
	if status != core.Running {
		b.noiseEnds = 0
	}
	return status
}

// Explore goes to a random place, and succeeds there.
func (b *Bot) Explore(c *core.Context) core.Status {
	level := b.match.level
	if b.wanderGoal == nowhere {
		b.wanderGoal = level.floor[b.dice.IntN(len(level.floor))]
	}
	status := b.GoTo(c, level.center(b.wanderGoal))
	if status != core.Running {
		b.wanderGoal = nowhere
	}
	return status
}

// GoTo takes the shortest path to a place, such as that of a Noise. It succeeds in the place's
// cell, and fails if that is a wall or off the map.
func (b *Bot) GoTo(_ *core.Context, place Vec) core.Status {
	level := b.match.level
	if !level.isFloor(place) {
		return core.Failure
	}
	if goal := level.cellAt(place); goal != b.cell {
		return b.give(order{travel, goal})
	}
	return core.Success
}

// Fetch takes the shortest path to an item. It succeeds when the bot has just picked the item
// up, and fails when it is not there.
func (b *Bot) Fetch(_ *core.Context, item Item) core.Status {
	if !b.available(item) {
		return core.Result(item != noItem && b.collected == item)
	}
	return b.give(order{travel, b.match.level.sites[item].cell})
}

// FetchHealth goes to NearestHealth. It succeeds when the bot has just picked up a health
// pack, and fails when there is none.
func (b *Bot) FetchHealth(c *core.Context) core.Status {
	if b.SupplyOf(b.collected) == HealthPack {
		return core.Success
	}
	return b.Fetch(c, b.nearestHealth)
}

// FetchWeapon goes to NearestWeapon. It succeeds when the bot has just picked up a weapon,
// and fails when there is none.
func (b *Bot) FetchWeapon(c *core.Context) core.Status {
	if b.collected != noItem && b.SupplyOf(b.collected) != HealthPack {
		return core.Success
	}
	return b.Fetch(c, b.nearestWeapon)
}

func (b *Bot) give(o order) core.Status {
	b.order = o
	return core.Running
}
