package load_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/load"
)

func TestBetweenTakesItsEndsInEitherOrder(t *testing.T) {
	const text = "wits: 1\nconstants: {boldness: {between: [3, 2]}}\nbehaviors: {main: idle}\n"
	file, err := load.NewCatalog[int]().Load(fstest.MapFS{"brain.yaml": {Data: []byte(text)}}, "brain.yaml")
	require.NoError(t, err)
	brain, err := file.Brain()
	require.NoError(t, err)
	boldness, err := blackboard.NewKey[float64]("boldness").Get(brain.Spawn(0))
	require.NoError(t, err)
	require.InDelta(t, 2.5, boldness, 0.5)
}

func TestADrawnConstantStaysWithinItsBounds(t *testing.T) {
	for declaration, expected := range map[string]struct {
		low, high    float64
		warningCount int
	}{
		"{between: [0, 10], min: 4, max: 6}":  {4, 6, 1},
		"{between: [10, 0], min: 8}":          {8, 10, 1},
		"{between: [2, 4], min: 0, max: 100}": {2, 4, 0},
	} {
		file, err := loadText(brainFile("constants: {k: "+declaration+"}", "idle"))
		require.NoError(t, err, declaration)
		require.Len(t, file.Warnings, expected.warningCount, declaration)
		var draws []float64
		for seed := range uint64(200) {
			a := spawn(t, file, nil)
			a.Seed(seed)
			k, err := blackboard.NewKey[float64]("k").Get(a)
			require.NoError(t, err)
			require.True(t, k > expected.low && k < expected.high, "%s drew %v", declaration, k)
			draws = append(draws, k)
		}
		require.InDelta(t, expected.high-expected.low, slices.Max(draws)-slices.Min(draws), 0.2, declaration)
	}
	requireOne(t, "b.yaml", brainFile("constants: {§k: {between: [0, 2], min: 3}}", "a"), "it must be from 3")
}
