package agent_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

type logMember = agent.Member[*script.Log]

// logCrowd is a crowd under test.
type logCrowd struct {
	*agent.Crowd[*script.Log]
	t *testing.T
}

func newLogCrowd(t *testing.T) logCrowd { return logCrowd{agent.NewCrowd[*script.Log](), t} }

func (c logCrowd) add(root script.Behavior) logMember { return c.addMany(1, root)[0] }

func (c logCrowd) addMany(n int, root script.Behavior) []logMember {
	c.t.Helper()
	brain, err := agent.Compile(root)
	require.NoError(c.t, err)
	members := make([]logMember, n)
	for i := range members {
		members[i] = c.Spawn(brain, new(script.Log))
	}
	return members
}

// step ticks by a second, so many times.
func (c logCrowd) step(times int) {
	c.t.Helper()
	for range times {
		require.NoError(c.t, c.Tick(time.Second))
	}
}

// faults ticks by a second, which must go wrong.
func (c logCrowd) faults() *agent.CrowdError {
	c.t.Helper()
	var err *agent.CrowdError
	require.ErrorAs(c.t, c.Tick(time.Second), &err)
	return err
}

// everyTick is an endless action that calls a hook.
func everyTick[T any](hook func(T, *core.Context)) bt.Task[T] {
	return bt.Action("act", func(v T, c *core.Context) core.Status {
		hook(v, c)
		return core.Running
	})
}

// firstTick calls a hook once and then sleeps.
func firstTick(hook func(*script.Log, *core.Context)) script.Behavior {
	return bt.Sequence(bt.Do("once", hook), bt.WaitFor[*script.Log](core.NewEvent("never")))
}

var logDelta = everyTick(func(l *script.Log, c *core.Context) { l.Add(c.Delta().String()) })

func TestAnAgentWithEightBytesOfSlotsFitsTwoCacheLines(t *testing.T) {
	assert.LessOrEqual(t, unsafe.Sizeof(agent.Agent[*script.Log]{})+8, uintptr(128))
}

func TestBudgetServesEveryAgentInTimeAndTellsWhatItMissed(t *testing.T) {
	for _, size := range []struct{ agents, budget int }{{10, 3}, {7, 1}, {5, 9}, {1000, 256}, {1000, 333}, {600, 599}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			type turns struct{ last, longest, told time.Duration }
			crowd := agent.NewCrowd[*turns]()
			crowd.SetBudget(size.budget)
			crowd.SetWorkers(3)
			brain := agent.MustCompile(everyTick(func(v *turns, c *core.Context) {
				v.last, v.longest, v.told = c.Now(), max(v.longest, c.Now()-v.last), v.told+c.Delta()
			}))
			for range size.agents {
				crowd.Spawn(brain, new(turns))
			}
			bound := time.Duration((size.agents+size.budget-1)/size.budget) * time.Second
			for range 30 {
				require.NoError(t, crowd.Tick(time.Second))
				served, longestWait, longestInterval := 0, time.Duration(0), time.Duration(0)
				for m := range crowd.All() {
					v := m.Value()
					if v.last == crowd.Now() {
						served++
					}
					script.RequireEqual(t, v.last, v.told)
					longestWait, longestInterval = max(longestWait, crowd.Now()-v.last), max(longestInterval, v.longest)
				}
				require.LessOrEqual(t, longestInterval, bound)
				require.Less(t, longestWait, bound)
				require.Equal(t, min(size.budget, size.agents), served)
			}
		})
	}
}

func TestSleepersAndSlowAgentsLeaveTheBudgetToOthers(t *testing.T) {
	crowd := newLogCrowd(t)
	crowd.addMany(300, bt.Wait[*script.Log](time.Hour))
	crowd.step(1)
	slow, fast := crowd.add(logDelta), crowd.add(logDelta)
	require.NoError(t, slow.TickEvery(100))
	crowd.SetBudget(1)
	crowd.step(3)
	assert.Equal(t, "1s 1s 1s", fast.Value().Take())
}

