package goals_test

import (
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
)

type Courier struct {
	At      int
	Stops   []int
	HasKey  bool
	Attempt int
}

func (c *Courier) Round() []int { return c.Stops }

// walkTo takes one step along the street.
func walkTo(c *Courier, _ *core.Context, house int) core.Status {
	c.At += min(max(house-c.At, -1), 1)
	fmt.Println("at", c.At)
	return core.Until(c.At == house)
}

func say(text string) goals.Goal[*Courier] {
	return goals.Atomic(text, func(*Courier, *core.Context) core.Status {
		fmt.Println(text)
		return core.Success
	})
}

// live ticks an agent once a second.
func live(a *agent.Agent[*Courier], seconds int) {
	for range seconds {
		_, err := a.Tick(time.Second)
		check(err)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	knock := goals.Atomic("knock", func(c *Courier, _ *core.Context) core.Status {
		c.Attempt++
		fmt.Println("knock", c.Attempt)
		return core.Result(c.Attempt == 2)
	})
	deliver := goals.Sequence("deliver", knock, say("hand over the parcel")).
		Replans(2).
		Deadline(time.Minute).
		OnTerminate(func(_ *Courier, _ *core.Context, why core.Status) { fmt.Println("delivery:", why) })

	live(agent.MustCompile(deliver).Spawn(&Courier{}), 2)
	// Output:
	// knock 1
	// knock 2
	// hand over the parcel
	// delivery: success
}

func ExampleForEach() {
	house := blackboard.NewKey[int]("house")
	visit := goals.Sequence("visit", goals.AtomicWith("walk", house, walkTo), say("ring"))
	round := goals.ForEach("do the round", (*Courier).Round, house, visit)

	courier := agent.MustCompile(round).Spawn(&Courier{Stops: []int{2, 5, 7}})
	live(courier, 2)
	fmt.Print(goals.StackOf(courier))
	// Output:
	// at 1
	// at 2
	// ring
	// at 3
	// do the round
	//   visit: 5
	//     walk
	//     ring (pending)
	//   visit: 7 (pending)
}

func ExamplePlan() {
	const depot = -1
	house := blackboard.NewKey[int]("house")
	empty := goals.Plan("empty the box", func(p *goals.Planner[*Courier]) func(*Courier, *core.Context) bool {
		walk := goals.DeclareWith(p, house, goals.AtomicWith("walk", house, walkTo))
		takeKey := goals.Declare(p, say("take the key"))
		open := goals.Declare(p, say("open the box"))
		return func(courier *Courier, c *core.Context) bool {
			if !courier.HasKey {
				walk.Add(c, depot)
				takeKey.Add(c)
			}
			walk.Add(c, 1)
			open.Add(c)
			return true
		}
	})

	live(agent.MustCompile(empty).Spawn(&Courier{}), 2)
	// Output:
	// at -1
	// take the key
	// at 0
	// at 1
	// open the box
}

func ExampleAgenda() {
	house := blackboard.NewKey[int]("house")
	goTo, dog := core.NewEventOf[int]("go to"), core.NewEvent("dog")
	rest := goals.Atomic("rest", func(*Courier, *core.Context) core.Status { return core.Running })
	day := goals.Agenda("day", rest,
		goals.OrderWith(goTo, goals.Later, house, goals.AtomicWith("walk", house, walkTo)),
		goals.Order(dog, goals.Now, say("shoo the dog")).Unique(),
	)

	courier := agent.MustCompile(day).Spawn(&Courier{})
	live(courier, 1)
	check(courier.Send(goTo.With(2)))
	check(courier.Send(goTo.With(0)))
	live(courier, 1)
	check(courier.Send(dog))
	fmt.Print(goals.StackOf(courier))
	live(courier, 2)
	// Output:
	// at 1
	// day
	//   shoo the dog (pending)
	//   walk: 2
	//   walk: 0 (pending)
	//   rest (suspended)
	// shoo the dog
	// at 2
	// at 1
	// at 0
}
