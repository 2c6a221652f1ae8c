package lab

import "time"

// sampleGap is the number of ticks from one timed tick to the next. It is prime, so that it
// does not keep step with a brain's own intervals.
const sampleGap = 13

// meter estimates the time that one side's decisions take.
//
// Reading the clock takes about as long as a decision. So each sample reads it three times: the
// first interval is empty, the second holds the decision, and their difference is the cost.
type meter struct {
	now    func() time.Duration
	spent  time.Duration
	agents int
}

func (m *meter) decide(game Game, side int) error {
	m.now() // The first reading after other work is a slow one.
	start := m.now()
	before := m.now()
	agents, err := game.Decide(side)
	after := m.now()
	if agents > 0 {
		m.spent += (after - before) - (before - start)
		m.agents += agents
	}
	return err
}

// nanoseconds returns the mean cost of one agent's tick, or 0 if there was no sample.
func (m *meter) nanoseconds() float64 {
	return float64(m.spent) / float64(max(m.agents, 1))
}

// newClock returns a function that reads the monotonic clock.
func newClock() func() time.Duration {
	epoch := time.Now()
	return func() time.Duration { return time.Since(epoch) }
}
