package checks

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/fsm"
	"github.com/wits-go/wits/fsm/looplab"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/behavior3"
	"github.com/wits-go/wits/load/btcpp"
	"github.com/wits-go/wits/load/lua"
	"github.com/wits-go/wits/load/scxml"

	loop "github.com/looplab/fsm"
)

type body = *struct{}

// kindsByCategory lists the kind of every built-in node.
var kindsByCategory = map[core.Category][]string{
	core.CategoryAction: {
		"action", "await", "idle", "looplab machine", "send", "set", "unset", "wait", "wait for",
		"success", "failure", "running", "error", "log", // behavior3
		"assign", "cancel", "raise", // SCXML
	},
	core.CategoryCondition: {"condition", "compare", "within", "in", "all", "deadline", "progress"},
	core.CategorySequence: {
		"sequence", "reactive sequence", "shuffled sequence",
		"async sequence", "sequence with memory", "sequence star", "pipeline sequence", // BehaviorTree.CPP
	},
	core.CategorySelector: {
		"selector", "reactive selector", "random selector", "weighted selector",
		"fallback", "async fallback", "reactive fallback", // BehaviorTree.CPP
	},
	core.CategoryParallel: {"parallel", "simple parallel", "parallel all"},
	core.CategoryComposite: {
		"finally", "choose",
		"if then else", "while do else", "try catch", "recovery node", "round robin", "switch2", // BehaviorTree.CPP
		"if", // SCXML
	},
	core.CategoryDecorator: {
		"invert", "succeed", "fail", "start if", "while", "observe", "tree", "subtree", "uninterruptible", "resumable", "lazy",
		"transient", "service", "delay", "repeat", "repeat until failure", "retry", "timeout", "cooldown", "limit",
		"repeat until success",                                                                                           // behavior3
		"inverter", "force success", "force failure", "keep running until failure", "retry until successful", "run once", // BehaviorTree.CPP
		"precondition", "skip unless updated", "wait value update", "blackboard check int", "rate controller", "loop int",
	},
	core.CategoryMachine:     {"state machine"},
	core.CategoryState:       {"state", "parallel state", "final state"},
	core.CategoryHistory:     {"history"},
	core.CategoryGlobalState: {"global state"},
	core.CategoryHook: {
		"on enter", "on update", "on exit", "on transition", "on event", "on activate", "on terminate", "on suspend", "on resume",
		"service work",
		"then", "else", // SCXML
	},
	core.CategoryGoal:    {"goal", "goal sequence", "goal plan", "goal agenda"},
	core.CategoryArbiter: {"think"},
	core.CategoryOption:  {"option"},
	core.CategoryScore:   {"input", "consideration", "considerations", "need", "compensation"},
}

// kindsByFlag lists the kinds that have each flag, and no other kind has it.
var kindsByFlag = map[core.Flags][]string{
	core.FlagRepeats: {
		"repeat", "repeat until failure", "repeat until success", "retry", "retry until successful", "keep running until failure", "loop int",
		"recovery node",
	},
	core.FlagLimits:     {"timeout", "cooldown", "limit", "run once", "rate controller"},
	core.FlagSequential: {"goal sequence"},
	core.FlagParallel:   {"parallel state"},
	core.FlagFinal:      {"final state"},
	core.FlagDerived:    {"compensation"},
}

// compileEveryNode returns a brain that has the nodes of each file format, and those that only Go has.
func compileEveryNode(t *testing.T) *core.Node {
	formats := []load.Format[body]{btcpp.Format[body](), behavior3.Format[body](), scxml.Format[body](), lua.Format[body]()}
	file, err := load.Loader[body]{Formats: formats}.Load(os.DirFS("testdata/nodes"), "all.yaml")
	require.NoError(t, err)
	fromFiles, err := file.Behavior("main")
	require.NoError(t, err)

	point, alarm := blackboard.NewKey[blackboard.Vec]("point"), core.NewEvent("alarm")
	isSet := blackboard.IsSet[body](point)
	run := func(body, *core.Context) core.Status { return core.Running }
	brain, err := agent.Compile(blackboard.With(bt.Sequence(
		fromFiles, bt.Named("named", bt.Action("action", run)), goals.Atomic("atomic", run),
		blackboard.Equal[body](point, point), blackboard.Within(1.0, point, func(body) blackboard.Vec { return blackboard.Vec{} }),
		bt.Set[body](point, point), bt.Unset[body](point), bt.Send[body](alarm), bt.WaitFor[body](alarm),
		core.Await("await", func(body, *core.Context, core.Ticket[int]) {}, func(body, *core.Context, int) {}),
		fsm.New(fsm.State[body]("a").On(alarm, "b").If(isSet).If(core.Not(isSet)), fsm.State[body]("b").On(alarm, fsm.Previous)),
		looplab.Run("looplab", func(body) *loop.FSM { return nil }),
	), point))
	require.NoError(t, err)
	return brain.Graph()
}

func TestEveryBuiltInNodeIsDeclared(t *testing.T) {
	nodes := slices.Collect(compileEveryNode(t).All())
	listKinds := func(matches func(*core.Node) bool) []string {
		kinds := map[string]bool{}
		for _, n := range nodes {
			if matches(n) {
				kinds[n.Kind] = true
			}
		}
		return slices.Sorted(maps.Keys(kinds))
	}
	for category, expected := range kindsByCategory {
		assert.ElementsMatch(t, expected, listKinds(func(n *core.Node) bool { return n.Category == category }), "category %v", category)
	}
	for flag, expected := range kindsByFlag {
		assert.ElementsMatch(t, expected, listKinds(func(n *core.Node) bool { return n.Flags.Has(flag) }), "flag %v", flag)
	}
	for _, n := range nodes {
		assert.Contains(t, kindsByCategory, n.Category, n.ID())
		if slices.Contains([]string{"wait", "wait for", "await", "delay", "idle"}, n.Kind) {
			assert.True(t, n.Flags.Has(core.FlagWaits), "%s must wait", n.ID())
		}
		if n.Kind == "idle" || n.Kind == "running" || n.Kind == "think" {
			assert.True(t, n.Flags.Has(core.FlagNeverFinishes), "%s must never finish", n.ID())
		}
		for _, transition := range n.Transitions {
			assert.NotEqual(t, core.CauseOther, transition.Cause, "%s: %s", n.ID(), transition.Trigger)
			if expected, ok := map[core.Cause]core.ParamType{core.CauseEvent: core.TypeEvent, core.CauseTimeout: core.TypeDuration}[transition.Cause]; ok {
				hasType := func(p core.Param) bool { return p.Type == expected }
				assert.True(t, slices.ContainsFunc(transition.Params, hasType), "%s: %s has no %v", n.ID(), transition.Trigger, expected)
			}
		}
		if n.Kind == "on transition" {
			assert.True(t, slices.ContainsFunc(n.Parent.Transitions, func(t core.Transition) bool { return t.Actions == n }), n.ID())
		}
	}
}

// A node that is added to the catalog must be added to all.yaml, and so to the tables above.
func TestTheSampleFileUsesEveryBuiltInNode(t *testing.T) {
	data, err := os.ReadFile("testdata/nodes/all.yaml")
	require.NoError(t, err)
	for _, entry := range load.NewCatalog[body]().Entries() {
		assert.True(t, regexp.MustCompile(`(- |\{|  )`+entry.Name+`:|: `+entry.Name+`\n`).Match(data), entry.Name)
	}
}
