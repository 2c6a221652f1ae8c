package engine

import "slices"

// MaxDeferredCalls is the number of deferred calls, counting those that they defer in
// turn, after which the rest are discarded as a cycle.
const MaxDeferredCalls = 1 << 22

// Standalone holds, for an agent that is in no crowd, what a Host provides to its members.
type Standalone struct {
	// World is the value that agent.World returns.
	World any
	// OnDropped, if set, receives the messages that nothing consumes.
	OnDropped func(Message)

	deferred   []func()
	nextIndex  int // in deferred
	callCount  int // since draining began
	isDraining bool
}

// Standalone returns m.Extra.Standalone, allocating it if necessary.
func (m *AgentHeader) Standalone() *Standalone {
	extra := m.Extras()
	if extra.Standalone == nil {
		extra.Standalone = new(Standalone)
	}
	return extra.Standalone
}

// World returns the world of the agent's crowd or of the standalone agent, or nil.
func (m *AgentHeader) World() any {
	if host := m.Host(); host != nil {
		return host.World()
	}
	if m.Extra == nil || m.Extra.Standalone == nil {
		return nil
	}
	return m.Extra.Standalone.World
}

// QueueDeferred appends call to a standalone agent's deferred calls.
func (m *AgentHeader) QueueDeferred(call func()) {
	s := m.Standalone()
	s.deferred = append(s.deferred, call)
	m.Flags |= HasDeferred
}

// RunDeferred runs the deferred calls of an agent that is not busy, in order, and reports
// false if it discarded some after MaxDeferredCalls. Inside one of them it does nothing,
// because the outer invocation continues with the new calls. If a call panics, the
// remaining ones run before the panic propagates.
func (m *AgentHeader) RunDeferred() (isComplete bool) {
	m.Flags &^= HasDeferred
	if m.Extra == nil || m.Extra.Standalone == nil || m.Extra.Standalone.isDraining {
		return true
	}
	s := m.Extra.Standalone // A call may reload the agent, which moves s to another header.
	s.isDraining = true
	defer s.finishDraining()
	s.drain()
	return s.nextIndex == len(s.deferred)
}

func (s *Standalone) hasNext() bool {
	return s.nextIndex < len(s.deferred) && s.callCount < MaxDeferredCalls
}

func (s *Standalone) drain() {
	for s.hasNext() {
		call := s.deferred[s.nextIndex]
		s.callCount++
		if s.nextIndex++; s.nextIndex == len(s.deferred) { // A chain of calls reuses the buffer.
			s.clearDeferred()
		}
		call()
	}
}

func (s *Standalone) clearDeferred() {
	s.deferred, s.nextIndex = slices.Delete(s.deferred, 0, len(s.deferred)), 0
}

func (s *Standalone) finishDraining() {
	for s.hasNext() {
		suppressPanic(s.drain)
	}
	if s.clearDeferred(); cap(s.deferred) > MaxMail { // A burst must not leave its buffer with the agent.
		s.deferred = nil
	}
	s.callCount, s.isDraining = 0, false
}

// suppressPanic reports whether run returned. It is for calls that are made while an
// earlier panic propagates.
func suppressPanic(run func()) (hasReturned bool) {
	defer func() { _ = recover() }()
	run()
	return true
}
