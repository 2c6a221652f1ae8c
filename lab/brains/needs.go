package brains

import (
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/lab/arena"
	"github.com/wits-go/wits/think"
)

// Goals and Hybrid have these settings and options in common.
const (
	// thinkInterval can be long, because events wake the arbiter for whatever is urgent.
	thinkInterval = 250 * time.Millisecond
	// noRest lets a goal that has failed be chosen again at once: what cannot be done scores 0.
	noRest = 0
)

// kHealth is how much a health pack matters. As a key, it can be tuned while a bot plays.
var kHealth = blackboard.NewKey[float64]("k health").Default(0.2)

// getHealth scores k·(1−health)/distance, for the nearest pack.
func getHealth() think.Choice[*Bot] {
	return think.Option("get health", think.Need(kHealth, (*Bot).Health, (*Bot).HealthDistance),
		goals.Atomic("fetch health", (*Bot).FetchHealth))
}

// getWeapon is scored once for each item, so a far weapon that the bot lacks can beat a near
// one that it has.
func getWeapon() think.Choice[*Bot] {
	item := blackboard.NewKey[arena.Item]("item")
	return think.ForEach("get weapon", (*Bot).Items, item, needForWeapon,
		goals.AtomicWith("fetch weapon", item, (*Bot).Fetch))
}

// needForWeapon is k·health·(1−ammunition)/distance, or 0 for an item that is no weapon.
func needForWeapon(b *Bot, item arena.Item) float64 {
	supply := b.SupplyOf(item)
	if supply == arena.HealthPack {
		return 0
	}
	k := 0.1
	if !b.Armed() {
		k = 0.3
	}
	return k * b.Health() * (1 - b.Stock(supply)) / b.ItemDistance(item)
}
