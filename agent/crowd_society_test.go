package agent_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/randombrain"
	"github.com/wits-go/wits/internal/testutil/script"
)

// society is a crowd whose agents do all that they can to each other.
type society struct {
	size, workers, budget int
	// sleepless keeps every agent awake.
	sleepless bool
	steps     []time.Duration
	roots     []script.Behavior
	spawn     func()
}

var clique = agent.Group("clique")

func drawSociety(r *rapid.T, size, frames int) *society {
	s := &society{size: size, workers: 1}
	for range frames {
		s.steps = append(s.steps, drawStep(r))
	}
	for range 3 {
		s.roots = append(s.roots, drawTeamBrain(r, s.meddle))
	}
	return s
}

type inHook struct{ context *core.Context }

func (h inHook) Context() *core.Context { return h.context }

func (s *society) meddle(l *script.Log, c *core.Context) {
	logClock(l, c)
	chance := c.Rand()
	other, e := core.ID(1+chance.IntN(s.size)), randombrain.Events[chance.IntN(len(randombrain.Events))]
	delay := time.Duration(chance.IntN(30)) * time.Second / 10
	switch roll := chance.IntN(400); {
	case roll < 30:
		agent.Send(c, other, e)
	case roll < 50:
		receipt := agent.SendAfter(c, delay, other, e)
		agent.Cancel(c, receipt-agent.Receipt(chance.IntN(3)))
	case roll < 60:
		if err := randombrain.Level.Set(inHook{c}, chance.IntN(2)); err != nil {
			c.Fail(err)
		}
	case roll < 62 && chance.IntN(s.size) < 100:
		agent.SendAfter(c, delay, clique, e)
	case roll == 62:
		agent.Remove(c, other)
	case roll == 63:
		agent.Defer(c, s.spawn)
	case roll == 64:
		panic("boom")
	}
}

// restless is a behavior that is never idle.
func restless(root script.Behavior) script.Behavior {
	return core.Define("restless", "", func(b *core.Builder) core.Logic[*script.Log] {
		logic := core.Build(b, root)
		logic.Idle = nil
		return logic
	})
}

// history runs the society, and returns all that could be seen of it.
func (s *society) history(r *rapid.T) (lines []string) {
	crowd, team := agent.NewCrowd[*script.Log](), newLevelTeam(r)
	crowd.SetWorkers(s.workers)
	crowd.SetBudget(s.budget)
	var brains []*agent.Brain[*script.Log]
	for _, root := range s.roots {
		if s.sleepless {
			root = restless(root)
		}
		brains = append(brains, agent.MustCompile(root))
	}
	var logs []*script.Log
	s.spawn = func() {
		n := len(logs)
		logs = append(logs, new(script.Log))
		m := crowd.Spawn(brains[n%len(brains)], logs[n])
		script.RequireNoError(r, errors.Join(team.Join(m), m.TickEvery(1+n%5/3*2)))
		if n%8 == 0 {
			script.RequireNoError(r, m.Join(clique))
		}
		lines = append(lines, fmt.Sprint("spawned ", m.ID()))
	}
	for range s.size {
		s.spawn()
	}
	for _, dt := range s.steps {
		var failed *agent.CrowdError
		if errors.As(crowd.Tick(dt), &failed) {
			for _, fault := range failed.Faults {
				lines = append(lines, fmt.Sprint(crowd.Now(), fault.Agent, errors.Is(fault.Err, core.ErrGone)))
			}
		}
	}
	for _, log := range logs {
		lines = append(lines, log.Take())
	}
	return lines
}

func TestSleepingChangesNothingInASociety(t *testing.T) {
	script.Check(t, 60, func(r *rapid.T) {
		s := drawSociety(r, 12, 60)
		want := s.history(r)
		s.sleepless = true
		require.Equal(r, want, s.history(r))
	})
}

func TestTheNumberOfWorkersChangesNothing(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	script.Check(t, 6, func(r *rapid.T) {
		s := drawSociety(r, 700, 15)
		s.budget = rapid.SampledFrom([]int{0, 450}).Draw(r, "budget")
		want := s.history(r)
		s.workers = 4
		require.Equal(r, want, s.history(r))
	})
}
