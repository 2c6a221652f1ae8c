package lab

import (
	"encoding/binary"
	"hash/fnv"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"
)

// Results are the matches of a tournament, in the order of its schedule.
type Results struct {
	// Entrants and Worlds are the names that each Match refers to by index.
	Entrants, Worlds []string
	Terms            Terms
	// Seed is the tournament's.
	Seed uint64
	// Matches are those that were finished.
	Matches []Match
	// Planned is the number of matches that a whole run has, and PerPair that for each pair.
	Planned, PerPair int
	// Took is the time that the run took.
	Took time.Duration
}

// Record sums up some of an entrant's matches.
type Record struct {
	Wins, Losses, Draws int
	// Forfeits counts the losses that were by forfeit.
	Forfeits int
	// Scored and Conceded are the entrant's points and its opponents'.
	Scored, Conceded int
}

// Standing is how one entrant did.
type Standing struct {
	Name string
	Record
	// Against holds its record against each entrant, in the tournament's order.
	Against []Record
	// Cost is the time for one agent's tick in nanoseconds: the median of its matches' means,
	// which leaves out matches that the system interrupted. It is 0 if the clock is too coarse,
	// or no match was played to its end.
	Cost float64
}

// Standings returns how each entrant did, in the tournament's order.
func (r *Results) Standings() []Standing {
	standings := make([]Standing, len(r.Entrants))
	for i, name := range r.Entrants {
		standings[i] = Standing{Name: name, Against: make([]Record, len(r.Entrants))}
	}
	costs := make([][]float64, len(r.Entrants))
	for _, m := range r.Matches {
		for side, entrant := range m.Entrants {
			s := &standings[entrant]
			s.add(m, side)
			s.Against[m.Entrants[1-side]].add(m, side)
			if m.Forfeit == nil {
				costs[entrant] = append(costs[entrant], m.Cost[side])
			}
		}
	}
	for i, samples := range costs {
		if len(samples) > 0 {
			slices.Sort(samples)
			standings[i].Cost = max(0, stat.Quantile(0.5, stat.Empirical, samples, nil))
		}
	}
	return standings
}

// Visited returns the indexes, in order, of the worlds in which a match was finished. A short or
// interrupted run does not reach them all.
func (r *Results) Visited() (worlds []int) {
	seen := map[int]bool{}
	for _, m := range r.Matches {
		seen[m.World] = true
	}
	for world := range r.Worlds {
		if seen[world] {
			worlds = append(worlds, world)
		}
	}
	return worlds
}

// Hash returns a digest of the final state of every match. Runs that played alike share it.
func (r *Results) Hash() uint64 {
	digest := fnv.New64a()
	var word [8]byte
	for _, m := range r.Matches {
		digest.Write(binary.BigEndian.AppendUint64(word[:0], m.Hash))
	}
	return digest.Sum64()
}

func (r *Record) add(m Match, side int) {
	r.Scored += m.Score[side]
	r.Conceded += m.Score[1-side]
	switch winner, decided := m.Winner(); {
	case !decided:
		r.Draws++
	case winner == side:
		r.Wins++
	case m.Forfeit != nil:
		r.Forfeits++
		fallthrough
	default:
		r.Losses++
	}
}

// Played returns the number of matches.
func (r Record) Played() int { return r.Wins + r.Losses + r.Draws }

// WinRate returns the share of matches won, with a draw as half a win. It is 0.5 for no matches.
func (r Record) WinRate() float64 {
	if r.Played() == 0 {
		return 0.5
	}
	return float64(2*r.Wins+r.Draws) / float64(2*r.Played())
}

// Interval returns the 95% Wilson score interval of WinRate. It is 0 to 1 for no matches.
// It takes the matches to be independent; [Results.Skills] allows for those that share a seed.
func (r Record) Interval() (low, high float64) { return wilson(r.WinRate(), float64(r.Played())) }
