package snapshot_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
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

func logged(name string, behaviors ...behavior) hfsm.Def[log] {
	return hfsm.State(name, behaviors...).Enter(script.Hook(name + ":enter")).Exit(script.Hook(name + ":exit"))
}

func TestTimeoutGoesOnFromWhereItWasWithNoEntryHook(t *testing.T) {
	root := hfsm.New(logged("stunned").After(5*time.Second, "well"), logged("well"))
	run := script.Spawn(t, root)
	run.Expect("stunned:enter", "")
	resume(t, root, save(t, run)).Expect("", "", "stunned:exit well:enter")
}

func TestHistoryIsRemembered(t *testing.T) {
	root := hfsm.New(
		hfsm.Compound("patrol", logged("first").On(poke, "second"), logged("second")).History("back").On(shove, "fight"),
		logged("fight").On(shove, "back"),
	)
	run := script.Spawn(t, root)
	run.Tell(poke)
	run.Tell(shove)
	require.Equal(t, "fight:exit second:enter", resume(t, root, save(t, run)).Tell(shove))
}

func TestTimersThatAreDueTogetherKeepTheirOrder(t *testing.T) {
	region := func(name string, start core.Event) hfsm.Def[log] {
		return hfsm.Compound(name, hfsm.State[log]("idle").On(start, "set"), hfsm.State[log]("set").After(time.Second).Do(script.Hook(name)))
	}
	root := hfsm.New(hfsm.Parallel("both", region("a", poke), region("b", shove)))
	for want, events := range map[string][]core.Event{"a b": {poke, shove}, "b a": {shove, poke}} {
		run := script.Spawn(t, root)
		run.Tell(events[0])
		run.Tell(events[1])
		resume(t, root, save(t, run)).Expect(want)
	}
}

func TestFinishedMachineStaysFinished(t *testing.T) {
	root := hfsm.New(logged("alive").Always("dead"), hfsm.Final[log]("dead", core.Failure))
	run := script.Spawn(t, root)
	run.Step()
	restored := resume(t, root, save(t, run))
	restored.Expect("")
	require.Equal(t, core.Failure, restored.Status())
	require.Equal(t, []string{"dead"}, restored.States())
}

func TestOpenTicketIsAskedAgain(t *testing.T) {
	var tickets []core.Ticket[string]
	root := core.Await("path",
		func(_ log, _ *core.Context, ticket core.Ticket[string]) { tickets = append(tickets, ticket) },
		func(l log, _ *core.Context, answer string) { l.Add(answer) })
	run := script.Spawn(t, root)
	run.Step()
	_, err := snapshot.Restore(run.Agent, save(t, run))
	require.NoError(t, err)
	require.True(t, tickets[0].Cancelled())
	run.Step()
	require.True(t, tickets[1].Answer("north"))
	run.Expect("north")
}

func TestRestoringIntoARunningAgentRunsNoHook(t *testing.T) {
	run := script.Spawn(t, bt.Sequence(script.Task("a", "RS"), runs("b")))
	run.Step()
	data := save(t, run)
	run.Step()
	var notes int
	run.Observe(func(core.Note) { notes++ })
	_, err := snapshot.Restore(run.Agent, data)
	require.NoError(t, err)
	require.Empty(t, run.Value().Take())
	notes = 0
	run.Expect("a:S a:success b:start b:R")
	require.Positive(t, notes)
}

func TestSavingAndRestoringFromAHookAreRefused(t *testing.T) {
	var run script.Run
	var data []byte
	var saveErr, restoreErr error
	run = script.Spawn(t, bt.Do("save", func(log, *core.Context) {
		_, saveErr = snapshot.Save(run)
		_, restoreErr = snapshot.Restore(run.Agent, data)
	}))
	data = save(t, run)
	run.Step()
	require.ErrorIs(t, saveErr, agent.ErrBusy)
	require.ErrorIs(t, restoreErr, agent.ErrBusy)
}

func holding[S any](value S) behavior {
	return bt.Named("hunt", bt.Sequence(bt.Stateful("aim", func(_ log, _ *core.Context, state *S) core.Status {
		*state = value
		return core.Running
	})))
}

func TestUnsavableStateIsAnErrorThatNamesTheNode(t *testing.T) {
	type loop []loop
	cycle := make(loop, 2)
	cycle[0], cycle[1] = cycle, cycle
	for want, root := range map[string]behavior{
		"*snapshot_test.friend": holding(struct{ prey []*friend }{[]*friend{robin}}),
		"func()":                holding(func() {}),
		"chan int":              holding(make(chan int)),
		"error":                 holding(map[int]error{1: os.ErrClosed}),
		"contains itself":       holding(cycle),
		"zone offset":           holding(time.Unix(0, 0).In(time.FixedZone("", -60))),
	} {
		run := script.Spawn(t, root)
		run.Step()
		_, err := snapshot.Save(run)
		require.ErrorIs(t, err, snapshot.ErrUnsavable)
		require.ErrorContains(t, err, want)
		var place *core.Error
		require.ErrorAs(t, err, &place)
		require.Equal(t, "hunt/aim", place.Node.ID())
	}
}

