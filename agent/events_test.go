package agent_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
)

var (
	firstEvent, secondEvent = core.NewEvent("first"), core.NewEvent("second")
	damage                  = core.NewEventOf[float64]("damage")
)

func handle(event core.Trigger) script.Behavior {
	return bt.Sequence(bt.WaitFor[*script.Log](event), bt.Do("handle", script.Hook(event.Event().String())))
}

func spawnLoggingDrops(t *testing.T, root script.Behavior) script.Run {
	run := script.Spawn(t, root)
	run.OnDropped(func(message core.Message) { run.Value().Add("dropped:" + message.Event().String()) })
	return run
}

func TestAConsumerHandlesOneEventInEachTick(t *testing.T) {
	for name, root := range map[string]script.Behavior{"repeat": bt.Repeat(handle(firstEvent)), "root": handle(firstEvent)} {
		run := spawnLoggingDrops(t, root)
		for i := range 100 {
			require.Equal(t, "first", run.Tell(firstEvent)+run.Step(), "%s, tick %d", name, i)
		}
	}
}

func TestEventsWaitInOrderForAListenerThatIsBetweenSteps(t *testing.T) {
	state := hfsm.State[*script.Log]
	logSecond := state("second").On(secondEvent).Do(script.Hook("second"))
	for name, root := range map[string]script.Behavior{
		"sequence":      bt.Sequence(handle(firstEvent), handle(secondEvent)),
		"goal":          goals.Sequence("goal", handle(firstEvent), handle(secondEvent)),
		"next state":    hfsm.New(state("first", handle(firstEvent)).OnSuccess("second"), logSecond),
		"inner machine": bt.Sequence(handle(firstEvent), hfsm.New(logSecond)),
		"outer machine": hfsm.New(state("first", bt.Sequence(handle(firstEvent), handle(secondEvent))).On(secondEvent, "second"), state("second")),
	} {
		run := spawnLoggingDrops(t, root)
		assert.Equal(t, "first second", run.Tell(firstEvent)+run.Tell(secondEvent)+run.Step(), name)
	}
}

func TestAnEventThatComesLongBeforeItsListenerIsDropped(t *testing.T) {
	run := spawnLoggingDrops(t, bt.Sequence(bt.Wait[*script.Log](3*time.Second), handle(firstEvent)))
	assert.Equal(t, "dropped:first", run.Tell(firstEvent)+run.Step())
	assert.Equal(t, "dropped:first", run.Tell(firstEvent))
	run.Expect("", "", "", "")
}

func TestAnEventDoesNotWaitForALoopThatNeverListens(t *testing.T) {
	never := core.If("never", func(*script.Log) bool { return false })
	for _, root := range []script.Behavior{bt.Repeat(bt.StartIf(never, handle(firstEvent))), bt.StartIf(never, handle(firstEvent))} {
		run := spawnLoggingDrops(t, root)
		assert.Equal(t, "dropped:first dropped:first", run.Tell(firstEvent)+run.Tell(firstEvent)+run.Step())
	}
}

func TestAMachineReactsAtOnceBesideATreeThatHasNotStarted(t *testing.T) {
	run := script.Spawn(t, hfsm.New(hfsm.State("calm", handle(firstEvent)).On(secondEvent, "alert"), hfsm.State[*script.Log]("alert")))
	run.Tell(secondEvent)
	assert.Equal(t, []string{"alert"}, run.States())
}

func TestDiscardedEventsAreReported(t *testing.T) {
	run := spawnLoggingDrops(t, hfsm.New(hfsm.State("busy", handle(firstEvent)).Defer(secondEvent)))
	assert.Empty(t, run.Tell(secondEvent)+run.Tell(firstEvent))
	assert.Equal(t, "dropped:second dropped:first", run.Halt())
}

func TestACrowdReportsDroppedEventsInTheOrderOfItsMembers(t *testing.T) {
	crowd, brain := agent.NewCrowd[*script.Log](), agent.MustCompile(bt.Repeat(handle(firstEvent)))
	crowd.SetWorkers(4)
	var expected, dropped []string
	crowd.OnDropped(func(from, to core.ID, message core.Message) {
		dropped = append(dropped, fmt.Sprint(from, to, message.Event()))
	})
	for range 600 {
		id := crowd.Spawn(brain, new(script.Log)).ID()
		require.NoError(t, crowd.Send(id, firstEvent))
		require.NoError(t, crowd.Send(id, secondEvent))
		expected = append(expected, fmt.Sprint(0, id, secondEvent))
	}
	require.NoError(t, crowd.Tick(time.Second))
	assert.Equal(t, expected, dropped)
}

func TestAPayloadOfAnotherTypeIsAnErrorAndChangesNothing(t *testing.T) {
	amount, mistyped := blackboard.NewKey[float64]("amount"), core.NewEventOf[int]("damage").With(3)
	for name, root := range map[string]script.Behavior{
		"receive":    blackboard.With(bt.Receive[*script.Log](damage, amount), amount),
		"transition": hfsm.New(hfsm.State[*script.Log]("well").On(damage, "hurt"), hfsm.State[*script.Log]("hurt")),
	} {
		run := script.Spawn(t, root)
		run.Step()
		before := run.Hash()
		err := run.Send(mistyped)
		require.ErrorIs(t, err, core.ErrPayloadType, name)
		require.EqualError(t, err, `event "damage": wrong payload type: got int, expected float64`)
		assert.Equal(t, before, run.Hash(), name)

		crowd := agent.NewCrowd[*script.Log]()
		require.NoError(t, crowd.Send(crowd.Spawn(run.Brain(), new(script.Log)).ID(), mistyped))
		require.ErrorIs(t, crowd.Tick(time.Second), core.ErrPayloadType, name)
	}
	_, err := script.Spawn(t, bt.Parallel(handle(damage), bt.Send[*script.Log](mistyped))).Tick(time.Second)
	require.ErrorIs(t, err, core.ErrPayloadType)
}

func TestAPanicStopsAStandaloneAgentWhichCanStartAgain(t *testing.T) {
	armed := false
	trap := func(*script.Log, *core.Context) {
		if armed {
			panic("trap")
		}
	}
	root := hfsm.New(hfsm.State("busy", script.Task("work", "R")).Update(trap).On(firstEvent).Do(trap).Exit(trap).Exit(script.Hook("exit")))
	for name, call := range map[string]func(script.Run){
		"tick": func(run script.Run) { run.Step() },
		"send": func(run script.Run) { run.Tell(firstEvent) },
		"stop": func(run script.Run) { run.Halt() },
	} {
		run := script.Spawn(t, root)
		run.Step()
		armed = true
		assert.PanicsWithValue(t, "trap", func() { call(run) }, name)
		armed = false
		assert.True(t, strings.HasPrefix(run.Value().Take(), "work:aborted"), name)
		assert.Equal(t, core.Aborted, run.Status(), name)
		run.Expect("work:start work:R")
		assert.Equal(t, "work:aborted exit", run.Halt(), name)
	}
}
