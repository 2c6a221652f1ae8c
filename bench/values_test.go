package bench

import (
	"fmt"
	"testing"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

// BenchmarkValueTypes is BTReact for values of the types that erasure treats differently.
func BenchmarkValueTypes(b *testing.B) {
	type entity struct{ index, generation uint32 }
	npcs := populate(takeLastBranch)
	b.Run("pointer", func(b *testing.B) {
		tickValues(b, npcs, func(i int) *NPC { return &npcs[i] }, func(k int) func(*NPC) bool { return conds[k] })
	})
	b.Run("uint32", func(b *testing.B) {
		tickValues(b, npcs, func(i int) uint32 { return uint32(i) }, func(k int) func(uint32) bool {
			return func(id uint32) bool { return npcs[id].cond(k) }
		})
	})
	b.Run("struct", func(b *testing.B) {
		tickValues(b, npcs, func(i int) entity { return entity{uint32(i), 1} }, func(k int) func(entity) bool {
			return func(e entity) bool { return npcs[e.index].cond(k) }
		})
	})
	b.Run("interface", func(b *testing.B) {
		tickValues(b, npcs, func(i int) any { return &npcs[i] }, func(k int) func(any) bool {
			return func(v any) bool { return v.(*NPC).cond(k) }
		})
	})
}

func tickValues[T any](b *testing.B, npcs []NPC, getValue func(int) T, newCondition func(k int) func(T) bool) {
	var branches []core.Behavior[T]
	for k := range 8 {
		branches = append(branches, bt.ReactiveSequence(
			bt.If(fmt.Sprint("cond ", 2*k), newCondition(2*k)), bt.If(fmt.Sprint("cond ", 2*k+1), newCondition(2*k+1)),
			bt.Action(fmt.Sprint("act ", k), func(T, *core.Context) core.Status { return core.Running }),
		))
	}
	brain, agents := agent.MustCompile(bt.ReactiveSelector(branches...)), make([]*agent.Agent[T], len(npcs))
	for i := range agents {
		agents[i] = brain.Spawn(getValue(i))
	}
	measure(b, npcs, 16, func() {
		for _, a := range agents {
			if _, err := a.Tick(frame); err != nil {
				b.Fatal(err)
			}
		}
	})
}
