package think_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

var food = blackboard.NewKey[string]("food")

func (s scores) names(*Log) []string            { return slices.Sorted(maps.Keys(s)) }
func (s scores) value(_ *Log, n string) float64 { return s[n] }

// eat follows a script under the name of its target.
func eat(letters string) script.Behavior {
	return core.Bind(func(b *core.Builder) script.Behavior {
		food := food.Bind(b)
		hook := func(what string) func(*Log, *core.Context) {
			return func(l *Log, c *core.Context) { l.Add(food.Get(c) + ":" + what) }
		}
		return goals.Atomic("eat", func(l *Log, c *core.Context) core.Status { return l.Next(food.Get(c), letters) }).
			OnActivate(hook("start")).OnSuspend(hook("suspend")).OnResume(hook("resume")).
			OnTerminate(func(l *Log, c *core.Context, why core.Status) { hook(why.String())(l, c) })
	})
}

type targeting = func(scores, script.Behavior) choice

// allWays is bothWays for a score that is a function, and for one that reads the key.
func allWays(t *testing.T, test func(*testing.T, spawner, targeting)) {
	for name, each := range map[string]targeting{
		"function": func(s scores, b script.Behavior) choice { return think.ForEach("feed", s.names, food, s.value, b) },
		"score": func(s scores, b script.Behavior) choice {
			return think.ForEach("feed", s.names, food, think.SenseWith("value", food, s.value), b)
		},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, func(t *testing.T, spawn spawner) { test(t, spawn, each) })
		})
	}
}

func TestBetterTargetTakesOverOncePastTheMargin(t *testing.T) {
	allWays(t, func(_ *testing.T, spawn spawner, each targeting) {
		s := scores{"x": 1, "z": 1}
		r := spawn(think.Best(each(s, eat("R"))))
		r.Expect("x:start x:R")
		s["y"] = 1.05
		r.Expect("x:R")
		r.because(think.WithinMargin)
		s["y"] = 1.2
		r.Expect("x:aborted y:start y:R", "y:R")
		delete(s, "y")
		r.Expect("y:aborted x:start x:R")
		clear(s)
		r.Expect("x:aborted")
	})
}

func TestFailureCoolsDownOnlyItsTarget(t *testing.T) {
	allWays(t, func(_ *testing.T, spawn spawner, each targeting) {
		r := spawn(think.Best(each(scores{"x": 2, "y": 1}, eat("F"))).Cooldown(3 * time.Second))
		r.Expect("x:start x:F x:failure", "y:start y:F y:failure", "", "x:start x:F x:failure")
	})
}

func TestOldestFailureIsForgottenPastTheLimit(t *testing.T) {
	s := scores{}
	for i := range 65 {
		s[fmt.Sprint(100+i)] = 1
	}
	r := script.Spawn(t, think.Best(think.ForEach("feed", s.names, food, s.value, eat("F"))).Cooldown(time.Hour))
	for i := range 66 {
		require.Contains(t, r.Step(), fmt.Sprint(100+i%65, ":failure"))
	}
}

func TestCommittedOptionOutlastsItsTarget(t *testing.T) {
	allWays(t, func(_ *testing.T, spawn spawner, each targeting) {
		s := scores{"x": 2, "y": 1}
		r := spawn(think.Best(each(s, eat("RRS")).Committed()))
		r.Step()
		delete(s, "x")
		r.Expect("x:R", "x:S x:success", "y:start y:R")
	})
}

func TestResumableOptionResumesOnlyForTheSameTarget(t *testing.T) {
	allWays(t, func(_ *testing.T, spawn spawner, each targeting) {
		s, other := scores{"x": 1}, scores{}
		r := spawn(think.Best(each(s, eat("R")).Resumable(), other.task("b", "R")))
		r.Step()
		other["b"] = 2
		r.Expect("x:suspend b:start b:R")
		s["x"] = 3
		r.Expect("b:aborted x:resume x:R")
		other["b"] = 4
		r.Step()
		s["y"] = 5
		r.Expect("b:aborted x:aborted y:start y:R")
		s["x"] = 6
		r.Expect("y:aborted x:start x:R")
	})
}

func TestManyTargetsDoNotMakeAnOptionLikelier(t *testing.T) {
	allWays(t, func(t *testing.T, spawn spawner, each targeting) {
		r := spawn(think.Weighted(0.5, each(scores{"x": 3, "y": 2, "z": 1}, eat("S")), think.Option("b", 3, task("b", "S"))))
		require.InDeltaMapValues(t, map[byte]float64{'b': 0.5, 'x': 0.3, 'y': 0.2}, wins(r), 0.03)
	})
}

func TestChangeOfTargetCancelsItsRequest(t *testing.T) {
	var tickets []core.Ticket[string]
	findPath := core.Await("find a path",
		func(_ *Log, _ *core.Context, ticket core.Ticket[string]) { tickets = append(tickets, ticket) },
		func(l *Log, _ *core.Context, path string) { l.Add(path) },
	)
	s := scores{"x": 1}
	r := script.Spawn(t, think.Best(think.ForEach("feed", s.names, food, s.value, goals.Sequence("go", findPath, eat("R")))))
	r.Step()
	s["y"] = 2
	r.Step()
	require.True(t, tickets[0].Cancelled())
	require.False(t, tickets[0].Answer("path to x"))
	r.Expect("")
	require.True(t, tickets[1].Answer("path to y"))
	r.Expect("path to y y:start y:R")
}

func TestScoringTargetsAnnouncesNoChange(t *testing.T) {
	s, changed := scores{"x": 2, "y": 1}, core.NewEvent("changed")
	r := script.Spawn(t, think.Best(think.ForEach("feed", s.names, food.Notify(changed), think.SenseWith("value", food, s.value), eat("R"))))
	var notes []string
	r.Observe(func(n core.Note) {
		if n.Kind == core.Changed || n.Kind == core.Received {
			notes = append(notes, n.String())
		}
	})
	r.Expect("x:start x:R", "x:R")
	require.Equal(t, []string{"1s changed food x", "1s received changed"}, notes)
}

func TestTargetThatCannotBeComparedIsAFaultAndIsLeftOut(t *testing.T) {
	type wrapped struct{ inner any }
	targets, target := []any{wrapped{[]int{1}}, "x", map[int]int{}}, blackboard.NewKey[any]("target")
	pursue := goals.AtomicWith("pursue", target, func(l *Log, _ *core.Context, target any) core.Status {
		return l.Next(fmt.Sprint(target), "R")
	})
	r := script.Spawn(t, think.Best(think.ForEach("pick", func(*Log) []any { return targets }, target, func(*Log, any) float64 { return 1 }, pursue)))
	for range 2 {
		_, err := r.Tick(time.Second)
		require.ErrorContains(t, err, "pick: a target of type think_test.wrapped cannot be compared with ==")
		require.Equal(t, "x:R", r.Value().Take())
	}
	require.Equal(t, "x", targets[1], "the game's list was changed")
	targets = []any{nil, wrapped{1}, "x"}
	r.Expect("x:R")
}
