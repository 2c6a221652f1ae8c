package scxml_test

import (
	"html"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
)

const variables = `<datamodel><data id="n" expr="7"/><data id="zero" expr="n - n"/><data id="word" expr="'it\'s'"/><data id="unset"/></datamodel>`

func TestExpressions(t *testing.T) {
	for action, cases := range map[string]map[string]string{
		"measure": {
			"1 + 2 * 3 - 4 / 8": "6.5", "(1 + 2) * -n": "-21", "-n % 4": "-3", "2 ** 3 ** 2 / 2 ** 8": "2", "n ** 2": "49", "0x10 + .5 + 1e2": "116.5",
			"Math.pow(n, 2) + Math.abs(-1)": "50", "Math.round(-2.5)": "-2", "Math.max(1, n, 3) - Math.floor(Math.PI)": "4",
			"zero || 5": "5", "n && 5": "5", "unset || 4": "4", "n > 9 ? 1 : n > 6 ? 2 : 3": "2", "10 - 4 - 3;": "3",
			"batteryLevel + battery_level": "0.5", "twice(arrows) / 4": "1.5",
		},
		"judge": {
			"n === 7 && n !== 8": "true", "!n": "false", "!zero": "true", "!!word": "true", `word == "it's"`: "true", "'a' < 'b'": "true",
			"!unset": "true", "unset != 1": "true", "unset < 1": "false", "true || false && false": "true", "1 < 2 == true": "true",
			"isArmed() && is_armed && n": "true",
		},
		"count": {"n / 2": "3", "arrows + 1": "4"},
		"time":  {"'1m'": "1m0s", "n + 's'": "7s"},
	} {
		for text, want := range cases {
			content := variables + `<state><onentry><g:` + action + ` v="` + html.EscapeString(text) + `"/></onentry></state>`
			assert.Equal(t, want, spawn(t, content).After(0), text)
		}
	}
}

func TestVariables(t *testing.T) {
	playAll(t, []example{
		{"take their type from what is assigned", `<datamodel><data id="a"/><data id="b"/><data id="c"/></datamodel><state id="s"><onentry>
			<assign location="b" expr="'x'"/><assign location="a" expr="b"/><assign location="c" expr="arrows"/><assign location="c" expr="c / 2"/>
			<g:say v="a"/><g:measure v="c"/></onentry></state>`, "start: x 1.5 @s"},
		{"of inner states are set at the start", `<state id="s"><onentry><g:measure v="late"/></onentry></state>
			<state><datamodel><data id="late" expr="batteryLevel * 8"/></datamodel></state>`, "start: 2 @s"},
		{"can be an action's output", `<datamodel><data id="x"/></datamodel><state id="s"><onentry><g:spot into="x"/><g:measure v="x"/></onentry></state>`,
			"start: 7 @s"},
		{"hide the game's names", `<datamodel><data id="arrows" expr="9"/></datamodel><state id="s"><onentry><g:measure v="arrows"/></onentry></state>`,
			"start: 9 @s"},
	})
}

func TestTheGameReachesTheVariablesOfAWholeBrain(t *testing.T) {
	file, err := newLoader().Load(loadtest.Files("c.scxml", chart(variables+`<state id="a"><transition cond="n > 8" target="b">
		<assign location="unset" expr="n * 2"/></transition></state><state id="b"/>`)), "c.scxml")
	require.NoError(t, err)
	brain, err := file.Brain()
	require.NoError(t, err)
	a := brain.Spawn(nil)
	require.NoError(t, file.Set(a, "n", "9"))
	require.NoError(t, a.Start())
	doubled, err := blackboard.NewKey[float64]("unset").Get(a)
	require.NoError(t, err)
	assert.Equal(t, 18.0, doubled)
}

func TestUnknownNamesCanBeStubbed(t *testing.T) {
	loader := newLoader()
	loader.Stub = true
	file, err := loader.Load(loadtest.Files("c.scxml", chart(`<state id="a"><transition cond="alert && health < 5 && mood == 'calm'" target="b">
		<g:Wave hand="left"/></transition></state><state id="b"/>`)), "c.scxml")
	require.NoError(t, err)
	roles := map[string]load.Role{}
	for _, leaf := range file.Stubbed {
		roles[leaf.Type] = leaf.Role
	}
	assert.Equal(t, map[string]load.Role{"alert": load.ConditionRole, "health": load.SenseRole, "mood": load.SenseRole, "Wave": load.ActionRole}, roles)
}

func TestMistakesInExpressions(t *testing.T) {
	for text, want := range map[string]string{
		"n +":                    "4: the expression ends too soon",
		"n = 1":                  `3: "=" is not supported here`,
		"n++":                    `2: "++" is not supported here`,
		"n ^ 2":                  `3: "^" is not supported here`,
		"1 + _event.data":        `5: "_event" is not supported here`,
		"typeof n":               `1: "typeof" is not supported here`,
		"word.length":            `1: "word.length" is not supported: there are no objects or arrays`,
		"word + 'x'":             "6: joining strings is not supported",
		"n == word":              `3: "==" does not work on`,
		"wrod":                   `1: unknown name "wrod"; did you mean "word"?`,
		"In('ss')":               `1: unknown state "ss"; did you mean "s"?`,
		"In(word)":               "1: In takes the id of a state, in quotes",
		"Math.sin(n)":            "1: Math.sin with 1 arguments is not supported",
		"alert(1)":               `1: unknown function "alert"`,
		"017":                    `1: "017" is not a number`,
		"'open":                  `1: "'" is not supported here`,
		strings.Repeat("(", 200): "101: the expression is nested more than 100 deep",
	} {
		got := mistakes(t, chart(variables+`<state id="s"><transition event="e" cond="`+"\n"+text+`"/></state>`))
		require.Len(t, got, 1, text)
		assert.Contains(t, got[0], "3:"+want)
	}
}
