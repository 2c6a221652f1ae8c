package machine

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// tickActiveStates runs the updates and tasks of the active states. It reports false, and
// runs nothing, if the machine has finished.
func (m *machine) tickActiveStates(c *core.Context) bool {
	if m.result(c) != 0 {
		return false
	}
	if tracker := bridge.Header(c).Tracker(); tracker != nil {
		m.tickTracked(c, tracker)
	} else {
		m.tickRegion(c, m.topRegion, true)
	}
	return true
}

// tickRegion ticks the active states of a region, parents first. Finished tasks restart
// only if mayRestart is set.
func (m *machine) tickRegion(c *core.Context, r *region, mayRestart bool) {
	leaf := r.leaf(c)
	if leaf.nearestTicked != nil {
		m.tickPath(c, leaf.nearestTicked, mayRestart)
	}
	for _, inner := range leaf.regions {
		m.tickRegion(c, inner, mayRestart)
	}
}

// tickPath ticks the ancestors of s in its region, and then s.
func (m *machine) tickPath(c *core.Context, s *state, mayRestart bool) {
	if s.regionParent != nil && s.regionParent.nearestTicked != nil {
		m.tickPath(c, s.regionParent.nearestTicked, mayRestart)
	}
	if s.updates != nil {
		s.runUpdates(c)
	}
	for i := range s.tasks {
		m.runTask(c, s, &s.tasks[i], mayRestart)
	}
}

// tickTracked is tickRegion for an agent with an active tracker. A catch-up pass ticks only
// the pending tasks.
func (m *machine) tickTracked(c *core.Context, tracker *engine.Tracker) {
	// A task whose cleanup has finished stays stopped until the transition that it blocked is taken.
	mayRestart := !m.hasCleanups || !m.anyActive(c, func(s *state) bool { return s.hasInterruptedTask(c) })
	index, cause := tracker.NextPending(m.node.Index+1, m.node.End), engine.Never
	if index >= 0 && m.hasHolds {
		cause = tracker.CauseOf(index) // for the events that a hold releases
	}
	if !tracker.CatchingUp {
		m.tickRegion(c, m.topRegion, mayRestart)
	}
	for tracker.CatchingUp && index >= 0 {
		i := engine.FindNode(m.taskNodes, index)
		if index++; i >= 0 && index <= m.taskNodes[i].End {
			m.runPendingTask(c, m.taskStates[i], m.taskNodes[i], mayRestart)
			index = m.taskNodes[i].End
		}
		index = tracker.NextPending(index, m.node.End)
	}
	tracker.Cause = cause
}

func (m *machine) runPendingTask(c *core.Context, s *state, taskNode *engine.CompiledNode, mayRestart bool) {
	if !s.isActive(c) {
		return
	}
	s.runUpdatesFromRoot(c)
	for i := range s.tasks {
		if s.tasks[i].cursor == taskNode.ParentCursor {
			m.runTask(c, s, &s.tasks[i], mayRestart)
		}
	}
}

func (s *state) runUpdatesFromRoot(c *core.Context) {
	if s.parent != nil {
		s.parent.runUpdatesFromRoot(c)
	}
	if s.updates != nil {
		s.runUpdates(c)
	}
}

// runUpdates calls the state's update hooks, unless they have run in the current Tick or Send.
func (s *state) runUpdates(c *core.Context) {
	header := bridge.Header(c)
	if tracker := header.Tracker(); tracker != nil && !tracker.ClaimUpdate(header, s.node) {
		return
	}
	for _, update := range s.updates {
		header.Node = s.node.Index
		update(header.Value, c)
	}
}

func (m *machine) runTask(c *core.Context, s *state, task *task, mayRestart bool) {
	switch position := *task.cursor.Of(bridge.Frame(c)); {
	case position == 0 && (!mayRestart || !s.shouldRestart(c, task) || !task.cursor.MayRun(bridge.Frame(c))):
	case position.StopReason() == engine.AbortedReason:
		task.lane.Interrupt(ext.ValueOf(c), c)
	default:
		if status := task.lane.Run(ext.ValueOf(c), c, 0); status != core.Running {
			m.finishTask(c, s, task, status)
		}
	}
}

// shouldRestart reports whether a finished task is to start again.
func (s *state) shouldRestart(c *core.Context, task *task) bool {
	return s.pendingResult.get(c) == 0 && !task.hasSucceeded.get(c)
}

func (s *state) hasInterruptedTask(c *core.Context) bool {
	for i := range s.tasks {
		if s.tasks[i].cursor.Of(bridge.Frame(c)).StopReason() == engine.AbortedReason {
			return true
		}
	}
	return false
}

func (m *machine) finishTask(c *core.Context, s *state, task *task, result core.Status) {
	switch {
	case result == core.Failure || !task.hasSucceeded.exists:
		m.setPendingResult(c, s, result)
	case s.pendingResult.get(c) == 0:
		if task.hasSucceeded.set(c, true); s.haveAllTasksSucceeded(c) {
			m.setPendingResult(c, s, result)
		}
	}
	if s.shouldRestart(c, task) {
		bridge.Header(c).MarkRestart(task.cursor.Members[0])
	}
}

func (s *state) haveAllTasksSucceeded(c *core.Context) bool {
	for i := len(s.tasks) - 1; i >= 0; i-- {
		if !s.tasks[i].hasSucceeded.get(c) {
			return false
		}
	}
	return true
}
