package snapshot

import (
	"sync"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/migration"
	"github.com/wits-go/wits/internal/serialization"
	"github.com/wits-go/wits/internal/state"
)

// reader deserializes records, and migrates those of an edited brain.
type reader struct {
	serialization.Reader
	report migration.Report
}

var readers = sync.Pool{New: func() any { return new(reader) }}

// recordSource describes how to read the records of one schema.
type recordSource struct {
	// plan belongs to the brain to restore into.
	plan *state.Plan
	// mapping is nil if the records have that brain's schema.
	mapping *migration.Mapping
}

// readAgent reads a record into m, which must have no state, and runs no hook. After an
// error m is unusable.
func (r *reader) readAgent(source recordSource, m *engine.AgentHeader) migration.Fixups {
	if source.mapping == nil {
		return migration.AcceptRecord(m, r.ReadRecord(source.plan, m), &r.report)
	}
	oldPlan := source.mapping.SourcePlan()
	old := oldPlan.AcquireScratch()
	defer oldPlan.ReleaseScratch(old)
	teams := r.ReadRecord(oldPlan, old)
	if r.Err != nil {
		return migration.Fixups{}
	}
	fixups, isValid := source.mapping.MigrateRecord(old, m, teams, &r.report)
	r.CheckValid(isValid, "state of a behavior")
	return fixups
}

func newReader(options []Option) *reader {
	s, r := parseOptions(options), readers.Get().(*reader)
	r.Converters, r.Teams, r.Drops = s.converters, s.teams, &r.report
	return r
}

func releaseReader(r *reader) {
	*r = reader{}
	readers.Put(r)
}

func listChanges(r *reader) (c agent.Changes) {
	c.Restarted, c.Dropped, c.Agents = migration.ListChanges[agent.IndividualChanges](&r.report)
	return c
}

// stagedRecord is a record in a scratch agent, not yet committed to its destination.
type stagedRecord struct {
	plan   *state.Plan
	header *engine.AgentHeader
	fixups migration.Fixups
}

func stageRecord(r *reader, source recordSource) stagedRecord {
	m := source.plan.AcquireScratch()
	return stagedRecord{source.plan, m, r.readAgent(source, m)}
}

func (s *stagedRecord) commit(m *engine.AgentHeader) {
	s.plan.ReplaceState(m, s.header)
	s.fixups.Redirect(&s.header.Root, &m.Root)
	s.plan.ReleaseScratch(s.header)
}

// readSingleRecord reads the snapshot of one agent or team, for m.
func readSingleRecord(r *reader, m *engine.AgentHeader, data []byte) (stagedRecord, error) {
	cache := getSchemaCache(state.PlanOf(m.Program()))
	c, record, err := openEnvelope(data, cache.kind, cache.prefix)
	source := recordSource{plan: cache.plan}
	if r.Version = state.Version; c != nil {
		r.Version = c.version
		source, err = cache.getSource(c.Brains[0].Schema, c.version)
	}
	if err != nil {
		return stagedRecord{}, err
	}
	r.Start(record)
	s := stageRecord(r, source)
	return s, r.End()
}
