package ext_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
)

// These tests use only public packages, as the author of a technique would.

var (
	room             = blackboard.NewKey[int]("room")
	fire, leak, dust = core.NewEventOf[int]("fire"), core.NewEventOf[int]("leak"), core.NewEventOf[int]("dust")
)

// robotID is the user's value, and the index of a robot's log.
type robotID uint32

type jobLogs [][]string

func (logs jobLogs) take(id robotID) string {
	text := strings.Join(logs[id], ", ")
	logs[id] = nil
	return text
}

// compile returns a scheduler whose jobs are named after the events, and take two seconds.
func (logs jobLogs) compile(events ...core.EventOf[int]) *agent.Brain[robotID] {
	var jobs []Job[robotID]
	for _, event := range events {
		jobs = append(jobs, Job[robotID]{event, core.Bind(func(b *core.Builder) core.Behavior[robotID] {
			room := room.BindReadOnly(b)
			log := func(id robotID, c *core.Context, text any) {
				logs[id] = append(logs[id], fmt.Sprintf("%v %d %v", event, room.Get(c), text))
			}
			return goals.Sequence(event.String(), bt.Wait[robotID](2*time.Second)).
				OnActivate(func(id robotID, c *core.Context) { log(id, c, "start") }).
				OnTerminate(func(id robotID, c *core.Context, reason core.Status) { log(id, c, reason) })
		})})
	}
	return agent.MustCompile(Scheduler(room, jobs...))
}

func tickSeconds(t *testing.T, a *agent.Agent[robotID], seconds int) {
	t.Helper()
	for range seconds {
		_, err := a.Tick(time.Second)
		require.NoError(t, err)
	}
}

// spawnBusy returns a robot that has a running, a suspended and a pending job.
func spawnBusy(t *testing.T, logs jobLogs, brain *agent.Brain[robotID]) *agent.Agent[robotID] {
	t.Helper()
	a := brain.Spawn(0)
	require.NoError(t, a.Send(dust.With(1)))
	require.NoError(t, a.Send(dust.With(2)))
	tickSeconds(t, a, 1)
	require.NoError(t, a.Send(fire.With(3)))
	tickSeconds(t, a, 1)
	require.Equal(t, "dust 1 start, fire 3 start", logs.take(0))
	return a
}

const remainingLog = "fire 3 success, dust 1 success, dust 2 start, dust 2 success"

func TestQueueIsRestoredFromASnapshot(t *testing.T) {
	logs := make(jobLogs, 2)
	original := spawnBusy(t, logs, logs.compile(fire, dust))
	data, err := snapshot.Save(original)
	require.NoError(t, err)
	restored := logs.compile(fire, dust).Spawn(1)
	changes, err := snapshot.Restore(restored, data)
	require.NoError(t, err)
	require.Zero(t, changes)
	require.Equal(t, goals.StackOf(original).String(), goals.StackOf(restored).String())

	for range 6 {
		tickSeconds(t, original, 1)
		tickSeconds(t, restored, 1)
		require.Equal(t, logs[0], logs[1])
	}
	require.Equal(t, remainingLog, logs.take(1))
}

func TestQueueIsMigratedByAReload(t *testing.T) {
	t.Run("added kind", func(t *testing.T) {
		logs := make(jobLogs, 1)
		a, changes, err := spawnBusy(t, logs, logs.compile(fire, dust)).Reload(logs.compile(fire, leak, dust))
		require.NoError(t, err)
		require.Zero(t, changes)
		require.NoError(t, a.Send(leak.With(4)))
		tickSeconds(t, a, 8)
		require.Equal(t, "fire 3 success, leak 4 start, leak 4 success, dust 1 success, dust 2 start, dust 2 success", logs.take(0))
	})
	t.Run("removed kind", func(t *testing.T) {
		logs := make(jobLogs, 1)
		a, changes, err := spawnBusy(t, logs, logs.compile(fire, dust)).Reload(logs.compile(dust))
		require.NoError(t, err)
		require.Contains(t, changes.Dropped, "fire")
		tickSeconds(t, a, 6)
		require.Equal(t, "fire 3 aborted, dust 1 success, dust 2 start, dust 2 success", logs.take(0))
	})
}

func TestQueueRunsInACrowd(t *testing.T) {
	const memberCount = 600
	logs := make(jobLogs, memberCount)
	brain, crowd := logs.compile(fire, dust), agent.NewCrowd[robotID]()
	crowd.SetWorkers(2)
	for id := range robotID(memberCount) {
		crowd.Spawn(brain, id)
	}
	for _, messages := range [][]core.Message{{dust.With(1), dust.With(2)}, {fire.With(3)}} {
		for member := range crowd.All() {
			for _, message := range messages {
				require.NoError(t, crowd.Send(member.ID(), message))
			}
		}
		require.NoError(t, crowd.Tick(time.Second))
	}
	require.Zero(t, crowd.Awake(), "all members wait for timers")

	brains := snapshot.Brains[robotID]{"robot": brain}
	data, err := snapshot.SaveCrowd(crowd, brains)
	require.NoError(t, err)
	crowd, _, err = snapshot.RestoreCrowd(data, brains)
	require.NoError(t, err)
	_, err = crowd.Reload(brain, logs.compile(leak, fire, dust))
	require.NoError(t, err)
	for range 6 {
		require.NoError(t, crowd.Tick(time.Second))
	}
	for id := range robotID(memberCount) {
		require.Equal(t, "dust 1 start, fire 3 start, "+remainingLog, logs.take(id))
	}
}
