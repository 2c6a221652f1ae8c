package goals_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/internal/testutil/script"
)

type (
	Log     = script.Log
	planner = goals.Planner[*Log]
	plan    = func(*Log, *core.Context) bool
)

var (
	task       = script.Task
	item       = blackboard.NewKey[int]("item")
	ping, pong = core.NewEvent("ping"), core.NewEvent("pong")
)

// logged makes a goal log its hooks as a script.Task does.
func logged(name string, g goals.Goal[*Log]) goals.Goal[*Log] {
	return g.OnActivate(script.Hook(name + ":start")).
		OnSuspend(script.Hook(name + ":suspend")).
		OnResume(script.Hook(name + ":resume")).
		OnTerminate(func(l *Log, _ *core.Context, why core.Status) { l.Add(name + ":" + why.String()) })
}

// visit follows a script under the name of its item.
func visit(letters string) goals.Goal[*Log] {
	return goals.AtomicWith("visit", item, func(l *Log, _ *core.Context, n int) core.Status {
		return l.Next(fmt.Sprint(n), letters)
	})
}

// planned is a Plan with the subgoals that a Sequence would have.
func planned(name string, subgoals ...script.Behavior) goals.Goal[*Log] {
	return goals.Plan(name, func(p *planner) plan {
		var all []goals.Subgoal
		for _, subgoal := range subgoals {
			all = append(all, goals.Declare(p, subgoal))
		}
		return func(_ *Log, c *core.Context) bool {
			for _, subgoal := range all {
				subgoal.Add(c)
			}
			return true
		}
	})
}

type composite = func(string, ...script.Behavior) goals.Goal[*Log]

// forBothComposites runs a test for fixed subgoals and for planned ones.
func forBothComposites(t *testing.T, test func(*testing.T, composite)) {
	t.Run("sequence", func(t *testing.T) { test(t, goals.Sequence[*Log]) })
	t.Run("plan", func(t *testing.T) { test(t, planned) })
}

func TestSubgoalsRunInOrder(t *testing.T) {
	forBothComposites(t, func(t *testing.T, of composite) {
		r := script.Spawn(t, logged("g", of("g", task("a", "RS"), of("inner", task("b", "S"), task("c", "RS")))))
		r.Expect("g:start a:start a:R", "a:S a:success b:start b:S b:success c:start c:R", "c:S c:success g:success")
		require.Equal(t, core.Success, r.Status())
	})
}

func TestStepThatNeverBeganGetsNoHooks(t *testing.T) {
	forBothComposites(t, func(t *testing.T, of composite) {
		r := script.Spawn(t, logged("g", of("g", task("a", "R"), task("b", "R"))))
		require.NoError(t, r.Start())
		require.Equal(t, "g:start g:aborted", r.Halt())
		r.Step()
		require.Equal(t, "a:aborted g:aborted", r.Halt())
	})
}

func TestFailedSubgoalIsNotFollowedByItsSibling(t *testing.T) {
	forBothComposites(t, func(t *testing.T, of composite) {
		r := script.Spawn(t, of("g", of("inner", task("a", "F")), task("b", "R")))
		r.Expect("a:start a:F a:failure", "a:start a:F a:failure")
		require.Equal(t, core.Failure, r.Status())
	})
}

func TestDroppingAGoalStopsItsGrandchildFirst(t *testing.T) {
	forBothComposites(t, func(t *testing.T, of composite) {
		g := logged("g", of("g", logged("child", of("child", of("plain", task("leaf", "R"))))))
		r := script.Spawn(t, bt.While(script.Cond("wanted", "SF"), g))
		r.Expect("wanted:S g:start child:start leaf:start leaf:R", "wanted:F leaf:aborted child:aborted g:aborted")
	})
}

func TestGoalThatFailsAtOnceInterruptsNothing(t *testing.T) {
	forBothComposites(t, func(t *testing.T, of composite) {
		r := script.Spawn(t, bt.ReactiveSelector(of("g", script.Cond("can", "FFS"), task("act", "R")), task("rest", "R")))
		r.Expect("can:F rest:start rest:R", "can:F rest:R", "can:S rest:aborted act:start act:R")
	})
}

func TestReplansAreBoundedAndOneATick(t *testing.T) {
	forBothComposites(t, func(t *testing.T, of composite) {
		r := script.Spawn(t, logged("g", of("g", task("a", "S"), task("b", "F"), task("c", "S")).Replans(2)))
		const attempt = "a:start a:S a:success b:start b:F b:failure"
		for range 2 { // each activation has the full count
			r.Expect("g:start "+attempt, attempt, attempt+" g:failure")
		}
	})
}

