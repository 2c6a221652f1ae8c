package bench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
)

const (
	population = 10_000
	frame      = 16 * time.Millisecond
)

// NPC is the user's value. Its leaves are numbered, and count their calls.
type NPC struct {
	Values   [16]int32
	Calls    [32]uint32
	Position int32
	// Flip makes each call of work swap the scores of options 6 and 7.
	Flip bool
}

func (n *NPC) cond(k int) bool {
	n.Calls[k&31]++
	return n.Values[k&15] > 0
}

func (n *NPC) act(k int) {
	n.Calls[k&31]++
	n.Position += n.Values[0]
}

func (n *NPC) score(k int) float64 {
	n.Calls[k&31]++
	return float64(n.Values[k&15]) * 0.0078125
}

func (n *NPC) work() {
	n.act(16)
	if n.Flip {
		n.Values[6], n.Values[7] = n.Values[7], n.Values[6]
	}
}

// The leaves as func values: acts for plain code, hooks and actions for wits.
var (
	conds   [16]func(*NPC) bool
	scores  [8]func(*NPC) float64
	acts    [32]func(*NPC)
	hooks   [32]func(*NPC, *core.Context)
	actions [32]func(*NPC, *core.Context) core.Status // always Running
)

func init() {
	for k := range conds {
		conds[k] = func(n *NPC) bool { return n.cond(k) }
	}
	for k := range scores {
		scores[k] = func(n *NPC) float64 { return n.score(k) }
	}
	for k := range acts {
		acts[k] = func(n *NPC) { n.act(k) }
		hooks[k] = func(n *NPC, _ *core.Context) { n.act(k) }
		actions[k] = func(n *NPC, _ *core.Context) core.Status {
			n.act(k)
			return core.Running
		}
	}
}

// populate returns NPCs whose conditions all hold, but for what setUp changes.
func populate(setUp ...func(*NPC)) []NPC {
	npcs := make([]NPC, population)
	for i := range npcs {
		for k := range npcs[i].Values {
			npcs[i].Values[k] = 1
		}
		for _, change := range setUp {
			change(&npcs[i])
		}
	}
	return npcs
}

func spawn(b *testing.B, root core.Behavior[*NPC], npcs []NPC) []*agent.Agent[*NPC] {
	brain, err := agent.Compile(root)
	require.NoError(b, err)
	agents := make([]*agent.Agent[*NPC], len(npcs))
	for i := range npcs {
		agents[i] = brain.Spawn(&npcs[i])
	}
	return agents
}

// measure times round, which serves every NPC once, after a round to warm up.
// It requires that each NPC got the given number of leaf calls a round, unless
// that is 0.
func measure(b *testing.B, npcs []NPC, calls int, round func()) {
	round()
	for i := range npcs {
		clear(npcs[i].Calls[:])
	}
	b.ReportAllocs()
	for b.Loop() {
		round()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(npcs)), "ns/agent")
	for i := range npcs {
		got := 0
		for _, n := range npcs[i].Calls {
			got += int(n)
		}
		if got == 0 || calls != 0 && got != calls*b.N {
			b.Fatalf("NPC %d got %d leaf calls in %d rounds, want %d a round", i, got, b.N, calls)
		}
	}
}

// tickWits measures ticks of a brain.
func tickWits(b *testing.B, root core.Behavior[*NPC], npcs []NPC, calls int) {
	agents := spawn(b, root, npcs)
	measure(b, npcs, calls, func() {
		for _, a := range agents {
			if _, err := a.Tick(frame); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// tickByHand measures a function that is given an NPC's state and returns the next.
func tickByHand(b *testing.B, tick func(*NPC, uint8) uint8, npcs []NPC, calls int) {
	states := make([]uint8, len(npcs))
	measure(b, npcs, calls, func() {
		for i := range npcs {
			states[i] = tick(&npcs[i], states[i])
		}
	})
}