func TestUnsavablePayloadIsAnErrorThatNamesTheEvent(t *testing.T) {
	greeting := core.NewEventOf[*friend]("greeting")
	root := hfsm.New(logged("busy").Defer(greeting).On(poke, "free"), logged("free").On(greeting).Do(func(l log, c *core.Context) {
		f, _ := greeting.Payload(c)
		require.Same(t, robin, f)
		l.Add("greeted")
	}))
	run := script.Spawn(t, root)
	run.Tell(greeting.With(robin))
	_, err := snapshot.Save(run)
	require.ErrorContains(t, err, `kept events: the payload of "greeting"`)

	data := save(t, run, friends)
	_, err = snapshot.Restore(spawn(root), data)
	require.ErrorIs(t, err, snapshot.ErrMismatch)
	require.ErrorContains(t, err, "snapshot.Refer")
	gone := snapshot.Refer(func(*friend) string { return "" }, func(string) (*friend, error) { return nil, os.ErrNotExist })
	_, err = snapshot.Restore(spawn(root), data, gone)
	require.ErrorIs(t, err, os.ErrNotExist)
	empty := snapshot.Refer[*friend, string](nil, nil)
	_, err = snapshot.Save(run, empty)
	require.ErrorIs(t, err, snapshot.ErrUnsavable)
	require.ErrorContains(t, err, "the save function of the Refer for *snapshot_test.friend is nil")
	_, err = snapshot.Restore(spawn(root), data, empty)
	require.ErrorIs(t, err, snapshot.ErrMismatch)
	require.ErrorContains(t, err, "the load function of its Refer is nil")
	require.Equal(t, "busy:exit free:enter greeted", resume(t, root, data, friends).Tell(poke))
}

func TestDamagedSnapshotsAreRefusedWithTheirCause(t *testing.T) {
	run := script.Spawn(t, bt.Timeout(time.Hour, runs("walk")))
	run.Step()
	data := save(t, run)
	run.Step()
	before := save(t, run)
	requireRefused := func(data []byte, causes ...error) {
		t.Helper()
		_, err := snapshot.Restore(run.Agent, data)
		require.True(t, slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) }), "%v", err)
		require.Equal(t, before, save(t, run))
		require.Empty(t, run.Value().Take())
	}
	for i := range data {
		requireRefused(data[:i], snapshot.ErrTruncated)
		flipped := slices.Clone(data)
		flipped[i] ^= 0x10
		requireRefused(flipped, snapshot.ErrForeign, snapshot.ErrCorrupt, snapshot.ErrTruncated)
	}
	requireRefused(append(slices.Clone(data), 0), snapshot.ErrCorrupt)
	requireRefused([]byte(`{"health": 3}`), snapshot.ErrForeign)
	requireRefused(reseal(bytes.Replace(data, []byte("snapshot\x02"), []byte("snapshot\x03"), 1)), snapshot.ErrVersion)
	requireRefused(save(t, newTeam(t)), snapshot.ErrMismatch)
	w := newTown(t)
	requireRefused(w.save(t, w.populate(t)), snapshot.ErrMismatch)
}

func TestAgentsGetBackIntoTheirTeamsUnnoticed(t *testing.T) {
	root := blackboard.With[log](hfsm.New(logged("watch").On(shove).Do(script.Hook("changed"))), stock)
	team, run := newTeam(t), script.Spawn(t, root)
	require.NoError(t, errors.Join(team.Join(run), stock.Set(team, 3)))
	run.Step()
	_, err := snapshot.Save(run)
	require.ErrorIs(t, err, snapshot.ErrUnsavable)
	require.ErrorContains(t, err, `key "stock" is shared with a team`)
	data := save(t, run, snapshot.Team("store", team))
	_, err = snapshot.Restore(spawn(root), data)
	require.ErrorContains(t, err, `in the team "store"`)

	again := newTeam(t)
	_, err = snapshot.RestoreTeam(again, save(t, team))
	require.NoError(t, err)
	member, loner := resume(t, root, data, snapshot.Team("store", again)), resume(t, root, data, snapshot.Team("store", nil))
	require.Equal(t, run.Hash(), member.Hash())
	member.Expect("")
	require.NoError(t, stock.Set(again, 4))
	member.Expect("changed")
	loner.Expect("")
}

func TestWaitingEventsAreHandledAfterRestoring(t *testing.T) {
	bell := blackboard.NewKey[int]("bell").Notify(poke)
	root := blackboard.With[log](hfsm.New(logged("deaf").On(poke).Do(script.Hook("rung"))), bell)
	run := script.Spawn(t, root)
	run.Step()
	require.NoError(t, bell.Set(run, 1))
	resume(t, root, save(t, run)).Expect("rung", "")
}

func TestWriteFileReplacesAFileWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "save")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o640))
	opened, err := os.Stat(path)
	require.NoError(t, err)

	require.NoError(t, snapshot.WriteFile(path, []byte("new")))
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, "new", string(data))
	if replaced, err := os.Stat(path); runtime.GOOS != "windows" {
		require.NoError(t, err)
		require.False(t, os.SameFile(opened, replaced), "the file was written in place")
		require.Equal(t, opened.Mode(), replaced.Mode())
	}

	require.NoError(t, os.Mkdir(filepath.Join(dir, "folder"), 0o755))
	require.Error(t, snapshot.WriteFile(filepath.Join(dir, "folder"), data))
	require.ErrorIs(t, snapshot.WriteFile(filepath.Join(dir, "missing", "save"), data), os.ErrNotExist)
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, left, 2, "a temporary file was left")
}
