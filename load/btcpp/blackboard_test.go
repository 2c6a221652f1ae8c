package btcpp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
)

func TestScriptValues(t *testing.T) {
	for code, want := range map[string]string{
		"x := 1 + 2 * 3":              "7.000000",
		"x := 0x1F":                   "31",
		"x := 010":                    "10",
		"x := 7 / 2":                  "3.500000",
		"x := -1.5e1":                 "-15.000000",
		"x := 8 - 2 - 1":              "5.000000",
		"x := 2 ^ 3":                  "1.000000",
		"x := 1 | 6 & 3":              "3.000000",
		"x := ~5":                     "-6.000000",
		"x := 'n'..1..(1+1)":          "n12.000000",
		"x := 'a' + 'b'; x += 'c'":    "abc",
		"x := true + true":            "2.000000",
		"x := 0 ? 1 : '' ? 2 : 3":     "3",
		"x := y := 4 y += 1;; x *= y": "20",
		"x := 1; x = '6'":             "6",
		"x := 1; x = 0.5":             "0.500000",
		"x := 1 + 2; x /= 2":          "1.500000",
		"x := 1 / 0 > 1e308 ? 1 : 0":  "1",
		"x := 0; 1 || (x = 1)":        "1",
		"x := 0; 2 < 1 < (x = 1)":     "0",
		"1 ? (x := 'a') : (y := 2)":   "a",
		"x := ANGRY + battery_level":  "2.250000",
		"@x := 'größe'; größe := x":   "größe",
		"x := 1 &lt; 2 &amp;&amp; 2&#62;1 ? 'y' : 'n'": "y",
	} {
		t.Run(code, func(t *testing.T) {
			expect(t, v4(`<Sequence><Script code="`+code+`"/><Script code="shown := ''..x"/><Say v="{shown}"/></Sequence>`), want+" =S")
		})
	}
}

func TestScriptConditions(t *testing.T) {
	for code, want := range map[string]string{
		"0.1 + 0.2 == 0.3": "=S", "1 != 1.000001": "=S", "'5' == 5": "=S", "'true' == 1": "=S", "'ANGRY' == 2": "=S",
		"1 < 2 < 3": "=S", "3 > 2 > 2": "=F", "(3 > 2) == 1": "=S", "'a' < 'b'": "=S", "6 & 2 == 2": "=S",
		"!2": "=F", "1 || 0 && 0": "=S", "a := 0; a": "=F", "'false'": "=F",
	} {
		t.Run(code, func(t *testing.T) { expect(t, v4(`<ScriptCondition code="`+code+`"/>`), want) })
	}
}

func TestAFaultEndsAScript(t *testing.T) {
	for code, want := range map[string]string{
		"a := 3; a /= 2":      "1.5 is not an integer",
		"a := 2; a && 1":      "2 is neither true (1) nor false (0)",
		"false && missing":    `the entry "missing" has no value`,
		"a := 'five'; a == 5": `"five" is not a number`,
		"a := 0.5; a | 1":     "0.5 is not an integer",
		"a := 'xx'; a += a; a += a; a += a; a = a+a+a+a+a+a+a+a; a = a+a+a+a+a+a+a+a; a = a+a+a+a+a+a+a+a; a = a+a+a+a+a+a+a+a+a": "longer than 65536 bytes",
	} {
		r := spawn(t, v4(`<Script code="x := 1; `+code+`; x := 2"/>`))
		status, err := r.Tick(1)
		require.ErrorContains(t, err, want)
		assert.Equal(t, core.Failure, status)
		x, err := blackboard.NewKey[int]("x").Get(r)
		require.NoError(t, err)
		assert.Equal(t, 1, x, code)
	}
}

func TestPorts(t *testing.T) {
	expectAll(t, []example{
		{"literals", v4(`<Sequence><Say v="{}"/><Count v=" 3 "/><GoTo v="1;2;3"/><Feel v="ANGRY"/><Action ID="go to" v="4;5"/></Sequence>`),
			"{} 3 [1, 2, 3] 2 [4, 5, 0] =S"},
		{"an output feeds an input", v4(`<Sequence><Spot into="{v}"/><go_to v="{=}"/><Script code="w := v"/><GoTo v=" {w} "/></Sequence>`), "[1, 2, 0] [1, 2, 0] =S"},
		{"an unset entry fails the leaf", v4(`<Count v="{n}"/>`), "=F"},
		{"an entry is converted", v4(`<Sequence><Script code="n := 2"/><Count v="{n}"/><Measure v="{n}"/><Say v="{n}"/></Sequence>`), "2 2 2.000000 =S"},
		{"a literal gets the entry's type", v4(`<Sequence><SetBlackboard output_key="p" value="3;4"/><GoTo v="{p}"/></Sequence>`), "[3, 4, 0] =S"},
		{"a copy fails without a value", v4(`<Fallback><Sequence><SetBlackboard output_key="to" value="{from}"/><GoTo v="{to}"/></Sequence>
			<Spot into="{from}"/></Fallback>`), "=S | [1, 2, 0] =S"},
		{"unsetting", v4(`<Sequence><Script code="n := 1"/><Count v="{n}"/><UnsetBlackboard key="n"/><Count v="{n}"/></Sequence>`), "1 =F"},
		{"a sense", v4(`<Measure v="{battery level}"/>`), "0.25 =S"},
	})
}

