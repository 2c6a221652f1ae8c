package report

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/internal/testutil/browser"
	"github.com/wits-go/wits/lab"
	"github.com/wits-go/wits/lab/arena"
	"github.com/wits-go/wits/lab/brains"
)

func TestMain(m *testing.M) {
	defer browser.Stop()
	m.Run()
}

func TestTheMatchPlaysAndThePageFitsAPhone(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	browser.Need(t)
	tournament := lab.Tournament[*arena.Bot]{
		Entrants: []lab.Entrant[*arena.Bot]{
			{Name: hostile + hostile, Brain: agent.MustCompile(brains.BT())},
			{Name: "fsm", Brain: agent.MustCompile(brains.FSM())},
		},
		Worlds: arena.Maps(), Matches: 3,
	}
	results, err := tournament.Run(t.Context())
	require.NoError(t, err)
	file, err := os.Create(filepath.Join(t.TempDir(), "report.html"))
	require.NoError(t, err)
	require.NoError(t, WriteHTML(t.Context(), file, tournament, results, Options{}))
	require.NoError(t, file.Close())

	const inside = `$("iframe").contentDocument.querySelector`
	p := browser.Open(t, "file://"+file.Name())
	p.Until(inside + `("#shapes circle")`)
	assert.Zero(t, browser.Eval[float64](p, "scrollY"))
	tick := `+/tick (\d+)/.exec(` + inside + `("#clock").textContent)[1]`
	first := browser.Eval[int](p, tick)
	browser.Eval[bool](p, `($("iframe").scrollIntoView(), `+inside+`("#play").click(), true)`)
	p.Until(tick+" > %s + 3", first)

	p.Do(chromedp.EmulateViewport(360, 720))
	assert.LessOrEqual(t, browser.Eval[int](p, "document.documentElement.scrollWidth"), 360)
	assert.Zero(t, browser.Eval[int](p, `performance.getEntriesByType("resource").length`))
}
