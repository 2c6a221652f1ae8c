package crowd_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/crowd"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/erasure"
)

var (
	nudge = core.NewEvent("nudge")
	club  = agent.Group("club")
)

// gossip has no slots or timers, so all its state is in the header. Two in three sleep.
var gossip = agent.MustCompile(core.Define("gossip", "", func(*core.Builder) core.Logic[*[]string] {
	idle := func(c *core.Context) bool { return c.Self()%3 != 0 }
	return core.Logic[*[]string]{
		Idle: idle,
		Tick: func(log *[]string, c *core.Context) core.Status {
			if !idle(c) {
				delay, to := time.Duration(c.Rand().IntN(9))*time.Second, core.ID(1+c.Rand().IntN(300))
				*log = append(*log, fmt.Sprint(c.Self(), c.Delta(), agent.SendAfter(c, delay, to, nudge)))
			}
			return core.Running
		},
		Handle: func(log *[]string, c *core.Context, _ core.Event) bool {
			*log = append(*log, fmt.Sprint(c.Self(), c.Sender(), c.Now(), c.Delta()))
			return true
		},
	}
}))

type world struct {
	*agent.Crowd[*[]string]
	log []string
}

func newWorld() *world {
	w := &world{Crowd: agent.NewCrowd[*[]string]()}
	w.OnUndelivered(func(from, to core.ID, _ core.Message, _ error) { w.log = append(w.log, fmt.Sprint(from, "to", to)) })
	return w
}

func (w *world) state() *crowd.State { return (*crowd.Handle)(w.Crowd).State() }

func (w *world) live(t *testing.T, frames int) {
	for frame := range frames {
		require.NoError(t, w.Tick(time.Duration(1+frame%3)*time.Second))
		m := w.Spawn(gossip, &w.log)
		require.NoError(t, errors.Join(m.TickEvery(1+frame%4), m.Join(club), w.Post(club, nudge), w.Send(m.ID(), nudge)))
		for _, id := range []core.ID{core.ID(1 + frame*7), core.ID(2 + frame*7)} {
			if _, ok := w.Member(id); ok {
				require.NoError(t, w.Remove(id))
			}
		}
	}
}

func busyWorld(t *testing.T) *world {
	w := newWorld()
	w.SetBudget(70)
	for range 300 {
		w.Spawn(gossip, &w.log)
	}
	w.live(t, 12)
	return w
}

// load fills w with copies of the original's agents.
func (w *world) load(snapshot *crowd.Snapshot, original *world) error {
	return w.state().LoadSnapshot(snapshot, func(id core.ID) (*engine.AgentHeader, error) {
		was := original.state().FindAgent(id)
		m := w.state().AllocateBlock(id, was.Program())
		log := &w.log
		m.Program().BindValue(m, erasure.ValueOf(&log))
		m.Flags, m.Status, m.Now, m.Delta, m.Rand = was.Flags, was.Status, was.Now, was.Delta, was.Rand
		entry := m.Root.Layout().Entry
		*entry.Of(&m.Root) = *entry.Of(&was.Root)
		return m, nil
	})
}

func TestACrowdLoadedFromItsSnapshotContinuesExactly(t *testing.T) {
	original, loaded := busyWorld(t), newWorld()
	require.NoError(t, loaded.load(original.state().TakeSnapshot(), original))
	require.Equal(t, original.state().TakeSnapshot(), loaded.state().TakeSnapshot())

	original.log = nil
	original.live(t, 30)
	loaded.live(t, 30)
	require.Greater(t, len(original.log), 1000)
	require.Equal(t, original.log, loaded.log)
	require.ErrorContains(t, loaded.load(original.state().TakeSnapshot(), original), "not new")
}

func TestAnInvalidSnapshotIsRejected(t *testing.T) {
	original := busyWorld(t)
	for name, corrupt := range map[string]func(*crowd.Snapshot){
		"no clock":            func(i *crowd.Snapshot) { i.Clocks = nil },
		"clock goes back":     func(i *crowd.Snapshot) { i.Clocks[3] = time.Hour },
		"cursor out of range": func(i *crowd.Snapshot) { i.BudgetCursor = 1000 },
		"no receipts":         func(i *crowd.Snapshot) { i.ReceiptCounts = nil },
		"no rate":             func(i *crowd.Snapshot) { i.Slots[4].TickInterval = 0 },
		"ticked in future":    func(i *crowd.Snapshot) { i.Slots[4].LastTickTime = time.Hour },
		"occupied and free":   func(i *crowd.Snapshot) { i.FreeSlots = append(i.FreeSlots, 4) },
		"free twice":          func(i *crowd.Snapshot) { i.FreeSlots = append(i.FreeSlots, i.FreeSlots[0]) },
		"absent member":       func(i *crowd.Snapshot) { i.Groups[0].Members[0] = i.FreeSlots[0] },
		"receipt twice":       func(i *crowd.Snapshot) { i.Messages = append(i.Messages, i.Messages[len(i.Messages)-1]) },
	} {
		snapshot := original.state().TakeSnapshot()
		corrupt(snapshot)
		require.Error(t, newWorld().load(snapshot, original), name)
	}
}

func TestASlotWhoseGenerationsAreUsedUpIsRetired(t *testing.T) {
	w := newWorld()
	require.NoError(t, w.state().LoadSnapshot(&crowd.Snapshot{
		Clocks: []time.Duration{0}, ReceiptCounts: []uint64{0, 0}, FreeSlots: []uint32{0},
		Slots: []crowd.Slot{{Schedule: crowd.Schedule{Generation: 1<<31 - 1}}},
	}, nil))
	require.NoError(t, w.Remove(w.Spawn(gossip, &w.log).ID()))
	require.Equal(t, core.ID(2), w.Spawn(gossip, &w.log).ID())
}