func TestReplanOnEventWaitsForAHeldSubgoal(t *testing.T) {
	forBothComposites(t, func(t *testing.T, of composite) {
		r := script.Spawn(t, of("g", bt.Uninterruptible(task("a", "RRS")), task("b", "R")).ReplanOn(ping))
		r.Step()
		require.Empty(t, r.Tell(ping))
		r.Expect("a:R", "a:S a:success b:start b:R", "b:aborted a:start a:S a:success b:start b:R", "b:R")
	})
}

func TestEventsGoToTheDeepestGoalFirst(t *testing.T) {
	hear := func(name string, result core.Status) func(*Log, *core.Context) core.Status {
		return func(l *Log, _ *core.Context) core.Status {
			l.Add(name)
			return result
		}
	}
	forBothComposites(t, func(t *testing.T, of composite) {
		inner := of("inner", task("a", "R")).On(ping, hear("inner", core.Running))
		r := script.Spawn(t, of("outer", inner).Replans(5).On(ping, hear("outer", core.Running)).On(pong, hear("outer", core.Failure)))
		r.Step()
		require.Equal(t, "inner", r.Tell(ping))
		r.Expect("a:R")
		require.Equal(t, "outer a:aborted", r.Tell(pong))
		r.Expect("")
		require.Equal(t, core.Failure, r.Status())
	})
}

func TestReactionWithAnInvalidStatusIsAFaultAndFailsTheGoal(t *testing.T) {
	for _, status := range []core.Status{0, core.Aborted} {
		r := script.Spawn(t, goals.Sequence("g", task("a", "R")).On(ping, func(*Log, *core.Context) core.Status { return status }))
		r.Step()
		require.ErrorContains(t, r.Send(ping), `g: the reaction to "ping" returned `+status.String())
		r.Expect("a:aborted")
		require.Equal(t, core.Failure, r.Status())
	}
}

func TestWhileFailsTheGoalOnceNothingIsHeld(t *testing.T) {
	forBothComposites(t, func(t *testing.T, of composite) {
		g := of("g", bt.Uninterruptible(task("a", "RS")), task("b", "R")).While(script.Cond("ok", "SF")).Replans(3)
		r := script.Spawn(t, g)
		r.Expect("ok:S a:start a:R", "a:S a:success b:start b:R", "ok:F b:aborted")
		require.Equal(t, core.Failure, r.Status())
	})
}

func TestDeadlineCoversReplansButNotSuspension(t *testing.T) {
	g := goals.Sequence("g", task("a", "FR")).Replans(9).Deadline(3 * time.Second)
	r := script.Spawn(t, goals.Agenda("agenda", g, goals.Order(ping, goals.Now, task("x", "RRRRS"))))
	r.Expect("a:start a:F a:failure", "a:start a:R")
	r.Tell(ping)
	r.Expect("a:suspend x:start x:R", "x:R", "x:R", "x:R", "x:S x:success a:resume a:R", "a:R", "a:aborted")
	require.Equal(t, core.Failure, r.Status())
}

func TestDeadlineCanDependOnTheArgument(t *testing.T) {
	timed := core.Bind(func(b *core.Builder) script.Behavior {
		item := item.Bind(b)
		return visit("RRS").DeadlineFunc(func(_ *Log, c *core.Context) time.Duration {
			return time.Duration(item.Get(c)) * time.Second
		})
	})
	r := script.Spawn(t, goals.ForEach("g", func(*Log) []int { return []int{3, 2} }, item, timed))
	r.Expect("3:R", "3:R", "3:S 2:R", "2:R", "")
	require.Equal(t, core.Failure, r.Status())
}

// measuring returns the numbers in turn, and logs them.
func measuring(numbers ...float64) func(*Log, *core.Context) float64 {
	return func(l *Log, _ *core.Context) float64 {
		n := numbers[0]
		numbers = numbers[1:]
		l.Add(fmt.Sprint(n))
		return n
	}
}

func TestStuckGoalIsReplannedAndThenFails(t *testing.T) {
	r := script.Spawn(t, goals.Sequence("g", task("a", "R")).Progress(measuring(10, 8, 7, 20, 20), 1, 2*time.Second).Replans(1))
	r.Expect("10 a:start a:R", "a:R", "8 a:R", "a:R", "7 a:aborted", "20 a:start a:R", "a:R", "20 a:aborted")
	require.Equal(t, core.Failure, r.Status())
}

func TestLongStepOrSuspensionIsNotTakenForBeingStuck(t *testing.T) {
	g := visit("R").Progress(measuring(10, 8, 30, 30), 1, time.Second).OnResume(script.Hook("resume"))
	r := script.Spawn(t, blackboard.With(goals.Agenda("agenda", g, goals.Order(ping, goals.Now, task("x", "S"))), item.Default(1)))
	r.Step()
	require.Equal(t, "8 1:R", r.After(time.Hour))
	r.Tell(ping)
	r.Expect("x:start x:S x:success resume 30 1:R", "30")
}

