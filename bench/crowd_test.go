package bench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

const million = 1_000_000

func tickCrowd[T any](b *testing.B, crowd *agent.Crowd[T], dt time.Duration) {
	if err := crowd.Tick(dt); err != nil {
		b.Fatal(err)
	}
}

func crowdOf(root core.Behavior[*NPC], npcs []NPC) *agent.Crowd[*NPC] {
	brain, crowd := agent.MustCompile(root), agent.NewCrowd[*NPC]()
	for i := range npcs {
		crowd.Spawn(brain, &npcs[i])
	}
	return crowd
}

// BenchmarkCrowd shows what a crowd adds to each tick of the cheapest brain.
// The program examples/crowd measures a million hybrid agents.
func BenchmarkCrowd(b *testing.B) {
	root := bt.Action("work", actions[0])
	b.Run("alone", func(b *testing.B) { tickWits(b, root, populate(), 1) })
	for name, budget := range map[string]int{"together": 0, "budget": population} {
		b.Run(name, func(b *testing.B) {
			npcs := populate()
			crowd := crowdOf(root, npcs)
			crowd.SetBudget(budget)
			measure(b, npcs, 1, func() { tickCrowd(b, crowd, frame) })
		})
	}
}

// One operation is a frame of a million agents, of which one is awake.
func BenchmarkCrowdAsleep(b *testing.B) {
	npcs := populate()[:1]
	crowd := crowdOf(bt.Action("work", actions[0]), npcs)
	sleeper := agent.MustCompile(bt.Wait[*NPC](1000 * time.Hour))
	for range million - 1 {
		crowd.Spawn(sleeper, nil)
	}
	measure(b, npcs, 1, func() { tickCrowd(b, crowd, time.Microsecond) })
	require.Equal(b, 1, crowd.Awake())
}

func BenchmarkCrowdSpawn(b *testing.B) {
	brain, crowd, npc := agent.MustCompile(reactTree()), agent.NewCrowd[*NPC](), new(NPC)
	b.ReportAllocs()
	for b.Loop() {
		if crowd.Len() == million {
			crowd = agent.NewCrowd[*NPC]()
		}
		crowd.Spawn(brain, npc)
	}
}

var parcel = core.NewEventOf[int32]("parcel")

// recipient counts its parcels as leaf calls.
func recipient(tick func(*NPC, *core.Context)) core.Behavior[*NPC] {
	return core.Define("recipient", "", func(*core.Builder) core.Logic[*NPC] {
		return core.Logic[*NPC]{
			Tick: func(n *NPC, c *core.Context) core.Status {
				tick(n, c)
				return core.Running
			},
			Handle: func(n *NPC, c *core.Context, _ core.Event) bool {
				n.Values[0], _ = parcel.Payload(c)
				n.act(0)
				return true
			},
		}
	})
}

// In each tick, each agent sends a message to another and handles one.
func BenchmarkMessages(b *testing.B) {
	npcs := populate()
	crowd := crowdOf(recipient(func(_ *NPC, c *core.Context) {
		agent.Send(c, c.Self()*7919%population+1, parcel.With(1))
	}), npcs)
	measure(b, npcs, 1, func() { tickCrowd(b, crowd, frame) })
}

// One operation sends a million messages with random delays of up to a minute,
// and then ticks until all have been handled.
func BenchmarkMillionDelayedMessages(b *testing.B) {
	npcs := populate()
	crowd := crowdOf(recipient(func(*NPC, *core.Context) {}), npcs)
	var chance core.Rand
	measure(b, npcs, million/population, func() {
		for i := range core.ID(million) {
			delay := time.Duration(chance.Between(0, float64(time.Minute)))
			if _, err := crowd.SendAfter(delay, i%population+1, parcel.With(1)); err != nil {
				b.Fatal(err)
			}
		}
		for range 60 {
			tickCrowd(b, crowd, time.Second)
		}
	})
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*million), "ns/message")
}
