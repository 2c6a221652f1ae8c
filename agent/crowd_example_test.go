package agent_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
)

type Villager struct {
	name   string
	walked time.Duration
}

func stroll(v *Villager, c *core.Context) core.Status {
	v.walked += c.Delta()
	return core.Running
}

// pass ticks a crowd once a second.
func pass[T any](crowd *agent.Crowd[T], seconds int) {
	for range seconds {
		if err := crowd.Tick(time.Second); err != nil {
			log.Fatal(err)
		}
	}
}

func ExampleCrowd() {
	walker := agent.MustCompile(bt.Action("stroll", stroll))
	sleeper := agent.MustCompile(bt.Sequence(bt.Wait[*Villager](time.Minute), bt.Action("stroll", stroll)))

	village := agent.NewCrowd[*Villager]()
	village.SetWorkers(0) // one for each processor
	for range 500 {
		village.Spawn(walker, &Villager{})
		village.Spawn(sleeper, &Villager{})
	}
	for range 60 {
		if err := village.Tick(16 * time.Millisecond); err != nil {
			log.Print(err) // the other agents have been ticked all the same
		}
	}
	fmt.Println(village.Len(), "agents,", village.Awake(), "awake")
	// Output: 1000 agents, 500 awake
}

// A server ticks by a fixed step, so that a run does not depend on the wall clock.
func ExampleCrowd_server() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	zone := agent.NewCrowd[*Villager]()
	zone.Spawn(agent.MustCompile(bt.Do("shut down", func(*Villager, *core.Context) { stop() })), &Villager{})

	const step = 50 * time.Millisecond
	ticker := time.NewTicker(step)
	defer ticker.Stop()
	for ctx.Err() == nil {
		<-ticker.C
		if err := zone.Tick(step); err != nil {
			log.Print(err)
		}
	}
	fmt.Println(zone.Now())
	// Output: 50ms
}

func ExampleCrowd_SetBudget() {
	brain := agent.MustCompile(bt.Action("report", func(v *Villager, c *core.Context) core.Status {
		fmt.Println(c.Now(), v.name, "steps by", c.Delta())
		return core.Running
	}))
	village := agent.NewCrowd[*Villager]()
	for _, name := range []string{"baker", "miller", "smith"} {
		village.Spawn(brain, &Villager{name: name})
	}
	village.SetBudget(2)
	pass(village, 3)
	// Output:
	// 1s baker steps by 1s
	// 1s miller steps by 1s
	// 2s baker steps by 1s
	// 2s smith steps by 2s
	// 3s miller steps by 2s
	// 3s smith steps by 1s
}

func ExampleMember_TickEvery() {
	village := agent.NewCrowd[*Villager]()
	far := village.Spawn(agent.MustCompile(bt.Action("stroll", stroll)), &Villager{})
	if err := far.TickEvery(4); err != nil {
		log.Fatal(err)
	}
	for range 8 {
		pass(village, 1)
		fmt.Print(far.Value().walked, " ")
	}
	// Output: 0s 0s 0s 4s 4s 4s 4s 8s
}

func ExampleCrowdError() {
	brain := agent.MustCompile(bt.Named("errand", bt.Action("stroll", stroll)))
	village := agent.NewCrowd[*Villager]()
	village.Spawn(brain, &Villager{})
	village.Spawn(brain, nil) // stroll will panic

	var failed *agent.CrowdError
	if errors.As(village.Tick(time.Second), &failed) {
		for _, fault := range failed.Faults {
			var place *core.Error
			var caught *agent.PanicError
			if errors.As(fault.Err, &place) && errors.As(fault.Err, &caught) {
				fmt.Println("agent", fault.Agent, "in", place.Node.ID()+":", caught.Value)
			}
		}
	}
	// Output: agent 2 in errand/stroll: runtime error: invalid memory address or nil pointer dereference
}