func TestATurnThatTheBudgetPostponesIsNotLost(t *testing.T) {
	crowd := newLogCrowd(t)
	members := crowd.addMany(21, logDelta)
	require.NoError(t, members[0].TickEvery(10))
	require.NoError(t, members[10].TickEvery(10))
	for i, m := range members {
		if i != 0 && i != 10 {
			require.NoError(t, crowd.Remove(m.ID()))
		}
	}
	crowd.SetBudget(1)
	crowd.step(21)
	assert.Equal(t, "10s 10s", members[0].Value().Take())
	assert.Equal(t, "11s 10s", members[10].Value().Take())
}

func TestAgentsOfOneRateAreSpreadOverTheFrames(t *testing.T) {
	crowd := newLogCrowd(t)
	members := crowd.addMany(400, logDelta)
	for _, m := range members {
		require.NoError(t, m.TickEvery(4))
	}
	for range 8 {
		crowd.step(1)
		idle := slices.DeleteFunc(slices.Clone(members), func(m logMember) bool { return m.Value().Take() != "" })
		assert.Len(t, idle, 300)
	}
	require.ErrorContains(t, members[0].TickEvery(0), "it must be 1 to 1000")
	require.Error(t, members[0].TickEvery(1001))
}

func TestASlowAgentWakesFromALongSleepWithTheRightClock(t *testing.T) {
	crowd := newLogCrowd(t)
	m := crowd.add(logEvents)
	require.NoError(t, m.TickEvery(1000))
	crowd.step(6999)
	assert.True(t, m.Asleep())
	assert.Equal(t, 1000*time.Second, m.Context().Delta())
	require.NoError(t, m.Context().Send(ping))
	crowd.step(1)
	assert.Equal(t, "ping@1h40m0s", m.Value().Take())
}

func TestAStaleMemberNeverBecomesTheAgentInItsSlot(t *testing.T) {
	key := blackboard.NewKey[int]("key").Shared()
	team, err := blackboard.NewTeam(key)
	require.NoError(t, err)
	crowd := newLogCrowd(t)
	old := crowd.add(blackboard.With(script.Task("a", "R"), key))
	require.NoError(t, key.Set(old, 1))
	crowd.step(1)
	log := old.Value()
	require.NoError(t, crowd.Remove(old.ID()))
	assert.Equal(t, "a:start a:R a:aborted", log.Take())

	heir := crowd.Spawn(old.Brain(), new(script.Log))
	assert.NotEqual(t, old.ID(), heir.ID())
	looked, found := crowd.Member(old.ID())
	assert.False(t, found)
	for _, stale := range []logMember{old, looked, {}} {
		stale.Seed(1)
		stale.Observe(func(core.Note) { t.Error("the heir is observed") })
		assert.False(t, stale.Alive() || stale.Asleep())
		assert.Nil(t, stale.Value())
		assert.Empty(t, stale.Active())
		assert.Zero(t, stale.Status())
		for _, err := range []error{
			key.Set(stale, 2), team.Join(stale), stale.TickEvery(2), stale.Join(agent.Group("g")), crowd.Remove(stale.ID()),
		} {
			require.ErrorIs(t, err, core.ErrGone)
		}
	}
	crowd.step(1)
	value, err := key.Get(heir)
	require.NoError(t, err)
	assert.Zero(t, value)
	assert.Equal(t, "a:start a:R", heir.Value().Take())
}

func TestRemovalLetsGoOfTheValueAndTheTeam(t *testing.T) {
	changed := core.NewEvent("changed")
	key := blackboard.NewKey[int]("key").Shared().Notify(changed)
	team, err := blackboard.NewTeam(key)
	require.NoError(t, err)
	crowd := newLogCrowd(t)
	old := crowd.add(blackboard.With(logEvents, key))
	require.NoError(t, team.Join(old))
	value := weak.Make(old.Value())
	require.NoError(t, crowd.Remove(old.ID()))
	runtime.GC()
	assert.Nil(t, value.Value())

	heir := crowd.Spawn(old.Brain(), new(script.Log))
	require.NoError(t, key.Set(team, 1))
	crowd.step(1)
	assert.Empty(t, heir.Value().Take())
}

