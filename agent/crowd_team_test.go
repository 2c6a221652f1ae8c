package agent_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

func joinAll(t *testing.T, key blackboard.Key[int], members ...logMember) *blackboard.Team {
	t.Helper()
	team, err := blackboard.NewTeam(key)
	require.NoError(t, err)
	for _, m := range members {
		require.NoError(t, team.Join(m))
	}
	return team
}

// withKeyHook returns a behavior that declares key, and that build makes from a
// hook with access to it.
func withKeyHook(
	key blackboard.Key[int],
	build func(func(*script.Log, *core.Context)) script.Behavior,
	hook func(*script.Log, *core.Context, *blackboard.Var[int]),
) script.Behavior {
	return blackboard.With(core.Bind(func(b *core.Builder) script.Behavior {
		value := key.Bind(b)
		return build(func(l *script.Log, c *core.Context) { hook(l, c, value) })
	}), key)
}

func runEveryTick(hook func(*script.Log, *core.Context)) script.Behavior { return everyTick(hook) }

func runOnPing(hook func(*script.Log, *core.Context)) script.Behavior { return on(ping, hook) }

func increment(l *script.Log, c *core.Context, count *blackboard.Var[int]) {
	l.Add(fmt.Sprint(count.Get(c)))
	count.Set(c, count.Get(c)+1)
}

func getKey(t *testing.T, key blackboard.Key[int], board core.Agent) int {
	t.Helper()
	value, err := key.Get(board)
	require.NoError(t, err)
	return value
}

func TestTeamMembersSeeTheWritesOfThoseBeforeThem(t *testing.T) {
	key := blackboard.NewKey[int]("count").Shared()
	for _, workerCount := range []int{1, 4} {
		for _, memberCount := range []int{10, 1000} {
			for _, root := range []script.Behavior{withKeyHook(key, runEveryTick, increment), withKeyHook(key, runOnPing, increment)} {
				crowd := newLogCrowd(t)
				crowd.SetWorkers(workerCount)
				members := crowd.addMany(memberCount, root)
				require.NoError(t, key.Set(members[0], 42))
				team := joinAll(t, key, members...)
				for _, m := range slices.Backward(members) {
					require.NoError(t, crowd.Send(m.ID(), ping))
				}
				crowd.step(1)
				assert.Equal(t, memberCount, getKey(t, key, team))
				for i, m := range members {
					require.Equal(t, fmt.Sprint(i), m.Value().Take())
				}
				team.Leave(members[0])
				assert.Equal(t, 42, getKey(t, key, members[0]))
			}
		}
	}
}

func TestOneTeamMemberAcquiresALock(t *testing.T) {
	key := blackboard.NewKey[int]("owner").Shared()
	crowd := newLogCrowd(t)
	crowd.SetWorkers(4)
	all := crowd.addMany(1500, withKeyHook(key, runEveryTick, func(l *script.Log, c *core.Context, owner *blackboard.Var[int]) {
		if !owner.IsSet(c) {
			owner.Set(c, int(c.Self()))
			l.Add("acquired")
		}
	}))
	members := []logMember{all[1400], all[1100], all[800], all[500], all[200]}
	joinAll(t, key, members...)
	crowd.step(2)
	for _, m := range members[:4] {
		assert.Empty(t, m.Value().Take())
	}
	assert.Equal(t, "acquired", members[4].Value().Take())
}

func TestABudgetLosesNoTeamWrite(t *testing.T) {
	key := blackboard.NewKey[int]("count").Shared()
	crowd := newLogCrowd(t)
	crowd.SetWorkers(4)
	crowd.SetBudget(450)
	team := joinAll(t, key, crowd.addMany(700, withKeyHook(key, runEveryTick, increment))...)
	crowd.step(5)
	assert.Equal(t, 5*450, getKey(t, key, team))
}

func TestAReloadThatAddsAWriterLosesNoTeamWrite(t *testing.T) {
	key := blackboard.NewKey[int]("count").Shared()
	crowd := newLogCrowd(t)
	crowd.SetWorkers(4)
	members := crowd.addMany(700, blackboard.With(logEvents, key))
	team := joinAll(t, key, members...)
	crowd.step(1)
	_, err := crowd.Reload(members[0].Brain(), agent.MustCompile(withKeyHook(key, runEveryTick, increment)))
	require.NoError(t, err)
	crowd.step(1)
	assert.Equal(t, 700, getKey(t, key, team))
	assert.Equal(t, "699", members[699].Value().Take())
}

func TestALargeTeamAndTheTeamsOfItsMembersRunInOrder(t *testing.T) {
	global, squad := blackboard.NewKey[int]("global").Shared(), blackboard.NewKey[int]("squad").Shared()
	crowd := newLogCrowd(t)
	crowd.SetWorkers(4)
	all := crowd.addMany(4100, bt.Parallel(withKeyHook(global, runEveryTick, increment), withKeyHook(squad, runEveryTick, increment)))
	// The team grows past 4,096 members and shrinks again. Of the squad, only all[1] is in it.
	team, squadTeam := joinAll(t, global, all[1]), joinAll(t, squad, all[1], all[2])
	for _, m := range all[8:] {
		require.NoError(t, team.Join(m))
	}
	expectOrder := func(members []logMember) {
		t.Helper()
		require.NoError(t, errors.Join(global.Set(team, 0), squad.Set(squadTeam, 0)))
		crowd.step(1)
		assert.Equal(t, "0 0", all[1].Value().Take())
		assert.Equal(t, "1", strings.Fields(all[2].Value().Take())[1])
		for i, m := range members {
			require.Equal(t, fmt.Sprint(i+1), strings.Fields(m.Value().Take())[0])
		}
	}
	expectOrder(all[8:])
	for first := 7; first > 2; first-- {
		all[first].Value().Take()
		require.NoError(t, team.Join(all[first]))
		expectOrder(all[first:])
	}
	for first := 4; first < 8; first++ {
		require.NoError(t, crowd.Remove(all[first-1].ID()))
		expectOrder(all[first:])
	}
}

