package think_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

var weight = blackboard.NewKey[float64]("weight").Default(0.25)

// sensed is an input that logs its name.
func sensed(name string, value float64) think.Score[*Log] {
	return think.Sense(name, func(l *Log) float64 {
		l.Add(name)
		return value
	})
}

// rate returns how a score is rated, and the inputs that it asked.
func rate[S think.Scorer[*Log]](t *testing.T, score S) (rating think.Rating, asked string) {
	r := script.Spawn(t, blackboard.With(think.Best(think.Option("a", score, idle)), weight, food))
	r.Observe(think.Explain(func(e think.Explanation) { rating = e.Ratings[0] }))
	asked = r.Step()
	return rating, asked
}

func scoreOf[S think.Scorer[*Log]](t *testing.T, score S) float64 {
	rating, _ := rate(t, score)
	return rating.Score
}

var idle = core.If("idle", func(*Log) bool { return true })

func TestEveryKindOfScorer(t *testing.T) {
	require.Equal(t, 2.0, scoreOf(t, 2))
	require.Equal(t, 0.5, scoreOf(t, 0.5))
	require.Equal(t, 0.25, scoreOf(t, weight))
	require.Equal(t, 3.0, scoreOf(t, func(*Log) float64 { return 3 }))
	require.Equal(t, 1.0, scoreOf(t, func(_ *Log, c *core.Context) float64 { return c.Now().Seconds() }))
	require.Equal(t, 0.75, scoreOf(t, think.Of[*Log]("weight", weight).Curve(1, 0, think.Curve{})))
	require.Equal(t, 0.5, scoreOf(t, think.Define("twice", func(b *core.Builder) func(*Log, *core.Context) float64 {
		weight := weight.Bind(b)
		return func(_ *Log, c *core.Context) float64 { return 2 * weight.Get(c) }
	})))
}

func TestNeed(t *testing.T) {
	for _, c := range []struct{ level, distance, want float64 }{
		{0.5, 0.25, 0.5},
		{0.5, 0, 0.125 / think.MinDistance},
		{0.5, math.Inf(1), 0},
		{0.5, -1, 0},
		{0.5, math.NaN(), 0},
		{-3, 1, 0.25},
		{2, 1, 0},
		{math.NaN(), 1, 0},
	} {
		level, distance := func(*Log) float64 { return c.level }, func(*Log) float64 { return c.distance }
		require.Equal(t, c.want, scoreOf(t, think.Need(weight, level, distance)), "%+v", c)
	}
	_, asked := rate(t, think.NeedOf(1, sensed("level", 1), sensed("distance", 1)))
	require.Equal(t, "level", asked)
}

func TestConsiderationsAreCompensatedAndWeighted(t *testing.T) {
	require.Equal(t, 1.0, scoreOf(t, think.Consider(2, sensed("a", 0.5))))
	require.Equal(t, 0.25*0.625*0.625, scoreOf(t, think.Consider(weight, sensed("a", 0.5), sensed("b", 0.5))))
	require.Equal(t, 0.625, scoreOf(t, think.Consider(1, sensed("a", 0.5), sensed("clamped", 7))))
}

func TestZeroEndsTheProduct(t *testing.T) {
	unset := think.SenseWith("unset", food, func(*Log, string) float64 { return 1 })
	for _, zero := range []think.Score[*Log]{think.Of[*Log]("zero", 0), unset, unset.Curve(0, 1, think.Linear(0, 1).Inverted().Inverted())} {
		rating, asked := rate(t, think.Consider(1, sensed("a", 1), zero, sensed("costly", 1)))
		require.Zero(t, rating.Score)
		require.Equal(t, "a", asked)
	}
}

func TestCurvesCanBeChained(t *testing.T) {
	square := think.Polynomial(2)
	require.Equal(t, 0.0625, scoreOf(t, sensed("a", 15).Curve(10, 20, square).Curve(0, 1, square)))
}

func TestTraitComesFromTheSeed(t *testing.T) {
	k := think.Trait("k", 2, 3)
	brain := agent.MustCompile(blackboard.With(think.Best(think.Option("a", k, idle)), k))
	scoreWith := func(seed uint64) (score float64) {
		a := brain.Spawn(new(Log))
		a.Seed(seed)
		a.Observe(think.Explain(func(e think.Explanation) { score = e.Ratings[0].Score }))
		_, err := a.Tick(time.Second)
		require.NoError(t, err)
		require.InDelta(t, 2.5, score, 0.5)
		return score
	}
	first, second, again := scoreWith(1), scoreWith(2), scoreWith(1)
	require.NotEqual(t, first, second)
	require.Equal(t, first, again)
}

func TestExplanationSaysWhyTheIncumbentStayed(t *testing.T) {
	s := scores{"broken": 9, "eat": 1}
	r := script.Spawn(t, think.Best(
		s.task("broken", "F").Cooldown(time.Hour),
		think.ForEach("feed", scores{}.names, food, s.value, idle),
		s.task("eat", "R"),
		think.Option("heal", think.Need(0.21, func(*Log) float64 { return 1 - s["hurt"] }, func(*Log) float64 { return 0.1 }), idle),
	).Named("mind"))
	var latest think.Explanation
	r.Observe(think.Explain(func(e think.Explanation) { latest = e }))
	r.Step()
	r.Step()
	s["hurt"] = 0.5
	r.Step()
	require.Equal(t, `3s mind kept eat: nothing beats it by the margin
  broken  0.000  cooling down
  feed    0.000  no targets
  eat     1.000
  heal    1.050  k 0.21, level 0.5, distance 0.1`, latest.String())
}

