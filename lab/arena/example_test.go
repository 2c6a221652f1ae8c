package arena_test

import (
	"fmt"
	"log"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/lab/arena"
)

// One match, tick by tick: a brain that arms itself against one that only wanders.
func Example() {
	explore := bt.Action("explore", (*arena.Bot).Explore)
	soldier := bt.ReactiveSelector(
		bt.While(bt.If("armed", (*arena.Bot).Armed), bt.Action("attack", (*arena.Bot).Attack)),
		bt.Action("fetch weapon", (*arena.Bot).FetchWeapon),
		explore,
	)
	game := arena.Maps()[0].Start(1, [2]*agent.Brain[*arena.Bot]{
		agent.MustCompile(soldier), agent.MustCompile(explore),
	})
	for playing := true; playing; playing = game.Advance() {
		for side := range 2 {
			if _, err := game.Decide(side); err != nil {
				log.Fatal(err)
			}
		}
	}
	fmt.Println("kills:", game.Score())
	// Output: kills: [19 6]
}
