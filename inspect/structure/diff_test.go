package structure_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/inspect/structure"
	"github.com/wits-go/wits/internal/testutil/script"
)

func lines(before, after *core.Node) (all []string) {
	for _, edit := range structure.Diff(before, after) {
		all = append(all, edit.String())
	}
	return all
}

func TestDiffOfTrees(t *testing.T) {
	errand := bt.Selector(safe, bt.Sequence(a, b))
	longer := bt.Selector(safe, bt.Sequence(a, b, c))
	for name, test := range map[string]struct {
		before, after behavior
		want          []string
	}{
		"same": {errand, errand, nil},
		"new root": {errand, bt.Invert(errand),
			[]string{"+ node invert of safe", "+ edge invert of safe → selector of safe"}},
		"unnamed sibling": {bt.Sequence(bt.Invert(a), bt.Invert(a)), bt.Sequence(bt.Invert(b), bt.Invert(a), bt.Invert(a)),
			[]string{"+ node invert of b", "+ edge sequence of b → invert of b", "+ node action: b", "+ edge invert of b → b"}},
		"two of five twins": {bt.Sequence(errand, errand, errand, errand, errand), bt.Sequence(errand, longer, errand, longer, errand),
			[]string{"+ node action: c", "+ edge sequence of a → c", "+ node action: c", "+ edge sequence of a → c"}},
		"parameter": {bt.Timeout(time.Second, a), bt.Timeout(time.Minute, a),
			[]string{"~ node timeout of a (limit 1m0s), was timeout of a (limit 1s)"}},
		"kind":     {bt.Sequence(a, b), bt.Selector(a, b), []string{"~ node selector of a, was sequence of a"}},
		"name":     {bt.Sequence(a, b), bt.Sequence(a, c), []string{"~ node action: c, was action: b"}},
		"priority": {bt.Selector(a, b, c, d), bt.Selector(d, a, b, c), []string{"~ node action: d, reordered from place 4 to 1"}},
		"move": {bt.Selector(bt.Sequence(a, b, c), d), bt.Selector(bt.Sequence(a, b), c, d),
			[]string{"- edge sequence of a → c", "+ edge selector of a → c"}},
		"flattening": {bt.Sequence(bt.Sequence(a), b, c), bt.Sequence(a, b, c),
			[]string{"- node sequence of a", "- edge sequence of a → sequence of a", "- edge sequence of a → a", "+ edge sequence of a → a"}},
		"wording":            {a, core.Relabel(a, core.Label{}, core.Param{Name: "sentence", Value: "Do a"}), nil},
		"control characters": {a, task("a\n\x1b"), []string{`~ node action: a\n\x1b, was action: a`}},
	} {
		assert.Equal(t, test.want, lines(graph(test.before), graph(test.after)), name)
	}
}

func TestDiffOfMachines(t *testing.T) {
	x, y := state("x").When(safe, "y").On(next, "y"), state("y").On(back, "x")
	for name, test := range map[string]struct {
		after behavior
		want  []string
	}{
		"state":   {hfsm.New(x, y.On(next, "z"), state("z")), []string{"+ edge y → z: next", "+ node state: z"}},
		"guard":   {hfsm.New(x, y.If(calm)), []string{"~ edge y → x: back [calm], was back"}},
		"trigger": {hfsm.New(x, state("y").After(time.Second, "x")), []string{"~ edge y → x: after 1s, was back"}},
		"target":  {hfsm.New(x, state("y").On(back)), []string{"- edge y → x: back", "+ edge y (stays): back"}},
		"priority": {hfsm.New(state("x").On(next, "y").When(safe, "y"), y),
			[]string{"~ edge x → y: next, reordered from place 2 to 1"}},
		"rename": {hfsm.New(x.Named("w"), state("y").On(back, "w")), []string{"~ node state: w, was state: x"}},
		"nesting": {hfsm.New(x, hfsm.Compound("outer", y)),
			[]string{"+ node state: outer", "+ edge outer → y: initial", "~ node state: y, moved from state machine to outer"}},
	} {
		assert.Equal(t, test.want, lines(graph(hfsm.New(x, y)), graph(test.after)), name)
	}
}

