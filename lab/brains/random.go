package brains

import (
	"time"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

// Random is the baseline. It consults no sense: it picks at random among the skills that can be
// used, and keeps at that one for up to two seconds.
func Random() core.Behavior[*Bot] {
	return bt.Repeat(bt.Timeout(2*time.Second, bt.RandomSelector(
		bt.Action("attack", (*Bot).Attack),
		bt.Action("hunt", (*Bot).Hunt),
		bt.Action("retreat", (*Bot).Retreat),
		bt.Action("dodge", (*Bot).Dodge),
		bt.Action("investigate", (*Bot).Investigate),
		bt.Action("explore", (*Bot).Explore),
		bt.Action("fetch health", (*Bot).FetchHealth),
		bt.Action("fetch weapon", (*Bot).FetchWeapon),
	)))
}
