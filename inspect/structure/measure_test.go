package structure_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/inspect/internal/sample"
	"github.com/wits-go/wits/inspect/structure"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

type behavior = script.Behavior

var (
	state      = hfsm.State[*script.Log]
	next, back = core.NewEvent("next"), core.NewEvent("back")
	a, b, c, d = task("a"), task("b"), task("c"), task("d")
	safe, calm = script.Cond("safe", "S"), script.Cond("calm", "S")
)

func task(name string) behavior { return script.Task(name, "R") }

func graph(root behavior) *core.Node { return agent.MustCompile(root).Graph() }

func TestMeasure(t *testing.T) {
	level := func(*script.Log) float64 { return 1 }
	for name, test := range map[string]struct {
		brain behavior
		want  [4]int // nodes, edges, depth, complexity
	}{
		"leaf":               {a, [4]int{1, 0, 1, 1}},
		"tree":               {bt.Selector(bt.Sequence(safe, a), bt.Invert(b)), [4]int{6, 5, 3, 3}},
		"guard":              {bt.While(safe, a), [4]int{3, 2, 2, 2}},
		"deciding decorator": {bt.Retry(3, bt.RepeatN(2, bt.Timeout(time.Second, a))), [4]int{4, 3, 4, 4}},
		"machine":            {hfsm.New(state("x", a, b).When(safe, "y"), state("y").On(back, "x").On(next)), [4]int{5, 6, 3, 3}},
		"regions": {
			hfsm.New(hfsm.Parallel("both", state("x").On(next, "z"), state("y").On(back, "z")), state("z")),
			[4]int{5, 3, 3, 2},
		},
		"history": {
			hfsm.New(hfsm.Compound("work", state("x").On(next, "y"), state("y")).History("last").On(back, "z"), state("z").On(back, "last")),
			[4]int{6, 6, 3, 2},
		},
		"goals":   {goals.Sequence("trip", a, b).Replans(1), [4]int{3, 3, 2, 3}},
		"agenda":  {goals.Agenda("day", a, goals.Order(next, goals.Now, b)), [4]int{3, 3, 2, 2}},
		"arbiter": {think.Best(think.Option("x", think.Need(1.0, level, level), a), think.Option("y", 0.5, b)), [4]int{9, 8, 4, 2}},
		"hybrid":  {bt.Sequence(a, hfsm.New(state("x", bt.Selector(b, c)).On(next, "x"))), [4]int{7, 7, 5, 4}},
	} {
		size := structure.Measure(graph(test.brain))
		assert.Equal(t, test.want, [4]int{size.Nodes, size.Edges, size.Depth, size.Complexity}, name)
	}
}

func TestMeasureFollowsDeclarationsAndNotKinds(t *testing.T) {
	// Five alternatives are four branches, and FlagLimits is one more.
	expected := structure.Size{Nodes: 6, Edges: 5, Depth: 2, Complexity: 6}
	assert.Equal(t, expected, structure.Measure(agent.MustCompile(sample.Misleading()).Graph()))
}

func TestEachConditionThatSelectsAHookIsABranch(t *testing.T) {
	condition, hook := &core.Node{Category: core.CategoryCondition}, &core.Node{Category: core.CategoryHook}
	for expected, children := range map[int][]*core.Node{2: {condition, hook, hook}, 3: {condition, hook, condition, hook}} {
		assert.Equal(t, expected, structure.Measure(&core.Node{Category: core.CategoryComposite, Children: children}).Complexity)
	}
}

func TestAFlatMachineHasTheUsualComplexity(t *testing.T) {
	script.Check(t, 100, func(t *rapid.T) {
		states, transitions := make([]hfsm.Def[*script.Log], rapid.IntRange(1, 12).Draw(t, "states")), 0
		for i := range states {
			targets := rapid.SliceOfN(rapid.IntRange(0, len(states)-1), 0, 4).Draw(t, "targets")
			if i+1 < len(states) {
				targets = append(targets, i+1)
			}
			states[i] = state(fmt.Sprint(i), a)
			for j, target := range targets {
				states[i] = states[i].When(script.Cond(fmt.Sprint(j), "S"), fmt.Sprint(target))
			}
			transitions += len(targets)
		}
		require.Equal(t, transitions-len(states)+2, structure.Measure(graph(hfsm.New(states...))).Complexity)
	})
}
