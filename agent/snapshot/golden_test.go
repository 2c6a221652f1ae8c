package snapshot_test

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/testutil/script"
)

// Each directory of testdata/golden holds what one release saved, and what the
// unbroken runs went on to log. Users have such files, so none is ever changed:
// when the bytes change, name a new directory here and run
//
//	go test ./agent/snapshot -run TestGoldenFilesAreWhatIsSavedToday -update
//
// which writes only missing files. Until a release has written that directory's
// format, delete the directory first to generate it again.
//
// A release that changes how brains run adds NAME.VERSION.txt beside an older log.
const current = "2"

var update = flag.Bool("update", false, "write the golden files that are missing")

// golden is a run that is saved in its course.
type golden struct {
	// saved plays up to the save, and restored loads it. Both also return the rest of the run.
	saved    func(*testing.T) ([]byte, func() string)
	restored func(*testing.T, []byte) func() string
}

var goldens = map[string]golden{
	"agent-early": agentAfter(1),
	"agent":       agentAfter(5),
	"crowd":       {savedVillage, restoredVillage},
	"waiting":     {savedWaiting, restoredWaiting},
	"team":        {savedTeam, restoredTeam},
}

func TestGoldenFilesAreWhatIsSavedToday(t *testing.T) {
	for name, g := range goldens {
		data, rest := g.saved(t)
		for suffix, got := range map[string][]byte{".cbor": data, ".txt": []byte(rest())} {
			path := filepath.Join("testdata", "golden", current, name+suffix)
			want, err := os.ReadFile(path)
			if *update && errors.Is(err, fs.ErrNotExist) {
				require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
				want, err = got, os.WriteFile(path, got, 0o644)
			}
			require.NoError(t, err)
			require.Equal(t, string(want), string(got), "%s: the format or a built-in slot has changed; see the constant current", path)
		}
		require.NoError(t, cbor.Wellformed(data))
	}
}

func goldenFiles(t testing.TB, pattern string) map[string][]byte {
	paths, err := filepath.Glob(filepath.Join("testdata", "golden", pattern))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	files := map[string][]byte{}
	for _, path := range paths {
		files[path], err = os.ReadFile(path)
		require.NoError(t, err)
	}
	return files
}

func TestGoldenFilesOfAllReleasesOpenWhole(t *testing.T) {
	logs := goldenFiles(t, "*/*.txt")
	for path, data := range goldenFiles(t, "*/*.cbor") {
		stem := strings.TrimSuffix(path, ".cbor")
		actual := goldens[filepath.Base(stem)].restored(t, data)()
		expected, rerecorded := logs[stem+"."+current+".txt"]
		if !rerecorded {
			expected = logs[stem+".txt"]
		}
		require.Equal(t, string(expected), actual, path)
		require.Subset(t, strings.Fields(actual), strings.Fields(string(logs[stem+".txt"])), "%s: all that the saved agent went on to do", path)
	}
}

func TestGoldenFilesHaveAValueInEveryKindOfSlot(t *testing.T) {
	filled := map[string]bool{}
	for _, data := range goldenFiles(t, "*/agent*.cbor") {
		noteSlots(filled, &bridge.Header(resume(t, allSlots(), data, friends).Context()).Root)
	}
	maps.DeleteFunc(filled, func(_ string, filled bool) bool { return filled })
	// These are in use only within a tick or an event.
	require.Equal(t, map[string]bool{"state machine: after mail": false, "state machine: leaving rest": false}, filled)
}

func noteSlots(filled map[string]bool, f *engine.Frame) {
	for _, slot := range f.Layout().Slots {
		if node := bridge.Node(slot.Owner); node != nil && slot.Lifetime != engine.External {
			name, _, _ := strings.Cut(node.Kind+": "+slot.Name, "#")
			filled[name] = filled[name] || !slot.Value(f).IsZero()
		}
		if list, ok := slot.Value(f).Interface().(engine.List); ok {
			for in := list.First; in != nil; in = in.Next {
				noteSlots(filled, &in.Frame)
			}
		}
	}
}

var friends = snapshot.Refer(
	func(f *friend) string { return f.name },
	func(name string) (*friend, error) {
		if name != robin.name {
			return nil, fmt.Errorf("nobody is called %q", name)
		}
		return robin, nil
	},
)

// liveThrough plays the given seconds of the golden agent's life.
func liveThrough(t *testing.T, run script.Run, from, until int) string {
	var lines []string
	for second := from; second < until; second++ {
		lines = append(lines, run.Step())
		for _, event := range map[int][]core.Signal{2: {shove}, 4: {parcel.With("cake"), poke}, 7: {shove}}[second] {
			lines = append(lines, run.Tell(event))
		}
		require.NoError(t, alert.Set(run, second >= 1 && second < 8))
	}
	return strings.Join(lines, "\n") + "\n"
}

