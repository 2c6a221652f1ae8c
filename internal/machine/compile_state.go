package machine

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// addContents compiles everything in a state except its transitions.
func (c *compiler) addContents(s *stateBuilder) {
	if s.isHistory() {
		c.addHistoryCursors(s)
		return
	}
	s.entryHooks, s.exitHooks = s.compileHooks("entry hook", s.spec.Enter), s.compileHooks("exit hook", s.spec.Exit)
	s.updates = s.compileHooks("update hook", s.spec.Update)
	var traits engine.Traits
	for _, behavior := range s.spec.Behaviors {
		traits |= c.addTask(s.state, behavior).Traits
	}
	c.hasCleanups = c.hasCleanups || traits&engine.CleansUp != 0
	if s.exitCondition = compileConjunction(s.b, s.spec.Ready); s.exitCondition != nil {
		s.b.Param("holds until", s.exitCondition.Node())
	}
	if (traits&engine.MayBlockPreemption != 0 || s.exitCondition != nil) && s.state != c.root {
		c.hasHolds, s.hasBlockedEvent = true, newOptionalSlot[bool](s.node, "blocking", engine.Activation)
	}
	for _, trigger := range s.spec.Defers {
		if s.addListener(nil, trigger) {
			s.b.Node().Params = append(s.b.Node().Params, newEventParam("defers", trigger))
		}
	}
	if !c.deferred.exists && (c.hasHolds || s.spec.Defers != nil) {
		c.deferred = newOptionalSlot[[]engine.Message](c.node, "kept events", engine.Persistent)
	}
	for _, trigger := range s.spec.Announces {
		event := ext.EventOf(s.b, trigger)
		if s.completionEvents = append(s.completionEvents, event); c.isChart {
			c.ensureRaisedQueue()
		} else {
			s.b.Param("announces", event)
		}
	}
}

// addTask compiles one of a state's behaviors, and returns its node.
func (c *compiler) addTask(s *state, behavior core.Behavior[ext.Value]) *engine.CompiledNode {
	lane, index := core.NewLane(s.nodeBuilder(), behavior), len(s.tasks)
	cursor := bridge.Compiled(s.nodeBuilder()).LastCursor()
	cursor.Restarts = func(f *engine.Frame) bool { return s.shouldRestart((*core.Context)(f), &s.tasks[index]) }
	s.tasks = append(s.tasks, task{lane: lane, cursor: cursor})
	c.taskNodes, c.taskStates = append(c.taskNodes, cursor.Members[0]), append(c.taskStates, s)
	return cursor.Members[0]
}

// nodeBuilder returns the builder for the state's tasks and timers.
func (s *state) nodeBuilder() *core.Builder { return (*core.Builder)(s.node.Builder()) }

// compileHooks compiles the hooks, and reports a nil one under the given role.
func (s *stateBuilder) compileHooks(role string, hooks []Hook) (funcs []HookFunc) {
	for _, hook := range hooks {
		f := hook(s.b)
		if f == nil {
			s.b.Errorf("the %s is nil", role)
		}
		funcs = append(funcs, f)
	}
	return funcs
}

// compileConjunction compiles conditions into one test, or nil if there are none.
func compileConjunction(b *core.Builder, conditions []core.Condition[ext.Value]) *core.Test[ext.Value] {
	if len(conditions) == 0 {
		return nil
	}
	conjunction := core.And(conditions[0], conditions[1:]...)
	if len(conditions) > 1 {
		conjunction = conjunction.Relabel(core.Label{Kind: "all"})
	}
	return new(core.NewTest(b, conjunction))
}

// addCalls builds a state's entryCalls and exitCalls.
func (c *compiler) addCalls(builder *stateBuilder) {
	m, s := c.machine, builder.state
	var entry, exit []HookFunc
	if s.always != nil {
		if c.allocateRegionSet(&m.withoutAlways, "no always"); s.region != m.topRegion {
			entry = append(entry, func(_ ext.Value, c *core.Context) { m.markRegionDirty(c, m.withoutAlways, s) })
		}
	}
	entry = slices.Concat(entry, builder.entryHooks, builder.timerStarts)
	for _, task := range s.tasks {
		lane, cursor := task.lane, task.cursor
		entry = append(entry, func(v ext.Value, c *core.Context) {
			lane.Start(v, c, 0)
			cursor.MarkUnticked(bridge.Frame(c))
		})
		exit = append(exit, lane.Abort)
	}
	if s.isFinal() {
		exit = append(exit, func(_ ext.Value, c *core.Context) { s.withdrawResults(c) })
	}
	if s.node != c.node && s.node.NeedsReset() {
		exit = append(exit, func(_ ext.Value, c *core.Context) { s.node.Reset(bridge.Frame(c)) })
	}
	exitHooks := builder.exitHooks
	if isExiting := builder.isExiting; isExiting.exists {
		exit = append(exit, func(_ ext.Value, c *core.Context) { isExiting.set(c, true) })
		exitHooks = append(exitHooks, func(_ ext.Value, c *core.Context) { isExiting.set(c, false) })
	}
	s.entryCalls = s.appendCalls(nil, s.position, entry)
	// The cursor moves before the exit hooks, so that a hook that panics is not run again.
	s.exitCalls = s.appendCalls(s.appendCalls(nil, s.position, exit), s.parentPosition, exitHooks)
}

// appendCalls appends calls of funcs, with the cursor at position and s as the current node.
func (s *state) appendCalls(calls []call, position engine.Position, funcs []HookFunc) []call {
	for _, f := range funcs {
		calls = append(calls, call{f, position, s.node.Index})
	}
	return calls
}

// addLookupData precomputes what ticks and events read from a state.
func (c *compiler) addLookupData(s *stateBuilder) {
	if parent := s.regionParent; parent != nil {
		s.nearestTicked, s.nearestPolled, s.mayTakeAlways = parent.nearestTicked, parent.nearestPolled, parent.mayTakeAlways
	}
	if s.when != nil {
		s.nearestPolled = s.state
	}
	if len(s.updates)+len(s.tasks) > 0 {
		s.nearestTicked = s.state
	}
	s.mayTakeAlways = s.mayTakeAlways || s.always != nil || s.isParallel() && c.hasAlways
	s.events = newEventTable(s.listeners)
}
