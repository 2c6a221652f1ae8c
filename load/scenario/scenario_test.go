package scenario_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/scenario"
)

const guard = `wits: 1
events: [alarm]
keys: {laps: 0, rest: 2s, spot: vector}
behaviors:
  guard:
    machine:
      calm:
        do: [walk, set: {laps: laps + 1}]
        on: {alarm: alert}
      alert:
        do: {while: in range, do: attack}
        after: {10s: done}
      done: {final: success}
`

const leaves = "actions: {walk: RS, attack: R}\nconditions: {in range: SF}\n"

func play(brain, name, text string, stub bool) ([]scenario.Line, error) {
	files := fstest.MapFS{"b.yaml": {Data: []byte(brain)}, name: {Data: []byte(text)}}
	s, err := scenario.Read(files, name)
	if err != nil {
		return nil, err
	}
	return scenario.Play(s, load.Loader[struct{}]{Stub: stub}, files, "b.yaml")
}

// story returns the status, states and calls of each line.
func story(t *testing.T, brain, text string) (told []string) {
	t.Helper()
	lines, err := play(brain, "s.yaml", text, false)
	require.NoError(t, err)
	for _, line := range lines {
		told = append(told, fmt.Sprint(line.Status, line.States, line.Calls))
	}
	return told
}

func tree(node string) string { return "wits: 1\nbehaviors:\n  main: " + node }

func TestAMachineFromItsStartToItsEnd(t *testing.T) {
	assert.Equal(t, []string{
		"running[calm] []",
		"running[calm] [walk:R]",
		"running[alert] [walk:halt]",
		"running[alert] [in range:S attack:R]",
		"running[alert] [in range:F attack:halt]",
		"success[done] []",
		"success[done] []",
		"success[done] []",
	}, story(t, guard, leaves+"steps: [tick: 1s, send: alarm, tick: 1s, tick: 1s, tick: 8s, send: alarm, tick: 1s]"))
}

func TestATreeStartsAgainAndCursorsGoOn(t *testing.T) {
	assert.Equal(t, []string{"running[] []", "running[] [a:S b:R]", "failure[] [b:F]", "failure[] [a:F]", "success[] [a:S b:S]"},
		story(t, tree("[a, b]"), "actions: {a: SF, b: r f s}\nsteps: [tick: 0s, tick: 0s, tick: 0s, tick: 0s]"))
}

func TestALeafIsMatchedByItsNameAndElseByItsType(t *testing.T) {
	assert.Equal(t, "failure[] [go:S go:S home:S go:F]",
		story(t, tree("[go, {go: , name: away}, {go: , name: home}, go]"), "actions: {go: SSF, home: S}\nsteps: [tick: 1s]")[1])
}

func TestWhatAScenarioSetsOrSendsNeedsNoCatalog(t *testing.T) {
	brain := tree("{machine: {fine: {when: {health < 0.3: hurt}}, hurt: {on: {heal: fine}}}}")
	assert.Equal(t, []string{"running[fine] []", "running[fine] []", "running[fine] []", "running[hurt] []", "running[fine] []"},
		story(t, brain, "start: {set: {health: 1}}\nsteps: [tick: 1s, set: {health: 0.2}, tick: 1s, send: heal]"))
}

func TestALineTellsOfKeysAndOfEventsThatNothingTook(t *testing.T) {
	lines, err := play(guard, "s.yaml", leaves+"steps: [{tick: 1s, times: 4}, send: alrm, send: alarm]", false)
	require.NoError(t, err)
	assert.Equal(t, []string{"walk:R", "walk:S", "walk:R", "walk:S"}, lines[1].Calls)
	assert.Equal(t, map[string]*string{"laps": new("2")}, lines[1].Changed)
	assert.Equal(t, "4s", lines[1].Time.String())
	assert.Equal(t, []bool{true, false}, []bool{lines[2].Ignored, lines[3].Ignored})
}

func TestAnEventCarriesItsPayload(t *testing.T) {
	brain := tree("{machine: {fine: {on: {hit: {if: hit > 3, to: hurt}}}, hurt: idle}}\nevents: {hit: integer}")
	assert.Equal(t, []string{"running[fine] []", "running[fine] []", "running[hurt] []"},
		story(t, brain, "steps: [{send: hit, with: 2}, {send: hit, with: 5}]"))
}

func TestAScriptedConditionMayHaveInInItsName(t *testing.T) {
	assert.Equal(t, "success[] [in range:F enemy in view:S]",
		story(t, tree("{if: not in range and enemy in view}"), "conditions: {in range: F, enemy in view: S}\nsteps: [tick: 1s]")[1])
}

func TestTheSeedDecidesChance(t *testing.T) {
	seeded := func(seed int) []string {
		return story(t, tree("{random selector: [a, b]}"), fmt.Sprintf("seed: %d\nactions: {a: S, b: S}\nsteps: [{tick: 1s, times: 30}]", seed))
	}
	first := seeded(5)
	assert.Equal(t, first, seeded(5))
	assert.NotEqual(t, first, seeded(6))
}

