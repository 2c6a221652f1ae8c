package lua_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/lua"
)

type (
	Foe  uint8
	Door struct{ name string }
)

// guard writes down what it is made to do.
type guard struct {
	health float64
	door   *Door
	log    []string
}

func (g *guard) note(words ...any) { g.log = append(g.log, strings.TrimSpace(fmt.Sprintln(words...))) }

func loader() load.Loader[*guard] {
	c := load.NewCatalog[*guard]()
	for _, name := range []string{"sit", "flee"} {
		c.Behavior(name, bt.Action(name, func(g *guard, _ *core.Context) core.Status { g.note(name); return core.Running }).
			OnStart(func(g *guard, _ *core.Context) { g.note("start", name) }).
			OnStop(func(g *guard, _ *core.Context, why core.Status) { g.note(name, why) }))
	}
	c.Do("crash", func(*guard, *core.Context) { panic("the game's own bug") })
	load.ActionWith(c, "walk", load.NewParam[float64]("speed").Default(1), func(g *guard, _ *core.Context, speed float64) core.Status {
		g.note("walk", speed)
		return core.Running
	})
	load.ActionWith(c, "open", load.NewParam[*Door]("door"), func(g *guard, _ *core.Context, door *Door) core.Status {
		g.note("open", door.name)
		return core.Success
	})
	c.Condition("is hurt", func(g *guard) bool { return g.health < 0.5 })
	load.Sense(c, "health", func(g *guard) float64 { return g.health })
	load.Sense(c, "größe", func(*guard) float64 { return 2 })
	load.Sense(c, "door", func(g *guard) *Door { return g.door })
	load.List(c, "foes", func(*guard) []Foe { return []Foe{3, 7, 5} })
	load.SenseWith(c, "distance to", load.NewParam[Foe]("foe"), func(_ *guard, f Foe) float64 { return 10 * float64(f) })
	return load.Loader[*guard]{Catalog: c, Formats: []load.Format[*guard]{lua.Format[*guard]()}}
}

const keys = "keys: {count: integer, rest: 2s, spot: [1, 2], word: text}\nconstants: {k: 3}\n"

// compile loads a script, and a brain file with the given behaviors.
func compile(script, behaviors string) (*agent.Brain[*guard], error) {
	file, err := loader().Load(fstest.MapFS{
		"s.lua":  {Data: []byte(script)},
		"b.yaml": {Data: []byte("wits: 1\ninclude: s.lua\n" + keys + "behaviors: {" + behaviors + "}")},
	}, "b.yaml")
	if err != nil {
		return nil, err
	}
	return file.Brain()
}

func newGuard() *guard { return &guard{health: 1, door: &Door{"gate"}} }

// spawn returns an agent whose log also gets what its script prints.
func spawn(t testing.TB, script, behaviors string) *agent.Agent[*guard] {
	t.Helper()
	brain, err := compile(script, behaviors)
	require.NoError(t, err)
	g := newGuard()
	a := brain.Spawn(g)
	a.Observe(func(n core.Note) {
		if n.Kind == core.Logged {
			g.note(n.Text)
		}
	})
	return a
}

// ticks returns what an agent does in some ticks of a second, with the status of each.
func ticks(t testing.TB, a *agent.Agent[*guard], n int) string {
	t.Helper()
	g := a.Value()
	g.log = nil
	for range n {
		status, err := a.Tick(time.Second)
		require.NoError(t, err)
		g.note(strings.ToUpper(status.String()[:1]))
	}
	return strings.Join(g.log, ", ")
}

// action returns a script whose action "act" has the given body, from line 2 on.
func action(body string) string { return "function action.act()\n" + body + "\nend" }