func TestStatefulGoalStartsFromZero(t *testing.T) {
	r := script.Spawn(t, goals.Stateful("count", func(l *Log, _ *core.Context, n *int) core.Status {
		*n++
		l.Add(fmt.Sprint(*n))
		return core.Until(*n == 2)
	}))
	r.Expect("1", "2", "1")
}

func TestMethodsLeaveTheOriginalAlone(t *testing.T) {
	base := goals.Sequence("g", task("a", "R")).ReplanOn(ping).ReplanOn(core.NewEvent("x")).ReplanOn(core.NewEvent("y"))
	first, _ := base.ReplanOn(pong), base.ReplanOn(core.NewEvent("z"))
	r := script.Spawn(t, first)
	r.Step()
	r.Tell(pong)
	r.Expect("a:aborted a:start a:R")
}

func TestObserverSeesInnerSequencesChecksAndReplans(t *testing.T) {
	done := goals.Sequence("done", goals.Sequence("deep", script.Cond("a", "S")), script.Cond("b", "S"))
	g := goals.Sequence("g", done, goals.Sequence("failing", script.Cond("c", "F"), script.Cond("d", "S"))).Replans(1).Deadline(time.Second)
	r := script.Spawn(t, g)
	var notes []string
	r.Observe(func(n core.Note) {
		if n.Kind == core.Checked || n.Kind == core.Transitioned {
			notes = append(notes, n.String())
		}
	})
	r.Expect("a:S b:S c:F", "")
	require.Equal(t, []string{
		"1s checked deep success", "1s checked done success", "1s checked failing failure",
		"1s transitioned g → g replan after failure", "2s checked deadline failure",
	}, notes)
}

func TestMistakesAreCompileErrors(t *testing.T) {
	ok, remaining := task("ok", "R"), measuring()
	react := func(*Log, *core.Context) core.Status { return core.Running }
	huge := ok
	for range 40 {
		huge = goals.Sequence("twice", huge, huge)
	}
	for want, def := range map[string]script.Behavior{
		"g: the tick function is nil":       goals.Atomic[*Log]("g", nil),
		"the behavior is nil":               goals.Goal[*Log]{},
		"g/inner: the goal has no subgoals": goals.Sequence("g", goals.Sequence[*Log]("inner")),
		"g/behavior: the behavior is nil":   goals.Sequence[*Log]("g", nil),
		"more than 250000 nodes":            huge,
		"the function that plans is nil":    goals.Plan[*Log]("g", nil),
		"gives the list is nil":             goals.ForEach("g", (func(*Log) []int)(nil), item, ok),
		`unknown key "items"`:               goals.ForEach("g", blackboard.NewKey[[]int]("items"), item, ok),
		`g/visit: unknown key "item"`:       planned("g", visit("S")),
		"can be replanned":                  goals.Atomic("g", react).Replans(1),
		"the number of replans is -1":       planned("g", ok).Replans(-1),
		"g/deadline: the limit is 0s":       planned("g", ok).Deadline(0),
		"gives the deadline is nil":         planned("g", ok).DeadlineFunc(nil),
		"the period is -1s":                 planned("g", ok).Progress(remaining, 0, -time.Second),
		"the step is NaN":                   planned("g", ok).Progress(remaining, math.NaN(), time.Second),
		"the step is +Inf":                  planned("g", ok).Progress(remaining, math.Inf(1), time.Second),
		"the step is -1":                    planned("g", ok).Progress(remaining, -1, time.Second),
		"measures what remains is nil":      planned("g", ok).Progress(nil, 0, time.Second),
		"the condition's function is nil":   planned("g", ok).While(core.Condition[*Log]{}),
		`reacts to "ping" is nil`:           planned("g", ok).On(ping, nil),
		"the event is the zero value":       planned("g", ok).ReplanOn(nil),
		`the event "ping" is listed twice`:  planned("g", ok).On(ping, react).On(ping, react),
		`the event "pong" is listed twice`:  goals.Agenda("g", ok, goals.Order(pong, goals.Now, ok), goals.Order(pong, goals.Later, ok)),
		"the agenda accepts no orders":      goals.Agenda("g", ok),
		"must be for Now, Later or Instead": goals.Agenda("g", ok, goals.Command[*Log]{}),
		"a key to be declared has no name":  goals.ForEach("g", func(*Log) []int { return nil }, blackboard.Const(1), ok),
	} {
		_, err := agent.Compile(def)
		require.ErrorContains(t, err, want)
	}
}
