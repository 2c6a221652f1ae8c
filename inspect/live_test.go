package inspect_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/inspect"
	"github.com/wits-go/wits/inspect/internal/sample"
	"github.com/wits-go/wits/internal/testutil/browser"
)

func TestPausingSteppingAndRewindingAGame(t *testing.T) {
	p, g, a := watch(t, inspect.Options{Control: true})
	p.Until("document.body.dataset.shown > 10")
	p.Press(" ")
	p.Shows("#condition", "Game paused")
	paused := int(g.now(a) / step)
	p.isAt(paused)

	p.Press(kb.ArrowRight)
	p.isAt(paused + 1)
	p.scrub(2)
	p.Shows("#clock", "0.20 s")
	assert.Equal(t, time.Duration(paused+1)*step, g.now(a))

	p.Click("#live", "")
	p.Until("document.body.dataset.shown > %s", paused+10)
}

func TestChangesShowAtOnce(t *testing.T) {
	p, g, a := watch(t, inspect.Options{Control: true})
	p.Press(" ")
	p.Shows("#condition", "Game paused")

	p.Type("#event", "noise"+kb.Tab+"{X: 4}"+kb.Enter)
	p.Shows("#events", "noise [4, 0, 0]")
	p.Type("#payload", kb.Backspace)
	p.Type("#event", "alram"+kb.Enter)
	p.Shows("#message", `did you mean "alarm"`)
	p.Type("#event", "alarm"+kb.Enter)
	p.marks("chase", "running")
	assert.True(t, browser.Eval[bool](p.Page, `$("#message").hidden`), "a success ends the complaint")

	p.Type("[data-key=spot]", "[50, 50]"+kb.Enter)
	p.Until(`$("[data-key=spot]").value == "[50, 50, 0]"`)
	p.Type("[data-key=ammo]", "lots"+kb.Enter)
	p.Shows("#message", `"lots" is not a valid int; write it like 3`)
	p.Type("[data-key=ammo]", "2"+kb.Enter)
	p.marks("shoot", "running")

	p.Type("[data-key=k]", "5"+kb.Enter)
	p.Shows(".option.winner", "heal 1")
	g.do(func() {
		k, _ := sample.K.Get(a)
		assert.Equal(t, 5.0, k)
	})
}

func TestAPageThatFallsBehindKeepsItsPast(t *testing.T) {
	browser.Need(t)
	in, a := inspect.New(inspect.Options{}), agent.MustCompile(sample.Hybrid()).Spawn(&guard{Health: 1})
	in.Watch("guard", a)
	url, g := listen(t, in), play(t, in, func() error { _, err := a.Tick(time.Millisecond); return err })
	p := open(t, url)
	g.do(func() { assert.NoError(t, a.Send(sample.Alarm)) })
	p.Press("0")
	p.ask("alert")
	p.Shows("#why", "the guard blocked it")

	// Each drawing is checked, since a page that forgets soon remembers again.
	browser.Eval[bool](p.Page, `(window.lapses = 0, new MutationObserver(() => {
		if (!$("#events").textContent.includes("alarm") || !$("#why").textContent.includes("blocked")) lapses++
	}).observe(document.body, {attributeFilter: ["data-shown"]}), true)`)
	from := p.tick()
	browser.Eval[bool](p.Page, `(() => { for (const end = Date.now() + 500; Date.now() < end;); return true })()`)
	p.Until("document.body.dataset.shown > %s", from+60)
	assert.Zero(t, browser.Eval[int](p.Page, "lapses"))
}

func TestABreakpointStopsAtItsVeryTick(t *testing.T) {
	for _, control := range []bool{true, false} {
		p, g, a := watch(t, inspect.Options{Control: control})
		p.Press("k0")
		p.ask("think")
		p.Click(".chip", "any switch")
		p.Shows("#hits", "1 breakpoint")
		p.Until("document.body.dataset.shown > %s", p.tick()+10)

		var hurt int
		g.do(func() { a.Value().Health, hurt = 0.1, int(a.Context().Now()/step) })
		p.Shows("#message", "Breakpoint: think (switch)")
		p.isAt(hurt + 1)
		if control {
			assert.Equal(t, time.Duration(hurt+1)*step, g.now(a))
		} else {
			p.Shows("#condition", "Game runs on", "Read-only")
			p.Until(`$("#scrubber").max > %s && !$("#board input") && $("#send").hidden`, hurt+10)
		}
	}
}

func TestAMemberOfAHugeCrowdCanBeFoundAndWatched(t *testing.T) {
	browser.Need(t)
	size := 100_000
	if testing.Short() {
		size = 5000
	}
	crowd, brain := agent.NewCrowd[*guard](), agent.MustCompile(sample.Hybrid())
	for i := range size {
		crowd.Spawn(brain, &guard{Health: 1, Awake: i == size-1})
	}
	crowd.SetBudget(size / 20)
	in, mux := inspect.New(inspect.Options{Control: true}), http.NewServeMux()
	inspect.WatchCrowd(in, crowd, func(g *guard) string { return map[bool]string{false: "Sleeper", true: "Sentry"}[g.Awake] })
	mux.Handle("/debug/wits/", http.StripPrefix("/debug/wits", in))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	g := play(t, in, func() error { return crowd.Tick(step / 20) })

	p := open(t, server.URL+"/debug/wits/?token="+in.Token())
	p.Shows("#agents", "Sleeper #", "The first 100 are shown")
	p.Until(`$("#total").textContent.replace(",", "") == %s`, size)
	p.Type("#search", "sentry"+kb.Enter)
	p.Shows("#agents [aria-current]", "Sentry #")
	p.Type("#event", "alarm"+kb.Enter)
	p.marks("chase", "running")

	g.do(func() {
		observed := 0
		for m := range crowd.All() {
			if m.Context().Observed() {
				observed++
			}
		}
		assert.Equal(t, 2, observed)
	})
}
