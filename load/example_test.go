package load_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load"
)

type Guard struct{ Distance float64 }

func (g *Guard) EnemyDistance() float64 { return g.Distance }
func (g *Guard) Wounded() bool          { return false }
func (g *Guard) Shout(*core.Context)    { fmt.Println("halt!") }

func (g *Guard) Walk(*core.Context) core.Status {
	fmt.Println("walk")
	return core.Running
}

func (g *Guard) Attack(*core.Context) core.Status {
	fmt.Println("attack")
	return core.Running
}

func (g *Guard) Chase(_ *core.Context, speed float64) core.Status {
	g.Distance -= speed
	fmt.Println("chase at", speed)
	return core.Running
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	alarm := core.NewEvent("alarm")

	catalog := load.NewCatalog[*Guard]()
	catalog.Do("pick waypoint", func(*Guard, *core.Context) {})
	catalog.Do("shout", (*Guard).Shout)
	catalog.Action("walk", (*Guard).Walk).In("Moving")
	catalog.Action("attack", (*Guard).Attack)
	load.ActionWith(catalog, "chase", load.NewParam[float64]("speed").Default(3), (*Guard).Chase).Says("Chase at {speed}")
	catalog.Condition("wounded", (*Guard).Wounded)
	load.Sense(catalog, "enemy distance", (*Guard).EnemyDistance)
	catalog.Event(alarm)

	file, err := catalog.Load(os.DirFS("testdata/v1"), "guard.yaml")
	check(err)
	brain, err := file.Brain()
	check(err)
	guard := brain.Spawn(&Guard{Distance: 5})
	check(file.Tune(guard, "patience", 3))

	check(guard.Send(alarm))
	for range 3 {
		_, err = guard.Tick(time.Second)
		check(err)
	}
	// Output:
	// halt!
	// chase at 4
	// attack
	// walk
}

func ExampleCatalog_Define() {
	catalog := load.NewCatalog[*Guard]()
	odds, body := load.NewParam[float64]("odds").Default(0.5), load.Child("do")
	catalog.Define("maybe", func(a *load.Args[*Guard]) core.Behavior[*Guard] {
		return maybe(odds.Key(a), a.Child(body))
	}, odds, body).Says("Start with a chance of {odds}")

	file, err := catalog.Load(fstest.MapFS{"coin.yaml": {Data: []byte(`
wits: 1
behaviors:
  coin: {maybe: 3 / 4, do: idle}
`)}}, "coin.yaml")
	check(err)
	brain, err := file.Brain()
	check(err)
	fmt.Println(brain.Graph().Source, brain.Graph().Params)
	// Output: coin.yaml:4:10 [{sentence Start with a chance of 3 / 4}]
}

func maybe(odds blackboard.Key[float64], child core.Behavior[*Guard]) core.Behavior[*Guard] {
	return bt.StartIf(core.DefineCondition("condition", "lucky", func(b *core.Builder) func(*Guard, *core.Context) bool {
		odds := odds.Bind(b)
		return func(_ *Guard, c *core.Context) bool { return c.Rand().Float64() < odds.Get(c) }
	}), child)
}

func ExampleErrors() {
	_, err := load.NewCatalog[*Guard]().Load(fstest.MapFS{"nap.yaml": {Data: []byte(`
wits: 1
behaviors:
  nap:
    - wiat: 1s
    - wait: 2
`)}}, "nap.yaml")
	fmt.Println(err)
	// Output:
	// nap.yaml:5:7: unknown node "wiat"; did you mean "wait"?
	//         - wiat: 1s
	//           ^
	// nap.yaml:6:13: 2 has no unit; write a duration as in 500ms, 2s or 1m30s, or multiply by 1s
	//         - wait: 2
	//                 ^
}
