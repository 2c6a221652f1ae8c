package load_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
)

func TestSentencesNameConditionsNodesAndTransitions(t *testing.T) {
	c, when, body := catalog(), load.Guard("when"), load.Child("do")
	c.Define("provided", func(a *load.Args[*npc]) core.Behavior[*npc] { return bt.While(a.Condition(when), a.Child(body)) }, when, body).
		Says("Run {do} while {when}")
	f, err := c.Load(loadtest.Files("b.yaml", `
wits: 1
keys: {n: 0}
behaviors:
  main:
    machine:
      calm:
        do: {provided: n < 1, do: idle}
        after: {9s: busy, 2s: {to: busy, if: n > 1, do: {set: {n: 0}}}, 3s: {do: {set: {n: 1}}}}
      busy: {}
`), "b.yaml")
	var sentences []string
	for n := range spawn(t, f, err).Brain().Graph().All() {
		for _, p := range n.Params {
			if p.Name == "sentence" {
				sentences = append(sentences, p.Value)
			}
		}
	}
	assert.ElementsMatch(t, []string{"Run idle while n < 1", "after 2s [n > 1] → busy", "after 3s"}, sentences)
}

func TestAPlaceholderMustBeAParameter(t *testing.T) {
	files := loadtest.Files("b.yaml", brainFile("", "a"))
	for sentence, want := range map[string]string{
		"Run at {sped}":  `the sentence of "run" has {sped}, which is no parameter; did you mean "speed"?`,
		"Run to {place}": `the sentence of "run" has {place}, which is no parameter; it has: speed`,
	} {
		c := catalog()
		load.ActionWith(c, "run", load.NewParam[float64]("speed"), noting[float64]("run", core.Running)).Says(sentence)
		_, err := c.Load(files, "b.yaml")
		require.EqualError(t, err, "catalog: "+want)
		require.EqualError(t, c.Export(io.Discard), want)
	}

	c, err := load.ReadCatalog[*npc](strings.NewReader(`{"wits catalog": 1, "entries": [{"name": "a", "role": "action", "sentence": "Run at {sped}"}]}`))
	require.NoError(t, err)
	_, err = c.Load(files, "b.yaml")
	require.NoError(t, err)
}

func TestOtherBracesInASentenceAreKept(t *testing.T) {
	c := catalog()
	load.ActionWith2(c, "write", load.NewParam[string]("words"), load.NewParam[int]("size"), func(*npc, *core.Context, string, int) core.Status { return core.Success }).
		Says("Write {words} in {size} at {x, y}")
	f, err := c.Load(loadtest.Files("b.yaml", brainFile("", `{write: "{size}", size: 3}`)), "b.yaml")
	assert.Contains(t, spawn(t, f, err).Brain().Graph().Params, core.Param{Name: "sentence", Value: "Write {size} in 3 at {x, y}", Role: core.RoleSentence})
}

func TestANilTermIsAMistakeInTheCatalog(t *testing.T) {
	c := catalog()
	c.Term("mood", nil)
	require.EqualError(t, c.Export(io.Discard), `the sense "mood" has no name, or its function is nil`)
}
