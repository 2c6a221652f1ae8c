package goals

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// acceptIntoBacklog applies to the backlog the rules that enqueueOrder applies to the queue.
func (a *agenda) acceptIntoBacklog(c *core.Context, e core.Event) bool {
	kind := &a.kinds[slices.Index(a.events, e)]
	if !kind.checkPayload(c) || kind.unique && a.backlog.Contains(c, e) {
		return false
	}
	if kind.when == Instead {
		a.backlog.Clear(c)
	}
	return true
}

// replayBacklog enqueues the orders that arrived while the agenda was not running.
func (a *agenda) replayBacklog(v ext.Value, c *core.Context) {
	a.backlog.Replay(c, func(e core.Event) { a.enqueueOrder(v, c, e) })
}

// replayBacklogAtStart is replayBacklog for an agenda that has run nothing yet.
func (a *agenda) replayBacklogAtStart(v ext.Value, c *core.Context) {
	if _, hasStarted := a.routine.Current(c); !hasStarted && a.orders.Len(c) == 0 {
		a.replayBacklog(v, c)
	}
}

// saveUnstartedOrders runs when the agenda stops. Below an arbiter the orders that have not
// started return to the backlog; otherwise they are reported as dropped.
func (a *agenda) saveUnstartedOrders(c *core.Context) {
	for order := a.orders.First(c); order != nil; order = order.Next() {
		switch {
		case !a.isUnstarted(c, order):
		case !a.backlog.IsBelowArbiter():
			ext.ReportDropped(c, a.toMessage(order))
		case a.kinds[order.Kind()].when != Now:
			a.backlog.Add(c, a.toMessage(order))
		}
	}
	if a.backlog.IsBelowArbiter() {
		a.saveUrgentOrders(c, a.orders.First(c))
	}
}

// saveUrgentOrders adds the unstarted orders for Now in reverse, so that replaying them restores their order.
func (a *agenda) saveUrgentOrders(c *core.Context, first *ext.Item) {
	for order := first; order != nil; order = order.Next() {
		if a.kinds[order.Kind()].when == Now && a.isUnstarted(c, order) {
			a.saveUrgentOrders(c, order.Next())
			a.backlog.Add(c, a.toMessage(order))
			return
		}
	}
}

func (a *agenda) isUnstarted(c *core.Context, order *ext.Item) bool {
	return !order.HasStarted() && order != a.orders.Running(c)
}

// toMessage returns the message that a queued order was created from.
func (a *agenda) toMessage(order *ext.Item) core.Message {
	kind := &a.kinds[order.Kind()]
	if kind.payload.toMessage == nil {
		return core.MessageOf(kind.event)
	}
	return kind.payload.toMessage(order.Context())
}
