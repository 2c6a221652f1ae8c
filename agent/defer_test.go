package agent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

// hookFixture is a standalone agent whose leaf calls onHook with the name of each hook.
type hookFixture struct {
	*agent.Agent[*script.Log]
	onHook func(name string, c *core.Context)
	calls  []string
}

func (f *hookFixture) compileLeaf(name string) *agent.Brain[*script.Log] {
	return agent.MustCompile(core.Define("leaf", name, func(*core.Builder) core.Logic[*script.Log] {
		return core.Logic[*script.Log]{
			Start:  func(_ *script.Log, c *core.Context) { f.onHook("start", c) },
			Tick:   func(_ *script.Log, c *core.Context) core.Status { f.onHook("tick", c); return core.Running },
			Handle: func(_ *script.Log, c *core.Context, _ core.Event) bool { f.onHook("handle", c); return true },
			Stop:   func(_ *script.Log, c *core.Context, _ core.Status) { f.onHook("stop", c) },
		}
	}))
}

// newHookFixture returns a started agent whose hooks defer a call that records their names.
func newHookFixture(t *testing.T) *hookFixture {
	f := new(hookFixture)
	f.onHook = func(name string, c *core.Context) {
		f.deferRecord(c, "after "+name)
		f.calls = append(f.calls, name)
	}
	f.Agent = f.compileLeaf("first").Spawn(new(script.Log))
	require.NoError(t, f.Start())
	f.requireCalls(t, "start", "after start")
	return f
}

func (f *hookFixture) deferRecord(c *core.Context, text string) {
	agent.Defer(c, func() { f.calls = append(f.calls, text) })
}

func (f *hookFixture) requireCalls(t *testing.T, expected ...string) {
	t.Helper()
	require.Equal(t, expected, f.calls)
	f.calls = nil
}

func (f *hookFixture) tickOnce() error {
	_, err := f.Tick(1)
	return err
}

func TestStandaloneDeferRunsWhenEachCallIsComplete(t *testing.T) {
	f := newHookFixture(t)
	for range 2 { // the second iteration takes the fast paths
		require.NoError(t, f.tickOnce())
		f.requireCalls(t, "tick", "after tick")
		require.NoError(t, f.Send(ping))
		f.requireCalls(t, "handle", "after handle")
	}
	var err error
	f.Agent, _, err = f.Reload(f.compileLeaf("second"))
	require.NoError(t, err)
	f.requireCalls(t, "stop", "start", "after stop", "after start")
	require.NoError(t, f.Stop())
	f.requireCalls(t, "stop", "after stop")
	require.NoError(t, f.tickOnce())
	f.requireCalls(t, "start", "tick", "after start", "after tick")
	f.deferRecord(f.Context(), "outside a hook")
	f.requireCalls(t, "outside a hook")
}

func TestDeferredCallMayUseItsAgent(t *testing.T) {
	f := newHookFixture(t)
	record := f.onHook
	f.onHook = func(_ string, c *core.Context) {
		f.onHook = record
		agent.Defer(c, func() { require.NoError(t, f.Send(ping)) })
		agent.Defer(c, func() {
			var err error
			f.Agent, _, err = f.Reload(f.compileLeaf("second"))
			require.NoError(t, err)
		})
		agent.Defer(c, func() { require.NoError(t, f.Stop()) })
	}
	status, err := f.Tick(1)
	require.NoError(t, err)
	require.Equal(t, core.Running, status, "the status is that of the tick")
	require.Equal(t, core.Aborted, f.Status())
	f.requireCalls(t, "handle", "stop", "start", "stop", "after handle", "after stop", "after start", "after stop")
}

func TestDeferredCallsRunOnceDespitePanics(t *testing.T) {
	f := newHookFixture(t)
	record := f.onHook
	panicAfter := func(hookName string) {
		f.onHook = func(name string, c *core.Context) {
			if record(name, c); name == hookName {
				f.onHook = record
				agent.Defer(c, func() { panic("in a deferred call") })
				panic("in a hook")
			}
		}
	}
	panicAfter("tick")
	require.PanicsWithValue(t, "in a hook", func() { _ = f.tickOnce() })
	f.requireCalls(t, "tick", "stop", "after tick", "after stop")
	require.NoError(t, f.Start())
	f.requireCalls(t, "start", "after start")

	panicAfter("stop")
	require.PanicsWithValue(t, "in a hook", func() { _, _, _ = f.Reload(f.compileLeaf("second")) })
	f.requireCalls(t, "stop", "after stop")
	require.NoError(t, f.Start())
	f.requireCalls(t, "start", "after start")

	f.onHook = func(name string, c *core.Context) {
		f.onHook = record
		agent.Defer(c, func() { panic("first") })
		agent.Defer(c, func() { panic("second") })
		record(name, c)
	}
	require.PanicsWithValue(t, "first", func() { _ = f.tickOnce() })
	f.requireCalls(t, "tick", "after tick")
	require.NoError(t, f.tickOnce())
	f.requireCalls(t, "tick", "after tick")
}

func TestCycleOfStandaloneDeferredCallsEnds(t *testing.T) {
	f := newHookFixture(t)
	record := f.onHook
	var deferAgain func()
	deferAgain = func() { agent.Defer(f.Context(), deferAgain) }
	f.onHook = func(string, *core.Context) { deferAgain() }
	require.ErrorIs(t, f.tickOnce(), core.ErrCycle)
	f.onHook = record
	require.NoError(t, f.tickOnce())
	f.requireCalls(t, "tick", "after tick")
}

func TestStandaloneDeferDoesNotAllocateOnceWarm(t *testing.T) {
	f, callCount := newHookFixture(t), 0
	countCall := func() { callCount++ }
	f.onHook = func(_ string, c *core.Context) { agent.Defer(c, countCall) }
	require.Zero(t, testing.AllocsPerRun(10, func() { _ = f.tickOnce() }))
	require.Equal(t, 11, callCount)
}

func TestCallDeferredDuringReloadReachesTheNewAgent(t *testing.T) {
	key, ping := blackboard.NewKey[int]("count"), core.NewEvent("ping")
	var old *agent.Agent[*int]
	removed := bt.Action("removed", func(*int, *core.Context) core.Status { return core.Running }).
		OnStop(func(_ *int, c *core.Context, _ core.Status) {
			agent.Defer(c, func() {
				require.NoError(t, key.Set(old, 7))
				require.NoError(t, old.Send(ping))
			})
		})
	old = agent.MustCompile(blackboard.With(removed, key)).Spawn(new(1))
	_, err := old.Tick(0)
	require.NoError(t, err)

	next, _, err := old.Reload(agent.MustCompile(blackboard.With(bt.WaitFor[*int](ping), key)))
	require.NoError(t, err)
	count, err := key.Get(next)
	require.NoError(t, err)
	assert.Equal(t, 7, count)
	status, err := next.Tick(0)
	require.NoError(t, err)
	assert.Equal(t, core.Success, status)
	assert.NotSame(t, next.Brain(), old.Brain())
}
