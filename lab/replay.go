package lab

import (
	"context"
	"errors"
	"fmt"

	"github.com/wits-go/wits/inspect/trace"
)

// maxRecorded is the most ticks that a recording keeps.
const maxRecorded = 5000

// Audience follows a replay. Either function may be nil.
type Audience struct {
	// Before is called in each tick before the sides decide, and After once both have.
	Before, After func(Game)
}

// Replay plays a match of this tournament again, and returns its new record. It needs the match's
// entrants, world and seed. One that was forfeited stops before the tick in which that happened,
// and a new forfeit is an error.
func (t Tournament[T]) Replay(ctx context.Context, match Match, audience Audience) (Match, error) {
	return t.erase().replay(ctx, match, audience)
}

func (t *tournament) replay(ctx context.Context, match Match, audience Audience) (Match, error) {
	if min(match.Entrants[0], match.Entrants[1], match.World) < 0 ||
		max(match.Entrants[0], match.Entrants[1]) >= len(t.entrants) || match.World >= len(t.worlds) {
		return match, errors.New("the match is not one of this tournament")
	}
	recordedForfeit := match.Forfeit
	t.onPlayed, t.workerCount = nil, 1
	s := newSeries(t, []Match{match})
	s.onTick = func(game Game, tick int, decided bool) bool {
		if recordedForfeit != nil && tick >= recordedForfeit.Tick {
			return false
		}
		call := audience.Before
		if decided {
			call = audience.After
		}
		if call != nil {
			call(game)
		}
		return true
	}
	played, err := s.run(ctx)
	if err != nil {
		return match, err
	}
	if f := played[0].Forfeit; f != recordedForfeit {
		return played[0], fmt.Errorf("%s, at tick %d: %w", t.entrants[match.Entrants[f.Side]].name, f.Tick, f.Err)
	}
	return played[0], nil
}

// Record replays a match and returns its last 5,000 ticks as a trace. That holds the agents if the
// game is [Observable], and the map as they saw it if the game is a [Scene].
func (t Tournament[T]) Record(ctx context.Context, match Match) (*trace.Trace, error) {
	return t.erase().record(ctx, match)
}

func (t *tournament) record(ctx context.Context, match Match) (*trace.Trace, error) {
	recorder, first := trace.NewFlightRecorder(maxRecorded), true
	_, err := t.replay(ctx, match, Audience{
		Before: func(game Game) {
			if scene, ok := game.(Scene); ok && first {
				recorder.SetBackdrop(scene.Backdrop())
			}
			first = false
			if observable, ok := game.(Observable); ok {
				for side := range match.Entrants {
					for name, member := range observable.Team(side) {
						recorder.Add(name, member)
					}
				}
			}
		},
		After: func(game Game) {
			if scene, ok := game.(Scene); ok {
				recorder.SetShapes(scene.Shapes())
			}
			_ = recorder.Capture() // Only a recorder that writes can fail.
		},
	})
	if err != nil {
		return nil, err
	}
	return recorder.Trace(), nil
}
