package ext

import (
	"fmt"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/erasure"
)

// ErrQueueFull is the runtime error for adding to a [Queue] or a [Backlog] that has 100,000 elements.
var ErrQueueFull = fmt.Errorf("the queue has reached its maximum length of %d", engine.MaxQueued)

// Queue is a list of children that each agent builds at runtime, of which the first
// runs. Any number of its items can be instances of the same behavior: each has a pooled
// block of memory. Items are serialized and migrated with the agent, receive events and
// suspension as the child of a lane does, and are removed when the queue's behavior stops.
//
// Items may be added from any hook of that behavior or of an item. Methods that
// run or remove items may be called only from the behavior's own hooks.
type Queue struct {
	queue   *engine.Queue
	builder *core.Builder
	lanes   []*core.Lane[Value] // for each kind
}

// Item is an element of a [Queue]. Its memory is reused after its removal, so do
// not use the pointer after that, or after the hook returns.
type Item struct{ instance engine.Instance }

func toItem(instance *engine.Instance) *Item { return erasure.Reinterpret[*Item](instance) }

func toInstance(item *Item) *engine.Instance { return erasure.Reinterpret[*engine.Instance](item) }

// NewQueue adds a queue to b's behavior. Snapshots identify it by the name.
func NewQueue(b *core.Builder, name string) *Queue {
	return &Queue{queue: engine.NewQueue(bridge.Compiled(b), name), builder: b}
}

// KeepOnStop makes the items permanent: one that finishes or is interrupted keeps its
// position and its lasting slots, and starts again when it is next run. Call it before [Queue.Add].
func (q *Queue) KeepOnStop() { q.queue.SetSuspendOnStop() }

// Add compiles a behavior that can be inserted, and returns its kind, numbered from 0. The
// slots and local keys that it declares are in each item. Call it at compile time.
func (q *Queue) Add(child core.Behavior[Value]) (kind int) {
	return q.queue.AddKind(func() { q.lanes = append(q.lanes, core.NewLane(q.builder, child)) })
}

// OnDiscard sets a hook that runs before the queue is emptied, because its behavior is
// stopping or by [Queue.Interrupt]. It can save the items that have not started.
func (q *Queue) OnDiscard(hook func(*core.Context)) {
	q.queue.OnDiscard = func(f *engine.Frame) {
		hook((*core.Context)(f))
		q.queue.RemoveUnstarted(f) // so that a panic in a stop hook cannot save them twice
	}
}

func (q *Queue) list(c *core.Context) *engine.List { return q.queue.Of((*engine.Frame)(c)) }

// Len returns the number of items.
func (q *Queue) Len(c *core.Context) int { return q.list(c).Len }

// First returns the first item, or nil.
func (q *Queue) First(c *core.Context) *Item { return toItem(q.list(c).First) }

// Running returns the item that was ticked last and has not finished, or nil.
func (q *Queue) Running(c *core.Context) *Item { return toItem(q.list(c).Running) }

// Insert adds an item after another of this queue, or at the front if after is nil.
// If the queue is full it returns nil, and reports [ErrQueueFull] by [core.Context.Fail].
func (q *Queue) Insert(c *core.Context, kind int, after *Item) *Item {
	if !checkCapacity(c, q.Len(c)) {
		return nil
	}
	return toItem(q.queue.Insert(bridge.Frame(c), kind, toInstance(after)))
}

// Append is [Queue.Insert] after the last item.
func (q *Queue) Append(c *core.Context, kind int) *Item {
	list := q.list(c)
	if !checkCapacity(c, list.Len) {
		return nil
	}
	return toItem(q.queue.Insert(bridge.Frame(c), kind, list.Last))
}

// checkCapacity reports whether a list of the given length can grow. If not, that is a runtime error.
func checkCapacity(c *core.Context, length int) bool {
	if length >= engine.MaxQueued {
		c.Fail(ErrQueueFull)
		return false
	}
	return true
}

// Run ticks the first item, removes it if it finishes, and returns its status, or Failure
// if there is none. If that item was inserted ahead of the running one, the running one is
// suspended first or, while it is held, ticked instead.
func (q *Queue) Run(v Value, c *core.Context) core.Status {
	list := q.list(c)
	item := toItem(list.First)
	if item == nil {
		return core.Failure
	}
	if running := toItem(list.Running); running != nil && running != item {
		if q.Held(v, c) {
			item = running
		} else {
			q.lanes[running.Kind()].Suspend(v, running.Context())
		}
	}
	list.Running = toInstance(item)
	status := q.lanes[item.Kind()].Run(v, item.Context(), 0)
	if status != core.Running {
		if list.Running = nil; !q.queue.SuspendOnStop {
			q.queue.Remove(bridge.Frame(c), toInstance(item), engine.AbortLane)
		}
	}
	return status
}

// Held is [core.Lane.Held] for the running item.
func (q *Queue) Held(v Value, c *core.Context) bool {
	item := q.Running(c)
	return item != nil && q.lanes[item.Kind()].Held(v, item.Context())
}

// Idle is a [core.Logic.Idle]: it reports whether [Queue.Run] would only tick the running item.
func (q *Queue) Idle(c *core.Context) bool {
	list := q.list(c)
	return list.First != nil && list.First == list.Running
}

// Interrupt aborts and removes all items. One that has a cleanup stays until that has
// finished: see [Queue.ContinueCleanups].
func (q *Queue) Interrupt(_ Value, c *core.Context) { q.queue.Interrupt(bridge.Frame(c)) }

// InterruptIf is [Queue.Interrupt] for the items that isSelected returns true for.
func (q *Queue) InterruptIf(_ Value, c *core.Context, isSelected func(*Item) bool) {
	q.queue.InterruptIf(bridge.Frame(c), func(item *engine.Instance) bool { return isSelected(toItem(item)) })
}

// ContinueCleanups ticks the cleanups of interrupted items, and reports whether the other
// items can run. A behavior that interrupts items calls it before each [Queue.Run].
func (q *Queue) ContinueCleanups(_ Value, c *core.Context) bool {
	return q.queue.Owner.Traits&engine.CleansUp == 0 || q.queue.ContinueStopping((*engine.Frame)(c))
}

// Context returns the context of the item's hooks, through which its slots and keys are accessed.
func (item *Item) Context() *core.Context { return (*core.Context)(&item.instance.Frame) }

// Kind returns the number that [Queue.Add] returned for the item's behavior.
func (item *Item) Kind() int { return item.instance.Layout().KindIndex }

// Next returns the following item, or nil.
func (item *Item) Next() *Item { return toItem(item.instance.Next) }

// HasStarted reports whether the item is running or suspended.
func (item *Item) HasStarted() bool {
	return *item.instance.Layout().Entry.Of(&item.instance.Frame) != 0
}

// IsInterrupted reports whether the item has been interrupted, and stays only for its cleanup.
func (item *Item) IsInterrupted() bool { return item.instance.IsInterrupted() }
