//go:build !race

package bt_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

func TestNoNodeAllocatesOnceWarm(t *testing.T) {
	noise, place := core.NewEventOf[blackboard.Vec]("noise"), blackboard.NewKey[blackboard.Vec]("place").Notify(bell)
	origin := func(*Log) blackboard.Vec { return blackboard.Vec{} }
	finished := 0
	everyLeaf := bt.Sequence(
		bt.Send[*Log](noise.With(blackboard.Vec{X: 1})), bt.Receive[*Log](noise, place),
		blackboard.Within(2, place, origin), bt.Unset[*Log](place),
		bt.Find("find", place, func(_ *Log, c *core.Context) (blackboard.Vec, bool) {
			return blackboard.Vec{Y: c.Rand().Float64()}, true
		}),
		bt.ActionWith("with", place, func(*Log, *core.Context, blackboard.Vec) core.Status { return core.Success }),
		bt.Set[*Log](place, blackboard.Const(blackboard.Vec{})),
		bt.Stateful("state", func(_ *Log, _ *core.Context, s *string) core.Status { return core.Result(*s == "") }),
		bt.Resumable(bt.Uninterruptible(bt.Wait[*Log](time.Second))),
		bt.Do("count", func(*Log, *core.Context) { finished++ }),
	)
	now := core.Check("now", func(_ *Log, c *core.Context) bool { return c.Rand().IntN(8) == 0 })
	for name, parent := range parents(everyLeaf) {
		finished = 0
		run := script.Spawn(t, blackboard.With(bt.ReactiveSelector(bt.Limit(1<<30, now), parent), place))
		assert.Zero(t, testing.AllocsPerRun(1, func() {
			for range 200 {
				if _, err := run.Tick(time.Second); err != nil {
					t.Fatal(err)
				}
			}
		}), name)
		assert.Greater(t, finished, 10, name)
	}
}

func TestLazyTreesTakeMemoryOnlyWhileNeeded(t *testing.T) {
	const agents, size = 500, 8192
	big := bt.Stateful("big", func(_ *Log, c *core.Context, _ *[size]byte) core.Status { return core.Until(c.Now() > time.Second) })
	heap := func() int {
		runtime.GC()
		runtime.GC() // empties the pools
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc) / agents
	}
	brain, before := agent.MustCompile(bt.Transient(big)), heap()
	var all []*agent.Agent[*Log]
	for range agents {
		all = append(all, brain.Spawn(nil))
	}
	for _, want := range []int{0, size, 0} {
		assert.InDelta(t, want, heap()-before, size/4)
		for _, a := range all {
			_, err := a.Tick(time.Second)
			assert.NoError(t, err)
		}
	}
}
