package agent_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
)

var (
	ping     = core.NewEvent("ping")
	numbered = core.NewEventOf[int]("numbered")
)

// on is a behavior that does nothing but react to an event.
func on[T any](event core.Trigger, react func(T, *core.Context)) core.Behavior[T] {
	return hfsm.New(hfsm.State[T]("listening").On(event).Do(react))
}

// logEvents sleeps, and logs each event as "name@time", or a numbered one as "number@time".
var logEvents = core.Define("log", "", func(*core.Builder) core.Logic[*script.Log] {
	return core.Logic[*script.Log]{
		Tick: func(*script.Log, *core.Context) core.Status { return core.Running },
		Idle: func(*core.Context) bool { return true },
		Handle: func(l *script.Log, c *core.Context, e core.Event) bool {
			name := e.String()
			if n, ok := numbered.Payload(c); ok {
				name = fmt.Sprint(n)
			}
			l.Add(fmt.Sprint(name, "@", c.Now()))
			return true
		},
	}
})

func TestDelayedMessagesArriveOnceInDueOrder(t *testing.T) {
	crowd := newLogCrowd(t)
	to := crowd.add(logEvents)
	crowd.add(firstTick(func(_ *script.Log, c *core.Context) {
		for i, seconds := range []time.Duration{5, 2, 9, 2, 0} {
			agent.SendAfter(c, seconds*time.Second, to.ID(), numbered.With(i))
		}
		agent.Send(c, to.ID(), ping)
	}))
	crowd.step(1)
	assert.Empty(t, to.Value().Take())
	require.NoError(t, crowd.Tick(time.Minute))
	crowd.step(1)
	assert.Equal(t, "4@1s ping@1s 1@3s 3@3s 0@6s 2@10s", to.Value().Take())
}

func TestMessagesArriveAsASortedListSays(t *testing.T) {
	type sent struct {
		due     time.Duration
		number  int
		receipt agent.Receipt
	}
	script.Check(t, 100, func(r *rapid.T) {
		crowd := newLogCrowd(t)
		to := crowd.add(logEvents)
		require.NoError(r, to.TickEvery(rapid.IntRange(1, 5).Draw(r, "tick interval")))
		var waiting, all []sent
		seconds := func(most int) time.Duration { return time.Duration(rapid.IntRange(0, most).Draw(r, "s")) * time.Second }
		r.Repeat(map[string]func(*rapid.T){
			"send": func(r *rapid.T) {
				for range rapid.IntRange(1, 20).Draw(r, "messages") {
					delay := seconds(30)
					receipt, err := crowd.SendAfter(delay, to.ID(), numbered.With(len(all)))
					require.NoError(r, err)
					all = append(all, sent{crowd.Now() + delay, len(all), receipt})
					waiting = append(waiting, all[len(all)-1])
				}
			},
			"cancel": func(r *rapid.T) {
				if len(all) == 0 {
					r.Skip()
				}
				s := rapid.SampledFrom(all).Draw(r, "message")
				require.Equal(r, slices.Contains(waiting, s), crowd.Cancel(s.receipt))
				waiting = slices.DeleteFunc(waiting, func(w sent) bool { return w == s })
			},
			"tick": func(r *rapid.T) {
				require.NoError(r, crowd.Tick(seconds(6)))
				slices.SortStableFunc(waiting, func(a, b sent) int { return cmp.Compare(a.due, b.due) })
				var want []string
				for ; len(waiting) > 0 && waiting[0].due <= crowd.Now(); waiting = waiting[1:] {
					want = append(want, fmt.Sprint(waiting[0].number, "@", waiting[0].due))
				}
				require.Equal(r, strings.Join(want, " "), to.Value().Take())
			},
		})
	})
}

func TestMessagesAndTimersKeepTheirOrderUnderALongStep(t *testing.T) {
	crowd := newLogCrowd(t)
	m := crowd.add(bt.Sequence(bt.Succeed(bt.Timeout(5*time.Second, logEvents)), logDelta))
	crowd.step(1)
	for _, delay := range []time.Duration{4 * time.Second, 6 * time.Second} {
		_, err := crowd.SendAfter(delay, m.ID(), ping)
		require.NoError(t, err)
	}
	require.NoError(t, crowd.Tick(time.Minute))
	// The second message finds the timeout over: the next action has had a catch-up tick.
	assert.Equal(t, "ping@5s 0s 1m0s", m.Value().Take())
	assert.Equal(t, crowd.Now(), m.Context().Now())
}

