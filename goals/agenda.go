package goals

import (
	"fmt"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Agenda is a goal that pursues the orders that it is sent, and its routine while
// there are none. An order suspends the routine, which is resumed after the last
// one; an order that fails is dropped. The agenda returns the routine's result.
//
// An order begins in the next tick or, if what is running asks not to be
// interrupted, as soon as it allows. Orders are queued while the agenda is
// suspended, and while an arbiter above it runs another option.
func Agenda[T any](name string, routine core.Behavior[T], commands ...Command[T]) Goal[T] {
	erased := make([]command, len(commands))
	for i := range commands {
		erased[i] = commands[i].command
	}
	return Goal[T]{goal: newAgenda(name, ext.Erase(routine), erased)}
}

func newAgenda(name string, routine behavior, commands []command) goal {
	return newGoal("goal agenda", name, func(b *core.Builder) runner {
		b.Declare(core.CategoryGoal, core.FlagWaits)
		p := newPlanner(b)
		a := &agenda{routine: ext.NewLane(b), orders: p.queue}
		a.routine.Add(b, routine)
		a.events = listenToAll(b, commands, func(o command) core.Trigger { return o.event })
		a.state = core.NewSlot[agendaState](b, "state")
		if len(commands) == 0 {
			b.Errorf("the agenda accepts no orders")
		}
		var triggers []core.Trigger
		for i, command := range commands {
			if command.when < Now || command.when > Instead {
				b.Errorf("an order must be for Now, Later or Instead")
			} else if trigger := a.addOrderKind(p, command, a.events[i]); a.events[i] != (core.Event{}) {
				triggers = append(triggers, trigger)
			}
		}
		ext.DeclareNewWork(b, func(c *core.Context) bool { return a.orders.First(c) != a.orders.Running(c) })
		a.backlog = ext.NewBacklog(b, triggers, a.acceptIntoBacklog)
		a.orders.OnDiscard(a.saveUnstartedOrders)
		return runner{tick: a.tick, handle: a.handle, resume: a.replayBacklog, idle: a.idle, isHeld: a.isHeld, abort: a.abort}
	})
}

// addOrderKind compiles a command, and returns the trigger by which the backlog validates its orders.
func (a *agenda) addOrderKind(p *planner, command command, event core.Event) core.Trigger {
	kind := orderKind{event: event, when: command.when, unique: command.unique}
	kind.payload = command.declare(p)
	a.kinds = append(a.kinds, kind)
	if command.unique {
		p.builder.Param("unique", kind.event)
	}
	node, when := p.builder.Node(), [...]string{Now: "now", Later: "later", Instead: "instead"}[kind.when]
	node.Transitions = append(node.Transitions, core.Transition{
		Trigger: fmt.Sprintf("%v (%s)", kind.event, when), Targets: []*core.Node{lastChild(p.builder)},
		Cause: core.CauseEvent, Params: []core.Param{core.NewParam("event", kind.event), core.NewParam(when, true)},
	})
	if kind.payload.isPresent == nil {
		return kind.event // with any payload
	}
	return command.event
}

type agenda struct {
	routine ext.Lane
	orders  *ext.Queue
	events  []core.Event
	kinds   []orderKind // for each event, which is also for each kind of the queue
	state   core.Slot[agendaState]
	backlog *ext.Backlog
}

type orderKind struct {
	event   core.Event
	payload payloadBinding
	when    When
	unique  bool
}

// checkPayload reports whether the current event has the payload that the order needs.
// If it does not, that is a runtime error.
func (k *orderKind) checkPayload(c *core.Context) bool {
	if k.payload.isPresent != nil && !k.payload.isPresent(c) {
		c.Fail(fmt.Errorf("the order %q came without its payload", k.event))
		return false
	}
	return true
}

// agendaState is what has been deferred because a child was held.
type agendaState struct {
	// Result is that of a routine that finished with orders waiting.
	Result core.Status
	// Replaced means that the running order is to be removed.
	Replaced bool
}

func (a *agenda) tick(v ext.Value, c *core.Context) core.Status {
	state := a.state.Of(c)
	a.replayBacklogAtStart(v, c)
	if state.Replaced && !a.orders.Held(v, c) {
		state.Replaced = false
		running := a.orders.Running(c) // nil if a migration has removed it
		a.orders.InterruptIf(v, c, func(order *ext.Item) bool { return order == running })
	}
	if a.orders.Len(c) > 0 && !a.routine.Held(v, c) {
		a.routine.Suspend(v, c)
		for a.orders.Len(c) > 0 {
			if !a.orders.ContinueCleanups(v, c) {
				return core.Running
			}
			if a.orders.Len(c) == 0 {
				break
			}
			if a.orders.Run(v, c) == core.Running {
				return core.Running
			}
			state.Replaced = false
		}
	}
	status := state.Result
	if status == 0 {
		status = a.routine.Run(v, c, 0)
	}
	if status != core.Running && a.orders.Len(c) > 0 {
		state.Result = status
		return core.Running
	}
	return status
}

func (a *agenda) handle(v ext.Value, c *core.Context, e core.Event) bool {
	a.replayBacklogAtStart(v, c)
	return a.enqueueOrder(v, c, e)
}

func (a *agenda) enqueueOrder(v ext.Value, c *core.Context, e core.Event) bool {
	i := slices.Index(a.events, e)
	if i < 0 {
		return false
	}
	kind := &a.kinds[i]
	if !kind.checkPayload(c) || kind.unique && a.hasOrder(c, i) {
		return true
	}
	if kind.when == Instead {
		a.replaceOrders(v, c)
	}
	var order *ext.Item
	if kind.when == Later {
		order = a.orders.Append(c, i)
	} else {
		order = a.orders.Insert(c, i, nil)
	}
	if order != nil && kind.payload.copyToGoal != nil {
		kind.payload.copyToGoal(order.Context())
	}
	return true
}

// hasOrder reports whether there is an order of a kind, other than one being replaced.
func (a *agenda) hasOrder(c *core.Context, kind int) bool {
	running, isReplaced := a.orders.Running(c), a.state.Of(c).Replaced
	for order := a.orders.First(c); order != nil; order = order.Next() {
		if order.Kind() == kind && (!isReplaced || order != running) && !order.IsInterrupted() {
			return true
		}
	}
	return false
}

// replaceOrders removes all orders except one that is held, which it marks as replaced.
func (a *agenda) replaceOrders(v ext.Value, c *core.Context) {
	var held *ext.Item
	if a.orders.Held(v, c) {
		held = a.orders.Running(c)
	}
	a.state.Of(c).Replaced = held != nil && !held.IsInterrupted()
	a.orders.InterruptIf(v, c, func(order *ext.Item) bool { return order != held })
}

func (a *agenda) isHeld(v ext.Value, c *core.Context) bool {
	return a.routine.Held(v, c) || a.orders.Held(v, c)
}

func (a *agenda) abort(v ext.Value, c *core.Context) {
	a.orders.Interrupt(v, c)
	a.routine.Interrupt(v, c)
}

func (a *agenda) idle(c *core.Context) bool {
	if a.orders.Len(c) > 0 {
		return a.orders.Idle(c)
	}
	return a.routine.IsRunning(c)
}
