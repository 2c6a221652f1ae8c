package agent_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
)

// forEachSchedule runs a behavior for a duration, at several step sizes, tick
// rates and budgets, and compares its log. The function send sends the first messages.
func forEachSchedule(t *testing.T, root script.Behavior, duration time.Duration, send func(logCrowd, core.ID), expected string) {
	t.Helper()
	for _, step := range []time.Duration{10 * time.Millisecond, 125 * time.Millisecond, 400 * time.Millisecond, duration} {
		for _, schedule := range []struct{ tickInterval, budget int }{{1, 0}, {7, 0}, {1, 1}} {
			crowd := newLogCrowd(t)
			crowd.addMany(3, logDelta)
			member := crowd.add(root)
			require.NoError(t, crowd.Tick(0))
			require.NoError(t, member.TickEvery(schedule.tickInterval))
			crowd.SetBudget(schedule.budget)
			send(crowd, member.ID())
			for crowd.Now() < duration {
				require.NoError(t, crowd.Tick(step))
			}
			assert.Equal(t, expected, member.Value().Take(), "step %v, schedule %+v", step, schedule)
		}
	}
}

func (c logCrowd) sendAfter(delay time.Duration, to core.ID, s core.Signal) agent.Receipt {
	c.t.Helper()
	receipt, err := c.SendAfter(delay, to, s)
	require.NoError(c.t, err)
	return receipt
}

func TestSelfReschedulingMessagesDoNotDrift(t *testing.T) {
	root := on(numbered, func(l *script.Log, c *core.Context) {
		period, _ := numbered.Payload(c)
		l.Add(fmt.Sprint(period, "@", c.Now().Milliseconds()))
		agent.SendAfter(c, time.Duration(period)*time.Millisecond, c.Self(), numbered.With(period))
	})
	forEachSchedule(t, root, 2*time.Second, func(crowd logCrowd, id core.ID) {
		crowd.sendAfter(330*time.Millisecond, id, numbered.With(330))
		crowd.sendAfter(990*time.Millisecond, id, numbered.With(990))
	}, "330@330 330@660 990@990 330@990 330@1320 330@1650 990@1980 330@1980")
}

func TestAReplyCancelsItsTimeoutMessageAtAnyStep(t *testing.T) {
	var timeout agent.Receipt
	root := hfsm.New(hfsm.State[*script.Log]("waiting").
		On(ping).Do(func(_ *script.Log, c *core.Context) { agent.SendAfter(c, 10*time.Millisecond, c.Self(), tic) }).
		On(tic).Do(func(_ *script.Log, c *core.Context) { agent.Cancel(c, timeout) }).
		On(tac).Do(func(l *script.Log, c *core.Context) { l.Add(c.Now().String()) }))
	for _, reply := range []core.Event{ping, tic} {
		forEachSchedule(t, root, 2*time.Second, func(crowd logCrowd, id core.ID) {
			timeout = crowd.sendAfter(300*time.Millisecond, id, tac)
			crowd.sendAfter(100*time.Millisecond, id, reply)
			crowd.sendAfter(350*time.Millisecond, id, tac)
		}, "350ms")
	}
}

func TestMessagesAndTimersAreHandledInDueOrderAtAnyStep(t *testing.T) {
	logTime := func(l *script.Log, c *core.Context) { l.Add(fmt.Sprint("timer@", c.Now())) }
	root := hfsm.New(
		hfsm.State("before", logEvents).After(500*time.Millisecond, "after"),
		hfsm.State("after", logEvents).Enter(logTime),
	)
	forEachSchedule(t, root, 2*time.Second, func(crowd logCrowd, id core.ID) {
		crowd.sendAfter(510*time.Millisecond, id, tac)
		crowd.sendAfter(490*time.Millisecond, id, tic)
	}, "tic@490ms timer@500ms tac@510ms")
}

func TestSendAfterInATimerHookCountsFromTheTimer(t *testing.T) {
	crowd := newLogCrowd(t)
	recipient := crowd.add(logEvents)
	crowd.add(hfsm.New(
		hfsm.State[*script.Log]("waiting").After(100*time.Millisecond, "sent"),
		hfsm.State[*script.Log]("sent").Enter(func(_ *script.Log, c *core.Context) {
			agent.SendAfter(c, time.Second, recipient.ID(), numbered.With(3))
			agent.SendAfter(c, time.Millisecond, recipient.ID(), numbered.With(2))
			agent.Send(c, recipient.ID(), numbered.With(1))
		}),
	))
	crowd.step(2)
	assert.Equal(t, "1@1s 2@1s 3@1.1s", recipient.Value().Take())
}

func TestADelayedMessageDoesNotOvertakeAnUndelayedOne(t *testing.T) {
	crowd := newLogCrowd(t)
	recipient, other := crowd.add(logEvents), crowd.add(logEvents)
	sender := crowd.add(on(ping, func(_ *script.Log, c *core.Context) {
		agent.Send(c, other.ID(), tic)
		agent.Send(c, recipient.ID(), tic)
		agent.SendAfter(c, time.Millisecond, recipient.ID(), tac)
	}))
	crowd.sendAfter(100*time.Millisecond, sender.ID(), ping)
	crowd.step(1)
	assert.Equal(t, "tic@100ms tac@101ms", recipient.Value().Take())
	assert.Empty(t, other.Value().Take())
	crowd.step(1)
	assert.Empty(t, recipient.Value().Take())
	assert.Equal(t, "tic@1s", other.Value().Take())
}

func TestAnEndlessChainOfDelayedMessagesIsACycleError(t *testing.T) {
	crowd := newLogCrowd(t)
	member := crowd.add(on(ping, func(_ *script.Log, c *core.Context) { agent.SendAfter(c, 1, c.Self(), ping) }))
	require.NoError(t, crowd.Send(member.ID(), ping))
	err := crowd.faults()
	require.ErrorIs(t, err, core.ErrCycle)
	require.ErrorContains(t, err, `"ping"`)
}
