// Breakin shows failure and reuse in behavior trees. A burglar breaks into two
// buildings with one subtree, which tries the door, a key and the window in
// turn. Then he finds a safe place and walks there, which can fail on the way.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

// Building is something to break into.
type Building struct {
	name                string
	locked, keyUnderMat bool
}

// Hideout is a safe place, if the way there is open.
type Hideout struct {
	name    string
	blocked bool
}

// Burglar knows some hideouts, nearest first.
type Burglar struct{ hideouts []Hideout }

var (
	// building is the subtree's parameter. Each call says which key it stands for.
	building = blackboard.NewKey[*Building]("building")
	bakery   = blackboard.NewKey[*Building]("bakery")
	bank     = blackboard.NewKey[*Building]("bank")
	hideout  = blackboard.NewKey[Hideout]("hideout")
)

// attempt is an action on the building that tells how it went.
func attempt(name string, works func(*Building) bool) core.Behavior[*Burglar] {
	return bt.ActionWith(name, building, func(_ *Burglar, _ *core.Context, b *Building) core.Status {
		result := core.Result(works(b))
		fmt.Printf("%s: %s: %v\n", b.name, name, result)
		return result
	})
}

func breakIn() core.Behavior[*Burglar] {
	always := func(*Building) bool { return true }
	openDoor := attempt("open the door", func(b *Building) bool { return !b.locked })
	return bt.Sequence(
		bt.Selector(
			openDoor,
			bt.Sequence(
				attempt("look for a key", func(b *Building) bool { return b.keyUnderMat }),
				attempt("unlock the door", func(b *Building) bool {
					b.locked = false
					return true
				}),
				openDoor,
			),
			attempt("smash the window", always),
		),
		attempt("go inside", always),
	)
}

func (b *Burglar) nextHideout(*core.Context) (Hideout, bool) {
	if len(b.hideouts) == 0 {
		return Hideout{}, false
	}
	next := b.hideouts[0]
	b.hideouts = b.hideouts[1:]
	fmt.Println("heads for the", next.name)
	return next, true
}

func getAway() core.Behavior[*Burglar] {
	walk := bt.ActionWith("walk there", hideout, func(_ *Burglar, _ *core.Context, to Hideout) core.Status {
		if to.blocked {
			fmt.Println("police block the way to the", to.name)
			return core.Failure
		}
		fmt.Println("reaches the", to.name)
		return core.Success
	})
	flee := bt.Sequence(bt.Find("find a safe place", hideout, (*Burglar).nextHideout), bt.Delay(time.Second, walk))
	return blackboard.Local(bt.Retry(3, flee), hideout)
}

func main() {
	var skills bt.Library[*Burglar]
	if err := skills.Load("crime", bt.Trees[*Burglar]{"break in": breakIn(), "get away": getAway()}); err != nil {
		log.Fatal(err)
	}
	night := bt.Sequence(
		skills.Call("break in", building.From(bakery)),
		skills.Call("break in", building.From(bank)),
		skills.Call("get away"),
	)
	brain, err := agent.Compile(blackboard.With(night,
		bakery.Default(&Building{name: "bakery", locked: true, keyUnderMat: true}),
		bank.Default(&Building{name: "bank", locked: true}),
	))
	if err != nil {
		log.Fatal(err)
	}

	burglar := brain.Spawn(&Burglar{hideouts: []Hideout{{"cellar", true}, {"barge", false}}})
	for status := core.Running; status == core.Running; {
		if status, err = burglar.Tick(time.Second); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("the night is a", burglar.Status())
}
