package agent_test

import (
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

type Entity uint32

// Level is a world of components, indexed by entity.
type Level struct {
	positions, speeds []float64
	restTimes         []time.Duration
}

func move(e Entity, c *core.Context) core.Status {
	level := agent.World[*Level](c)
	level.positions[e] += float64(level.speeds[e] * c.Delta().Seconds())
	return core.Running
}

// In an entity component system the user's value is the entity, and one brain serves
// any number of worlds.
func ExampleWorld() {
	arrived := core.Check("arrived", func(e Entity, c *core.Context) bool {
		return agent.World[*Level](c).positions[e] >= 10
	})
	restTime := blackboard.Func("rest time", func(e Entity, c *core.Context) time.Duration {
		return agent.World[*Level](c).restTimes[e]
	})
	brain := agent.MustCompile(bt.Sequence(
		bt.Wait[Entity](restTime),
		bt.ReactiveSelector(arrived, bt.Action("move", move)),
	))

	for _, level := range []*Level{
		{positions: []float64{0, 0}, speeds: []float64{1, 5}, restTimes: []time.Duration{0, 0}},
		{positions: []float64{0, 0}, speeds: []float64{2, 2}, restTimes: []time.Duration{0, time.Hour}},
	} {
		crowd := agent.NewCrowd[Entity]()
		crowd.SetWorld(level)
		for e := range Entity(2) {
			crowd.Spawn(brain, e)
		}
		pass(crowd, 4)
		fmt.Println(level.positions)
	}
	// Output:
	// [4 10]
	// [8 0]
}

func ExampleAgent_SetWorld() {
	level := &Level{positions: []float64{0}, speeds: []float64{3}}
	runner := agent.MustCompile(bt.Action("move", move)).Spawn(0)
	runner.SetWorld(level)
	if _, err := runner.Tick(time.Second); err != nil {
		log.Fatal(err)
	}
	fmt.Println(level.positions)
	// Output: [3]
}
