package load_test

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
)

func readListSample(t *testing.T) string {
	data, err := fs.ReadFile(samples, "lists.json")
	require.NoError(t, err)
	return string(data)
}

func loadJSON(t *testing.T, document string, stub bool) *load.File[*npc] {
	t.Helper()
	file, err := load.Loader[*npc]{Catalog: catalog(), Stub: stub}.Load(loadtest.Files("b.json", document), "b.json")
	require.NoError(t, err, document)
	return file
}

// describeFile returns a file's declarations and graphs, without source positions.
func describeFile(t *testing.T, file *load.File[*npc]) []string {
	lines := []string{fmt.Sprint(file.Main, file.Behaviors, file.Personalities, file.Constants)}
	for _, behavior := range file.Behaviors {
		for n := range spawnNamed(t, file, behavior).Brain().Graph().All() {
			lines = append(lines, fmt.Sprint(n.ID(), n.Kind, n.Params, n.Transitions))
		}
	}
	return lines
}

func TestListFormsAreIndependentOfKeyOrder(t *testing.T) {
	original := readListSample(t)
	sorted, expectedDescription := loadtest.SortKeys(t, original), describeFile(t, loadJSON(t, original, false))
	for _, document := range []string{original, sorted[0], sorted[1]} {
		file := loadJSON(t, document, false)
		assert.Empty(t, file.Warnings)
		assert.Equal(t, "initial states", file.Main)
		assert.Equal(t, []string{"meek", "wild", "dull"}, file.Personalities)
		assert.Equal(t, expectedDescription, describeFile(t, file))
		for behavior, run := range map[string]struct{ steps, expected string }{
			"initial states":   {"calm alarm calm", "a, b, shout, b"},
			"region order":     {".", "a, b, c, R"},
			"transition order": {"calm . .", "a, a, R, a, S"},
			"tied options":     {".", "a, S"},
			"assignments":      {".", "say 20, S"},
			"unnamed argument": {".", "say 312, S"},
			"local keys":       {".", "say 3, S"},
			"reactions":        {". 4 calm alarm .", "walk, R, say 4, a, S"},
			"orders by event":  {". alarm . calm .", "R, c, R, a, R"},
		} {
			assert.Equal(t, run.expected, play(t, spawnNamed(t, file, behavior), run.steps), behavior)
		}
	}
}

func TestAJSONObjectKeepsTheOrderOfItsKeys(t *testing.T) {
	const document = `{"wits": 1, "behaviors": {"main": {"machine": {"x": {"enter": "a", "on": {"alarm": "y"}}, "y": {"enter": "b", "on": {"alarm": "x"}}}}}}`
	sorted := loadtest.SortKeys(t, document)
	assert.Equal(t, "a, R", play(t, spawn(t, loadJSON(t, sorted[0], false), nil), "."))
	assert.Equal(t, "b, R", play(t, spawn(t, loadJSON(t, sorted[1], false), nil), "."))
}

func TestWarningsOfKeyOrder(t *testing.T) {
	const twoStates = `{"x": {"on": {"alarm": "y"}}, "y": "a"}`
	// § marks the object that gets the warning, if there is one.
	for behaviors, effect := range map[string]string{
		`§{"one": "a", "two": "b"}`:                                                          "the main behavior",
		`{"one": "a", "two": "b"}, "main": "two"`:                                            "",
		`{"m": {"machine": §` + twoStates + `}}`:                                             "the initial state",
		`{"m": {"machine": ` + twoStates + `, "initial": "x"}}`:                              "",
		`{"m": {"machine": {"s": {"states": §` + twoStates + `}}}}`:                          "the initial state",
		`{"m": {"machine": {"s": {"regions": §{"x": "a", "y": "b"}}}}}`:                      "the order in which the regions run",
		`{"m": {"machine": {"s": {"on": §{"alarm": "s", "*": "s"}}}}}`:                       "which transition is taken if an event",
		`{"m": {"machine": {"s": {"on": §{"hit": "s", "alarm, hit": {}}}}}}`:                 "which transition is taken if an event",
		`{"m": {"machine": {"s": {"on": {"alarm": "s", "hit": "s"}}}}}`:                      "",
		`{"m": {"machine": {"s": {"when": §{"n > 1": "s", "k > 1": "s"}}}}}`:                 "which transition is taken if several conditions",
		`{"m": {"machine": {"s": {"after": §{"1m": {}, "60s": {}}}}}}`:                       "which transition is taken if delays",
		`{"m": {"machine": {"s": {"after": {"1m": "s", "1s": {}}}}}}`:                        "",
		`{"m": {"set": §{"n": 1, "k": "n"}}}`:                                                "the order of the assignments",
		`{"m": {"local": {"x": 1, "y": 2}, "do": "a"}}`:                                      "",
		`{"m": §{"fly": null, "height": 2}}`:                                                 `whether the node is "fly" or "height"`,
		`{"m": {"think": §{"x": {"score": 1, "do": "a"}, "y": {"score": 1, "do": "b"}}}}`:    "which option wins",
		`[{"m": [{"f": 1}, {"f": 2}]}, {"f": {"parameters": §{"x": 0, "y": 0}, "do": "a"}}]`: "which parameter",
		`[{"m": {"f": {"y": 1}}}, {"f": {"parameters": {"x": 0, "y": 0}, "do": "a"}}]`:       "",
		`[{"m": §{"f": 1, "speed": 2}}, {"f": {"parameters": [{"x": 0}, {"speed": 0}], "do": "a"}},
		  {"speed": {"parameters": [{"x": 0}, {"f": 0}], "do": "b"}}]`: `whether the node is "f" or "speed"`,
	} {
		before, after, _ := strings.Cut(`{"wits": 1, "keys": {"n": 0, "k": 0}, "behaviors": `+behaviors+"}", "§")
		warnings := loadJSON(t, before+after, true).Warnings
		if effect == "" {
			assert.Empty(t, warnings, behaviors)
		} else if assert.Len(t, warnings, 1, behaviors) {
			assert.Equal(t, core.Source{File: "b.json", Line: 1, Column: len(before) + 1}, warnings[0].Source, behaviors)
			assert.Contains(t, warnings[0].Message, "decides "+effect)
		}
	}
	file, err := catalog().Load(samples, "nodes.yaml")
	require.NoError(t, err)
	assert.Empty(t, file.Warnings, "YAML tools keep the order")
}

func TestStubsAreIndependentOfKeyOrder(t *testing.T) {
	sorted := loadtest.SortKeys(t, `{"wits": 1, "behaviors": {"main": {"fly": {"height": 2, "speed": 3}, "name": "escape", "do": "a"}}}`)
	ascending, descending := loadJSON(t, sorted[0], true), loadJSON(t, sorted[1], true)
	require.Len(t, ascending.Stubbed, 1)
	assert.Equal(t, "fly", ascending.Stubbed[0].Type)
	assert.Equal(t, describeFile(t, ascending), describeFile(t, descending))
}

func TestTheJSONInTheManualLoadsWithoutWarnings(t *testing.T) {
	page, err := os.ReadFile("../docs/files.md")
	require.NoError(t, err)
	block := regexp.MustCompile("(?s)```json\n(.*?)```").FindSubmatch(page)
	require.NotNil(t, block)
	assert.Empty(t, loadJSON(t, string(block[1]), false).Warnings)
}
