package lua_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load/lua"
)

func TestLeavesReceiveWideValues(t *testing.T) {
	loadtest.RequireWideValues(t, lua.Format[loadtest.WideValue](),
		"b.yaml", "{wits: 1, include: s.lua, behaviors: {main: act}}", "s.lua", action("if ready then record() end"))
}

func TestLeavesDeclareTheirCategories(t *testing.T) {
	brain, err := compile(`
		function action.act() return sit() end
		function goal.pursue() return sit() end
		function condition.check() return true end`, "main: {sequence: [check, act, pursue]}")
	require.NoError(t, err)
	categories := map[string]core.Category{}
	for _, leaf := range brain.Graph().Children {
		categories[leaf.Name] = leaf.Category
	}
	assert.Equal(t, map[string]core.Category{"check": core.CategoryCondition, "act": core.CategoryAction, "pursue": core.CategoryGoal}, categories)
}
