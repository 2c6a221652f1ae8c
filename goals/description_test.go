package goals_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/internal/testutil/script"
)

func TestNodesDeclareCategoriesFlagsAndCauses(t *testing.T) {
	work := goals.Atomic("work", keepRunning)
	routine := goals.Sequence("outer", goals.Sequence("inner", work)).Replans(1).ReplanOn(pong).Deadline(time.Second)
	var lines []string
	for node := range agent.MustCompile(goals.Agenda("day", routine, goals.Order(ping, goals.Now, work))).Graph().All() {
		line := fmt.Sprintf("%v: %v [%v]", node, node.Category, node.Flags)
		for _, transition := range node.Transitions {
			line += fmt.Sprintf(" %v%v", transition.Cause, transition.Params)
		}
		lines = append(lines, line)
	}
	require.Equal(t, []string{
		"day: goal [waits] event[{event ping} {now true}]",
		"outer: goal [sequential] failure[] event[{event pong}]",
		"inner: goal [sequential]",
		"work: goal []",
		"deadline: condition []",
		"work: goal []",
	}, lines)
}

func TestStackDoesNotDependOnKinds(t *testing.T) {
	sequence := goals.Sequence("errand", task("first", "R"), task("second", "R"))
	r := script.Spawn(t, core.Relabel(sequence, core.Label{Kind: "checklist"}))
	r.Step()
	require.Equal(t, "errand\n  first\n  second (pending)\n", goals.StackOf(r).String())
}

func TestValuesOfAnyTypeReachAllHooks(t *testing.T) {
	type pair struct{ index, generation uint32 }
	checkValueType(t, pair{1, 2})
	checkValueType(t, "name")

	_, err := agent.Compile(core.Define("wrapper", "", func(b *core.Builder) core.Logic[pair] {
		goals.Atomic("work", func(string, *core.Context) core.Status { return core.Running }).Build(b)
		return core.Logic[pair]{Tick: func(pair, *core.Context) core.Status { return core.Running }}
	}))
	require.ErrorContains(t, err, "for string is used in a brain for goals_test.pair")
}

func checkValueType[T any](t *testing.T, value T) {
	var values []T
	record := func(v T, _ *core.Context) { values = append(values, v) }
	leaf := goals.AtomicWith("leaf", item, func(v T, c *core.Context, _ int) core.Status {
		record(v, c)
		return core.Success
	}).OnActivate(record).OnTerminate(func(v T, c *core.Context, _ core.Status) { record(v, c) })
	list := func(v T) []int {
		record(v, nil)
		return []int{1}
	}
	status, err := agent.MustCompile(goals.Sequence("outer", goals.ForEach("each", list, item, leaf))).Spawn(value).Tick(0)
	require.NoError(t, err)
	require.Equal(t, core.Success, status)
	require.Equal(t, []T{value, value, value, value}, values)
}
