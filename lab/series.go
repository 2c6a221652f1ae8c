package lab

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"github.com/wits-go/wits/agent"
)

// series plays a list of matches on several workers.
type series struct {
	tournament
	matches  []Match
	finished []bool
	next     atomic.Int64
	clock    func() time.Duration
	// hungEntrants lists the entrants that have hung, first to last.
	hungEntrants []int
	// onTick, if not nil, is called before each tick's decisions and after them. The match ends
	// where it returns false.
	onTick func(game Game, tick int, decided bool) bool
}

func newSeries(t *tournament, matches []Match) *series {
	t.tickTimeout = cmp.Or(t.tickTimeout, defaultTickTimeout)
	t.workerCount = min(cmp.Or(t.workerCount, len(matches)), len(matches), runtime.GOMAXPROCS(0))
	return &series{tournament: *t, matches: matches, finished: make([]bool, len(matches)), clock: newClock()}
}

// run returns the matches that it finished, and why, if those are not all.
func (s *series) run(ctx context.Context) ([]Match, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	for s.next.Load() < int64(len(s.matches)) && ctx.Err() == nil {
		// After a hang no match begins until those in play are over. Hangs are then resolved in the
		// order of the schedule, so that the results are those of a single worker.
		var paused atomic.Bool
		hangs := map[int]step{}
		supervise(ctx, s.workerCount, s.tickTimeout,
			func(w *worker) bool { return s.runWorker(ctx, stop, w, &paused) },
			func(index int, at step) { hangs[index] = at; paused.Store(true) })
		for _, index := range slices.Sorted(maps.Keys(hangs)) {
			if err := s.resolveHang(index, hangs[index]); err != nil {
				stop(err)
			}
		}
	}
	if !slices.Contains(s.finished, false) {
		return s.matches, nil
	}
	completed := s.matches[:0]
	for i, match := range s.matches {
		if s.finished[i] {
			completed = append(completed, match)
		}
	}
	return completed, context.Cause(ctx)
}

// runWorker plays matches until there are none to take. It returns false if it has been abandoned.
func (s *series) runWorker(ctx context.Context, stop func(error), w *worker, paused *atomic.Bool) bool {
	for !paused.Load() && ctx.Err() == nil {
		next := s.next.Add(1) - 1
		if next >= int64(len(s.matches)) {
			break
		}
		if s.finished[next] {
			continue
		}
		match := s.matches[next]
		active := w.begin(int(next))
		err := s.play(ctx, &match, active)
		if !w.claim(active) {
			return false
		}
		if err != nil {
			stop(err)
			break
		}
		s.finish(int(next), match)
	}
	return true
}

func (s *series) finish(index int, match Match) {
	wasFinished := s.finished[index]
	s.matches[index], s.finished[index] = match, true
	if s.onPlayed != nil && !wasFinished {
		s.onPlayed()
	}
}

// resolveHang makes a brain forfeit the match in which it hung, and all its later ones.
func (s *series) resolveHang(index int, at step) error {
	match := s.matches[index]
	if s.finished[index] {
		return nil // An earlier hang has ruled this match out.
	}
	reason := fmt.Errorf("%w: a tick did not return within %v", ErrHung, s.tickTimeout)
	if at.turn() == worldTurn {
		return s.worldError(match, at, reason)
	}
	match.forfeit(at.turn(), at.tick(), reason)
	s.finish(index, match)

	hungEntrant := match.Entrants[at.turn()]
	skipReason := fmt.Errorf("%w in an earlier match, so it did not play", ErrHung)
	for i := index + 1; i < len(s.matches); i++ {
		later := s.matches[i]
		if side := slices.Index(later.Entrants[:], hungEntrant); side >= 0 && !slices.Contains(s.hungEntrants, later.Entrants[1-side]) {
			later.forfeit(side, 0, skipReason)
			s.finish(i, later)
		}
	}
	s.hungEntrants = append(s.hungEntrants, hungEntrant)
	return nil
}

func (s *series) worldError(match Match, at step, err error) error {
	return fmt.Errorf("the world %s, at tick %d with match seed %d: %w", s.worlds[match.World].Name(), at.tick(), match.Seed, err)
}

// play plays a scheduled match and completes its record.
func (s *series) play(ctx context.Context, match *Match, active *activeMatch) (err error) {
	defer func() {
		switch value, at := recover(), active.step(); {
		case value == nil:
		case at.turn() == worldTurn:
			err = s.worldError(*match, at, &agent.PanicError{Value: value, Stack: string(debug.Stack())})
		default:
			match.forfeit(at.turn(), at.tick(), panicReason(value))
		}
	}()
	game := s.startGame(match)
	meters := [2]meter{{now: s.clock}, {now: s.clock}}
	for tick, playing := 1, true; playing && !active.ended.Load(); tick++ {
		timed := tick < sampleGap || tick%sampleGap == 0
		if timed && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if tick == sampleGap {
			// The ticks so far are used only for a match that is too short to have a sample.
			meters = [2]meter{{now: s.clock}, {now: s.clock}}
		}
		if s.onTick != nil && !s.onTick(game, tick, false) {
			return nil
		}
		for side := range meters {
			var decideErr error
			if active.setStep(tick, side); timed {
				decideErr = meters[side].decide(game, side)
			} else {
				_, decideErr = game.Decide(side)
			}
			if decideErr != nil {
				match.forfeit(side, tick, decideErr)
				return nil
			}
			if active.ended.Load() {
				return nil
			}
		}
		active.setStep(tick, worldTurn)
		playing = (s.onTick == nil || s.onTick(game, tick, true)) && game.Advance()
	}
	match.Score, match.Hash = game.Score(), game.Hash()
	match.Cost = [2]float64{meters[0].nanoseconds(), meters[1].nanoseconds()}
	return nil
}
