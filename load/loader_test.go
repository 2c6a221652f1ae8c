package load_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
)

var tuned = loadtest.Files("b.yaml", brainFile(`
constants: {k: {value: 1, min: 0, max: 9, about: Zeal.}, rest: 1.5s, luck: {between: [10, 20]}, all: 1}
personalities: {keen: {k: 5, luck: 0}}`, "{parallel: [[{say: k}, {say: seconds(rest)}, {if: luck >= 10}]], successes: all}"))

func TestConstantsAtLoad(t *testing.T) {
	f, err := catalog().Load(tuned, "b.yaml")
	assert.Equal(t, "say 1, say 1.5, S", play(t, spawn(t, f, err), "."))
	assert.Equal(t, []string{"keen"}, f.Personalities)
	k, rest, luck, all := f.Constants[0], f.Constants[1], f.Constants[2], f.Constants[3]
	assert.Equal(t, []any{"k", "Zeal.", 1.0, 0.0, 9.0, false}, []any{k.Name, k.About, k.Value, k.Min, k.Max, k.Fixed})
	assert.True(t, rest.Duration && math.IsInf(rest.Max, 1) && luck.Drawn && all.Fixed)

	for _, freeze := range []bool{false, true} {
		f, err = load.Loader[*npc]{Catalog: catalog(), Freeze: freeze, Personality: "keen", Constants: map[string]float64{"rest": 4}}.Load(tuned, "b.yaml")
		a := spawn(t, f, err)
		assert.Equal(t, "say 5, say 4, F", play(t, a, "."))
		assert.Equal(t, freeze, f.Tune(a, "k", 2) != nil)
	}

	_, err = load.Loader[*npc]{Catalog: catalog(), Personality: "kean", Constants: map[string]float64{"k": 10, "rets": 1}}.Load(tuned, "b.yaml")
	assert.Equal(t, []string{
		`b.yaml: unknown personality "kean"; did you mean "keen"?`,
		`b.yaml: the constant "k" cannot be 10; it must be from 0 to 9`,
		`b.yaml: unknown constant "rets"; did you mean "rest"?`,
	}, mistakes(t, err))
}

func TestConstantsOfOneAgent(t *testing.T) {
	f, err := catalog().Load(tuned, "b.yaml")
	one, other := spawn(t, f, err), spawn(t, f, err)
	luck := func(a core.Agent) float64 {
		value, err := blackboard.NewKey[float64]("luck").Get(a)
		require.NoError(t, err)
		return value
	}
	assert.NotEqual(t, luck(one), luck(other))
	require.NoError(t, f.Become(one, "keen"))
	require.NoError(t, f.Set(one, "rest", "250ms"))
	assert.Equal(t, "say 5, say 0.25, F", play(t, one, "."))
	assert.Equal(t, "say 1, say 1.5, S", play(t, other, "."))
	require.ErrorContains(t, f.Tune(one, "k", math.NaN()), "cannot be NaN")
	require.ErrorContains(t, f.Tune(one, "all", 2), "fixed when the file was loaded")
	require.ErrorContains(t, f.Set(one, "rest", "soon"), `"soon" is not a duration`)
	require.ErrorContains(t, f.Become(one, "meek"), "unknown personality")
}

func TestIncludes(t *testing.T) {
	fsys := loadtest.Files(
		"npc/b.yaml", brainFile(`include: [../lib/x.yaml, {file: ..\lib\y.json, as: why}]`+"\nkeys: {n: 1}", "[x, why]"),
		"lib/x.yaml", "wits: 1\ninclude: y.json\nkeys: {n: 1}\nbehaviors: {x: {say: n + k}}",
		"lib/y.json", `{"wits": 1, "constants": {"k": 2}, "behaviors": {"y": "a"}}`)
	f, err := catalog().Load(fsys, "./npc/b.yaml")
	assert.Equal(t, "say 3, a, S", play(t, spawn(t, f, err), "."))
	assert.Equal(t, []string{"npc/b.yaml", "lib/x.yaml", "lib/y.json"}, f.Files)

	delete(fsys, "lib/y.json")
	_, err = catalog().Load(fsys, "npc/b.yaml")
	var all *load.Errors
	require.ErrorAs(t, err, &all)
	assert.Equal(t, f.Files, all.Files, "a watcher needs the missing file too")
	assert.Len(t, all.List, 1)
}

func TestRootKeepsLinksFromLeadingOut(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, loadtest.Files("brains/b.yaml", "wits: 1\ninclude: link.yaml", "other.yaml", "wits: 1")))
	if err := os.Symlink("../other.yaml", filepath.Join(dir, "brains", "link.yaml")); err != nil {
		t.Skip(err)
	}
	root, err := os.OpenRoot(filepath.Join(dir, "brains"))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, root.Close()) })
	_, err = catalog().Load(root.FS(), "b.yaml")
	require.ErrorContains(t, err, `cannot read "link.yaml"`)
}

