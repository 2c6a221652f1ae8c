package goals_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/internal/testutil/script"
)

func TestPlanIsAQueueOrAStack(t *testing.T) {
	r := script.Spawn(t, goals.Plan("g", func(p *planner) plan {
		visit := goals.DeclareWith(p, item, visit("S"))
		return func(_ *Log, c *core.Context) bool {
			return visit.Add(c, 3) && visit.Push(c, 2) && visit.Add(c, 4) && visit.Push(c, 1)
		}
	}))
	r.Expect("1:S 2:S 3:S 4:S")
}

func TestEmptyPlanSucceeds(t *testing.T) {
	r := script.Spawn(t, planned("g"))
	r.Step()
	require.Equal(t, core.Success, r.Status())
}

func TestFailedPlanningDropsWhatItAdded(t *testing.T) {
	r := script.Spawn(t, goals.Plan("g", func(p *planner) plan {
		a := goals.Declare(p, task("a", "S"))
		return func(l *Log, c *core.Context) bool { return a.Add(c) && l.Next("plan", "FS") == core.Success }
	}).Replans(1))
	r.Expect("plan:F", "plan:S a:start a:S a:success")
}

func TestReplanReadsTheListAgain(t *testing.T) {
	path := blackboard.NewKey[[]int]("path").Default([]int{1, 2})
	r := script.Spawn(t, blackboard.With(goals.ForEach("g", path, item, visit("RF")).Replans(1), path))
	r.Expect("1:R")
	require.NoError(t, path.Set(r, []int{7}))
	r.Expect("1:F", "7:R")
}

func TestArgumentsReachTreesAndNestedPlans(t *testing.T) {
	digit := blackboard.NewKey[int]("digit")
	leaf := bt.ActionWith("leaf", digit, func(l *Log, _ *core.Context, n int) core.Status {
		return l.Next(string(rune('0'+n)), "S")
	})
	inner := goals.Plan("inner", func(p *planner) plan {
		item, each := item.Bind(p.Builder), goals.DeclareWith(p, digit, bt.Sequence(visit("S"), leaf))
		return func(_ *Log, c *core.Context) bool { return each.Add(c, item.Get(c)/10) && each.Add(c, item.Get(c)%10) }
	})
	r := script.Spawn(t, goals.ForEach("outer", func(*Log, *core.Context) []int { return []int{12, 34} }, item, inner))
	r.Expect("12:S 1:S 12:S 2:S 34:S 3:S 34:S 4:S")
}

// pushing is a plan whose one subgoal pushes a door goal over itself in its first tick.
func pushing(wrap func(script.Behavior) script.Behavior) script.Behavior {
	return goals.Plan("g", func(p *planner) plan {
		door := goals.Declare(p, task("door", "RS"))
		push := bt.Do("push", func(_ *Log, c *core.Context) { door.Push(c) })
		walk := goals.Declare(p, wrap(bt.Sequence(push, task("walk", "RS"))))
		return func(_ *Log, c *core.Context) bool { return walk.Add(c) }
	})
}

func TestPushedGoalSuspendsTheRunningOne(t *testing.T) {
	r := script.Spawn(t, pushing(func(b script.Behavior) script.Behavior { return b }))
	r.Expect("walk:start walk:R", "walk:suspend door:start door:R", "door:S door:success walk:resume walk:S walk:success")
}

func TestPushedGoalWaitsForAHeldOne(t *testing.T) {
	r := script.Spawn(t, pushing(bt.Uninterruptible))
	r.Expect("walk:start walk:R", "walk:S walk:success door:start door:R")
}

func TestAbortReachesSuspendedSubgoals(t *testing.T) {
	r := script.Spawn(t, pushing(func(b script.Behavior) script.Behavior { return b }))
	r.Step()
	r.Step()
	require.Equal(t, "door:aborted walk:aborted", r.Halt())
}

func TestSubgoalThatKeepsAddingItselfRunsOnceATick(t *testing.T) {
	r := script.Spawn(t, goals.Plan("g", func(p *planner) plan {
		var again goals.Subgoal
		again = goals.Declare(p, bt.Do("again", func(l *Log, c *core.Context) {
			l.Add("again")
			again.Add(c)
		}))
		return func(_ *Log, c *core.Context) bool { return again.Add(c) }
	}))
	r.Expect("again", "again")
	require.Equal(t, core.Running, r.Status())
}

func TestPlanIsRefusedPastItsLimit(t *testing.T) {
	items := make([]int, 100_001)
	done := goals.Atomic("done", func(*Log, *core.Context) core.Status { return core.Success })
	r := script.Spawn(t, goals.ForEach("g", func(*Log) []int { return items }, item, done))
	status, err := r.Tick(time.Second)
	require.ErrorIs(t, err, goals.ErrTooManyGoals)
	require.Equal(t, core.Failure, status)

	items = items[1:]
	r.Step()
	require.Equal(t, core.Success, r.Status())
}

func TestUndeclaredSubgoalIsAFault(t *testing.T) {
	for name, add := range map[string]func(*planner, *core.Context) bool{
		"late":      func(p *planner, c *core.Context) bool { return goals.Declare(p, task("a", "R")).Add(c) },
		"late with": func(p *planner, c *core.Context) bool { return goals.DeclareWith(p, item, visit("R")).Add(c, 1) },
		"zero":      func(_ *planner, c *core.Context) bool { return goals.Subgoal{}.Push(c) },
		"zero with": func(_ *planner, c *core.Context) bool { return goals.SubgoalWith[int]{}.Push(c, 1) },
	} {
		status, err := script.Spawn(t, goals.Plan("g", func(p *planner) plan {
			return func(_ *Log, c *core.Context) bool { return add(p, c) }
		})).Tick(time.Second)
		require.ErrorContains(t, err, "the subgoal was not declared", name)
		require.Equal(t, core.Failure, status, name)
	}
}