func TestExpectations(t *testing.T) {
	for expect, want := range map[string]string{
		`{status: running, states: calm, calls: ["walk:R", "walk:S"], keys: {laps: 1.0, rest: 2000ms, spot: }}`: "",

		"{status: success}":                       "s.yaml:3:47: step 1 (tick 1s ×2): the status is running, not success",
		"{states: [alert]}":                       "the states are [calm], not [alert]",
		"{states: []}":                            "the states are [calm], not []",
		`{calls: ["walk:R", "walk:F"]}`:           "s.yaml:3:57: step 1 (tick 1s ×2): call 2 is walk:S, not walk:F; the calls are [walk:R, walk:S]",
		`{calls: "walk:R"}`:                       "call 2, walk:S, was not expected",
		`{calls: ["walk:R", "walk:S", "walk:R"]}`: "call 3, walk:R, did not happen",
		"{keys: {laps: 2}}":                       `"laps" is 1, not 2`,
		"{keys: {laps: }}":                        `"laps" is 1, not unset`,
		"{keys: {spot: [1, 2]}}":                  `"spot" is unset, not [1, 2]`,
	} {
		lines, err := play(guard, "s.yaml", leaves+"steps: [{tick: 1s, times: 2, expect: "+expect+"}, tick: 1s]", false)
		require.Len(t, lines, 3, "%s: %v", expect, err)
		if assert.Equal(t, want != "", lines[1].Differs, expect); want == "" {
			require.NoError(t, err)
		} else {
			require.ErrorContains(t, err, want)
			assert.ErrorContains(t, err, "{tick: 1s, times: 2, expect", "the line is shown")
		}
	}
}

func TestMistakesStopAPlayBeforeItStarts(t *testing.T) {
	const steps = leaves + "steps: "
	for text, want := range map[string]string{
		"":                                "s.yaml:1:1: a scenario must be a mapping",
		leaves:                            `needs a list of "steps"`,
		leaves + "step: []":               `s.yaml:3:1: a scenario has no "step"; did you mean "steps"?`,
		leaves + "steps: []\nsteps: []":   `"steps" is here twice`,
		"seed: -1\n" + steps + "[]":       "the seed must be",
		"actions: [walk]\nsteps: []":      `"actions" must be a mapping`,
		"actions: {walk: RXS}\nsteps: []": `s.yaml:1:17: the results of "walk" must be made of the letters R`,
		"conditions: {a: R}\nsteps: []":   "the letters S (it holds) and F",
		"{actions: {a: S}, conditions: {a: S}, steps: []}": `is under both "actions" and "conditions"`,
		steps + "[tik: 1s]":                          `a step has no "tik"; did you mean "tick"?`,
		steps + "[tick]":                             "a step must be a mapping",
		steps + "[tick: 16]":                         "s.yaml:3:15: a tick needs the time that passes, with its unit",
		steps + "[tick: -1s]":                        "a tick needs the time",
		steps + "[times: 2]":                         `a step needs "tick", "send" or "set"`,
		steps + "[{tick: 1s, send: alarm}]":          "cannot both tick and send",
		steps + "[{tick: 1s, times: 0}]":             `"times" must be`,
		steps + "[&a {tick: 1s, times: 600000}, *a]": "more than 1000000 steps",
		steps + "[{send: alarm, with: 3}]":           "has no payload",
		steps + "[{tick: 1s, with: 3}]":              `"with" is for`,
		steps + "[send: ]":                           "needs the name of an event",
		steps + "[set: {lasp: 1}]":                   `s.yaml:3:15: unknown key "lasp"; did you mean "laps"?`,
		steps + "[set: {rest: soon}]":                `"soon" is not a duration`,
		steps + "[set: {rest: }]":                    `"rest" needs a value`,

		steps + "[{tick: 1s, expect: {status: runnign}}]":   `did you mean "running"?`,
		steps + "[{tick: 1s, expect: {states: clam}}]":      `the brain has no state "clam"; did you mean "calm"?`,
		steps + "[{tick: 1s, expect: {calls: [walk: R]}}]":  "with no space after the colon",
		steps + "[{tick: 1s, expect: {calls: ['wakl:R']}}]": `no results for "wakl"; did you mean "walk"?`,
		steps + "[{tick: 1s, expect: {keys: {lap: 1}}}]":    `no key "lap"; did you mean "laps"?`,

		"actions: {wakl: R, attack: R, in range: S}\nsteps: []":         `s.yaml:1:11: the brain has no leaf "wakl"; did you mean "walk"?`,
		"actions: {walk: R, attack: R, in range: S, fly: S}\nsteps: []": `the brain has no leaf "fly"`,
		"actions: {walk: R, attack: R, in range: R}\nsteps: []":         `"in range" is a condition`,
		"actions: {walk: R, in range: S}\nsteps: []":                    `b.yaml:11:35: unknown node "attack"; give its results in the scenario`,
	} {
		lines, err := play(guard, "s.yaml", text, false)
		require.ErrorContains(t, err, want, text)
		assert.Empty(t, lines)
	}
}

