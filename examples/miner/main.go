// Miner is a flat state machine. A miner digs, banks his gold and sleeps. His
// global state makes him thirsty whatever he does, and after a drink he returns
// to the previous state.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/fsm"
)

// Miner is what the game knows of him.
type Miner struct{ carried, banked, thirst, fatigue int }

func (m *Miner) loaded() bool  { return m.carried >= 3 }
func (m *Miner) broke() bool   { return m.carried == 0 }
func (m *Miner) tired() bool   { return m.fatigue >= 5 }
func (m *Miner) rested() bool  { return m.fatigue <= 0 }
func (m *Miner) thirsty() bool { return m.thirst >= 6 }

func (m *Miner) sweat(*core.Context) { m.thirst++ }

func (m *Miner) dig(c *core.Context) {
	m.carried++
	m.fatigue++
	narrate(c, "digs up a nugget, and has %d", m.carried)
}

func (m *Miner) deposit(c *core.Context) {
	m.banked, m.carried = m.banked+m.carried, 0
	narrate(c, "has %d in the bank", m.banked)
}

func (m *Miner) sleep(c *core.Context) {
	m.fatigue -= 2
	narrate(c, "snores")
}

func (m *Miner) drink(c *core.Context) {
	m.thirst = 0
	narrate(c, "drinks")
}

func narrate(c *core.Context, format string, args ...any) {
	fmt.Printf("%02.0f:00 %s\n", c.Now().Hours(), fmt.Sprintf(format, args...))
}

func say(text string) func(*Miner, *core.Context) {
	return func(_ *Miner, c *core.Context) { narrate(c, "%s", text) }
}

func life() fsm.Def[*Miner] {
	return fsm.New(
		fsm.State("mine", (*Miner).dig).
			Enter(say("goes down the mine")).
			Exit(say("climbs out")).
			When(core.If("loaded", (*Miner).loaded), "bank"),
		fsm.State("bank", (*Miner).deposit).
			When(core.If("tired", (*Miner).tired), "home").
			When(core.If("broke", (*Miner).broke), "mine"),
		fsm.State("home", (*Miner).sleep).
			Enter(say("goes to bed")).
			When(core.If("rested", (*Miner).rested), "mine"),
		fsm.State("saloon", (*Miner).drink).
			Enter(say("heads for the saloon")).
			After(time.Hour, fsm.Previous),
	).
		Update((*Miner).sweat).
		When(core.If("thirsty", (*Miner).thirsty), "saloon")
}

func main() {
	miner := agent.MustCompile(life()).Spawn(&Miner{})
	for range 16 {
		if _, err := miner.Tick(time.Hour); err != nil {
			log.Fatal(err)
		}
	}
}
