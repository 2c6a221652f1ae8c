// Sword shows goals. To buy a sword, a hero gets gold from the mine and takes it
// to the smithy. A blocked road forces a replan, and a monster interrupts the
// errand, which then resumes. The goal stack is printed whenever it changes.
package main

import (
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
)

var (
	monster = core.NewEvent("monster")
	road    = blackboard.NewKey[Road]("road")
)

// travel asks for a path and follows it, with one subgoal for each road. If one
// fails, it asks for another path.
func travel(finder *Pathfinder, place string) core.Behavior[*Hero] {
	ask := func(h *Hero, _ *core.Context, ticket core.Ticket[[]Road]) {
		finder.requests = append(finder.requests, request{h.at, place, h.blocked, ticket})
	}
	remember := func(h *Hero, _ *core.Context, path []Road) { h.path = path }
	return goals.Sequence("go to the "+place,
		core.Await("plan a path", ask, remember),
		goals.ForEach("follow the path", (*Hero).Path, road, goals.AtomicWith("walk", road, walk)),
	).Replans(3)
}

func quest(finder *Pathfinder) core.Behavior[*Hero] {
	buySword := goals.Sequence("buy a sword",
		goals.Sequence("get gold", travel(finder, "mine"), goals.Atomic("pick up a nugget", pickUpNugget)),
		travel(finder, "smithy"),
		goals.Atomic("pay the smith", paySmith),
	).OnResume(func(_ *Hero, c *core.Context) { say(c, "goes back to the errand") })

	return goals.Agenda("hero", buySword, goals.Order(monster, goals.Now, goals.Stateful("fight", fight)))
}

func main() {
	finder := new(Pathfinder)
	hero := agent.MustCompile(quest(finder)).Spawn(&Hero{at: "village"})

	shown := ""
	for status := core.Running; status == core.Running; {
		if hero.Context().Now() == 8*time.Second {
			say(hero.Context(), "a monster attacks")
			check(hero.Send(monster))
		}
		var err error
		status, err = hero.Tick(time.Second)
		check(err)
		finder.Work()

		if stack := goals.StackOf(hero).String(); stack != shown {
			show(hero.Context().Now(), stack)
			shown = stack
		}
	}
	fmt.Println("has a sword:", hero.Value().hasSword)
}

func show(now time.Duration, stack string) {
	margin := fmt.Sprintf("%4v  ┌ ", now)
	for line := range strings.Lines(stack) {
		fmt.Print(margin, line)
		margin = "      │ "
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
