package agent_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/randombrain"
	"github.com/wits-go/wits/internal/testutil/script"
)

// logClock logs what a hook can see of the time and the event.
func logClock(l *script.Log, c *core.Context) {
	l.Add("(" + c.Now().String() + "," + c.Delta().String() + "," + c.Event().String() + ")")
}

// drawTeamBrain returns a definition whose level is that of a team, which it
// may be notified of.
func drawTeamBrain(r *rapid.T, probe func(*script.Log, *core.Context)) script.Behavior {
	level := randombrain.Level.Shared()
	if rapid.Bool().Draw(r, "notified") {
		level = level.Notify(randombrain.Events[0])
	}
	root := randombrain.Variant{Probe: probe, Patient: true}.Draw(r, 3)
	return blackboard.With(core.Bind(func(b *core.Builder) script.Behavior {
		level.Bind(b) // so that probe may write it
		return root
	}), level)
}

func newLevelTeam(r *rapid.T) *blackboard.Team {
	team, err := blackboard.NewTeam(randombrain.Level)
	require.NoError(r, err)
	return team
}

func drawStep(r *rapid.T) time.Duration {
	return time.Duration(rapid.IntRange(0, 9).Draw(r, "step")) * time.Second / 10
}

func TestSleepersDoWhatLoneAgentsDo(t *testing.T) {
	naps, frames := 0, 0
	script.Check(t, 500, func(r *rapid.T) {
		brain, crowd := agent.MustCompile(drawTeamBrain(r, logClock)), agent.NewCrowd[*script.Log]()
		member, lone := crowd.Spawn(brain, new(script.Log)), brain.Spawn(new(script.Log))
		boards := [2]core.Agent{member, lone}
		if rapid.Bool().Draw(r, "in a team") {
			teams := [2]*blackboard.Team{newLevelTeam(r), newLevelTeam(r)}
			script.RequireNoError(r, errors.Join(teams[0].Join(member), teams[1].Join(lone)))
			boards = [2]core.Agent{teams[0], teams[1]}
		}
		every, missed, changed := 1, time.Duration(0), true

		for frame := 1; frame <= 100; frame++ {
			switch rapid.IntRange(0, 40).Draw(r, "meddling") {
			case 3, 4:
				level := rapid.IntRange(0, 1).Draw(r, "level")
				script.RequireNoError(r, errors.Join(randombrain.Level.Set(boards[0], level), randombrain.Level.Set(boards[1], level)))
				changed = true
			case 5, 6:
				// A lone agent's time passes only in ticks, and its Send does not wait for one.
				if e := rapid.SampledFrom(randombrain.Events).Draw(r, "event"); missed == 0 && !changed {
					script.RequireNoError(r, errors.Join(crowd.Send(member.ID(), e), lone.Send(e)))
				}
			case 7:
				every = rapid.IntRange(1, 7).Draw(r, "tick interval")
				script.RequireNoError(r, member.TickEvery(every))
			case 8:
				require.Equal(r, lone.Context().Now(), member.Context().Now())
				require.Equal(r, lone.Context().Delta(), member.Context().Delta())
			}
			dt := drawStep(r)
			script.RequireNoError(r, crowd.Tick(dt))
			if missed += dt; frame%every == 0 {
				_, err := lone.Tick(missed)
				script.RequireNoError(r, err)
				missed, changed = 0, false
			}
			script.RequireEqual(r, lone.Value().Take(), member.Value().Take())
			if frames++; member.Asleep() {
				naps++
			}
		}
		require.Equal(r, lone.Active(), member.Active())
		require.Equal(r, lone.Status(), member.Status())
	})
	assert.Greater(t, naps, frames/4)
}

func TestEveryStartIsStoppedWhicheverHooksPanic(t *testing.T) {
	// An agent's fuse'th hook panics, and with aftershocks all later ones do.
	type bomb struct {
		fuse        int
		aftershocks bool
	}
	exploded := 0
	script.Check(t, 60, func(r *rapid.T) {
		bombs := map[*script.Log]*bomb{}
		variant := randombrain.Variant{Eager: rapid.Bool().Draw(r, "eager"), Probe: func(l *script.Log, _ *core.Context) {
			b := bombs[l]
			if b.fuse--; b.fuse == 0 || b.fuse < 0 && b.aftershocks {
				panic("boom")
			}
		}}
		brain, crowd := agent.MustCompile(variant.Draw(r, 3)), agent.NewCrowd[*script.Log]()
		crowd.OnUndelivered(func(core.ID, core.ID, core.Message, error) {})
		for i := range 60 {
			m := crowd.Spawn(brain, new(script.Log))
			m.Seed(1)
			bombs[m.Value()] = &bomb{1 + i/2, i%2 == 0}
		}
		for frame := range 20 {
			e := rapid.SampledFrom(randombrain.Events).Draw(r, "event")
			for m := range crowd.All() {
				script.RequireNoError(r, errors.Join(crowd.Send(m.ID(), e), randombrain.Level.Set(m, frame/3%2)))
			}
			_ = crowd.Tick(time.Second) // the status shows who has panicked
		}
		for m := range crowd.All() {
			log := m.Value()
			if bombs[log].fuse <= 0 {
				require.Equal(r, core.Aborted, m.Status())
				exploded++
			} else if err := crowd.Remove(m.ID()); err != nil {
				require.ErrorAs(r, err, new(*agent.PanicError))
			}
			requireAllStopped(r, log.Take())
		}
	})
	assert.Greater(t, exploded, script.Share(1000))
}

// requireAllStopped requires one stop for each start and one exit for each entry.
// Unlike script.RequireBalanced, it allows for a suspension that was cut short.
func requireAllStopped(r *rapid.T, calls string) {
	open := map[string]int{}
	for call := range strings.FieldsSeq(calls) {
		name, what, _ := strings.Cut(call, ":")
		open[name] += map[string]int{"start": 1, "enter": 1, "success": -1, "failure": -1, "aborted": -1, "exit": -1}[what]
	}
	for name, n := range open {
		// An eager task that was started but not yet ticked has run number 0.
		if !strings.HasSuffix(name, ".0") {
			require.Zero(r, n, "%s in %s", name, calls)
		}
	}
}
