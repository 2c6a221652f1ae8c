package arena

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
)

// restless changes skill every second, so a match with it exercises all of the world's rules.
var restless = brainOf(core.Logic[*Bot]{Tick: func(b *Bot, c *core.Context) core.Status {
	skills := [...]func(*Bot, *core.Context) core.Status{
		(*Bot).Dodge, (*Bot).Attack, (*Bot).FetchWeapon, (*Bot).Retreat,
		(*Bot).Hunt, (*Bot).Investigate, (*Bot).FetchHealth, (*Bot).Explore,
	}
	for i := range skills {
		if skills[(i+int(c.Now()/Step/second))%len(skills)](b, c) == core.Running {
			break
		}
	}
	return core.Running
}})

func startRestless(m *floorPlan, seed uint64) *match {
	return m.Start(seed, [2]*agent.Brain[*Bot]{restless, restless}).(*match)
}

func step(t testing.TB, m *match) bool {
	for side := range 2 {
		if _, err := m.Decide(side); err != nil {
			t.Fatal(err)
		}
	}
	return m.Advance()
}

func finalHash(t testing.TB, m *match) string {
	for playing := true; playing; {
		playing = step(t, m)
	}
	return fmt.Sprintf("%016x", m.Hash())
}

// These hashes change with any rule of the world. They must not change with the platform.
func TestMatchesAreTheSameOnEveryPlatform(t *testing.T) {
	want := map[string]string{
		"bridges":   "139194fcbe482f2f",
		"courtyard": "cdd5d2a9b60ee8f1",
		"keep":      "5d9946a7eb2e0cfa",
		"plain":     "a1aefdde0bb87ef3",
		"warren":    "1f9f2707e7f38192",
	}
	eachMap(t, func(t *testing.T, m *floorPlan) {
		assert.Equal(t, want[m.Name()], finalHash(t, startRestless(m, 1)))
		assert.NotEqual(t, want[m.Name()], finalHash(t, startRestless(m, 2)))
	})
}

func TestTheOrderOfPlayGivesNoAdvantage(t *testing.T) {
	eachMap(t, func(t *testing.T, level *floorPlan) {
		for seed := range uint64(6) {
			m, mirror := startRestless(level, seed), startRestless(level, seed)
			for id := range TeamSize {
				a, b := &mirror.bots[0][id], &mirror.bots[1][id]
				*a, *b = *b, *a
				a.side, b.side = 0, 1
			}
			finalHash(t, m)
			finalHash(t, mirror)
			require.Equal(t, [2]int{m.kills[1], m.kills[0]}, mirror.kills, "seed %d", seed)
			require.Equal(t, m.bots[0][0].pos, mirror.bots[1][0].pos, "seed %d", seed)
		}
	})
}

func TestBotsKeepToTheFloorAndTheSpeedLimit(t *testing.T) {
	eachMap(t, func(t *testing.T, level *floorPlan) {
		for seed := range uint64(5) {
			m := startRestless(level, seed)
			for step(t, m) {
				for _, b := range m.living {
					if !level.isFloor(b.pos) || b.velocity.length() > runSpeed+1e-9 || math.Abs(b.facing.length()-1) > 1e-9 {
						t.Fatalf("seed %d, tick %d: at %v, moving %v, facing %v", seed, m.now, b.pos, b.velocity, b.facing)
					}
				}
			}
			assert.Equal(t, ticks(120*second), m.now)
			assert.Positive(t, m.kills[0]+m.kills[1])
		}
	})
}

func TestTicksDoNotAllocate(t *testing.T) {
	KeepPools(t)
	eachMap(t, func(t *testing.T, level *floorPlan) {
		m := startRestless(level, 1)
		// The first call warms up, and the second is counted as a whole.
		assert.Zero(t, testing.AllocsPerRun(1, func() {
			for range 60 * second {
				step(t, m)
			}
		}))
	})
}

func TestDecideReportsABrainsFault(t *testing.T) {
	fault := errors.New("out of ideas")
	faulty := brainOf(core.Logic[*Bot]{Tick: func(_ *Bot, c *core.Context) core.Status {
		c.Fail(fault)
		return core.Running
	}})
	_, err := Maps()[0].Start(1, [2]*agent.Brain[*Bot]{restless, faulty}).Decide(1)
	require.ErrorIs(t, err, fault)
}

func BenchmarkMatch(b *testing.B) {
	for _, level := range Maps() {
		b.Run(level.Name(), func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				finalHash(b, startRestless(level.(*floorPlan), seed))
			}
		})
	}
}
