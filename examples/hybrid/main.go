// Hybrid shows Think, goals, a hierarchical machine and trees in one
// guard, who reacts to events from the game and to messages from a lookout.
package main

import (
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
)

// Person is the game's own value for the guard and the lookout.
type Person struct {
	name   string
	at     int // paces along the wall
	health float64
	// post is where the person is heading, and caller who sent them there.
	post   int
	caller core.ID
}

func (p *Person) say(c *core.Context, words ...any) {
	fmt.Printf("%4v  %-8s %s", c.Now(), p.name, fmt.Sprintln(words...))
}

var (
	// Events from the game.
	rustle = core.NewEventOf[int]("rustle") // and where
	arrow  = core.NewEvent("arrow")
	// Messages between the two.
	intruder = core.NewEventOf[int]("intruder") // and where
	allClear = core.NewEvent("all clear")

	guards = agent.Group("guards")
)

func main() {
	castle := agent.NewCrowd[*Person]()
	guard := castle.Spawn(agent.MustCompile(guardBrain()), &Person{name: "guard", health: 1})
	lookout := castle.Spawn(agent.MustCompile(lookoutBrain()), &Person{name: "lookout"})
	check(guard.Join(guards))

	doing := ""
	for second := range 23 {
		switch second {
		case 4:
			fmt.Println("      something rustles at 7")
			check(castle.Send(lookout.ID(), rustle.With(7)))
		case 7:
			fmt.Println("      an arrow hits the guard")
			guard.Value().health = 0.2
			check(castle.Send(guard.ID(), arrow))
		}
		check(castle.Tick(time.Second))
		if now := path(guard.Active()); now != doing && now != "" {
			doing = now
			guard.Value().say(guard.Context(), "["+doing+"]")
		}
	}
}

// path lists the nodes that have names.
func path(nodes []*core.Node) string {
	var names []string
	for _, node := range nodes {
		if node.Name != "" {
			names = append(names, node.Name)
		}
	}
	return strings.Join(names, " > ")
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
