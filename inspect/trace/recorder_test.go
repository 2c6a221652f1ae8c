package trace_test

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/inspect/internal/sample"
	"github.com/wits-go/wits/inspect/trace"
	"github.com/wits-go/wits/internal/testutil/randombrain"
	"github.com/wits-go/wits/internal/testutil/script"
)

type guard = sample.Guard

func frame(t testing.TB, recording *trace.Trace, name string, tick int) trace.Frame {
	f, ok := recording.Track(name).At(tick)
	require.True(t, ok)
	return f
}

func TestFramesMatchTheAgentAndRecordingChangesNothing(t *testing.T) {
	script.Check(t, 150, func(t *rapid.T) {
		brain := agent.MustCompile(randombrain.Draw(t, 3))
		watched, twin := brain.Spawn(new(script.Log)), brain.Spawn(new(script.Log))
		watched.Seed(1)
		twin.Seed(1)
		var file bytes.Buffer
		var want []string
		recorder, from := trace.NewRecorder(&file), rapid.IntRange(0, 5).Draw(t, "from")
		for i := range 20 {
			if i == from {
				recorder.Add("a", watched)
			}
			event := rapid.SampledFrom(randombrain.Events).Draw(t, "event")
			for _, a := range []*agent.Agent[*script.Log]{watched, twin} {
				_ = a.Send(event)
				_, _ = a.Tick(step)
			}
			require.NoError(t, recorder.Capture())
			require.Equal(t, twin.Value().Take(), watched.Value().Take())
			want = append(want, fmt.Sprint(twin.Hash(), twin.Status(), twin.Active(), goals.StackOf(twin)))
		}
		recording, err := trace.Read(&file)
		require.NoError(t, err)
		for i := range want {
			f, ok := recording.Track("a").At(i)
			if require.Equal(t, i >= from, ok); ok {
				require.Equal(t, want[i], fmt.Sprint(f.Hash, f.Status, f.Active, f.Stack))
			}
		}
	})
}

func TestEveryWindowIsWholeFromItsFirstTick(t *testing.T) {
	whole := read(t, recorded(t))
	for window := 1; window <= whole.End; window++ {
		recorder := trace.NewFlightRecorder(window)
		play(t, recorder)
		want := dump(whole, whole.End-window, whole.End)
		for _, kept := range []*trace.Trace{recorder.Trace(), read(t, written(t, recorder.Trace()))} {
			require.Equal(t, want, dump(kept, kept.First, kept.End), "a window of %d", window)
		}
	}
}

