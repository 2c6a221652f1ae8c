package snapshot_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
)

// newAwait returns a leaf that logs "ask" and its answer, and the tickets that it has issued.
func newAwait() (behavior, *[]core.Ticket[string]) {
	tickets := new([]core.Ticket[string])
	return core.Await("path",
		func(l log, _ *core.Context, ticket core.Ticket[string]) {
			l.Add("ask")
			*tickets = append(*tickets, ticket)
		},
		func(l log, _ *core.Context, answer string) { l.Add("answer=" + answer) }), tickets
}

func TestAnswersAndRefusalsAreSaved(t *testing.T) {
	for expected, settle := range map[string]func(core.Ticket[string]) bool{
		"answer=north": func(ticket core.Ticket[string]) bool { return ticket.Answer("north") },
		"answer=":      func(ticket core.Ticket[string]) bool { return ticket.Answer("") },
		"refused":      core.Ticket[string].Refuse,
	} {
		await, tickets := newAwait()
		root := bt.Selector(bt.Lazy(await), newAction("refused"))
		run := script.Spawn(t, root)
		run.Expect("ask")
		hash := run.Hash()
		require.True(t, settle((*tickets)[0]))

		restored := resume(t, root, save(t, run))
		require.Equal(t, hash, run.Hash())
		require.Equal(t, hash, restored.Hash())
		resume(t, root, save(t, restored)).Expect(expected, "ask")
		run.Expect(expected, "ask")
	}
}

func TestAnUnsavableAnswerIsRequestedAgain(t *testing.T) {
	type route struct {
		Arrival core.Event // its name is numbered before Length fails
		Length  *int
	}
	var ticket core.Ticket[route]
	fixups := blackboard.NewKey[core.Event]("arrival")
	root := bt.Parallel(
		core.Await("path", func(l log, _ *core.Context, open core.Ticket[route]) {
			l.Add("ask")
			ticket = open
		}, func(l log, _ *core.Context, _ route) { l.Add("use") }),
		blackboard.Local(bt.Sequence(bt.Set[log](fixups, blackboard.Const(shove)), bt.Action("idle", func(log, *core.Context) core.Status { return core.Running })), fixups),
	)
	run := script.Spawn(t, root)
	run.Expect("ask")
	expected := save(t, run)
	require.True(t, ticket.Answer(route{shove, new(3)}))
	require.Equal(t, expected, save(t, run))
	resume(t, root, save(t, run)).Expect("ask")

	refer := snapshot.Refer(func(length *int) int { return *length }, func(length int) (*int, error) { return &length, nil })
	resume(t, root, save(t, run, refer), refer).Expect("use")
	run.Expect("use")
}

func TestRollbackRunsNoHooks(t *testing.T) {
	await, tickets := newAwait()
	brain := agent.MustCompile(blackboard.With[log](hfsm.New(
		logged("joining").After(time.Millisecond, "idle"), logged("idle").On(shove, "busy"), logged("busy", bt.Lazy(await), runs("work")),
	), stock))
	team, crowd := newTeam(t), agent.NewCrowd[log]()
	standalone, member := brain.Spawn(new(script.Log)), crowd.Spawn(brain, new(script.Log))
	tick := func() {
		_, err := standalone.Tick(time.Second)
		require.NoError(t, errors.Join(err, crowd.Tick(time.Second)))
	}
	require.NoError(t, errors.Join(team.Join(standalone), team.Join(member)))
	tick()
	named := snapshot.Team("store", team)
	teamData, agents := save(t, team), []snapshot.Agent[log]{standalone, member}
	data := [][]byte{save(t, standalone, named), save(t, member, named)}
	for i := range 3 {
		standalone.Value().Take()
		member.Value().Take()
		require.NoError(t, stock.Set(team, i+1))
		tick()
		_, err := snapshot.RestoreTeam(team, teamData)
		require.NoError(t, err)
		for j, a := range agents {
			changes, err := snapshot.Restore(a, data[j], named)
			require.NoError(t, err)
			require.Zero(t, changes)
			require.Equal(t, "idle:exit busy:enter work:start ask work:R", a.Value().Take())
			require.Equal(t, data[j], save(t, a, named))
		}
	}
	require.Len(t, *tickets, 6)
	for _, ticket := range *tickets {
		require.True(t, ticket.Cancelled())
	}
}

func TestRestoreWakesASleepingMember(t *testing.T) {
	crowd := agent.NewCrowd[log]()
	member := crowd.Spawn(agent.MustCompile(bt.Sequence(bt.RepeatN(2, newAction("work")), newWait(99))), new(script.Log))
	require.NoError(t, crowd.Tick(time.Second))
	data := save(t, member)
	for range 4 {
		require.NoError(t, crowd.Tick(time.Second))
	}
	require.True(t, member.Asleep())
	member.Value().Take()

	_, err := snapshot.Restore(member, data)
	require.NoError(t, errors.Join(err, crowd.Tick(time.Second)))
	require.Equal(t, "work", member.Value().Take())
	require.Equal(t, 2*time.Second, member.Context().Now())
}

func TestRestoreRejectsAHaltedMember(t *testing.T) {
	crowd := agent.NewCrowd[log]()
	member := crowd.Spawn(agent.MustCompile(bt.Do("panic", func(log, *core.Context) { panic("broken") })), new(script.Log))
	data := save(t, member)
	require.Error(t, crowd.Tick(time.Second))
	_, err := snapshot.Restore(member, data)
	require.ErrorContains(t, err, "halted by a panic")
}

func TestCrowdRollbackRunsNoHooks(t *testing.T) {
	await, tickets := newAwait()
	brains := snapshot.Brains[log]{"guard": agent.MustCompile(blackboard.With[log](hfsm.New(logged("busy", await)), stock))}
	l, team, crowd := new(script.Log), newTeam(t), agent.NewCrowd[log]()
	options := []snapshot.Option{
		snapshot.Team("store", team), snapshot.Refer(func(log) bool { return true }, func(bool) (log, error) { return l, nil }),
	}
	require.NoError(t, errors.Join(team.Join(crowd.Spawn(brains["guard"], l)), crowd.Tick(time.Second)))
	data, err := snapshot.SaveCrowd(crowd, brains, options...)
	require.NoError(t, err)

	for member := range crowd.All() {
		require.NoError(t, crowd.Release(member.ID()))
	}
	crowd, _, err = snapshot.RestoreCrowd(data, brains, options...)
	require.NoError(t, errors.Join(err, crowd.Tick(time.Second)))
	require.Equal(t, "busy:enter ask ask", l.Take())
	require.True(t, (*tickets)[0].Cancelled())
}
