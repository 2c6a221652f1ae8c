package inspect_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect"
	"github.com/wits-go/wits/inspect/internal/sample"
	"github.com/wits-go/wits/inspect/trace"
	"github.com/wits-go/wits/internal/testutil/browser"
)

func TestMain(m *testing.M) {
	code := m.Run()
	browser.Stop()
	os.Exit(code)
}

const step = 100 * time.Millisecond

type (
	guard = sample.Guard
	mind  = agent.Agent[*guard]
)

// record ticks a guard and an idle one, with a script of what happens before each tick.
func record(t testing.TB, root core.Behavior[*guard], ticks int, script func(tick int, a *mind)) *trace.Trace {
	a := agent.MustCompile(root).Spawn(&guard{Health: 1, PackDistance: 0.5})
	idle := agent.MustCompile(sample.Forever("doze")).Spawn(&guard{})
	recorder := trace.NewFlightRecorder(ticks)
	recorder.Add("guard", a)
	recorder.Add("porter", idle)
	recorder.SetBackdrop([]trace.Shape{{Kind: trace.Line, Points: []trace.Point{{X: 0, Y: 0}, {X: 120, Y: 0}, {X: 120, Y: 60}}}})
	for tick := range ticks {
		script(tick, a)
		for _, a := range []*mind{a, idle} {
			_, err := a.Tick(step)
			require.NoError(t, err)
		}
		recorder.SetShapes([]trace.Shape{
			{Kind: trace.Circle, Color: trace.Blue, Points: []trace.Point{{X: float64(tick % 120), Y: 10}}, Size: 4, Agent: "guard"},
			{Kind: trace.Circle, Color: trace.Red, Points: []trace.Point{{X: 60, Y: 40}}, Size: 4, Agent: "porter"},
		})
		require.NoError(t, recorder.Capture())
	}
	return recorder.Trace()
}

// story is 100 ticks of a guard, who sleeps through an alarm at 10, answers one
// at 20, gets ammunition at 40, and is hurt at 70.
func story(t testing.TB) *trace.Trace {
	return record(t, sample.Hybrid(), 100, func(tick int, a *mind) {
		switch tick {
		case 5:
			require.NoError(t, a.Send(sample.Noise.With(blackboard.Vec{X: 1, Y: 2})))
		case 10, 20:
			a.Value().Awake = tick == 20
			require.NoError(t, a.Send(sample.Alarm))
		case 40:
			require.NoError(t, sample.Ammo.Set(a, 3))
		case 70:
			a.Value().Health = 0.25
		}
	})
}

func listen(t testing.TB, in *inspect.Inspector) string {
	url, err := in.Listen("")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, in.Close()) })
	return url
}

// page is the inspector in a browser.
type page struct{ browser.Page }

func open(t testing.TB, url string) page {
	p := page{browser.Open(t, url)}
	p.Until(`$(".node[data-mark]")`)
	return p
}

func replay(t testing.TB, recording *trace.Trace) page {
	browser.Need(t)
	return open(t, listen(t, inspect.Replay("a story", recording)))
}

// scrub drags the scrubber to a tick.
func (p page) scrub(tick int) {
	browser.Eval[bool](p.Page, `($("#scrubber").value = %s, $("#scrubber").dispatchEvent(new Event("input")))`, tick)
	p.isAt(tick)
}

func (p page) isAt(tick int) { p.Until("document.body.dataset.shown == %s", tick) }

func (p page) tick() int { return browser.Eval[int](p.Page, "Number(document.body.dataset.shown)") }

// ask clicks on a node.
func (p page) ask(title string) {
	p.Click(".node .title", title)
	p.Until(`$(".node[data-mark~=selected] .title")?.textContent.includes(%s)`, title)
}

// marks waits until a node has a status, and the icon for it.
func (p page) marks(title, status string) {
	p.Until(`$$(".node").some(n => n.querySelector(".title").textContent === %s && n.querySelector(%s))`, title, `use[href="#i-`+status+`"]`)
}

// game is a loop on a goroutine of its own.
type game chan func()

func play(t testing.TB, in *inspect.Inspector, tick func() error) game {
	g, done := make(game), make(chan struct{})
	go func() {
		defer close(done)
		for {
			select {
			case do, running := <-g:
				if !running {
					return
				}
				do()
			case <-time.After(10 * time.Millisecond):
				if in.Sync() {
					assert.NoError(t, tick())
				}
			}
		}
	}()
	t.Cleanup(func() { close(g); <-done })
	return g
}

// do runs a function between frames.
func (g game) do(f func()) {
	g <- f
	g <- func() {}
}

// watch plays a guard, and opens the page.
func watch(t *testing.T, options inspect.Options) (page, game, *mind) {
	browser.Need(t)
	in, a := inspect.New(options), agent.MustCompile(sample.Hybrid()).Spawn(&guard{Health: 0.9, PackDistance: 0.5, Awake: true})
	in.Watch("guard", a)
	url := listen(t, in)
	g := play(t, in, func() error { _, err := a.Tick(step); return err })
	return open(t, url), g, a
}

func (g game) now(a *mind) (now time.Duration) {
	g.do(func() { now = a.Context().Now() })
	return now
}
