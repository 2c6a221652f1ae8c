package ext_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

type lease struct{ releaseCount *int }

func (l lease) Release() {
	if l.releaseCount != nil {
		*l.releaseCount++
	}
}

func TestScratchSlotIsReleasedAndNotRestored(t *testing.T) {
	var slot core.Slot[lease]
	releaseCount := 0
	a := agent.MustCompile(core.Define("lease", "", func(b *core.Builder) core.Logic[robotID] {
		slot = ext.NewScratchSlot[lease](b, "lease")
		return core.Logic[robotID]{Tick: func(_ robotID, c *core.Context) core.Status {
			*slot.Of(c) = lease{&releaseCount}
			return core.Running
		}}
	})).Spawn(0)
	tickSeconds(t, a, 1)
	data, err := snapshot.Save(a)
	require.NoError(t, err)
	_, err = snapshot.Restore(a, data)
	require.NoError(t, err)
	require.Equal(t, 1, releaseCount)
	require.Zero(t, *slot.Of(a.Context()))
}

func TestEmptyQueueFailsAndRootBacklogDropsOrders(t *testing.T) {
	a := agent.MustCompile(ext.Typed[robotID](core.Define("empty", "", func(b *core.Builder) core.Logic[ext.Value] {
		queue, backlog := ext.NewQueue(b, "items"), ext.NewBacklog(b, []core.Trigger{fire}, nil)
		return core.Logic[ext.Value]{Tick: func(v ext.Value, c *core.Context) core.Status {
			backlog.Add(c, fire.With(1))
			return queue.Run(v, c)
		}}
	}))).Spawn(0)
	var dropped []core.Event
	a.OnDropped(func(message core.Message) { dropped = append(dropped, message.Event()) })
	status, err := a.Tick(time.Second)
	require.NoError(t, err)
	require.Equal(t, core.Failure, status)
	require.Equal(t, []core.Event{fire.Event()}, dropped)
}
