package snapshot

import (
	"errors"
	"sync"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/crowd"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/migration"
	"github.com/wits-go/wits/internal/runloop"
	"github.com/wits-go/wits/internal/serialization"
	"github.com/wits-go/wits/internal/state"
)

// Save returns the snapshot of an [*agent.Agent], an [agent.Member] or a [*blackboard.Team], and
// does not modify it. Equal states give equal bytes.
//
// It returns [ErrUnsavable] inside a [*core.Error] that names the node, and [agent.ErrBusy] from
// inside the agent's own hooks. A member's ID, groups, tick interval and messages in flight belong
// to its crowd, and are not included.
func Save(a core.Agent, options ...Option) ([]byte, error) { return Append(nil, a, options...) }

// Append is [Save] into a reusable buffer. After an error it returns buffer unchanged.
func Append(buffer []byte, a core.Agent, options ...Option) ([]byte, error) {
	m, err := getIdleHeader(a)
	if err != nil {
		return buffer, err
	}
	cache := getSchemaCache(state.PlanOf(m.Program()))
	return writeSnapshot(buffer, parseOptions(options), func(w *serialization.Writer) envelopePrefix {
		w.WriteRecord(cache.plan, m)
		return cache.prefix
	})
}

func getIdleHeader(a core.Agent) (*engine.AgentHeader, error) {
	switch m := bridge.Header(a.Context()); {
	case m.IsRemoved():
		return nil, core.ErrGone
	case m.Flags&engine.Busy != 0:
		return nil, agent.ErrBusy
	default:
		return m, nil
	}
}

var writers = sync.Pool{New: func() any { return new(serialization.Writer) }}

// writeSnapshot appends the snapshot of the state that fill writes.
func writeSnapshot(data []byte, s settings, fill func(*serialization.Writer) envelopePrefix) (_ []byte, err error) {
	w := writers.Get().(*serialization.Writer)
	if w.TeamNames, err = invertNames(s.teams, "team"); err != nil {
		return data, err
	}
	w.Converters = s.converters
	h := fill(w)
	if err = w.Err; err == nil {
		data = h.appendEnvelope(data, w.Bytes)
	}
	w.Reset()
	w.TeamNames = nil
	writers.Put(w)
	return data, err
}

// Agent is an [*agent.Agent] or an [agent.Member].
type Agent[T any] interface {
	core.Agent
	Value() T
}

var errHalted = errors.New("the member was halted by a panic; remove it, and restore into a new one")

// Restore replaces an agent's state with that in a snapshot. The agent keeps its value, its
// observer, its world and its ID. Its running behaviors are discarded without running a hook, and
// its open tickets are cancelled.
//
// If the brain is unchanged, no hook runs and the changes are empty. If it has been edited, the
// matching nodes continue and the others are started, as in [agent.Agent.Reload], except that no
// stop hook runs for removed nodes.
//
// If the snapshot fails validation, Restore returns an error that wraps one of this package's, and
// leaves the agent unmodified. A runtime error of a hook is returned with the agent restored.
func Restore[T any](a Agent[T], data []byte, options ...Option) (agent.Changes, error) {
	return restore(a, data, options)
}

func restore(a core.Agent, data []byte, options []Option) (agent.Changes, error) {
	m, err := getIdleHeader(a)
	if err != nil {
		return agent.Changes{}, err
	}
	commands, inCrowd := crowd.CommandWriterOf(m)
	if inCrowd && commands.Crowd().IsHalted(m) {
		return agent.Changes{}, errHalted
	}
	r := newReader(options)
	defer releaseReader(r)
	r.report.SelectAgent(m)
	s, err := readSingleRecord(r, m, data)
	if err != nil {
		return agent.Changes{}, err
	}
	if inCrowd {
		commands.Crowd().Wake(m)
	}
	s.commit(m)
	if !inCrowd {
		defer m.StopAfterPanic()
		err = runloop.RunDeferred(m, migration.ApplyFixups(&s.fixups, m, &r.report))
	} else {
		err = applyFixups(commands.Crowd(), []pendingMember{{m, s.fixups}}, r)
	}
	return listChanges(r), err
}

// RestoreTeam replaces a team's values with those in a snapshot. Its members are not notified, so
// restore it before them. After an error the team is unmodified.
func RestoreTeam(team *blackboard.Team, data []byte, options ...Option) (agent.Changes, error) {
	r, m := newReader(options), bridge.Header(team.Context())
	defer releaseReader(r)
	s, err := readSingleRecord(r, m, data)
	if err != nil {
		return agent.Changes{}, err
	}
	s.commit(m)
	return listChanges(r), nil
}
