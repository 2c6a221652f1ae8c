package blackboard_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

type Archer struct{ name string }

func Example() {
	arrows := blackboard.NewKey[int]("arrows").Default(2)
	target := blackboard.NewKey[string]("target")

	shoot := core.Bind(func(b *core.Builder) core.Behavior[*Archer] {
		arrows, target := arrows.Bind(b), target.Bind(b)
		return bt.Do("shoot", func(_ *Archer, c *core.Context) {
			arrows.Set(c, arrows.Get(c)-1)
			fmt.Println("shoots at", target.Get(c), "and has", arrows.Get(c), "left")
		})
	})
	tree := bt.Sequence(
		blackboard.IsSet[*Archer](target),
		blackboard.Compare[*Archer](arrows, blackboard.Greater, blackboard.Const(0)),
		shoot,
	)
	archer := agent.MustCompile(blackboard.With(tree, arrows, target)).Spawn(&Archer{})

	if err := target.Set(archer, "the apple"); err != nil {
		log.Fatal(err)
	}
	for range 3 {
		if _, err := archer.Tick(time.Second); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// shoots at the apple and has 1 left
	// shoots at the apple and has 0 left
}

func ExampleTeam() {
	focus := blackboard.NewKey[string]("focus").Shared()
	aim := bt.ActionWith("aim", focus, func(a *Archer, _ *core.Context, at string) core.Status {
		fmt.Println(a.name, "aims at", at)
		return core.Running
	})
	brain := agent.MustCompile(blackboard.With(aim, focus))
	left, right := brain.Spawn(&Archer{"left"}), brain.Spawn(&Archer{"right"})

	squad, err := blackboard.NewTeam(focus)
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(squad.Join(left), squad.Join(right), focus.Set(squad, "the gate")); err != nil {
		log.Fatal(err)
	}
	for _, archer := range []*agent.Agent[*Archer]{left, right} {
		if _, err := archer.Tick(time.Second); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// left aims at the gate
	// right aims at the gate
}
