package scxml_test

import (
	"html"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/load"
)

// survive requires that a file is refused with places inside it, or runs.
func survive(t *testing.T, loader load.Loader[logger], text string, stub bool) {
	loader.Stub = stub
	file, err := loader.Load(loadtest.Files("c.scxml", text), "c.scxml")
	if err != nil {
		var all *load.Errors
		require.ErrorAs(t, err, &all)
		for _, e := range all.List {
			require.Equal(t, "c.scxml", e.Source.File)
			require.NotContains(t, e.Message, "%!")
			require.NotContains(t, e.Message, "blackboard.With", "the chart declares its own keys")
		}
		return
	}
	brain, err := file.Brain()
	require.NoError(t, err)
	a := brain.Spawn(new(script.Log))
	for range 3 {
		_, _ = a.Tick(300 * time.Millisecond) // a chart may be endless
		_ = a.Send(core.NewEvent("next"))
	}
	_ = a.Stop()
}

func FuzzFile(f *testing.F) {
	for _, content := range []string{busy, small, errand, variables + `<state initial="h"><history id="h" type="deep"><transition target="a"/></history>
		<state id="a"><onexit><g:spot into="unset"/></onexit></state></state>`} {
		f.Add(chart(content), false)
	}
	loader := newLoader()
	f.Fuzz(func(t *testing.T, text string, stub bool) { survive(t, loader, text, stub) })
}

func FuzzExpression(f *testing.F) {
	for _, text := range []string{
		"n > 2 ? -n ** 2 : (zero || 0x1f) % .5e1", `!In('s') && word !== "a\n" || isArmed()`, "Math.max(twice(arrows), Math.random(), a) + 'ms'",
	} {
		f.Add(text, true)
	}
	loader := newLoader()
	f.Fuzz(func(t *testing.T, text string, stub bool) {
		text = html.EscapeString(text)
		survive(t, loader, chart(variables+`<datamodel><data id="a"/></datamodel><state id="s"><transition event="next" cond="`+text+`">
			<assign location="a" expr="`+text+`"/></transition></state>`), stub)
	})
}
