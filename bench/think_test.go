package bench

import (
	"fmt"
	"testing"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/think"
)

func lastWins(n *NPC)    { n.Values[7] = 100 }
func alternating(n *NPC) { n.Values[7], n.Flip = 100, true }

// Leaf calls in a tick: the scores and the work, and for a switch a stop and a start.
const (
	thinkCalls  = 8 + 1
	switchCalls = thinkCalls + 2
)

func work(n *NPC, _ *core.Context) core.Status {
	n.work()
	return core.Running
}

func workGoal() core.Behavior[*NPC] {
	return goals.Atomic("work", work).
		OnActivate(hooks[17]).
		OnTerminate(func(n *NPC, _ *core.Context, _ core.Status) { n.act(18) })
}

// thinkOver scores 8 options on every tick, each of which pursues the goal.
func thinkOver(goal core.Behavior[*NPC]) core.Behavior[*NPC] {
	var options []think.Choice[*NPC]
	for k, score := range scores {
		options = append(options, think.Option(fmt.Sprint("option ", k), score, goal))
	}
	return think.Best(options...).Every(0)
}

func nestedGoals() core.Behavior[*NPC] {
	return goals.Sequence("outer", goals.Sequence("middle", goals.Sequence("inner", workGoal())))
}

// In Think the last of 8 options keeps winning, and ticks a leaf under 3 composite goals.
func BenchmarkThink(b *testing.B) {
	b.Run("wits", func(b *testing.B) { tickWits(b, thinkOver(nestedGoals()), populate(lastWins), thinkCalls) })
	b.Run("by-hand", func(b *testing.B) { tickByHand(b, thinkByHand, populate(lastWins), thinkCalls) })
}

// ThinkSwitch is Think with a new winner on every tick.
func BenchmarkThinkSwitch(b *testing.B) {
	b.Run("wits", func(b *testing.B) { tickWits(b, thinkOver(nestedGoals()), populate(alternating), switchCalls) })
	b.Run("by-hand", func(b *testing.B) { tickByHand(b, thinkByHand, populate(alternating), switchCalls) })
}

func thinkByHand(n *NPC, running uint8) (winner uint8) {
	best := 0.0
	for k, score := range &scores {
		if s := score(n); s > best {
			best, winner = s, uint8(k+1)
		}
	}
	if winner != running {
		if running != 0 {
			acts[18](n)
		}
		acts[17](n)
	}
	n.work()
	return winner
}

// In PlannedSwitch each new winner plans subgoals with arguments at run time, and
// the loser's are dropped.
func BenchmarkPlannedSwitch(b *testing.B) {
	for _, length := range []int{1, 10} {
		path := make([]int, length)
		follow := goals.ForEach("follow", func(*NPC) []int { return path }, blackboard.NewKey[int]("edge"), workGoal())
		b.Run(fmt.Sprint(length, "-subgoals"), func(b *testing.B) {
			// With half of them out of step, the round of warming up fills both pools.
			npcs := populate(alternating)
			for i := 0; i < len(npcs); i += 2 {
				npcs[i].work()
			}
			tickWits(b, thinkOver(follow), npcs, switchCalls)
		})
	}
}

// In ThinkTargets one option is scored for 1,000 targets on every tick, by a plain
// function or by two considerations. One operation ticks 100 agents.
func BenchmarkThinkTargets(b *testing.B) {
	targets := make([]int, 1000)
	for i := range targets {
		targets[i] = i * 7919 % len(targets)
	}
	target, list := blackboard.NewKey[int]("target"), func(*NPC) []int { return targets }
	appeal := func(n *NPC, target int) float64 { return n.score(target) * float64(target+1) }
	considered := think.Consider(1,
		think.SenseWith("appeal", target, appeal).Curve(0, 8, think.Polynomial(2)),
		think.Sense("mood", scores[0]).Curve(0, 0.01, think.Logistic(10, 0.5)),
	)
	run := func(name string, option think.Choice[*NPC], calls int) {
		b.Run(name, func(b *testing.B) { tickWits(b, think.Best(option).Every(0), populate()[:100], calls) })
	}
	run("function", think.ForEach("pick", list, target, appeal, workGoal()), len(targets)+1)
	run("considerations", think.ForEach("pick", list, target, considered, workGoal()), 2*len(targets)+1)
}
