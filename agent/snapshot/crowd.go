package snapshot

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/crowd"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/erasure"
	"github.com/wits-go/wits/internal/migration"
	"github.com/wits-go/wits/internal/runloop"
	"github.com/wits-go/wits/internal/serialization"
	"github.com/wits-go/wits/internal/state"
)

// Brains maps the names that a crowd's snapshot stores to the crowd's brains.
type Brains[T any] map[string]*agent.Brain[T]

// SaveCrowd returns the snapshot of a crowd between two ticks: its agents with their IDs, values,
// groups and tick intervals, its clock and budget, the messages in flight, and the values of the
// teams named with [Team].
//
// A value that is plain data, such as an entity's ID, is serialized directly. For a pointer, pass
// a [Refer]. The errors are those of [Save].
func SaveCrowd[T any](c *agent.Crowd[T], brains Brains[T], options ...Option) ([]byte, error) {
	return saveCrowd((*crowd.Handle)(c).State(), getPrograms(brains), options)
}

// programTable is a Brains with the value type erased.
type programTable = map[string]*engine.Program

func getPrograms[T any](brains Brains[T]) programTable {
	programs := make(programTable, len(brains))
	for name, brain := range brains {
		if brain != nil {
			programs[name] = (*runloop.Brain)(brain).Program()
		}
	}
	return programs
}

func saveCrowd(s *crowd.State, programs programTable, options []Option) ([]byte, error) {
	if s.IsBusy() {
		return nil, agent.ErrBusy
	}
	settings := parseOptions(options)
	names, err := invertNames(programs, "brain")
	if err != nil {
		return nil, err
	}
	return writeSnapshot(nil, settings, func(w *serialization.Writer) envelopePrefix {
		list := catalog{Kind: crowdKind, Teams: writeTeams(w, settings.teams)}
		crowd.WriteSnapshot(&w.Writer, s.TakeSnapshot())
		type brainEntry struct {
			brainIndex int
			plan       *state.Plan
			value      *engine.Slot
		}
		known := map[*engine.Program]brainEntry{}
		for m := range s.All() {
			if w.Err != nil {
				break
			}
			program := m.Program()
			l, ok := known[program]
			if !ok {
				name, named := names[program]
				if !named {
					w.Fail("its brain (%s) is not in the Brains passed", runloop.Graph(program).ID())
				}
				l = brainEntry{len(list.Brains), state.PlanOf(program), program.ValueSlot()}
				known[program], list.Brains = l, append(list.Brains, catalogEntry{Name: name, Schema: getSchemaCache(l.plan).schema})
			}
			w.WriteUint(uint64(l.brainIndex))
			w.WriteTaggedValue(l.value.Value(&m.Root))
			if w.WriteRecord(l.plan, m); w.Err != nil {
				w.Err = fmt.Errorf("agent %d: %w", m.ID, w.Err)
			}
		}
		return encodePrefix(list)
	})
}

func writeTeams(w *serialization.Writer, teams map[string]*engine.AgentHeader) (entries []catalogEntry) {
	for _, name := range slices.Sorted(maps.Keys(teams)) {
		if team := teams[name]; team != nil && w.Err == nil {
			plan := state.PlanOf(team.Program())
			entries = append(entries, catalogEntry{Name: name, Schema: getSchemaCache(plan).schema})
			if w.WriteRecord(plan, team); w.Err != nil {
				w.Err = fmt.Errorf("team %q: %w", name, w.Err)
			}
		}
	}
	return entries
}

// RestoreCrowd returns a new crowd in the state of a snapshot, and gives the teams their saved
// values. Each agent runs the brain that has the name of its old one, as in [Restore]. The new
// crowd has one worker, no observers, and the world passed with [World].
//
// If the snapshot fails validation, it returns a nil crowd and leaves the teams unmodified.
// Runtime errors of the hooks that start nodes of an edited brain are returned with the crowd.
func RestoreCrowd[T any](data []byte, brains Brains[T], options ...Option) (*agent.Crowd[T], agent.Changes, error) {
	c, value := agent.NewCrowd[T](), new(T)
	buffer := valueBuffer{reflect.ValueOf(value).Elem(), func() erasure.Value { return erasure.ValueOf(value) }}
	changes, isLoaded, err := restoreCrowd((*crowd.Handle)(c).State(), data, getPrograms(brains), buffer, options)
	if !isLoaded {
		c = nil
	}
	return c, changes, err
}

// valueBuffer is a variable of the user's value type, into which each agent's value is read.
type valueBuffer struct {
	reflect.Value
	erase func() erasure.Value
}

