package migration

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/state"
)

// hookStopper stops the nodes of a live agent through its brain's hooks.
type hookStopper struct{}

func (hookStopper) abort(f *engine.Frame, c *engine.Cursor) { c.Lane.Abort(f) }

func (hookStopper) canSuspend() bool { return true }

func (hookStopper) release(f *engine.Frame, behavior, stateNode *engine.CompiledNode) {
	behavior.MigrationHooks().Release(f, stateNode)
}

// MigrateState moves the state of the live agent old to next, a new agent of the mapping's target
// brain, after the old brain's hooks have stopped the nodes that cannot continue. It leaves old
// empty and stopped, and returns the first runtime error of those hooks.
func MigrateState(m *Mapping, old, next *engine.AgentHeader, report *Report) (Fixups, error) {
	old.Flags |= engine.Busy
	report.SelectAgent(old)
	fixups := m.migrate(old, next, hookStopper{}, report)
	m.to.RunValidators(next, fixups.toFinish) // for their side effect of discarding stale state
	filterMessages(next, report)
	for _, sharedKey := range m.from.SharedKeys {
		if team := sharedKey.Team(old); team != nil {
			fixups.teams = append(fixups.teams, state.TeamLink{Key: sharedKey.Name(), Team: team})
		}
	}
	if old.Extra != nil {
		x := next.Extras()
		timerHeap, order := x.TimerHeap, x.TimerSequence
		*x = *old.Extra
		x.TimerHeap, x.TimerSequence = timerHeap, order
		*old.Extra = engine.Extra{TimerHeap: old.Extra.TimerHeap}
	}
	next.Flags |= old.Flags & (engine.Observed | engine.Stopping)
	err := old.TakeFault()
	m.from.ClearState(old)
	old.Flags, old.Status = engine.Inactive, uint8(core.Aborted)
	return fixups, err
}

// SourcePlan returns the plan of the old brain.
func (m *Mapping) SourcePlan() *state.Plan { return m.from }

// MigrateRecord is MigrateState for a deserialized agent of the mapping's schema program,
// which is linked to teams. It runs no hook, and reports whether next passes validation.
func (m *Mapping) MigrateRecord(old, next *engine.AgentHeader, teams []state.TeamLink, report *Report) (_ Fixups, isValid bool) {
	fixups := m.migrate(old, next, schemaStopper{}, report)
	fixups.teams, isValid = teams, m.to.Validate(next, fixups.toFinish)
	filterMessages(next, report)
	return fixups, isValid
}

// AcceptRecord is MigrateRecord for an agent that was deserialized with its own brain's schema.
func AcceptRecord(m *engine.AgentHeader, teams []state.TeamLink, report *Report) Fixups {
	filterMessages(m, report) // A schema does not list events, so they may have changed.
	return Fixups{teams: teams}
}

func (m *Mapping) migrate(old, next *engine.AgentHeader, stopper stopper, report *Report) Fixups {
	p := pruner{Mapping: m, stopper: stopper, report: report}
	p.prune(old)
	next.Seed(old.Rand) // the old brain may have had no seed slot
	state.CopyHeader(next, old)
	for i, origin := range next.Origins() {
		if next.Origins()[i].DeferredBy = 0; m.nodes[origin.DeferredBy].match != nil {
			next.Origins()[i].DeferredBy = m.nodes[origin.DeferredBy].match.Index
		}
	}
	if n := len(old.TimerHeap()); n > 0 {
		next.Extras().TimerHeap = slices.Grow(next.TimerHeap(), n)
	}
	c := copier{m, report, map[*engine.Frame]*engine.Frame{}, nil}
	c.copyBlock(m.from.Root, &old.Root, &next.Root)
	fixups := Fixups{mapping: m, completions: c.completions}
	for _, r := range p.restarts {
		fixups.restarts = append(fixups.restarts, restart{state.NodeRef{Frame: c.frames[r.Frame], Node: r.Node}, r.stopReason})
	}
	for _, s := range p.completions {
		fixups.completions = append(fixups.completions, completion{NodeRef: state.NodeRef{Frame: c.frames[s.Frame], Node: s.Node}})
	}
	entry := m.to.Program.Root.Entry
	if entry == nil {
		return fixups
	}
	finished := core.Status(next.Status) == core.Success || core.Status(next.Status) == core.Failure
	if root := m.from.Program.Root.Entry.Members[0]; finished && m.nodes[root.Index].match != entry.Members[0] {
		next.Status = 0 // the old root's result must not prevent the new root from starting
	}
	var only engine.Traits
	if len(m.addedTimers) == 0 { // an added timer can be on any node
		only = engine.MigratesBelow
	}
	entry.Seek(&next.Root, engine.DeepestFirst, only, func(f *engine.Frame, node *engine.CompiledNode) bool {
		if node.MigrationHooks().FinishMigration != nil && (p.hasAborted || !m.isFormatUpgrade) {
			fixups.toFinish = append(fixups.toFinish, state.NodeRef{Frame: f, Node: node})
		}
		if len(m.addedTimers) > 0 && slices.ContainsFunc(node.Timers, func(t *engine.Timer) bool { return m.addedTimers[t] }) {
			fixups.withAddedTimers = append(fixups.withAddedTimers, state.NodeRef{Frame: f, Node: node})
		}
		return true
	})
	return fixups
}

// filterMessages removes and reports the stored messages that the agent's brain does not accept.
func filterMessages(m *engine.AgentHeader, report *Report) {
	if filter := m.Program().Nodes[0].MigrationHooks().Filter; filter != nil {
		for _, description := range filter(&m.Root) {
			report.addDropped(description)
		}
	}
}
