package load_test

import (
	"fmt"
	"testing/fstest"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load"
)

// Senses and conditions that take the context can read the world of an entity ID.
func ExampleFunc_world() {
	type Entity uint32
	type Level struct{ positions []float64 }

	catalog := load.NewCatalog[Entity]()
	load.Func(catalog, "position", func(e Entity, c *core.Context) float64 {
		return agent.World[*Level](c).positions[e]
	})
	catalog.Behavior("outside", core.Check("outside", func(e Entity, c *core.Context) bool {
		return agent.World[*Level](c).positions[e] >= 0
	}))
	catalog.Do("step", func(e Entity, c *core.Context) { agent.World[*Level](c).positions[e]++ })

	const source = "wits: 1\nbehaviors:\n  main:\n    sequence: [{if: outside and position < 10}, step]\n"
	file, err := catalog.Load(fstest.MapFS{"walker.yaml": {Data: []byte(source)}}, "walker.yaml")
	check(err)
	brain, err := file.Brain()
	check(err)

	level, crowd := &Level{positions: []float64{-1, 0, 10}}, agent.NewCrowd[Entity]()
	crowd.SetWorld(level)
	for e := range Entity(3) {
		crowd.Spawn(brain, e)
	}
	check(crowd.Tick(time.Second))
	fmt.Println(level.positions)
	// Output: [-1 1 10]
}
