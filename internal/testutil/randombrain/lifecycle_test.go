package randombrain_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/randombrain"
	"github.com/wits-go/wits/internal/testutil/script"
)

// life follows an agent's notes, and checks that they make sense.
type life struct {
	t    *rapid.T
	open map[*core.Node]int // runs that have started and not stopped
}

func (l *life) note(n core.Note) {
	switch n.Kind {
	case core.Started:
		l.open[n.Node]++
	case core.Stopped:
		l.open[n.Node]--
		require.GreaterOrEqual(l.t, l.open[n.Node], 0, "%s stopped without a start", n.Node.ID())
	case core.Suspended, core.Resumed:
		require.Positive(l.t, l.open[n.Node], "%s %v without a start", n.Node.ID(), n.Kind)
	}
}

func TestAllTechniquesNestWithBalancedLives(t *testing.T) {
	total := map[string]int{}
	script.Check(t, 600, func(t *rapid.T) {
		brain, err := agent.Compile(randombrain.Draw(t, 4))
		require.NoError(t, err)
		// The watched twin shows that observing changes nothing.
		plain, watched := brain.Spawn(new(script.Log)), brain.Spawn(new(script.Log))
		plain.Seed(1)
		watched.Seed(1)
		life := &life{t: t, open: map[*core.Node]int{}}
		watched.Observe(life.note)

		var calls []string
		moves := rapid.StringOfN(rapid.RuneFrom([]rune("ttTt0t1t2telts")), 30, 80, -1).Draw(t, "moves")
		for i, move := range moves + "s" {
			err := randombrain.Play(plain, i, move)
			require.Equal(t, err, randombrain.Play(watched, i, move))
			// A random brain can answer an event with more of the same.
			if !errors.Is(err, core.ErrCycle) && !errors.Is(err, core.ErrMailboxFull) {
				require.NoError(t, err)
			}
			logged := plain.Value().Take()
			require.Equal(t, logged, watched.Value().Take())
			calls = append(calls, strings.Fields(logged)...)
		}

		script.RequireBalanced(t, calls)
		for node, open := range life.open {
			require.Zero(t, open, "%s was never stopped", node.ID())
		}
		counts := map[string]int{}
		for _, call := range calls {
			_, what, _ := strings.Cut(call, ":")
			counts[what]++
			total[what]++
		}
		require.Equal(t, counts["enter"], counts["exit"])
	})
	for _, what := range []string{"success", "failure", "aborted", "suspend", "resume", "exit"} {
		require.Greater(t, total[what], script.Share(100), "the brains hardly ever log %q", what)
	}
}
