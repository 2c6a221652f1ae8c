package btcpp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/internal/testutil/loadtest"
)

func TestMistakesHaveTheirPlaces(t *testing.T) {
	for _, c := range []struct{ xml, want string }{
		{"", `1:1: there is no XML element`},
		{"<root>\n <a>\n</root>", `3:1: </root> stands where <a> should be closed`},
		{"<root>\n <a>", `2:2: <a> is never closed`},
		{"<root/></a>", `1:8: </a> closes nothing`},
		{"<root/><root/>", `1:8: nothing may follow </root>`},
		{"<root><!-- </root>", `1:7: the closing --> is missing`},
		{"<root a=“b”/>", `1:9: unexpected "“" where a value in straight quotes should be`},
		{`<root a="1" a="2"/>`, `1:13: the attribute "a" is given twice`},
		{"<root a", `1:8: the file ends where "=" should follow`},
		{"<root a='\xe9'/>", `1:7: the value is not valid utf-8; save the file as UTF-8`},
		{`<launch/>`, `1:1: the first element is <launch>; in a file of BehaviorTree.CPP it is <root>`},
		{`<root BTCPP_format="5"/>`, `1:7: BTCPP_format is "5"; it must be 3 or 4`},
		{`<root><BehaviourTree/></root>`, `1:7: unknown element <BehaviourTree>; did you mean "BehaviorTree"?`},
		{`<root><include path="t.xml"/></root>`, `1:7: the files include each other: t.xml → t.xml`},
		{`<root><include path="../t.xml"/></root>`, `1:7: "../t.xml" is outside the directory that brains are loaded from`},
		{`<root><include ros_pkg="a" path="b"/></root>`, `1:16: ROS packages cannot be searched; give a path that is relative to this file`},
		{strings.Replace(v4(`<Beep/>`), `"Main"`, `"Mian"`, 1), `1:24: unknown main behavior "Mian"; did you mean "Main"?`},
		{v4(`<Beep/>`, tree("Main", `<Beep/>`)), `5:1: the tree "Main" is defined already, at t.xml:2:1`},
		{v4(``), `2:1: the tree "Main" has 0 root nodes; it must have one`},
		{v4(`<Sequnce><Beep/></Sequnce>`), `3:1: unknown node "Sequnce"; did you mean "Sequence"?`},
		{v4(`<Action/>`), `3:1: <Action> needs an ID`},
		{v4(`<SubTree ID="Mains"/>`), `3:1: unknown tree "Mains"; did you mean "Main"?`},
		{v4(`<SubTree ID="Main"/>`), `3:1: cyclic subtree reference: Main → Main`},
		{v4(`<Inverter/>`), `3:1: Inverter has 0 child nodes; it must have 1`},
		{v4(`<IfThenElse><Beep/></IfThenElse>`), `3:1: IfThenElse has 1 child nodes; it must have 2 or 3`},
		{v4(`<Beep><Beep/></Beep>`), `3:1: the action "Beep" cannot have 1 children`},
		{v4(`<Repeat><Beep/></Repeat>`), `3:1: Repeat needs a value for "num_cycles"`},
		{v4(`<Count v=""/>`), `3:1: Count needs a value for "v"`},
		{v4(`<RunOnce thenskip="0"><Beep/></RunOnce>`), `3:10: unknown port "thenskip"; did you mean "then_skip"?`},
		{v4(`<Beep _skipif="1"/>`), `3:7: unknown attribute "_skipif"; did you mean "_skipIf"?`},
		{v4(`<Count v="1,5"/>`), `3:8: v: "1,5" is not an integer`},
		{v4(`<Sleep msec="-1"/>`), `3:8: msec: -1 is less than 0`},
		{v4(`<Parallel failure_count="2"><Beep/></Parallel>`), `3:11: failure_count: the threshold 2 can never be reached with 1 children`},
		{v4(`<Precondition if="1" else="Failure"><Beep/></Precondition>`), `3:22: else: "Failure" is not one of: RUNNING, SUCCESS, FAILURE, SKIPPED`},
		{v4(`<LoopInt queue="1;x"><Beep/></LoopInt>`), `3:10: queue: in the list "1;x", "x" is not an integer`},
		{v4(`<Sequence><Spot into="{p}"/><Count v="{p}"/></Sequence>`), `3:36: v: p is a vector, but an integer is needed`},
		{v4(`<Beep _post=" "/>`), `3:15: the script is empty`},
		{v4(`<Script code="a &lt; 1 &amp;&amp; % 2"/>`), `3:35: unexpected "%" where a value should be`},
		{v4(`<Script code='a := "x"'/>`), `3:20: unexpected "\"" where a value should be; text goes in single quotes`},
		{v4(`<Script code="a := (1"/>`), `3:22: the script ends where ")" should follow`},
		{v4(`<Script code="a := 3x"/>`), `3:20: "3x" is not a number`},
		{v4(`<Script code="1 = a"/>`), `3:17: the left side of "=" must be a name`},
		{v4(`<Script code="a := 'x' * 2"/>`), `3:24: "*" does not work on a value of type text`},
		{v4(`<ScriptCondition code="2"/>`), `3:24: 2 is neither true (1) nor false (0)`},
		{v4(`<Script code="ANGRY := 1"/>`), `3:21: "ANGRY" is a constant or a sense of the game, so it cannot be written to`},
		{v4(`<SubTree ID="S" speed="1"/>`, tree("S", `<Beep _skipIf="sped > 1"/>`)),
			`6:16: nothing gives "sped" a value in this subtree, and no port maps it; did you mean "speed"?`},
		{v4(`<SubTree ID="S"/>`, tree("S", `<Beep/>`), `<TreeNodesModel><SubTree ID="S"><input_port name="n"/></SubTree></TreeNodesModel>`),
			`3:1: the subtree "S" needs a value for "n", which has no default in its model`},
	} {
		assert.Equal(t, []string{c.want}, mistakes(t, loadtest.Files("t.xml", c.xml)), c.xml)
	}
}

