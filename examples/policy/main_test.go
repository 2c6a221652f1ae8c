package main

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

// doings returns what a robot does in each tick.
func doings(t require.TestingT, brain *agent.Brain[*Robot], inputs []Input) (did []string) {
	robot := new(Robot)
	mind := brain.Spawn(robot)
	for _, in := range inputs {
		require.NoError(t, step(mind, robot, in))
		did = append(did, robot.did)
	}
	return did
}

// drawInputs draws rates first, so that there are both quiet and frantic days.
func drawInputs(t *rapid.T) []Input {
	chance := core.Rand(rapid.Uint64().Draw(t, "seed"))
	rates := rapid.SliceOfN(rapid.SampledFrom([]int{30, 10, 100, 3}), 4, 4).Draw(t, "one in")
	happens := func(what int) bool { return chance.IntN(rates[what]) == 0 }
	inputs := make([]Input, 200)
	for i := range inputs {
		inputs[i] = Input{happens(0), happens(1), happens(2), happens(3), core.Running + core.Status(chance.IntN(5)%3)}
	}
	return inputs
}

func TestAllFourActAlike(t *testing.T) {
	for with, skills := range map[changes]int{{}: 8, {recharge: true}: 9, {alarm: true}: 9, {recharge: true, alarm: true}: 10} {
		var brains []*agent.Brain[*Robot]
		for _, technique := range techniques {
			brains = append(brains, agent.MustCompile(technique.build(with)))
		}
		used := map[string]bool{}
		script.Check(t, 300, func(t *rapid.T) {
			inputs := drawInputs(t)
			want := doings(t, brains[0], inputs)
			for i, brain := range brains[1:] {
				require.Equal(t, want, doings(t, brain, inputs), "%s with %+v", techniques[i+1].name, with)
			}
			for _, skill := range want {
				used[skill] = true
			}
		})
		assert.Len(t, used, skills, "each skill is used, and no tick is lost, with %+v", with)
	}
}

func TestThePolicy(t *testing.T) {
	const done, failed, busy = core.Success, core.Failure, core.Running
	var inputs []Input
	var want []string
	for _, tick := range []struct {
		Input
		does *skill
	}{
		{Input{Outcome: busy}, rest},
		{Input{Spill: true, Outcome: done}, getMop},
		{Input{Order: true, Outcome: done}, goToShelf},
		{Input{Outcome: failed}, pick},
		{Input{Outcome: done}, goToShelf},
		{Input{Alarm: true, Outcome: done}, takeCover},
		{Input{Outcome: done}, pick},
		{Input{Low: true, Outcome: busy}, recharge},
		{Input{Alarm: true, Outcome: done}, takeCover},
		{Input{Outcome: done}, recharge},
		{Input{Outcome: done}, goToShelf},
	} {
		inputs, want = append(inputs, tick.Input), append(want, tick.does.name)
	}
	assert.Equal(t, want, doings(t, agent.MustCompile(tree(stages[2])), inputs))
}

func TestTheManualHasTheOutput(t *testing.T) {
	if strconv.IntSize != 64 {
		t.Skip("the manual's bytes are for 64-bit platforms")
	}
	var out strings.Builder
	require.NoError(t, report(&out))
	page, err := os.ReadFile("../../docs/experiments.md")
	require.NoError(t, err)
	for table := range strings.SplitSeq(out.String(), "\n\n") {
		assert.Contains(t, strings.ReplaceAll(string(page), "\r\n", "\n"), table)
	}
}

// BenchmarkTick includes the robot's own code, which is the same for all four.
func BenchmarkTick(b *testing.B) {
	inputs := day(10_000)
	for _, technique := range techniques {
		b.Run(technique.name, func(b *testing.B) {
			robot := new(Robot)
			mind := agent.MustCompile(technique.build(stages[2])).Spawn(robot)
			for i := 0; b.Loop(); i++ {
				if err := step(mind, robot, inputs[i%len(inputs)]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
