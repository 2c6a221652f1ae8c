package arena

import "math"

// nearEnough is the least that a scaled distance can be, so that scores can divide by it.
const nearEnough = 0.1

// Health returns the bot's health, from 0 to 1.
func (b *Bot) Health() float64 { return b.Stock(HealthPack) }

// Stock returns how much the bot has of a supply, from 0 to 1: its health for HealthPack, and
// its ammunition for a weapon.
func (b *Bot) Stock(s Supply) float64 {
	if s >= supplies {
		return 0
	}
	return float64(float64(b.stock[s]) / float64(supplyRules[s].limit))
}

// Firepower returns the bot's total firepower: 0.1 with only the blaster, and 1 with three
// full weapons.
func (b *Bot) Firepower() float64 {
	return 0.1 + float64(0.3*(b.Stock(Shotgun)+b.Stock(Railgun)+b.Stock(Launcher)))
}

// Armed reports whether the bot has ammunition for anything better than the blaster.
func (b *Bot) Armed() bool { return b.stock[Shotgun]+b.stock[Railgun]+b.stock[Launcher] > 0 }

// InDanger reports whether the bot sees a rocket that will explode near it.
func (b *Bot) InDanger() bool { return b.danger }

// HeardNoise reports whether the bot remembers a noise that it has not yet investigated.
func (b *Bot) HeardNoise() bool { return b.match.now < b.noiseEnds }

// SeesEnemy reports whether any enemy is in view.
func (b *Bot) SeesEnemy() bool { return b.Sees(b.target) }

// KnowsEnemy reports whether any enemy is in view or in memory.
func (b *Bot) KnowsEnemy() bool { return b.target != noEnemy }

// Target returns the enemy that Attack, Hunt and Retreat are about. The bot keeps its target
// while it is in view; otherwise it takes the nearest enemy in view, or else in memory. The
// result means nothing unless KnowsEnemy.
func (b *Bot) Target() Enemy { return b.target }

// Enemies returns the enemies that are in view or in memory. The next call reuses the slice.
func (b *Bot) Enemies() []Enemy {
	known := b.enemyList[:0]
	for e := range noEnemy {
		if b.knows(e) {
			known = append(known, e)
		}
	}
	return known
}

// Sees reports whether an enemy is in view.
func (b *Bot) Sees(e Enemy) bool { return e < noEnemy && b.memory[e].visible }

func (b *Bot) knows(e Enemy) bool { return e < noEnemy && b.match.now < b.memory[e].ends }

// EnemyHealth returns an enemy's health when it was last seen, from 0 to 1. It is 1 for an
// enemy that the bot does not know of.
func (b *Bot) EnemyHealth(e Enemy) float64 {
	if !b.knows(e) {
		return 1
	}
	return float64(b.memory[e].health) / fullHealth
}

// Items returns the items that are there to be taken; every bot knows which these are. The next
// call reuses the slice.
func (b *Bot) Items() []Item {
	there := b.itemList[:0]
	for item := range Item(len(b.match.itemBack)) {
		if b.available(item) {
			there = append(there, item)
		}
	}
	return there
}

func (b *Bot) available(item Item) bool {
	return int(item) < len(b.match.itemBack) && b.match.itemBack[item] <= b.match.now
}

// SupplyOf returns what kind of item this is. For what is no item of this map, it returns
// a value that is none of the supplies.
func (b *Bot) SupplyOf(item Item) Supply {
	if sites := b.match.level.sites; int(item) < len(sites) {
		return sites[item].supply
	}
	return supplies
}

// ItemDistance returns the length of the path to an item, from 0.1 to 1, where 1 is the longest
// path to any item on this map. It is +Inf if the item is not there.
func (b *Bot) ItemDistance(item Item) float64 {
	if !b.available(item) {
		return math.Inf(1)
	}
	level := b.match.level
	return max(nearEnough, float64(level.itemCost[b.cell][item])/float64(level.farthest))
}

// NearestHealth returns the nearest available health pack. If there is none, it returns an
// item whose distance is +Inf and that cannot be fetched.
func (b *Bot) NearestHealth() Item { return b.nearestHealth }

// NearestWeapon is like NearestHealth, for the weapons that the bot is not full of.
func (b *Bot) NearestWeapon() Item { return b.nearestWeapon }

// HealthDistance returns the ItemDistance of NearestHealth.
func (b *Bot) HealthDistance() float64 { return b.ItemDistance(b.nearestHealth) }

// WeaponDistance returns the ItemDistance of NearestWeapon.
func (b *Bot) WeaponDistance() float64 { return b.ItemDistance(b.nearestWeapon) }
