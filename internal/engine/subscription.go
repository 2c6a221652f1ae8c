package engine

import (
	"slices"
	"sync/atomic"
	"weak"
)

// Topic notifies a team's members of changes to one key.
//
// A notification disarms its subscription until the member next runs, so any
// number of writes costs one notification for each member and tick. The topic's
// references are weak, so a team does not keep its members or their crowd alive.
type Topic struct {
	changeCount uint64
	armed       []weak.Pointer[Subscription]
}

// Listener is the team member's side of a shared key.
type Listener interface {
	// QueueChangeEvent queues the key's Notify event, unless it has none or it is already queued.
	QueueChangeEvent(*Frame)
	// ReportChange reports the key's value to the agent's observer.
	ReportChange(*Frame)
	// MayWrite reports whether the agent's hooks may write the key. It never reverts to false.
	MayWrite() bool
}

// WriterVersion is incremented after a Listener.MayWrite of a compiled brain has
// become true. A brain has no reference to the crowds that run it, so they poll this.
var WriterVersion atomic.Uint64

// Subscription links one shared key of an agent to a Topic. The agent owns it.
type Subscription struct {
	// Agent is nil after Cancel.
	Agent, Team *AgentHeader
	// MayWrite is the Listener.MayWrite that the agent's Host has accounted for.
	MayWrite bool
	// Group and GroupIndex, the index in Group.Subscriptions, are set by the agent's Host.
	Group      *TeamGroup
	GroupIndex int

	topic    *Topic
	listener Listener
	self     weak.Pointer[Subscription]
	// notified is set from a notification until the agent next runs.
	notified bool
	// seenCount is the topic's changeCount at the latest notification or rearming.
	seenCount uint64
}

// TeamGroup is a crowd's record of the subscriptions that its agents have to one team.
type TeamGroup struct {
	Subscriptions []*Subscription
	// WriterCount counts those with MayWrite.
	WriterCount int
	// Epoch is the number of the latest scheduling pass that visited the group.
	Epoch uint64
}

// Subscribe returns an armed subscription of agent to the topic, a key of team.
func (t *Topic) Subscribe(agent, team *AgentHeader, listener Listener) *Subscription {
	s := &Subscription{Agent: agent, Team: team, MayWrite: listener.MayWrite(), topic: t, listener: listener, seenCount: t.changeCount}
	if host := agent.Host(); host != nil {
		host.Subscribe(s)
	}
	if len(t.armed) == cap(t.armed) {
		t.armed = slices.DeleteFunc(t.armed, func(p weak.Pointer[Subscription]) bool { return !p.Value().isActive() })
		t.armed = slices.Grow(t.armed, len(t.armed))
	}
	s.self = weak.Make(s)
	s.Arm()
	return s
}

// Cancel ends the subscription.
func (s *Subscription) Cancel() {
	if host := s.Agent.Host(); host != nil {
		host.Unsubscribe(s)
	}
	s.Agent = nil
}

// UpdateMayWrite sets MayWrite from the listener, and reports whether it has changed.
func (s *Subscription) UpdateMayWrite() bool {
	if s.MayWrite {
		return false
	}
	s.MayWrite = s.listener.MayWrite()
	return s.MayWrite
}

func (s *Subscription) isActive() bool { return s != nil && s.Agent != nil }

// Publish notifies the armed subscriptions of a change, except for that of the
// writer, which is nil for a write through the team itself.
func (t *Topic) Publish(writer *Subscription) {
	var host Host
	if writer != nil {
		host = writer.Agent.Host()
	}
	t.changeCount++
	t.armed = slices.DeleteFunc(t.armed, func(p weak.Pointer[Subscription]) bool {
		if writer != nil && p == writer.self {
			return false
		}
		if s := p.Value(); s.isActive() && (host == nil || !host.DeferArm(s)) {
			s.notify()
		}
		return true
	})
}

// Arm makes a disarmed subscription receive the next change, or notifies it if
// it has missed one.
func (s *Subscription) Arm() {
	switch {
	case !s.isActive():
	case s.seenCount != s.topic.changeCount:
		s.notify()
	default:
		s.topic.armed = append(s.topic.armed, s.self)
	}
}

func (s *Subscription) notify() {
	s.notified, s.seenCount = true, s.topic.changeCount
	s.Agent.Flags |= TeamChanged
	s.Agent.Wake()
	s.listener.QueueChangeEvent(&s.Agent.Root)
}

// RearmSubscriptions acknowledges the notifications from the agent's teams. It
// must precede the handling or dropping of the agent's queued events.
func (h *AgentHeader) RearmSubscriptions() {
	if h.Flags&TeamChanged != 0 {
		h.rearmNotified()
	}
}

func (h *AgentHeader) rearmNotified() {
	h.Flags &^= TeamChanged
	for s := range h.Subscriptions {
		if !s.notified {
			continue
		}
		if s.seenCount != s.topic.changeCount { // The event may have been handled before the latest change.
			s.listener.QueueChangeEvent(&h.Root)
		}
		s.notified, s.seenCount = false, s.topic.changeCount
		if host := h.Host(); host == nil || !host.DeferArm(s) {
			s.Arm()
		}
		s.listener.ReportChange(&h.Root)
	}
}

// Subscriptions iterates over the agent's subscriptions.
func (h *AgentHeader) Subscriptions(yield func(*Subscription) bool) {
	for _, getSubscription := range h.Program().SubscriptionGetters {
		if s := getSubscription(&h.Root); s != nil && !yield(s) {
			return
		}
	}
}
