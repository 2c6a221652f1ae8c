// Healthpack shows Think. Two soldiers share one brain and differ only in k, how
// much they care for their health. Each chooses between healing, reloading and
// attacking. It prints their scores, and counts how often they change their minds
// with and without a margin.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/think"
)

const (
	cautious, reckless = 0.6, 0.1
	frame              = 100 * time.Millisecond
)

var k = blackboard.NewKey[float64]("k")

func mind(margin float64) core.Behavior[*Soldier] {
	attack := think.Consider(0.8,
		think.Sense("health", (*Soldier).Health).Curve(0, 1, think.Polynomial(0.5)),
		think.Sense("ammo", (*Soldier).Ammo).Curve(0, 0.5, think.Linear(1, 0)),
	)
	empty := think.Sense("ammo", (*Soldier).Ammo).Curve(1, 0, think.Polynomial(4))
	heal := goals.Sequence("get health", goals.Atomic("go to pack", goToPack), goals.Atomic("use it", usePack))
	return blackboard.With(think.Best(
		think.Option("heal", think.Need(k, (*Soldier).Health, (*Soldier).PackDistance), heal),
		think.Option("reload", empty, goals.Atomic("reload", reload)),
		think.Option("attack", attack, goals.Atomic("shoot", shoot)),
	).Margin(margin), k)
}

// fight runs a soldier for the given time, and tells of each change of mind.
func fight(brain *agent.Brain[*Soldier], care float64, length time.Duration, changed func(think.Explanation)) {
	soldier := brain.Spawn(&Soldier{health: 1, ammo: 1, packDistance: front})
	soldier.Seed(1)
	if err := k.Set(soldier, care); err != nil {
		log.Fatal(err)
	}
	soldier.Observe(think.Explain(func(e think.Explanation) {
		if !e.Stayed {
			changed(e)
		}
	}))
	for range length / frame {
		soldier.Value().glance(soldier.Context().Rand())
		if _, err := soldier.Tick(frame); err != nil {
			log.Fatal(err)
		}
	}
}

func main() {
	steady, dithering := agent.MustCompile(mind(think.DefaultMargin)), agent.MustCompile(mind(0))
	for _, soldier := range []struct {
		name string
		k    float64
	}{{"cautious", cautious}, {"reckless", reckless}} {
		fmt.Printf("The %s soldier, with k = %v:\n", soldier.name, soldier.k)
		fight(steady, soldier.k, 50*time.Second, func(e think.Explanation) { fmt.Println(e) })

		var with, without int
		fight(steady, soldier.k, 10*time.Minute, func(think.Explanation) { with++ })
		fight(dithering, soldier.k, 10*time.Minute, func(think.Explanation) { without++ })
		fmt.Printf("In ten minutes it switches %d times with a margin, and %d times without.\n", with, without)
	}
}
