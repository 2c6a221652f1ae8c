package load_test

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
)

// stories has steps for the behaviors of nodes.yaml, and what comes of them.
var stories = map[string][2]string{
	"sequences":          {".", "a, b, c, S"},
	"selectors":          {".", "a, b, S"},
	"reactive sequences": {". .", "walk, R, F"},
	"reactive selectors": {". .", "walk, R, attack, R"},
	"random selectors":   {".", "a, S"},
	"shuffled sequences": {".", "a, a, S"},
	"weighted selectors": {". . .", "b, S, b, S, b, S"},
	"races":              {". .", "walk, R, walk, S"},
	"parallels":          {".", "a, walk, b, S"},
	"simple parallels":   {".", "a, S"},
	"patient parallels":  {". . .", "R, R, b, S"},
	"cleanups":           {".", "a, c, F"},
	"choices":            {".", "b, S"},
	"repeats":            {". .", "a, R, a, S"},
	"loops":              {". .", "R, S"},
	"retries":            {". .", "a, R, a, F"},
	"limits":             {". .", "a, S, F"},
	"timeouts":           {". . .", "R, R, F"},
	"delays":             {". .", "R, S"},
	"cooldowns":          {". . .", "a, S, F, a, S"},
	"entry guards":       {". .", "walk, R, walk, R"},
	"holds":              {". . .", "R, R, S"},
	"pauses":             {". . .", "a, walk, R, F, walk, R"},
	"memory":             {". .", "a, S, a, S"},
	"observers":          {". .", "walk, R, attack, R"},
	"locals":             {". .", "say 6, S, say 6, S"},
	"payloads":           {". .", "R, say 7, S"},
	"notifications":      {". .", "R, go to angry, S"},
	"signals":            {". .", "R, S"},
	"unsets":             {".", "say 9, F"},
	"vectors":            {".", "say 11, S"},
	"conditions":         {".", "engage 9, S"},
	"count up":           {".", "F"},
	"calls":              {".", "say 11, S"},
	"flat machines":      {". . 3 6 calm .", "a, b, R, c, say 1, R, say 3, a, c, say 1, F"},
	"results":            {". . .", "a, R, walk, R, b, S"},
	"door":               {"door.open", "a, b"},
	"histories":          {"door.open alarm calm alarm changed", "a, b, b, b"},
	"regions":            {". alarm", "b, a, R, a"},
	"holding":            {"door.open calm . alarm", "R, a"},
	"goals":              {". .", "b, a, R, a, c, F"},
	"deadlines":          {". . .", "walk, R, walk, R, F"},
	"watched":            {". .", "walk, R, F"},
	"stuck":              {". . .", "walk, R, walk, R, F"},
	"reactions":          {". 4 calm . alarm .", "a, walk, R, say 4, a, walk, R, S"},
	"plans":              {".", "b, c, S"},
	"rounds":             {".", "say 4, say 5, go to well, go to mill, S"},
	"agendas":            {". 1 alarm alarm . 2 calm .", "walk, R, b, shout, say 1, c, walk, R, b, a, c, walk, R"},
	"needs":              {".", "a, S"},
	"ranks":              {". . .", "walk, R, walk, R, attack, R"},
	"rests":              {". . .", "a, R, b, R, a, R"},
	"curves":             {".", "b, S"},
}

func spawnNamed(t testing.TB, f *load.File[*npc], name string) *agent.Agent[*npc] {
	behavior, err := f.Behavior(name)
	require.NoError(t, err)
	return agent.MustCompile(behavior).Spawn(&npc{health: 1, pack: 4, enemy: 10})
}

// asJSON rewrites a sample.
func asJSON(t testing.TB, name string) (text string) {
	require.NoError(t, load.ReadValues(samples, name, func(top *load.Value, _ func(core.Source, string, ...any)) { text = toJSON(top, false) }))
	return text
}

