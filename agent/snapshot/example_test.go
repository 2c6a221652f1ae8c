package snapshot_test

import (
	"fmt"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
)

type Guard struct{ ID int }

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	brain := agent.MustCompile(hfsm.New(
		hfsm.State[*Guard]("stunned").After(5*time.Second, "alert"),
		hfsm.State[*Guard]("alert"),
	))
	guard := brain.Spawn(&Guard{})
	_, err := guard.Tick(2 * time.Second)
	check(err)

	data, err := snapshot.Save(guard)
	check(err)

	// Later, in any process:
	guard = brain.Spawn(&Guard{})
	_, err = snapshot.Restore(guard, data)
	check(err)

	for range 3 {
		_, err = guard.Tick(time.Second)
		fmt.Println(guard.Context().Now(), guard.States(), err)
	}
	// Output:
	// 3s [stunned] <nil>
	// 4s [stunned] <nil>
	// 5s [alert] <nil>
}

func ExampleRefer() {
	world := map[int]*Guard{1: {1}, 2: {2}}
	partner := blackboard.NewKey[*Guard]("partner")
	brain := agent.MustCompile(blackboard.With(bt.Wait[*Guard](time.Hour), partner))
	guard := brain.Spawn(world[1])
	check(partner.Set(guard, world[2]))

	guards := snapshot.Refer(
		func(g *Guard) int { return g.ID },
		func(id int) (*Guard, error) { return world[id], nil },
	)
	data, err := snapshot.Save(guard, guards)
	check(err)

	guard = brain.Spawn(world[1])
	_, err = snapshot.Restore(guard, data, guards)
	check(err)
	found, err := partner.Get(guard)
	fmt.Println(found == world[2], err)
	// Output: true <nil>
}

func ExampleRestoreCrowd() {
	type Entity uint32
	alarm := blackboard.NewKey[bool]("alarm").Shared()
	sentry := agent.MustCompile(blackboard.With(bt.Wait[Entity](time.Hour), alarm))
	watch, err := blackboard.NewTeam(alarm)
	check(err)
	crowd := agent.NewCrowd[Entity]()
	check(watch.Join(crowd.Spawn(sentry, 7)))
	check(alarm.Set(watch, true))

	brains := snapshot.Brains[Entity]{"sentry": sentry}
	data, err := snapshot.SaveCrowd(crowd, brains, snapshot.Team("watch", watch))
	check(err)

	// Later, with a new team:
	watch, err = blackboard.NewTeam(alarm)
	check(err)
	crowd, _, err = snapshot.RestoreCrowd(data, brains, snapshot.Team("watch", watch))
	check(err)

	for member := range crowd.All() {
		raised, err := alarm.Get(member)
		fmt.Println(member.Value(), raised, err)
	}
	// Output: 7 true <nil>
}

func ExampleRestore_edited() {
	busy := func(*Guard, *core.Context) core.Status { return core.Running }
	brain := func(gait string) *agent.Brain[*Guard] {
		return agent.MustCompile(bt.Parallel(bt.Action("look", busy), bt.Action(gait, busy)))
	}
	guard := brain("walk").Spawn(&Guard{})
	_, err := guard.Tick(time.Second)
	check(err)
	data, err := snapshot.Save(guard)
	check(err)

	changes, err := snapshot.Restore(brain("run").Spawn(&Guard{}), data)
	fmt.Println(changes.Restarted, changes.Dropped, err)
	// Output: [run] [walk] <nil>
}