func TestStubsSucceedSilently(t *testing.T) {
	lines, err := play(tree("[mystery, a]"), "s.yaml", "actions: {a: R}\nsteps: [tick: 1s]", true)
	require.NoError(t, err)
	assert.Equal(t, []string{"a:R"}, lines[1].Calls)
}

func TestAFaultEndsThePlay(t *testing.T) {
	brain := "wits: 1\nevents: [go]\nbehaviors:\n  main: {machine: {a: {on: {go: {do: {send: go}}}}}}"
	lines, err := play(brain, "s.yaml", "steps: [send: go, tick: 1s]", false)
	require.ErrorContains(t, err, "endless cycle")
	assert.Len(t, lines, 2)
}

func TestScenariosAsWindowsSavesThem(t *testing.T) {
	text := "\ufeff{\r\n\t\"actions\": {\"geh ü\": \"R\"},\r\n\t\"steps\": [{\"tick\": \"1s\", \"expect\": {\"calls\": []}}]\r\n}"
	var wide strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		wide.Write([]byte{byte(unit), byte(unit >> 8)})
	}
	for _, saved := range []string{text, wide.String()} {
		_, err := play(tree("geh ü"), "s.json", saved, false)
		assert.EqualError(t, err, "s.json:3:47: step 1 (tick 1s): call 1, geh ü:R, was not expected; the calls are [geh ü:R]\n"+
			`     "steps": [{"tick": "1s", "expect": {"calls": []}}]`+"\n"+strings.Repeat(" ", 50)+"^")
	}
}

func TestAStepThatDiffersSaysOnceWhatItIsAbout(t *testing.T) {
	_, err := play(guard, "s.yaml", leaves+"steps:\n- tick: 1s\n  expect: {status: success, states: alert}\n  about: Time alone should do it.", false)
	require.ErrorContains(t, err, "the status is running, not success. Time alone should do it.\n")
	require.ErrorContains(t, err, "the states are [calm], not [alert]\n")
}

func TestAMisspeltEventIsPointedOut(t *testing.T) {
	lines, err := play(guard, "s.yaml", leaves+"steps: [send: alram, send: thunder]", false)
	require.NoError(t, err)
	assert.Equal(t, []string{`unknown event "alram"; did you mean "alarm"?`}, lines[1].Log)
	assert.Empty(t, lines[2].Log)
}

func TestListsAreSetAndExpected(t *testing.T) {
	const brain = "wits: 1\nkeys: {route: list of vector, names: list of text}\nbehaviors: {main: idle}"
	const steps = "start: {set: {route: [[1, 2], [3, 4, 5]], names: [a, b]}}\nsteps: [{tick: 1s, expect: {keys: "
	_, err := play(brain, "s.yaml", steps+"{route: [[1, 2, 0], [3, 4, 5]], names: [a, b]}}}]", false)
	require.NoError(t, err)
	_, err = play(brain, "s.yaml", steps+"{route: [[1, 2], [3, 4]], names: [a]}}}]", false)
	require.ErrorContains(t, err, "not [[1, 2], [3, 4]]")
	require.ErrorContains(t, err, `"names" is [a b], not [a]`)
}

func TestExpectedOptionsAreCounted(t *testing.T) {
	s, err := scenario.Read(fstest.MapFS{"s.yaml": {Data: []byte("steps: [{tick: 1s, expect: {options: [heal], status: running}}]")}}, "s.yaml")
	require.NoError(t, err)
	assert.Equal(t, 2, s.Expectations())
}

func TestAScenarioWithBareCarriageReturnsShowsItsLines(t *testing.T) {
	_, err := play(guard, "s.yaml", strings.ReplaceAll(leaves+"steps:\n- {tick: 1s, expect: {states: alert}}\n", "\n", "\r"), false)
	require.ErrorContains(t, err, "not [alert]\n    - {tick: 1s, expect: {states: alert}}\n")
}

func TestWholeNumbersMayHaveAPoint(t *testing.T) {
	lines, err := play("wits: 1\nbehaviors: {main: idle}", "s.json", `{"seed": 7.0, "steps": [{"tick": "1s", "times": 2.0}]}`, false)
	require.NoError(t, err)
	assert.Equal(t, "2s", lines[1].Time.String())
}

func TestAnUnknownEventWithAPayloadIsReportedAtItsName(t *testing.T) {
	_, err := play(guard, "s.yaml", leaves+"steps: [{send: alram, with: 3}]", false)
	require.ErrorContains(t, err, `s.yaml:3:16: unknown event "alram"; did you mean "alarm"?`)
}
