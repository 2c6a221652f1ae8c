package brains

import (
	"github.com/wits-go/wits/lab/arena"
	"github.com/wits-go/wits/load"
)

// Catalog returns the arena's skills, senses and events under the names that brain
// files know them by.
func Catalog() *load.Catalog[*Bot] {
	c := load.NewCatalog[*Bot]()
	addFighting(c)
	addSupplies(c)
	addMoving(c)
	return c
}

func addFighting(c *load.Catalog[*Bot]) {
	const in = "Fighting"
	enemy := load.NewParam[arena.Enemy]("enemy")
	c.Action("attack", (*Bot).Attack).In(in).Says("Fight the enemies in view")
	c.Action("finish off", finishOff).In(in).Says("Fight a badly hurt enemy in view")
	c.Action("hunt", (*Bot).Hunt).In(in).Says("Go after the target until it is in view")
	c.Action("retreat", (*Bot).Retreat).In(in).Says("Run from the target")
	c.Action("dodge", (*Bot).Dodge).In(in).Says("Run from an incoming rocket")
	load.ActionWith(c, "engage", enemy, (*Bot).Engage).In(in).Says("Fight {enemy} while it is in view")
	load.ActionWith(c, "pursue", enemy, (*Bot).Pursue).In(in).Says("Go to where {enemy} was last seen")

	c.Condition("sees enemy", (*Bot).SeesEnemy).In(in).Says("An enemy is in view")
	c.Condition("knows enemy", (*Bot).KnowsEnemy).In(in).Says("An enemy is in view or in memory")
	c.Condition("in danger", (*Bot).InDanger).In(in).Says("A rocket will explode nearby")
	load.ConditionWith(c, "sees", enemy, (*Bot).Sees).In(in).Says("{enemy} is in view")

	load.Sense(c, "target", (*Bot).Target).In(in).Says("The enemy that attack, hunt and retreat are about")
	load.List(c, "enemies", (*Bot).Enemies).In(in).Says("The enemies in view or in memory")
	load.SenseWith(c, "health of", enemy, (*Bot).EnemyHealth).In(in).Says("The health of {enemy} when it was last seen, from 0 to 1")

	c.Event(arena.Sighted).In(in).Says("An enemy has come into view")
	c.Event(arena.Hurt).In(in).Says("The bot has been hit")
	c.Event(arena.Incoming).In(in).Says("A rocket that will explode nearby has come into view")
}

func addSupplies(c *load.Catalog[*Bot]) {
	const in = "Supplies"
	item := load.NewParam[arena.Item]("item")
	c.Action("fetch health", (*Bot).FetchHealth).In(in).Says("Pick up the nearest health pack")
	c.Action("fetch weapon", (*Bot).FetchWeapon).In(in).Says("Pick up the nearest weapon that is not full")
	load.ActionWith(c, "fetch", item, (*Bot).Fetch).In(in).Says("Pick up {item}")

	c.Condition("armed", (*Bot).Armed).In(in).Says("There is ammunition for more than the blaster")
	load.ConditionWith(c, "is weapon", item, func(b *Bot, item arena.Item) bool { return b.SupplyOf(item) != arena.HealthPack }).
		In(in).Says("{item} is a weapon")

	load.Sense(c, "health", (*Bot).Health).In(in).Says("From 0 to 1")
	load.Sense(c, "firepower", (*Bot).Firepower).In(in).Says("From 0.1 with only the blaster to 1 with three full weapons")
	load.Sense(c, "health distance", (*Bot).HealthDistance).In(in).Says("How far the nearest health pack is, from 0.1 to 1; infinite if there is none")
	load.Sense(c, "weapon distance", (*Bot).WeaponDistance).In(in).Says("How far the nearest weapon is that is not full, from 0.1 to 1; infinite if there is none")
	load.List(c, "items", (*Bot).Items).In(in).Says("The items that are there to be taken")
	load.SenseWith(c, "distance to", item, (*Bot).ItemDistance).In(in).Says("How far {item} is, from 0.1 to 1; infinite if it is not there")
	load.SenseWith(c, "kind of", item, (*Bot).SupplyOf).In(in).Says("The supply that {item} gives")
	load.SenseWith(c, "stock of", load.NewParam[arena.Supply]("supply"), (*Bot).Stock).In(in).Says("How much of {supply} the bot has, from 0 to 1")
	load.SenseWith(c, "stock for", item, func(b *Bot, item arena.Item) float64 { return b.Stock(b.SupplyOf(item)) }).
		In(in).Says("How much the bot has of what {item} gives, from 0 to 1")

	load.Named(c, "health pack", arena.HealthPack).In(in).Says("A supply")
	load.Named(c, "shotgun", arena.Shotgun).In(in).Says("A supply")
	load.Named(c, "railgun", arena.Railgun).In(in).Says("A supply")
	load.Named(c, "launcher", arena.Launcher).In(in).Says("A supply")
}

func addMoving(c *load.Catalog[*Bot]) {
	const in = "Moving"
	c.Action("explore", (*Bot).Explore).In(in).Says("Go to a random place")
	c.Action("investigate", (*Bot).Investigate).In(in).Says("Go to the last noise")
	load.ActionWith(c, "go to", load.NewParam[arena.Vec]("place"), (*Bot).GoTo).In(in).Says("Go to {place}")
	c.Condition("heard noise", (*Bot).HeardNoise).In(in).Says("There is a noise to investigate")
	load.EventOf(c, arena.Noise).In(in).Says("An unseen enemy has fired; the payload is the place")
}
