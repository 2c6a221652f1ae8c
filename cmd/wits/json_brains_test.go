package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/internal/testutil/loadtest"
)

func TestJSONStartersEqualTheYAMLOnesInAnyKeyOrder(t *testing.T) {
	desk(t)
	for _, kind := range brainKinds {
		succeeds(t, "new brain mine.yaml --force --kind "+kind)
		expectedGraph, expectedHash := succeeds(t, "graph mine.yaml"), compareJSON(t, "mine.yaml bt --matches 2").Hash

		succeeds(t, "new brain mine.json --force --kind "+kind)
		original, err := os.ReadFile("mine.json")
		require.NoError(t, err)
		assert.Equal(t, string(original), succeeds(t, "new brain --format json --kind "+kind))
		sorted := loadtest.SortKeys(t, string(original))
		for _, document := range []string{string(original), sorted[0], sorted[1]} {
			require.NoError(t, os.WriteFile("mine.json", []byte(document), 0o600))
			assert.NotContains(t, succeeds(t, "check mine.json"), "warning", kind)
			succeeds(t, "diff mine.yaml mine.json --exit-code")
			assert.Equal(t, expectedGraph, succeeds(t, "graph mine.json"), kind)
			assert.Equal(t, expectedHash, compareJSON(t, "mine.json bt --matches 2").Hash, kind)
		}
	}
}

func TestCheckWarnsOfKeyOrderAndSucceeds(t *testing.T) {
	desk(t, "bots/b.json", `{"wits": 1, "behaviors": {"bot": "explore", "alone": "idle"}}`)
	assert.Regexp(t, `\n  bots.b.json:1:26: warning: .* decides the main behavior.*\[\{"bot": \.\.\.}, \{"alone": \.\.\.}]\n$`, succeeds(t, "check bots/b.json"))
	assert.Regexp(t, `^true \[\{"message":.*"line":1,"column":26}]$`, fields(t, succeeds(t, "check bots/b.json --json"), "ok", "warnings")[0])
}
