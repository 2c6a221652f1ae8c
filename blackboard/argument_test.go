package blackboard_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

func TestAnArgumentReplacesTheDefaultOfWith(t *testing.T) {
	subtree := blackboard.With(show(ammo), ammo.Default(1))
	var library bt.Library[*Log]
	require.NoError(t, library.Load("set", bt.Trees[*Log]{"subtree": subtree}))
	arrows, three := blackboard.NewKey[int]("arrows").Default(3), blackboard.Const(3)
	listThree := func(*Log) []int { return []int{3} }
	computed := blackboard.Computed("three", func(*core.Builder) (func(*core.Context) int, func(*core.Context) bool) {
		return func(*core.Context) int { return 3 }, nil
	})
	for name, caller := range map[string]script.Behavior{
		"constant":       library.Call("subtree", ammo.From(three)),
		"default":        library.Call("subtree", ammo.Default(3)),
		"computed":       library.Call("subtree", ammo.From(computed)),
		"key":            blackboard.With(library.Call("subtree", ammo.From(arrows)), arrows),
		"key of a name":  blackboard.With(bt.Sequence(set(ammo, 3), library.Call("subtree", ammo.From(ammo))), ammo),
		"assigned local": blackboard.Local(bt.Sequence(set(ammo, 3), subtree), ammo),
		"nested":         blackboard.Local(blackboard.With(bt.Lazy(subtree), ammo.Default(2)), ammo.From(three)),
		"goal item":      goals.ForEach("each", listThree, ammo, subtree),
		"think target":   think.Best(think.ForEach("each", listThree, ammo, func(*Log, int) float64 { return 1 }, subtree)).Once(),
		"subgoal": goals.Plan("plan", func(p *goals.Planner[*Log]) func(*Log, *core.Context) bool {
			subgoal := goals.DeclareWith(p, ammo, subtree)
			return func(_ *Log, c *core.Context) bool { return subgoal.Add(c, 3) }
		}),
	} {
		t.Run(name, func(t *testing.T) { script.Spawn(t, caller).Expect("3") })
	}

	t.Run("each call has its own", func(t *testing.T) {
		script.Spawn(t, bt.Sequence(
			library.Call("subtree", ammo.From(three)), library.Call("subtree"), library.Call("subtree", ammo), library.Call("subtree", ammo.Default(4)),
		)).Expect("3 1 1 4")
	})
}

func TestASubtreeWritesItsArgumentThroughWith(t *testing.T) {
	arrows := blackboard.NewKey[int]("arrows")
	run := script.Spawn(t, blackboard.With(blackboard.Local(blackboard.With(set(ammo, 7), ammo.Default(1)), ammo.From(arrows)), arrows))
	run.Step()
	assert.Equal(t, 7, get(t, arrows, run))
}

func TestAnArgumentOfAnotherTypeIsACompileError(t *testing.T) {
	_, err := agent.Compile(blackboard.Local(blackboard.With(listener, ammo.Default(1)), blackboard.NewKey[float64]("ammo")))
	require.ErrorContains(t, err, "declared as float64 but used as int")
}

func TestAParametersDefaultAppliesOnlyBelowItsSubtree(t *testing.T) {
	withDefault := func(value int, steps ...script.Behavior) script.Behavior {
		return blackboard.With(bt.Sequence(append(steps, show(ammo))...), ammo.Default(value))
	}
	unset := core.Bind(func(b *core.Builder) script.Behavior {
		value := ammo.Bind(b)
		return bt.Do("unset", func(_ *Log, c *core.Context) { value.Unset(c) })
	})
	for expected, steps := range map[string][]script.Behavior{
		"unset 1 2 unset": {show(ammo), withDefault(1), withDefault(2), show(ammo)},
		"3 1":             {set(ammo, 3), withDefault(1), unset, withDefault(1)},
		"unset 5 5":       {withDefault(1, unset), withDefault(1, set(ammo, 5)), show(ammo)},
		"2 2":             {withDefault(2, withDefault(1))},
		"1 unset":         {blackboard.Local(withDefault(1), ammo.From(ammo)), show(ammo)},
		"4":               {blackboard.With(show(ammo), ammo.Drawn(func(*core.Rand) int { return 4 }))},
	} {
		script.Spawn(t, blackboard.Local(bt.Sequence(steps...), ammo)).Expect(expected)
	}
}

func TestAParameterNotifiesOfChangesToItsArgument(t *testing.T) {
	parameter, arrows := ammo.Default(1).Notify(changed), blackboard.NewKey[int]("arrows")
	run := script.Spawn(t, blackboard.With(blackboard.Local(blackboard.With(listener, parameter), ammo.From(arrows)), arrows))
	run.Expect("")
	require.NoError(t, arrows.Set(run, 2))
	run.Expect("ammo changed")

	forEach := func(behavior script.Behavior) script.Behavior {
		return goals.ForEach("each", func(*Log) []int { return []int{3} }, ammo, blackboard.With(behavior, parameter))
	}
	script.Spawn(t, forEach(listener)).Expect("", "")
	run = script.Spawn(t, forEach(bt.Sequence(set(ammo, 4), listener)))
	assert.Equal(t, "ammo changed", run.Step()+run.Step())
}

func TestASharedKeyIsNotAParameter(t *testing.T) {
	subtree := blackboard.With(blackboard.With(set(ammo, 5), ammo), ammo.Shared())
	run := script.Spawn(t, blackboard.Local(bt.Sequence(subtree, show(ammo)), ammo))
	team := newAmmoTeam(t)
	require.NoError(t, team.Join(run))
	run.Expect("unset")
	assert.Equal(t, 5, get(t, ammo, team))
}
