package blackboard_test

import (
	"fmt"
	"runtime"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

func newAmmoTeam(tb testing.TB) *blackboard.Team {
	tb.Helper()
	team, err := blackboard.NewTeam(ammo)
	require.NoError(tb, err)
	return team
}

func TestATeamDoesNotRetainItsMembers(t *testing.T) {
	team := newAmmoTeam(t)
	root := blackboard.With(listener, ammo.Shared().Notify(changed))
	brain, retained := agent.MustCompile(root), script.Spawn(t, root)
	require.NoError(t, team.Join(retained))

	stopped, dropped := brain.Spawn(new(Log)), brain.Spawn(new(Log))
	member := agent.NewCrowd[*Log]().Spawn(brain, new(Log))
	for _, a := range []core.Agent{stopped, dropped, member} {
		require.NoError(t, team.Join(a))
	}
	require.NoError(t, stopped.Stop())
	values := []weak.Pointer[Log]{weak.Make(stopped.Value()), weak.Make(dropped.Value()), weak.Make(member.Value())}
	runtime.GC()
	for i, value := range values {
		assert.Nil(t, value.Value(), "member %d", i)
	}

	retained.Expect("ammo changed")
	require.NoError(t, ammo.Set(team, 1))
	retained.Expect("ammo changed")
}

func TestAStoppedMemberIsNotifiedOnlyOfLaterChanges(t *testing.T) {
	team := newAmmoTeam(t)
	run := script.Spawn(t, blackboard.With(listener, ammo.Shared().Notify(changed)))
	require.NoError(t, team.Join(run))
	for value := range 2 {
		require.NoError(t, ammo.Set(team, value))
	}
	require.NoError(t, run.Stop())
	run.Expect("")

	require.NoError(t, ammo.Set(team, 2))
	require.NoError(t, run.Stop())
	require.NoError(t, ammo.Set(team, 3))
	run.Expect("ammo changed", "")
}

func TestAMembersObserverReceivesTheLatestTeamValue(t *testing.T) {
	team := newAmmoTeam(t)
	run := script.Spawn(t, blackboard.With(listener, ammo.Shared()))
	require.NoError(t, team.Join(run))
	var values []any
	run.Observe(func(note core.Note) {
		if note.Kind == core.Changed {
			values = append(values, note.Value)
		}
	})
	for value := range 4 {
		require.NoError(t, ammo.Set(team, value))
		if value%2 == 1 {
			run.Step()
		}
	}
	run.Step()
	assert.Equal(t, []any{1, 3}, values)
}

// In one operation every member is notified of the key and adds 1 to it. The time
// per member does not depend on their number.
func BenchmarkTeamWrites(b *testing.B) {
	brain := agent.MustCompile(blackboard.With(core.Bind(func(b *core.Builder) script.Behavior {
		count := ammo.Bind(b)
		return bt.Action("increment", func(_ *Log, c *core.Context) core.Status {
			count.Set(c, count.Get(c)+1)
			return core.Running
		})
	}), ammo.Shared().Notify(changed)))
	for _, memberCount := range []int{100, 10_000} {
		measure := func(name string, spawn func() core.Agent, tick func() error) {
			b.Run(fmt.Sprint(name, "/", memberCount), func(b *testing.B) {
				team := newAmmoTeam(b)
				for range memberCount {
					require.NoError(b, team.Join(spawn()))
				}
				for b.Loop() {
					if err := tick(); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*memberCount), "ns/member")
			})
		}
		crowd := agent.NewCrowd[*Log]()
		measure("crowd", func() core.Agent { return crowd.Spawn(brain, nil) }, func() error { return crowd.Tick(1) })

		var agents []*agent.Agent[*Log]
		measure("standalone", func() core.Agent {
			agents = append(agents, brain.Spawn(nil))
			return agents[len(agents)-1]
		}, func() error {
			for _, a := range agents {
				if _, err := a.Tick(1); err != nil {
					return err
				}
			}
			return nil
		})
	}
}

func TestAHookWritesATeamKeyThroughIn(t *testing.T) {
	const memberCount = 600
	// If a hook makes the first call of In, the members of that round all read 0.
	for isFoundInHook, expected := range map[bool]int{false: 2 * memberCount, true: 1 + memberCount} {
		var standalone core.Agent
		var bound *blackboard.Var[int]
		crowd, team := agent.NewCrowd[*Log](), newAmmoTeam(t)
		crowd.SetWorkers(3)
		brain := agent.MustCompile(blackboard.With(bt.Action("increment", func(_ *Log, c *core.Context) core.Status {
			count := bound
			if isFoundInHook {
				count, _ = ammo.In(standalone)
			}
			count.Set(c, count.Get(c)+1)
			return core.Running
		}), ammo.Shared()))
		standalone = brain.Spawn(nil)
		var member core.Agent
		for range memberCount {
			member = crowd.Spawn(brain, nil)
			require.NoError(t, team.Join(member))
		}
		if !isFoundInHook {
			var err error
			bound, err = ammo.In(member)
			require.NoError(t, err)
		}
		require.NoError(t, crowd.Tick(1))
		require.NoError(t, crowd.Tick(1))
		assert.Equal(t, expected, get(t, ammo, team))
	}
}
