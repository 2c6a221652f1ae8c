package behavior3_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
)

func project(trees ...object) object { return object{"scope": "project", "trees": trees} }

func TestProjects(t *testing.T) {
	p := project(object{"id": "empty", "title": "Empty", "root": nil}, tree("Say", `Say{"theValue":"hi"}`), tree("Oops", "Error"),
		tree("Main", "Priority ( MemSequence ( say say Wait oops ) a=S )"))
	for selected, main := range map[any]string{nil: "Say", "empty": "Say", "main": "Main"} {
		p["selectedTree"] = selected
		for _, content := range []object{p, {"name": "saved", "data": p}} {
			file := mustLoad(t, content)
			assert.Equal(t, []string{"Say", "Oops", "Main"}, file.Behaviors)
			require.Equal(t, main, file.Main)
			if main == "Main" {
				expect(t, loadtest.Spawn(t, file), "hi hi =R | =F")
			}
		}
	}
}

func TestEqualTitlesAreNumbered(t *testing.T) {
	trees := []object{tree("A", "Runner"), tree("A (2)", "Runner"), tree("A", "Runner"), tree("", "Runner")}
	trees[2]["id"] = "other"
	assert.Equal(t, []string{"A", "A (2)", "A (3)", "t"}, mustLoad(t, project(trees...)).Behaviors)
}

func TestOldExportsAndLooseNodes(t *testing.T) {
	expect(t, loadtest.Spawn(t, mustLoad(t, `{"root": "1", "nodes": {
		"1": {"name": "Repeater", "parameters": {"maxLoop": 2}, "properties": {}, "child": "2", "children": null},
		"2": {"name": "a=S", "title": null, "child": ""},
		"3": {"name": "NotWrittenYet", "child": "gone"}}}`)), "a:S a:S =S")
}

func TestABrainFileIncludesTreesThatCallEachOther(t *testing.T) {
	file, err := newLoader().Load(files("walk.json", tree("Walk", "MemSequence ( greet rest )"), "rest.b3", tree("Rest", "Wait"), "b.yaml", `
wits: 1
include: [{file: walk.json, as: stroll}, rest.b3]
behaviors:
  main: {machine: {out: {do: stroll, on success: home}, home: {enter: {say: home}}}}
  greet: {say: hello}
`), "b.yaml")
	require.NoError(t, err)
	expect(t, loadtest.Spawn(t, file), "hello =R | home =R")
}

func TestAKeyThatANodeWritesIsKnownInEarlierFiles(t *testing.T) {
	file, err := newLoader().Load(files("read.json", tree("Read", `Count{"theValue":"n"}`), "write.json", tree("Write", `Spot{"into":"n"}`),
		"b.yaml", "wits: 1\ninclude: [read.json, write.json]\nbehaviors: {main: [Write, Read]}"), "b.yaml")
	require.NoError(t, err)
	expect(t, loadtest.Spawn(t, file), "7 =S")
}

func TestALooseNodeDoesNotDecideTheTypeOfAKey(t *testing.T) {
	loader, content := newLoader(), tree("Main", `MemSequence ( Spot{"into":"n"} Count{"theValue":"n"} )`)
	load.Find(loader.Catalog, "pick", func(logger, *core.Context) (string, bool) { return "word", true })
	content["nodes"].(object)["earlier"] = object{"name": "Pick", "properties": object{"into": "n"}}
	file, err := loader.Load(files("t.json", content), "t.json")
	require.NoError(t, err)
	expect(t, loadtest.Spawn(t, file), "7 =S")
}

func TestUnknownNodesAreListedOrStubbed(t *testing.T) {
	content := tree("Main", `Priority ( Hungry Shuffle ( Eat{"what":"bread"} elsewhere ) )`)
	content["custom_nodes"] = []object{{"name": "Hungry", "category": "condition"}, {"name": "Shuffle", "category": "composite"}}
	content["nodes"].(object)["n4"].(object)["category"] = "tree"
	assert.Len(t, mistakes(t, content), 4)

	loader := newLoader()
	loader.Stub = true
	file, err := loader.Load(files("t.json", content), "t.json")
	require.NoError(t, err)
	roles := map[string]load.Role{}
	for _, leaf := range file.Stubbed {
		roles[leaf.Type] = leaf.Role
	}
	assert.Equal(t, map[string]load.Role{"Hungry": load.ConditionRole, "Shuffle": load.CompositeRole, "Eat": "", "elsewhere": load.ActionRole}, roles)
	expect(t, loadtest.Spawn(t, file), "=S")
}

