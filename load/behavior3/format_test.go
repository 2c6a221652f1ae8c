package behavior3_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load/behavior3"
)

func TestLeavesReceiveWideValues(t *testing.T) {
	text := files("t.json", tree("Main", `Sequence ( ready record )`))["t.json"].Data
	loadtest.RequireWideValues(t, behavior3.Format[loadtest.WideValue](), "t.json", string(text))
}

func TestNodesDeclareCategoriesFlagsAndParameterTypes(t *testing.T) {
	file := mustLoad(t, tree("Main", `Priority ( MemSequence ( Runner ) Repeater ( Failer ) Repeater
		MemPriority ( RepeatUntilFailure{"maxLoop":2} ( MaxTime{"maxTime":9} ( Wait{"milliseconds":5} ) ) ) )`))
	assert.Equal(t, []string{
		"Main: selector [reactive]",
		"sequence: sequence",
		"running: action [never finishes]",
		"repeat: decorator [never finishes, repeats]",
		"failure: action",
		"repeat: decorator [repeats]",
		"error: action",
		"selector: selector",
		"repeat until failure: decorator [repeats] times:integer:literal",
		"timeout: decorator [limits] limit:duration:literal",
		"wait: action [waits] duration:duration:literal",
	}, loadtest.FormatDeclarations(t, file))
}
