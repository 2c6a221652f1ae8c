package snapshot_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/randombrain"
	"github.com/wits-go/wits/internal/testutil/script"
)

var freshLogs = snapshot.Refer(func(log) struct{} { return struct{}{} }, func(struct{}) (log, error) { return new(script.Log), nil })

// stir does what a game might between two ticks, ticks, and returns the logs.
func stir(crowd *agent.Crowd[log], brain *agent.Brain[log], chance core.Rand) (logs []string, err error) {
	crowd.OnUndelivered(func(core.ID, core.ID, core.Message, error) {})
	herd := agent.Group("herd")
	for member := range crowd.All() {
		switch chance.IntN(12) {
		case 0:
			err = errors.Join(err, crowd.Remove(member.ID()))
			crowd.Spawn(brain, new(script.Log))
		case 1:
			err = errors.Join(err, member.TickEvery(1+chance.IntN(3)), member.Join(herd))
		case 2:
			_, _ = crowd.SendAfter(time.Duration(chance.IntN(3e9>>10))<<10, member.ID(), randombrain.Errand.With(chance.IntN(9)))
		case 3:
			err = errors.Join(err, crowd.Send(herd, randombrain.Events[chance.IntN(3)]))
		}
	}
	crowd.SetBudget(chance.IntN(8))
	err = errors.Join(err, crowd.Tick(400*time.Millisecond))
	for member := range crowd.All() {
		logs = append(logs, member.Value().Take())
	}
	return logs, err
}

func TestRestoredCrowdRunsAsTheUnbrokenOne(t *testing.T) {
	script.Check(t, 100, func(t *rapid.T) {
		// Some agents panic, and are saved as they were left.
		fragile := randombrain.Variant{Probe: func(_ log, c *core.Context) {
			if c.Rand().IntN(60) == 0 {
				panic("broken")
			}
		}}
		brains := snapshot.Brains[log]{
			"fragile": agent.MustCompile(fragile.Draw(t, 3)),
			"patient": agent.MustCompile(randombrain.Variant{Patient: true}.Draw(t, 3)),
		}
		unbroken, chance := agent.NewCrowd[log](), core.Rand(rapid.Uint64().Draw(t, "game"))
		for range 4 {
			unbroken.Spawn(brains["fragile"], new(script.Log))
			unbroken.Spawn(brains["patient"], new(script.Log))
		}
		for range rapid.IntRange(0, 20).Draw(t, "ticks") {
			_, _ = stir(unbroken, brains["patient"], core.Rand(chance.Uint64()))
		}

		data, err := snapshot.SaveCrowd(unbroken, brains, freshLogs)
		require.NoError(t, err)
		restored, changes, err := snapshot.RestoreCrowd(data, brains, freshLogs)
		require.NoError(t, err)
		require.Zero(t, changes)

		for range 15 {
			require.Equal(t, unbroken.Hash(), restored.Hash())
			require.Equal(t, unbroken.Awake(), restored.Awake())
			moves := core.Rand(chance.Uint64())
			want, wantErr := stir(unbroken, brains["patient"], moves)
			got, gotErr := stir(restored, brains["patient"], moves)
			require.Equal(t, want, got)
			require.Equal(t, wantErr == nil, gotErr == nil)
		}
	})
}

func TestPlainValuesNeedNoOption(t *testing.T) {
	type entity struct{ Index, Generation uint32 }
	brains := snapshot.Brains[entity]{"idler": agent.MustCompile(bt.Wait[entity](time.Hour))}
	crowd := agent.NewCrowd[entity]()
	id := crowd.Spawn(brains["idler"], entity{7, 2}).ID()
	data, err := snapshot.SaveCrowd(crowd, brains)
	require.NoError(t, err)
	crowd, _, err = snapshot.RestoreCrowd(data, brains)
	require.NoError(t, err)
	member, _ := crowd.Member(id)
	require.Equal(t, entity{7, 2}, member.Value())
}

