package agent_test

import (
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/internal/testutil/script"
)

func explode(*script.Log, *core.Context) { panic(io.ErrUnexpectedEOF) }

func logStop(name string) func(*script.Log, *core.Context, core.Status) {
	return func(l *script.Log, _ *core.Context, why core.Status) { l.Add(name + ":" + why.String()) }
}

func TestAPanicStopsOneAgentAndNamesItsNode(t *testing.T) {
	crowd := newLogCrowd(t)
	before := crowd.add(logDelta)
	bad := crowd.add(bt.Named("job", everyTick(explode).OnStop(logStop("act"))))
	after := crowd.add(logDelta)

	err := crowd.faults()
	require.Len(t, err.Faults, 1)
	assert.Equal(t, bad.ID(), err.Faults[0].Agent)
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
	require.ErrorContains(t, err, "job/act: panic: unexpected EOF")
	var caught *agent.PanicError
	require.ErrorAs(t, err, &caught)
	assert.Contains(t, caught.Stack, "agent_test.explode")

	crowd.step(1)
	assert.Equal(t, "1s 1s", before.Value().Take())
	assert.Equal(t, "1s 1s", after.Value().Take())
	assert.Equal(t, core.Aborted, bad.Status())
	assert.Empty(t, bad.Active())
	assert.Equal(t, 2, crowd.Awake())

	require.NoError(t, crowd.Send(bad.ID(), ping))
	require.ErrorIs(t, crowd.faults(), core.ErrGone)
	log := bad.Value()
	require.NoError(t, crowd.Remove(bad.ID()))
	assert.Equal(t, "act:aborted", log.Take())
}

func TestAPanicInAConditionNamesTheCondition(t *testing.T) {
	crowd := newLogCrowd(t)
	crowd.add(bt.Sequence(
		bt.If("fine", func(*script.Log) bool { return true }),
		bt.If("broken", func(*script.Log) bool { panic("no") }),
		logDelta,
	))
	require.ErrorContains(t, crowd.faults(), "broken: panic: no")
}

func TestAPanicOverAMessageReturnsTheNextOnes(t *testing.T) {
	crowd := newLogCrowd(t)
	bad, good := crowd.add(on(ping, explode)), crowd.add(logEvents)
	for _, to := range []logMember{bad, bad, good} {
		require.NoError(t, crowd.Send(to.ID(), ping))
	}
	faults := crowd.faults().Faults
	require.Len(t, faults, 2)
	require.ErrorIs(t, faults[0].Err, io.ErrUnexpectedEOF)
	require.ErrorIs(t, faults[1].Err, core.ErrGone)
	assert.Equal(t, "ping@0s", good.Value().Take())
}

func TestAPanicInAStopHookDoesNotPreventRemoval(t *testing.T) {
	crowd := newLogCrowd(t)
	m := crowd.add(logDelta.OnStop(func(l *script.Log, c *core.Context, _ core.Status) { explode(l, c) }))
	crowd.step(1)
	require.ErrorIs(t, crowd.Remove(m.ID()), io.ErrUnexpectedEOF)
	assert.Zero(t, crowd.Len())
	heir := crowd.Spawn(m.Brain(), new(script.Log))
	crowd.step(1)
	assert.Equal(t, "1s", heir.Value().Take())
}

func TestAPanicInARecheckStopsBothTheNewAndTheOldAction(t *testing.T) {
	crowd := newLogCrowd(t)
	m := crowd.add(bt.ReactiveSelector(
		bt.Sequence(script.Cond("alarmed", "FS"), everyTick(explode).OnStop(logStop("new"))),
		script.Task("old", "R"),
	))
	crowd.step(1)
	m.Value().Take()
	require.Len(t, crowd.faults().Faults, 1)
	assert.Equal(t, "alarmed:S old:aborted new:aborted", m.Value().Take())
}

func TestAPanicWhileARecheckCleansUpStopsWhatIsLeftOfIt(t *testing.T) {
	crowd := newLogCrowd(t)
	m := crowd.add(bt.ReactiveSelector(
		bt.Sequence(script.Cond("alarmed", "S"), bt.Parallel(
			logDelta.OnStop(func(l *script.Log, c *core.Context, _ core.Status) {
				if c.Now() > time.Second { // by then the branch has failed, and is retried on trial
					explode(l, c)
				}
			}),
			logDelta.OnStop(logStop("left")),
			script.Cond("possible", "F"),
		)),
		script.Task("old", "R"),
	))
	crowd.step(1)
	m.Value().Take()
	require.Len(t, crowd.faults().Faults, 1)
	assert.Equal(t, "alarmed:S 1s 1s possible:F old:aborted left:aborted", m.Value().Take())
}

func TestAStopHookThatPanicsLeavesNoTimerInARecycledGoal(t *testing.T) {
	errand := goals.Atomic("errand", func(*script.Log, *core.Context) core.Status { return core.Running }).
		Deadline(time.Hour).
		OnTerminate(func(l *script.Log, c *core.Context, _ core.Status) { explode(l, c) })
	crowd := newLogCrowd(t)
	m := crowd.add(goals.Agenda("day", logDelta, goals.Order(ping, goals.Now, errand)))
	require.NoError(t, crowd.Send(m.ID(), ping))
	crowd.step(2)
	require.ErrorIs(t, crowd.Remove(m.ID()), io.ErrUnexpectedEOF)
}

func TestFaultsAreBoundedAndInAgentOrder(t *testing.T) {
	crowd := newLogCrowd(t)
	crowd.SetWorkers(4)
	members := crowd.addMany(1000, everyTick(explode))
	err := crowd.faults()
	assert.Equal(t, 900, err.Omitted)
	for i, fault := range err.Faults {
		require.Equal(t, members[i].ID(), fault.Agent)
	}
	assert.Zero(t, crowd.Awake())
	require.NoError(t, crowd.Tick(time.Second))
}
