package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
)

func TestEveryRepeatedFlagAccumulatesOrIsRejected(t *testing.T) {
	desk(t)
	accumulating := map[string]bool{}
	for _, command := range allCommands(newRootCommand()) {
		command.InheritedFlags() // merges them into Flags
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if _, accumulates := flag.Value.(pflag.SliceValue); accumulates {
				accumulating[flag.Name] = true
				return
			}
			line := fmt.Sprintf("%s --%s=1 --%[2]s=0 --help", strings.TrimPrefix(command.CommandPath(), "wits"), flag.Name)
			_, stderr, code := wits(t.Context(), line)
			assert.Equal(t, exitUsage, code, line)
			assert.Contains(t, stderr, "--"+flag.Name+` takes one value, but got "1" and "0"`, line)
		})
	}
	assert.Equal(t, map[string]bool{"scenario": true, "param": true, "against": true, "maps": true}, accumulating)
	assert.ElementsMatch(t, []string{"keep", "plain"}, compareJSON(t, "bt random --matches 4 --maps keep --maps plain --json").Maps)
}

func TestInputWithoutEffectIsAUsageError(t *testing.T) {
	desk(t)
	for line, expected := range map[string]string{
		"-- check":                        `unexpected argument "check"`,
		"help chekc":                      `unknown help topic "chekc"`,
		"help check extra":                `unknown help topic "check extra"`,
		"completion tcsh":                 `unknown command "tcsh"`,
		"graph bt --main roam":            "--main is for a file",
		"diff bt fsm --personality brave": "--personality is for a file",
		"new brain a.json --format yaml":  "must end in .yaml",
		"graph bt --output=":              "the value is empty",
		"new brain --format xml":          "unknown format",

		"inspect --record a.trace --addr 127.0.0.1:0": "--addr is for the server",
	} {
		stdout, stderr, code := wits(t.Context(), line)
		assert.Equal(t, exitUsage, code, line)
		assert.Contains(t, stderr, expected, line)
		assert.Empty(t, stdout, line)
	}
	for _, line := range []string{"", "help", "help new brain", "completion"} {
		assert.Contains(t, succeeds(t, line), "Usage:", line)
	}
}

func TestGraphPrintsJSONAndWritesItsOutputFile(t *testing.T) {
	desk(t)
	assert.Equal(t, []string{`"dot"`}, fields(t, succeeds(t, "graph bt --output bt.dot --json"), "format"))
	assert.FileExists(t, "bt.dot")
}

func TestPlayRunsEveryScenario(t *testing.T) {
	desk(t, "bot.yaml", "wits: 1\nbehaviors: {bot: idle}", "broken.yaml", "wits: 1\nbehaviors: {bot: {wait: 2}}",
		"failing.yaml", "steps: [{tick: 1s, expect: {status: success}}]", "passing.yaml", "steps: [{tick: 1s, expect: {status: running}}]")
	stdout, stderr, code := wits(t.Context(), "play bot.yaml --scenario failing.yaml --scenario missing.yaml --scenario passing.yaml --json")
	assert.Equal(t, exitFailure, code)
	assert.Equal(t, []string{`"failing.yaml" 0 `, `"failing.yaml" 1 true`, `"passing.yaml" 0 `, `"passing.yaml" 1 `}, fields(t, stdout, "scenario", "step", "differs"))
	assert.Regexp(t, `(?s)^failing.yaml:1:37: .*\nmissing.yaml: .*\n2 of 3 scenarios failed: failing.yaml, missing.yaml\n$`, stderr)

	single := succeeds(t, "play bot.yaml --scenario passing.yaml")
	assert.Equal(t, "passing.yaml:\n"+single+"\n./passing.yaml:\n"+single, succeeds(t, "play bot.yaml --scenario passing.yaml --scenario ./passing.yaml"))

	_, stderr, code = wits(t.Context(), "play broken.yaml --scenario failing.yaml --scenario passing.yaml")
	assert.Equal(t, exitFailure, code)
	assert.Equal(t, 1, strings.Count(stderr, "has no unit"), stderr)
}
