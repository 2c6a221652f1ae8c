package load_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
)

func TestMockGetsWhatReplaceLeaves(t *testing.T) {
	c := catalog()
	odds, body := load.NewParam[float64]("odds").Default(0.5), load.Child("do")
	c.Define("gamble", func(a *load.Args[*npc]) core.Behavior[*npc] { return a.Child(body) }, odds, body)
	var replaced, mocked []string
	loader := load.Loader[*npc]{
		Catalog: c,
		Replace: func(leaf load.Leaf) core.Behavior[*npc] {
			if replaced = append(replaced, leaf.Type); leaf.Type == "a" {
				return bt.Do("a", func(*npc, *core.Context) {})
			}
			return nil
		},
		Mock: func(use load.Use[*npc]) core.Behavior[*npc] {
			if mocked = append(mocked, fmt.Sprint(use.Type, " ", use.Args, len(use.Children))); use.Role == load.DecoratorRole {
				return bt.Invert(use.Children[0])
			}
			return nil
		},
	}
	f, err := loader.Load(loadtest.Files("b.yaml", brainFile("", "{gamble: , do: [a, b]}")), "b.yaml")
	require.NoError(t, err)
	assert.Equal(t, []string{"a", "b"}, replaced)
	assert.Equal(t, []string{"b map[] 0", "gamble map[odds:0.5] 1"}, mocked)
	assert.Equal(t, "b, F", play(t, spawn(t, f, err), "."))
}