func TestSubtrees(t *testing.T) {
	double := tree("Double", `<Sequence><Script code="n *= 2"/><Count v="{n}"/></Sequence>`)
	model := `<TreeNodesModel><SubTree ID="Double"><inout_port name="n" default="21"/></SubTree></TreeNodesModel>`
	around := func(call string) string {
		return `<Sequence><Script code="n:=1; m:=5; _p:=9"/>` + call + `<Count v="{n}"/><Count v="{m}"/></Sequence>`
	}
	expectAll(t, []example{
		{"a reference works both ways", v4(around(`<SubTree ID="Double" n="{m}"/>`), double), "10 1 10 =S"},
		{"= is the port's own name", v4(around(`<SubTree ID="Double" n="{=}"/>`), double), "2 2 5 =S"},
		{"a literal is local, lasts, and is each use's own", v4(around(`<SubTree ID="Double" n="3"/><SubTree ID="Double" n="4"/>`), double), "6 8 1 5 =S | 12 16 1 5 =S"},
		{"autoremap", v4(around(`<SubTree ID="Double" _autoremap="true"/>`), double), "2 2 5 =S"},
		{"a port comes before autoremap", v4(around(`<SubTree ID="Double" _autoremap="true" n="3"/>`), double), "6 1 5 =S"},
		{"autoremap keeps underscores private", v4(around(`<SubTree ID="S" _autoremap="1"/><Count v="{_p}"/><Count v="{new}"/>`),
			tree("S", `<Script code="_p:=0; new:=4"/>`)), "9 4 1 5 =S"},
		{"a model fills in ports", v4(around(`<SubTree ID="Double"/>`), double, model), "42 1 5 =S"},
		{"entries are private, whatever their types", v4(around(`<SubTree ID="S"/>`), tree("S", `<Script code="n:='text'; @m:=6"/>`)), "1 6 =S"},
		{"references pass through", v4(around(`<SubTree ID="S" k="{m}"/>`), double, tree("S", `<SubTree ID="Double" n="{k}"/>`)), "10 1 10 =S"},
		{"unsetting stays local", v4(around(`<SubTree ID="S" n="{n}"/>`), tree("S", `<UnsetBlackboard key="n"/>`)), "1 5 =S"},
		{"a tree and an action may share a name", v4(`<SubTree ID="Beep"/>`, tree("Beep", `<Beep/>`)), "beep =S"},
	})
	say := tree("S", `<Say v="{text}"/>`)
	set := func(call string) string {
		return v3(`<Sequence><SetBlackboard output_key="text" value="same"/><SetBlackboard output_key="k" value="other"/>`+call+`</Sequence>`, say)
	}
	expectAll(t, []example{
		{"in version 3 a bare value is a key", set(`<SubTree ID="S" text="k"/>`), "other =S"},
		{"a shared blackboard", set(`<SubTree ID="S" __shared_blackboard="true"/>`), "same =S"},
		{"SubTreePlus", set(`<SubTreePlus ID="S" text="k"/><SubTreePlus ID="S" text="{k}"/><SubTreePlus ID="S" __autoremap="1"/>`), "k other same =S"},
		{"a tree as a tag", set(`<S text="k"/>`), "other =S"},
	})
}

func TestTheGameReachesTheMainTreesEntries(t *testing.T) {
	file := mustLoad(t, newLoader(), loadtest.Files("t.xml", v4(`<SubTree ID="S" to="{goal}" _skipIf="state != 'awake' || !ready"/>`,
		tree("S", `<Sequence><GoTo v="{to}"/><Script code="state := 1; @done := true"/></Sequence>`))), "t.xml")
	r := loadtest.Spawn(t, file)
	require.NoError(t, blackboard.NewKey[blackboard.Vec]("goal").Set(r, blackboard.Vec{X: 7}))
	require.NoError(t, blackboard.NewKey[bool]("ready").Set(r, true))
	require.NoError(t, file.Set(r, "state", "awake"))
	assert.Equal(t, "[7, 0, 0] =S", loadtest.Step(r))
	done, err := blackboard.NewKey[bool]("done").Get(r)
	require.NoError(t, err)
	assert.True(t, done)
}
