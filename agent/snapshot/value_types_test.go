package snapshot_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/core"
)

// compileReporter returns a brain that appends its value and its tick count to the world
// on each tick, and a note when it starts.
func compileReporter[T any](name string) *agent.Brain[T] {
	return agent.MustCompile(core.Define("reporter", name, func(b *core.Builder) core.Logic[T] {
		tickCount := core.NewSlot[int](b, "tick count")
		return core.Logic[T]{
			Start: func(value T, c *core.Context) {
				reports := agent.World[*[]any](c)
				agent.Defer(c, func() { *reports = append(*reports, "start "+name, value) })
			},
			Tick: func(value T, c *core.Context) core.Status {
				*tickCount.Of(c)++
				reports := agent.World[*[]any](c)
				*reports = append(*reports, value, *tickCount.Of(c))
				return core.Running
			},
		}
	}))
}

// checkValueType saves, restores and reloads agents that have the values first and second.
func checkValueType[T any](t *testing.T, first, second T, options ...snapshot.Option) {
	t.Run(fmt.Sprintf("%T", first), func(t *testing.T) {
		var reports []any
		requireReports := func(err error, expected ...any) {
			t.Helper()
			require.NoError(t, err)
			require.Equal(t, expected, reports)
			reports = nil
		}
		brain, same, edited := compileReporter[T]("a"), compileReporter[T]("a"), compileReporter[T]("b")
		spawnStandalone := func(brain *agent.Brain[T], value T) *agent.Agent[T] {
			a := brain.Spawn(value)
			a.SetWorld(&reports)
			return a
		}

		a := spawnStandalone(brain, first)
		_, err := a.Tick(1)
		requireReports(err, first, 1, "start a", first)
		data := save(t, a)
		_, err = snapshot.Restore(spawnStandalone(edited, second), data)
		requireReports(err, "start b", second)
		a = spawnStandalone(brain, second)
		_, err = snapshot.Restore(a, data)
		requireReports(err)
		a, _, err = a.Reload(same)
		requireReports(err)
		runtime.GC() // frees the old block
		_, err = a.Tick(1)
		requireReports(err, second, 2)
		require.Equal(t, second, a.Value())

		crowd := agent.NewCrowd[T]()
		crowd.SetWorld(&reports)
		crowd.Spawn(brain, first)
		id := crowd.Spawn(brain, second).ID()
		requireReports(crowd.Tick(1), first, 1, second, 1, "start a", first, "start a", second)
		options = append(options, snapshot.World(&reports))
		data, err = snapshot.SaveCrowd(crowd, snapshot.Brains[T]{"main": brain}, options...)
		requireReports(err)
		_, _, err = snapshot.RestoreCrowd(data, snapshot.Brains[T]{"main": edited}, options...)
		requireReports(err, "start b", first, "start b", second)
		crowd, _, err = snapshot.RestoreCrowd(data, snapshot.Brains[T]{"main": brain}, options...)
		requireReports(err)
		_, err = crowd.Reload(brain, same)
		requireReports(err)
		runtime.GC()
		requireReports(crowd.Tick(1), first, 2, second, 2)
		member, _ := crowd.Member(id)
		require.Equal(t, second, member.Value())
		require.Same(t, same, member.Brain())
	})
}

func TestEveryKindOfValueTypeIsSavedRestoredAndReloaded(t *testing.T) {
	type handle struct{ index, generation uint32 }
	type large struct {
		name    string
		weights [20]float64
	}
	dereference := func(p *int) int { return *p }
	checkValueType(t, new(7), new(8), snapshot.Refer(dereference, func(n int) (*int, error) { return &n, nil }))
	checkValueType[uint32](t, 1<<31, 2)
	checkValueType(t, handle{1, 2}, handle{3, 4})
	checkValueType(t, "first", "second")
	checkValueType(t, large{"first", [20]float64{19: 1}}, large{"second", [20]float64{2}})
	checkValueType(t, struct{}{}, struct{}{})
	checkValueType[any](t, 1.5, 2.5, snapshot.Refer(func(v any) float64 { return v.(float64) }, func(x float64) (any, error) { return x, nil }))
}

func TestPanicInARestoreLeavesAStandaloneAgentUsable(t *testing.T) {
	var reports []any
	old := compileReporter[int]("a").Spawn(1)
	old.SetWorld(&reports)
	require.NoError(t, old.Start())

	restored := compileReporter[int]("b").Spawn(2) // Its start hook panics, because it has no world.
	require.Panics(t, func() { _, _ = snapshot.Restore(restored, save(t, old)) })
	require.Equal(t, core.Aborted, restored.Status())
	restored.SetWorld(&reports)
	require.NoError(t, restored.Start())
	require.Equal(t, []any{"start a", 1, "start b", 2}, reports)
}