func restoreCrowd(s *crowd.State, data []byte, programs programTable, value valueBuffer, options []Option) (_ agent.Changes, isLoaded bool, _ error) {
	l := crowdLoader{reader: newReader(options), crowd: s, value: value}
	s.World = parseOptions(options).world
	if err := l.load(data, programs); err != nil {
		return agent.Changes{}, false, err
	}
	for team, staged := range l.teams {
		staged.commit(team)
	}
	err := applyFixups(l.crowd, l.pending, l.reader)
	return listChanges(l.reader), true, err
}

// crowdLoader fills a new crowd, and modifies nothing else.
type crowdLoader struct {
	*reader
	crowd   *crowd.State
	value   valueBuffer
	teams   map[*engine.AgentHeader]stagedRecord
	pending []pendingMember
}

// pendingMember is a restored agent whose fixups have not been applied.
type pendingMember struct {
	header *engine.AgentHeader
	fixups migration.Fixups
}

// savedBrain is an entry of the catalog, and the brain that it is restored into.
type savedBrain struct {
	program *engine.Program
	source  recordSource
}

func (l *crowdLoader) load(data []byte, programs programTable) error {
	c, records, err := openEnvelope(data, crowdKind, envelopePrefix{})
	if err != nil {
		return err
	}
	if hasDuplicateName(c.Brains) || hasDuplicateName(c.Teams) {
		return fmt.Errorf("%w: its catalog has a duplicate name", ErrCorrupt)
	}
	l.Version = c.version
	saved := make([]savedBrain, len(c.Brains))
	for i, e := range c.Brains {
		b := &saved[i]
		if b.program = programs[e.Name]; b.program == nil {
			return fmt.Errorf("%w: it has agents of the brain %q, which is not in the Brains passed", ErrMismatch, e.Name)
		}
		if b.source, err = getSchemaCache(state.PlanOf(b.program)).getSource(e.Schema, l.Version); err != nil {
			return err
		}
	}
	l.Start(records)
	if err := l.readTeams(c.Teams); err != nil {
		return err
	}
	return l.readAgents(saved)
}

func hasDuplicateName(entries []catalogEntry) bool {
	names := map[string]bool{}
	for _, e := range entries {
		names[e.Name] = true
	}
	return len(names) < len(entries)
}

func (l *crowdLoader) readTeams(entries []catalogEntry) error {
	l.teams = map[*engine.AgentHeader]stagedRecord{}
	for _, e := range entries {
		team, known := l.Teams[e.Name]
		if !known {
			return fmt.Errorf("%w: it has the team %q; pass it with snapshot.Team", ErrMismatch, e.Name)
		}
		if team == nil { // read its values into a team without keys, which drops them
			team = bridge.Header(must(blackboard.NewTeam()).Context())
		}
		source, err := getSchemaCache(state.PlanOf(team.Program())).getSource(e.Schema, l.Version)
		if err != nil {
			return err
		}
		l.teams[team] = stageRecord(l.reader, source)
	}
	return nil
}

func (l *crowdLoader) readAgents(saved []savedBrain) error {
	crowdState := crowd.ReadSnapshot(&l.Reader.Reader)
	if l.ReportDropped(nil); l.Err != nil {
		return l.Err
	}
	err := l.crowd.LoadSnapshot(crowdState, func(id core.ID) (*engine.AgentHeader, error) {
		brainIndex := l.ReadUint()
		if !l.CheckValid(brainIndex < uint64(len(saved)), "brain index") {
			return nil, l.Err
		}
		b := &saved[brainIndex]
		l.value.SetZero()
		m := l.crowd.AllocateBlock(id, b.program)
		l.report.SelectAgent(m)
		l.ReadTaggedValue(l.value.Value)
		b.program.BindValue(m, l.value.erase())
		if fixups := l.readAgent(b.source, m); fixups.IsPending() {
			l.pending = append(l.pending, pendingMember{m, fixups})
		}
		if l.Err != nil {
			l.WrapError(fmt.Sprint("agent ", id))
		}
		return m, l.Err
	})
	if err != nil && l.Err == nil {
		return fmt.Errorf("%w: %w", ErrCorrupt, err)
	}
	return l.End()
}

// applyFixups applies the fixups of restored members. It links all to their teams before any hook runs.
func applyFixups(s *crowd.State, pending []pendingMember, r *reader) error {
	for i := range pending {
		pending[i].fixups.LinkTeams(pending[i].header, &r.report)
	}
	faults, _ := s.RunBatch(func() {
		for i := range pending {
			if n := &pending[i]; n.fixups.IsMigrated() {
				s.RunHooks(n.header, func() error { return migration.ApplyFixups(&n.fixups, n.header, &r.report) })
			}
		}
	})
	var errs []error
	for _, fault := range faults {
		errs = append(errs, fmt.Errorf("agent %d: %w", fault.Agent, fault.Err))
	}
	return errors.Join(errs...)
}