func ExampleSend() {
	order, delivery := core.NewEventOf[int]("order"), core.NewEvent("delivery")
	takeOrder := func(_ *Villager, c *core.Context) {
		loaves, _ := order.Payload(c)
		fmt.Println(c.Now(), "agent", c.Sender(), "orders", loaves)
		agent.SendAfter(c, 90*time.Second, c.Sender(), delivery)
	}
	bakery := hfsm.New(hfsm.State[*Villager]("open").On(order).Do(takeOrder))

	village := agent.NewCrowd[*Villager]()
	baker := village.Spawn(agent.MustCompile(bakery), &Villager{}).ID()
	shopping := bt.Sequence(
		bt.Do("order", func(_ *Villager, c *core.Context) { agent.Send(c, baker, order.With(3)) }),
		bt.WaitFor[*Villager](delivery),
		bt.Do("eat", func(_ *Villager, c *core.Context) { fmt.Println(c.Now(), "the bread is here") }),
	)
	village.Spawn(agent.MustCompile(shopping), &Villager{})

	pass(village, 92)
	// Output:
	// 1s agent 2 orders 3
	// 1m31s the bread is here
}

func ExampleGroup() {
	bell := core.NewEvent("bell")
	brain := agent.MustCompile(hfsm.New(hfsm.State[*Villager]("listening").On(bell).Do(func(v *Villager, c *core.Context) {
		fmt.Println(c.Now(), v.name, "hears the bell")
	})))
	village := agent.NewCrowd[*Villager]()

	watch := agent.Group("night watch")
	for _, name := range []string{"baker", "smith"} {
		if err := village.Spawn(brain, &Villager{name: name}).Join(watch); err != nil {
			log.Fatal(err)
		}
	}
	if _, err := village.SendAfter(2500*time.Millisecond, watch, bell); err != nil {
		log.Fatal(err)
	}
	pass(village, 3)
	// Output:
	// 2.5s baker hears the bell
	// 2.5s smith hears the bell
}

func ExampleCrowd_Cancel() {
	village := agent.NewCrowd[*Villager]()
	receipt, err := village.SendAfter(time.Hour, agent.Group("night watch"), core.NewEvent("curfew"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(village.Cancel(receipt), village.Cancel(receipt))
	// Output: true false
}

func ExampleCrowd_OnUndelivered() {
	village := agent.NewCrowd[*Villager]()
	village.OnUndelivered(func(_, to core.ID, message core.Message, why error) {
		fmt.Println(message.Event(), "for agent", to, "is lost:", why)
	})
	leaver := village.Spawn(agent.MustCompile(bt.Action("stroll", stroll)), &Villager{}).ID()
	if err := errors.Join(village.Send(leaver, core.NewEvent("gift")), village.Remove(leaver)); err != nil {
		log.Fatal(err)
	}
	pass(village, 1)
	// Output: gift for agent 1 is lost: the agent is gone
}

func ExampleCrowd_Post() {
	knock := core.NewEventOf[string]("knock")
	visitor := blackboard.NewKey[string]("visitor")
	brain := agent.MustCompile(blackboard.With(bt.Receive[*Villager](knock, visitor), visitor))
	village := agent.NewCrowd[*Villager]()
	host := village.Spawn(brain, &Villager{})

	posted := make(chan error)
	go func() { posted <- village.Post(host.ID(), knock.With("a player")) }()
	if err := <-posted; err != nil {
		log.Fatal(err)
	}
	pass(village, 1)
	fmt.Println(visitor.Get(host))
	// Output: a player <nil>
}

func ExampleDefer() {
	village := agent.NewCrowd[*Villager]()
	var census []string // shared, so no hook may write to it
	child := agent.MustCompile(bt.Action("stroll", stroll))
	parent := agent.MustCompile(bt.Do("hand over", func(v *Villager, c *core.Context) {
		heir := &Villager{name: v.name + "'s heir"}
		agent.Spawn(c, child, heir)
		agent.Defer(c, func() { census = append(census, heir.name) })
		agent.Remove(c, c.Self())
	}))
	village.Spawn(parent, &Villager{name: "the smith"})
	pass(village, 2)
	fmt.Println(village.Len(), census)
	// Output: 1 [the smith's heir]
}