func TestACrowdLetsGoOfBrainsThatHaveNoAgents(t *testing.T) {
	crowd := newLogCrowd(t)
	stayer := crowd.add(logDelta)
	var brains []weak.Pointer[core.Node]
	for range 40 {
		m := crowd.add(logDelta)
		brains = append(brains, weak.Make(m.Brain().Graph()))
		require.NoError(t, crowd.Remove(m.ID()))
	}
	runtime.GC()
	assert.Nil(t, brains[0].Value())
	require.NoError(t, crowd.Remove(stayer.ID()))
}

func TestSpawnsAndRemovalsFromHooksFollowTheRound(t *testing.T) {
	crowd := newLogCrowd(t)
	child := agent.MustCompile(script.Task("child", "R"))
	childLog := new(script.Log)
	var victim logMember
	crowd.addMany(2, firstTick(func(_ *script.Log, c *core.Context) { agent.Remove(c, victim.ID()) }))
	victim = crowd.add(everyTick(script.Hook("tick")).OnStop(func(l *script.Log, c *core.Context, why core.Status) {
		l.Add(why.String())
		agent.Spawn(c, child, childLog)
		agent.Remove(c, c.Self())
	}))
	log := victim.Value()
	crowd.step(1)
	assert.Equal(t, "tick aborted", log.Take())
	assert.Equal(t, 3, crowd.Len())
	assert.Empty(t, childLog.Take())
	crowd.step(1)
	assert.Equal(t, "child:start child:R", childLog.Take())
}

func TestAgentsCanBeRemovedAndSpawnedWhileListed(t *testing.T) {
	crowd := newLogCrowd(t)
	brain := crowd.addMany(300, logDelta)[0].Brain()
	for m := range crowd.All() {
		require.NoError(t, crowd.Remove(m.ID()))
		crowd.Spawn(brain, new(script.Log))
	}
	assert.Equal(t, 300, crowd.Len())
	assert.Equal(t, 300, crowd.Awake())
}

func TestMisuseIsReported(t *testing.T) {
	crowd := newLogCrowd(t)
	require.ErrorContains(t, crowd.Tick(-1), "negative")
	require.ErrorContains(t, crowd.Tick(1<<63-1), "overflows the clock")
	require.ErrorIs(t, crowd.Send(1, core.Event{}), core.ErrNoEvent)
	require.ErrorIs(t, crowd.Post(1, nil), core.ErrNoEvent)
	require.ErrorContains(t, crowd.add(logDelta).Join(1), "not a group")

	var again func(c *core.Context)
	for want, hook := range map[string]func(*core.Context){
		"a hook must use agent.Send":       func(c *core.Context) { _ = crowd.Remove(c.Self()) },
		agent.ErrBusy.Error():              func(c *core.Context) { c.Fail(crowd.Tick(1)) },
		core.ErrNoEvent.Error():            func(c *core.Context) { agent.Send(c, 1, core.Event{}) },
		"the brain to spawn is nil":        func(c *core.Context) { agent.Spawn(c, nil, 1) },
		"the function to defer is nil":     func(c *core.Context) { agent.Defer(c, nil) },
		"once: panic: later":               func(c *core.Context) { agent.Defer(c, func() { panic("later") }) },
		"a deferred call led to more than": func(c *core.Context) { again(c) },
		"a brain for int cannot be spawned": func(c *core.Context) {
			agent.Spawn(c, agent.MustCompile(bt.Wait[int](time.Second)), 1)
		},
	} {
		m := crowd.add(firstTick(func(_ *script.Log, c *core.Context) { hook(c) }))
		var loop func()
		loop = func() { agent.Defer(m.Context(), loop) }
		again = func(c *core.Context) { agent.Defer(c, loop) }
		err := crowd.faults()
		require.ErrorContains(t, err, want)
		assert.Equal(t, m.ID(), err.Faults[0].Agent)
	}

	lone := script.Spawn(t, firstTick(func(_ *script.Log, c *core.Context) { agent.Send(c, 1, ping) }))
	_, err := lone.Tick(1)
	require.ErrorIs(t, err, agent.ErrNoCrowd)
}
