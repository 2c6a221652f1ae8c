package machine

import (
	"math/bits"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// skippableRegions is a bitset of the regions that transition selection can skip, because
// neither they nor their nested regions have a candidate. Without it, each timeout in one
// region would search all regions for Always transitions and for results.
//
// It is never serialized. A restored or reloaded agent searches all regions once.
type skippableRegions []engine.SlotRef[uint64]

// allocateRegionSet allocates the slots of a set on first use. The top region has no bit.
func (c *compiler) allocateRegionSet(set *skippableRegions, name string) {
	for len(*set)*64 < c.regionBitCount {
		*set = append(*set, engine.NewSlotRef[uint64](c.node, name, engine.External))
	}
}

func (set skippableRegions) setBit(c *core.Context, bit int, isSkippable bool) {
	word := set[bit/64].Of(bridge.Frame(c))
	if *word &^= 1 << (bit % 64); isSkippable {
		*word |= 1 << (bit % 64)
	}
}

// countConsecutive returns the number of consecutive set bits from start, at most limit.
func (set skippableRegions) countConsecutive(c *core.Context, start, limit int) int {
	for bit := start; bit < start+limit; bit += 64 - bit%64 {
		if unset := ^*set[bit/64].Of(bridge.Frame(c)) >> (bit % 64); unset != 0 {
			return min(bit-start+bits.TrailingZeros64(unset), limit)
		}
	}
	return limit
}

func (set skippableRegions) fillWords(c *core.Context, value uint64) {
	for _, word := range set {
		*word.Of(bridge.Frame(c)) = value
	}
}

func (m *machine) markAllRegionsDirty(c *core.Context) {
	m.withoutAlways.fillWords(c, 0)
	m.withoutPending.fillWords(c, 0)
}

// markRegionDirty removes the region of s and the enclosing regions from set.
func (m *machine) markRegionDirty(c *core.Context, set skippableRegions, s *state) {
	for r := s.region; r != m.topRegion; r = r.states[0].region {
		set.setBit(c, r.bit, false)
	}
}
