package bench

import (
	"testing"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
)

const slotCount = 8

// BenchmarkSlots spawns an agent with 8 slots and adds to each, against the way
// to hold values of any types without package unsafe: a slice of boxes.
func BenchmarkSlots(b *testing.B) {
	b.Run("wits", func(b *testing.B) {
		var slots [slotCount]core.Slot[int]
		brain := agent.MustCompile(core.Bind(func(builder *core.Builder) core.Behavior[*NPC] {
			for i := range slots {
				slots[i] = core.NewSlot[int](builder, "count")
			}
			return action(0)
		}))
		b.ReportAllocs()
		for b.Loop() {
			c := brain.Spawn(nil).Context()
			for _, slot := range slots {
				*slot.Of(c)++
			}
		}
	})
	b.Run("boxed", func(b *testing.B) {
		brain := agent.MustCompile(action(0))
		var boxes []any
		b.ReportAllocs()
		for b.Loop() {
			brain.Spawn(nil)
			boxes = make([]any, slotCount)
			for i := range boxes {
				boxes[i] = new(int)
			}
			for _, box := range boxes {
				*box.(*int)++
			}
		}
	})
}
