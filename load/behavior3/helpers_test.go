package behavior3_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/behavior3"
)

type logger = *script.Log

func newLoader() load.Loader[logger] {
	c := load.NewCatalog[logger]()
	loadtest.Show[string](c, "say", "the value")
	loadtest.Show[int](c, "count", "the value")
	loadtest.Show[bool](c, "judge", "the value")
	loadtest.Show[time.Duration](c, "time", "the value")
	loadtest.Show[blackboard.Vec](c, "go to", "the value")
	load.Find(c, "spot", func(logger, *core.Context) (int, bool) { return 7, true })
	load.Sense(c, "arrows", func(logger) int { return 3 })
	c.Behavior("swing", bt.Uninterruptible(script.Task("swing", "RRS")))
	body := load.Child("do")
	c.Define("forgive", func(a *load.Args[logger]) core.Behavior[logger] { return bt.Succeed(a.Child(body)) }, body)
	return load.Loader[logger]{Catalog: c, Formats: []load.Format[logger]{behavior3.Format[logger]()}, Replace: scripted}
}

// scripted makes a node named "a=RS" an action, and one named "a?SF" a condition,
// that follows the letters. An action also logs "a:halt".
func scripted(leaf load.Leaf) core.Behavior[logger] {
	i := strings.IndexAny(leaf.Type, "=?")
	if i < 0 || i == len(leaf.Type)-1 || strings.Trim(leaf.Type[i+1:], "RSF") != "" {
		return nil
	}
	name, letters := leaf.Type[:i], leaf.Type[i+1:]
	if leaf.Type[i] == '?' {
		return script.Cond(name, letters)
	}
	return bt.Action(name, func(l logger, _ *core.Context) core.Status { return l.Next(name, letters) }).
		OnStart(func(logger, *core.Context) {}).
		OnStop(func(l logger, _ *core.Context, why core.Status) {
			if why == core.Aborted {
				l.Add(name + ":halt")
			}
		})
}

type object = map[string]any

// tree returns an exported tree, whose id is its title in lower case. Its outline is
// such as `Sequence ( a=RS Wait{"milliseconds":5} )`.
func tree(title, outline string) object {
	nodes, words := object{}, strings.Fields(outline)
	var read func() string
	read = func() string {
		id := fmt.Sprint("n", len(nodes))
		name, properties, _ := strings.Cut(words[0], "{")
		node := object{"id": id, "name": name, "title": name}
		if nodes[id], words = node, words[1:]; properties != "" {
			node["properties"] = json.RawMessage("{" + properties)
		}
		if len(words) == 0 || words[0] != "(" {
			return id
		}
		var children []string
		for words = words[1:]; words[0] != ")"; {
			children = append(children, read())
		}
		if words = words[1:]; len(children) == 1 && !strings.HasSuffix(name, "Sequence") && !strings.HasSuffix(name, "Priority") {
			node["child"] = children[0]
		} else {
			node["children"] = children
		}
		return id
	}
	return object{"id": strings.ToLower(title), "title": title, "root": read(), "nodes": nodes}
}

// files takes names and contents, which are texts or become JSON.
func files(pairs ...any) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		data, _ := json.MarshalIndent(pairs[i+1], "", " ")
		if text, ok := pairs[i+1].(string); ok {
			data = []byte(text)
		}
		fsys[pairs[i].(string)] = &fstest.MapFile{Data: data}
	}
	return fsys
}

func mustLoad(t testing.TB, content any) *load.File[logger] {
	t.Helper()
	file, err := newLoader().Load(files("t.json", content), "t.json")
	require.NoError(t, err)
	return file
}

func spawn(t testing.TB, outline string) script.Run {
	t.Helper()
	return loadtest.Spawn(t, mustLoad(t, tree("Main", outline)))
}

// expect requires the calls and the status of ticks of 100 ms, as in "a:S b:R =R | b:S =S".
func expect(t *testing.T, r script.Run, steps string) {
	t.Helper()
	got := strings.Split(steps, " | ")
	for i := range got {
		got[i] = loadtest.Step(r)
	}
	require.Equal(t, steps, strings.Join(got, " | "))
}
