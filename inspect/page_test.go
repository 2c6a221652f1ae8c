package inspect_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect"
	"github.com/wits-go/wits/inspect/internal/sample"
	"github.com/wits-go/wits/inspect/trace"
	"github.com/wits-go/wits/internal/testutil/browser"
	"github.com/wits-go/wits/think"
)

func checkPanelsFollowTheTimeline(t *testing.T, p page) {
	p.scrub(45)
	p.marks("shoot", "running")
	p.marks("{ammo} > 0", "success")
	p.Shows("#clock", "4.60 s", "tick 45 of 99")
	p.Shows("#stack", "duty option alert state shoot action")
	p.Shows("#board", "ammo 3", "spot [1, 2, 0]")
	p.Shows("#events", "calm → alert alarm", "noise [1, 2, 0] to wait for noise", "alarm not consumed")
	p.Shows("#agents", "guard shoot porter doze")
	p.Until(`$("#shapes .chosen circle").getAttribute("cx") == 45 && $("#backdrop polyline")`)

	p.scrub(75)
	p.Shows("#stack", "heal option get health goal go to pack goal use it pending")
	p.Shows(".option.winner", "heal 0.3")
	p.Click(".option", "duty")
	p.Shows(".inputs", "bias 0.1 health 0.25 → 0.622")
	p.Until(`$(".curve polyline").points.length > 20 && $$(".chart .series").length == 2`)
	p.Shows("#lanes", "duty", "heal", "shoot")

	p.scrub(3)
	p.marks("walk", "running")
	p.Shows("#board", "ammo 0", "spot unset")
	assert.NotContains(t, p.Text("#events"), "alarm")
}

func TestEveryPanelFollowsTheTimeline(t *testing.T) {
	checkPanelsFollowTheTimeline(t, replay(t, story(t)))
}

func TestWhyThisAndWhyNotThat(t *testing.T) {
	p := replay(t, story(t))
	for _, c := range []struct {
		tick    int
		node    string
		answers []string
	}{
		{2, "look", []string{"Why not “look”?", "“walk” comes first, and is still running."}},
		{3, "alert", []string{"“calm” leads to “alert” on alarm if “awake”, and waits for that."}},
		{15, "strike", []string{"but the guard blocked it", "“awake” was false"}},
		{30, "chase", []string{"Why “chase”?", "“alert” was entered from “calm” on alarm if “awake”", "“{ammo} > 0” was false. ammo 0", "“in range” was false"}},
		{30, "shoot", []string{"Why not “shoot”?", "“{ammo} > 0” was false. ammo 0"}},
		{30, "rest", []string{"“alert” leads to “calm” after 10s"}},
		{50, "chase", []string{"“shoot” comes first", "“chase” was interrupted"}},
		{50, "use it", []string{"“heal” scored 0, against 0.1 for “duty”. k 0.2 level 1"}},
		{80, "duty", []string{"“duty” scored 0.0622, against 0.3 for “heal”. bias 0.1 health 0.25 → 0.622"}},
	} {
		p.scrub(c.tick)
		p.Press("0")
		p.ask(c.node)
		p.Shows("#why-panel", c.answers...)
	}
}

func TestDitheringIsPointedOut(t *testing.T) {
	fickle := think.Best(
		think.Option("flee", func(g *guard) float64 { return 1 - g.Health }, sample.Forever("run")),
		think.Option("fight", 0.5, sample.Forever("hit")),
	)
	p := replay(t, record(t, fickle, 100, func(tick int, a *mind) {
		if a.Value().Health = 0.7; tick < 40 && tick%4 < 2 {
			a.Value().Health = 0.3
		}
	}))
	p.scrub(30)
	p.Shows("#why", "Dithering: ", "“flee”", "“fight”", "Raise the margin")
	p.marks("flee", "dithering")
	p.scrub(99)
	assert.NotContains(t, p.Text("body"), "Dithering")

	outranked := replay(t, record(t, think.Best(
		think.Option("duck", func(g *guard) float64 { return 1 - g.Health }, sample.Forever("crouch")).Rank(1),
		think.Option("fight", 0.5, sample.Forever("hit")),
	), 40, func(tick int, a *mind) { a.Value().Health = float64(tick / 2 % 2) }))
	outranked.scrub(30)
	outranked.Shows("#why", "Dithering: ", "No margin holds against a higher rank")
	outranked.ask("duck")
	outranked.Shows(".reasons li:first-child", "“duck” scored 0")
	outranked.Shows(".reasons li:last-child", "Dithering: ")

	busy := replay(t, record(t, bt.Repeat(bt.Sequence(sample.Lasting("left", 2), sample.Lasting("right", 2))), 50, func(int, *mind) {}))
	busy.scrub(49)
	assert.NotContains(t, busy.Text("body"), "Dithering")
}

func TestTheTitleOfWhatIsRunningFitsItsCard(t *testing.T) {
	p := replay(t, record(t, sample.Forever("keep a close eye on each door of the cellar"), 2, func(int, *mind) {}))
	p.Until(`$(".node[data-mark~=running]")`)
	assert.Less(t, browser.Eval[float64](p.Page, `$(".node .title").getBoundingClientRect().right - $(".node > rect").getBoundingClientRect().right`), 0.0)
}

func TestBreakpointsStopAPlayback(t *testing.T) {
	p := replay(t, story(t))
	p.Press("0")
	for node, occasion := range map[string]string{"alert": "entry", "{ammo} > 0": "true", "heal": "a switch to it"} {
		p.ask(node)
		p.Click(".chip", occasion)
		p.marks(node, "breakpoint")
	}
	browser.Eval[bool](p.Page, `($("#speed").value = 16, $("#speed").dispatchEvent(new Event("change")))`)
	p.Press(" ")
	p.Shows("#message", "Breakpoint: duty/alert (start)")
	p.isAt(20)
	p.Press("n")
	p.isAt(40)
	p.scrub(71)
	p.Press("p")
	p.isAt(70)
	p.Shows("#message", "Breakpoint: heal (switch)")
}

