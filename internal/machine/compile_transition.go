package machine

import (
	"cmp"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/engine"
)

// addTransitions compiles a state's edges.
func (c *compiler) addTransitions(s *stateBuilder) {
	if s.isCompound() && !s.spec.hasEdge(Initial) {
		s.initial = &transition{source: s.state, cause: Initial, targets: s.children[:1]}
		s.describeTransition(s.initial, Edge{Cause: Initial}, nil)
	}
	for _, edge := range s.spec.Edges {
		if edge.Cause < History {
			c.addTransition(s, edge)
		}
	}
	if s.onResult[core.Success] == nil && s.onResult[core.Failure] == nil {
		return
	}
	c.ensurePendingSlots()
	s.node.TakesResults = true
	s.pendingResult = newOptionalSlot[core.Status](s.node, "result", engine.Activation)
	if len(s.tasks) > 1 && s.onResult[core.Success] != nil {
		for i := range s.tasks {
			s.tasks[i].hasSucceeded = newOptionalSlot[bool](s.node, "succeeded", engine.Activation)
		}
	}
}

func (c *compiler) addTransition(s *stateBuilder, edge Edge) {
	t := &transition{source: s.state, cause: edge.Cause, isForced: edge.Forced, retention: edge.Retention}
	t.guard = compileConjunction(s.b, edge.Guards)
	childCount := len(s.b.Node().Children)
	t.actions = s.compileHooks("action of the transition "+s.formatTrigger(edge), edge.Actions)
	actionNodes := s.b.Node().Children[childCount:]
	edge.isAnyState = edge.isAnyState || s.state == c.root
	c.resolveTargets(s, t, edge)
	c.validateEdge(s, t, edge)
	t.isDisabledInTargets = edge.isAnyState && t.domain != nil && (t.cause == When || t.cause == Always)
	if t.guard != nil && !t.isDisabledInTargets && !slices.Contains(edge.Targets, Previous) {
		t.plainGuard = t.guard.Plain()
	}
	s.describeTransition(t, edge, actionNodes)
	switch edge.Cause {
	case OnEvent:
		for _, trigger := range edge.Events {
			s.addListener(t, trigger)
		}
	case When:
		c.hasWhen, s.when = true, append(s.when, t)
	case Always:
		c.hasAlways, s.always = true, append(s.always, t)
	case After:
		c.addTimeout(s, t, edge)
	case Initial:
		s.initial = t
	default:
		if edge.Cause != OnFailure {
			s.onResult[core.Success] = append(s.onResult[core.Success], t)
		}
		if edge.Cause != OnSuccess {
			s.onResult[core.Failure] = append(s.onResult[core.Failure], t)
		}
	}
}

// resolveTargets sets a transition's targets and domain.
func (c *compiler) resolveTargets(s *stateBuilder, t *transition, edge Edge) {
	scope := s.parent
	if !s.isHistory() && (edge.isAnyState || edge.Cause == Initial) {
		scope = s.state
	}
	for _, name := range edge.Targets {
		if name == Previous && c.builders[0].spec.Flat {
			t.targets = append(t.targets, c.ensurePrevious())
		} else if target, err := c.names.resolve(name, s.state, scope); err == nil {
			t.targets = append(t.targets, target)
		} else if name == Previous || name == "previous" {
			c.reportIncomplete(s.b, "transition %s: %w; only a machine without nested states has it, so use a history", s.formatTrigger(edge), err)
		} else {
			c.reportIncomplete(s.b, "transition %s: %w", s.formatTrigger(edge), err)
		}
	}
	slices.SortFunc(t.targets, func(a, b *state) int { return cmp.Compare(a.order, b.order) })
	if t.targets == nil || edge.Cause == Initial {
		return
	}
	if t.domain = s.parent; edge.isAnyState || edge.Internal {
		t.domain = s.state
	}
	for t.domain != c.root && (!t.domain.isCompound() || !t.domain.containsAll(t.targets)) {
		t.domain = t.domain.parent
	}
}

func (c *compiler) addTimeout(s *stateBuilder, t *transition, edge Edge) {
	m, delay := c.machine, edge.Delay.BindReadOnly(s.b)
	if literal, ok := edge.Delay.Literal(); ok && literal < 0 {
		s.b.Errorf("transition %s: the delay must not be negative", s.formatTrigger(edge))
	}
	// The slot's name omits the delay, so that the timer is migrated when the delay is edited.
	var engineTimer *engine.Timer
	timer := core.NewTimer(s.nodeBuilder(), "timeout", func(_ ext.Value, c *core.Context) {
		if !m.takeEarlierResults(c, engineTimer) {
			m.expireTimeout(c, t)
		}
	})
	engineTimer = s.node.Timers[len(s.node.Timers)-1]
	s.timeouts = append(s.timeouts, t)
	s.timerStarts = append(s.timerStarts, func(_ ext.Value, c *core.Context) {
		if delay, ok := delay.Lookup(c); ok {
			timer.Set(c, delay)
		}
	})
	if c.hasHolds {
		c.ensurePendingSlots()
		t.hasExpired = newOptionalSlot[bool](s.node, "expired", engine.Activation)
	}
}

func (c *compiler) ensurePendingSlots() {
	if m := c.machine; !m.hasPending.exists {
		m.hasPending = newOptionalSlot[bool](m.node, "waiting", engine.Activation)
		c.allocateRegionSet(&m.withoutPending, "none waiting")
		m.pendingTimer = engine.NewTimer(m.node, "after mail", func(f *engine.Frame) { m.takeEventlessSteps((*core.Context)(f)) })
	}
}

// addListener makes the trigger select t, or be deferred if t is nil. It reports whether
// the trigger is valid.
func (s *stateBuilder) addListener(t *transition, trigger core.Trigger) bool {
	var event core.Event // To Listen, the zero event means any event.
	if _, isPrefix := trigger.(Prefix); !isPrefix {
		if event = ext.EventOf(s.b, trigger); event == (core.Event{}) {
			s.compiler.isIncomplete, s.hasInvalidEvent = true, true
			return false
		}
	}
	s.node.Listen(engine.Event(event))
	s.listeners = append(s.listeners, listener{t, trigger})
	return true
}
