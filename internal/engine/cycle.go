package engine

import (
	"slices"
	"strings"
)

// CycleWindow is the number of final steps that a nonterminating loop records for NameCycle.
const CycleWindow = 64

// NameCycle formats the shortest repeating period of steps, as "a → b → a". If steps is not
// periodic, it formats all of them.
func NameCycle(steps []string) string {
	for period := 1; period <= len(steps)/2; period++ {
		if slices.Equal(steps[period:], steps[:len(steps)-period]) {
			first := slices.Index(steps, slices.Min(steps))
			return strings.Join(steps[first:first+period+1], " → ")
		}
	}
	return strings.Join(steps, " → ")
}
