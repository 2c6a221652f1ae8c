package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
)

// MaxMatches is the most matches that one tournament plays, over all pairs.
const MaxMatches = 10_000_000

// Entrant is a brain, under the name that the results give it.
type Entrant[T any] struct {
	Name  string
	Brain *agent.Brain[T]
}

// Tournament is a round robin. Each pair of entrants plays the same series: a world and a seed,
// then the same again with sides swapped, then the next world with a new seed, and so on.
type Tournament[T any] struct {
	// Entrants are at least two, with different names.
	Entrants []Entrant[T]
	// Worlds are at least one.
	Worlds []World[T]
	// Matches is the number of matches for each pair of entrants.
	Matches int
	// Seed decides the seed of every match.
	Seed uint64
	// Gauntlet makes the first entrant play each of the others, who do not play each other.
	Gauntlet bool
	// Patience is the timeout for one tick, after which its brain counts as hung. The default is 10 s.
	Patience time.Duration
	// Workers is the number of matches in play at once. 0, the default, means one for each core,
	// which is also the most that are used.
	Workers int
	// Played, if not nil, is called after each match, from several goroutines at once.
	Played func()
}

// Size returns the number of matches that Run will play, or a validation error.
func (t Tournament[T]) Size() (int, error) { return t.erase().size() }

// Run plays the tournament. A brain that fails loses that match by [Forfeit], which is no error.
//
// If ctx ends, or a world panics or hangs, Run returns the matches that were finished together
// with the error. The results are nil only if [Tournament.Size] rejects the tournament.
func (t Tournament[T]) Run(ctx context.Context) (*Results, error) { return t.erase().run(ctx) }

func (t Tournament[T]) erase() *tournament {
	erased := &tournament{
		matchesPerPair: t.Matches, seed: t.Seed, isGauntlet: t.Gauntlet, tickTimeout: t.Patience, workerCount: t.Workers, onPlayed: t.Played,
		startGame: func(m *Match) Game {
			return t.Worlds[m.World].Start(m.Seed, [2]*agent.Brain[T]{t.Entrants[m.Entrants[0]].Brain, t.Entrants[m.Entrants[1]].Brain})
		},
	}
	for _, e := range t.Entrants {
		erased.entrants = append(erased.entrants, entrant{e.Name, e.Brain != nil})
	}
	for _, w := range t.Worlds {
		erased.worlds = append(erased.worlds, w)
	}
	return erased
}

// tournament is a [Tournament] with T erased.
type tournament struct {
	entrants       []entrant
	worlds         []interface{ Name() string }
	startGame      func(*Match) Game
	matchesPerPair int
	seed           uint64
	isGauntlet     bool
	tickTimeout    time.Duration
	workerCount    int
	onPlayed       func()
}

type entrant struct {
	name     string
	hasBrain bool
}

func (t *tournament) size() (int, error) {
	pairs := len(t.entrants) * (len(t.entrants) - 1) / 2
	if t.isGauntlet {
		pairs = len(t.entrants) - 1
	}
	switch {
	case pairs < 1:
		return 0, fmt.Errorf("a tournament needs at least 2 brains, not %d", len(t.entrants))
	case len(t.worlds) == 0:
		return 0, errors.New("a tournament needs at least 1 world")
	case t.matchesPerPair < 1:
		return 0, fmt.Errorf("matches must be at least 1, not %d", t.matchesPerPair)
	case t.matchesPerPair > MaxMatches/pairs:
		return 0, fmt.Errorf("matches must be at most %d for %d brains, not %d", MaxMatches/pairs, len(t.entrants), t.matchesPerPair)
	case t.workerCount < 0:
		return 0, fmt.Errorf("workers must be 0 (one for each core) or more, not %d", t.workerCount)
	case t.tickTimeout < 0:
		return 0, fmt.Errorf("patience must be 0 (the default) or more, not %v", t.tickTimeout)
	}
	if i := slices.Index(t.worlds, nil); i >= 0 {
		return 0, fmt.Errorf("world %d of %d is nil", i+1, len(t.worlds))
	}
	named := map[string]bool{}
	for _, e := range t.entrants {
		if !e.hasBrain {
			return 0, fmt.Errorf("entrant %q has no brain", e.name)
		}
		if named[e.name] {
			return 0, fmt.Errorf("two entrants are named %q", e.name)
		}
		named[e.name] = true
	}
	return pairs * t.matchesPerPair, nil
}

func (t *tournament) run(ctx context.Context) (*Results, error) {
	results, err := t.schedule()
	if err != nil {
		return nil, err
	}
	start := time.Now()
	results.Matches, err = newSeries(t, results.Matches).run(ctx)
	results.Took = time.Since(start)
	return results, err
}

// schedule lists the matches. The pairs take turns, so that a change in the machine's load
// affects the decision cost of every entrant alike.
func (t *tournament) schedule() (*Results, error) {
	size, err := t.size()
	if err != nil {
		return nil, err
	}
	results := &Results{Terms: t.terms(), Seed: t.seed, Planned: size, PerPair: t.matchesPerPair, Matches: make([]Match, 0, size)}
	for _, e := range t.entrants {
		results.Entrants = append(results.Entrants, e.name)
	}
	for _, w := range t.worlds {
		results.Worlds = append(results.Worlds, w.Name())
	}
	firstEntrantCount := len(t.entrants)
	if t.isGauntlet {
		firstEntrantCount = 1
	}
	seeds := core.Rand(t.seed)
	var match Match
	for round := range t.matchesPerPair {
		side := round % 2
		if side == 0 {
			match.World, match.Seed = round/2%len(t.worlds), seeds.Uint64()
		}
		for a := range firstEntrantCount {
			for b := a + 1; b < len(t.entrants); b++ {
				match.Entrants[side], match.Entrants[1-side] = a, b
				results.Matches = append(results.Matches, match)
			}
		}
	}
	return results, nil
}

func (t *tournament) terms() Terms {
	var own Terms
	if world, ok := t.worlds[0].(Worded); ok {
		own = world.Terms()
	}
	return Terms{cmp.Or(own.Scored, "points"), cmp.Or(own.Conceded, "conceded"), cmp.Or(own.World, "world")}
}
