package bt_test

import (
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

type Dog struct{ smellsFood bool }

func (d *Dog) SmellsFood() bool { return d.smellsFood }

func say(text string) func(*Dog, *core.Context) {
	return func(_ *Dog, c *core.Context) { fmt.Println(c.Now(), text) }
}

func keepOn(*Dog, *core.Context) core.Status { return core.Running }

// live ticks an agent once a second.
func live(a *agent.Agent[*Dog], seconds int) {
	for range seconds {
		if _, err := a.Tick(time.Second); err != nil {
			log.Fatal(err)
		}
	}
}

func Example() {
	nap := bt.Action("nap", keepOn).
		OnStart(say("lies down")).
		OnStop(func(_ *Dog, c *core.Context, reason core.Status) { fmt.Println(c.Now(), "nap", reason) })
	tree := bt.ReactiveSelector(
		bt.Sequence(
			bt.If("smells food", (*Dog).SmellsFood),
			bt.Wait[*Dog](2*time.Second),
			bt.Do("eat", say("eats")),
		),
		nap,
	)

	dog := agent.MustCompile(tree).Spawn(&Dog{})
	live(dog, 2)
	dog.Value().smellsFood = true
	live(dog, 3)
	// Output:
	// 1s lies down
	// 3s nap aborted
	// 5s eats
}

func ExampleObserve() {
	intruder := blackboard.NewKey[string]("intruder")
	bark := bt.ActionWith("bark", intruder, func(_ *Dog, _ *core.Context, at string) core.Status {
		fmt.Println("barks at", at)
		return core.Running
	})
	tree := bt.Selector(
		bt.Observe(blackboard.IsSet[*Dog](intruder), bt.Both, bark),
		bt.Action("nap", keepOn).OnStart(say("lies down")),
	)

	dog := agent.MustCompile(blackboard.With(tree, intruder)).Spawn(&Dog{})
	live(dog, 3)
	if err := intruder.Set(dog, "the postman"); err != nil {
		log.Fatal(err)
	}
	live(dog, 1)
	// Output:
	// 1s lies down
	// barks at the postman
}

func ExampleLibrary() {
	toy := blackboard.NewKey[string]("toy")
	var tricks bt.Library[*Dog]
	err := tricks.Load("garden", bt.Trees[*Dog]{
		"fetch": bt.ActionWith("bring", toy, func(_ *Dog, _ *core.Context, toy string) core.Status {
			fmt.Println("brings the", toy)
			return core.Success
		}),
	})
	if err != nil {
		log.Fatal(err)
	}
	favorite := blackboard.NewKey[string]("favorite").Default("ball")
	tree := bt.Sequence(
		tricks.Call("fetch", toy.From(favorite)),
		tricks.Call("fetch", toy.From(blackboard.Const("stick"))),
	)

	live(agent.MustCompile(blackboard.With(tree, favorite)).Spawn(&Dog{}), 1)
	// Output:
	// brings the ball
	// brings the stick
}
