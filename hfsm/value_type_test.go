package hfsm_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
)

// requireValueReachesHooks runs a machine whose every function checks that it receives value.
func requireValueReachesHooks[T comparable](t *testing.T, value T) {
	callCount := 0
	check := func(actual T) bool {
		require.Equal(t, value, actual)
		callCount++
		return true
	}
	hook := func(v T, _ *core.Context) { check(v) }
	delay := blackboard.Sense("delay", func(v T) time.Duration { check(v); return time.Second })
	a := agent.MustCompile(hfsm.New(
		hfsm.State[T]("a").Enter(hook).Exit(hook).When(core.If("when", check), "b").Do(hook),
		hfsm.State[T]("b", core.If("task", check)).Update(hook).AfterKey(delay, "c").If(core.If("guard", check)),
		hfsm.State[T]("c"),
	)).Spawn(value)
	for _, dt := range []time.Duration{0, time.Second} {
		_, err := a.Tick(dt)
		require.NoError(t, err)
	}
	require.Equal(t, []string{"c"}, a.States())
	require.Equal(t, 8, callCount)
}

func TestHooksReceiveValuesOfAnyType(t *testing.T) {
	requireValueReachesHooks(t, uint16(7))
	requireValueReachesHooks(t, struct{ id, generation uint32 }{1, 2})
	requireValueReachesHooks(t, "text")
	requireValueReachesHooks[any](t, 2.5)
	requireValueReachesHooks(t, struct{}{})
}

func TestADefinitionConvertedToAnotherValueTypeIsACompileError(t *testing.T) {
	_, err := agent.Compile(hfsm.New(hfsm.Def[string](state("a"))))
	require.ErrorContains(t, err, "*script.Log is used in a brain for string")
}
