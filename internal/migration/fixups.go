package migration

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/state"
)

// Fixups holds the team links, timers and hook calls to apply after an agent's state has been copied.
type Fixups struct {
	teams []state.TeamLink
	// mapping is nil if the brain is unchanged.
	mapping     *Mapping
	restarts    []restart
	toFinish    []state.NodeRef
	completions []completion
	// withAddedTimers has the running nodes to which the edit added timers.
	withAddedTimers []state.NodeRef
}

// restart is a lane member that replaces an aborted one. If the aborted one had a stop reason, the
// replacement is not started, and only propagates that reason to the lane's owner.
type restart struct {
	state.NodeRef
	stopReason uint8
}

// completion has the arguments of a MigrationHooks.Complete call.
type completion struct {
	state.NodeRef
	hasSucceeded bool
}

// IsMigrated reports whether the agent's state came from another brain.
func (f *Fixups) IsMigrated() bool { return f.mapping != nil }

// IsPending reports whether ApplyFixups has any work.
func (f *Fixups) IsPending() bool { return f.mapping != nil || len(f.teams) > 0 }

// ApplyFixups links m to its teams and, in an edited brain, starts the added timers and the
// replacement behaviors. It returns the first runtime error of their hooks.
func ApplyFixups(f *Fixups, m *engine.AgentHeader, report *Report) error {
	f.LinkTeams(m, report)
	m.Flags |= engine.Busy
	for _, r := range f.withAddedTimers {
		startTimer := state.BehaviorOf(r.Node).MigrationHooks().StartAddedTimer
		for _, timer := range r.Node.Timers {
			if m.Node = r.Node.Index; startTimer != nil && f.mapping.addedTimers[timer] {
				startTimer(r.Frame, timer)
			}
		}
	}
	for _, r := range f.restarts {
		switch lane := r.Node.ParentCursor; {
		case r.stopReason == 0:
			lane.Lane.Start(r.Frame, r.Node.MemberIndex)
		case canStopUnstarted(r.Node):
			*lane.Of(r.Frame) = engine.At(r.Node.MemberIndex)
			lane.Of(r.Frame).SetStopReason(r.stopReason)
		case lane.Owner.Index > 0:
			report.SelectAgent(m)
			report.addRestarted(lane.Owner) // its lane is empty
		}
	}
	for _, s := range f.completions {
		if complete := state.BehaviorOf(s.Node).MigrationHooks().Complete; complete != nil {
			complete(s.Frame, s.Node, s.hasSucceeded)
		}
	}
	for _, r := range f.toFinish {
		m.Node = r.Node.Index
		r.Node.MigrationHooks().FinishMigration(r.Frame)
	}
	m.Flags, m.Node = m.Flags&^engine.Busy, 0
	state.UpdateFlags(m)
	return m.TakeFault()
}

// canStopUnstarted reports whether a behavior that has not started can be stopped with no effect.
func canStopUnstarted(node *engine.CompiledNode) bool {
	return node.Cleanup != nil || node.Logic.(*core.Logic[ext.Value]).Stop == nil && node.MigrationHooks().ValidateState == nil
}

// LinkTeams links each of m's shared keys to its team. A key that the edit added is linked to the
// first of m's teams that holds it.
func (f *Fixups) LinkTeams(m *engine.AgentHeader, report *Report) {
	if len(f.teams) == 0 {
		return
	}
	report.SelectAgent(m)
	sharedKeys := state.PlanOf(m.Program()).SharedKeys
	for _, sharedKey := range sharedKeys {
		i := slices.IndexFunc(f.teams, func(t state.TeamLink) bool { return t.Key == sharedKey.Name() })
		if i < 0 && f.mapping != nil {
			i = slices.IndexFunc(f.teams, func(t state.TeamLink) bool { return sharedKey.IsHeldBy(t.Team) })
		}
		if i >= 0 && sharedKey.IsHeldBy(f.teams[i].Team) {
			sharedKey.Bind(m, f.teams[i].Team)
		}
	}
	for _, t := range f.teams {
		if !slices.ContainsFunc(sharedKeys, func(sharedKey engine.SharedKey) bool { return sharedKey.Name() == t.Key && sharedKey.Team(m) != nil }) {
			report.addDropped("team " + t.Key)
		}
	}
	f.teams = nil
}

// Redirect updates the fixups after the agent's root block has been copied from one frame to another.
func (f *Fixups) Redirect(from, to *engine.Frame) {
	redirect := func(ref *state.NodeRef) {
		if ref.Frame == from {
			ref.Frame = to
		}
	}
	for _, refs := range [][]state.NodeRef{f.toFinish, f.withAddedTimers} {
		for i := range refs {
			redirect(&refs[i])
		}
	}
	for i := range f.restarts {
		redirect(&f.restarts[i].NodeRef)
	}
	for i := range f.completions {
		redirect(&f.completions[i].NodeRef)
	}
}
