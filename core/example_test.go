package core_test

import (
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

// InTurn is a composite that runs the next of its children each time it is run.
func InTurn[T any](children ...core.Behavior[T]) core.Behavior[T] {
	return core.Define("in turn", "", func(b *core.Builder) core.Logic[T] {
		if len(children) == 0 {
			b.Errorf("there is nothing to take turns")
		}
		lane := core.NewLane(b, children...)
		turns := core.NewLastingSlot[uint](b, "turns")
		return core.Logic[T]{
			Tick: func(v T, c *core.Context) core.Status {
				child, running := lane.Current(c)
				if !running {
					child = int(*turns.Of(c) % uint(lane.Len()))
					*turns.Of(c)++
				}
				return lane.Run(v, c, child)
			},
		}
	})
}

type Boxer struct{}

func ExampleDefine() {
	punch := func(name string) core.Behavior[*Boxer] {
		return bt.Do(name, func(*Boxer, *core.Context) { fmt.Println(name) })
	}
	boxer := agent.MustCompile(InTurn(punch("jab"), punch("hook"))).Spawn(&Boxer{})
	for range 3 {
		if _, err := boxer.Tick(time.Second); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// jab
	// hook
	// jab
}

func ExampleObserver() {
	bell := core.NewEventOf[int]("bell")
	boxer := agent.MustCompile(bt.WaitFor[*Boxer](bell)).Spawn(&Boxer{})
	boxer.Observe(func(n core.Note) { fmt.Println(n) })

	if err := boxer.Send(bell.With(12)); err != nil {
		log.Fatal(err)
	}
	if _, err := boxer.Tick(time.Second); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0s started wait for bell
	// 0s received bell 12
	// 0s consumed wait for bell bell
	// 1s stopped wait for bell success
	// 1s ticked success
}
