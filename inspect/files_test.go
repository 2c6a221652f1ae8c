package inspect_test

import (
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect"
	"github.com/wits-go/wits/internal/testutil/browser"
	"github.com/wits-go/wits/load"
)

func fromFile(t *testing.T, text string) core.Behavior[*guard] {
	catalog := load.NewCatalog[*guard]()
	load.Sense(catalog, "water", func(g *guard) float64 { return g.Health / 2 })
	load.Sense(catalog, "way", func(g *guard) float64 { return g.PackDistance })
	file, err := catalog.Load(fstest.MapFS{"dog.yaml": {Data: []byte(text)}}, "dog.yaml")
	require.NoError(t, err)
	dog, err := file.Behavior("dog")
	require.NoError(t, err)
	return dog
}

// thirsty is a brain with the given value of its constant.
func thirsty(t *testing.T, thirst string) core.Behavior[*guard] {
	return fromFile(t, `
wits: 1
constants:
  thirst: {value: `+thirst+`, min: 0, max: 100}
  beat: 100ms
behaviors:
  dog:
    every: beat
    think:
      drink: {score: {need: thirst, level: water, distance: way}, do: idle}
      rest: {score: 1000, do: {selector: [{sequence: [{if: water > 0 and water < 0.1}, {wait: 1s}]}, idle]}}
`)
}

func TestEachValueIsListedOnce(t *testing.T) {
	p := replay(t, record(t, thirsty(t, "31"), 1, func(int, *mind) {}))
	p.Press("0")
	p.ask("drink")
	assert.Equal(t, "k 31 water 0.5 way 0.5", p.Text("#why li:first-child .values"))
	p.ask("wait")
	assert.Equal(t, "water 0.5", p.Text("#why .values"))
}

func TestTheActionsOfATransitionSayWhoseTheyAre(t *testing.T) {
	p := replay(t, record(t, fromFile(t, `
wits: 1
keys: {called: 0}
behaviors:
  dog:
    machine:
      working: {do: idle, after: {9s: {to: resting, do: {set: {called: called + 1}}}}}
      resting: {}
`), 1, func(int, *mind) {}))
	p.Press("0")
	p.ask("called = called + 1")
	p.Shows("#why", "It runs only on the transition “after 9s → resting”.")
}

func TestAConstantIsOverriddenWithinItsBoundsAndPutBack(t *testing.T) {
	browser.Need(t)
	in, a := inspect.New(inspect.Options{Control: true}), agent.MustCompile(thirsty(t, "31")).Spawn(&guard{})
	in.Watch("dog", a)
	url, g := listen(t, in), play(t, in, func() error { _, err := a.Tick(step); return err })
	p := open(t, url)
	holds := func(value, mark string) {
		p.Until(`$("[data-key=thirst]").value == %s && $$(".default").map(e => e.textContent).join("") == %s`, value, mark)
	}
	reload := func(thirst string) {
		brain := agent.MustCompile(thirsty(t, thirst))
		var err error
		g.do(func() {
			a, _, err = a.Reload(brain)
			in.Watch("dog", a)
		})
		require.NoError(t, err)
	}

	p.Type("[data-key=thirst]", "5000"+kb.Enter)
	p.Shows("#message", "it must be from 0 to 100")
	p.Type("[data-key=beat]", "1s"+kb.Enter)
	p.Shows("#message", "was fixed when the file was loaded")
	holds("31", "")

	p.Type("[data-key=thirst]", "7"+kb.Enter)
	holds("7", "↺ 31")
	reload("40")
	holds("7", "↺ 40")
	p.Click("[data-reset=thirst]", "")
	holds("40", "")

	p.Type("[data-key=thirst]", "40"+kb.Enter)
	holds("40", "↺ 40")
	p.Type("[data-key=thirst]", kb.Backspace+kb.Enter)
	holds("40", "")
	reload("50")
	holds("50", "")
}
