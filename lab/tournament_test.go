package lab

import (
	"context"
	"errors"
	"math"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
)

// race is a world in which each brain adds to its own score, for a number of ticks.
type race struct {
	name  string
	ticks int
}

type raceGame struct {
	left   int
	score  [2]int
	agents [2]*agent.Agent[*int]
}

func (r race) Name() string { return r.name }

func (r race) Start(seed uint64, brains [2]*agent.Brain[*int]) Game {
	g := &raceGame{left: r.ticks}
	for side, brain := range brains {
		g.agents[side] = brain.Spawn(&g.score[side])
		g.agents[side].Seed(seed + uint64(side))
	}
	return g
}

func (g *raceGame) Decide(side int) (int, error) {
	_, err := g.agents[side].Tick(time.Second)
	return 1, err
}
func (g *raceGame) Advance() bool { g.left--; return g.left > 0 }
func (g *raceGame) Score() [2]int { return g.score }
func (g *raceGame) Hash() uint64  { return uint64(g.score[0])<<32 | uint64(g.score[1]) }

func runner(name string, stride func(*core.Context) int) Entrant[*int] {
	return Entrant[*int]{name, agent.MustCompile[*int](core.Check(name, func(score *int, c *core.Context) bool {
		*score += stride(c)
		return true
	}))}
}

func steady(name string, stride int) Entrant[*int] {
	return runner(name, func(*core.Context) int { return stride })
}

func threeRunners() Tournament[*int] {
	return Tournament[*int]{
		Entrants: []Entrant[*int]{steady("slow", 1), steady("fast", 2), steady("twin", 2)},
		Worlds:   []World[*int]{race{"short", 10}, race{"long", 100}},
		Matches:  4,
	}
}

func TestVisitedWorldsAreInOrderWhicheverMatchesWereFinished(t *testing.T) {
	results := Results{Worlds: make([]string, 5)}
	assert.Empty(t, results.Visited())
	results.Matches = []Match{{World: 3}, {World: 0}, {World: 3}, {World: 1}}
	assert.Equal(t, []int{0, 1, 3}, results.Visited())
}

func TestStandingsCountEveryMatch(t *testing.T) {
	tournament := threeRunners()
	var played atomic.Int32
	tournament.Played = func() { played.Add(1) }
	results, err := tournament.Run(t.Context())
	require.NoError(t, err)

	assert.EqualValues(t, 12, played.Load())
	slow, fast := results.Standings()[0], results.Standings()[1]
	assert.Equal(t, Record{Losses: 8, Scored: 440, Conceded: 880}, slow.Record)
	assert.Equal(t, Record{Wins: 4, Draws: 4, Scored: 880, Conceded: 660}, fast.Record)
	assert.Equal(t, []Record{{Wins: 4, Scored: 440, Conceded: 220}, {}, {Draws: 4, Scored: 440, Conceded: 440}}, fast.Against)
	assert.Equal(t, 0.75, fast.WinRate())
}

func TestEachSeedIsPlayedFromBothSides(t *testing.T) {
	tournament := threeRunners()
	tournament.Entrants, tournament.Matches = tournament.Entrants[:2], 5
	results, err := tournament.erase().schedule()
	require.NoError(t, err)

	a, b, c := results.Matches[0].Seed, results.Matches[2].Seed, results.Matches[4].Seed
	assert.Len(t, map[uint64]bool{a: true, b: true, c: true}, 3)
	assert.Equal(t, []Match{
		{Entrants: [2]int{0, 1}, World: 0, Seed: a}, {Entrants: [2]int{1, 0}, World: 0, Seed: a},
		{Entrants: [2]int{0, 1}, World: 1, Seed: b}, {Entrants: [2]int{1, 0}, World: 1, Seed: b},
		{Entrants: [2]int{0, 1}, World: 0, Seed: c},
	}, results.Matches)
}

func TestResultsDependOnTheSeedAndNotOnTheWorkers(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	hash := func(seed uint64, workers int) uint64 {
		tournament := threeRunners()
		tournament.Entrants[0] = runner("lucky", func(c *core.Context) int { return c.Rand().IntN(5) })
		tournament.Matches, tournament.Seed, tournament.Workers = 200, seed, workers
		results, err := tournament.Run(t.Context())
		require.NoError(t, err)
		return results.Hash()
	}
	assert.Equal(t, hash(1, 1), hash(1, 8))
	assert.NotEqual(t, hash(1, 1), hash(2, 1))
}

func TestCancellingStopsAnEndlessMatch(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tournament := threeRunners()
	tournament.Worlds = []World[*int]{race{"endless", math.MaxInt}}
	tournament.Entrants[0] = runner("quitter", func(*core.Context) int { cancel(); return 0 })
	_, err := tournament.Run(ctx)
	require.ErrorIs(t, err, context.Canceled)
}

