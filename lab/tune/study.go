// Package tune finds good values for the numbers in a brain, by playing it against opponents.
//
// A [Study] tries settings on the same seeds and lets the best few play a final. The best of many
// results is partly luck, so it then plays the winner and the brain's own values on seeds that
// took no part in the choice, and reports a gain only if it shows there too. The result depends
// on the study's seed alone, not on the number of workers or the platform.
//
// [File] makes a study of a brain file's constants.
package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/internal/runloop"
	"github.com/wits-go/wits/lab"
)

// MaxSettings is the most settings that one study tries.
const MaxSettings = 2000

// The defaults. Matches are over all opponents.
const (
	lineValues     = 11
	gridValues     = 6
	searchSettings = 48
	trialMatches   = 4400
	confirmMatches = 1500
	finalists      = 4
)

// Study looks for the setting of some parameters that wins most often, with a draw as half a win.
// Of settings that win equally often, the one with the greater lead in points is better.
//
// One or two parameters are swept: every value of one meets every value of the other. More are
// searched.
type Study[T any] struct {
	// Params are at least one, with different names.
	Params []Param
	// Brain makes the brain for a setting, which has a value for each of Params, in their order.
	Brain func(values []float64) (*agent.Brain[T], error)
	// Own is the brain to beat. If nil, it is Brain of each parameter's Own.
	Own *agent.Brain[T]
	// Against are the opponents, at least one.
	Against []lab.Entrant[T]
	// Worlds are at least one.
	Worlds []lab.World[T]
	// Search asks for a search even of one or two parameters.
	Search bool
	// Settings is the most settings to try, besides the brain's own. By default a sweep takes all
	// of a list and 11 values of a range, or 6 if there are two parameters, and a search tries 48.
	Settings int
	// Matches is the number of matches for each setting against each opponent. By default all
	// settings and opponents share about 4,400.
	Matches int
	// Confirm is the number of matches against each opponent that the best setting plays on fresh
	// seeds, as does the brain's own. Each of the four finalists plays a quarter as many. By default
	// the opponents share about 1,500.
	Confirm int
	// Seed, Patience, Workers and Played are as in a [lab.Tournament].
	Seed     uint64
	Patience time.Duration
	Workers  int
	Played   func()
}

// Size returns the most matches that Run will play, or a validation error.
func (s Study[T]) Size() (int, error) {
	p, err := s.erase().plan()
	if err != nil {
		return 0, err
	}
	return p.size(), nil
}

// Run plays the study. If ctx ends, or a brain hangs or cannot be made, it returns the error, and
// with it a result that has the settings that were played to the end, if there are any.
func (s Study[T]) Run(ctx context.Context) (*Result, error) { return s.erase().run(ctx) }

func (s Study[T]) erase() *study {
	erased := &study{
		Params: s.Params, Own: (*brain)(s.Own), Search: s.Search, Settings: s.Settings, Matches: s.Matches, Confirm: s.Confirm, Seed: s.Seed,
		worldCount: len(s.Worlds),
		newTournament: func(tuned *brain, matches int, seed uint64) tournament {
			return lab.Tournament[T]{
				Entrants: append([]lab.Entrant[T]{{Name: "the tuned brain", Brain: (*agent.Brain[T])(tuned)}}, s.Against...),
				Worlds:   s.Worlds, Matches: matches, Seed: seed, Gauntlet: true,
				Patience: s.Patience, Workers: s.Workers, Played: s.Played,
			}
		},
	}
	if s.Brain != nil {
		erased.newBrain = func(values []float64) (*brain, error) {
			typed, err := s.Brain(values)
			return (*brain)(typed), err
		}
	}
	for _, opponent := range s.Against {
		erased.opponents = append(erased.opponents, opponent.Name)
	}
	return erased
}

// brain is an agent.Brain of any type.
type brain = runloop.Brain

// tournament is a lab.Tournament of any type.
type tournament interface {
	Size() (int, error)
	Run(context.Context) (*lab.Results, error)
}

// study is a [Study] with T erased.
type study struct {
	Params                     []Param
	Own                        *brain
	Search                     bool
	Settings, Matches, Confirm int
	Seed                       uint64

	opponents  []string
	worldCount int
	newBrain   func(values []float64) (*brain, error)
	// newTournament returns a tournament in which tuned plays each opponent.
	newTournament func(tuned *brain, matches int, seed uint64) tournament
}

