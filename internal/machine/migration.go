package machine

import (
	"fmt"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// migrator validates a machine's restored state, and migrates it to an edited brain.
type migrator struct {
	*machine
	histories []*state
	// resultStates has the states that have a pendingResult slot.
	resultStates []*state
	stateByNode  map[*engine.CompiledNode]*state
	timerStarts  map[*engine.Timer]HookFunc
}

// companionSlots names the slots that a state has once for each timeout or task.
var companionSlots = map[string]string{"expired": "timeout", "succeeded": "lane"}

func (c *compiler) setMigrationHooks() {
	m := &migrator{
		machine:     c.machine,
		stateByNode: make(map[*engine.CompiledNode]*state, len(c.builders)),
		timerStarts: map[*engine.Timer]HookFunc{},
	}
	for _, s := range c.builders {
		m.stateByNode[s.node] = s.state
		if s.isHistory() {
			m.histories = append(m.histories, s.state)
		}
		if s.pendingResult.exists {
			m.resultStates = append(m.resultStates, s.state)
		}
		for i, start := range s.timerStarts {
			m.timerStarts[s.node.Timers[i]] = start
		}
	}
	c.node.SetMigrationHooks(engine.MigrationHooks{
		AllowsStructuralChange: true, Unordered: true, IdentifySlots: m.identifyTimeouts, Companions: companionSlots,
		ValidateState: m.validateState, Release: m.exitRemovedState, StartAddedTimer: m.startAddedTimer,
		Complete: m.completeAfterEdit, FinishMigration: m.enterAddedStates,
	})
}

// identifyTimeouts identifies a state's timeouts by their guards, targets and delays.
func (m *migrator) identifyTimeouts(node *engine.CompiledNode) map[string][]engine.SlotIdentity {
	s := m.stateByNode[node]
	if s == nil {
		return nil
	}
	var identities []engine.SlotIdentity
	for _, t := range s.timeouts {
		description, _ := m.descriptionOf(t)
		identities = append(identities, engine.SlotIdentity{Subject: fmt.Sprint(description.Guard, description.Targets), Settings: description.Trigger})
	}
	return map[string][]engine.SlotIdentity{"timeout": identities}
}

// validateState reports whether the machine can continue from the state in f. It clears invalid histories.
func (m *migrator) validateState(f *engine.Frame, phase engine.Phase) bool {
	c := (*core.Context)(f)
	m.markAllRegionsDirty(c)
	for _, history := range m.histories {
		if !history.record.isEmpty(c) && (phase == engine.NotRunning || !history.hasValidRecord(c)) {
			for _, cursor := range history.node.Cursors {
				*cursor.Of(f) = 0
			}
		}
	}
	if phase == engine.NotRunning && len(m.deferred.get(c)) > 0 {
		m.deferred.set(c, nil)
	}
	for _, r := range m.regions {
		// Only a root machine that has finished suspends its cursor.
		if *r.Of(f)&engine.Suspended != 0 && (r != m.topRegion || phase != engine.NotRunning) {
			return false
		}
	}
	if m.hasGlobalState() && phase == engine.Started && !m.root.isActive(c) {
		return false
	}
	return len(m.deferred.get(c)) <= engine.MaxMail &&
		!slices.ContainsFunc(m.resultStates, func(s *state) bool { return s.pendingResult.get(c) > core.Failure }) &&
		(phase != engine.Started || m.topRegion.isFullyEntered(func(r *region) *state { return r.leaf(c) }))
}

// isFullyEntered reports whether, in r and each nested region, getLeaf returns a state that is not compound.
func (r *region) isFullyEntered(getLeaf func(*region) *state) bool {
	leaf := getLeaf(r)
	if leaf == r.states[0] || leaf.isCompound() {
		return false
	}
	for _, inner := range leaf.regions {
		if !inner.isFullyEntered(getLeaf) {
			return false
		}
	}
	return true
}

// hasValidRecord reports whether the states that the history s has saved can be entered.
func (s *state) hasValidRecord(c *core.Context) bool {
	parent := s.parent
	if leaf := s.savedLeaf(c, parent.region); !parent.contains(leaf) && (leaf != parent || !parent.isParallel()) {
		return false
	}
	return !s.record.isDeep || parent.region.isFullyEntered(func(r *region) *state { return s.savedLeaf(c, r) })
}

// exitRemovedState exits an active state and its descendants.
func (m *migrator) exitRemovedState(f *engine.Frame, node *engine.CompiledNode) {
	if c, s := (*core.Context)(f), m.stateByNode[node]; s == m.root {
		s.exit(c, core.Aborted)
	} else {
		s.region.exitBelow(c, s.parent, core.Aborted)
	}
}

// startAddedTimer sets the timer of a timeout that an edit has added to an active state.
func (m *migrator) startAddedTimer(f *engine.Frame, timer *engine.Timer) {
	if start := m.timerStarts[timer]; start != nil {
		start(f.Header().Value, (*core.Context)(f))
	}
}

// completeAfterEdit gives a state its result if its remaining regions or tasks have finished.
// hasSucceeded replaces the slot of that name, which a single task lacks.
func (m *migrator) completeAfterEdit(f *engine.Frame, node *engine.CompiledNode, hasSucceeded bool) {
	c, s := (*core.Context)(f), m.stateByNode[node]
	if s == nil || s != m.root && !s.isActive(c) {
		return
	}
	if len(s.tasks) > 0 && s.haveAllTasksSucceeded(c) || len(s.tasks) == 1 && hasSucceeded {
		m.setPendingResult(c, s, core.Success)
	}
	if s.isParallel() && !hasSucceeded {
		m.completeState(c, s)
	}
}

// enterAddedStates enters what an edit has added to the active states.
func (m *migrator) enterAddedStates(f *engine.Frame) {
	c := (*core.Context)(f)
	if m.hasGlobalState() && !m.root.isActive(c) {
		m.enterState(c, m.root)
	}
	if m.enterMissingStates(c, m.topRegion) {
		if m.deferred.exists {
			m.requeueDeferredEvents(c)
		}
		m.takeEventlessSteps(c)
	}
}

// enterMissingStates enters the initial states wherever r or a nested region is not fully
// entered, and reports whether it has entered any.
func (m *migrator) enterMissingStates(c *core.Context, r *region) (hasEntered bool) {
	leaf := r.leaf(c)
	if leaf == r.states[0] && r != m.topRegion {
		leaf = r.states[1]
		m.enterState(c, leaf)
		hasEntered = true
	}
	if hasEntered || leaf.isCompound() {
		m.enterDescendants(c, leaf, nil)
		return true
	}
	for _, inner := range leaf.regions {
		hasEntered = m.enterMissingStates(c, inner) || hasEntered
	}
	return hasEntered
}
