package load_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
)

type Person uint8

// npc is the game of these tests. It writes down what it is made to do.
type npc struct {
	health, pack, enemy float64
	enemies             []Person
	log                 []string
}

func (n *npc) note(words ...any) { n.log = append(n.log, strings.TrimSpace(fmt.Sprintln(words...))) }

var (
	alarm = core.NewEvent("alarm")
	hit   = core.NewEventOf[int]("hit")
)

func catalog() *load.Catalog[*npc] {
	c := load.NewCatalog[*npc]()
	for _, name := range []string{"walk", "attack"} {
		c.Action(name, func(n *npc, _ *core.Context) core.Status { n.note(name); return core.Running })
	}
	for _, name := range []string{"pick waypoint", "shout", "a", "b", "c"} {
		c.Do(name, func(n *npc, _ *core.Context) { n.note(name) })
	}
	c.Goal("go to pack", func(n *npc, _ *core.Context) core.Status { n.note("go to pack"); return core.Until(n.pack == 0) })
	c.Goal("use it", func(n *npc, _ *core.Context) core.Status { n.note("use it"); n.health = 1; return core.Success })
	load.ActionWith(c, "chase", load.NewParam[float64]("speed").Default(3), noting[float64]("chase", core.Running)).Says("Chase at {speed}").In("Moves")
	load.ActionWith(c, "go to", load.NewParam[string]("place"), noting[string]("go to", core.Success))
	load.ActionWith(c, "say", load.NewParam[float64]("what"), noting[float64]("say", core.Success))
	load.GoalWith(c, "engage", load.NewParam[Person]("who"), noting[Person]("engage", core.Success))
	load.Find(c, "find customer", func(n *npc, _ *core.Context) (Person, bool) { return 7, n.health > 0 })
	c.Condition("wounded", func(n *npc) bool { return n.health < 0.5 })
	load.ConditionWith(c, "in range", load.NewParam[float64]("range").Default(5), func(n *npc, r float64) bool { return n.enemy <= r })
	load.Sense(c, "health", func(n *npc) float64 { return n.health })
	load.Sense(c, "pack distance", func(n *npc) float64 { return n.pack })
	load.Sense(c, "enemy distance", func(n *npc) float64 { return n.enemy })
	load.SenseWith(c, "distance to", load.NewParam[Person]("who"), func(_ *npc, p Person) float64 { return float64(p) })
	load.List(c, "enemies", func(n *npc) []Person { return n.enemies })
	load.Named(c, "boss", Person(9))
	c.Event(alarm)
	load.EventOf(c, hit)
	return c
}

func noting[V any](name string, result core.Status) func(*npc, *core.Context, V) core.Status {
	return func(n *npc, _ *core.Context, value V) core.Status {
		n.note(name, value)
		return result
	}
}

func loadText(text string) (*load.File[*npc], error) {
	return catalog().Load(loadtest.Files("b.yaml", text), "b.yaml")
}

// brainFile returns a file with some declarations and one behavior, on its last line.
func brainFile(declarations, node string) string {
	return "wits: 1\n" + declarations + "\nbehaviors:\n  main: " + node + "\n"
}

func spawn(t testing.TB, f *load.File[*npc], err error) *agent.Agent[*npc] {
	t.Helper()
	require.NoError(t, err)
	brain, err := f.Brain()
	require.NoError(t, err)
	return brain.Spawn(&npc{health: 1, pack: 4, enemy: 10})
}

// play takes steps: a dot is a tick of a second, a number the payload of a hit, and
// any other word an event. It returns what the agent did, with the status of each tick.
func play(t testing.TB, a *agent.Agent[*npc], steps string) string {
	t.Helper()
	n := a.Value()
	n.log = nil
	for step := range strings.FieldsSeq(steps) {
		var damage int
		if _, err := fmt.Sscan(step, &damage); err == nil {
			require.NoError(t, a.Send(hit.With(damage)))
		} else if step != "." {
			require.NoError(t, a.Send(core.NewEvent(step)))
		} else {
			status, err := a.Tick(time.Second)
			require.NoError(t, err)
			n.note(strings.ToUpper(status.String()[:1]))
		}
	}
	return strings.Join(n.log, ", ")
}
