package trace_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/sample"
	"github.com/wits-go/wits/inspect/trace"
)

// run records two agents for 30 ticks, and calls meddle with the second before tick 12.
func run(t *testing.T, root core.Behavior[*guard], meddle func(*agent.Agent[*guard])) *trace.Trace {
	brain, recorder := agent.MustCompile(root), trace.NewFlightRecorder(100)
	first, second := brain.Spawn(&guard{Health: 1}), brain.Spawn(&guard{Health: 1})
	recorder.Add("first", first)
	recorder.Add("second", second)
	for i := range 30 {
		if i == 12 && meddle != nil {
			meddle(second)
		}
		tick(t, recorder, first, second)
	}
	return recorder.Trace()
}

func TestDiffFindsTheFirstTickAndNode(t *testing.T) {
	// The sum is in the leaf's state, and shows nowhere else.
	summing := bt.Sequence(sample.Lasting("warm up", 2), bt.Stateful("add", func(g *guard, _ *core.Context, sum *float64) core.Status {
		*sum += g.PackDistance
		return core.Running
	}))
	for name, c := range map[string]struct {
		root       core.Behavior[*guard]
		meddle     func(*agent.Agent[*guard])
		node, says string
	}{
		"an input":      {sample.Hybrid(), func(a *agent.Agent[*guard]) { a.Value().Health = 0.9999999 }, "heal/level", "0.9999999"},
		"an event":      {sample.Hybrid(), func(a *agent.Agent[*guard]) { _ = a.Send(sample.Alarm) }, "heal/k", "received alarm"},
		"hidden state":  {summing, func(a *agent.Agent[*guard]) { a.Value().PackDistance = 1e-300 }, "add", "state"},
		"a random draw": {summing, func(a *agent.Agent[*guard]) { a.Context().Rand().Uint64() }, "", "state"},
	} {
		t.Run(name, func(t *testing.T) {
			plain := run(t, c.root, nil)
			require.Nil(t, trace.Diff(plain, read(t, written(t, run(t, c.root, nil)))))
			d := trace.Diff(plain, run(t, c.root, c.meddle))
			require.NotNil(t, d)
			assert.Equal(t, []any{12, "second", c.node}, []any{d.Tick, d.Agent, d.Node})
			assert.Contains(t, d.B, c.says)
		})
	}
}

func TestDiffComparesAnEditedBrainByWhatItDoes(t *testing.T) {
	before := run(t, bt.Sequence(sample.Lasting("walk", 20), sample.Forever("rest")), nil)
	after := run(t, bt.Sequence(sample.Lasting("walk", 20), sample.Lasting("eat", 2), sample.Forever("rest")), nil)
	assert.Equal(t, "tick 19, first, rest: 2s started rest, against 2s started eat", trace.Diff(before, after).String())
}

func TestTracesWithNothingInCommonDiffer(t *testing.T) {
	some := run(t, sample.Hybrid(), nil)
	assert.Equal(t, "tick 0, first: recorded, against not recorded", trace.Diff(some, mine(0)).String())
	assert.NotNil(t, trace.Diff(some, trace.NewFlightRecorder(1).Trace()))
}
