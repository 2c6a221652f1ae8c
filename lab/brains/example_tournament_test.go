package brains_test

import (
	"context"
	"fmt"
	"log"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/lab"
	"github.com/wits-go/wits/lab/arena"
	"github.com/wits-go/wits/lab/brains"
)

// A brain of your own against a built-in one, on every map of the arena.
func Example_tournament() {
	brawler := bt.ReactiveSelector(
		bt.Action("attack", (*arena.Bot).Attack),
		bt.Action("fetch weapon", (*arena.Bot).FetchWeapon),
		bt.Action("explore", (*arena.Bot).Explore),
	)
	tournament := lab.Tournament[*arena.Bot]{
		Entrants: []lab.Entrant[*arena.Bot]{
			{Name: "brawler", Brain: agent.MustCompile(brawler)},
			{Name: "random", Brain: agent.MustCompile(brains.Random())},
		},
		Worlds:  arena.Maps(),
		Matches: 20,
	}
	results, err := tournament.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range results.Standings() {
		fmt.Printf("%s won %d of %d\n", s.Name, s.Wins, s.Played())
	}
	// Output:
	// brawler won 18 of 20
	// random won 1 of 20
}
