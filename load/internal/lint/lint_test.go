package lint_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/load"
)

const exportedCatalog = `{"wits catalog": 1, "entries": [
	{"name": "a", "role": "action"},
	{"name": "ok", "role": "condition"},
	{"name": "say", "role": "action", "parameters": [{"name": "what", "form": "value", "type": "number"}]},
	{"name": "find", "role": "action", "parameters": [{"name": "into", "form": "key", "type": "number"}]},
	{"name": "custom", "role": "decorator", "parameters": [{"name": "do", "form": "node"}]},
	{"name": "hit", "role": "event", "type": "number"}]}`

// checkWarnings loads each node as the main behavior, with more top-level text after it.
// It expects a warning at each §, the first of which contains the message.
func checkWarnings(t *testing.T, rest string, messages map[string]string) {
	t.Helper()
	catalog, err := load.ReadCatalog[struct{}](strings.NewReader(exportedCatalog))
	require.NoError(t, err)
	for marked, message := range messages {
		var expected, actual []string
		line := ""
		for part := range strings.SplitSeq("  main: "+marked, "§") {
			line += part
			expected = append(expected, fmt.Sprint("b.yaml:3:", len(line)+1))
		}
		files := fstest.MapFS{
			"b.yaml":   {Data: []byte("wits: 1\nbehaviors:\n" + line + "\n" + rest)},
			"lib.yaml": {Data: []byte("wits: 1\nbehaviors: {patrol: {repeat: a}}")},
		}
		file, err := load.Loader[struct{}]{Catalog: catalog, Stub: true}.Load(files, "b.yaml")
		require.NoError(t, err, marked)
		for _, warning := range file.Warnings {
			actual = append(actual, warning.Source.String())
		}
		if assert.ElementsMatch(t, expected[:len(expected)-1], actual, "%s\n%v", marked, file.Warnings) && len(actual) > 0 {
			assert.Contains(t, file.Warnings[0].Message, message, marked)
		}
	}
}

func TestUnwrittenKeys(t *testing.T) {
	checkWarnings(t, `
  reader: {parameters: {p: number}, do: {say: p}}
  writer: {parameters: {p: number}, do: {set: {p: 1}}}
  relay: {parameters: {q: number}, do: {writer: q}}
constants: {c: 1}
keys:
  k: number
  name: text
  given: 1
  team: {type: number, shared: true}
  watched: {type: number, notify: hit2}
  host: {type: number, external: true}
events: [hit2]`, map[string]string{
		"[if: 1 < §k, say: k]":                      `the key "k" is read but never written`,
		"{if: is set(§k)}":                          `"k"`,
		"{reader: §k}":                              `"k"`,
		"{choose: §name, among: [a]}":               `"name"`,
		"{local: {l: number}, do: {say: §l}}":       `"l"`,
		"{machine: {x: {when: {§k > 1: y}}, y: a}}": `"k"`,
		"{mystery: 1, do: {say: §k}}":               `"k"`,

		"a": "",
		"{say: c + given + team + watched + host + unknown sense}": "",
		"[say: k, set: {k: 1}]":                                           "",
		"[find: k, say: k]":                                               "",
		"[relay: k, say: k]":                                              "",
		"[{wait for: hit, into: k}, say: k]":                              "",
		"[mystery: {into: k}, say: k]":                                    "",
		"{local: {l: number}, do: [find: l, say: l]}":                     "",
		"{for each: i, in: [1.5, 2], do: {say: i}}":                       "",
		"{agenda: x, routine: a, orders: {hit: {into: v, do: {say: v}}}}": "",
	})
}

func TestUnreachableSteps(t *testing.T) {
	checkWarnings(t, "  forever: [a, idle]\ninclude: lib.yaml", map[string]string{
		"[idle, §a, a]":                                       `this step never runs: the "idle" before it never finishes`,
		"[a, repeat: a, §a]":                                  `the "repeat" before it`,
		"{selector: [idle, §a]}":                              "never finishes",
		"{reactive selector: [invert: idle, §a]}":             `the step before it never fails, because the "idle" on line 3 never finishes`,
		"[forever, §a]":                                       `never succeeds, because the "idle" on line 4`,
		"[patrol, §a]":                                        `the "repeat" on line 2 of lib.yaml`,
		"[{timeout: 1s, do: idle}, §a]":                       "never succeeds",
		"[{while: ok, do: patrol}, §a]":                       "never succeeds",
		"{selector: [selector: [a, idle], §a]}":               "never fails",
		"[machine: {x: a}, §a]":                               `"machine"`,
		"[think: {x: {score: 1, do: a}}, §a]":                 `"think"`,
		"{goal: g, steps: [idle, §a]}":                        `"idle"`,
		"{plan: g, steps: [add: idle, §a]}":                   `"idle"`,
		"{machine: {x: {do: [idle, §a]}}}":                    `"idle"`,
		"{custom: [idle, §a]}":                                `"idle"`,
		"[machine: {x: {states: {y: {final: success}}}}, §a]": `"machine"`,

		"[a, idle]":                                                        "",
		"[{repeat: a, times: 2}, a]":                                       "",
		"[{repeat: idle, times: 0}, a]":                                    "",
		"[repeat until failure: a, a]":                                     "",
		"[{think: {x: {score: 1, do: a}}, once: true}, a]":                 "",
		"[machine: {x: {on done: y, do: a}, y: {final: success}}, a]":      "",
		"{selector: [forever, a]}":                                         "",
		"{selector: [{while: ok, do: idle}, {cooldown: 1s, do: idle}, a]}": "",
		"[succeed: {timeout: 1s, do: idle}, a]":                            "",
		"[invert: forever, a]":                                             "",
		"[selector: [a, idle], a]":                                         "",
		"[race: [idle, a], a]":                                             "",
		"{parallel: [idle, a]}":                                            "",
		"{shuffled sequence: [idle, a]}":                                   "",
		"[custom: idle, {mystery: , do: idle}, a]":                         "",
		"{plan: g, steps: [{add: idle, if: ok}, a]}":                       "",
		"[{goal: g, steps: idle, on: {hit: success}}, a]":                  "",
	})
}

func TestWaitsInHooks(t *testing.T) {
	checkWarnings(t, "  nap: [a, wait: 1s]\nconstants: {pause: 0s}", map[string]string{
		"{machine: {x: {enter: [a, §wait: 1s, a]}}}":             `"wait" cannot finish here: each action in "enter" gets one tick`,
		"{machine: {x: {exit: §nap}}}":                           `the "wait" on line 4 cannot finish here: each action in "exit"`,
		"{machine: {x: {update: {§resumable: nap}}}}":            `"wait"`, // its timer is paused between the ticks
		"{machine: {x: {update: [§idle, a]}}}":                   `"update"`,
		"{machine: {x: {on: {hit: {do: {§wait for: hit}}}}}}":    `"wait for"`,
		"{goal: g, steps: a, on terminate: {§delay: 1s, do: a}}": `"on terminate"`,
		"{service: {§invert: nap}, every: 1s, do: a}":            `"actions"`,

		"{machine: {x: {do: nap, enter: a}}}":    "",
		"{machine: {x: {enter: {wait: 0s}}}}":    "",
		"{machine: {x: {enter: {wait: pause}}}}": "",
		"{finally: nap, do: a}":                  "",
	})
}
