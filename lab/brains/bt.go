package brains

import (
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

// BT is a behavior tree: a list of priorities, checked from the top on every tick. A branch
// that cannot act fails, and the next one gets its turn. It needs no events and no transitions.
func BT() core.Behavior[*Bot] {
	fetchHealth := bt.Action("fetch health", (*Bot).FetchHealth)
	fetchWeapon := bt.Action("fetch weapon", (*Bot).FetchWeapon)

	survive := bt.ReactiveSelector(
		bt.While(inDanger, bt.Action("dodge", (*Bot).Dodge)),
		bt.While(mustHeal, fetchHealth),
		bt.While(mustArm, fetchWeapon),
	)
	fight := bt.While(seesEnemy, bt.Action("attack", (*Bot).Attack))
	recoverHealth := bt.While(shouldHeal, fetchHealth)
	search := bt.ReactiveSelector(
		bt.While(knowsEnemy, bt.Action("hunt", (*Bot).Hunt)),
		bt.While(heardNoise, bt.Action("investigate", (*Bot).Investigate)),
	)
	roam := bt.ReactiveSelector(fetchWeapon, bt.Action("explore", (*Bot).Explore))

	return bt.ReactiveSelector(
		bt.Named("survive", survive),
		bt.Named("fight", fight),
		bt.Named("recover", recoverHealth),
		bt.Named("search", search),
		bt.Named("roam", roam),
	)
}
