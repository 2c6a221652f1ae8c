package check_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/internal/check"
	"github.com/wits-go/wits/load/internal/registry"
)

// checkText checks a file against a catalog that has no value type and no functions.
func checkText(text string) *check.File {
	catalog := registry.NewCatalog(registry.ValueType{})
	catalog.Add(registry.NewDefinition("walk", registry.ActionRole), true)
	catalog.Add(registry.NewDefinition("wounded", registry.ConditionRole), true)
	f := check.NewFile(check.Options{Catalog: catalog})
	f.Read(fstest.MapFS{"b.yaml": {Data: []byte(text)}}, "b.yaml")
	return f
}

func describeReference(f *check.File, r check.Reference) string {
	target := "nothing"
	switch {
	case r.Key != nil && r.IsWrite:
		target = fmt.Sprint("written key on line ", r.Key.Source.Line)
	case r.Key != nil:
		target = fmt.Sprint("key on line ", r.Key.Source.Line)
	case r.Definition != nil:
		target = string(r.Definition.Role)
	case r.Behavior != nil:
		target = fmt.Sprint("behavior on line ", r.Behavior.Source.Line)
	case r.State != nil:
		target = fmt.Sprint("state on line ", r.State.Source.Line)
	}
	at := f.FindPosition(r.Value, r.Offset)
	return fmt.Sprintf("%d:%d %s: %s", at.Line, at.Column, r.Name, target)
}

func TestReferencesHavePositionsAndTargets(t *testing.T) {
	f := checkText(`wits: 1
main: guard
events: [alarm]
keys: {größe: 0}
behaviors:
  guard:
    machine:
      calm: {on: {"*, alarm": {to: alert, if: "wounded or größe > typo"}}}
      alert: {do: {count: größe}}
  count:
    parameters: {total: number}
    do: {set: {total: total + 1}}
`)
	var actual []string
	for _, r := range f.References {
		actual = append(actual, describeReference(f, r))
	}
	assert.ElementsMatch(t, []string{
		"2:7 guard: behavior on line 6", "3:10 alarm: event", "8:23 alarm: event", "8:36 alert: state on line 9",
		"8:48 wounded: condition", "8:59 größe: key on line 4", "8:67 typo: nothing",
		"9:27 größe: key on line 4", "9:27 größe: written key on line 4",
		"12:16 total: written key on line 11", "12:23 total: key on line 11",
	}, actual)
	require.ErrorContains(t, f.Err(), `b.yaml:8:67: unknown name "typo"`)
}

func listTypes(n *check.Node) []string {
	types := []string{n.Definition.Name}
	for _, child := range n.Children() {
		types = append(types, listTypes(child)...)
	}
	return types
}

func TestDescriptionContinuesAfterErrors(t *testing.T) {
	f := checkText("wits: 1\nbehaviors: {main: [wakl, {timeout: soon, do: walk}]}")
	assert.Equal(t, []string{"sequence", "invalid", "timeout", "walk"}, listTypes(f.Behaviors[0].Body))
	timeout := f.Behaviors[0].Body.Arguments[0].Items[1].Node
	source := timeout.Value.Syntax.Range
	assert.Equal(t, "{timeout: soon, do: walk}", f.Trees["b.yaml"].Text[source.Start:source.End])
	assert.Nil(t, timeout.FindArgument("duration").Items[0].Term)
}

func TestMalformedFileHasADescriptionAndOnlySyntaxErrors(t *testing.T) {
	f := checkText("wits: 1\nbehaviors:\n  main: {repeat: [wakl, walk\n")
	assert.True(t, f.IsAbandoned)
	assert.Equal(t, []string{"repeat", "sequence", "invalid", "walk"}, listTypes(f.Behaviors[0].Body))
	err := f.Err()
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "unknown node")
}

func TestArgumentsDecideWhetherANodeNeverFinishes(t *testing.T) {
	for node, expected := range map[string]bool{
		"{repeat: walk}":                                   true,
		"{repeat: walk, times: 2}":                         false,
		"{think: {x: {score: 1, do: walk}}, once: false}":  true,
		"{think: {x: {score: 1, do: walk}}, once: true}":   false,
		"{machine: {x: {states: {y: {final: success}}}}}":  true,
		"{machine: {x: {always: y}, y: {final: success}}}": false,
	} {
		f := checkText("wits: 1\nbehaviors: {main: " + node + "}")
		require.NoError(t, f.Err())
		assert.Equal(t, expected, f.Behaviors[0].Body.Flags().Has(core.FlagNeverFinishes), node)
	}
}
