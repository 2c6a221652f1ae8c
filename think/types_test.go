package think_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

// entity is a value type that is not passed as one word.
type entity struct{ index, generation uint32 }

func (e entity) getLevel() float32 { return float32(e.index) / float32(e.generation) }

func TestFloat32IsAcceptedForEveryScore(t *testing.T) {
	target, key := blackboard.NewKey[int]("target"), blackboard.NewKey[float32]("key").Default(0.25)
	work := goals.Atomic("work", func(entity, *core.Context) core.Status { return core.Running })
	withContext := func(e entity, _ *core.Context) float32 { return e.getLevel() }
	withTarget := func(e entity, target int) float32 { return e.getLevel() / float32(target) }
	list := func(entity) []int { return []int{1} }
	options := []think.Choice[entity]{
		think.Option("constant", float32(0.25), work),
		think.Option("key", key, work),
		think.Option[entity]("function", entity.getLevel, work),
		think.Option("context", withContext, work),
		think.Option("sense", think.Sense[entity]("level", entity.getLevel), work),
		think.Option("of", think.Of[entity]("level", withContext), work),
		think.Option("define", think.Define("level", func(*core.Builder) func(entity, *core.Context) float32 { return withContext }), work),
		think.Option("need", think.Need(1, entity.getLevel, func(entity) float64 { return 3 }), work),
		think.ForEach("target function", list, target, withTarget, work),
		think.ForEach("target score", list, target, think.SenseWith[entity, int]("level", target, withTarget), work),
	}
	a := agent.MustCompile(blackboard.With(think.Best(options...), key)).Spawn(entity{1, 4})
	var ratings []think.Rating
	a.Observe(think.Explain(func(e think.Explanation) { ratings = e.Ratings }))
	_, err := a.Tick(0)
	require.NoError(t, err)
	require.Len(t, ratings, len(options))
	for _, rating := range ratings {
		require.Equal(t, 0.25, rating.Score, rating.Option)
	}

	for _, option := range []think.Choice[entity]{
		think.Option("function", (func(entity) float32)(nil), work),
		think.Option("context", (func(entity, *core.Context) float32)(nil), work),
		think.ForEach("target", list, target, (func(entity, int) float32)(nil), work),
	} {
		_, err := agent.Compile(think.Best(option))
		require.ErrorContains(t, err, "the score's function is nil")
	}
}

type handle int

func (handle) Release() { panic("the target was released") }

func TestRestoreCallsNoMethodOfATarget(t *testing.T) {
	list, score := func(*Log) []handle { return []handle{1} }, func(*Log, handle) float64 { return 1 }
	r := script.Spawn(t, think.Best(think.ForEach("use", list, blackboard.NewKey[handle]("target"), score, task("a", "R"))))
	r.Expect("a:start a:R")
	data, err := snapshot.Save(r)
	require.NoError(t, err)
	_, err = snapshot.Restore(r.Agent, data)
	require.NoError(t, err)
	r.Expect("a:R")
}

func TestNodesDeclareCategoriesFlagsAndRoles(t *testing.T) {
	score := think.Consider(2, think.Sense("level", func(*Log) float64 { return 1 }).Curve(0, 4, think.Curve{}))
	inner := think.Best(think.Option("b", 1, task("b", "R"))).Once()
	graph := agent.MustCompile(think.Best(think.Option("a", score, inner).Rank(3))).Graph()
	var lines []string
	for node := range graph.All() {
		line := fmt.Sprintf("%v: %v [%v]", node, node.Category, node.Flags)
		for _, role := range []core.ParamRole{core.RoleRank, core.RoleScore, core.RoleLow, core.RoleHigh, core.RoleCurve} {
			if param, exists := node.FindParam(role); exists {
				line += " " + param.Name
			}
		}
		lines = append(lines, line)
	}
	require.Equal(t, []string{
		"think: arbiter [never finishes]", "a: option [] rank", "considerations: score []", "bias: score [] value",
		"level: score [] low high curve", "compensation: score [derived]", "think: arbiter []", "b: option [] value", "b: action []",
	}, lines)
}