func TestAChangeShowsWhatDiffers(t *testing.T) {
	guarded := func(children ...*core.Node) *core.Node {
		guard := &core.Node{Label: core.Label{Kind: "condition", Name: "not safe"}, Children: children}
		return &core.Node{Label: core.Label{Kind: "state", Name: "x"}, Transitions: []core.Transition{{Trigger: "when", Guard: guard}}}
	}
	assert.Equal(t, []string{`~ edge x (stays): when [not safe], in full condition "not safe" (condition "safe"), was condition "not safe"`},
		lines(guarded(), guarded(&core.Node{Label: core.Label{Kind: "condition", Name: "safe"}})))

	with := func(name, value string) *core.Node {
		return &core.Node{Label: core.Label{Kind: "action", Name: "go"}, Params: []core.Param{{Name: name, Value: value}}}
	}
	assert.Equal(t, []string{`~ node action: go (to the pond), in full action "go" (to the "pond"), was action "go" (to "the pond")`},
		lines(with("to", "the pond"), with("to the", "pond")))
}

func TestDiffOfAStateWhoseTargetsAreOutsideIt(t *testing.T) {
	first := func(target string) *core.Node {
		return graph(hfsm.New(state("x").On(next, target), state("y").On(next, "z"), state("z").On(next, "y"))).Children[0]
	}
	assert.Empty(t, lines(first("y"), first("y")))
	assert.Equal(t, []string{"- edge x → y: next", "+ edge x → z: next"}, lines(first("y"), first("z")))
}

func TestEditsFarApartAmongManyTwins(t *testing.T) {
	before := slices.Repeat([]behavior{bt.Sequence(a, b), bt.Sequence(a, b), bt.Invert(c)}, 400)
	after := slices.Clone(before)
	after[30], after[900] = bt.Sequence(a, b, c), bt.Sequence(a, b, c)
	after = slices.Insert(after, 500, slices.Repeat([]behavior{d}, 20)...)
	assert.Len(t, structure.Diff(graph(bt.Selector(before...)), graph(bt.Selector(after...))), 2*2+20*2)
}

// large returns brains of about the given number of nodes. Variants differ in one leaf of a hundred.
func large(nodes, variant int) map[string]behavior {
	leaves := func(n int, name func(int) string) (all []behavior) {
		for i := range n {
			if all = append(all, task(name(i))); i%100 == 50*variant {
				all[i] = bt.Invert(all[i])
			}
		}
		return all
	}
	same, own := func(int) string { return "twin" }, func(i int) string { return fmt.Sprint(i) }
	bushy := leaves(nodes*3/4, same)
	for len(bushy) > 1 {
		var level []behavior
		for children := range slices.Chunk(bushy, 4) {
			level = append(level, bt.Sequence(children...))
		}
		bushy = level
	}
	var chains []behavior
	for chunk := range slices.Chunk(leaves(nodes/2, same), 1000) {
		chain := a
		for _, leaf := range chunk {
			chain = bt.Sequence(leaf, chain)
		}
		chains = append(chains, chain)
	}
	var states []hfsm.Def[*script.Log]
	for i, leaf := range leaves(nodes/2, own) {
		states = append(states, state(own(i), leaf).On(next, own((i+1)%(nodes/2))).On(back, "0"))
	}
	return map[string]behavior{
		"wide": bt.Selector(leaves(nodes, own)...), "twins": bt.Selector(leaves(nodes, same)...),
		"bushy": bushy[0], "deep": bt.Selector(chains...), "machine": hfsm.New(states...),
		"unlike": bt.Selector(leaves(nodes, func(i int) string { return fmt.Sprint(variant, i) })...),
	}
}

func BenchmarkDiff(b *testing.B) {
	for _, nodes := range []int{10_000, 100_000} {
		before, after := large(nodes, 0), large(nodes, 1)
		for _, shape := range slices.Sorted(maps.Keys(before)) {
			b.Run(fmt.Sprint(shape, "/", nodes), func(b *testing.B) {
				x, y, edits := graph(before[shape]), graph(after[shape]), 0
				for b.Loop() {
					edits = len(structure.Diff(x, y))
				}
				b.ReportMetric(float64(edits), "edits")
			})
		}
	}
}
