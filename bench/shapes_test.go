package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

func instant(k int) core.Behavior[*NPC] {
	return bt.Action(fmt.Sprint("do ", k), func(n *NPC, _ *core.Context) core.Status {
		n.act(k)
		return core.Success
	})
}

// atRandom gives each NPC conditions of its own, half of which hold.
func atRandom() func(*NPC) {
	var stream core.Rand
	return func(n *NPC) {
		for k := range n.Values {
			n.Values[k] = int32(stream.IntN(2))
		}
	}
}

// bushyTree has about the given number of nodes, in sequences and selectors of 3.
func bushyTree(nodes int, stream *core.Rand) core.Behavior[*NPC] {
	if nodes < 4 {
		return []func(int) core.Behavior[*NPC]{condition, condition, instant, action}[stream.IntN(4)](stream.IntN(16))
	}
	var children []core.Behavior[*NPC]
	for range 3 {
		children = append(children, bushyTree((nodes-1)/3, stream))
	}
	return []func(...core.Behavior[*NPC]) core.Behavior[*NPC]{
		bt.Sequence[*NPC], bt.Selector[*NPC], bt.ReactiveSequence[*NPC], bt.ReactiveSelector[*NPC],
	}[stream.IntN(4)](children...)
}

// BenchmarkTrees times shapes other than the two workloads.
func BenchmarkTrees(b *testing.B) {
	b.Run("random-branch/wits", func(b *testing.B) { tickWits(b, reactTree(), populate(atRandom()), 0) })
	b.Run("random-branch/by-hand", func(b *testing.B) { tickByHand(b, reactByHand, populate(atRandom()), 0) })
	b.Run("instant-actions", func(b *testing.B) {
		tickWits(b, bt.Sequence(condition(0), instant(1), instant(2), instant(3)), populate(), 4)
	})
	b.Run("decorators", func(b *testing.B) {
		tickWits(b, bt.Repeat(bt.Cooldown(time.Second, bt.Retry(3, bt.Timeout(1000*time.Hour, action(0))))), populate(), 1)
	})
	b.Run("parallel", func(b *testing.B) {
		tickWits(b, bt.Parallel(action(0), action(1), action(2), action(3)), populate(), 4)
	})
	b.Run("timers", func(b *testing.B) {
		tickWits(b, bt.Repeat(bt.Sequence(instant(0), bt.Wait[*NPC](frame))), populate(), 1)
	})
	for _, nodes := range []int{10, 100, 1000, 10_000} {
		b.Run(fmt.Sprint("nodes-", nodes), func(b *testing.B) { tickWits(b, bushyTree(nodes, new(core.Rand)), populate(atRandom()), 0) })
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, nodes := range []int{100, 10_000, 100_000} {
		tree := bushyTree(nodes, new(core.Rand))
		b.Run(fmt.Sprint("nodes-", nodes), func(b *testing.B) {
			b.ReportAllocs()
			count := 0
			for b.Loop() {
				count = 0
				for range agent.MustCompile(tree).Graph().All() {
					count++
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/node")
		})
	}
}
