package goals

import (
	"fmt"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

type reaction struct {
	trigger core.Trigger
	react   tickFunc
}

// On makes the goal consume an event that none of its subgoals has. The function
// returns Running to let the goal continue. If it returns Success or Failure,
// the subgoals are aborted immediately, and that is the result of the goal's next
// tick, with no replanning.
func (g Goal[T]) On(event core.Trigger, react func(T, *core.Context) core.Status) Goal[T] {
	g.goal.reactions = appendCopy(g.goal.reactions, reaction{event, ext.EraseFunc(react)})
	return g
}

func addReactions(b *core.Builder, w runner, reactions []reaction) runner {
	if len(reactions) == 0 {
		return w
	}
	events := listenToAll(b, reactions, func(r reaction) core.Trigger { return r.trigger })
	b.Param("on", events)
	for i, r := range reactions {
		if r.react == nil {
			b.Errorf("the function that reacts to %q is nil", events[i])
		}
	}
	result, inner := core.NewSlot[core.Status](b, "result"), w
	hasResult := func(c *core.Context) bool { return *result.Of(c) != 0 || inner.checkResult(c) }
	w.hasResult = hasResult
	w.handle = func(v ext.Value, c *core.Context, e core.Event) bool {
		if hasResult(c) {
			return false
		}
		isConsumed := inner.handle != nil && inner.handle(v, c, e)
		i := slices.Index(events, e)
		if i < 0 {
			return isConsumed
		}
		if status := reactions[i].react(v, c); status != core.Running {
			if status != core.Success && status != core.Failure {
				c.Fail(fmt.Errorf("the reaction to %q returned %v; it must return Running, Success or Failure", e, status))
			}
			*result.Of(c) = core.Result(status == core.Success)
			inner.abort(v, c)
		}
		return true
	}
	w.tick = func(v ext.Value, c *core.Context) core.Status {
		if result := *result.Of(c); result != 0 {
			return result
		}
		return inner.tick(v, c)
	}
	w.idle = func(c *core.Context) bool { return *result.Of(c) == 0 && inner.idle(c) }
	return w
}

// listenToAll returns the event of each item, and reports duplicates.
func listenToAll[E any](b *core.Builder, items []E, trigger func(E) core.Trigger) []core.Event {
	events, seen := make([]core.Event, len(items)), map[core.Event]bool{}
	for i, item := range items {
		e := ext.Listen(b, trigger(item))
		if seen[e] && e != (core.Event{}) {
			b.Errorf("the event %q is listed twice", e)
		}
		events[i], seen[e] = e, true
	}
	return events
}
