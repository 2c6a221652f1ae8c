package load_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/load"
)

var update = flag.Bool("update", false, "rewrite the generated files")

func golden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(got), 0o600))
	}
	want, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, strings.ReplaceAll(string(want), "\r\n", "\n"), got, "go test ./load -update rewrites %s", path)
}

func TestNodeReferenceIsCurrent(t *testing.T) {
	var page strings.Builder
	require.NoError(t, load.NewCatalog[*npc]().WriteReference(&page))
	golden(t, "../docs/nodes.md", page.String())

	page.Reset()
	require.NoError(t, catalog().WriteReference(&page))
	assert.Contains(t, page.String(), "## Moves\n\n### chase\n\n*action* Chase at {speed}\n")
	assert.Contains(t, page.String(), "| `speed` | number | 3 |")
}

func TestSchema(t *testing.T) {
	decode := func(text string) any {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		require.NoError(t, err)
		return value
	}
	var text strings.Builder
	require.NoError(t, catalog().WriteSchema(&text))
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("wits.json", decode(text.String())))
	schema, err := compiler.Compile("wits.json")
	require.NoError(t, err)

	for _, name := range sampleNames(t) {
		require.NoError(t, schema.Validate(decode(asJSON(t, name))), name)
	}
	require.NoError(t, schema.Validate(decode(readListSample(t))))
	require.Error(t, schema.Validate(decode(`{"behaviors": {}}`)))
	for _, node := range []string{
		`{"timeout": "1s", "doo": "a"}`, `{"timeout": "1s"}`, `{"chase": {"sped": 1}}`, `[]`,
		`{"machine": {"x": {"final": "maybe"}}}`, `{"think": {"x": {"do": "a"}}}`,
		`{"machine": [{"x": "a", "y": "b"}]}`, `{"machine": ["x"]}`, `{"machine": [{"x": {"final": "maybe"}}]}`,
	} {
		require.Error(t, schema.Validate(decode(`{"wits": 1, "behaviors": {"main": `+node+`}}`)), node)
	}
}
