//go:build !race

package agent_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

func TestAWarmCrowdAllocatesNothing(t *testing.T) {
	key, group := blackboard.NewKey[int]("key").Shared(), agent.Group("few")
	team, err := blackboard.NewTeam(key)
	require.NoError(t, err)
	brain := agent.MustCompile(blackboard.With(core.Bind(func(b *core.Builder) core.Behavior[*int] {
		shared := key.Bind(b)
		talk := bt.Do("talk", func(_ *int, c *core.Context) {
			shared.Set(c, c.Rand().IntN(1000))
			agent.Send(c, c.Self()%600+1, numbered.With(1000))
			agent.SendAfter(c, 3*time.Second, group, ping)
			agent.Cancel(c, agent.SendAfter(c, time.Hour, c.Self(), ping))
		})
		return bt.Parallel(
			bt.Sequence(bt.Wait[*int](2*time.Second), talk),
			bt.Timeout(time.Second, on(numbered, func(heard *int, _ *core.Context) { *heard++ })),
			bt.Repeat(talk),
		)
	}), key))
	for _, budget := range []int{0, 400} {
		crowd, heard := agent.NewCrowd[*int](), make([]int, 600)
		crowd.SetWorkers(2)
		crowd.SetBudget(budget)
		for i := range heard {
			require.NoError(t, team.Join(crowd.Spawn(brain, &heard[i])))
		}
		first, _ := crowd.Member(1)
		require.NoError(t, first.Join(group))
		frame := func() {
			if err := crowd.Post(group, numbered.With(1000)); err != nil {
				t.Fatal(err)
			}
			pass(crowd, 1)
		}
		for range 100 {
			frame()
		}
		assert.Zero(t, testing.AllocsPerRun(50, frame))
		assert.Positive(t, heard[599])
	}
}

func TestASlotIsReusedWithoutAllocating(t *testing.T) {
	crowd, brain := agent.NewCrowd[int](), agent.MustCompile(bt.Wait[int](time.Hour))
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		id := crowd.Spawn(brain, 0).ID()
		pass(crowd, 1)
		if err := crowd.Remove(id); err != nil {
			t.Fatal(err)
		}
	}))
}