func toJSON(v *load.Value, isKey bool) string {
	var items []string
	for key, value := range v.Entries() {
		items = append(items, toJSON(key, true)+": "+toJSON(value, false))
	}
	switch {
	case isKey || v.Kind == load.Scalar && (v.Quoted || !json.Valid([]byte(v.Text))):
		quoted, _ := json.Marshal(v.Text)
		return string(quoted)
	case v.Kind == load.Mapping:
		return "{" + strings.Join(items, ",\n\t") + "}"
	case v.Kind == load.Sequence:
		for _, item := range v.Items {
			items = append(items, toJSON(item, false))
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return cmp.Or(v.Text, "null")
}

func TestEveryNodeOfVersionOne(t *testing.T) {
	for name, fsys := range map[string]fs.FS{"nodes.yaml": samples, "nodes.json": loadtest.Files("nodes.json", asJSON(t, "nodes.yaml"))} {
		f, err := catalog().Load(fsys, name)
		require.NoError(t, err)
		require.ElementsMatch(t, slices.Collect(maps.Keys(stories)), f.Behaviors)
		for behavior, story := range stories {
			assert.Equal(t, story[1], play(t, spawnNamed(t, f, behavior), story[0]), "%s in %s", behavior, name)
		}
	}
}

func TestSamplesUseEveryBuiltInNodeAndSetting(t *testing.T) {
	var all string
	for _, name := range sampleNames(t) {
		all += asJSON(t, name)
	}
	for _, e := range load.NewCatalog[*npc]().Entries() {
		assert.True(t, strings.Contains(all, `"`+e.Name+`"`) || strings.Contains(all, e.Name+"("), e.Name)
		for _, p := range e.Params[min(1, len(e.Params)):] {
			assert.Contains(t, all, `"`+p.Name+`":`, "%s of %s", p.Name, e.Name)
		}
	}
}

func sampleNames(t testing.TB) []string {
	names, err := fs.Glob(samples, "*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	return names
}

func TestEveryNodePointsIntoTheFile(t *testing.T) {
	for _, name := range sampleNames(t) {
		f, err := catalog().Load(samples, name)
		require.NoError(t, err)
		for _, behavior := range f.Behaviors {
			for n := range spawnNamed(t, f, behavior).Brain().Graph().All() {
				assert.Equal(t, name, n.Source.File, n.ID())
				assert.Positive(t, n.Source.Column, n.ID())
			}
		}
	}
}

// Snapshots find nodes by these ids.
func TestIDsPlacesAndSentences(t *testing.T) {
	f, err := catalog().Load(samples, "guard.yaml")
	var got []string
	for n := range spawn(t, f, err).Brain().Graph().All() {
		got = append(got, n.Source.String()+" "+n.Kind+" "+n.ID())
		if n.Name == "chase" {
			assert.Contains(t, n.Params, core.Param{Name: "sentence", Value: "Chase at 4", Role: core.RoleSentence})
		}
	}
	stored, err := fs.ReadFile(samples, "guard.ids")
	require.NoError(t, err)
	assert.Equal(t, strings.Fields(string(stored)), strings.Fields(strings.Join(got, " ")))
}

func TestOrderOfKeysDoesNotMatter(t *testing.T) {
	f, err := loadText(brainFile("", "{while: now() < 2s, steps: walk, goal: careful}"))
	a := spawn(t, f, err)
	assert.Equal(t, "careful", a.Brain().Graph().Name)
	assert.Equal(t, "walk, R, F", play(t, a, ". ."))
}

func TestNearerNamesHideOthers(t *testing.T) {
	c := catalog()
	c.Do("wait", func(n *npc, _ *core.Context) { n.note("the game's wait") })
	f, err := c.Load(loadtest.Files("b.yaml", brainFile("keys: {health: 7}", "[wait, a, {say: health}]\n  a: [b, a]")), "b.yaml")
	assert.Equal(t, "the game's wait, b, a, say 7, S", play(t, spawn(t, f, err), "."))
}

func TestAliases(t *testing.T) {
	f, err := loadText(brainFile("", "[&twice [a, b], *twice]"))
	assert.Equal(t, "a, b, a, b, S", play(t, spawn(t, f, err), "."))
}

func TestObserverSeesTheKeysOfExpressionsInParameters(t *testing.T) {
	f, err := loadText(brainFile("keys: {r: 10}", "{observe: in range(r * 2), aborts: self, do: walk}"))
	a := spawn(t, f, err)
	assert.Equal(t, "walk, R", play(t, a, "."))
	require.NoError(t, f.Set(a, "r", "1"))
	assert.Equal(t, "F", play(t, a, "."))
}

func TestObserverHearsWhatSensesSaid(t *testing.T) {
	f, err := loadText(brainFile("constants: {k: 1}", "[{if: health > 0 or wounded}, {if: enemy distance > k}, {if: distance to(boss) < now() / 1s}]"))
	a := spawn(t, f, err)
	a.Observe(func(n core.Note) {
		if n.Kind == core.Read {
			a.Value().note(n.Node.Source.Column, n.Text, n.Value)
		}
	})
	assert.Equal(t, "11 health 1, 40 enemy distance 10, 66 distance to 9, F", play(t, a, "."))
}