func TestFileWithoutBehaviorsHasNoBrain(t *testing.T) {
	f, err := loadText("wits: 1")
	require.NoError(t, err)
	_, err = f.Brain()
	require.ErrorContains(t, err, "no main behavior")
}

func TestToolsSetListsAndSendPayloads(t *testing.T) {
	f, err := loadText(brainFile("events: {greet: text}\nkeys: {crowd: list of Person, word: text}",
		"[{wait for: greet, into: word}, {go to: =word}, {for each: p, in: crowd, do: {engage: p}}]"))
	a := spawn(t, f, err)
	require.NoError(t, f.Set(a, "crowd", "[2, boss]"))
	greet, err := f.Signal("greet", "hello")
	require.NoError(t, err)
	play(t, a, ".")
	require.NoError(t, a.Send(greet))
	assert.Equal(t, "go to hello, engage 2, engage 9, S", play(t, a, "."))
	_, err = f.Signal("alarm", "1")
	require.ErrorContains(t, err, "no payload")
	_, err = f.Signal("hit", "hard")
	require.ErrorContains(t, err, "not an integer")
}

func TestOptionsGoThroughListsOfBasicTypes(t *testing.T) {
	f, err := loadText(brainFile("keys: {spots: {type: list of vector, default: [[9, 0], [3, 4], [7, 7]]}}",
		`{think: {go: {for each: spot, in: spots, score: "1 / distance(spot, [0, 0])", do: [{say: spot.y}, walk]}}}`))
	a := spawn(t, f, err)
	assert.Equal(t, "say 4, walk, R", play(t, a, "."))
	assert.Contains(t, goals.StackOf(a).String(), "[3, 4, 0]")
}

func TestStubs(t *testing.T) {
	for _, name := range []string{"survivor.yaml", "shop.yaml"} {
		_, err := load.Loader[*npc]{Stub: true}.Load(samples, name)
		require.NoError(t, err, name)
	}
	f, err := load.Loader[*npc]{Stub: true}.Load(samples, "guard.yaml")
	guard := spawn(t, f, err)
	var stubbed []string
	for _, leaf := range f.Stubbed {
		stubbed = append(stubbed, leaf.Type+"/"+string(leaf.Role))
	}
	assert.ElementsMatch(t, []string{"pick waypoint/", "walk/", "alarm/event", "shout/", "enemy distance/sense", "wounded/condition", "attack/", "chase/"}, stubbed)
	require.NoError(t, f.Set(guard, "enemy distance", "1.5"))
	require.NoError(t, f.Set(guard, "wounded", "true"))
}

func TestReplaceScriptsLeaves(t *testing.T) {
	replace := func(leaf load.Leaf) core.Behavior[*npc] {
		switch {
		case leaf.Type == "b":
			return nil
		case leaf.Role == load.ConditionRole:
			return bt.If("", func(n *npc) bool { n.note(leaf.Name + "?"); return true })
		}
		return bt.Do("", func(n *npc, _ *core.Context) { n.note(leaf.Name + "=" + leaf.Type) })
	}
	fsys := loadtest.Files("b.yaml", brainFile("", "[{walk: , name: stroll}, b, wounded, {if: in range(1) and lucky}, dance, {goal: g, steps: b, on activate: a}]"))
	f, err := load.Loader[*npc]{Catalog: catalog(), Replace: replace}.Load(fsys, "b.yaml")
	assert.Equal(t, "stroll=walk, b, wounded?, in range?, lucky?, dance=dance, a=a, b, S", play(t, spawn(t, f, err), "."))
}

func TestExportedCatalog(t *testing.T) {
	var first, second bytes.Buffer
	require.NoError(t, catalog().Export(&first))
	assert.Contains(t, first.String(), `"sentence": "Chase at {speed}"`)
	stored, err := os.ReadFile("testdata/v1/catalog.json")
	require.NoError(t, err)
	stubs, err := load.ReadCatalog[*npc](bytes.NewReader(stored))
	require.NoError(t, err)
	require.NoError(t, stubs.Export(&second))
	assert.JSONEq(t, string(stored), second.String())
	for _, name := range sampleNames(t) {
		_, err := stubs.Load(samples, name)
		require.NoError(t, err, name)
	}

	f, err := stubs.Load(loadtest.Files("b.yaml", brainFile("", "[{if: health > 0.5 and wounded}, {engage: boss}]")), "b.yaml")
	a := spawn(t, f, err)
	require.NoError(t, f.Set(a, "health", "0.7"))
	assert.Equal(t, "F", play(t, a, "."))
	require.NoError(t, f.Set(a, "wounded", "true"))
	assert.Equal(t, "S", play(t, a, "."))

	_, err = stubs.Load(loadtest.Files("b.yaml", brainFile("", "[{engage: health}, {chase: {sped: 1}}]")), "b.yaml")
	assert.Len(t, mistakes(t, err), 2)
	_, err = load.ReadCatalog[*npc](strings.NewReader(`{"wits catalog": 2}`))
	require.ErrorContains(t, err, "version is 2")
}

