package lab

import (
	"context"
	"sync/atomic"
	"time"
)

const (
	defaultTickTimeout = 10 * time.Second
	// pollsPerTimeout is how often the watchdog must find a worker at the same step. It counts polls
	// and not time, so that no brain forfeits when the whole process has been suspended.
	pollsPerTimeout = 20
	// gracePeriod is how long workers have to stop by themselves once the context has ended.
	gracePeriod = time.Second
)

// step is a position in a match: a tick, and whose code runs in it.
type step int64

// worldTurn follows the turns of the sides, 0 and 1.
const worldTurn = 2

func stepOf(tick, turn int) step { return step(tick)<<2 | step(turn) }
func (s step) tick() int         { return int(s >> 2) }
func (s step) turn() int         { return int(s & 3) }

// activeMatch is a match in play. Its worker only stores each step; only the watchdog reads the clock.
type activeMatch struct {
	index int
	at    atomic.Int64
	// ended is set once it has been claimed. A worker that was only slow then stops.
	ended atomic.Bool
}

func (active *activeMatch) setStep(tick, turn int) { active.at.Store(int64(stepOf(tick, turn))) }
func (active *activeMatch) step() step             { return step(active.at.Load()) }

// worker is a goroutine that plays matches.
type worker struct {
	playing atomic.Pointer[activeMatch]

	// The rest belongs to the watchdog.
	lastMatch    *activeMatch
	lastStep     step
	stalledPolls int
}

func (w *worker) begin(index int) *activeMatch {
	active := &activeMatch{index: index}
	active.setStep(0, worldTurn)
	w.playing.Store(active)
	return active
}

// claim reports whether the caller is the first to end an activeMatch. The worker and the watchdog both
// may try, and only the first can touch the results.
func (w *worker) claim(active *activeMatch) bool {
	if active == nil || !w.playing.CompareAndSwap(active, nil) {
		return false
	}
	active.ended.Store(true)
	return true
}

// isStuck polls the worker once.
func (w *worker) isStuck() bool {
	active := w.playing.Load()
	if active == nil {
		return false
	}
	if at := active.step(); active != w.lastMatch || at != w.lastStep {
		w.lastMatch, w.lastStep, w.stalledPolls = active, at, 0
		return false
	}
	w.stalledPolls++
	return w.stalledPolls >= pollsPerTimeout
}

// supervise runs work on some goroutines, and waits until each has ended or been abandoned. One
// that stays at a step for longer than timeout is abandoned and reported to hung. Work returns
// false once a claim of its own has failed.
func supervise(ctx context.Context, goroutines int, timeout time.Duration, work func(*worker) bool, hung func(index int, at step)) {
	workers, ended := make([]worker, goroutines), make(chan struct{}, goroutines)
	for i := range workers {
		go func() {
			if work(&workers[i]) {
				ended <- struct{}{}
			}
		}()
	}
	ticker := time.NewTicker(max(timeout/pollsPerTimeout, time.Millisecond))
	defer ticker.Stop()
	for running, done := goroutines, ctx.Done(); running > 0; {
		select {
		case <-ended:
			running--
		case <-done:
			done = nil
			ticker.Reset(gracePeriod)
		case <-ticker.C:
			for i := range workers {
				switch w := &workers[i]; {
				case done == nil && ctx.Err() != nil && w.claim(w.playing.Load()):
					running--
				case w.isStuck() && w.claim(w.lastMatch):
					running--
					hung(w.lastMatch.index, w.lastStep)
				}
			}
		}
	}
}