func TestMistakesAreCompileErrors(t *testing.T) {
	ok, input, s := think.Option("ok", 1, idle), sensed("input", 1), scores{}
	scoring := func(score think.Score[*Log]) script.Behavior { return think.Best(think.Option("a", score, idle)) }
	curved := func(curve think.Curve) script.Behavior { return scoring(input.Curve(0, 1, curve)) }
	huge := input
	for range 40 {
		huge = think.Consider(1, huge, huge)
	}
	for want, def := range map[string]script.Behavior{
		"think: the arbiter has no options":     think.Best[*Log](),
		"behavior: the arbiter has no options":  think.Arbiter[*Log]{},
		"an option is the zero value":           think.Best(ok, choice{}),
		"the interval is -1s":                   think.Best(ok).Every(-time.Second),
		"think: the cooldown is -1s":            think.Best(ok).Cooldown(-time.Second),
		"ok: the cooldown is -1s":               think.Best(ok.Cooldown(-time.Second)),
		"the minimum run is -1s":                think.Best(ok.MinRun(-time.Second)),
		"the margin is NaN":                     think.Best(ok).Margin(math.NaN()),
		"the share of the best score is 2":      think.Weighted(2, ok),
		"the event is the zero value":           think.Best(ok).WakeOn(core.Event{}),
		"a/behavior: the behavior is nil":       think.Best(think.Option[*Log]("a", 1, nil)),
		"a: the value is NaN":                   think.Best(think.Option("a", math.NaN(), idle)),
		"bias: the weight is +Inf":              scoring(think.Consider(math.Inf(1), input)),
		"k: the weight is +Inf":                 scoring(think.NeedOf(math.Inf(1), input, input)),
		`think: key "t": the range is NaN to 1`: blackboard.With(think.Best(ok), think.Trait("t", math.NaN(), 1)),
		`key "t": the range is 0 to +Inf`:       blackboard.With(idle, think.Trait("t", 0, math.Inf(1)).Shared()),
		`key "t": the range is -Inf to 1`:       blackboard.Local(idle, think.Trait("t", math.Inf(-1), 1)),
		`key "t" is declared elsewhere`:         goals.Sequence("g", blackboard.With(idle, think.Trait("t", 0, 1)), blackboard.With(idle, think.Trait("t", 5, 6))),
		"a: the value is -1":                    think.Best(think.Option("a", -1, idle)),
		`a: unknown key "weight"`:               think.Best(think.Option("a", weight, idle)),
		"a: the score's function is nil":        think.Best(think.Option("a", (func(*Log) float64)(nil), idle)),
		"b: the score's function is nil":        think.Best(think.ForEach("b", s.names, food, (func(*Log, string) float64)(nil), idle)),
		"c/input: the score's function is nil":  think.Best(think.ForEach("c", s.names, food, think.Score[*Log]{}, idle)),
		"gives the list is nil":                 think.Best(think.ForEach("a", (func(*Log) []string)(nil), food, s.value, idle)),
		"level: the score's function is nil":    scoring(think.Need[*Log, int, float32, float64](1, nil, nil)),
		"with: the score's function is nil":     scoring(think.SenseWith[*Log, string, float64]("with", food, nil)),
		"there is nothing to consider":          scoring(think.Consider[*Log](1)),
		"more than 250000 nodes":                scoring(huge),
		"the range is 1 to 1":                   scoring(input.Curve(1, 1, think.Curve{})),
		"the range is 0 to +Inf":                scoring(input.Curve(0, math.Inf(1), think.Curve{})),
		"linear(NaN, 0); the parameters must":   curved(think.Linear(math.NaN(), 0)),
		"1 - polynomial(0); the exponent must":  curved(think.Polynomial(0).Inverted()),
		"logistic(0, 1); the steepness must":    curved(think.Logistic(0, 1)),
		"logit(0, 1); the steepness must":       curved(think.Logit(0, 1)),
		"normal(1, 0); the deviation must":      curved(think.Normal(1, 0)),
		"piecewise(); it needs two or more":     curved(think.Piecewise()),
		"piecewise(1, 0, 0, 0); it needs":       curved(think.Piecewise(think.Point{X: 1}, think.Point{})),
		"piecewise(0, 0, 1, 2); it needs":       curved(think.Piecewise(think.Point{}, think.Point{X: 1, Y: 2})),
	} {
		_, err := agent.Compile(def)
		require.ErrorContains(t, err, want)
	}
}

func TestTraitCanBeDeclaredAgainOrGivenAnotherDefault(t *testing.T) {
	fixed := think.Trait("fixed", -2, -2)
	replaced := think.Trait("replaced", math.NaN(), 1).Default(7)
	r := script.Spawn(t, goals.Sequence("g", blackboard.With(idle, fixed), blackboard.With(idle, fixed, replaced)))
	for want, key := range map[float64]blackboard.Key[float64]{-2: fixed, 7: replaced} {
		got, err := key.Get(r)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}

func TestExplainingToNobodyObservesNothing(t *testing.T) {
	r := script.Spawn(t, think.Best(think.Option("a", 1, task("a", "R"))))
	r.Observe(think.Explain(nil))
	r.Expect("a:start a:R")
}