func TestAllThatIsMissingIsListedOnce(t *testing.T) {
	assert.Equal(t, []string{`3:1: unknown node "Hover"`, `4:1: unknown node "Wave"`, `6:1: unknown tree "Dance"`},
		mistakes(t, loadtest.Files("t.xml", v4("<Hover>\n<Wave/>\n<Wave/>\n<SubTree ID='Dance'/></Hover>"))))
}

// doubling returns trees of which each uses the next twice.
func doubling(levels int, last string) string {
	var trees []string
	for i := range levels {
		call := fmt.Sprintf(`<SubTree ID="T%d" _autoremap="true"/>`, i+1)
		trees = append(trees, tree(fmt.Sprint("T", i), `<Sequence>`+call+call+`</Sequence>`))
	}
	return v4(`<SubTree ID="T0"/>`, append(trees, tree(fmt.Sprint("T", levels), last))...)
}

func TestLimits(t *testing.T) {
	chain := "1"
	for range 40 {
		chain = "0<(" + chain + ")<2"
	}
	var attributes string
	for i := range 300 {
		attributes += fmt.Sprintf(` a%d=""`, i)
	}
	deep := func(node string) string {
		return strings.Repeat("<Inverter>", 600) + node + strings.Repeat("</Inverter>", 600)
	}
	for want, xml := range map[string]string{
		"more than 200000 nodes":                   doubling(60, `<Beep/>`),
		"more than 200000 nodes, counting each":    doubling(12, `<Script code="`+strings.Repeat("x:=1;", 300)+`"/>`),
		"subtrees are nested more than 1000 deep":  doubling(1_100, `<Beep/>`),
		"nodes are nested more than 1000 deep":     v4(deep(`<SubTree ID="S"/>`), tree("S", deep(`<Beep/>`))),
		"elements are nested more than 1000 deep":  v4(deep(deep(`<Beep/>`))),
		"more than 400000 elements and attributes": v4(strings.Repeat(`<a b="" c="" d=""/>`, 100_001)),
		"has more than 256 attributes":             v4(`<Beep` + attributes + `/>`),
		"the script is longer than 8000 bytes":     v4(`<Script code="` + strings.Repeat("(", 9_000) + `"/>`),
		"the script has more than 1000 values":     v4(`<Script code="` + chain + `"/>`),
	} {
		all := mistakes(t, loadtest.Files("t.xml", xml))
		require.Len(t, all, 1)
		assert.Contains(t, all[0], want)
	}
}