func TestARestoredCrowdLosesNoTeamWrite(t *testing.T) {
	key := blackboard.NewKey[int]("count").Shared()
	brain := agent.MustCompile(blackboard.With(core.Bind(func(b *core.Builder) core.Behavior[int] {
		count := key.Bind(b)
		return everyTick(func(_ int, c *core.Context) { count.Set(c, count.Get(c)*3%1001+int(c.Self())) })
	}), key))
	brains, crowd, team := snapshot.Brains[int]{"writer": brain}, agent.NewCrowd[int](), joinAll(t, key)
	for range 700 {
		require.NoError(t, team.Join(crowd.Spawn(brain, 0)))
	}
	pass(crowd, 1)
	data, err := snapshot.SaveCrowd(crowd, brains, snapshot.Team("team", team))
	require.NoError(t, err)
	restoredTeam := joinAll(t, key)
	restored, _, err := snapshot.RestoreCrowd(data, brains, snapshot.Team("team", restoredTeam))
	require.NoError(t, err)
	restored.SetWorkers(4)
	pass(restored, 2)

	expected := 0
	for i := range 3 * 700 {
		expected = expected*3%1001 + i%700 + 1
	}
	assert.Equal(t, expected, getKey(t, key, restoredTeam))
}

func TestTeamsThatAreReadOnlyOrInOneShardRunInParallel(t *testing.T) {
	key := blackboard.NewKey[int]("key").Shared()
	for _, isWritable := range []bool{false, true} {
		// The first hook of each shard blocks until the other has been reached.
		barrier := make(chan struct{})
		crowd := newLogCrowd(t)
		crowd.SetWorkers(2)
		members := crowd.addMany(512, blackboard.With(core.Bind(func(b *core.Builder) script.Behavior {
			if key.BindReadOnly(b); isWritable {
				key.Bind(b)
			}
			return everyTick(func(_ *script.Log, c *core.Context) {
				if c.Self()%256 != 1 {
					return
				}
				select {
				case barrier <- struct{}{}:
				case <-barrier:
				case <-time.After(10 * time.Second):
					t.Error("the shards did not run in parallel")
				}
			})
		}), key))
		joinAll(t, key, members...)
		if isWritable {
			joinAll(t, key, members[256:]...)
		}
		crowd.step(1)
	}
}

func TestAWriteToATeamKeyThatIsBoundReadOnlyIsAFault(t *testing.T) {
	key := blackboard.NewKey[int]("key").Shared()
	crowd := newLogCrowd(t)
	team := joinAll(t, key, crowd.add(blackboard.With(core.Bind(func(b *core.Builder) script.Behavior {
		value := key.BindReadOnly(b)
		return everyTick(func(_ *script.Log, c *core.Context) { value.Set(c, 1) })
	}), key)))
	require.ErrorContains(t, crowd.faults(), `cannot write the team's key "key" unless the brain binds it with Key.Bind`)
	assert.Zero(t, getKey(t, key, team))
}

func TestDeferredCallsOfTeamMembersKeepTheOrderOfAll(t *testing.T) {
	key := blackboard.NewKey[int]("key").Shared()
	crowd := newLogCrowd(t)
	var callers []core.ID
	all := crowd.addMany(300, withKeyHook(key, runEveryTick, func(_ *script.Log, c *core.Context, _ *blackboard.Var[int]) {
		id := c.Self()
		agent.Defer(c, func() { callers = append(callers, id) })
	}))
	joinAll(t, key, all[3], all[280])
	crowd.step(1)
	assert.Len(t, callers, 300)
	assert.IsIncreasing(t, callers)
}

func TestACrowdNotifiesStandaloneTeamMembers(t *testing.T) {
	first, second := blackboard.NewKey[int]("first").Shared(), blackboard.NewKey[int]("second").Shared()
	crowd := newLogCrowd(t)
	crowd.SetWorkers(2)
	standalone := script.Spawn(t, blackboard.With(logEvents, first.Notify(tic), second.Notify(tac)))
	for _, key := range []blackboard.Key[int]{first, second} {
		writers := crowd.addMany(256, withKeyHook(key, runEveryTick, increment))
		require.NoError(t, joinAll(t, key, writers...).Join(standalone))
	}
	require.NoError(t, standalone.Start())
	for range 3 {
		standalone.Value().Take()
		crowd.step(1)
		require.NoError(t, standalone.Start())
		assert.Equal(t, "tic@0s tac@0s", standalone.Value().Take())
	}
}

func TestATeamMatesWriteWakesThoseWhoObserveTheKey(t *testing.T) {
	key := blackboard.NewKey[int]("target").Shared()
	crowd := newLogCrowd(t)
	watcher := crowd.add(blackboard.With(bt.Selector(
		bt.Observe(blackboard.IsSet[*script.Log](key), bt.Both, script.Task("chase", "R")),
		logEvents,
	), key))
	scout := crowd.add(blackboard.With(bt.Sequence(bt.WaitFor[*script.Log](ping), bt.Set[*script.Log](key, blackboard.Const(7))), key))
	joinAll(t, key, watcher, scout)
	crowd.step(3)
	assert.Zero(t, crowd.Awake())

	require.NoError(t, crowd.Send(scout.ID(), ping))
	crowd.step(1)
	assert.Empty(t, watcher.Value().Take())
	crowd.step(1)
	assert.Equal(t, "chase:start chase:R", watcher.Value().Take())
}
