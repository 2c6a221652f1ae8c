package load_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
)

// requireValueIsPassed loads a file that calls each kind of registered function, and checks the value that each receives.
func requireValueIsPassed[T comparable](t *testing.T, value T) {
	t.Helper()
	called := map[string]bool{}
	record := func(name string, actual T) bool {
		called[name] = true
		return assert.Equal(t, value, actual, name)
	}
	c, flag, body := load.NewCatalog[T](), load.NewParam[bool]("flag"), load.Child("do")
	c.Action("action", func(v T, _ *core.Context) core.Status { return core.Result(record("action", v)) })
	c.Do("hook", func(v T, _ *core.Context) { record("hook", v) })
	c.Condition("condition", func(v T) bool { return record("condition", v) })
	c.Behavior("check", core.Check("check", func(v T, _ *core.Context) bool { return record("check", v) }))
	c.Define("not", func(a *load.Args[T]) core.Behavior[T] { return bt.Invert(a.Child(body)) }, body)
	load.ActionWith(c, "action with", flag, func(v T, _ *core.Context, ok bool) core.Status { return core.Result(record("action with", v) && ok) })
	load.Sense(c, "sense", func(v T) bool { return record("sense", v) })
	load.SenseWith(c, "sense with", flag, func(v T, ok bool) bool { return record("sense with", v) && ok })
	load.Func(c, "func", func(v T, ctx *core.Context) bool { return record("func", v) && ctx.Now() == 1 })
	load.FuncWith(c, "func with", flag, func(v T, ctx *core.Context, ok bool) bool { return record("func with", v) && ctx.Now() == 1 && ok })

	f, err := c.Load(loadtest.Files("b.yaml", brainFile("keys: {unset flag: boolean}", `
    - {goal: g, steps: action, on activate: hook}
    - not: {if: not condition}
    - if: check and sense with(sense) and not func with(unset flag)
    - action with: func with(func)`)), "b.yaml")
	require.NoError(t, err)
	brain, err := f.Brain()
	require.NoError(t, err)
	status, err := brain.Spawn(value).Tick(1)
	require.NoError(t, err)
	assert.Equal(t, core.Success, status)
	assert.Len(t, called, 9)
	assert.True(t, expression.Plain[T, bool](expression.Sense("plain", func(v T) bool { return record("plain", v) }))(value))
}

func TestValuesOfAnyTypeReachRegisteredFunctions(t *testing.T) {
	type entity struct{ index, generation uint32 }
	requireValueIsPassed(t, uint32(7))
	requireValueIsPassed(t, entity{3, 4})
	requireValueIsPassed(t, "guard")
}

func TestAnotherValueTypeIsAnError(t *testing.T) {
	files := loadtest.Files("b.yaml", brainFile("", "{think: {x: {score: health, do: a}}}"))
	_, err := (*load.Catalog[string])(catalog()).Load(files, "b.yaml")
	require.ErrorContains(t, err, "in a brain for string")

	f, err := (*load.Catalog[ext.Value])(catalog()).Load(files, "b.yaml")
	assert.Equal(t, "a, R", play(t, spawn(t, (*load.File[*npc])(f), err), "."))
	_, err = (*load.File[string])(f).Brain()
	require.ErrorContains(t, err, "not for string")
	main, err := (*load.File[string])(f).Behavior("main")
	require.NoError(t, err)
	_, err = agent.Compile(main)
	require.ErrorContains(t, err, "in a brain for string")

	isEmpty := expression.Sense("is empty", func(s string) bool { return s == "" })
	assert.Nil(t, expression.Plain[*npc, bool](isEmpty))
	for _, register := range []func(*load.Catalog[*npc]){
		func(c *load.Catalog[*npc]) { c.Term("is empty", isEmpty) },
		func(c *load.Catalog[*npc]) { (*load.Catalog[string])(c).Do("shrug", func(string, *core.Context) {}) },
	} {
		c := catalog()
		register(c)
		_, err = c.Load(files, "b.yaml")
		require.ErrorContains(t, err, "a function of string is registered in a catalog for another type")
	}
}

func TestBuildFunctionsMayReadAnArgumentAsAnotherForm(t *testing.T) {
	c, ready, count, steps := catalog(), load.NewParam[bool]("ready"), load.NewParam[int]("count"), load.Children("steps")
	c.Define("drill", func(a *load.Args[*npc]) core.Behavior[*npc] {
		return bt.StartIf(a.Condition(ready), bt.RepeatN(count.Value(a), a.Child(steps)))
	}, ready, count, steps)
	files := loadtest.Files("b.yaml", brainFile("constants: {k: 2}", "{drill: {ready: {in range: 20}, count: k, steps: [a, b]}}"))
	f, err := c.Load(files, "b.yaml")
	assert.Equal(t, "a, b, R, a, b, S", play(t, spawn(t, f, err), ". ."))
	assert.True(t, f.Constants[0].Fixed)

	var exported strings.Builder
	require.NoError(t, c.Export(&exported))
	stubs, err := load.ReadCatalog[*npc](strings.NewReader(exported.String()))
	require.NoError(t, err)
	_, err = stubs.Load(files, "b.yaml")
	require.NoError(t, err)
}
