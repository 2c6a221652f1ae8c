package core_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

var knock = core.NewEvent("knock")

// wrapper is a user's decorator with every hook. It consumes events if greedy.
func wrapper(name string, greedy bool, child script.Behavior) script.Behavior {
	return core.Define("wrapper", name, func(b *core.Builder) core.Logic[*script.Log] {
		lane := core.NewLane(b, child)
		return core.Logic[*script.Log]{
			Start:   script.Hook(name + ":start"),
			Tick:    func(l *script.Log, c *core.Context) core.Status { return lane.Run(l, c, 0) },
			Stop:    func(l *script.Log, _ *core.Context, reason core.Status) { l.Add(name + ":" + reason.String()) },
			Suspend: script.Hook(name + ":suspend"),
			Resume:  script.Hook(name + ":resume"),
			Handle: func(l *script.Log, _ *core.Context, e core.Event) bool {
				l.Add(name + ":" + e.String())
				return greedy
			},
		}
	})
}

func TestEngineRunsTheLifeOfACustomDecorator(t *testing.T) {
	nested := wrapper("outer", false, wrapper("inner", false, script.Task("leaf", "R")))
	idle := bt.Action("idle", func(*script.Log, *core.Context) core.Status { return core.Running })
	run := script.Spawn(t, bt.ReactiveSelector(bt.While(script.Cond("ok", "SFS"), bt.Resumable(nested)), idle))
	run.Expect(
		"ok:S outer:start inner:start leaf:start leaf:R",
		"ok:F leaf:suspend inner:suspend outer:suspend",
	)
	assert.Empty(t, run.Tell(knock), "what is suspended hears nothing")
	run.Expect("ok:S outer:resume inner:resume leaf:resume leaf:R")
	assert.Equal(t, "inner:knock outer:knock", run.Tell(knock))
	assert.Equal(t, "leaf:suspend inner:suspend outer:suspend leaf:aborted inner:aborted outer:aborted", run.Halt())
}

func TestEventsBubbleUpUntilConsumedInEveryLane(t *testing.T) {
	leaf := script.Task("leaf", "R")
	run := script.Spawn(t, wrapper("top", false, bt.Parallel(
		wrapper("a", false, wrapper("b", true, wrapper("c", false, leaf))),
		wrapper("d", false, leaf),
	)))
	run.Step()
	assert.Equal(t, "c:knock b:knock d:knock", run.Tell(knock))
}

func TestRunningAnotherChildAbortsTheFirst(t *testing.T) {
	script.Spawn(t, core.Define("flip", "", func(b *core.Builder) core.Logic[*script.Log] {
		lane := core.NewLane(b, script.Task("a", "R"), script.Task("b", "R"))
		return core.Logic[*script.Log]{Tick: func(l *script.Log, c *core.Context) core.Status {
			current, _ := lane.Current(c)
			return lane.Run(l, c, (current+1)%2)
		}}
	})).Expect("a:start a:R", "a:aborted b:start b:R", "b:aborted a:start a:R")
}

func TestRandStaysInRangeAndIsASource(t *testing.T) {
	var stream core.Rand
	counts := map[int]int{}
	for range 3000 {
		counts[stream.IntN(3)]++
		assert.InDelta(t, 0, stream.Between(-2, 2), 2)
	}
	assert.Len(t, counts, 3)
	assert.InDelta(t, 1000, counts[2], 100)
	assert.Zero(t, stream.IntN(-1))
	assert.ElementsMatch(t, []int{0, 1, 2}, rand.New(&stream).Perm(3))
}