// plan is a study with its defaults filled in.
type plan struct {
	study
	// grid has the settings of a sweep.
	grid [][]float64
	// final is the number of matches for each finalist against each opponent.
	final int
}

func (p plan) size() int {
	return len(p.opponents) * ((p.Settings+1)*p.Matches + finalists*p.final + 2*p.Confirm)
}

func (s *study) plan() (p plan, err error) {
	if err := errors.Join(s.checkParams(), s.checkCounts()); err != nil {
		return p, err
	}
	p = plan{study: *s}
	if p.Search = s.Search || len(s.Params) > 2; p.Search {
		p.Settings = cmp.Or(s.Settings, searchSettings)
	} else {
		if p.grid, err = s.sweep(); err != nil {
			return p, err
		}
		p.Settings = len(p.grid)
	}
	p.Matches = cmp.Or(s.Matches, s.wholeRounds(trialMatches/p.Settings/len(s.opponents)))
	p.Confirm = cmp.Or(s.Confirm, s.wholeRounds(confirmMatches/len(s.opponents)))
	p.final = min(p.Confirm, s.wholeRounds(p.Confirm/finalists))
	// In floats, which cannot overflow.
	if float64(len(s.opponents))*float64(p.Settings+1)*float64(p.Matches) > lab.MaxMatches || p.Confirm > lab.MaxMatches/len(s.opponents) || p.size() > lab.MaxMatches {
		return p, fmt.Errorf("the study has more than %d matches; ask for fewer settings or matches", lab.MaxMatches)
	}
	return p, nil
}

// wholeRounds rounds a number of matches so that each side of each world is played equally often.
func (s *study) wholeRounds(matches int) int {
	round := 2 * s.worldCount
	return max(1, (matches+round/2)/round) * round
}

func (s *study) checkParams() error {
	if len(s.Params) == 0 {
		return errors.New("a study needs at least 1 parameter")
	}
	for i, p := range s.Params {
		if slices.ContainsFunc(s.Params[:i], func(earlier Param) bool { return earlier.Name == p.Name }) {
			return fmt.Errorf("the parameter %q is given twice", p.Name)
		}
		if err := p.check(); err != nil {
			return fmt.Errorf("parameter %q: %w", p.Name, err)
		}
	}
	return nil
}

func (s *study) checkCounts() error {
	switch {
	case s.newBrain == nil:
		return errors.New("a study needs a function that makes the brain")
	case len(s.opponents) == 0:
		return errors.New("a study needs at least 1 opponent")
	case s.worldCount == 0:
		return errors.New("a study needs at least 1 world")
	case s.Settings < 0 || s.Settings > MaxSettings:
		return fmt.Errorf("settings must be from 1 to %d, not %d", MaxSettings, s.Settings)
	case s.Matches < 0:
		return fmt.Errorf("matches must be at least 1, not %d", s.Matches)
	case s.Confirm < 0:
		return fmt.Errorf("confirm must be at least 1, not %d", s.Confirm)
	}
	// The tournament knows the rules for opponents and workers. It plays nothing here.
	_, err := s.newTournament(new(brain), 1, 0).Size()
	return err
}

// sweep returns every setting of one or two parameters. The first changes slowest.
func (s *study) sweep() ([][]float64, error) {
	limit := cmp.Or(s.Settings, MaxSettings)
	size := func(perRange int) int {
		product := 1
		for _, p := range s.Params {
			product *= min(cmp.Or(len(p.Values), perRange), MaxSettings+1)
		}
		return product
	}
	if size(2) > limit {
		return nil, fmt.Errorf("the sweep has more than %d settings; give fewer values, or ask for a search", limit)
	}
	most := MaxSettings
	if s.Settings == 0 {
		most = []int{lineValues, gridValues}[len(s.Params)-1]
	}
	perRange := 2
	for perRange < most && size(perRange+1) <= limit {
		perRange++
	}
	grid := [][]float64{nil}
	for _, p := range s.Params {
		var longer [][]float64
		values := p.spread(perRange)
		for _, setting := range grid {
			for _, value := range values {
				longer = append(longer, append(slices.Clone(setting), value))
			}
		}
		grid = longer
	}
	return grid, nil
}
