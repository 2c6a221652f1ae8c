package scenario_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/btcpp"
	"github.com/wits-go/wits/load/scenario"
)

const catalogWithParents = `{"wits catalog": 1, "entries": [
	{"name": "chase", "role": "action", "parameters": [
		{"name": "speed", "form": "value", "type": "number", "default": "3"},
		{"name": "time", "form": "value", "type": "duration", "default": "1s"},
		{"name": "to", "form": "value", "type": "vector", "default": "[0, 0]"}]},
	{"name": "spot", "role": "action", "parameters": [{"name": "into", "form": "key", "type": "vector"}]},
	{"name": "within", "role": "condition", "parameters": [{"name": "range", "form": "value", "type": "number"}]},
	{"name": "maybe", "role": "decorator", "parameters": [{"name": "odds", "form": "value", "type": "number"}, {"name": "do", "form": "node"}]},
	{"name": "pick", "role": "composite", "parameters": [{"name": "children", "form": "nodes"}]}]}`

// playWithCatalog plays a tree, and returns the lines after the start.
func playWithCatalog(t *testing.T, node, text string) ([]scenario.Line, error) {
	t.Helper()
	catalog, err := load.ReadCatalog[struct{}](strings.NewReader(catalogWithParents))
	require.NoError(t, err)
	files := fstest.MapFS{"b.yaml": {Data: []byte(tree(node) + "\nkeys: {n: 1, target: vector}")}, "s.yaml": {Data: []byte(text)}}
	s, err := scenario.Read(files, "s.yaml")
	if err != nil {
		return nil, err
	}
	lines, err := scenario.Play(s, load.Loader[struct{}]{Catalog: catalog}, files, "b.yaml")
	return lines[min(1, len(lines)):], err
}

func TestScriptedDecoratorsAndComposites(t *testing.T) {
	for _, c := range []struct{ node, scripts, expected string }{
		{"{maybe: 0.5, do: a}", "decorators: {maybe: P}\nactions: {a: RSF}", "running[maybe:P a:R] success[maybe:P a:S] failure[maybe:P a:F]"},
		{"{maybe: 0.5, do: a}", "decorators: {maybe: I}\nactions: {a: RSF}", "running[maybe:I a:R] failure[maybe:I a:S] success[maybe:I a:F]"},
		{"{maybe: 0.5, do: a}", "decorators: {maybe: PRF}\nactions: {a: R}", "running[maybe:P a:R] running[maybe:R] failure[maybe:F a:halt]"},
		{"{maybe: 0.5, do: a}", "actions: {a: RSF}", "running[a:R] success[a:S] failure[a:F]"},
		{"{unknown: , name: x, do: a}", "decorators: {x: sp}\nactions: {a: R}", "success[x:S] running[x:P a:R] success[x:S a:halt]"},
		{"{while: ok, do: {maybe: 1, do: a}}", "decorators: {maybe: P}\nactions: {a: R}\nconditions: {ok: SFF}", "running[ok:S maybe:P a:R] failure[ok:F a:halt maybe:halt] failure[ok:F]"},
		{"{pick: [a, b]}", "composites: {pick: 21F}\nactions: {a: S, b: R}", "running[pick:2 b:R] success[pick:1 b:halt a:S] failure[pick:F]"},
	} {
		lines, err := playWithCatalog(t, c.node, c.scripts+"\nsteps: [tick: 1s, tick: 1s, tick: 1s]")
		require.NoError(t, err, c.scripts)
		var actual []string
		for _, line := range lines {
			actual = append(actual, fmt.Sprint(line.Status, line.Calls))
		}
		assert.Equal(t, c.expected, strings.Join(actual, " "), c.scripts)
	}
}

func TestInvalidScriptsOfParents(t *testing.T) {
	for scripts, expected := range map[string]string{
		"decorators: {odd: X}":                        "the letters P (tick the child",
		"decorators: {odd: P, mabye: P}":              `the brain has no decorator "mabye"; did you mean "maybe"?`,
		"decorators: {odd: P, pick: P}":               `s.yaml:1:22: "pick" has 2 children (b.yaml:3:10), so list it under "composites"`,
		"decorators: {odd: P}\ncomposites: {pick: 3}": "the last is 2",
		"decorators: {odd: P}\nactions: {maybe: S}":   `"maybe" belongs under "decorators", not "actions"`,
		"decorators: {odd: P, chase: P}":              `"chase" belongs under "actions", not "decorators"`,
		"seed: 1":                                     `unknown node "odd"; script it under the scenario's "decorators"`,
	} {
		lines, err := playWithCatalog(t, "{pick: [{maybe: 1, do: chase}, {odd: , do: chase}]}", scripts+"\nsteps: [tick: 1s]")
		require.ErrorContains(t, err, expected, scripts)
		assert.Empty(t, lines)
	}
}

