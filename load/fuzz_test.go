package load_test

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/load"
)

// loadAndRun requires that a file is refused with places, or runs without a panic.
func loadAndRun(t require.TestingT, loader load.Loader[*npc], name, text string) {
	f, err := loader.Load(loadtest.Files(name, text), name)
	if err != nil {
		var all *load.Errors
		require.ErrorAs(t, err, &all)
		for _, e := range all.List {
			require.Equal(t, name, e.Source.File, e.Error())
			require.Positive(t, e.Source.Line, e.Error())
		}
		return
	}
	brain, err := f.Brain()
	if err != nil {
		return
	}
	a := brain.Spawn(&npc{enemies: []Person{1, 2}})
	for _, event := range []core.Signal{alarm, hit.With(7), core.NewEvent("calm")} {
		// A cycle of events is a fault of the brain, which it reports.
		_, _ = a.Tick(time.Second)
		_ = a.Send(event)
	}
	_ = a.Stop()
}

// pieces returns the declarations of nodes.yaml, and each of its behaviors.
func pieces(t testing.TB) (declarations string, behaviors []string) {
	data, err := fs.ReadFile(samples, "nodes.yaml")
	require.NoError(t, err)
	declarations, rest, _ := strings.Cut(strings.Replace(string(data), "main: sequences", "", 1), "behaviors:\n")
	for line := range strings.Lines(rest) {
		if len(line) > 2 && line[2] != ' ' {
			behaviors = append(behaviors, "")
		}
		behaviors[len(behaviors)-1] += line
	}
	return declarations + "behaviors:\n", behaviors
}

func FuzzLoad(f *testing.F) {
	declarations, behaviors := pieces(f)
	for _, behavior := range behaviors {
		f.Add(declarations+behavior, false, false)
	}
	for _, name := range []string{"guard.yaml", "shop.yaml", "survivor.yaml"} {
		f.Add(asJSON(f, name), true, true)
	}
	c := catalog()
	f.Fuzz(func(t *testing.T, text string, json, stub bool) {
		loadAndRun(t, load.Loader[*npc]{Catalog: c, Stub: stub}, map[bool]string{true: "b.json", false: "b.yaml"}[json], text)
	})
}

func FuzzReadCatalog(f *testing.F) {
	stored, err := os.ReadFile("testdata/v1/catalog.json")
	require.NoError(f, err)
	f.Add(stored)
	text := asJSON(f, "survivor.yaml")
	f.Fuzz(func(t *testing.T, data []byte) {
		if c, err := load.ReadCatalog[*npc](bytes.NewReader(data)); err == nil {
			loadAndRun(t, load.Loader[*npc]{Catalog: c}, "b.json", text)
		}
	})
}

// Changing bytes seldom gets past the syntax, so this puts whole values in the wrong places.
func TestValuesInTheWrongPlaces(t *testing.T) {
	declarations, behaviors := pieces(t)
	read := func(fsys fs.FS, name string) (top *load.Value) {
		require.NoError(t, load.ReadValues(fsys, name, func(v *load.Value, _ func(core.Source, string, ...any)) { top = v }))
		return top
	}
	spares := append(valuesIn(read(samples, "nodes.yaml")), valuesIn(read(samples, "survivor.yaml"))...)
	spares = append(spares, valuesIn(read(loadtest.Files("odd.yaml", `[~, "", [], {}, [[]], [~], {a: ~}, -1, 1e999, .nan, "=", 0s]`), "odd.yaml"))...)
	c := catalog()
	script.Check(t, 500, func(t *rapid.T) {
		top := read(loadtest.Files("b.yaml", declarations+rapid.SampledFrom(behaviors).Draw(t, "behavior")), "b.yaml")
		places := valuesIn(top.Get(rapid.SampledFrom([]string{"behaviors", "behaviors", "behaviors", "keys", "constants", "events"}).Draw(t, "section")))
		for range rapid.IntRange(1, 3).Draw(t, "changes") {
			*rapid.SampledFrom(places).Draw(t, "place") = *spares[rapid.Uint64().Draw(t, "spare")%uint64(len(spares))]
		}
		loader := load.Loader[*npc]{Catalog: c, Stub: rapid.Bool().Draw(t, "stub"), Freeze: rapid.Bool().Draw(t, "freeze")}
		loadAndRun(t, loader, "b.json", toJSON(top, false))
	})
}

func valuesIn(v *load.Value) []*load.Value {
	all := []*load.Value{v}
	for _, item := range v.Items {
		all = append(all, valuesIn(item)...)
	}
	return all
}
