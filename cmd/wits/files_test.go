package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	guardFile = `wits: 1
behaviors:
  guard:
    machine:
      calm: {do: walk, on: {alarm: alert}}
      alert: {do: {while: in range, do: attack}}
`
	arenaFile = "wits: 1\nbehaviors: {bot: explore}\n"
)

// desk makes the current folder a new one with some files, given as names and texts in turn.
func desk(t *testing.T, files ...string) {
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		require.NoError(t, os.MkdirAll(filepath.Dir(files[i]), 0o777))
		require.NoError(t, os.WriteFile(files[i], []byte(files[i+1]), 0o666))
	}
}

func succeeds(t *testing.T, line string) string {
	t.Helper()
	stdout, stderr, code := wits(t.Context(), line)
	require.Zero(t, code, stderr)
	require.Empty(t, stderr)
	return stdout
}

// fields returns some fields of each line of JSON, as JSON.
func fields(t *testing.T, lines string, names ...string) (picked []string) {
	t.Helper()
	for line := range strings.Lines(lines) {
		var object map[string]json.RawMessage
		require.NoError(t, json.Unmarshal([]byte(line), &object))
		var values []string
		for _, name := range names {
			values = append(values, string(object[name]))
		}
		picked = append(picked, strings.Join(values, " "))
	}
	return picked
}

func TestCheckReportsOnEachFile(t *testing.T) {
	desk(t, "good.yaml", arenaFile, "sub/bad.yaml", "wits: 1\nbehaviors: {bot: [atack, explor]}\n")
	stdout, stderr, code := wits(t.Context(), "check sub/bad.yaml good.yaml none.yaml --json")
	assert.Equal(t, exitFailure, code)
	assert.Equal(t, []string{`"sub/bad.yaml" false []`, `"good.yaml" true ["bot"]`, `"none.yaml" false []`}, fields(t, stdout, "file", "ok", "behaviors"))
	assert.Regexp(t, `^sub.bad.yaml:2:19: unknown node "atack"; did you mean "attack"\?\n.*\n.*\nsub.bad.yaml:2:26: `, stderr)
	assert.Equal(t, "good.yaml: ok, 1 behavior: bot\n", succeeds(t, "check good.yaml"))
}

func TestLintWarningsAreInTheJSONAndLeaveTheExitCodeZero(t *testing.T) {
	desk(t, "b.yaml", "wits: 1\nbehaviors: {bot: [idle, explore]}")
	assert.Equal(t, []string{`true [{"message":"this step never runs: the \"idle\" before it never finishes","file":"b.yaml","line":2,"column":25}]`},
		fields(t, succeeds(t, "check b.yaml --json"), "ok", "warnings"))
}

func TestTheRepositorysBrainFilesGetNoWarnings(t *testing.T) {
	t.Chdir("../..")
	for pattern, flags := range map[string]string{
		"examples/brains/*.yaml": "", "examples/lua/*.yaml": "--stub", "examples/reload/*.yaml": "--stub", "examples/shop/*.yaml": "--stub",
		"docs/tutorial/exercises/*/solution.yaml": "--stub", "load/testdata/v1/*.yaml": "--catalog load/testdata/v1/catalog.json",
	} {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		assert.NotContains(t, succeeds(t, "check "+flags+" "+strings.Join(paths, " ")), "warning")
	}
}

func TestAKeyThatALuaScriptWritesGetsNoWarning(t *testing.T) {
	desk(t, "b.yaml", "wits: 1\ninclude: b.lua\nkeys: {laps: number, rounds: number}\nbehaviors: {bot: [count, if: laps > rounds]}",
		"b.lua", "function action.count() laps = 1 end")
	assert.Regexp(t, `^b.yaml: ok.*\n.*warning: the key "rounds".*\n$`, succeeds(t, "check b.yaml"))
}

func TestOnlyCheckRefusesAPayloadThatIsNeverInHand(t *testing.T) {
	desk(t, "b.yaml", "wits: 1\nevents: {hit: integer}\nbehaviors: {bot: [wait for: hit, if: hit > 5]}")
	_, stderr, code := wits(t.Context(), "check b.yaml")
	assert.Equal(t, exitFailure, code)
	assert.Contains(t, stderr, `b.yaml:3:38: the payload of "hit" never has a value here`)
	assert.Contains(t, succeeds(t, "graph b.yaml"), "hit > 5")
}

