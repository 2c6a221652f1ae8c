package agent

import (
	"github.com/wits-go/wits/internal/crowd"
	"github.com/wits-go/wits/internal/serialization"
	"github.com/wits-go/wits/internal/statehash"
)

// Hash returns a hash of the state that a snapshot of the agent would hold, and of the
// values of its teams. Agents of one brain that are in the same state have the
// same hash, on every platform and in every process that runs the same release.
//
// The user's value is not hashed, nor is the answer to a [core.Await], whose arrival
// depends on goroutine scheduling. Of a pointer, function, channel or interface in a slot
// or a payload, only whether it is nil is hashed.
func (a *Agent[T]) Hash() uint64 { return statehash.HashAgent(a.self(), nil) }

// Hash is [Agent.Hash].
func (m Member[T]) Hash() uint64 { return m.member.computeHash() }

// Hash is [Agent.Hash] for the state that a snapshot of the crowd would hold. It omits
// the messages posted since the last tick, which depend on goroutine scheduling.
func (c *Crowd[T]) Hash() uint64 { return hashCrowd(c.mutableState()) }

func (m member) computeHash() uint64 {
	if m.findHeader() == nil {
		return 0
	}
	return statehash.HashAgent(m.resolve(), nil)
}

func hashCrowd(s *crowd.State) uint64 {
	saved := s.TakeSnapshot()
	saved.Posts = nil
	return statehash.HashOutput(func(w *serialization.Writer) {
		crowd.WriteSnapshot(&w.Writer, saved)
		for m := range s.All() {
			w.WriteFixed64(statehash.HashAgent(m, nil))
		}
	})
}
