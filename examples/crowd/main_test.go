package main

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestItPrintsWhatTheAgentsDoAndCost(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(&out, 2000, 3))
	for _, want := range []string{
		"2000 agents", "% eat", "% resting", "% run there", "% wait", "% walk home", "% walk to it",
		"bytes per agent", "on 1 worker", "times as fast",
	} {
		assert.Contains(t, out.String(), want)
	}
	require.Error(t, run(io.Discard, 0, 1))
}

func TestHerdersLiveTheSameLivesOnAnyNumberOfWorkers(t *testing.T) {
	live := func(workers int) []Herder {
		herders := make([]Herder, 2000)
		_, err := gather(herders, workers)
		require.NoError(t, err)
		return herders
	}
	herders := live(1)
	assert.Equal(t, herders, live(4))
	assert.True(t, slices.ContainsFunc(herders, func(h Herder) bool { return h.meals > 0 && h.wolvesMet > 0 }))
}
