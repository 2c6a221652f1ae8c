package engine

import (
	"slices"
	"sync"
	"time"
)

// MaxMail is the maximum number of queued messages of one agent.
const MaxMail = 4096

// Mailbox holds an agent's queued messages, and the runtime error and the tracker of the
// current Tick or Send. An agent borrows one from a pool only while it has any of those.
type Mailbox struct {
	// Current is the message being handled, if it came through the mailbox.
	Current Message
	Fault   error
	MailState

	current MailOrigin
	queue   []Message
	origins []MailOrigin // parallel to queue
	head    int
	tracker Tracker
}

// MailState is the state of a mailbox that persists between calls, apart from its messages.
type MailState struct {
	// Blocked is set while the oldest message waits for its listener to be ticked.
	Blocked bool
	// RootLateness is 0, or 1 plus the time from the cause that finished the root to Now.
	RootLateness time.Duration
}

// MailOrigin records when and how a message entered the mailbox.
type MailOrigin struct {
	Cause time.Duration
	Kind  MailKind
	// DeferredBy is the node index of the behavior that had deferred the message, or 0.
	DeferredBy int32
}

// MailKind is how a message entered the mailbox.
type MailKind uint8

const (
	// FromThisCall marks a message that was sent during the current Tick or Send.
	FromThisCall MailKind = iota
	// Requeued marks a message that a behavior had deferred.
	Requeued
	// FromEarlierCall marks a message that was already queued when the current tick began.
	FromEarlierCall
)

var mailboxPool = sync.Pool{New: func() any { return new(Mailbox) }}

// Mailbox returns the agent's mailbox, and borrows one if it has none.
func (h *AgentHeader) Mailbox() *Mailbox {
	if h.Mail == nil {
		h.Mail = mailboxPool.Get().(*Mailbox)
		h.Flags |= HasMail
		h.Wake()
	}
	return h.Mail
}

// Waiting returns the queued messages, oldest first.
func (h *AgentHeader) Waiting() []Message {
	if h.Mail == nil {
		return nil
	}
	return h.Mail.queue[h.Mail.head:]
}

// Origins returns the origins of the messages that Waiting returns.
func (h *AgentHeader) Origins() []MailOrigin {
	if h.Mail == nil {
		return nil
	}
	return h.Mail.origins[h.Mail.head:]
}

// HasDeliverableMail reports whether a queued message can be handled now.
func (h *AgentHeader) HasDeliverableMail() bool {
	mailbox := h.Mail
	return mailbox != nil && mailbox.head < len(mailbox.queue) && !mailbox.Blocked
}

// HasWork reports whether the agent has a mailbox, or a timer that is due by until.
func (h *AgentHeader) HasWork(until time.Duration) bool { return h.Mail != nil || h.Due <= until }

// Enqueue appends a message, or reports false if MaxMail messages are queued.
func (h *AgentHeader) Enqueue(message Message) bool {
	if len(h.Waiting()) >= MaxMail {
		return false
	}
	mailbox := h.Mailbox()
	if mailbox.head > len(mailbox.queue)/2 {
		mailbox.queue, mailbox.origins, mailbox.head = slices.Delete(mailbox.queue, 0, mailbox.head), slices.Delete(mailbox.origins, 0, mailbox.head), 0
	}
	mailbox.queue, mailbox.origins = append(mailbox.queue, message), append(mailbox.origins, MailOrigin{Cause: h.Cause()})
	return true
}

// Requeue inserts previously dequeued messages at the front. If deferrer is not nil, they
// are offered only to it, its ancestors and its descendants: the others have received them.
func (h *AgentHeader) Requeue(deferrer *CompiledNode, messages ...Message) {
	if len(messages) == 0 {
		return
	}
	origin := MailOrigin{Cause: h.Cause(), Kind: Requeued}
	if deferrer != nil {
		origin.DeferredBy = deferrer.Index
	}
	h.insertFirst(origin, messages...)
	h.Mail.Blocked = false
}

// HasSeenEvent reports whether the current event was deferred by a behavior that is neither
// an ancestor nor a descendant of node, which is a behavior or a state.
func (h *AgentHeader) HasSeenEvent(node *CompiledNode) bool {
	return h.Mail != nil && h.Mail.current.DeferredBy != 0 && node.isDisjointFrom(h.Program().Nodes[h.Mail.current.DeferredBy])
}

func (n *CompiledNode) isDisjointFrom(behavior *CompiledNode) bool {
	if behavior.contains(n.Index) {
		return false
	}
	for behavior.Index > n.Index {
		behavior = behavior.Parent
	}
	return behavior != n
}