func TestOnlyNamesLikeNothingInTheArenaSuggestAnotherCatalog(t *testing.T) {
	const tree = `<root BTCPP_format="4"><BehaviorTree ID="bot"><%s/></BehaviorTree></root>`
	desk(t, "s.yaml", "steps: []", "slip.xml", strings.Replace(tree, "%s", "Atack", 1), "other.xml", strings.Replace(tree, "%s", "OpenDoor", 1),
		"slip.yaml", "wits: 1\nbehaviors: {bot: atack}", "other.yaml", "wits: 1\nbehaviors: {bot: open door}",
		"sense.yaml", "wits: 1\nbehaviors: {bot: {if: thirst > 1}}", "event.yaml", "wits: 1\nbehaviors: {bot: {send: thunder}}",
		"state.yaml", "wits: 1\nbehaviors: {bot: {machine: {calm: {after: {1s: nowhere}}}}}", "good.yaml", arenaFile)
	for line, foreign := range map[string]bool{
		"check other.yaml": true, "check other.xml": true, "check sense.yaml": true, "check event.yaml": true, "play other.yaml --scenario s.yaml": true,
		"check slip.yaml": false, "check slip.xml": false, "check state.yaml": false, "play slip.yaml --scenario s.yaml": false,
		"check good.yaml --main nowhere": false, "check other.yaml --catalog arena": false,
	} {
		_, stderr, code := wits(t.Context(), line)
		assert.Equal(t, exitFailure, code, line)
		assert.Equal(t, foreign, strings.Contains(stderr, "checked against the arena"), "%s: %s", line, stderr)
	}
}

func TestStubsAreListedWhateverTheArenaCallsByTheirNames(t *testing.T) {
	desk(t, "other.yaml", "wits: 1\nbehaviors: {bot: {attack: {speed: 2}}}\n")
	assert.Equal(t, []string{`[{"name":"attack","role":"node","file":"other.yaml","line":2,"column":19}]`},
		fields(t, succeeds(t, "check other.yaml --stub --json"), "stubs"))
}

func TestIncludesStayInsideTheRootAndErrorsNameFilesAsTyped(t *testing.T) {
	desk(t, "bots/a.yaml", arenaFile+"include: ../lib.yaml", "lib.yaml", "wits: 1", "elsewhere/empty", "")
	succeeds(t, "check bots/a.yaml")
	t.Chdir("elsewhere")
	succeeds(t, "check ../bots/a.yaml --root ..")
	_, stderr, _ := wits(t.Context(), "check ../bots/a.yaml")
	assert.Regexp(t, `^\.\..bots.a.yaml:3:10: "../lib.yaml" is outside`, stderr)
}

func TestAGamesCatalogTakesThePlaceOfTheArenas(t *testing.T) {
	desk(t, "game.json", "\ufeff"+`{"wits catalog": 1, "entries": [{"name": "fly", "role": "action"}]}`,
		"bird.yaml", "wits: 1\nbehaviors: {bird: fly}", "bot.yaml", arenaFile)
	succeeds(t, "check bird.yaml --catalog game.json")
	_, stderr, _ := wits(t.Context(), "check bot.yaml --catalog game.json")
	assert.Contains(t, stderr, `unknown node "explore"`)
	for format := range describers {
		assert.Regexp(t, "[Ff]ly", succeeds(t, "schema --catalog game.json --format "+format))
	}
	schema := succeeds(t, "schema")
	assert.True(t, json.Valid([]byte(schema)))
	assert.Contains(t, schema, "fetch health")
}

func TestGraphDrawsInEachFormat(t *testing.T) {
	desk(t, "guard.yaml", guardFile)
	for format, mark := range map[string]string{"text": "└─", "mermaid": "-->", "dot": "digraph"} {
		drawing := succeeds(t, "graph guard.yaml --stub --format "+format)
		assert.Contains(t, drawing, mark)
		assert.Contains(t, drawing, "alarm")
	}
	assert.Empty(t, succeeds(t, "graph hybrid -o hybrid.svg"))
	drawing, err := os.ReadFile("hybrid.svg")
	require.NoError(t, err)
	assert.Contains(t, string(drawing), "<svg")
}

func TestPlayPrintsALineForTheStartAndEachStep(t *testing.T) {
	desk(t, "guard.yaml", guardFile, "s.json", `{"actions": {"walk": "RRS"}, "conditions": {"in range": "FS"},
		"steps": [{"tick": "16ms"}, {"send": "alarm"}, {"tick": "1s", "expect": {"calls": ["in range:F"]}}]}`)
	assert.Equal(t, []string{
		`"running" ["calm"] []`, `"running" ["calm"] ["walk:R"]`, `"running" ["alert"] ["walk:halt"]`, `"running" ["alert"] ["in range:F"]`,
	}, fields(t, succeeds(t, "play guard.yaml --scenario s.json --json"), "status", "states", "calls"))
}

func TestAPlayThatDiffersFails(t *testing.T) {
	desk(t, "bot.yaml", "wits: 1\nbehaviors: {a: idle, b: {if: health < 0.5}}", "s.yaml", "steps: [set: {health: 0.7}, {tick: 1s, expect: {status: success}}]")
	stdout, stderr, code := wits(t.Context(), "play bot.yaml --main b --scenario s.yaml")
	assert.Equal(t, exitFailure, code)
	assert.Contains(t, stdout, "failure  (NOT AS EXPECTED)")
	assert.Regexp(t, `^s.yaml:1:57: step 2 \(tick 1s\): the status is failure, not success\n`, stderr)
}

