package arena

import (
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/lab"
)

// Minds returns the agents of a match.
func Minds(game lab.Game) *[2][TeamSize]*agent.Agent[*Bot] { return &game.(*match).minds }

// PlayFor plays a match for the given time, past its end if need be.
func PlayFor(t testing.TB, game lab.Game, span time.Duration) {
	for range span / Step {
		step(t, game.(*match))
	}
}

// KeepPools makes sure that pools keep what they hold during a test, which they do for each
// processor and until a collection. It skips the test under the race detector, which empties them.
func KeepPools(t *testing.T) {
	if build, _ := debug.ReadBuildInfo(); slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector makes pools drop what they hold")
	}
	processors, collection := runtime.GOMAXPROCS(1), debug.SetGCPercent(-1)
	t.Cleanup(func() {
		runtime.GOMAXPROCS(processors)
		debug.SetGCPercent(collection)
	})
}
