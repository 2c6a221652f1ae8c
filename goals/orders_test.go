package goals_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

// spawnWorker returns an agent whose arbiter chooses its agenda while *fleeing is false.
func spawnWorker(t *testing.T, fleeing *bool, resumable bool) (script.Run, core.EventOf[int]) {
	job, number := core.NewEventOf[int]("job"), blackboard.NewKey[int]("number")
	keepRunning := bt.Action("keep running", func(*Log, *core.Context) core.Status { return core.Running })
	work := goals.AtomicWith("work", number, func(l *Log, _ *core.Context, number int) core.Status {
		l.Add(fmt.Sprint("job", number))
		return core.Success
	})
	obey := think.Option("obey", 0.5, goals.Agenda("agenda", keepRunning,
		goals.OrderWith(job, goals.Later, number, work), goals.Order(ping, goals.Now, bt.Do("duck", script.Hook("duck"))).Unique()))
	if resumable {
		obey = obey.Resumable()
	}
	flee := think.Option("flee", func(*Log) float64 { return map[bool]float64{true: 1}[*fleeing] }, keepRunning)
	run := script.Spawn(t, think.Best(obey, flee).Every(0))
	run.OnDropped(func(message core.Message) { run.Value().Add("dropped:" + message.Event().String()) })
	return run, job
}

func TestOrdersAreQueuedWhileAnArbiterRunsAnotherOption(t *testing.T) {
	for _, resumable := range []bool{false, true} {
		fleeing := true
		run, job := spawnWorker(t, &fleeing, resumable)
		for round := range 2 { // first it has not been chosen, and then it has been left
			fleeing = true
			run.Step()
			assert.Empty(t, run.Tell(job.With(1))+run.Tell(ping)+run.Tell(ping)+run.Tell(job.With(2))+run.Step())
			fleeing = false
			assert.Equal(t, "duck job1 job2", run.Step(), "resumable %v, round %d", resumable, round)
		}
	}
}

func TestOrdersThatHaveNotStartedOutliveAPreemption(t *testing.T) {
	fleeing := false
	run, job := spawnWorker(t, &fleeing, false)
	run.Step()
	fleeing = true
	assert.Empty(t, run.Tell(job.With(1))+run.Tell(ping)+run.Step()+run.Tell(job.With(2)))
	fleeing = false
	run.Expect("duck job1 job2")
	assert.Equal(t, "dropped:job", run.Tell(job.With(3))+run.Halt())
	run.Expect("")
}

func TestAGoalThatReplansOnResumingGetsNoStaleTick(t *testing.T) {
	trip := goals.Sequence("trip", script.Task("walk", "R")).ReplanOn(ping).OnResume(func(_ *Log, c *core.Context) { c.Send(ping) })
	run := script.Spawn(t, goals.Agenda("agenda", trip, goals.Order(pong, goals.Now, script.Task("order", "S"))))
	run.Step()
	run.Tell(pong)
	run.Expect("walk:suspend order:start order:S order:success walk:resume walk:aborted walk:start walk:R")
}
