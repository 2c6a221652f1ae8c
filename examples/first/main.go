// First is the README's program: trees inside a machine, next to a goal, under Think.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/think"
)

// Guard is the game's own type. The brain calls its methods.
type Guard struct{ health, enemy, pack float64 }

func (g *Guard) inRange() bool         { return g.enemy <= 1 }
func (g *Guard) condition() float64    { return g.health }
func (g *Guard) packDistance() float64 { return g.pack }

// act returns a step that says what it does, and succeeds when done says so.
func act(what string, done func(*Guard) bool) func(*Guard, *core.Context) core.Status {
	return func(g *Guard, c *core.Context) core.Status {
		fmt.Println(c.Now(), what)
		return core.Until(done(g))
	}
}

var (
	walk     = act("walks", func(*Guard) bool { return false })
	chase    = act("chases", func(g *Guard) bool { g.enemy--; return false })
	attack   = act("attacks, and is hit", func(g *Guard) bool { g.health -= 0.4; return true })
	goToPack = act("runs to the pack", func(g *Guard) bool { g.pack--; return g.pack <= 0 })
	usePack  = act("heals", func(g *Guard) bool { g.health = 1; return true })
)

func main() {
	alarm := core.NewEvent("alarm")
	fight := bt.ReactiveSelector(
		bt.Sequence(bt.If("in range", (*Guard).inRange), bt.Action("attack", attack)),
		bt.Action("chase", chase),
	)
	duty := hfsm.New(
		hfsm.State("calm", bt.Action("walk", walk)).On(alarm, "alert"),
		hfsm.State("alert", fight).After(10*time.Second, "calm"),
	)
	heal := goals.Sequence("get health", goals.Atomic("go to pack", goToPack), goals.Atomic("use it", usePack))

	brain, err := agent.Compile(think.Best(
		// Need scores k·(1−health)/distance.
		think.Option("heal", think.Need(0.2, (*Guard).condition, (*Guard).packDistance), heal),
		think.Option("duty", 0.05, duty),
	))
	if err != nil {
		log.Fatal(err)
	}

	guard := brain.Spawn(&Guard{health: 1, enemy: 2, pack: 2})
	for second := range 7 {
		if _, err := guard.Tick(time.Second); err != nil {
			log.Fatal(err)
		}
		if second == 0 {
			if err := guard.Send(alarm); err != nil {
				log.Fatal(err)
			}
		}
	}
}
