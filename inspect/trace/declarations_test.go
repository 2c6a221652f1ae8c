package trace_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/sample"
	"github.com/wits-go/wits/inspect/trace"
)

// dumpDeclarations prints each declaration by name and, for a role, by number.
func dumpDeclarations(root *core.Node) string {
	var out strings.Builder
	dumpParams := func(params []core.Param) {
		for _, p := range params {
			fmt.Fprintf(&out, " {%s=%s %v %v %d}", p.Name, p.Value, p.Type, p.Binding, p.Role)
		}
		out.WriteString("\n")
	}
	for n := range root.All() {
		fmt.Fprintf(&out, "%s: %v [%v]", n.Kind, n.Category, n.Flags)
		dumpParams(n.Params)
		for _, t := range n.Transitions {
			fmt.Fprintf(&out, "  %s: %v %v", t.Trigger, t.Cause, t.Actions)
			dumpParams(t.Params)
		}
	}
	return out.String()
}

// defineEveryNumber uses each value of each enumeration in a description.
func defineEveryNumber() core.Behavior[*sample.Guard] {
	return core.Define("numbers", "", func(b *core.Builder) core.Logic[*sample.Guard] {
		for i := range uint8(core.CategoryScore) {
			child := b.Child(core.Label{Kind: fmt.Sprint("child ", i)})
			child.Declare(core.Category(i+1), 1<<(i%10))
			params := []core.Param{{Name: "p", Value: "v", Type: core.ParamType(i % 8), Binding: core.Binding(i % 4), Role: core.ParamRole(i % 10)}}
			child.Node().Params = params
			b.Node().Transitions = append(b.Node().Transitions, core.Transition{Trigger: "t", Cause: core.Cause(i % 9), Params: params, Actions: child.Node()})
		}
		return core.Logic[*sample.Guard]{Tick: func(*sample.Guard, *core.Context) core.Status { return core.Running }}
	})
}

func TestATraceCarriesDeclarations(t *testing.T) {
	brain := agent.MustCompile(bt.Parallel(sample.Misleading(), defineEveryNumber(), sample.Hybrid()))
	var file bytes.Buffer
	recorder, guard := trace.NewRecorder(&file), brain.Spawn(&sample.Guard{})
	recorder.Add("guard", guard)
	tick(t, recorder, guard)
	require.NoError(t, recorder.Close())

	frame, ok := read(t, file.Bytes()).Tracks[0].At(0)
	require.True(t, ok)
	assert.Equal(t, dumpDeclarations(brain.Graph()), dumpDeclarations(frame.Brain.Graph()))
}

// The release that introduced declarations wrote declared.trace. It must never be written again.
func TestStoredDeclarationsKeepTheirMeaning(t *testing.T) {
	sample.Golden(t, "declared.txt", dumpDeclarations(readStoredGraph(t, "declared.trace")))

	file, err := os.ReadFile("testdata/declared.trace")
	require.NoError(t, err)
	assert.Equal(t, file, written(t, read(t, file)), "writing has changed without a new version")
}
