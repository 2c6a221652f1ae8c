package agent_test

import (
	"errors"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

// What each kind of edit does is tested in package snapshot, for reloading too.

func TestReloadCarriesWhatNoSnapshotCould(t *testing.T) {
	var tickets []core.Ticket[string]
	path := core.Await("path",
		func(_ *script.Log, _ *core.Context, ticket core.Ticket[string]) { tickets = append(tickets, ticket) },
		func(l *script.Log, _ *core.Context, answer string) { l.Add(answer) })
	prey, pack := blackboard.NewKey[*int]("prey"), blackboard.NewKey[int]("pack").Shared()
	team, err := blackboard.NewTeam(pack)
	require.NoError(t, err)
	old, deer, notes := script.Spawn(t, blackboard.With(bt.Sequence(path), prey, pack)), new(int), 0
	require.NoError(t, errors.Join(team.Join(old), prey.Set(old, deer)))
	old.Observe(func(core.Note) { notes++ })
	old.Step()

	run := old
	run.Agent, _, err = old.Reload(agent.MustCompile(blackboard.With(bt.Sequence(path, script.Task("eat", "R")), pack, prey)))
	require.NoError(t, errors.Join(err, pack.Set(team, 3)))

	notes = 0
	require.True(t, tickets[0].Answer("north"))
	run.Expect("north eat:start eat:R")
	require.Positive(t, notes)
	require.Equal(t, 2*time.Second, run.Context().Now())
	found, _ := prey.Get(run)
	require.Same(t, deer, found)
	shared, _ := pack.Get(run)
	left, _ := pack.Get(old)
	require.Equal(t, []int{3, 0}, []int{shared, left})
	require.Empty(t, old.Active())
}

func TestReloadFromAHookIsRefused(t *testing.T) {
	var run script.Run
	run = script.Spawn(t, bt.Do("reload", func(l *script.Log, _ *core.Context) {
		same, _, err := run.Reload(run.Brain())
		require.Same(t, run.Agent, same)
		l.Add(err.Error())
	}))
	run.Expect(agent.ErrBusy.Error())
}

func TestCrowdReloadMovesTheAgentsOfOneBrain(t *testing.T) {
	bell := core.NewEvent("reload bell")
	from, other := agent.MustCompile(bt.Repeat(bt.WaitFor[*script.Log](bell))), agent.MustCompile(script.Task("other", "R"))
	to := agent.MustCompile(bt.Repeat(bt.Sequence(script.Task("dance", "R"))))
	crowd := agent.NewCrowd[*script.Log]()
	sleeper, bystander := crowd.Spawn(from, new(script.Log)), crowd.Spawn(other, new(script.Log))
	require.NoError(t, errors.Join(crowd.Tick(time.Second), crowd.Tick(time.Second)))
	require.True(t, sleeper.Asleep())
	before := bystander.Hash()

	changes, err := crowd.Reload(from, to)
	require.NoError(t, err)
	require.Equal(t, []string{"sequence"}, changes.Restarted)
	require.Equal(t, []string{"wait for reload bell"}, changes.Dropped)
	require.Same(t, to, sleeper.Brain())
	require.Equal(t, before, bystander.Hash())
	require.NoError(t, crowd.Tick(time.Second))
	require.Equal(t, "dance:start dance:R", sleeper.Value().Take())
	require.Equal(t, 3*time.Second, sleeper.Context().Now())
}

func TestCrowdReloadOutlastsHooksThatPanicOrRemove(t *testing.T) {
	leaving := core.Define("action", "leaving", func(*core.Builder) core.Logic[*script.Log] {
		return core.Logic[*script.Log]{
			Tick: func(*script.Log, *core.Context) core.Status { return core.Running },
			Stop: func(_ *script.Log, c *core.Context, _ core.Status) {
				switch c.Self() {
				case 1:
					panic("broken")
				case 2:
					agent.Remove(c, c.Self())
				}
			},
		}
	})
	from, to, crowd := agent.MustCompile(leaving), agent.MustCompile(script.Task("new", "R")), agent.NewCrowd[*script.Log]()
	broken, removed, sound := crowd.Spawn(from, new(script.Log)), crowd.Spawn(from, new(script.Log)), crowd.Spawn(from, new(script.Log))
	require.NoError(t, crowd.Tick(time.Second))

	_, err := crowd.Reload(from, to)
	var panicked *agent.PanicError
	require.ErrorAs(t, err, &panicked)
	require.NoError(t, crowd.Tick(time.Second))
	require.Equal(t, core.Aborted, broken.Status())
	require.Empty(t, broken.Value().Take())
	require.False(t, removed.Alive())
	require.Equal(t, "new:start new:R", sound.Value().Take())
}

func TestAgentsThatReloadInTurnShareTheWorkOfMatchingTheBrains(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	allocations := func(branches int) float64 {
		tree := bt.Sequence(slices.Repeat([]core.Behavior[int]{bt.Wait[int](time.Hour)}, branches)...)
		from, to := agent.MustCompile(tree), agent.MustCompile(tree)
		return testing.AllocsPerRun(10, func() {
			a := from.Spawn(0)
			_, tickErr := a.Tick(time.Second)
			_, _, err := a.Reload(to)
			require.NoError(t, errors.Join(tickErr, err))
		})
	}
	require.Equal(t, allocations(10), allocations(1000))
}

func TestCrowdReloadRejectsABrainThatNoMemberRuns(t *testing.T) {
	old, edited := agent.MustCompile(script.Task("old", "R")), agent.MustCompile(script.Task("edited", "R"))
	crowd := agent.NewCrowd[*script.Log]()
	_, err := crowd.Reload(old, edited)
	require.NoError(t, err, "the crowd is empty")

	member := crowd.Spawn(old, new(script.Log))
	_, err = crowd.Reload(edited, old)
	require.ErrorIs(t, err, agent.ErrBrainUnused)
	require.Same(t, old, member.Brain())
}
