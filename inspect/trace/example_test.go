package trace_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/trace"
)

type Miner struct{ Load int }

var brain = agent.MustCompile(bt.ReactiveSelector(
	bt.While(bt.If("full", func(m *Miner) bool { return m.Load >= 3 }), bt.Do("unload", func(m *Miner, _ *core.Context) { m.Load = 0 })),
	bt.Action("dig", func(m *Miner, _ *core.Context) core.Status {
		m.Load++
		return core.Running
	}),
))

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	var file bytes.Buffer
	miner := brain.Spawn(&Miner{})

	recorder := trace.NewRecorder(&file)
	recorder.Add("miner", miner)
	for range 4 {
		_, err := miner.Tick(time.Second)
		check(err)
		check(recorder.Capture())
	}
	check(recorder.Close())

	recording, err := trace.Read(&file)
	check(err)
	frame, _ := recording.Track("miner").At(0)
	for _, note := range frame.Notes {
		fmt.Println(note)
	}
	// Output:
	// 0s started reactive selector
	// 1s checked full failure
	// 1s checked while failure
	// 1s started dig
	// 1s ticked running
}

// mine returns the last 1,000 ticks of a miner who starts with a load.
func mine(load int) *trace.Trace {
	miner := brain.Spawn(&Miner{Load: load})
	miner.Seed(1)
	recorder := trace.NewFlightRecorder(1000)
	recorder.Add("miner", miner)
	for range 10 {
		_, err := miner.Tick(time.Second)
		check(err)
		check(recorder.Capture())
	}
	return recorder.Trace()
}

func ExampleDiff() {
	server, client := mine(0), mine(1)
	if d := trace.Diff(server, client); d != nil {
		fmt.Println(d)
	}
	// Output:
	// tick 2, miner, full: 3s checked full failure, against 3s checked full success
}
