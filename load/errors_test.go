package load_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
)

// mistakes returns the first line of each.
func mistakes(t testing.TB, err error) (lines []string) {
	t.Helper()
	var all *load.Errors
	require.ErrorAs(t, err, &all)
	for _, e := range all.List {
		line, _, _ := strings.Cut(e.Error(), "\n")
		lines = append(lines, line)
	}
	return lines
}

// requireOne requires one mistake, at the place in the text that § marks.
func requireOne(t *testing.T, name, marked, message string) {
	t.Helper()
	before, after, _ := strings.Cut(marked, "§")
	line, column := strings.Count(before, "\n")+1, len([]rune(before[strings.LastIndex(before, "\n")+1:]))+1
	_, err := strict(catalog()).Load(loadtest.Files(name, before+after), name)
	got := mistakes(t, err)
	if assert.Len(t, got, 1, marked) {
		assert.Contains(t, got[0], fmt.Sprintf("%s:%d:%d: ", name, line, column), marked)
		assert.Contains(t, got[0], message, marked)
	}
}

func TestMistakesInNodes(t *testing.T) {
	for node, message := range map[string]string{
		"{if: enemy\u00a0§distance > 1}":              "no-break space",
		"§atack":                                      `unknown node "atack"; did you mean "attack"?`,
		"{§sequense: [a]}":                            `did you mean "sequence"?`,
		"{timeout: 1s, §doo: a}":                      `"timeout" has no setting "doo"; did you mean "do"?`,
		"{§timeout: 1s}":                              `"timeout" needs "do"`,
		"§wait":                                       `"wait" needs its duration`,
		"{wait: §2}":                                  "2 has no unit",
		"{§wait: -2s}":                                "must not be negative",
		"{a: §3}":                                     `"a" has no parameters`,
		"{chase: 1, §speed: 2}":                       `"speed" is given twice`,
		"{chase: {§sped: 2}}":                         `did you mean "speed"?`,
		"{chase: §wounded}":                           "wounded is a boolean, but a number is needed",
		"{chase: §{n}}":                               "without braces",
		"{engage: §300}":                              "out of range for a Person",
		"{retry: §1.5, do: a}":                        "an integer is needed",
		"{§sequence: []}":                             "at least one child",
		"[a, §[]]":                                    "a node is needed here",
		"§health":                                     `write "if: health"`,
		"{if: wounded and §helth < 1}":                `unknown name "helth"; did you mean "health"?`,
		`{if: "wounded and §helth < 1"}`:              "helth",
		"{if: health §= 1}":                           `write "=="`,
		"{if: health §< mood}":                        `"<" does not work on a number and text`,
		"{if: §walk}":                                 `"walk" is a node, not a value`,
		"{while: §{wait: 1s}, do: a}":                 "a condition is needed",
		"{if: §!wounded }":                            `write "not"`,
		"{if: §! wounded}":                            `write "not"`,
		"{go to: §mood}":                              "write =mood",
		"{set: {§k: 1}}":                              `"k" is constant`,
		"{set: {§health: 1}}":                         "belongs to the catalog",
		"{set: {n: §health}}":                         "an integer is needed",
		"{find customer: §n}":                         `the key "n" has the type "integer", but "Person" is written to it`,
		"{send: §alram}":                              `did you mean "alarm"?`,
		"{send: §alarm, with: 1}":                     "has no payload",
		"{local: {§n: 1}, do: a}":                     `"n" is declared already`,
		"{observe: n > 1, aborts: §slef, do: a}":      `did you mean "self"?`,
		"{§observe: wounded, aborts: self, do: a}":    "uses no blackboard key",
		"{observe: §nn > 1, aborts: self, do: a}":     "unknown name",
		"{parallel: [a], successes: §n}":              "evaluated when the file is loaded",
		"[a, §main]":                                  "main → main",
		"{machine: {calm: {on: {alarm: §clam}}}}":     `unknown state "clam"; did you mean "calm"?`,
		"{machine: {calm: a, §lost: b}}":              "unreachable",
		"{machine: {calm: {§onn: {alarm: x}}, x: a}}": `did you mean "on"?`,
		"{machine: {calm: {use: §fight}}}":            "unknown machine",
		"{machine: [§a]}":                             "needs a mapping with one entry",
		"{machine: §a}":                               "needs a mapping",
		"{set: [{n: 1}, §{}]}":                        "not an empty mapping",
		"{machine: [{calm: , §do: a}]}":               `has both "calm" and "do"`,
		"{machine: [calm: a, §calm: b]}":              `"calm" is here twice`,
		"{machine: {calm: {after: [§5s]}}}":           "(5s: STATE)",
		"{think: {§x: {do: a}}}":                      `"option" needs "score"`,
		"{think: {x: {do: a, score: §{sum: 1}}}}":     "a score is an expression",
		"{goal: g, steps: a, deadline: §soon}":        "unknown name",
		"{for each: p, in: §health, do: a}":           "not a list",
		"[a, §health > 1]":                            `write "if: health > 1"`,
		"§engage(boss)":                               `write "engage: boss"`,
		"{if: §distance to boss > 1}":                 `did you mean "distance to(boss)"?`,
		"{if: §payload > 1}":                          "an event's own name stands for its payload",
		"{local: {spot: §int}, do: a}":                "the types are Person, boolean, duration, integer",
		"{machine: {calm: {after: §5s}}}":             "(5s: STATE)",
		"{machine: {calm: {on: {§done: calm}}}}":      `write "on done: STATE"`,
		"{machine: {x: {states: {y: a}, on: {alarm: §previous}}}}": "so use a history",
		"{a: , §a: }": `"a" is here twice`,
		"&x [a, §*x]": "inside what it stands for",
		"{think: {x: {do: a, score: {input: 1, curve: §cubic(1)}}}}": `unknown curve "cubic"`,
	} {
		requireOne(t, "b.yaml", brainFile("keys: {n: integer, mood: text}\nconstants: {k: 1}", node), message)
	}
}

