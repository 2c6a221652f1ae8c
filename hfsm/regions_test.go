package hfsm_test

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// While one region takes its timeouts, the other's cursor points at no state, so that a
// look at it would panic. Were there such looks, R timeouts in R regions would cost R².
func TestATimeoutAndWhatFollowsFromItLookAtNoOtherRegion(t *testing.T) {
	toggleOther := func(_ *int, c *core.Context) {
		header := bridge.Header(c)
		for _, slot := range header.Program().Root.Slots {
			if slot.Name == "region other" {
				*engine.As[engine.Position](slot.Ref(&header.Root)) ^= 1 << 20
				return
			}
		}
		t.Fatal("there is no such slot")
	}
	entries, never := 0, core.If("never", func(*int) bool { return false })
	a := agent.MustCompile(hfsm.New(hfsm.Parallel("all",
		hfsm.Compound("busy",
			counting("first").After(time.Second, "passing").Do(toggleOther),
			counting("passing").Always("second"),
			hfsm.Compound("second", counting("working").After(time.Second, "done"), hfsm.Final[*int]("done", core.Success)).OnDone("third"),
			counting("third").After(time.Second, "last").Do(toggleOther),
			counting("last"),
		),
		hfsm.Compound("left", counting("watching").Always("never").If(never), counting("never")),
		hfsm.Compound("other", counting("on the way").Always("there"), counting("there")),
		hfsm.Compound("right", counting("watching").Always("never").If(never), counting("never")),
	))).Spawn(&entries)

	require.NoError(t, a.Start())
	_, err := a.Tick(time.Minute)
	require.NoError(t, err)
	require.Equal(t, []string{"last", "watching", "there", "watching"}, a.States())
}

func TestEachOfHundredsOfRegionsTakesItsAlwaysTransitionsAndResults(t *testing.T) {
	const width = 200
	var regions []counter
	for i := range width {
		regions = append(regions, hfsm.Compound(strconv.Itoa(i),
			hfsm.Parallel("inner",
				hfsm.Compound("timed",
					// The delays are distinct, and not in the order of the regions.
					counting("waiting").After(time.Duration(1+i*67%width)*time.Second, "passing"),
					counting("passing").Always("done"),
					hfsm.Final[*int]("done", core.Success)),
				hfsm.Compound("at once", hfsm.Final[*int]("done", core.Success)),
			).OnDone("finished"),
			counting("finished"),
		))
	}
	a := agent.MustCompile(hfsm.New(hfsm.Parallel("all", regions...))).Spawn(new(int))
	for second := 1; second <= width; second++ {
		_, err := a.Tick(time.Second)
		require.NoError(t, err)
		finished := slices.DeleteFunc(a.States(), func(name string) bool { return name != "finished" })
		require.Len(t, finished, second)
	}
}

func TestAnAlwaysTransitionThatAnEditAddsToAnActiveStateIsTaken(t *testing.T) {
	brain := func(waiting counter) *agent.Brain[*int] {
		return agent.MustCompile(hfsm.New(hfsm.Parallel("all",
			hfsm.Compound("left", waiting, counting("moved")),
			hfsm.Compound("right", counting("on the way").Always("there"), counting("there")),
		)))
	}
	a := brain(counting("waiting").On(next, "moved")).Spawn(new(int))
	require.NoError(t, a.Start())

	a, _, err := a.Reload(brain(counting("waiting").Always("moved")))
	require.NoError(t, err)
	_, err = a.Tick(time.Second)
	require.NoError(t, err)
	require.Equal(t, []string{"moved", "there"}, a.States())
}
