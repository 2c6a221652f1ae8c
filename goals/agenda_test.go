package goals_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

var now, later, instead = core.NewEventOf[int]("now"), core.NewEventOf[int]("later"), core.NewEventOf[int]("instead")

func agenda(routine, order script.Behavior) script.Behavior {
	return goals.Agenda("agenda", routine,
		goals.OrderWith(now, goals.Now, item, order),
		goals.OrderWith(later, goals.Later, item, order),
		goals.OrderWith(instead, goals.Instead, item, order),
	)
}

func TestOrdersGoNowOrLater(t *testing.T) {
	r := script.Spawn(t, agenda(task("routine", "R"), logged("o", visit("RS"))))
	r.Step()
	r.Tell(later.With(1))
	r.Tell(later.With(2))
	r.Expect("routine:suspend o:start 1:R")
	r.Tell(now.With(3))
	r.Expect(
		"o:suspend o:start 3:R",
		"3:S o:success o:resume 1:S o:success o:start 2:R",
		"2:S o:success routine:resume routine:R",
	)
}

func TestInsteadDropsTheOtherOrdersButNotTheRoutine(t *testing.T) {
	r := script.Spawn(t, agenda(task("routine", "R"), logged("o", visit("RS"))))
	r.Step()
	r.Tell(later.With(1))
	r.Tell(later.With(2))
	r.Step()
	require.Equal(t, "o:aborted", r.Tell(instead.With(3)))
	r.Expect("o:start 3:R", "3:S o:success routine:resume routine:R")
}

func TestInsteadWaitsForAHeldOrder(t *testing.T) {
	r := script.Spawn(t, agenda(task("routine", "R"), goals.Sequence("order", bt.Uninterruptible(visit("RRS")), task("rest", "R"))))
	r.Tell(later.With(1))
	r.Tell(later.With(2))
	r.Expect("1:R")
	require.Empty(t, r.Tell(instead.With(3)))
	r.Expect("1:R", "1:S rest:start rest:R", "rest:aborted 3:R")
	require.NotContains(t, goals.StackOf(r).String(), ": 2")
}

func TestHeldOrderThatFinishesTakesNoOtherWithIt(t *testing.T) {
	r := script.Spawn(t, agenda(task("routine", "R"), bt.Uninterruptible(visit("RS"))))
	r.Tell(later.With(1))
	r.Step()
	r.Tell(instead.With(2))
	r.Expect("1:S 2:R", "2:S routine:start routine:R")
}

func TestOrdersOutliveAHeldRoutineThatFinishes(t *testing.T) {
	r := script.Spawn(t, agenda(bt.Uninterruptible(task("routine", "RF")), visit("RS")))
	r.Step()
	r.Tell(now.With(1))
	r.Expect("routine:F routine:failure", "1:R", "1:S")
	require.Equal(t, core.Failure, r.Status())
}

func TestFailedOrderIsDropped(t *testing.T) {
	r := script.Spawn(t, agenda(task("routine", "S"), visit("F")))
	r.Tell(later.With(1))
	r.Tell(later.With(2))
	r.Expect("1:F 2:F routine:start routine:S routine:success")
	require.Equal(t, core.Success, r.Status())
}

func TestUniqueOrderIsNotTakenTwice(t *testing.T) {
	r := script.Spawn(t, goals.Agenda("g", task("routine", "R"), goals.Order(ping, goals.Now, task("dodge", "RS")).Unique()))
	r.Tell(ping)
	r.Expect("dodge:start dodge:R")
	r.Tell(ping)
	r.Expect("dodge:S dodge:success routine:start routine:R")
	r.Tell(ping)
	r.Expect("routine:suspend dodge:start dodge:S dodge:success routine:resume routine:R")
}

func TestOrderWithoutItsPayloadIsAFault(t *testing.T) {
	r := script.Spawn(t, agenda(task("routine", "R"), visit("R")))
	require.ErrorContains(t, r.Send(now.Event()), `agenda: the order "now" came without its payload`)
	r.Expect("routine:start routine:R")
}

func TestStoppingAnAgendaAbortsOrdersAndRoutine(t *testing.T) {
	r := script.Spawn(t, agenda(task("routine", "R"), task("order", "R")))
	r.Step()
	r.Tell(now.With(1))
	r.Step()
	r.Tell(later.With(2))
	require.Equal(t, "order:aborted routine:aborted", r.Halt())
	r.Expect("routine:start routine:R")
}

func TestOrdersAreInTheDescription(t *testing.T) {
	root := agent.MustCompile(agenda(task("routine", "R"), visit("R"))).Graph()
	require.Len(t, root.Transitions, 3)
	require.Equal(t, "later (later)", root.Transitions[1].Trigger)
	require.Same(t, root.Children[2], root.Transitions[1].Targets[0])
}

func TestStackShowsEveryTechnique(t *testing.T) {
	tree := bt.Sequence(bt.Repeat(task("leaf", "R")), task("never", "R"))
	errand := goals.Sequence("errand",
		task("done", "S"),
		goals.Sequence("inner", tree, task("next", "R")),
		goals.Sequence("last", task("hidden", "R")),
	).Deadline(1e12)
	mind := think.Best(think.ForEach("fetch", func(*Log) []int { return []int{4} }, item, func(*Log, int) float64 { return 1 }, errand))
	r := script.Spawn(t, agenda(mind, visit("R")))
	require.Empty(t, goals.StackOf(r))
	r.Step()
	r.Tell(later.With(1))
	r.Tell(later.With(2))
	r.Step()
	require.Equal(t, `agenda
  visit: 1
  visit: 2 (pending)
  fetch (suspended)
    errand: 4 (suspended)
      inner (suspended)
        leaf (suspended)
        next (pending)
      last (pending)
`, goals.StackOf(r).String())
}

func TestGuardOnAnAgendaWaitsForAHeldOrder(t *testing.T) {
	order := goals.Order(ping, goals.Now, bt.Uninterruptible(task("order", "RS")))
	r := script.Spawn(t, goals.Agenda("g", task("routine", "R"), order).While(script.Cond("ok", "SF")))
	r.Tell(pong)
	r.Tell(ping)
	r.Expect("ok:S order:start order:R", "order:S order:success routine:start routine:R", "ok:F routine:aborted")
}

func TestStackShowsASuspendedOrder(t *testing.T) {
	r := script.Spawn(t, agenda(task("routine", "R"), visit("R")))
	for n := range 2 {
		r.Tell(now.With(n))
		r.Step()
	}
	require.Equal(t, "agenda\n  visit: 1\n  visit: 0 (suspended)\n", goals.StackOf(r).String())
}

func TestUniqueIgnoresAnOrderThatIsBeingReplaced(t *testing.T) {
	r := script.Spawn(t, goals.Agenda("g", task("routine", "R"),
		goals.Order(ping, goals.Later, bt.Uninterruptible(task("one", "RSR"))).Unique(),
		goals.Order(pong, goals.Instead, task("two", "S")),
	))
	r.Tell(ping)
	r.Expect("one:start one:R")
	r.Tell(pong)
	r.Tell(ping)
	r.Expect("one:S one:success two:start two:S two:success one:start one:R")
}
