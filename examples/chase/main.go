// Chase shows priorities in a behavior tree: a monster dies if it must, attacks
// if it can, and otherwise chases its target. The reactive selector checks the
// branches above the running one on every tick, and interrupts it.
package main

import (
	"fmt"
	"log"
	"math"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

// Creature stands somewhere along a corridor.
type Creature struct {
	name     string
	position float64
	health   int
}

func (m *Creature) dead() bool { return m.health <= 0 }

func (m *Creature) inRangeOf(other *Creature) bool { return math.Abs(other.position-m.position) <= 1 }

var target = blackboard.NewKey[*Creature]("target")

// chase is a leaf with two parameters, each a key or a constant.
func chase(whom blackboard.Key[*Creature], speed blackboard.Key[float64]) core.Behavior[*Creature] {
	return core.Bind(func(b *core.Builder) core.Behavior[*Creature] {
		whom, speed := whom.Bind(b), speed.Bind(b)
		return bt.Action("chase", func(m *Creature, c *core.Context) core.Status {
			gap, stride := whom.Get(c).position-m.position, speed.Get(c)*c.Delta().Seconds()
			m.position += math.Copysign(min(stride, math.Abs(gap)-1), gap)
			say(c, "the %s runs to %g", m.name, m.position)
			return core.Running
		}).OnStop(func(_ *Creature, c *core.Context, why core.Status) { say(c, "the chase is %v", why) })
	})
}

func face(m *Creature, c *core.Context, prey *Creature) core.Status {
	say(c, "the %s faces the %s", m.name, prey.name)
	return core.Success
}

func strike(m *Creature, c *core.Context, prey *Creature) core.Status {
	prey.health--
	say(c, "the %s strikes, and the %s has %d health left", m.name, prey.name, prey.health)
	return core.Success
}

// roar and fall are start hooks.
func roar(m *Creature, c *core.Context) { say(c, "the %s roars", m.name) }
func fall(m *Creature, c *core.Context) { say(c, "the %s dies", m.name) }

func lieStill(*Creature, *core.Context) core.Status { return core.Running }

func say(c *core.Context, format string, args ...any) {
	fmt.Printf("%3v %s\n", c.Now(), fmt.Sprintf(format, args...))
}

func main() {
	tree := bt.ReactiveSelector(
		bt.Sequence(bt.If("dead", (*Creature).dead), bt.Action("die", lieStill).OnStart(fall)),
		bt.While(blackboard.If("in range", target, (*Creature).inRangeOf), bt.Sequence(
			bt.ActionWith("face", target, face).OnStart(roar),
			bt.Delay(2*time.Second, bt.ActionWith("strike", target, strike)),
		)),
		bt.While(blackboard.IsSet[*Creature](target), chase(target, blackboard.Const(2.0))),
	)
	brain, err := agent.Compile(blackboard.With(tree, target))
	if err != nil {
		log.Fatal(err)
	}

	knight, troll := &Creature{"knight", 5, 3}, &Creature{"troll", 0, 1}
	monster := brain.Spawn(troll)
	if err := target.Set(monster, knight); err != nil {
		log.Fatal(err)
	}
	for second := 1; !troll.dead(); second++ {
		switch second {
		case 7:
			fmt.Println("    the knight backs away before the next blow lands")
			knight.position = 10
		case 9:
			fmt.Println("    the knight shoots")
			troll.health--
		}
		if _, err := monster.Tick(time.Second); err != nil {
			log.Fatal(err)
		}
	}
}
