package bench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/think"
)

// entity is the value of an agent that is saved.
type entity uint32

// savedHybrid has an arbiter, goals with targets and plans, a machine, trees, timers
// and keys. Its leaves go by chance, so its agents are in all sorts of states.
func savedHybrid(extraKeys ...blackboard.Entry) *agent.Brain[entity] {
	pack, home := blackboard.NewKey[int]("pack"), blackboard.NewKey[blackboard.Vec]("home")
	work := func(name string) core.Behavior[entity] {
		return bt.Stateful(name, func(_ entity, c *core.Context, progress *float64) core.Status {
			*progress += float64(c.Rand().Float64() / 8)
			return core.Until(*progress > 1)
		})
	}
	luck := func(name string) core.Condition[entity] {
		return core.Check(name, func(_ entity, c *core.Context) bool { return c.Rand().IntN(30) == 0 })
	}
	urge := func(most float64) func(entity, *core.Context) float64 {
		return func(_ entity, c *core.Context) float64 { return c.Rand().Between(0, most) }
	}
	three := func(entity) []int { return []int{1, 2, 3} }
	settle := bt.Find("settle", home, func(_ entity, c *core.Context) (blackboard.Vec, bool) {
		return blackboard.Vec{X: c.Rand().Float64(), Y: c.Rand().Float64()}, true
	})
	duty := hfsm.New(
		hfsm.Compound("calm",
			hfsm.State("patrol", bt.Sequence(settle, work("walk"), bt.Wait[entity](time.Second))).When(luck("noise"), "investigate"),
			hfsm.State("investigate", bt.Sequence(work("go"), bt.Timeout(time.Second, work("look")))).OnDone("patrol"),
		).History("back").When(luck("enemy"), "combat"),
		hfsm.Compound("combat",
			hfsm.State("fight", bt.Selector(bt.Cooldown(time.Second, work("strike")), work("parry"))).OnDone("chase"),
			hfsm.State("chase", work("hunt")).When(luck("caught up"), "fight"),
		).After(3*time.Second, "back"),
	)
	return agent.MustCompile(blackboard.With[entity](think.Best(
		think.Option("heal", urge(0.7), goals.Sequence("get health", work("go to pack"), work("use it")).Deadline(time.Minute)).Committed(),
		think.Option("gather", urge(0.7), goals.ForEach("packs", three, pack, work("fetch"))).ToCompletion(),
		think.Option("duty", urge(1), duty).Resumable(),
	).Every(time.Second), append(extraKeys, home)...))
}

func savedCrowd(b *testing.B) (*agent.Crowd[entity], snapshot.Brains[entity]) {
	brain, crowd := savedHybrid(), agent.NewCrowd[entity]()
	for i := range entity(population) {
		crowd.Spawn(brain, i)
	}
	for range 50 {
		tickCrowd(b, crowd, 100*time.Millisecond)
	}
	return crowd, snapshot.Brains[entity]{"hybrid": brain}
}

// perAgent runs a benchmark whose operation deals with the whole population.
func perAgent(b *testing.B, name string, bytes int, operation func() error) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if err := operation(); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*population), "ns/agent")
		if bytes > 0 {
			b.ReportMetric(float64(bytes)/population, "B/agent")
		}
	})
}

// BenchmarkSnapshotCrowd saves and restores a crowd as a whole.
func BenchmarkSnapshotCrowd(b *testing.B) {
	crowd, brains := savedCrowd(b)
	data, err := snapshot.SaveCrowd(crowd, brains)
	require.NoError(b, err)
	restored := crowd
	perAgent(b, "save", len(data), func() error {
		_, err := snapshot.SaveCrowd(crowd, brains)
		return err
	})
	perAgent(b, "restore", 0, func() (err error) {
		restored, _, err = snapshot.RestoreCrowd(data, brains)
		return err
	})
	require.Equal(b, crowd.Hash(), restored.Hash())

	edited := snapshot.Brains[entity]{"hybrid": savedHybrid(blackboard.NewKey[int]("new"))}
	perAgent(b, "restore-edited", 0, func() error {
		_, _, err := snapshot.RestoreCrowd(data, edited)
		return err
	})
	from, to := brains["hybrid"], edited["hybrid"]
	perAgent(b, "reload", 0, func() error {
		_, err := crowd.Reload(from, to)
		from, to = to, from
		return err
	})
}

// BenchmarkSnapshotAgent gives each agent a snapshot of its own.
func BenchmarkSnapshotAgent(b *testing.B) {
	crowd, brains := savedCrowd(b)
	var agents []*agent.Agent[entity]
	var saves [][]byte
	bytes := 0
	for member := range crowd.All() {
		data, err := snapshot.Save(member)
		require.NoError(b, err)
		a := brains["hybrid"].Spawn(member.Value())
		_, err = snapshot.Restore(a, data)
		require.NoError(b, err)
		require.Equal(b, member.Hash(), a.Hash())
		agents, saves, bytes = append(agents, a), append(saves, data), bytes+len(data)
	}
	each := func(do func(i int) error) func() error {
		return func() (err error) {
			for i := 0; i < population && err == nil; i++ {
				err = do(i)
			}
			return err
		}
	}
	perAgent(b, "save", bytes, each(func(i int) error {
		_, err := snapshot.Save(agents[i])
		return err
	}))
	var buffer []byte
	perAgent(b, "append", 0, each(func(i int) (err error) {
		buffer, err = snapshot.Append(buffer[:0], agents[i])
		return err
	}))
	perAgent(b, "spawn-and-restore", 0, each(func(i int) error {
		_, err := snapshot.Restore(brains["hybrid"].Spawn(0), saves[i])
		return err
	}))
	perAgent(b, "hash", 0, each(func(i int) error {
		agents[i].Hash()
		return nil
	}))
}
