package agent

import (
	"cmp"
	"errors"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/crowd"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/migration"
	"github.com/wits-go/wits/internal/runloop"
)

// Changes lists the state that was not preserved when agents migrated to an edited
// brain, by a reload or a restore. Restarted and Dropped are sorted and have no duplicates.
type Changes struct {
	// Restarted has the IDs of the nodes that start again, or whose children do,
	// so that they may repeat actions.
	Restarted []string
	// Dropped has the IDs of the active nodes that the new brain lacks, and the
	// values for which it has no slot, such as "walk: state" or "key target".
	Dropped []string
	// Agents has an entry for each agent that had a change, in the order of [Crowd.All].
	Agents []IndividualChanges
}

// IndividualChanges is the [Changes] of one agent. Agents with the same changes
// share their slices, which must not be modified.
type IndividualChanges struct {
	// ID is 0 for an agent that is in no crowd.
	ID core.ID
	// Restarted and Dropped are as in [Changes].
	Restarted, Dropped []string
	// Aborted has the IDs, in the old brain, of the behaviors and states that were
	// running or suspended and did not continue, deepest first. A reload has run
	// their stop and exit hooks. A restore cannot, so the caller undoes their work.
	Aborted []string
}

func listChanges(report *migration.Report) (c Changes) {
	c.Restarted, c.Dropped, c.Agents = migration.ListChanges[IndividualChanges](report)
	return c
}

// ErrBrainUnused is returned by [Crowd.Reload] if the crowd has members and none
// of them runs the brain to be replaced.
var ErrBrainUnused = errors.New("no member of the crowd runs the brain passed as from")

var errNilBrain = errors.New("the brain is nil")

// Reload migrates the agent to another brain, usually an edit of its own, and
// returns the agent to use from now on; a is left empty and stopped.
//
// A node that both brains have continues with no hook running. Its states, positions,
// timers, keys, open tickets and teams are preserved, and so are the clock, the random
// stream, queued events, the observer and the world. The old brain's hooks abort a node
// that was removed or is incompatible, and the new brain's start its replacement. An
// error of those hooks is returned with the new agent. From inside the agent's own hooks
// Reload returns a itself and [ErrBusy].
func (a *Agent[T]) Reload(brain *Brain[T]) (*Agent[T], Changes, error) {
	next, changes, err := reloadAgent(a.self(), (*runloop.Brain)(brain))
	return agentOf[T](next), changes, err
}

// Reload is [Agent.Reload] for all agents that run the brain from. They keep
// their IDs, groups and tick intervals, and a [Member] stays valid. Errors and panics of
// hooks are returned as by [Crowd.Tick]. During a tick it returns [ErrBusy]. If the
// crowd is not empty and no member runs from, it returns [ErrBrainUnused].
func (c *Crowd[T]) Reload(from, to *Brain[T]) (Changes, error) {
	return reloadCrowd(c.state(), (*runloop.Brain)(from), (*runloop.Brain)(to))
}

func reloadAgent(old *engine.AgentHeader, brain *runloop.Brain) (*engine.AgentHeader, Changes, error) {
	switch {
	case brain == nil:
		return old, Changes{}, errNilBrain
	case old.Flags&engine.Busy != 0:
		return old, Changes{}, ErrBusy
	}
	program := brain.Program()
	checkValueType(program, old.Program().Value)
	next := engine.Allocate[engine.AgentHeader](program.Root)
	next.Init(program, 0)
	program.BindValue(next, old.Value)
	defer old.StopAfterPanic()
	defer next.StopAfterPanic()
	var report migration.Report
	fixups, stopErr := migration.MigrateState(migration.Map(old.Program(), program), old, next, &report)
	startErr := migration.ApplyFixups(&fixups, next, &report)
	defer old.ForwardTo(next)() // The caller has no other handle until Reload returns.
	return next, listChanges(&report), runloop.RunDeferred(next, cmp.Or(stopErr, startErr))
}

func reloadCrowd(s *crowd.State, from, to *runloop.Brain) (Changes, error) {
	switch {
	case from == nil || to == nil:
		return Changes{}, errNilBrain
	case s.IsBusy():
		return Changes{}, ErrBusy
	case s.Len() > 0 && !s.HasMemberOf(from.Program()):
		return Changes{}, ErrBrainUnused
	}
	checkValueType(to.Program(), from.Program().Value)
	var report migration.Report
	var fixups migration.Fixups
	mapping := migration.Map(from.Program(), to.Program())
	faults, omittedCount := s.Reload(from.Program(), to.Program(),
		func(old, next *engine.AgentHeader) (err error) {
			to.Program().BindValue(next, old.Value)
			fixups, err = migration.MigrateState(mapping, old, next, &report)
			return err
		},
		func(m *engine.AgentHeader) error { return migration.ApplyFixups(&fixups, m, &report) },
	)
	return listChanges(&report), newCrowdError(faults, omittedCount)
}