func TestExpectedArguments(t *testing.T) {
	const node = "[spot: target, chase: n * 2, set: {n: 5}, {if: within(n)}, {maybe: 0.5, do: {chase: {speed: n, to: '[n, 2]'}}}, " +
		"{wave: n + 1, hand: left, times: 2}, rest]"
	const scripts = "actions: {spot: S, chase: S, wave: R, rest: S}\nconditions: {within: S}\ndecorators: {maybe: P}\n"
	for arguments, expected := range map[string]string{
		"{chase: {speed: 5, time: 1000ms, to: [5, 2]}, within: {range: 5.0}, maybe: {odds: 0.5}}": "",
		"{chase: [{speed: 2}, {}], rest: [], spot: {into: }}":                                     "",
		"{wave: {with: 6, hand: left, times: 2}}":                                                 "",

		"{chase: {speed: 2}}":    `s.yaml:4:49: step 1 (tick 1s): the argument "speed" of "chase" in call 2 of 2 is 5, not 2`,
		"{chase: [speed: 2]}":    `the number of calls of "chase" is 2, not 1`,
		"{maybe: {odds: }}":      `the argument "odds" of "maybe" is 0.5, not unset`,
		"{spot: {into: [1, 2]}}": "is unset, not [1, 2]",
		"{rest: {}}":             `"rest" was not called`,
		"{chase: {sped: 2}}":     `"chase" has no argument "sped"; did you mean "speed"?`,
		"{wave: {x: 2}}":         "it has [hand, times, with]",
		"{chaes: {speed: 2}}":    `no results for "chaes"; did you mean "chase"?`,
		"{chase: 5}":             "must be a mapping by parameter name",
		"{chase: {speed: {}}}":   `"speed" needs a value`,
		"[chase]":                `"arguments" must be a mapping`,
	} {
		_, err := playWithCatalog(t, node, scripts+"steps: [{tick: 1s, expect: {arguments: "+arguments+"}}]")
		if expected == "" {
			require.NoError(t, err, arguments)
		} else {
			require.ErrorContains(t, err, expected, arguments)
		}
	}
}

func TestLinesHaveTheArgumentsOfExpectedNodes(t *testing.T) {
	lines, err := playWithCatalog(t, "[within: 1, chase: n]",
		"actions: {chase: R}\nconditions: {within: S}\nsteps: [tick: 1s, set: {n: 2}, {tick: 1s, expect: {arguments: {chase: {speed: 2}}}}]")
	require.NoError(t, err)
	assert.Equal(t, map[string][]map[string]string{"chase": {{"speed": "1", "time": "1s", "to": "[0, 0, 0]"}}}, lines[0].Arguments)
	assert.Nil(t, lines[1].Arguments)
}

func TestUnknownParentsInBehaviorTreeCPP(t *testing.T) {
	files := fstest.MapFS{
		"b.xml":  {Data: []byte(`<root BTCPP_format="4"><BehaviorTree ID="main"><Rate><Pick><A/><B/></Pick></Rate></BehaviorTree></root>`)},
		"s.yaml": {Data: []byte("{decorators: {Rate: PF}, composites: {Pick: 2}, actions: {A: S, B: R}, steps: [{tick: 1s, times: 2}]}")},
	}
	s, err := scenario.Read(files, "s.yaml")
	require.NoError(t, err)
	lines, err := scenario.Play(s, load.Loader[struct{}]{Formats: []load.Format[struct{}]{btcpp.Format[struct{}]()}}, files, "b.xml")
	require.NoError(t, err)
	assert.Equal(t, []string{"Rate:P", "Pick:2", "B:R", "Rate:F", "B:halt", "Pick:halt"}, lines[1].Calls)
}
