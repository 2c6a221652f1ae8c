package checks

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/internal/crowd"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/lab"
	"github.com/wits-go/wits/lab/tune"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/lua"
	"github.com/wits-go/wits/load/scenario"
)

func TestThePageOfLimitsHasThoseOfTheCode(t *testing.T) {
	page, err := os.ReadFile(root + "/docs/limits.md")
	require.NoError(t, err)
	for row, want := range map[string]int{
		"Nodes in a brain": engine.MaxNodes, "Nesting |": engine.MaxDepth, "Events waiting": engine.MaxMail,
		"Events that a machine defers": engine.MaxMail, "Goals in a plan": engine.MaxQueued,
		"Messages in flight": crowd.MaxMessages, "Events posted": crowd.MaxPosts, "Frames from": crowd.MaxTickInterval, "Runtime errors that": crowd.MaxFaults,
		"Bytes |": load.MaxBytes >> 20, "Files |": load.MaxFiles, "List items": load.MaxItems, "Nesting in a file": load.MaxDepth,
		"Nodes, with": load.MaxNodes, "Errors reported": load.MaxErrors, "Bytes of an expression": expression.MaxLength,
		"Values and operators": expression.MaxSize, "Steps of a scenario": scenario.MaxSteps,
		"A Lua script": lua.MaxBytes >> 10, "Lua instructions": lua.MaxSteps, "Nested Lua": lua.MaxCalls,
		"Bytes of a Lua string": lua.MaxString, "Keys and values": lua.MaxKept, "Matches in": lab.MaxMatches, "Settings that": tune.MaxSettings,
	} {
		line := regexp.MustCompile(`(?m)^\| ` + regexp.QuoteMeta(row) + `.*`).Find(page)
		require.NotNil(t, line, row)
		limit := strings.Fields(strings.Split(string(line), "|")[2])[0]
		assert.Equal(t, strconv.Itoa(want), strings.ReplaceAll(limit, ",", ""), row)
	}
}
