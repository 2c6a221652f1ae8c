//go:build !race

package goals_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
)

func TestPlanningOrdersAndTicketsDoNotAllocate(t *testing.T) {
	type edge struct{ From, To string }
	type counts struct{ steps, answers, orders int }
	road, path := blackboard.NewKey[edge]("road"), []edge{{"a", "b"}, {"b", "c"}, {"c", ""}}
	walk := goals.AtomicWith("walk", road, func(n *counts, _ *core.Context, e edge) core.Status {
		n.steps++
		return core.Result(e.To != "")
	}).Deadline(time.Minute).Progress(func(*counts, *core.Context) float64 { return 1 }, 0, time.Minute)
	find := core.Await("find",
		func(_ *counts, _ *core.Context, ticket core.Ticket[[]edge]) { ticket.Answer(path) },
		func(n *counts, _ *core.Context, _ []edge) { n.answers++ })
	trip := goals.Sequence("trip", find, goals.ForEach("follow", func(*counts) []edge { return path }, road, walk)).Replans(2)
	obey := goals.AtomicWith("obey", item, func(n *counts, _ *core.Context, times int) core.Status {
		n.orders += times
		return core.Success
	})
	a := agent.MustCompile(goals.Agenda("day", trip, goals.OrderWith(now, goals.Now, item, obey))).Spawn(new(counts))

	require.Zero(t, testing.AllocsPerRun(100, func() {
		check(a.Send(now.With(1)))
		_, err := a.Tick(time.Second)
		check(err)
	}))
	require.Equal(t, counts{303, 101, 101}, *a.Value())
}
