package hfsm_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
)

func TestNodesDeclareTheirCategoriesAndFlags(t *testing.T) {
	end := hfsm.Final[*script.Log]("end", core.Success)
	endless := hfsm.New(state("idle")).Named("endless")
	brain := agent.MustCompile(hfsm.New(
		hfsm.Parallel("both", state("left", endless), endless.Named("right")).DeepHistory("history").On(next, "end"),
		end,
	).Named("root").Enter(script.Hook("enter")))

	declared := map[string]string{}
	for node := range brain.Graph().All() {
		declared[node.String()] = fmt.Sprintf("%v [%v]", node.Category, node.Flags)
		if param, ok := node.FindParam(core.RoleVariant); ok {
			declared[node.String()] += " " + param.Value
		}
	}
	require.Equal(t, map[string]string{
		"root": "machine []", "endless": "machine [never finishes]", "global state": "global state []",
		"both": "state [parallel]", "left": "state []", "right": "state []", "idle": "state []",
		"end": "state [final]", "history": "history [] deep",
	}, declared)
}

func TestTransitionsDeclareTheirCausesAndParameters(t *testing.T) {
	yes := script.Cond("yes", "S")
	delay := blackboard.Sense("delay", func(*script.Log) time.Duration { return time.Second })
	brain := agent.MustCompile(hfsm.New(state("a", script.Task("task", "R")).
		On(next).Or(hfsm.Prefix("door")).KeepLatest().On(hfsm.AnyEvent(), "a").Force().
		When(yes).Always().If(yes).After(time.Second).AfterKey(delay).
		OnSuccess().If(yes).OnFailure().If(yes).OnDone()))

	var declared []string
	for node := range brain.Graph().All() {
		for _, transition := range node.Transitions {
			text := transition.Cause.String()
			for _, param := range transition.Params {
				text += fmt.Sprintf(", %s=%s (%v %v)", param.Name, param.Value, param.Type, param.Binding)
			}
			declared = append(declared, text)
		}
	}
	require.Equal(t, []string{
		"initial",
		"event, event=next (event literal), prefix=door.* (event literal), keeps latest=true (boolean literal)",
		"event, prefix=* (event literal), forced=true (boolean literal)",
		"condition", "always",
		"timeout, delay=1s (duration literal)", "timeout, delay=delay (duration expression)",
		"success", "failure", "done",
	}, declared)
}

func TestACompoundGuardHasParenthesesOnlyWhereItIsNested(t *testing.T) {
	a, b, c := script.Cond("a", "S"), script.Cond("b", "S"), script.Cond("c", "S")
	source := state("source").On(next)
	for expected, def := range map[string]logDef{
		"a and b":        source.If(core.And(a, b)),
		"a and c":        source.If(a).If(c),
		"(a or b) and c": source.If(core.Or(a, b)).If(c),
		"a or (b and c)": source.If(core.Or(a, core.And(b, c))),
		"not (a or b)":   source.If(core.Not(core.Or(a, b))),
		"either and c":   source.If(core.Or(a, b).Relabel(core.Label{Name: "either"})).If(c),
	} {
		require.Equal(t, expected, agent.MustCompile(hfsm.New(def)).Graph().Children[0].Transitions[0].Guard.String())
	}
}
