package soak

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/randombrain"
	"github.com/wits-go/wits/internal/testutil/script"
)

const (
	population = 1000
	families   = 40
)

// server runs a crowd, and keeps the books of its agents.
type server struct {
	t      *testing.T
	chance core.Rand
	crowd  *agent.Crowd[log]
	brains snapshot.Brains[log]
	kinds  []family
	work   slowWork
	// ledgers has, for each agent, the tasks that have started and not stopped.
	ledgers map[log]map[string]int
	counts  map[string]int
	frames  int
}

func newServer(t *testing.T, seed uint64) *server {
	s := &server{t: t, chance: core.Rand(seed), brains: snapshot.Brains[log]{}, ledgers: map[log]map[string]int{}, counts: map[string]int{}}
	for i := range families {
		s.kinds = append(s.kinds, family{seed: s.chance.Uint64()})
		s.kinds[0].work = &s.work
		s.brains[fmt.Sprint(i)] = s.kinds[i].compile(0)
	}
	s.use(agent.NewCrowd[log]())
	return s
}

func (s *server) use(crowd *agent.Crowd[log]) {
	s.crowd = crowd
	crowd.SetWorkers(2)
	crowd.OnUndelivered(func(core.ID, core.ID, core.Message, error) {})
}

// frame disturbs the crowd, ticks it, and books what its agents did.
func (s *server) frame() {
	for s.crowd.Len() < population {
		value := new(script.Log)
		s.ledgers[value] = map[string]int{}
		s.crowd.Spawn(s.brains[fmt.Sprint(s.chance.IntN(families))], value)
	}
	for member := range s.crowd.All() {
		s.disturb(member)
	}
	if s.frames++; s.frames%5 == 0 {
		s.reload(s.chance.IntN(families))
	}
	if s.frames%50 == 0 {
		s.saveAndRestore()
	}
	s.counts["agent-ticks"] += s.crowd.Awake()
	s.tolerate(s.crowd.Tick(time.Duration(1+s.chance.IntN(600)) * time.Millisecond))
	s.audit()
}

func (s *server) disturb(member agent.Member[log]) {
	event := randombrain.Events[s.chance.IntN(len(randombrain.Events))]
	switch n := s.chance.IntN(1000); {
	case n < 2 || member.Status() == core.Aborted:
		s.counts["removals"]++
		s.tolerate(s.crowd.Remove(member.ID()))
	case n < 4:
		s.handOver(member)
	case n < 5:
		require.NoError(s.t, member.Join(herd))
	case n < 15:
		require.NoError(s.t, member.Leave(herd))
	case n < 30:
		s.tolerate(randombrain.Level.Set(member, n%2))
	case n < 60:
		s.counts["events"]++
		require.NoError(s.t, s.crowd.Post(member.ID(), event))
	case n < 90:
		s.counts["events"]++
		receipt, err := s.crowd.SendAfter(time.Duration(n-60)*time.Second, member.ID(), event)
		require.NoError(s.t, err)
		if n%3 == 0 {
			require.True(s.t, s.crowd.Cancel(receipt))
		}
	}
}

// reload moves a family to an edit that no earlier brain had.
func (s *server) reload(i int) {
	s.counts["reloads"]++
	name, edited := fmt.Sprint(i), s.kinds[i].compile(s.chance.Uint64())
	_, err := s.crowd.Reload(s.brains[name], edited)
	s.tolerate(err)
	s.brains[name] = edited
}

// handOver replaces an agent with one restored from its snapshot.
func (s *server) handOver(member agent.Member[log]) {
	s.counts["handovers"]++
	data, err := snapshot.Save(member)
	require.NoError(s.t, err)
	brain, value := member.Brain(), member.Value()
	require.NoError(s.t, s.crowd.Release(member.ID()))
	changes, err := snapshot.Restore(s.crowd.Spawn(brain, value), data)
	require.NoError(s.t, err)
	require.Zero(s.t, changes)
}

// saveAndRestore replaces the crowd with one restored from its snapshot.
func (s *server) saveAndRestore() {
	s.counts["saves"]++
	var values []log
	byPlace := snapshot.Refer(
		func(value log) int { values = append(values, value); return len(values) - 1 },
		func(place int) (log, error) { return s.heir(values[place]), nil },
	)
	data, err := snapshot.SaveCrowd(s.crowd, s.brains, byPlace)
	require.NoError(s.t, err)
	restored, changes, err := snapshot.RestoreCrowd(data, s.brains, byPlace)
	require.NoError(s.t, err)
	require.Zero(s.t, changes)
	s.removeAll()
	s.use(restored)
}

// heir returns the value for a copy of an agent, which owes the same stops.
func (s *server) heir(value log) log {
	s.book(value)
	heir := new(script.Log)
	s.ledgers[heir] = map[string]int{}
	for task, open := range s.ledgers[value] {
		s.ledgers[heir][task] = open
		s.counts["starts"] += open
	}
	return heir
}

func (s *server) removeAll() {
	for member := range s.crowd.All() {
		s.tolerate(s.crowd.Remove(member.ID()))
	}
}

func (s *server) close() {
	s.removeAll()
	s.audit()
	require.Eventually(s.t, func() bool { return s.work.cancelled.Load() == s.work.asked.Load() }, time.Minute, time.Millisecond, "a ticket is still open")
	s.counts["requests"], s.counts["cancelled requests"] = int(s.work.asked.Load()), int(s.work.cancelled.Load())
}

// audit books the logs, and requires that the agents that are gone have left nothing running.
func (s *server) audit() {
	living := make(map[log]bool, population)
	for member := range s.crowd.All() {
		living[member.Value()] = member.Status() != core.Aborted
	}
	for value, ledger := range s.ledgers {
		s.book(value)
		running, present := living[value]
		if !running {
			require.Empty(s.t, ledger, "in frame %d, these were never stopped", s.frames)
		}
		if !present {
			delete(s.ledgers, value)
		}
	}
}

func (s *server) book(value log) {
	ledger := s.ledgers[value]
	for call := range strings.FieldsSeq(value.Take()) {
		switch task, what, _ := strings.Cut(call, ":"); what {
		case "start":
			s.counts["starts"]++
			ledger[strings.Clone(task)]++
		case "success", "failure", "aborted":
			s.counts["stops"]++
			if ledger[task] == 0 {
				s.t.Fatalf("in frame %d, %s stopped without a start", s.frames, task)
			}
			if ledger[task]--; ledger[task] == 0 {
				delete(ledger, task)
			}
		}
	}
}

// tolerate accepts the planted panics, and the faults of random brains that answer an event with more of the same.
func (s *server) tolerate(err error) {
	faults := []error{err}
	if crowdErr, ok := errors.AsType[*agent.CrowdError](err); ok {
		faults = crowdErr.Unwrap()
	}
	for _, fault := range faults {
		switch {
		case errors.Is(fault, errPlanted):
			s.counts["panics"]++
		case errors.Is(fault, core.ErrCycle), errors.Is(fault, core.ErrMailboxFull):
			s.counts["cycles and full mailboxes"]++
		default:
			require.NoError(s.t, fault, "in frame %d", s.frames)
		}
	}
}