func TestMistakesInFiles(t *testing.T) {
	for text, message := range map[string]string{
		"§":                                                   `starts with "wits: 1"`,
		"§behaviors: {}":                                      `starts with "wits: 1"`,
		"wits: §2":                                            "this release reads up to 1",
		"wits: 1\n§behaviours: {}":                            `did you mean "behaviors"?`,
		"wits: 1\n---\n§wits: 1":                              "a second document",
		"wits: 1\nbehaviors:\n§\tmain: a":                     "not tabs",
		"wits: 1\nabout: a ? b §: c":                          "in quotes",
		"wits:§\u00a01\nabout: a":                             "no-break space",
		"wits: 1\ninclude: §../x.yaml":                        "outside the directory",
		"wits: 1\ninclude: §/x.yaml":                          "outside the directory",
		"wits: 1\ninclude: §x.yaml":                           `cannot read "x.yaml"`,
		"wits: 1\ninclude: §b.yaml":                           "b.yaml → b.yaml",
		"wits: 1\nkeys: {k: §numbr}":                          `did you mean "number"?`,
		"wits: 1\nkeys: {§k: }":                               "needs a type or a default",
		"wits: 1\nkeys: {§<<: {}}":                            "merging",
		"wits: 1\nevents: {§hit: text}":                       "another payload",
		brainFile("main: §mian", "a"):                         `did you mean "main"?`,
		brainFile("", "a\n  unused: §bogus"):                  "unknown node",
		brainFile("constants: {k: 1}\nkeys: {§k: 2}", "a"):    "declared already",
		brainFile("constants: {§k: {value: 2, max: 1}}", "a"): "cannot be 2",
		brainFile("constants: {fear: 1}\npersonalities: {x: {§faer: 2}}", "a"):             `did you mean "fear"?`,
		brainFile("constants: {k: {between: [0, 1]}}", "{parallel: a, failures: §int(k)}"): "the same for all agents",
	} {
		requireOne(t, "b.yaml", text, message)
	}
	requireOne(t, "b.json", "{\"wits\": 1,\n \"é\": 1,§}", "remove the comma before it")
	requireOne(t, "b.json", "§// a guard\n{}", "JSON has no comments")
	requireOne(t, "b.json", `{"wits": 1, §"wits": 1}`, "is here twice")
	requireOne(t, "b.json", `{"wits": 1, "behaviors": {"é": {"if": "1 < §nope"}}}`, "unknown name")
}

func TestAllMistakesAtOnce(t *testing.T) {
	_, err := loadText(brainFile("", "\n    - sequence: []\n    - if: helth < pakc distance\n    - atack"))
	require.EqualError(t, err, `b.yaml:5:7: a sequence needs at least one child
        - sequence: []
          ^
b.yaml:6:11: unknown name "helth"; did you mean "health"?
        - if: helth < pakc distance
              ^
b.yaml:6:19: unknown name "pakc distance"; did you mean "pack distance"?
        - if: helth < pakc distance
                      ^
b.yaml:7:7: unknown node "atack"; did you mean "attack"?
        - atack
          ^`)
}

func utf16With(bom string, low int, text string) string {
	data := []byte(bom)
	for _, unit := range utf16.Encode([]rune(text)) {
		var pair [2]byte
		pair[low], pair[1-low] = byte(unit), byte(unit>>8)
		data = append(data, pair[:]...)
	}
	return string(data)
}

func TestEncodingsAndNames(t *testing.T) {
	const yaml = "wits: 1\nkeys: {größe: '2', 体力: 3, गति: 4}\nbehaviors:\n  巡回: [{say: größe * 体力 + गति}, {go to: 🏰}]\n"
	const json = `{"wits": 1, "behaviors": {"巡回": [{"say": 10}, {"go to": "\ud83c\udff0"}]}}` + "\n"
	for name, text := range map[string]string{"b.yaml": yaml, "b.JSON": json} {
		for _, save := range []func(string) string{
			func(s string) string { return s },
			func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
			func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
			func(s string) string { return utf16With("\xff\xfe", 0, s) },
			func(s string) string { return utf16With("\xfe\xff", 1, s) },
		} {
			f, err := catalog().Load(loadtest.Files(name, save(text)), name)
			assert.Equal(t, "say 10, go to 🏰, S", play(t, spawn(t, f, err), "."))
			_, err = catalog().Load(loadtest.Files(name, save(strings.Replace(text, "say", "sya", 1))), name)
			require.ErrorContains(t, err, "巡回")
		}
		_, err := catalog().Load(loadtest.Files(name, strings.Replace(text, "巡回", "caf\xe9", 1)), name)
		require.ErrorContains(t, err, "save it as UTF-8")
	}
}

func TestMistakesInRegistering(t *testing.T) {
	type Person struct{}
	for message, register := range map[string]func(*load.Catalog[*npc]){
		`"walk" is registered twice`: func(c *load.Catalog[*npc]) { c.Condition("walk", func(*npc) bool { return true }) },
		"its function is nil":        func(c *load.Catalog[*npc]) { c.Action("run", nil) },
		`both be called "Person"`:    func(c *load.Catalog[*npc]) { load.Type[Person](c) },
		"not registered with": func(c *load.Catalog[*npc]) {
			c.Define("x", func(a *load.Args[*npc]) core.Behavior[*npc] { return a.Child(load.Child("y")) })
		},
	} {
		c := catalog()
		register(c)
		_, err := c.Load(loadtest.Files("b.yaml", brainFile("", "x")), "b.yaml")
		require.ErrorContains(t, err, message)
	}
}