// mistakes returns the errors of a file, as "the line: message".
func mistakes(t *testing.T, content any) (all []string) {
	t.Helper()
	_, err := newLoader().Load(files("t.b3", content), "t.b3")
	var list *load.Errors
	require.ErrorAs(t, err, &list)
	for _, e := range list.List {
		all = append(all, strings.Trim(e.Line, " ,")+": "+e.Message)
	}
	return all
}

func TestMistakes(t *testing.T) {
	doubling := `{"root": "0", "nodes": {"40": {"name": "Runner"}`
	for i := range 40 {
		doubling += fmt.Sprintf(`, "%d": {"name": "Sequence", "children": ["%d", "%[2]d"]}`, i, i+1)
	}
	for want, content := range map[string]any{
		`"name": "Sequense": unknown node "Sequense"; did you mean "Sequence"?`: tree("T", "Sequense ( Runner )"),
		`"name": "Wait": "Wait" cannot have 1 children`:                         tree("T", "Wait ( Runner )"),
		`"name": "Inverter": "Inverter" cannot have 2 children`:                 tree("T", "Inverter ( Runner Runner )"),
		`"name": "MaxTime": "MaxTime" needs a "maxTime" above 0`:                tree("T", `MaxTime{"maxTime":0} ( Runner )`),
		`"name": "Limiter": "Limiter" needs a "maxLoop" above 0`:                tree("T", "Limiter ( Runner )"),
		`"maxLoop": 1.5: "maxLoop" must be a whole number`:                      tree("T", `Repeater{"maxLoop":1.5} ( Runner )`),
		`"milliseconds": "1s": "milliseconds" must be a number of milliseconds`: tree("T", `Wait{"milliseconds":"1s"}`),
		`"Wait" has no property "millisecond"; did you mean "milliseconds"?`:    tree("T", `Wait{"millisecond":1}`),
		`"loud": true: "say" has no parameter "loud"`:                           tree("T", `Say{"loud":true}`),
		`"name": "Count": "count" needs the property "the value"`:               tree("T", `Count{"theValue":""}`),
		`"theValue": "arows": unknown name "arows"; did you mean "arrows"?`:     tree("T", `Count{"theValue":"arows"}`),
		`"name": "a": cyclic behavior reference: A → B → A`:                     project(tree("A", "b"), tree("B", "a")),
		`"speed": 2: "B" has no property "speed"`:                               project(tree("A", `b{"speed":2}`), tree("B", "Runner")),
		`"name": "b": the tree "b" has no root`:                                 project(tree("A", "b"), object{"id": "b"}),
		`"id": "a": another tree has the id "a"`:                                project(tree("A", "Runner"), tree("a", "Runner")),
		`the tree "t" has no node with the id "2"`:                              `{"root": "2", "nodes": {}}`,
		`the node "1" is inside itself`:                                         `{"root": "1", "nodes": {"1": {"name": "Inverter", "child": "1"}}}`,
		`the node has no "name"`:                                                `{"root": "1", "nodes": {"1": {}}}`,
		`"children" must be a list`:                                             `{"root": "1", "nodes": {"1": {"name": "Sequence", "children": "2"}}}`,
		`this is not a file of behavior3`:                                       `{"custom_nodes": []}`,
		"expected a value after this colon":                                     `{"root": `,
		"more than 200000 nodes":                                                doubling + "}}",
	} {
		got := mistakes(t, content)
		require.Len(t, got, 1, want)
		assert.Contains(t, got[0], want)
	}
}

func FuzzFile(f *testing.F) {
	for _, content := range []object{
		tree("Main", busy), {"data": project(tree("A", `Priority ( b Spot{"into":"k"} Time{"theValue":5} Other )`), tree("B", "Inverter"))},
	} {
		f.Add(strings.Join(strings.Fields(string(files("", content)[""].Data)), ""), true)
	}
	loader := newLoader()
	f.Fuzz(func(t *testing.T, text string, stub bool) {
		loader := loader
		loader.Stub = stub
		file, err := loader.Load(files("t.b3", text), "t.b3")
		if err != nil {
			var all *load.Errors
			require.ErrorAs(t, err, &all)
			for _, e := range all.List {
				require.Equal(t, "t.b3", e.Source.File)
				require.Positive(t, e.Source.Line)
				require.NotContains(t, e.Message, "%!")
			}
		} else if file.Main != "" {
			r := loadtest.Spawn(t, file)
			r.Step()
			r.Step()
			r.Halt()
		}
	})
}
