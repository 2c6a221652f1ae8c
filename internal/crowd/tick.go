package crowd

import "time"

// IsBusy reports whether the crowd is running user code.
func (s *State) IsBusy() bool { return s.isTicking || s.deferred.isRunning }

// Tick runs a frame, and returns its first MaxFaults faults and the number of omitted ones.
func (s *State) Tick(dt time.Duration) ([]Fault, int) {
	s.isTicking = true
	defer func() { s.isTicking, s.isDelivering = false, false }()
	s.collectPosts()
	s.now += dt
	s.frame++
	s.clocks[s.frame%clockHistoryLength] = s.now

	budget := s.Budget
	if budget > 0 { // agents that wake in this frame are eligible for the budget
		s.scheduleDueShards()
	}
	s.deliverMessages()

	s.scheduleTeams()
	if budget > 0 {
		s.allocateBudget(budget)
		s.runRound(budgetRound)
	} else {
		s.scheduleDueShards()
		for i, word := range s.awakeShards {
			s.scheduledShards[i] |= word
		}
		s.runRound(tickRound)
	}
	s.completedFrame = s.frame
	s.applyRound()
	return s.faults.take()
}

// scheduleShard adds the shard with the given index to the next round.
func (s *State) scheduleShard(index int32) { s.scheduledShards[index/64] |= 1 << (index % 64) }

func (s *State) isScheduled(index int32) bool {
	return s.scheduledShards[index/64]&(1<<(index%64)) != 0
}

func (s *State) scheduleDueShards() {
	for index, ok := s.wakeTimes.pop(s.now); ok; index, ok = s.wakeTimes.pop(s.now) {
		s.scheduleShard(index)
	}
}
