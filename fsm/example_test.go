package fsm_test

import (
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/fsm"
)

type Ant struct{ crumbs int }

func (a *Ant) Loaded() bool { return a.crumbs >= 2 }

func gather(a *Ant, _ *core.Context) { a.crumbs++ }
func unload(a *Ant, _ *core.Context) { a.crumbs = 0 }

func say(text string) func(*Ant, *core.Context) {
	return func(_ *Ant, c *core.Context) { fmt.Println(c.Now(), text) }
}

// live ticks an agent once a second.
func live(a *agent.Agent[*Ant], seconds int) {
	for range seconds {
		if _, err := a.Tick(time.Second); err != nil {
			log.Fatal(err)
		}
	}
}

func Example() {
	forage := fsm.New(
		fsm.State("gather", gather).
			Enter(say("looks for crumbs")).
			When(core.If("loaded", (*Ant).Loaded), "carry"),
		fsm.State("carry", say("walks home")).
			Exit(unload).
			After(2*time.Second, "gather"),
	)

	ant := agent.MustCompile(forage).Spawn(&Ant{})
	live(ant, 5)
	fmt.Println(ant.States())
	// Output:
	// 0s looks for crumbs
	// 3s walks home
	// 4s walks home
	// 5s looks for crumbs
	// [gather]
}

func ExampleNew() {
	shadow := core.NewEvent("shadow")
	forage := fsm.New(
		fsm.State("gather", say("gathers")),
		fsm.State("hide", say("hides")).After(2*time.Second, fsm.Previous),
	).Update(say("sniffs")).On(shadow, "hide")

	ant := agent.MustCompile(forage).Spawn(&Ant{})
	if err := ant.Send(shadow); err != nil {
		log.Fatal(err)
	}
	live(ant, 2)
	// Output:
	// 1s sniffs
	// 1s hides
	// 2s sniffs
	// 2s gathers
}
