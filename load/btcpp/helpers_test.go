package btcpp_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/btcpp"
)

type (
	logger  = *script.Log
	catalog = *load.Catalog[logger]
)

type mood int

// newCatalog returns leaves for tests. <Act a="RS"/> and <Cond c="SF"/> follow
// their letters under the name of the port, and an Act logs "a:halt" when halted.
func newCatalog() catalog {
	c := load.NewCatalog[logger]()
	var ports []load.Parameter
	for _, name := range "abcdef" {
		ports = append(ports, load.NewParam[string](string(name)).Fixed().Default(""))
	}
	scripted := func(a *load.Args[logger]) (name, letters string) {
		for _, port := range ports {
			if a.Has(port) {
				name, letters = port.Info().Name, port.(load.Param[string]).Value(a)
			}
		}
		return name, letters
	}
	c.Define("Act", func(a *load.Args[logger]) core.Behavior[logger] {
		name, letters := scripted(a)
		return core.Define("action", name, func(*core.Builder) core.Logic[logger] {
			return core.Logic[logger]{
				Tick: func(l logger, _ *core.Context) core.Status { return l.Next(name, letters) },
				Stop: func(l logger, _ *core.Context, why core.Status) {
					if why == core.Aborted {
						l.Add(name + ":halt")
					}
				},
			}
		})
	}, ports...)
	c.DefineCondition("Cond", func(a *load.Args[logger]) core.Condition[logger] { return script.Cond(scripted(a)) }, ports...)
	loadtest.Show[string](c, "Say", "v")
	loadtest.Show[int](c, "Count", "v")
	loadtest.Show[float64](c, "Measure", "v")
	loadtest.Show[blackboard.Vec](c, "go to", "v")
	loadtest.Show[mood](c, "Feel", "v")
	c.Do("Beep", script.Hook("beep"))
	load.Find(c, "Spot", func(logger, *core.Context) (blackboard.Vec, bool) { return blackboard.Vec{X: 1, Y: 2}, true })
	load.Named(c, "ANGRY", mood(2))
	load.Sense(c, "battery level", func(logger) float64 { return 0.25 })
	return c
}

func newLoader() load.Loader[logger] {
	return load.Loader[logger]{Catalog: newCatalog(), Formats: []load.Format[logger]{btcpp.Format[logger]()}}
}

// v4 returns a file whose main tree has the given root, and then the rest.
func v4(root string, rest ...string) string {
	return `<root BTCPP_format="4" main_tree_to_execute="Main">` + "\n" + tree("Main", root) + strings.Join(rest, "\n") + `</root>`
}

func v3(root string, rest ...string) string {
	return strings.Replace(v4(root, rest...), ` BTCPP_format="4"`, "", 1)
}

func tree(id, root string) string {
	return `<BehaviorTree ID="` + id + `">` + "\n" + root + "\n</BehaviorTree>\n"
}

func mustLoad(t testing.TB, l load.Loader[logger], fsys fstest.MapFS, name string) *load.File[logger] {
	t.Helper()
	file, err := l.Load(fsys, name)
	require.NoError(t, err)
	return file
}

func spawn(t testing.TB, xml string) script.Run {
	t.Helper()
	return loadtest.Spawn(t, mustLoad(t, newLoader(), loadtest.Files("t.xml", xml), "t.xml"))
}

// expect requires the given steps of a file, with and without an observer.
func expect(t *testing.T, xml string, steps ...string) {
	t.Helper()
	for _, observer := range []core.Observer{nil, func(core.Note) {}} {
		r := spawn(t, xml)
		r.Observe(observer)
		got := make([]string, len(steps))
		for i := range got {
			got[i] = loadtest.Step(r)
		}
		require.Equal(t, steps, got)
	}
}

type example struct {
	name, xml string
	steps     string // separated by " | "
}

func expectAll(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) { expect(t, e.xml, strings.Split(e.steps, " | ")...) })
	}
}

// mistakes returns the errors of a file, as "line:column: message".
func mistakes(t *testing.T, fsys fstest.MapFS) []string {
	t.Helper()
	_, err := newLoader().Load(fsys, "t.xml")
	return loadtest.Mistakes(t, err, "t.xml")
}
