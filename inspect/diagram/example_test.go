package diagram_test

import (
	"fmt"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/inspect/diagram"
)

type Guard struct{ close bool }

func (g *Guard) InRange() bool { return g.close }

func act(*Guard, *core.Context) core.Status { return core.Running }

func Example() {
	fight := bt.ReactiveSelector(
		bt.While(bt.If("in range", (*Guard).InRange), bt.Action("attack", act)),
		bt.Action("chase", act),
	)
	brain := agent.MustCompile(hfsm.New(
		hfsm.State("calm", bt.Action("patrol", act)).On(core.NewEvent("alarm"), "alert"),
		hfsm.State("alert", fight).After(10*time.Second, "calm"),
	))
	fmt.Print(diagram.Text(brain.Graph()))
	// Output:
	// state machine
	// ├─ initial → calm
	// ├─ state: calm
	// │  ├─ alarm → alert
	// │  └─ action: patrol
	// └─ state: alert
	//    ├─ after 10s → calm
	//    └─ reactive selector
	//       ├─ while
	//       │  ├─ condition: in range
	//       │  └─ action: attack
	//       └─ action: chase
}
