package looplab_test

import (
	"context"
	"fmt"
	"log"

	loop "github.com/looplab/fsm"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/fsm"
	"github.com/wits-go/wits/fsm/looplab"
)

type Door struct{ machine *loop.FSM }

var (
	push, pull = core.NewEvent("push"), core.NewEvent("pull")

	doorEvents = loop.Events{
		{Name: "push", Src: []string{"shut"}, Dst: "open"},
		{Name: "pull", Src: []string{"open"}, Dst: "shut"},
	}
)

func ExampleNew() {
	creak := func(*Door, *core.Context) { fmt.Println("creaks") }
	machine := looplab.New("shut", doorEvents, fsm.State[*Door]("open").Enter(creak))

	door := agent.MustCompile(machine).Spawn(&Door{})
	if err := door.Send(push); err != nil {
		log.Fatal(err)
	}
	fmt.Println(door.States())
	// Output:
	// creaks
	// [open]
}

func ExampleExport() {
	initial, events, err := looplab.Export(fsm.New(
		fsm.State[*Door]("shut").On(push, "open"),
		fsm.State[*Door]("open"),
	).On(pull, "shut"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(initial, events)
	// Output:
	// shut [{push [shut] open} {pull [shut] shut} {pull [open] shut}]
}

func ExampleRun() {
	springLoaded := loop.NewFSM("shut", doorEvents, loop.Callbacks{
		"leave_shut":  func(ctx context.Context, _ *loop.Event) { looplab.Context(ctx).Send(pull) },
		"enter_state": func(_ context.Context, e *loop.Event) { fmt.Println(e.Dst) },
	})
	brain := agent.MustCompile(looplab.Run("door", func(d *Door) *loop.FSM { return d.machine }))

	if err := brain.Spawn(&Door{springLoaded}).Send(push); err != nil {
		log.Fatal(err)
	}
	// Output:
	// open
	// shut
}