func TestAHookCancelsItsMessage(t *testing.T) {
	crowd := newLogCrowd(t)
	to := crowd.add(logEvents)
	crowd.addMany(300, bt.Stateful("bluff", func(_ *script.Log, c *core.Context, receipt *agent.Receipt) core.Status {
		agent.Cancel(c, *receipt)
		agent.Cancel(c, agent.SendAfter(c, 0, to.ID(), ping))
		*receipt = agent.SendAfter(c, 2*time.Second, to.ID(), ping)
		return core.Running
	}))
	crowd.step(5)
	assert.Empty(t, to.Value().Take())
	require.NoError(t, crowd.Tick(2*time.Second))
	assert.Equal(t, 300, strings.Count(to.Value().Take(), "ping@7s"))
}

func TestAMessageForAnAgentThatIsGoneIsReportedAndMissesItsHeir(t *testing.T) {
	crowd := newLogCrowd(t)
	old := crowd.add(logEvents)
	sender := crowd.add(firstTick(func(_ *script.Log, c *core.Context) { agent.Send(c, old.ID(), ping) }))
	crowd.step(1)
	require.NoError(t, crowd.Remove(old.ID()))
	heir := crowd.Spawn(old.Brain(), new(script.Log))

	err := crowd.faults()
	require.ErrorIs(t, err, core.ErrGone)
	require.EqualError(t, err, fmt.Sprintf(`agent %d: sending "ping" to 1: the agent is gone`, sender.ID()))
	assert.Empty(t, heir.Value().Take())

	for _, nobody := range []core.ID{0, 1000, 1<<63 - 1} {
		require.NoError(t, crowd.Send(nobody, ping))
		require.ErrorIs(t, crowd.faults(), core.ErrGone)
	}
}

func TestAFullMailboxIsReported(t *testing.T) {
	crowd := newLogCrowd(t)
	to := crowd.add(logEvents)
	for range 2 {
		for range 4096 + 150 {
			require.NoError(t, crowd.Send(to.ID(), ping))
		}
		err := crowd.faults()
		require.ErrorIs(t, err, core.ErrMailboxFull)
		require.ErrorContains(t, err, "and 50 more")
		assert.Len(t, err.Faults, 100)
		assert.Equal(t, 4096, strings.Count(to.Value().Take(), "ping"))
	}
}

func TestAReportOfAnUndeliveredMessageCanForwardIt(t *testing.T) {
	crowd := newLogCrowd(t)
	office := crowd.add(logEvents)
	crowd.OnUndelivered(func(_, _ core.ID, message core.Message, _ error) {
		assert.NoError(t, crowd.Send(office.ID(), message))
	})
	require.NoError(t, crowd.Send(99, numbered.With(7)))
	crowd.step(2)
	assert.Equal(t, "7@1s", office.Value().Take())
}

func TestABroadcastReachesThePresentMembersButItsSender(t *testing.T) {
	crowd, group := newLogCrowd(t), agent.Group("all")
	members := crowd.addMany(600, logEvents)
	for _, m := range slices.Concat(members, members) {
		require.NoError(t, m.Join(agent.Group(fmt.Sprint("squad ", m.ID()%7))))
		require.NoError(t, m.Join(group))
	}
	agent.Send(members[0].Context(), group, ping)
	require.NoError(t, members[1].Leave(group))
	require.NoError(t, members[599].Leave(group))
	require.NoError(t, crowd.Remove(members[2].ID()))
	members[2] = crowd.Spawn(members[2].Brain(), new(script.Log))
	require.NoError(t, crowd.Send(agent.Group("empty"), ping))
	crowd.step(1)
	for i, m := range members {
		want := "ping@0s"
		if i <= 2 || i == 599 {
			want = ""
		}
		require.Equal(t, want, m.Value().Take(), "member %d", i)
	}
}

func TestPostsFromManyGoroutinesArriveOnceAndInEachOnesOrder(t *testing.T) {
	const posters, posts = 4, 1000
	crowd := agent.NewCrowd[*[]int]()
	crowd.SetWorkers(2)
	brain := agent.MustCompile(on(numbered, func(got *[]int, c *core.Context) {
		n, _ := numbered.Payload(c)
		*got = append(*got, n)
	}))
	var want []int
	for n := range posts {
		want = append(want, n)
	}
	var posting sync.WaitGroup
	for range posters {
		to := crowd.Spawn(brain, new([]int)).ID()
		posting.Go(func() {
			for _, n := range want {
				assert.NoError(t, crowd.Post(to, numbered.With(n)))
			}
		})
	}
	pass(crowd, 1000)
	posting.Wait()
	pass(crowd, 1)
	for m := range crowd.All() {
		assert.Equal(t, want, *m.Value())
	}
}

func TestPostsAreBounded(t *testing.T) {
	crowd, nobody := newLogCrowd(t), agent.Group("nobody")
	for range 65_536 {
		require.NoError(t, crowd.Post(nobody, ping))
	}
	require.ErrorIs(t, crowd.Post(nobody, ping), core.ErrMailboxFull)
	crowd.step(1)
	require.NoError(t, crowd.Post(nobody, ping))
}