// Block returns the current message to the front, and blocks the queue until its listener runs.
func (h *AgentHeader) Block(origin MailOrigin) {
	h.insertFirst(origin, h.Handling())
	h.Mail.Blocked = true
}

func (h *AgentHeader) insertFirst(origin MailOrigin, messages ...Message) {
	mailbox := h.Mailbox()
	if len(messages) > mailbox.head { // The spare capacity makes repeated calls amortized linear.
		spareCount := len(messages) + len(mailbox.queue) - mailbox.head
		mailbox.queue, mailbox.origins = prependZeros(mailbox.queue, spareCount), prependZeros(mailbox.origins, spareCount)
		mailbox.head += spareCount
	}
	mailbox.head -= len(messages)
	for i, message := range messages {
		mailbox.queue[mailbox.head+i], mailbox.origins[mailbox.head+i] = message, origin
	}
}

func prependZeros[E any](list []E, count int) []E {
	list = slices.Grow(list, count)[:len(list)+count]
	copy(list[count:], list)
	clear(list[:count])
	return list
}

// AgeMail begins a tick: it sets the cause of the queued messages to Now. If there are
// any, it activates the tracker.
func (h *AgentHeader) AgeMail(delta time.Duration) {
	for i := range h.Waiting() {
		h.TrackTick(delta)
		origin := &h.Origins()[i]
		origin.Cause, origin.Kind = h.Now, FromEarlierCall
	}
}

// ReviewBlock unblocks the mailbox unless its oldest message must still wait.
func (h *AgentHeader) ReviewBlock() {
	if mailbox := h.Mail; mailbox != nil && mailbox.Blocked {
		mailbox.Blocked = h.AwaitsListener(mailbox.queue[mailbox.head].event, true, mailbox.origins[mailbox.head].Kind)
	}
}

// Dequeue makes the oldest message the current one.
func (h *AgentHeader) Dequeue() MailOrigin {
	mailbox := h.Mail
	mailbox.Current, mailbox.queue[mailbox.head] = mailbox.queue[mailbox.head], Message{}
	mailbox.head++
	h.Event = mailbox.Current.event
	mailbox.current = mailbox.origins[mailbox.head-1]
	return mailbox.current
}

// Handling returns the current message.
func (h *AgentHeader) Handling() Message {
	if h.Mail != nil && h.Mail.Current.event == h.Event {
		return h.Mail.Current
	}
	return NewMessage(h.Event)
}

// SwapCurrent makes message the current one, and returns the previous one.
func (h *AgentHeader) SwapCurrent(message Message) (previous Message) {
	previous = h.Handling()
	h.Mailbox().Current, h.Event = message, message.event
	return previous
}

// Handled clears the current message.
func (h *AgentHeader) Handled() {
	h.Event, h.Flags = Event{}, h.Flags&^EventUsed
	if h.Mail != nil {
		h.Mail.Current, h.Mail.current = Message{}, MailOrigin{}
	}
}

// Fail records a runtime error for the current Tick or Send, unless it already has one.
func (h *AgentHeader) Fail(err error) {
	if mailbox := h.Mailbox(); mailbox.Fault == nil {
		mailbox.Fault = err
	}
}

// TakeFault ends a Tick or Send. It returns and clears the runtime error, and returns
// the mailbox to the pool if it is empty.
func (h *AgentHeader) TakeFault() error {
	if h.Mail == nil {
		return nil
	}
	return h.takeFault()
}

func (h *AgentHeader) takeFault() error {
	h.StopTracking()
	mailbox := h.Mail
	err := mailbox.Fault
	mailbox.Fault = nil
	if mailbox.head == len(mailbox.queue) && mailbox.RootLateness == 0 {
		mailbox.queue, mailbox.origins, mailbox.head, mailbox.Blocked = mailbox.queue[:0], mailbox.origins[:0], 0, false
		h.Mail, h.Flags = nil, h.Flags&^HasMail
		mailboxPool.Put(mailbox)
	}
	return err
}

// DropMail discards the queued messages and the MailState.
func (h *AgentHeader) DropMail() {
	h.RearmSubscriptions()
	if mailbox := h.Mail; mailbox != nil {
		mailbox.queue, mailbox.origins, mailbox.head = slices.Delete(mailbox.queue, 0, len(mailbox.queue)), mailbox.origins[:0], 0
		mailbox.MailState = MailState{}
	}
}
