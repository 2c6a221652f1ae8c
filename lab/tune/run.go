package tune

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/lab"
)

// stage is a part of a study that has seeds of its own.
type stage uint64

const (
	trying stage = iota
	choosing
	confirming
	proposing
)

// seed returns the start of a stage's random stream. A core.Rand adds an odd number to its state
// and scrambles that one to one, so streams that start 2^62 apart have no number in common in
// their first 2^62.
func (s *study) seed(of stage) uint64 { return s.Seed + uint64(of)<<62 }

// run is a study in progress.
type run struct {
	plan
	result *Result
}

func (s *study) run(ctx context.Context) (*Result, error) {
	p, err := s.plan()
	if err != nil {
		return nil, err
	}
	r := &run{p, &Result{Params: s.Params, Seed: s.Seed, Search: p.Search, Against: s.opponents}}
	for _, step := range []func(context.Context) error{r.checkSettings, r.explore, r.choose, r.confirm} {
		if err = step(ctx); err != nil {
			break
		}
	}
	if len(r.result.Trials) == 0 {
		return nil, err
	}
	return r.result, err
}

// checkSettings makes brains, to fail before the work and not in it: all those of a sweep, and for
// a search those of a few values of each parameter.
func (r *run) checkSettings(ctx context.Context) error {
	settings := r.grid
	if r.Search {
		for i, p := range r.Params {
			for _, value := range p.spread(lineValues + 1) {
				values := r.middle()
				values[i], settings = value, append(settings, values)
			}
		}
	}
	for _, values := range settings {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if _, err := r.brainFor(Trial{Values: values}); err != nil {
			return r.suggestWhole(values, err)
		}
	}
	return nil
}

// suggestWhole adds to the error of a setting that would do if one of its ranges had no fractions.
func (r *run) suggestWhole(values []float64, err error) error {
	for i, p := range r.Params {
		rounded := slices.Clone(values)
		if rounded[i] = math.Round(values[i]); p.listed() || p.Duration || rounded[i] == values[i] {
			continue
		}
		if _, still := r.newBrain(rounded); still == nil {
			return fmt.Errorf("%w\nif %s must be a whole number, give its range as %s=%.0f:%.0f:whole", err, p.Name, p.Name, math.Ceil(p.Low), math.Floor(p.High))
		}
	}
	return err
}

// middle returns a setting that the study might try, as near as it can be to the brain's own.
func (r *run) middle() (values []float64) {
	for _, p := range r.Params {
		values = append(values, p.at(p.position(p.Own), searchSteps))
	}
	return values
}

// explore tries the brain's own setting, and then those of the sweep or the search.
func (r *run) explore(ctx context.Context) error {
	own := Trial{Own: true}
	for _, p := range r.Params {
		own.Values = append(own.Values, p.Own)
	}
	if _, err := r.play(ctx, &own, r.Matches, trying); err != nil {
		return err
	}
	r.result.Trials = []Trial{own}
	if !r.Search {
		return r.try(ctx, r.grid...)
	}
	search := searcher{r.Params, core.Rand(r.seed(proposing))}
	if err := r.try(ctx, search.survey((r.Settings+2)/3)...); err != nil {
		return err
	}
	for left := generations; left > 0; left-- {
		unspent := r.Settings - len(r.result.Trials) // One is kept for the center.
		if err := r.try(ctx, search.around(r.result.Trials, unspent/left)...); err != nil {
			return err
		}
	}
	if len(r.result.Trials) > r.Settings {
		return nil
	}
	return r.try(ctx, search.center(r.result.Trials))
}

// try plays each setting that is new.
func (r *run) try(ctx context.Context, settings ...[]float64) error {
	for _, values := range settings {
		played := r.result.Trials
		if r.Own != nil {
			played = played[1:] // Its values do not say how it plays.
		}
		if find(played, values) >= 0 {
			continue
		}
		trial := Trial{Values: values}
		if _, err := r.play(ctx, &trial, r.Matches, trying); err != nil {
			return err
		}
		r.result.Trials = append(r.result.Trials, trial)
	}
	return nil
}

// choose plays the final. A search's last setting qualifies regardless of its first result,
// because it rests on the results of many.
func (r *run) choose(ctx context.Context) error {
	trials := r.result.Trials
	best := ranked(trials)[:min(finalists, len(trials))]
	if last := trials[len(trials)-1]; r.Search && find(best, last.Values) < 0 {
		best[len(best)-1] = last
	}
	for i := range best {
		if _, err := r.play(ctx, &best[i], r.final, choosing); err != nil {
			return err
		}
	}
	r.result.Finalists = ranked(best)
	return nil
}

func (r *run) confirm(ctx context.Context) error {
	c := Confirmation{Own: Trial{Values: r.result.Trials[0].Values, Own: true}}
	before, err := r.play(ctx, &c.Own, r.Confirm, confirming)
	if err != nil {
		return err
	}
	if best := r.result.Best(); best.Own {
		c.Best = c.Own
	} else {
		c.Best.Values = best.Values
		after, err := r.play(ctx, &c.Best, r.Confirm, confirming)
		if err != nil {
			return err
		}
		c.Gain = gain(before, after)
	}
	r.result.Confirmation = &c
	return nil
}

func (r *run) brainFor(t Trial) (*brain, error) {
	if t.Own && r.Own != nil {
		return r.Own, nil
	}
	tuned, err := r.newBrain(slices.Clone(t.Values))
	if err != nil {
		return nil, fmt.Errorf("%w\n(with %s)", err, describe(r.Params, t.Values))
	}
	return tuned, nil
}

// play adds a stage's matches to a trial.
func (r *run) play(ctx context.Context, t *Trial, matches int, of stage) (*lab.Results, error) {
	tuned, err := r.brainFor(*t)
	if err != nil {
		return nil, err
	}
	results, err := r.newTournament(tuned, matches, r.seed(of)).Run(ctx)
	if err != nil {
		return nil, err
	}
	if err := r.countForfeits(results, *t); err != nil {
		return nil, err
	}
	if len(r.result.Trials) == 0 {
		for _, world := range results.Visited() {
			r.result.Worlds = append(r.result.Worlds, results.Worlds[world])
		}
	}
	t.add(results.Standings()[0].Record, results.Skills()[0].WinRate)
	return results, nil
}

// countForfeits counts forfeits. A hang is an error, because each one occupies a core permanently.
func (r *run) countForfeits(results *lab.Results, t Trial) error {
	for _, m := range results.Matches {
		if m.Forfeit == nil {
			continue
		}
		reason := fmt.Errorf("%s, with %s, at tick %d on %s: %w", results.Entrants[m.Entrants[m.Forfeit.Side]],
			describe(r.Params, t.Values), m.Forfeit.Tick, results.Worlds[m.World], m.Forfeit.Err)
		if errors.Is(reason, lab.ErrHung) {
			return reason
		}
		if r.result.Forfeits++; r.result.FirstForfeit == nil {
			r.result.FirstForfeit = reason
		}
	}
	return nil
}