// todo is a format with a node, and perhaps its speed, on each line.
type todo struct{}

func (todo) Recognizes(_ string, data []byte) bool { return bytes.HasPrefix(data, []byte("TODO\n")) }

func (todo) Read(u *load.Unit[*npc]) {
	*load.Shared[int](u)++
	u.Extend(func(c *load.Catalog[*npc]) { c.Term("lists", expression.Literal(*load.Shared[int](u))) })
	u.SetMain(u.At(0), "todo")
	u.Define(u.At(0), "todo", func() core.Behavior[*npc] {
		var steps []core.Behavior[*npc]
		offset := len("TODO\n")
		for line := range strings.Lines(string(u.Data[offset:])) {
			at := u.At(offset)
			name, speed, hasSpeed := strings.Cut(strings.TrimSpace(line), "@")
			use := load.Use[*npc]{Leaf: load.Leaf{Type: name, Source: at}}
			if hasSpeed {
				term, _ := expression.Parse(speed, expression.Type{}, u.Names(at))
				use.Args = map[string]*expression.Term{"speed": term}
			}
			steps, offset = append(steps, u.Node(use)), offset+len(line)
		}
		return core.Relabel(bt.Sequence(steps...), core.Label{Source: u.At(0)})
	})
}

func TestAnotherFormat(t *testing.T) {
	loader := load.Loader[*npc]{Catalog: catalog(), Formats: []load.Format[*npc]{todo{}}}
	text := brainFile("include: {file: list.txt, as: chores}\nconstants: {k: 2}", "{machine: {busy: chores}}\n  count: {say: lists}")
	f, err := loader.Load(loadtest.Files("b.yaml", text, "list.txt", "TODO\na\ncount\nchase@k * 3\n"), "b.yaml")
	assert.Equal(t, "a, say 1, chase 6, R", play(t, spawn(t, f, err), "."))

	_, err = loader.Load(loadtest.Files("b.yaml", text, "list.txt", "TODO\nwakl\nchase@true\n"), "b.yaml")
	assert.Equal(t, []string{
		`list.txt:2:1: unknown node "wakl"; did you mean "walk"?`,
		"list.txt:3:1: true is a boolean, but a number is needed",
	}, mistakes(t, err))
}

func TestFileBehaviorNestsInGo(t *testing.T) {
	f, err := catalog().Load(tuned, "b.yaml")
	require.NoError(t, err)
	inner, err := f.Behavior("main")
	require.NoError(t, err)
	a := agent.MustCompile(bt.Invert(inner)).Spawn(&npc{})
	require.NoError(t, f.Tune(a, "k", 3))
	assert.Equal(t, "say 3, say 1.5, F", play(t, a, "."))
}

func TestBooleansAreSpelledAsInYAML(t *testing.T) {
	f, err := loadText(brainFile("keys: {brave: TRUE, shy: {type: boolean, default: False}}",
		"{think: {x: {score: 1, do: [if: brave == True and not shy, a]}}, once: True}"))
	assert.Equal(t, "a, S", play(t, spawn(t, f, err), "."))
}

func TestADescriptionMayBeEmpty(t *testing.T) {
	f, err := loadText(brainFile("about:\nconstants: {k: {value: 2, about: ''}}", "{say: k}"))
	assert.Equal(t, "say 2, S", play(t, spawn(t, f, err), "."))
}

// Format 1 allows them, although Go refuses them, so a stored file with one has to open.
func TestAnInfiniteStepOrRangeLoads(t *testing.T) {
	f, err := loadText(brainFile("", "{goal: g, steps: idle, progress: {remaining: -now() / 1s, by: 1e308 * 10, every: 1s}}"))
	assert.Equal(t, "R, F", play(t, spawn(t, f, err), ". ."))
	for _, ends := range []string{"[0, 1e308 * 10]", "[-1e308, 1e308]"} {
		f, err = loadText(brainFile("constants: {k: {between: "+ends+"}}", "{if: k > 1e308}"))
		assert.Equal(t, "S", play(t, spawn(t, f, err), "."), ends)
	}
}

// Stored files have such keys, and compare them with text.
func TestADefaultOfTrueWithACapitalAndNoTypeIsText(t *testing.T) {
	f, err := loadText(brainFile("keys: {answer: {default: True}}", `{if: answer == "True"}`))
	assert.Equal(t, "S", play(t, spawn(t, f, err), "."))
}
