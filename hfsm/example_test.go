package hfsm_test

import (
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
)

type Guard struct {
	hurt bool
	rank int
}

func (g *Guard) Hurt() bool { return g.hurt }

func say(text string) func(*Guard, *core.Context) {
	return func(*Guard, *core.Context) { fmt.Println(text) }
}

func keepOn(*Guard, *core.Context) core.Status { return core.Running }

var (
	alarm = core.NewEvent("alarm")
	hit   = core.NewEvent("hit")
	next  = core.NewEvent("next")
	back  = core.NewEvent("back")
)

// send sends events, and prints the active states after each.
func send(a *agent.Agent[*Guard], events ...core.Event) {
	for _, e := range events {
		if err := a.Send(e); err != nil {
			log.Fatal(err)
		}
		fmt.Println(e, a.States())
	}
}

// wait ticks once, and prints the active states.
func wait(a *agent.Agent[*Guard], dt time.Duration) {
	status, err := a.Tick(dt)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(a.Context().Now(), status, a.States())
}

func Example() {
	patrol, fight := bt.Action("patrol", keepOn), bt.Action("fight", keepOn)
	duty := hfsm.New(
		hfsm.State("calm", patrol).On(alarm, "alert"),
		hfsm.State("alert", fight).
			Enter(say("draws a sword")).
			Exit(say("puts it away")).
			After(10*time.Second, "calm").
			When(core.If("hurt", (*Guard).Hurt), "fled"),
		hfsm.Final[*Guard]("fled", core.Failure),
	)

	guard := agent.MustCompile(duty).Spawn(&Guard{})
	send(guard, alarm)
	wait(guard, 10*time.Second)
	send(guard, alarm)
	guard.Value().hurt = true
	wait(guard, time.Second)
	// Output:
	// draws a sword
	// alarm [alert]
	// puts it away
	// 10s running [calm]
	// draws a sword
	// alarm [alert]
	// puts it away
	// 11s failure [fled]
}

func ExampleParallel() {
	state := hfsm.State[*Guard]
	body := hfsm.New(hfsm.Parallel("body",
		hfsm.Compound("legs",
			state("standing").On(hit, "staggering"),
			state("staggering").On(next, "standing"),
		),
		hfsm.Compound("arms",
			state("aiming").On(hit, "blocking"),
			state("blocking").On(next, "aiming").If(hfsm.In[*Guard]("standing")),
		),
	))

	send(agent.MustCompile(body).Spawn(&Guard{}), hit, next, next)
	// Output:
	// hit [staggering blocking]
	// next [standing blocking]
	// next [standing aiming]
}

func ExampleDef_History() {
	state := hfsm.State[*Guard]
	duty := hfsm.New(
		hfsm.Compound("rounds",
			state("gate").On(next, "tower"),
			state("tower").On(next, "gate"),
		).History("where it was").On(alarm, "alert"),
		state("alert").On(back, "where it was"),
	)

	send(agent.MustCompile(duty).Spawn(&Guard{}), next, alarm, back)
	// Output:
	// next [tower]
	// alarm [alert]
	// back [tower]
}

func ExampleFinal() {
	search := hfsm.Compound("search",
		hfsm.State("look", bt.Do("look", say("looks around"))).OnSuccess("nothing found"),
		hfsm.Final[*Guard]("nothing found", core.Failure),
	)
	duty := hfsm.New(
		search.OnFailure("calm").Do(say("must have been the wind")),
		hfsm.State[*Guard]("calm"),
	)

	wait(agent.MustCompile(duty).Spawn(&Guard{}), time.Second)
	// Output:
	// looks around
	// must have been the wind
	// 1s running [calm]
}

func ExampleDef_Named() {
	state := hfsm.State[*Guard]
	weapon := hfsm.New(
		state("ready").On(hit, "reloading"),
		state("reloading").After(time.Second, "ready"),
	)
	arms := hfsm.New(
		weapon.Named("bow").On(next, "sling"),
		weapon.Named("sling").On(next, "bow/reloading"),
	)

	send(agent.MustCompile(arms).Spawn(&Guard{}), hit, next, next)
	// Output:
	// hit [reloading]
	// next [ready]
	// next [reloading]
}

func ExampleDef_Force() {
	swing := bt.Uninterruptible(bt.Wait[*Guard](2 * time.Second))
	fight := hfsm.New(
		hfsm.State("attack", swing).On(back, "retreat").On(hit, "stunned").Force(),
		hfsm.State[*Guard]("retreat"),
		hfsm.State[*Guard]("stunned"),
	)

	guard := agent.MustCompile(fight).Spawn(&Guard{})
	wait(guard, time.Second)
	send(guard, back)
	wait(guard, 2*time.Second)
	// Output:
	// 1s running [attack]
	// back [attack]
	// 3s running [retreat]
}

func ExampleDef_Defer() {
	order := core.NewEventOf[string]("order")
	obey := func(_ *Guard, c *core.Context) {
		what, _ := order.Payload(c)
		fmt.Println("told to", what)
	}
	duty := hfsm.New(
		hfsm.State[*Guard]("asleep").Defer(order).On(alarm, "awake"),
		hfsm.State[*Guard]("awake").On(order).Do(obey),
	)

	guard := agent.MustCompile(duty).Spawn(&Guard{})
	if err := guard.Send(order.With("shut the gate")); err != nil {
		log.Fatal(err)
	}
	send(guard, alarm)
	// Output:
	// told to shut the gate
	// alarm [awake]
}

func ExampleDef_AfterKey() {
	shiftLength := func(g *Guard) time.Duration { return time.Duration(g.rank) * time.Minute }
	duty := hfsm.New(
		hfsm.State[*Guard]("on watch").AfterKey(blackboard.Sense("shift length", shiftLength), "relieved"),
		hfsm.State[*Guard]("relieved"),
	)

	a := agent.MustCompile(duty).Spawn(&Guard{rank: 2})
	wait(a, 0)
	wait(a, time.Minute)
	wait(a, time.Minute)
	// Output:
	// 0s running [on watch]
	// 1m0s running [on watch]
	// 2m0s running [relieved]
}

func ExampleDef_If() {
	hurt, junior := core.If("hurt", (*Guard).Hurt), core.If("junior", func(g *Guard) bool { return g.rank == 0 })
	duty := hfsm.New(
		hfsm.State[*Guard]("calm").On(alarm, "fleeing").If(core.Or(hurt, junior)),
		hfsm.State[*Guard]("fleeing"),
	)

	send(agent.MustCompile(duty).Spawn(&Guard{rank: 1}), alarm)
	send(agent.MustCompile(duty).Spawn(&Guard{rank: 0}), alarm)
	// Output:
	// alarm [calm]
	// alarm [fleeing]
}