func TestWhatACrowdLacksIsNamed(t *testing.T) {
	w := newTown(t)
	crowd, values, store := w.populate(t), w.options[0], w.options[1]
	data := w.save(t, crowd)
	onlyWorkers := snapshot.Brains[*villager]{"worker": w.brains["worker"]}
	for _, c := range []struct {
		brains            snapshot.Brains[*villager]
		options           []snapshot.Option
		saving, restoring string
	}{
		{onlyWorkers, w.options, "agent 2: cannot be saved: its brain", `the brain "sleeper"`},
		{w.brains, []snapshot.Option{values}, `key "stock" is shared`, `the team "store"`},
		{w.brains, []snapshot.Option{store}, "it holds a *snapshot_test.villager", "proxy for a *snapshot_test.villager"},
	} {
		_, err := snapshot.SaveCrowd(crowd, c.brains, c.options...)
		require.ErrorIs(t, err, snapshot.ErrUnsavable)
		require.ErrorContains(t, err, c.saving)
		require.NoError(t, stock.Set(w.team, 99))
		restored, _, err := snapshot.RestoreCrowd(data, c.brains, c.options...)
		require.Nil(t, restored)
		require.ErrorIs(t, err, snapshot.ErrMismatch)
		require.ErrorContains(t, err, c.restoring)
		require.Equal(t, "stock 99\n", stockOf(t, w.team)())
	}
	_, changes, err := snapshot.RestoreCrowd(data, w.brains, values, snapshot.Team("store", nil))
	require.NoError(t, err)
	require.Equal(t, []string{"key stock"}, changes.Dropped)
}

func TestMemberIsHandedToAnotherCrowd(t *testing.T) {
	root := bt.Sequence(bt.Wait[log](3*time.Second), runs("arrive"))
	here, there := agent.NewCrowd[log](), agent.NewCrowd[log]()
	leaving := here.Spawn(agent.MustCompile(root), new(script.Log))
	require.NoError(t, errors.Join(here.Tick(time.Second), here.Tick(time.Second), there.Tick(time.Hour)))
	require.True(t, leaving.Asleep())
	data := save(t, leaving)

	arriving := there.Spawn(agent.MustCompile(root), new(script.Log))
	_, err := snapshot.Restore(arriving, data)
	require.NoError(t, err)
	for _, want := range []string{"", "arrive:start arrive:R"} {
		require.NoError(t, there.Tick(time.Second))
		require.Equal(t, want, arriving.Value().Take())
	}

	require.NoError(t, here.Release(leaving.ID()))
	require.ErrorIs(t, here.Release(leaving.ID()), core.ErrGone)
	_, err = snapshot.Save(leaving)
	require.ErrorIs(t, err, core.ErrGone)
}

func TestSleepersWakeInAnEditedBrain(t *testing.T) {
	brains := func(child behavior) snapshot.Brains[log] {
		return snapshot.Brains[log]{"npc": agent.MustCompile(bt.Repeat(child))}
	}
	old, crowd := brains(bt.WaitFor[log](poke)), agent.NewCrowd[log]()
	crowd.Spawn(old["npc"], new(script.Log))
	require.NoError(t, crowd.Tick(time.Second))
	require.Zero(t, crowd.Awake())
	data, err := snapshot.SaveCrowd(crowd, old, freshLogs)
	require.NoError(t, err)

	crowd, changes, err := snapshot.RestoreCrowd(data, brains(runs("dance")), freshLogs)
	require.NoError(t, err)
	require.Equal(t, []string{"dance"}, changes.Restarted)
	require.Equal(t, []string{"wait for golden poke"}, changes.Dropped)
	require.NoError(t, crowd.Tick(time.Second))
	member, _ := crowd.Member(1)
	require.Equal(t, "dance:start dance:R", member.Value().Take())
}

func TestAReleasedMemberRunsNoHookAndCancelsItsTickets(t *testing.T) {
	var tickets []core.Ticket[int]
	request := core.Await("path", func(_ log, _ *core.Context, ticket core.Ticket[int]) { tickets = append(tickets, ticket) }, func(log, *core.Context, int) {})
	crowd, value := agent.NewCrowd[log](), new(script.Log)
	member := crowd.Spawn(agent.MustCompile(bt.Parallel(runs("walk"), request, bt.Lazy(request))), value)
	require.NoError(t, crowd.Tick(time.Second))
	require.Equal(t, "walk:start walk:R", value.Take())

	require.NoError(t, errors.Join(crowd.Release(member.ID()), crowd.Tick(time.Second)))
	require.Empty(t, value.Take())
	require.Zero(t, crowd.Len()+crowd.Awake())
	require.Len(t, tickets, 2)
	require.True(t, tickets[0].Cancelled() && tickets[1].Cancelled())
}
