package hfsm_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
)

func TestEachErrorIsReportedOnceWithItsPosition(t *testing.T) {
	a, b, yes := state("a"), state("b"), script.Cond("yes", "S")
	worker, end := state("a", script.Task("x", "R")), hfsm.Final[*script.Log]("end", core.Success)
	in, key := hfsm.In[*script.Log], blackboard.NewKey[time.Duration]("rest")
	for _, test := range []struct {
		expected string
		def      script.Behavior
	}{
		{`a: transition next: unknown state "alret"; did you mean "alert"?`, hfsm.New(a.On(next, "alret"), state("alert"))},
		{`a: transition next: unknown state "g/c"`, hfsm.New(a.On(next, "g/c"), group("g", b))},
		{`"b" could be "g/b" or "h/b"; write the path`, hfsm.New(a.On(next, "b"), group("g", b), group("h", b))},
		{`there is another state named "a"`, hfsm.New(a, a)},
		{`there is another state named "a"`, hfsm.New(group("g", a).History("a"))},
		{"b: the state is unreachable", hfsm.New(a, b.On(next, "a"))},
		{"g: the state is unreachable", hfsm.New(a, group("g", b, end))},
		{"g/a: the state is unreachable", hfsm.New(group("g", a, b)).Initial("b")},
		{"transition next is shadowed", hfsm.New(a.On(next, "a").On(next, "a").If(yes))},
		{"transition door.open is shadowed", hfsm.New(a.On(hfsm.Prefix("door")).On(core.NewEvent("door.open")))},
		{"transition next is shadowed", hfsm.New(a.On(hfsm.AnyEvent()).On(next))},
		{"transition always is shadowed", hfsm.New(a.Always("b").Always("b"), b)},
		{"transition failure is shadowed", hfsm.New(worker.OnDone("a").OnFailure("a"))},
		{"transition after 2s is shadowed", hfsm.New(a.After(2*time.Second, "a").After(time.Second, "a"))},
		{"transition success is never taken", hfsm.New(a.OnSuccess("a"))},
		{"transition done is never taken", hfsm.New(hfsm.Parallel("p", group("g", end), b).OnDone("p"))},
		{"it has no states", hfsm.New[*script.Log]()},
		{"p: it has no states", hfsm.New(hfsm.Parallel[*script.Log]("p"))},
		{"a state is not a behavior", a},
		{"a state is not a behavior", hfsm.New(state("b", a))},
		{"a state needs a name", hfsm.New(state(""))},
		{"a state needs a name", hfsm.New(logDef{})},
		{"needs a name: call Named", hfsm.New(hfsm.New(a))},
		{"the entry hook is nil", hfsm.New(a.Enter(nil))},
		{"the action of the transition next is nil", hfsm.New(a.On(next).Do(nil))},
		{"the behavior is nil", hfsm.New(a.Run(nil))},
		{"the condition's function is nil", hfsm.New(a.When(core.Condition[*script.Log]{}, "a"))},
		{"the event is the zero value", hfsm.New(a.On(nil, "a"))},
		{"the event is the zero value", hfsm.New(a.Defer(core.Event{}))},
		{"can wait for a prefix", bt.WaitFor[*script.Log](hfsm.Prefix("door"))},
		{"If must follow a transition", hfsm.New(a.If(yes))},
		{"Or must follow On", hfsm.New(a.When(yes, "a").Or(next))},
		{"the delay must not be negative", hfsm.New(a.After(-1, "a"))},
		{`unknown key "rest"`, hfsm.New(a.AfterKey(key, "a"))},
		{"to run only actions, omit the target", hfsm.New(a.On(next, "a").Internal())},
		{"not in different regions", hfsm.New(a.On(next, "a", "b"), b)},
		{"not in different regions", hfsm.New(hfsm.Parallel("p", a.On(next, "p", "b"), b))},
		{"it must be Success or Failure", hfsm.New(hfsm.Final[*script.Log]("end", core.Running))},
		{"a final state cannot have transitions", hfsm.New(end.On(next, "end"))},
		{"a region cannot be a final state", hfsm.New(hfsm.Parallel("p", a, end))},
		{"only a compound state has an initial state", hfsm.New(a.Initial("a"))},
		{"takes no If or Force", hfsm.New(a).Initial("a").If(yes)},
		{"it is declared twice", hfsm.New(a).Initial("a").Initial("a")},
		{"it has no target", hfsm.New(a).Initial()},
		{"must be inside g", hfsm.New(group("g", a).Initial("b"), b)},
		{"no default of its own", hfsm.New(group("g", a).History("h").Initial("h"))},
		{"a history of the same state", hfsm.New(group("g", a).History("h", "h"))},
		{"only a state with children has a history", hfsm.New(a.History("h"))},
		{"only a state with children has a history", hfsm.New(a).History("h")},
		{"a history needs a name", hfsm.New(group("g", a).History(""))},
		{`unknown state "aa"; did you mean "a"?`, hfsm.New(a.On(next).If(in("aa")))},
		{"never active", hfsm.New(group("g", a).History("h").On(next).If(in("h")))},
		{"outside any state machine", in("a")},
	} {
		_, err := agent.Compile(test.def)
		require.ErrorContains(t, err, test.expected)
		require.Regexp(t, `^\S+_test\.go:\d+: `, err.Error())
		require.NotContains(t, err.Error(), "\n")
	}
}

func TestAllErrorsAreReportedInOnePass(t *testing.T) {
	_, err := agent.Compile(hfsm.New(state("a").On(next, "x").On(next, "y").Exit(nil), state("b").On(hit).On(hit)))
	require.Len(t, strings.Split(err.Error(), "\n"), 5, err)
}

func TestTransitionsThatCanWinAreNotCalledShadowed(t *testing.T) {
	yes := script.Cond("yes", "S")
	_, err := agent.Compile(hfsm.New(state("a", script.Task("x", "R")).
		On(next).If(yes).On(next).On(next).Or(hit).On(core.NewEvent("door")).On(hfsm.Prefix("door")).
		OnSuccess().OnDone().After(time.Second).After(2*time.Second, "a")))
	require.NoError(t, err)
}

func TestMachinesPastTheLimitsAreRejected(t *testing.T) {
	doubling, wide := state("leaf"), state("leaf")
	for range 1000 {
		wide = wide.On(next)
	}
	for range 40 {
		doubling = group("a", doubling.Named("a"), doubling.Named("b"))
		wide = group("a", wide.Named("a"), wide.Named("b"))
	}
	_, err := agent.Compile(hfsm.New(doubling))
	require.ErrorContains(t, err, "more than 250000 nodes")
	_, err = agent.Compile(hfsm.New(wide))
	require.ErrorContains(t, err, "more than 1000000 transitions")
}
