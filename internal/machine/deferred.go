package machine

import (
	"fmt"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// deferEvent appends the current event to the deferred events.
func (m *machine) deferEvent(c *core.Context) {
	deferred, header := m.deferred.get(c), bridge.Header(c)
	if len(deferred) < engine.MaxMail {
		m.deferred.set(c, append(deferred, header.Handling()))
		return
	}
	header.Node = m.node.Index
	c.Fail(fmt.Errorf("deferring %q: %d events are already deferred or blocked by a hold: %w", c.Event(), engine.MaxMail, core.ErrMailboxFull))
}

// dropSupersededEvents drops the deferred events of the selected transitions that have KeepLatest.
func (m *machine) dropSupersededEvents(c *core.Context, selected []*transition) {
	for _, t := range selected {
		if t.retention == KeepLatest {
			m.deferred.set(c, slices.DeleteFunc(m.deferred.get(c), func(message engine.Message) bool {
				reaction := t.source.events.findReaction(message.Event())
				isSuperseded := reaction != nil && slices.Contains(reaction.transitions, t)
				if isSuperseded {
					bridge.Header(c).ReportDropped(message)
				}
				return isSuperseded
			}))
		}
	}
}

// requeueDeferredEvents moves the deferred events to the front of the mailbox, except those
// that could only be deferred again.
func (m *machine) requeueDeferredEvents(c *core.Context) {
	deferred := m.deferred.get(c)
	retainedStart := len(deferred)
	// Each run of equal events is classified once and requeued as a batch, newest first.
	for end := len(deferred); end > 0; {
		start := end - 1
		for start > 0 && deferred[start-1].Event() == deferred[start].Event() {
			start--
		}
		if batch := deferred[start:end]; m.canOnlyDefer(c, batch[0].Event()) {
			retainedStart -= copy(deferred[retainedStart-len(batch):], batch)
		} else {
			bridge.Header(c).Requeue(m.node, batch...)
		}
		end = start
	}
	m.deferred.set(c, slices.Delete(deferred, 0, retainedStart))
}

// canOnlyDefer reports whether an active state defers e, and none has a transition for it.
func (m *machine) canOnlyDefer(c *core.Context, e engine.Event) bool {
	defers := false
	return !m.anyActive(c, func(s *state) bool {
		reaction := s.events.findReaction(e)
		defers = defers || reaction != nil && reaction.defers
		return reaction != nil && len(reaction.transitions) > 0
	}) && defers
}
