// Guard is a hierarchical state machine with one tree in each state. An alarm
// interrupts the patrol, which afterwards carries on where it left off.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
)

// Guard walks along a wall. Places are counted in paces from the gate.
type Guard struct{ at, intruder, blows int }

// alarm carries the intruder's place.
var alarm = core.NewEventOf[int]("alarm")

func (g *Guard) inReach() bool { return g.at == g.intruder }

func (g *Guard) stepToward(place int) core.Status {
	g.at += min(max(place-g.at, -1), 1)
	return core.Until(g.at == place)
}

func (g *Guard) listen(c *core.Context) {
	g.intruder, _ = alarm.Payload(c)
	narrate(g, c, fmt.Sprint("hears an alarm at ", g.intruder))
}

func (g *Guard) chase(c *core.Context) core.Status {
	status := g.stepToward(g.intruder)
	narrate(g, c, "runs")
	return status
}

func (g *Guard) strike(c *core.Context) core.Status {
	g.blows++
	narrate(g, c, "strikes")
	return core.Until(g.blows == 2)
}

func narrate(g *Guard, c *core.Context, text string) {
	fmt.Printf("%3v at %d: %s\n", c.Now(), g.at, text)
}

func say(text string) func(*Guard, *core.Context) {
	return func(g *Guard, c *core.Context) { narrate(g, c, text) }
}

func walkTo(name string, place int) core.Behavior[*Guard] {
	return bt.Action("walk to the "+name, func(g *Guard, _ *core.Context) core.Status { return g.stepToward(place) }).
		OnStart(say("sets off for the " + name)).
		OnSuspend(say("breaks off the walk to the " + name)).
		OnResume(say("carries on to the " + name))
}

func duty() hfsm.Def[*Guard] {
	patrol := bt.Sequence(walkTo("well", 2), walkTo("tower", 6), walkTo("gate", 0))
	fight := bt.Sequence(
		bt.Selector(bt.If("in reach", (*Guard).inReach), bt.Action("chase", (*Guard).chase)),
		bt.Action("strike", (*Guard).strike),
	)
	search := bt.Do("look around", say("looks for others"))

	return hfsm.New(
		hfsm.State("calm", bt.Resumable(patrol)).
			On(alarm, "alert").Do((*Guard).listen),
		hfsm.Compound("alert",
			hfsm.State("fight", fight).OnSuccess("search"),
			hfsm.State("search", search).After(3*time.Second, "calm"),
		).Enter(say("draws a sword")).Exit(say("puts the sword away")),
	)
}

func main() {
	guard := agent.MustCompile(duty()).Spawn(&Guard{})
	for second := range 18 {
		if second == 3 {
			if err := guard.Send(alarm.With(1)); err != nil {
				log.Fatal(err)
			}
		}
		if _, err := guard.Tick(time.Second); err != nil {
			log.Fatal(err)
		}
	}
}
