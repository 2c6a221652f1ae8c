package scxml_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/scxml"
)

type logger = *script.Log

func newLoader() load.Loader[logger] {
	c := load.NewCatalog[logger]()
	loadtest.Show[string](c, "say", "v")
	loadtest.Show[float64](c, "measure", "v")
	loadtest.Show[int](c, "count", "v")
	loadtest.Show[bool](c, "judge", "v")
	loadtest.Show[time.Duration](c, "time", "v")
	c.Behavior("walk on", script.Task("walk", "R"))
	load.Find(c, "spot", func(logger, *core.Context) (float64, bool) { return 7, true })
	load.Sense(c, "battery level", func(logger) float64 { return 0.25 })
	load.Sense(c, "arrows", func(logger) int { return 3 })
	load.SenseWith(c, "twice", load.NewParam[float64]("x"), func(_ logger, x float64) float64 { return 2 * x })
	c.Condition("is armed", func(logger) bool { return true })
	return load.Loader[logger]{Catalog: c, Formats: []load.Format[logger]{scxml.Format[logger]()}}
}

var (
	saying = regexp.MustCompile(`\[([^]\s]+)]`)
	traced = regexp.MustCompile(`<(\w+) id="(\w+)"([^>]*?) traced(/?)>`)
)

// chart returns a file whose content starts on line 2. In that, [word] logs the word,
// and a state marked "traced" logs +id and -id.
func chart(content string) string {
	content = traced.ReplaceAllStringFunc(content, func(tag string) string {
		m := traced.FindStringSubmatch(tag)
		tag = fmt.Sprintf(`<%s id="%s"%s><onentry>[+%[2]s]</onentry><onexit>[-%[2]s]</onexit>`, m[1], m[2], m[3])
		return tag + strings.Repeat("</"+m[1]+">", len(m[4]))
	})
	return `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:g="urn:game">` + "\n" +
		saying.ReplaceAllString(content, `<g:say v="'$1'"/>`) + "\n</scxml>"
}

func spawnFiles(t testing.TB, fsys fstest.MapFS, name string) script.Run {
	t.Helper()
	file, err := newLoader().Load(fsys, name)
	require.NoError(t, err)
	return loadtest.Spawn(t, file)
}

func spawn(t testing.TB, content string) script.Run {
	t.Helper()
	return spawnFiles(t, loadtest.Files("c.scxml", chart(content)), "c.scxml")
}

// play requires steps such as "go: -a +b @b": after "start", a duration or an event,
// what is logged, and the active states.
func play(t *testing.T, r script.Run, steps ...string) {
	t.Helper()
	for _, want := range steps {
		input, _, _ := strings.Cut(want, ":")
		var logged string
		if dt, err := time.ParseDuration(input); err == nil {
			logged = r.After(dt)
		} else if input == "start" {
			require.NoError(t, r.Start())
			logged = r.Value().Take()
		} else {
			logged = r.Tell(core.NewEvent(input))
		}
		require.Equal(t, want, strings.TrimSpace(input+": "+logged)+" @"+strings.Join(r.States(), ","))
	}
}

type example struct {
	name, content string
	steps         string // separated by " | "
}

// playAll plays each example with and without an observer.
func playAll(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			for _, observer := range []core.Observer{nil, func(core.Note) {}} {
				r := spawn(t, e.content)
				r.Observe(observer)
				play(t, r, strings.Split(e.steps, " | ")...)
			}
		})
	}
}

// mistakes returns the errors of a file, as "line:column: message".
func mistakes(t *testing.T, text string) []string {
	t.Helper()
	_, err := newLoader().Load(loadtest.Files("c.scxml", text), "c.scxml")
	return loadtest.Mistakes(t, err, "c.scxml")
}