func agentAfter(seconds int) golden {
	rest := func(t *testing.T, run script.Run) func() string {
		return func() string {
			value, err := sample.Get(run)
			require.NoError(t, err)
			require.Equal(t, sampleValue(), value)
			return liveThrough(t, run, seconds, 12) + run.Halt() + "\n"
		}
	}
	return golden{
		saved: func(t *testing.T) ([]byte, func() string) {
			run := script.Spawn(t, allSlots())
			require.NoError(t, sample.Set(run, sampleValue()))
			liveThrough(t, run, 0, seconds)
			return save(t, run, friends), rest(t, run)
		},
		restored: func(t *testing.T, data []byte) func() string { return rest(t, resume(t, allSlots(), data, friends)) },
	}
}

func newTeam(t require.TestingT) *blackboard.Team {
	team, err := blackboard.NewTeam(stock)
	require.NoError(t, err)
	return team
}

func stockOf(t *testing.T, board core.Agent) func() string {
	return func() string {
		n, err := stock.Get(board)
		require.NoError(t, err)
		return fmt.Sprintln("stock", n)
	}
}

func savedTeam(t *testing.T) ([]byte, func() string) {
	team := newTeam(t)
	require.NoError(t, stock.Set(team, 12))
	return save(t, team), stockOf(t, team)
}

func restoredTeam(t *testing.T, data []byte) func() string {
	team := newTeam(t)
	changes, err := snapshot.RestoreTeam(team, data)
	require.NoError(t, err)
	require.Zero(t, changes)
	return stockOf(t, team)
}

// town is what a game needs to save and restore the golden crowd.
type town struct {
	log     log
	brains  snapshot.Brains[*villager]
	team    *blackboard.Team
	options []snapshot.Option
}

func newTown(t require.TestingT) town {
	l, team := new(script.Log), newTeam(t)
	worker, sleeper := village(l)
	byValue := snapshot.Refer(func(v *villager) villager { return *v }, func(v villager) (*villager, error) { return &v, nil })
	return town{
		l, snapshot.Brains[*villager]{"worker": agent.MustCompile(worker), "sleeper": agent.MustCompile(sleeper)},
		team, []snapshot.Option{byValue, snapshot.Team("store", team)},
	}
}

func (w town) populate(t *testing.T) *agent.Crowd[*villager] {
	crowd := agent.NewCrowd[*villager]()
	crowd.SetBudget(2)
	for i, brain := range []string{"worker", "sleeper", "worker", "worker", "sleeper", "worker"} {
		member := crowd.Spawn(w.brains[brain], &villager{Number: i})
		require.NoError(t, errors.Join(member.TickEvery(1+i%3), member.Join(agent.Group(brain))))
		if i < 2 {
			require.NoError(t, w.team.Join(member))
		}
	}
	for range 4 {
		require.NoError(t, crowd.Tick(time.Second))
	}
	_, err := crowd.SendAfter(2500*time.Millisecond, agent.Group("sleeper"), parcel.With("delayed"))
	require.NoError(t, errors.Join(err, crowd.Remove(3), crowd.Send(1, parcel.With("sent")), crowd.Post(2, parcel.With("posted")), stock.Set(w.team, 5)))
	w.log.Take()
	return crowd
}

func (w town) rest(t *testing.T, crowd *agent.Crowd[*villager]) func() string {
	return func() string {
		lines := []string{fmt.Sprint("new ", crowd.Spawn(w.brains["worker"], &villager{Number: 9}).ID()), stockOf(t, w.team)()}
		for second := range 8 {
			require.NoError(t, errors.Join(crowd.Tick(time.Second), stock.Set(w.team, second/4)))
			lines = append(lines, w.log.Take())
		}
		return strings.Join(lines, "\n") + "\n"
	}
}

func (w town) save(t *testing.T, crowd *agent.Crowd[*villager]) []byte {
	data, err := snapshot.SaveCrowd(crowd, w.brains, w.options...)
	require.NoError(t, err)
	return data
}

func savedVillage(t *testing.T) ([]byte, func() string) {
	w := newTown(t)
	crowd := w.populate(t)
	return w.save(t, crowd), w.rest(t, crowd)
}

func restoredVillage(t *testing.T, data []byte) func() string {
	w := newTown(t)
	crowd, changes, err := snapshot.RestoreCrowd(data, w.brains, w.options...)
	require.NoError(t, err)
	require.Zero(t, changes)
	return w.rest(t, crowd)
}
