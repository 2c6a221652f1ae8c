package loadtest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/load"
)

// FormatDeclarations returns a line for each node of a file's main brain, as in
// "repeat: decorator [repeats] times:integer:literal". Each node's source must be in the file.
func FormatDeclarations(t testing.TB, file *load.File[*script.Log]) (lines []string) {
	t.Helper()
	brain, err := file.Brain()
	require.NoError(t, err)
	for node := range brain.Graph().All() {
		require.Contains(t, file.Files, node.Source.File, "the source of %v", node)
		line := fmt.Sprintf("%v: %v", node, node.Category)
		if node.Flags != 0 {
			line += fmt.Sprintf(" [%v]", node.Flags)
		}
		for _, param := range node.Params {
			line += fmt.Sprintf(" %s:%v:%v", param.Name, param.Type, param.Binding)
			if param.Role == core.RoleOutput {
				line += ":output"
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// WideValue is a user's value that is wider than a machine word, so erasure must adapt its functions.
type WideValue struct {
	ID   int
	Name string
}

// RequireWideValues requires that a file of a format passes a [WideValue] to its leaves. In
// its first tick, the file must call the action "record" once if the condition "ready" holds.
// The files are as for [Files], and the first is loaded.
func RequireWideValues(t *testing.T, format load.Format[WideValue], files ...string) {
	t.Helper()
	var recorded []WideValue
	catalog := load.NewCatalog[WideValue]()
	catalog.Condition("ready", func(v WideValue) bool { return strings.HasPrefix(v.Name, "ready") })
	catalog.Do("record", func(v WideValue, _ *core.Context) { recorded = append(recorded, v) })
	file, err := load.Loader[WideValue]{Catalog: catalog, Formats: []load.Format[WideValue]{format}}.Load(Files(files...), files[0])
	require.NoError(t, err)
	brain, err := file.Brain()
	require.NoError(t, err)
	for _, value := range []WideValue{{1, "ready"}, {2, "busy"}, {3, "ready too"}} {
		_, err := brain.Spawn(value).Tick(time.Second)
		require.NoError(t, err)
	}
	require.Equal(t, []WideValue{{1, "ready"}, {3, "ready too"}}, recorded)
}
