package soak

import (
	"flag"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/wits-go/wits/internal/testutil/script"
)

var (
	ticks = flag.Int("ticks", 0, "the number of agent-ticks (default 2,000,000, and fewer with -short)")
	seed  = flag.Uint64("seed", 1, "decides the brains and what happens to them")
)

// The heap is measured at the end of each stage. In the first half, buffers and the
// types that brains share fill up. After that it may differ by slack, since the
// brains and their agents keep changing.
const (
	stages = 10
	slack  = 1 << 20
)

func TestALongRunLeaksNothingAndStopsAllThatItStarts(t *testing.T) {
	defer goleak.VerifyNone(t)
	if *ticks == 0 {
		*ticks = script.Share(2_000_000)
	}
	s := newServer(t, *seed)
	var heaps []int
	for stage := 1; stage <= stages; stage++ {
		for s.counts["agent-ticks"] < *ticks/stages*stage {
			s.frame()
		}
		heaps = append(heaps, liveHeap())
		t.Logf("%11d agent-ticks, %6d kB", s.counts["agent-ticks"], heaps[stage-1]>>10)
	}
	s.close()

	t.Log(s.counts)
	assert.Less(t, slices.Max(heaps[stages/2:]), slices.Max(heaps[:stages/2])+slack, "the heap grows")
	require.Empty(t, s.ledgers)
	require.Equal(t, s.counts["starts"], s.counts["stops"])
	for _, what := range []string{"starts", "events", "removals", "reloads", "saves", "handovers", "panics", "requests", "cancelled requests"} {
		assert.Positive(t, s.counts[what], what)
	}
}

func liveHeap() int {
	// The second collection empties the pools.
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