func TestEveryCommandTakesScripts(t *testing.T) {
	desk(t, "bot.yaml", "wits: 1\ninclude: bot.lua\nbehaviors: {bot: fight}", "s.yaml", "{actions: {attack: R}, conditions: {sees enemy: S}, steps: [tick: 1s]}",
		"bot.lua", "function action.fight() print(#enemies) if sees_enemy then return attack() end return explore() end")
	succeeds(t, "check bot.yaml bot.lua")
	assert.Equal(t, `["sees enemy:S","attack:R"] ["0"]`, fields(t, succeeds(t, "play bot.yaml --scenario s.yaml --json"), "calls", "log")[1])
	assert.Positive(t, compareJSON(t, "bot.yaml random --matches 2").Brains[0].Kills)
}

func TestEachStarterChecksAndBeatsChance(t *testing.T) {
	desk(t)
	for _, kind := range brainKinds {
		succeeds(t, "new brain "+kind+".yaml --kind "+kind)
		assert.NotContains(t, succeeds(t, "check "+kind+".yaml"), "warning", kind)
		starter := compareJSON(t, kind+".yaml random --matches 10").Brains[0]
		assert.Equal(t, kind+".yaml", starter.Name)
		assert.Greater(t, starter.Wins, starter.Losses, kind)
	}
}

func TestNewReplacesAFileOnlyWhenForced(t *testing.T) {
	desk(t, "mine.yaml", "precious")
	holds := func() string {
		text, err := os.ReadFile("mine.yaml")
		require.NoError(t, err)
		return string(text)
	}
	_, stderr, code := wits(t.Context(), "new brain mine.yaml")
	assert.Equal(t, exitFailure, code)
	assert.Contains(t, stderr, "--force")
	assert.Equal(t, "precious", holds())
	succeeds(t, "new brain mine.yaml --force")
	assert.Equal(t, succeeds(t, "new brain"), holds())
}

func TestActionStubsCompile(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the compiler")
	}
	here, err := os.Getwd()
	require.NoError(t, err)
	desk(t, "game.go", "package game\n\ntype Guard struct{}\n")
	succeeds(t, "new action open-door door.go --type *Guard")
	succeeds(t, `new action 2nd"größe any.go`)
	vet := exec.CommandContext(t.Context(), "go", "vet")
	for _, name := range []string{"game.go", "door.go", "any.go"} {
		path, err := filepath.Abs(name)
		require.NoError(t, err)
		vet.Args = append(vet.Args, path)
	}
	vet.Dir = here
	out, err := vet.CombinedOutput()
	require.NoError(t, err, "%s", out)
}

func TestWrongUsageOfTheCommandsForFiles(t *testing.T) {
	desk(t, "bot.yaml", arenaFile)
	for line, want := range map[string]string{
		"check":                           "check needs a file",
		"check bot.yaml --root sub":       "not inside the root",
		"graph a b":                       "graph needs one file",
		"graph bot.yaml --format mermiad": `did you mean "mermaid"?`,
		"graph bot.yaml -o ./bot.yaml":    "which is being read",
		"play bot.yaml":                   "play needs --scenario",
		"schema --format xml":             "unknown format",
		"new":                             "brain or action",
		"new brian":                       `did you mean "brain"?`,
		"new brain --kind tree":           "unknown kind",
		"new brain fsm":                   "must end in .yaml",
		"new action ?!":                   "no letters",
		"new action a --type game.Guard":  "not a type of the same package",
		"new action a --package my-game":  "cannot be the name of a Go package",
	} {
		stdout, stderr, code := wits(t.Context(), line)
		assert.Equal(t, exitUsage, code, line)
		assert.Contains(t, stderr, want)
		assert.Empty(t, stdout)
	}
}

// The manual's session has blocks that are files, headed by their names, and blocks
// that are commands and their output.
func TestTheSessionInTheManual(t *testing.T) {
	page, err := os.ReadFile("../../docs/commands.md")
	require.NoError(t, err)
	manual := strings.ReplaceAll(string(page), "\r\n", "\n")
	var files []string
	for _, block := range regexp.MustCompile("(?s)```yaml\n(# (\\S+)\n.*?)```").FindAllStringSubmatch(manual, -1) {
		files = append(files, block[2], block[1])
	}
	desk(t, files...)
	commands := regexp.MustCompile("(?s)```console\n\\$ wits ([^\n]*)\n(.*?)```").FindAllStringSubmatch(manual, -1)
	require.NotEmpty(t, commands)
	for _, block := range commands {
		stdout, stderr, _ := wits(t.Context(), block[1])
		assert.Equal(t, block[2], stdout+stderr)
	}
}
