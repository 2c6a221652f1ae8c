package trace_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/diagram"
	"github.com/wits-go/wits/inspect/internal/sample"
	"github.com/wits-go/wits/inspect/structure"
	"github.com/wits-go/wits/inspect/trace"
)

func readStoredGraph(t *testing.T, name string) *core.Node {
	stored, err := trace.ReadFile("testdata/" + name)
	require.NoError(t, err)
	frame, ok := stored.Tracks[0].At(stored.First)
	require.True(t, ok)
	return frame.Brain.Graph()
}

// The first release wrote all three undeclared.* files, from a brain that has the
// built-in nodes of every file format. They must never be written again.
func TestATraceWithoutDeclarationsIsDrawnAndMeasuredAsByItsRelease(t *testing.T) {
	graph := readStoredGraph(t, "undeclared.trace")
	sample.Golden(t, "undeclared.txt", fmt.Sprintf("%+v\n", structure.Measure(graph))+diagram.Text(graph))
	sample.Golden(t, "undeclared.dot", diagram.DOT(graph))
}

func TestMigrationInfersDeclarations(t *testing.T) {
	categories, causes := map[string]core.Category{}, map[string]core.Cause{}
	roles := map[string]core.ParamRole{}
	var actions []string
	for n := range readStoredGraph(t, "undeclared.trace").All() {
		categories[n.Kind] = n.Category
		for _, p := range n.Params {
			roles[n.Kind+" "+p.Name] = p.Role
		}
		for _, transition := range n.Transitions {
			if causes[transition.Trigger] = transition.Cause; transition.Actions != nil {
				actions = append(actions, transition.Trigger+": "+diagram.Text(transition.Actions.Children[0]))
			}
		}
	}
	assert.Subset(t, categories, map[string]core.Category{
		"sequence star": core.CategorySequence, "async fallback": core.CategorySelector, "random selector": core.CategorySelector,
		"simple parallel": core.CategoryParallel, "on enter": core.CategoryHook, "service work": core.CategoryHook,
		"retry": core.CategoryDecorator, "think": core.CategoryArbiter, "global state": core.CategoryGlobalState,
	})
	assert.Subset(t, causes, map[string]core.Cause{
		"initial": core.CauseInitial, "default": core.CauseInitial, "alarm (forced)": core.CauseEvent, "after 30s": core.CauseTimeout,
		"when": core.CauseCondition, "always": core.CauseAlways, "success": core.CauseSuccess, "failure": core.CauseFailure, "done": core.CauseDone,
	})
	assert.Subset(t, roles, map[string]core.ParamRole{
		"option rank": core.RoleRank, "input value": core.RoleScore, "repeat times": core.RoleSetting,
		"consideration low": core.RoleLow, "consideration high": core.RoleHigh, "consideration curve": core.RoleCurve,
	})
	assert.Equal(t, []string{"alarm: set: count = 4\n", "alarm (forced): set: count = 5\n", "close: log: closing\n"}, actions)
}
