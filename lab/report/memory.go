package report

import (
	"reflect"

	"github.com/wits-go/wits/internal/engine"
)

// bytesOf returns the memory that an agent holds now: its block, its timers, and the blocks of its
// queued goals and lazy subtrees. What an observer adds is left out.
func bytesOf(header *engine.AgentHeader) int {
	bytes := blockBytes(&header.Root)
	if extra := header.Extra; extra != nil && cap(extra.TimerHeap) > 0 {
		bytes += int(reflect.TypeFor[engine.Extra]().Size()) + cap(extra.TimerHeap)*int(reflect.TypeFor[engine.TimerEntry]().Size())
	}
	return bytes
}

func blockBytes(frame *engine.Frame) int {
	bytes := int(frame.Layout().Type.Size())
	for _, slot := range frame.Layout().Slots {
		if slot.Type != reflect.TypeFor[engine.List]() {
			continue
		}
		queue, _ := reflect.TypeAssert[*engine.List](slot.Value(frame).Addr())
		for queued := queue.First; queued != nil; queued = queued.Next {
			bytes += blockBytes(&queued.Frame)
		}
	}
	return bytes
}
