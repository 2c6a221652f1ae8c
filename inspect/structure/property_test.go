package structure_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/diagram"
	"github.com/wits-go/wits/inspect/structure"
	"github.com/wits-go/wits/internal/testutil/randombrain"
	"github.com/wits-go/wits/internal/testutil/script"
)

// twins draws a tree with so few names that they say little about which node is which.
func twins(t *rapid.T, depth int) behavior {
	if depth == 0 || rapid.IntRange(0, 4).Draw(t, "leaf") == 4 {
		return rapid.SampledFrom([]behavior{a, b}).Draw(t, "task")
	}
	children := make([]behavior, rapid.IntRange(1, 3).Draw(t, "children"))
	for i := range children {
		children[i] = twins(t, depth-1)
	}
	if rapid.Bool().Draw(t, "sequence") {
		return bt.Sequence(children...)
	}
	return bt.Selector(children...)
}

func anyBrain(t *rapid.T) behavior {
	if rapid.Bool().Draw(t, "twins") {
		return twins(t, 4)
	}
	return randombrain.Draw(t, 3)
}

func TestEditsAccountForBothBrains(t *testing.T) {
	script.Check(t, 200, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		var before, after *core.Node
		if rapid.Bool().Draw(t, "related") {
			before, after = graph(randombrain.Variant{}.Make(seed, 3)), graph(randombrain.Variant{Edit: seed + 1}.Make(seed, 3))
		} else {
			before, after = graph(anyBrain(t)), graph(anyBrain(t))
		}
		edits, size, want := structure.Diff(before, after), structure.Measure(before), structure.Measure(after)
		require.Equal(t, diagram.Text(before) == diagram.Text(after), len(edits) == 0)
		seen := map[structure.Edit]bool{}
		for _, edit := range edits {
			require.False(t, seen[edit], "duplicate edit %v", edit)
			seen[edit] = true
			step := map[structure.Op]int{structure.Added: 1, structure.Removed: -1}[edit.Op]
			if edit.Element().IsEdge() {
				size.Edges += step
			} else {
				size.Nodes += step
			}
		}
		require.Equal(t, [2]int{want.Nodes, want.Edges}, [2]int{size.Nodes, size.Edges})
	})
}

func TestWhatIsWrappedOrRepeatedIsNotReplaced(t *testing.T) {
	script.Check(t, 80, func(t *rapid.T) {
		brain := anyBrain(t)
		alone, wrapped := graph(brain), graph(bt.Sequence(brain))
		twice, thrice := graph(bt.Sequence(brain, brain)), graph(bt.Sequence(brain, brain, brain))
		size := structure.Measure(alone)
		whole := size.Nodes + size.Edges
		require.Empty(t, structure.Diff(alone, graph(brain)))
		require.Len(t, structure.Diff(alone, wrapped), 2)
		require.Len(t, structure.Diff(wrapped, alone), 2)
		require.Len(t, structure.Diff(alone, twice), whole+3)
		require.Len(t, structure.Diff(twice, thrice), whole+1)
		require.Len(t, structure.Diff(twice, graph(bt.Sequence(bt.Invert(c), brain, brain))), 4)
		require.Len(t, structure.Diff(thrice, graph(bt.Sequence(brain, bt.Invert(brain), brain))), 4)
	})
}

func TestAnyOneChangeIsSeen(t *testing.T) {
	script.Check(t, 300, func(t *rapid.T) {
		brain := anyBrain(t)
		before, after := graph(brain), graph(brain)
		nodes := slices.Collect(after.All())
		n := nodes[rapid.IntRange(0, len(nodes)-1).Draw(t, "node")]
		switch change := rapid.IntRange(0, 4).Draw(t, "change"); {
		case change == 0 && len(n.Transitions) > 0:
			n.Transitions[0].Trigger = "other"
		case change == 1 && len(n.Transitions) == 2:
			slices.Reverse(n.Transitions)
		case change == 2 && len(n.Children) == 2 && n.Transitions == nil && diagram.Text(n.Children[0]) != diagram.Text(n.Children[1]):
			slices.Reverse(n.Children)
		case change == 3 && n.Kind == "action":
			n.Name = "other"
		default:
			n.Params = append(n.Params, core.Param{Name: "other", Value: "1"})
		}
		require.Len(t, lines(before, after), 1, diagram.Text(before)+diagram.Text(after))
	})
}