func TestAFlightRecorderStopsGrowing(t *testing.T) {
	recorder, brain := trace.NewFlightRecorder(50), agent.MustCompile(sample.Hybrid())
	a := brain.Spawn(&guard{Health: 1})
	recorder.Add("a", a)
	heapAfter := func(ticks int) int64 {
		for i := range ticks {
			recorder.Remove(fmt.Sprint(i - 1))
			recorder.Add(fmt.Sprint(i), brain.Spawn(&guard{}))
			tick(t, recorder, a)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	warm := heapAfter(500)
	assert.Less(t, heapAfter(5000)-warm, int64(100_000))
	assert.Len(t, recorder.Trace().Tracks, 51)
}

func TestATraceIsNotChangedByLaterTicks(t *testing.T) {
	recorder, a := trace.NewFlightRecorder(3), agent.MustCompile(sample.Hybrid()).Spawn(&guard{Health: 1})
	recorder.Add("a", a)
	tick(t, recorder, a)
	early := recorder.Trace()
	want, got := dump(early, 0, 1), make(chan string)
	go func() { got <- dump(early, 0, 1) }()
	for range 20 {
		tick(t, recorder, a)
	}
	assert.Equal(t, want, <-got)
	assert.Equal(t, want, dump(early, 0, 1))
}

func TestAConditionComesWithTheValuesThatItSaw(t *testing.T) {
	item, two := blackboard.NewKey[int]("item"), blackboard.Const(2)
	pick := bt.Selector(bt.Sequence(blackboard.Equal[*guard](item, sample.Ammo), sample.Forever("use")),
		bt.Sequence(bt.Set[*guard](sample.Ammo, two), sample.Forever("wait")))
	a := agent.MustCompile(blackboard.With(goals.ForEach("each", func(*guard) []int { return []int{7, 8} }, item, pick), sample.Ammo)).Spawn(&guard{})
	recorder := trace.NewFlightRecorder(1)
	recorder.Add("a", a)
	tick(t, recorder, a)

	f := frame(t, recorder.Trace(), "a", 0)
	assert.Contains(t, fmt.Sprint(f.Notes), "read {item} == {ammo} item 7 100ms read {item} == {ammo} ammo 0 100ms checked {item} == {ammo} failure")
	require.Len(t, f.Board, 2)
	assert.Equal(t, []string{"ammo", "2", "item", "7"}, []string{f.Board[0].Key.Name, f.Board[0].Text, f.Board[1].Key.Name, f.Board[1].Text})
	assert.Equal(t, "each\n  selector: 7\n    wait\n  selector: 8 (pending)\n", f.Stack.String())
}

func TestAnObserverSetAfterAddDoesNotStopTheRecording(t *testing.T) {
	a, noteCount := brain.Spawn(&Miner{}), 0
	first, second := trace.NewFlightRecorder(9), trace.NewFlightRecorder(9)
	first.Add("a", a)
	second.Add("a", a)
	a.Observe(func(core.Note) { noteCount++ })
	tick(t, second, a)
	require.NoError(t, first.Capture())
	require.Positive(t, noteCount)
	assert.Len(t, frame(t, first.Trace(), "a", 0).Notes, noteCount)
	assert.Len(t, frame(t, second.Trace(), "a", 0).Notes, noteCount)

	a.Observe(nil)
	tick(t, second, a)
	assert.NotEmpty(t, frame(t, second.Trace(), "a", 1).Notes)
	first.Remove("a")
	second.Remove("a")
	assert.False(t, a.Context().Observed())
}

func TestObserversAndRecordersShareAnAgent(t *testing.T) {
	a, heard := brain.Spawn(&Miner{}), 0
	a.Observe(func(core.Note) { heard++ })
	first, second := trace.NewFlightRecorder(9), trace.NewFlightRecorder(9)
	first.Add("a", a)
	second.Add("a", a)
	first.Remove("a")
	tick(t, second, a)
	assert.Len(t, frame(t, second.Trace(), "a", 0).Notes, heard)

	second.Remove("a")
	before := heard
	tick(t, second, a)
	assert.Greater(t, heard, before)

	alone := brain.Spawn(&Miner{})
	first.Add("b", alone)
	second.Add("b", alone)
	require.NoError(t, errors.Join(first.Close(), second.Close()))
	assert.False(t, alone.Context().Observed())
}

func TestMembersOfACrowdAreRecordedUntilTheyLeave(t *testing.T) {
	crowd, hybrid := agent.NewCrowd[*guard](), agent.MustCompile(sample.Hybrid())
	crowd.SetWorkers(4)
	recorder := trace.NewFlightRecorder(9)
	var watched agent.Member[*guard]
	for i := range 2000 {
		if m := crowd.Spawn(hybrid, &guard{Health: 1}); i%500 == 0 {
			watched = m
			recorder.Add(fmt.Sprint(i), m)
		}
	}
	caller := agent.MustCompile(bt.Do("call", func(_ *guard, c *core.Context) { agent.Send(c, watched.ID(), sample.Alarm) }))
	sender := crowd.Spawn(caller, &guard{})
	for i := range 5 {
		if i == 2 {
			require.NoError(t, errors.Join(crowd.Remove(sender.ID()), crowd.Remove(watched.ID())))
			crowd.OnUndelivered(func(_, _ core.ID, _ core.Message, _ error) {})
			assert.False(t, crowd.Spawn(hybrid, &guard{}).Context().Observed())
		}
		require.NoError(t, errors.Join(crowd.Tick(step), recorder.Capture()))
	}
	recording := recorder.Trace()
	assert.Equal(t, 5, recording.Track("0").End)
	assert.Equal(t, 3, recording.Track("1500").End)
	assert.Equal(t, sender.ID(), frame(t, recording, "1500", 1).Notes[0].Sender)
	last := frame(t, recording, "1500", 2)
	assert.Equal(t, core.Aborted, last.Status)
	assert.Contains(t, fmt.Sprint(last.Notes), "stopped walk aborted")
}

func TestATrackGoesOnThroughAReload(t *testing.T) {
	before := agent.MustCompile(bt.Named("day", bt.Sequence(sample.Lasting("eat", 2), sample.Forever("walk"))))
	after := agent.MustCompile(bt.Named("day", bt.Sequence(sample.Lasting("wash", 1), sample.Lasting("eat", 2), sample.Forever("walk"))))
	var file bytes.Buffer
	recorder, a, crowd := trace.NewRecorder(&file), before.Spawn(&guard{}), agent.NewCrowd[*guard]()
	recorder.Add("alone", a)
	recorder.Add("member", crowd.Spawn(before, &guard{}))
	for i := range 3 {
		_, err := a.Tick(step)
		require.NoError(t, errors.Join(err, crowd.Tick(step)))
		if i == 1 {
			a, _, err = a.Reload(after)
			require.NoError(t, err)
			recorder.Add("alone", a)
			_, err = crowd.Reload(before, after)
			require.NoError(t, err)
		}
		require.NoError(t, recorder.Capture())
	}
	require.NoError(t, recorder.Close())
	assert.False(t, a.Context().Observed())
	for _, name := range []string{"alone", "member"} {
		recording := read(t, file.Bytes())
		assert.Len(t, frame(t, recording, name, 0).Brain.Graph().Children, 2)
		assert.Len(t, frame(t, recording, name, 1).Brain.Graph().Children, 3)
		assert.Contains(t, fmt.Sprint(frame(t, recording, name, 1).Notes), "stopped eat success 200ms started walk")
		assert.Contains(t, fmt.Sprint(frame(t, recording, name, 2).Notes), "ticked")
	}
}

func TestClosingKeepsTheTickThatPanicked(t *testing.T) {
	a := agent.MustCompile(bt.Sequence(bt.Do("fine", func(*guard, *core.Context) {}), bt.Do("crash", func(*guard, *core.Context) { panic("oops") }))).Spawn(&guard{})
	var file bytes.Buffer
	recorder := trace.NewRecorder(&file)
	recorder.Add("a", a)
	assert.Panics(t, func() { _, _ = a.Tick(step) })
	require.NoError(t, recorder.Close())
	notes := frame(t, read(t, file.Bytes()), "a", 0).Notes
	crash := notes[len(notes)-2] // the sequence stops last
	assert.Equal(t, "stopped crash aborted", fmt.Sprint(crash.Kind, " ", crash.Node, " ", crash.Status))
}

func TestNotesAreBoundedIfNobodyCaptures(t *testing.T) {
	a, recorder := brain.Spawn(&Miner{}), trace.NewFlightRecorder(1)
	recorder.Add("a", a)
	for range 30_000 {
		_, _ = a.Tick(step)
	}
	require.NoError(t, recorder.Capture())
	notes := frame(t, recorder.Trace(), "a", 0).Notes
	require.Len(t, notes, 65_536+1)
	assert.Contains(t, notes[65_536].Value, "dropped")
}

type fullDisk struct{ writes int }

var errFull = errors.New("the disk is full")

func (d *fullDisk) Write([]byte) (int, error) {
	d.writes++
	return 0, errFull
}

func TestAFailedWriteIsReportedAndEndsTheFile(t *testing.T) {
	var disk fullDisk
	recorder := trace.NewRecorder(&disk)
	require.ErrorIs(t, recorder.Capture(), errFull)
	require.ErrorIs(t, recorder.Capture(), errFull)
	require.ErrorIs(t, recorder.Close(), errFull)
	assert.Equal(t, 1, disk.writes)
}