func TestAGauntletPlaysOnlyTheFirstEntrantsMatches(t *testing.T) {
	tournament := threeRunners()
	all, err := tournament.Run(t.Context())
	require.NoError(t, err)
	tournament.Gauntlet = true
	some, err := tournament.Run(t.Context())
	require.NoError(t, err)

	assert.Equal(t, 8, some.Planned)
	assert.Equal(t, all.Standings()[0].Against, some.Standings()[0].Against)
	assert.Zero(t, some.Standings()[1].Against[2])
}

func TestAnInterruptedRunReturnsWhatItFinished(t *testing.T) {
	for _, finished := range []int{0, 5, 12} {
		ctx, cancel := context.WithCancel(t.Context())
		tournament, left := threeRunners(), finished
		tournament.Workers = 1
		if finished == 0 {
			cancel()
		}
		tournament.Played = func() {
			if left--; left == 0 {
				cancel()
			}
		}
		results, err := tournament.Run(ctx)
		cancel()
		assert.Equal(t, finished < 12, errors.Is(err, context.Canceled), err)
		assert.Len(t, results.Matches, finished)
		assert.Equal(t, 12, results.Planned)
		assert.Equal(t, (2*finished+2)/3, results.Standings()[0].Losses)
	}
}

func TestMistakesAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*Tournament[*int]){
		"at least 2 brains, not 1":     func(t *Tournament[*int]) { t.Entrants = t.Entrants[:1] },
		"at least 1 world":             func(t *Tournament[*int]) { t.Worlds = nil },
		"world 2 of 2 is nil":          func(t *Tournament[*int]) { t.Worlds[1] = nil },
		"at least 1, not 0":            func(t *Tournament[*int]) { t.Matches = 0 },
		"at most 3333333 for 3 brains": func(t *Tournament[*int]) { t.Matches = math.MaxInt },
		"or more, not -1":              func(t *Tournament[*int]) { t.Workers = -1 },
		"or more, not -1ns":            func(t *Tournament[*int]) { t.Patience = -1 },
		`"slow" has no brain`:          func(t *Tournament[*int]) { t.Entrants[0].Brain = nil },
		`are named "twin"`:             func(t *Tournament[*int]) { t.Entrants[0].Name = "twin" },
	} {
		tournament := threeRunners()
		spoil(&tournament)
		_, err := tournament.Run(t.Context())
		assert.ErrorContains(t, err, want)
	}
}

func TestIntervalsSolveTheScoreEquation(t *testing.T) {
	z := distuv.UnitNormal.Quantile(0.975)
	for _, r := range []Record{{Wins: 81, Losses: 182}, {Wins: 1, Losses: 1, Draws: 3}, {Losses: 20}, {Wins: 3}} {
		low, high := r.Interval()
		assert.Less(t, low, high)
		for _, p := range []float64{low, high} {
			assert.InDelta(t, z*z*p*(1-p)/float64(r.Played()), (r.WinRate()-p)*(r.WinRate()-p), 1e-12, r)
		}
	}
	low, high := Record{}.Interval()
	assert.InDeltaSlice(t, []float64{0, 1}, []float64{low, high}, 1e-12)
}

// slowGame has two agents a side, whose decisions take 35 ns each on a fake clock.
type slowGame struct {
	Game
	clock *time.Duration
}

func (g slowGame) Decide(int) (int, error) {
	*g.clock += 70
	return 2, nil
}

func TestCostLeavesOutTheClocksOwnTime(t *testing.T) {
	var clock time.Duration
	m := meter{now: func() time.Duration { clock += 500; return clock }}
	for range 3 {
		require.NoError(t, m.decide(slowGame{clock: &clock}, 0))
	}
	assert.Equal(t, 35.0, m.nanoseconds())
}

func TestMatchesOfAnyLengthAreTimed(t *testing.T) {
	var clock time.Duration
	tournament := threeRunners()
	tournament.Entrants[0] = runner("cold start", func(c *core.Context) int {
		if clock += 10; c.Now() == time.Second {
			clock += 100
		}
		return 1
	})
	tournament.Workers = 1
	s := newSeries(tournament.erase(), []Match{{Entrants: [2]int{0, 1}}, {Entrants: [2]int{0, 1}, World: 1}})
	s.clock = func() time.Duration { return clock }
	played, err := s.run(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []float64{20, 10}, []float64{played[0].Cost[0], played[1].Cost[0]})
}

func TestCostLeavesOutInterruptedMatches(t *testing.T) {
	results := Results{Entrants: []string{"a", "b"}}
	for _, cost := range []float64{40, 1e6, 42, -1e6, 41} {
		results.Matches = append(results.Matches, Match{Entrants: [2]int{1, 0}, Cost: [2]float64{7, cost}})
	}
	assert.Equal(t, 41.0, results.Standings()[0].Cost)
}
