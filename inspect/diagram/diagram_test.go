package diagram_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/diagram"
	"github.com/wits-go/wits/inspect/internal/sample"
)

func TestEachFormatIsAsStored(t *testing.T) {
	for name, root := range map[string]core.Behavior[*sample.Guard]{"hybrid": sample.Hybrid(), "marked": sample.Marked()} {
		graph := agent.MustCompile(root).Graph()
		sample.Golden(t, name+".txt", diagram.Text(graph))
		sample.Golden(t, name+".mmd", diagram.Mermaid(graph))
		sample.Golden(t, name+".dot", diagram.DOT(graph))
	}
}

func TestAssignmentsAndHistoriesReadAsWords(t *testing.T) {
	assign := func(name string, flags core.Flags, params ...core.Param) *core.Node {
		for i := range params {
			params[i].Role = core.RoleAssignment
		}
		return &core.Node{Label: core.Label{Kind: "set", Name: name}, Flags: flags, Params: params}
	}
	count := []core.Param{{Name: "n", Value: "n + 1"}, {Name: "seen", Value: "true"}}
	for expected, n := range map[string]*core.Node{
		"set: n = n + 1, seen = true":         assign("set {n}, {seen}", core.FlagGeneratedName, count...),
		"set: count (n = n + 1, seen = true)": assign("count", 0, count...),
		"set: to = 1":                         assign("set {to}", core.FlagGeneratedName, core.NewParam("to", 1)),
		"set: ammo = 3":                       agent.MustCompile(blackboard.With(bt.Set[int](sample.Ammo, blackboard.Const(3)), sample.Ammo)).Graph(),
	} {
		assert.Equal(t, expected+"\n", diagram.Text(n))
	}
	history := &core.Node{Label: core.Label{Kind: "history", Name: "again"}, Category: core.CategoryHistory}
	history.Params = []core.Param{{Name: "depth", Value: "deep", Role: core.RoleVariant}}
	history.Transitions = []core.Transition{{Trigger: "default"}}
	assert.Equal(t, "history: again (deep)\n└─ default → initial states\n", diagram.Text(history))
	assert.Contains(t, diagram.DOT(history), "deep history")
}

func TestADiagramFollowsDeclarationsAndNotKinds(t *testing.T) {
	graph := agent.MustCompile(sample.Misleading()).Graph()
	assert.Equal(t, `flowchart LR
  n1{{"state machine"}}
  n2["sequence of goals"]
  n1 --- n2
  n3["goal"]
  n1 --- n3
  n4["repeat"]
  n1 --- n4
  n5["on enter"]
  n1 --- n5
  n6(["state"])
  n1 --- n6
`, diagram.Mermaid(graph))
}

func TestASentenceShowsItsParameters(t *testing.T) {
	chase := &core.Node{
		Label: core.Label{Kind: "action", Name: "chase"},
		Params: []core.Param{
			{Name: "sentence", Value: "Chase {target} at {speed}", Role: core.RoleSentence},
			{Name: "target", Value: "{speed}"}, {Name: "speed", Value: "2"}, {Name: "loud", Value: "true"},
		},
	}
	assert.Equal(t, "action: Chase {speed} at 2 (loud)\n", diagram.Text(chase))
}