func TestTheDiagramPansZoomsAndFolds(t *testing.T) {
	p := replay(t, story(t))
	p.Press("0")
	x, y := p.Point(".node .title", "heal")
	p.Do(chromedp.DragAndDropXY(x, y, x+50, y+30))
	movedX, movedY := p.Point(".node .title", "heal")
	assert.InDeltaSlice(t, []float64{x + 50, y + 30}, []float64{movedX, movedY}, 1.5)
	assert.Empty(t, p.Text("[data-mark~=selected]"), "a drag is no click")

	const width = `$("#sheet").getBoundingClientRect().width`
	before := browser.Eval[float64](p.Page, width)
	p.Press("-")
	assert.InDelta(t, before*0.8, browser.Eval[float64](p.Page, width), 1)
	browser.Eval[bool](p.Page, `$("#stage").dispatchEvent(new WheelEvent("wheel", {deltaY: -200, clientX: 600, clientY: 300}))`)
	assert.Greater(t, browser.Eval[float64](p.Page, width), before)

	p.Press("0")
	p.ask("calm")
	p.Click("[data-mark~=selected] .fold", "")
	p.Until(`!$("#sheet").textContent.includes("look")`)
	p.marks("calm", "running")
	p.Press("f")
	p.marks("walk", "running")
}

func TestTheKeyboardIsEnough(t *testing.T) {
	p := replay(t, story(t))
	p.Press(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	p.isAt(2)
	p.Press(kb.End)
	p.isAt(99)
	p.Press(kb.ArrowDown + kb.ArrowDown)
	p.Shows("#question", "Why “heal”?")
	p.Press("b")
	p.marks("heal", "breakpoint")
	p.Press("/")
	p.Until(`document.activeElement.id == "search"`)
	p.Press(kb.Backspace + "port" + kb.Enter) // chromedp types the slash even though the page refuses it
	p.Shows("#question", "doze")
	assert.Equal(t, "porter doze", p.Text("#agents"))

	const background = "getComputedStyle(document.body).backgroundColor"
	light := browser.Eval[string](p.Page, background)
	p.Press("t")
	assert.NotEqual(t, light, browser.Eval[string](p.Page, background))
	p.Press("?")
	p.Shows("dialog[open]", "Pause or play")
}

func TestAllPanelsFitASmallScreen(t *testing.T) {
	p := replay(t, story(t))
	p.Until(`$$("aside > *, footer, main").filter(e => (b => b.height > 50 && b.right <= 1280 && b.bottom <= 720)(e.getBoundingClientRect())).length == 9`)
	p.Click("#shapes .red circle", "")
	p.Shows("#agents [aria-current]", "porter")
}

func TestAShapeShowsOnAnAreaOfItsColor(t *testing.T) {
	recorder, square := trace.NewFlightRecorder(1), []trace.Point{{X: 0, Y: 0}, {X: 9, Y: 0}, {X: 9, Y: 9}}
	a := agent.MustCompile(sample.Forever("doze")).Spawn(&guard{})
	recorder.Add("guard", a)
	_, err := a.Tick(step)
	require.NoError(t, err)
	recorder.SetBackdrop([]trace.Shape{{Kind: trace.Rect, Points: []trace.Point{square[0], square[2]}}})
	recorder.SetShapes([]trace.Shape{{Kind: trace.Polygon, Points: square}, {Kind: trace.Circle, Points: []trace.Point{{X: 6, Y: 3}}, Size: 1}})
	require.NoError(t, recorder.Capture())
	p := replay(t, recorder.Trace())
	opacities := browser.Eval[[]float64](p.Page, `$$("#map g > *:not(g)").map(e => Number(getComputedStyle(e).fillOpacity))`)
	require.Len(t, opacities, 3)
	assert.IsIncreasing(t, opacities)
}

func handOut(t *testing.T, title string, recording *trace.Trace) page {
	browser.Need(t)
	var html strings.Builder
	require.NoError(t, inspect.WriteHTML(&html, title, recording))
	path := filepath.Join(t.TempDir(), "handout.html")
	require.NoError(t, os.WriteFile(path, []byte(html.String()), 0o600))
	return open(t, "file:///"+strings.TrimPrefix(filepath.ToSlash(path), "/"))
}

func TestAnExportedPageNeedsNothingElse(t *testing.T) {
	p := handOut(t, "lesson", story(t))
	checkPanelsFollowTheTimeline(t, p)
	p.Press("0")
	p.ask("alert")
	p.Press("f")
	p.Until(`!$("#sheet").textContent.includes("chase")`)
	p.Press("bn")
	p.isAt(20)
	assert.Empty(t, browser.Eval[[]string](p.Page, `performance.getEntriesByType("resource").map(r => r.name).filter(url => !url.startsWith("data:"))`))
}

func TestNamesAndValuesStayText(t *testing.T) {
	recording := record(t, sample.Marked(), 3, func(_ int, a *mind) { require.NoError(t, a.Send(core.NewEvent(sample.Markup))) })
	recording.Tracks[0].Name = "</script>" + sample.Markup
	for _, p := range []page{replay(t, recording), handOut(t, "</title></script>"+sample.Markup, recording)} {
		p.scrub(2)
		p.ask("end")
		for _, panel := range []string{"#agents", "#sheet", "#stack", "#board", "#events", "#why", "#lanes"} {
			p.Shows(panel, "<img src=x onerror=")
		}
		p.Until(`!$("img") && document.title != "run"`)
	}
}
