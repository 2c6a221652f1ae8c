package core_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
)

type Sentry struct{ Rounds int }

// defineNode returns a behavior that calls describe, and has the children in a lane.
func defineNode(describe func(*core.Builder), children ...core.Behavior[*Sentry]) core.Behavior[*Sentry] {
	return core.Define("custom", "original", func(b *core.Builder) core.Logic[*Sentry] {
		if describe != nil {
			describe(b)
		}
		if children != nil {
			core.NewLane(b, children...)
		}
		return core.Logic[*Sentry]{Tick: func(*Sentry, *core.Context) core.Status { return core.Running }}
	})
}

func TestAnUndeclaredCategoryFollowsTheStructure(t *testing.T) {
	leaf, condition := defineNode(nil), core.If("is zero", func(n *Sentry) bool { return n.Rounds == 0 })
	addTest := func(b *core.Builder) { core.NewTest(b, condition) }
	addState := func(b *core.Builder) { b.Child(core.Label{Kind: "phase"}).Declare(core.CategoryState) }
	for name, test := range map[string]struct {
		root     core.Behavior[*Sentry]
		expected core.Category
	}{
		"leaf":                 {leaf, core.CategoryAction},
		"condition":            {condition, core.CategoryCondition},
		"compound condition":   {core.Not(core.And(condition, condition)), core.CategoryCondition},
		"one child":            {defineNode(nil, leaf), core.CategoryDecorator},
		"a test and a child":   {defineNode(addTest, leaf), core.CategoryDecorator},
		"two children":         {defineNode(nil, leaf, leaf), core.CategoryComposite},
		"conditions in a lane": {defineNode(nil, condition, condition), core.CategoryComposite},
		"states":               {defineNode(addState), core.CategoryMachine},
	} {
		assert.Equal(t, test.expected, agent.MustCompile(test.root).Graph().Category, name)
	}
}

func TestRelabelKeepsDeclarations(t *testing.T) {
	declare := func(b *core.Builder) {
		b.Declare(core.CategoryGoal, core.FlagWaits)
		b.Declare(0, core.FlagGeneratedName)
		b.ParamWithRole("rank", 2, core.RoleRank)
	}
	condition := core.DefineCondition("custom", "original", func(b *core.Builder) func(*Sentry, *core.Context) bool {
		declare(b)
		return func(*Sentry, *core.Context) bool { return true }
	})
	for _, original := range []core.Behavior[*Sentry]{defineNode(declare), condition} {
		for name, expected := range map[string]core.Flags{"": core.FlagWaits | core.FlagGeneratedName, "renamed": core.FlagWaits} {
			node := agent.MustCompile(core.Relabel(original, core.Label{Kind: "other", Name: name}, core.Param{Name: "sentence"})).Graph()
			assert.Equal(t, core.CategoryGoal, node.Category)
			assert.Equal(t, expected, node.Flags, name)
			assert.Equal(t, []core.Param{
				{Name: "sentence", Role: core.RoleSentence}, {Name: "rank", Value: "2", Type: core.TypeInteger, Role: core.RoleRank},
			}, node.Params)
		}
	}
}

func TestAnUndefinedCategoryIsACompileError(t *testing.T) {
	_, err := agent.Compile(defineNode(func(b *core.Builder) { b.Declare(200) }))
	assert.ErrorContains(t, err, "category 200 is not defined")
}

func TestNewParamInfersTypeAndBinding(t *testing.T) {
	for _, test := range []struct {
		value    any
		expected string
	}{
		{nil, "<nil> other literal"},
		{true, "true boolean literal"},
		{uint8(3), "3 integer literal"},
		{float32(0.5), "0.5 number literal"},
		{time.Minute, "1m0s duration literal"},
		{"gate", "gate text literal"},
		{[]int{1, 2}, "[1 2] list literal"},
		{core.Success, "success other literal"},
		{core.NewEventOf[int]("hit"), "hit event literal"},
		{blackboard.Const(time.Second), "1s duration literal"},
		{blackboard.NewKey[float64]("speed").Default(1), "{speed} number key"},
		{blackboard.Sense("count", func(n *Sentry) int { return n.Rounds }), "count integer expression"},
	} {
		param := core.NewParam("name", test.value)
		assert.Equal(t, test.expected, fmt.Sprint(param.Value, " ", param.Type, " ", param.Binding))
	}
}

func ExampleBuilder_Declare() {
	limit := blackboard.NewKey[time.Duration]("limit").Default(time.Minute)
	standGuard := core.Define("stand guard", "", func(b *core.Builder) core.Logic[*Sentry] {
		b.Declare(core.CategoryAction, core.FlagWaits)
		b.Param("duration", limit)
		duration, timer := limit.Bind(b), core.NewTimer[*Sentry](b, "end", nil)
		return core.Logic[*Sentry]{
			Start: func(_ *Sentry, c *core.Context) { timer.Set(c, duration.Get(c)) },
			Tick:  func(_ *Sentry, c *core.Context) core.Status { return core.Until(!timer.Pending(c)) },
		}
	})
	node := agent.MustCompile(blackboard.With(standGuard, limit)).Graph()
	fmt.Println(node.Category, node.Flags)
	fmt.Println(node.Params[0].Value, node.Params[0].Type, node.Params[0].Binding)
	// Output:
	// action waits
	// {limit} duration key
}
