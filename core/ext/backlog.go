package ext

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// Backlog stores orders: events for a behavior that must not be lost while that is not running.
// It receives those that nothing consumes while the behavior is suspended or between two
// iterations of a loop, or while an arbiter above it runs another child. They are serialized
// with the agent, and reported as dropped if it stops.
type Backlog struct {
	storage *backlogStorage // nil for the root behavior, which is always running
	// scope is the outermost arbiter above the owner, or else the owner.
	owner, scope *engine.CompiledNode
	events       []core.Event
	accept       func(*core.Context, core.Event) bool
}

// backlogStorage is shared by the backlogs of a brain, whose owners may have no memory while they are not running.
type backlogStorage struct {
	messages engine.SlotRef[[]engine.Message]
	triggers []core.Trigger // of all those backlogs
}

type backlogStorageKey struct{}

// NewBacklog adds a backlog for the given events to b's behavior. The function accept, if not nil,
// is called for each one that arrives, as the current event, and reports whether to store it.
func NewBacklog(b *core.Builder, triggers []core.Trigger, accept func(*core.Context, core.Event) bool) *Backlog {
	owner := bridge.Compiled(b)
	backlog := &Backlog{owner: owner, scope: owner, accept: accept}
	if b.Node().Parent == nil {
		return backlog
	}
	program := owner.Layout.Program
	backlog.storage = findOrAddStorage(program)
	for _, trigger := range triggers {
		backlog.events = append(backlog.events, EventOf(b, trigger))
	}
	backlog.storage.triggers = append(backlog.storage.triggers, triggers...)
	for node := owner; node != nil; node = node.Parent {
		if node.Arbitrates {
			backlog.scope = node
		}
	}
	program.Fallbacks = append(program.Fallbacks, backlog.receive)
	return backlog
}

func findOrAddStorage(program *engine.Program) *backlogStorage {
	if storage, exists := program.Exports[backlogStorageKey{}].(*backlogStorage); exists {
		return storage
	}
	storage := &backlogStorage{messages: engine.NewSlotRef[[]engine.Message](program.Nodes[0], "queued orders", engine.Persistent)}
	program.Exports[backlogStorageKey{}] = storage
	program.Nodes[0].SetMigrationHooks(engine.MigrationHooks{Filter: storage.removeUnknownOrders})
	program.OnStop = append(program.OnStop, func(f *engine.Frame) {
		dropped := *storage.messages.Of(f)
		*storage.messages.Of(f) = nil
		for _, message := range dropped {
			f.Header().ReportDropped(message)
		}
	})
	return storage
}

// removeUnknownOrders removes the orders whose event or payload type no backlog accepts.
func (s *backlogStorage) removeUnknownOrders(f *engine.Frame) (descriptions []string) {
	messages := s.messages.Of(f)
	*messages = slices.DeleteFunc(*messages, func(order engine.Message) bool {
		event := core.Event(order.Event())
		isKnown := slices.ContainsFunc(s.triggers, func(trigger core.Trigger) bool {
			payloadType := findPayloadType(trigger)
			return trigger.Event() == event && (payloadType == nil || payloadType == order.PayloadType())
		})
		if !isKnown {
			descriptions = append(descriptions, "order "+event.String())
		}
		return !isKnown
	})
	return descriptions
}

// receive takes the current event if it is an order for the owner, and the scope has started
// or the owner has run in this call: it is then between two iterations of a loop.
func (b *Backlog) receive(f *engine.Frame) bool {
	c, header := (*core.Context)(f), f.Header()
	if !slices.Contains(b.events, c.Event()) {
		return false
	}
	if tracker := header.Tracker(); !b.scope.HasStarted(f) && (tracker == nil || !tracker.WasStarted(b.owner)) {
		return false
	}
	if header.Node = b.scope.Index; b.accept == nil || b.accept(c, c.Event()) {
		b.Add(c, core.Message(header.Handling()))
	}
	return true
}

// IsBelowArbiter reports whether the behavior can be selected again after it has been
// aborted, in which case it should [Backlog.Add] the orders that it has not begun.
func (b *Backlog) IsBelowArbiter() bool { return b.scope != b.owner }

// Add appends an order, which must have one of the backlog's events. The root behavior
// cannot be selected again, so its orders are reported as dropped.
func (b *Backlog) Add(c *core.Context, order core.Message) {
	switch {
	case b.storage == nil:
		ReportDropped(c, order)
	case checkCapacity(c, len(b.getMessages(c))):
		*b.storage.messages.Of(bridge.Frame(c)) = append(b.getMessages(c), engine.Message(order))
	}
}

// Contains reports whether an order with the given event is stored.
func (b *Backlog) Contains(c *core.Context, event core.Event) bool {
	return slices.ContainsFunc(b.getMessages(c), func(order engine.Message) bool { return core.Event(order.Event()) == event })
}

// Clear removes the stored orders.
func (b *Backlog) Clear(c *core.Context) {
	if messages := b.getMessages(c); len(messages) > 0 {
		*b.storage.messages.Of(bridge.Frame(c)) = slices.DeleteFunc(messages, b.isOwnOrder)
	}
}

// Replay calls handle with each stored order as the current event, oldest first, and
// removes them. Call it when the behavior starts and when it resumes.
func (b *Backlog) Replay(c *core.Context, handle func(core.Event)) {
	header := bridge.Header(c)
	for i := 0; i < len(b.getMessages(c)); i++ { //nolint:intrange // handle can append messages
		if order := b.getMessages(c)[i]; b.isOwnOrder(order) {
			previous := header.SwapCurrent(order)
			handle(c.Event())
			header.SwapCurrent(previous)
		}
	}
	b.Clear(c)
}

// getMessages returns the orders of all backlogs.
func (b *Backlog) getMessages(c *core.Context) []engine.Message {
	if b.storage == nil {
		return nil
	}
	return *b.storage.messages.Of(bridge.Frame(c))
}

func (b *Backlog) isOwnOrder(message engine.Message) bool {
	return slices.Contains(b.events, core.Event(message.Event()))
}
