package load_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
)

func TestATransitionInAFileKeepsAllTheLatestOrNoneOfItsHeldEvents(t *testing.T) {
	for keep, expected := range map[string]string{"all": "R, say 1, say 2, R", "latest": "R, say 2, R", "none": "R, R"} {
		file, err := loadText(`wits: 1
behaviors:
  main:
    machine:
      swinging:
        do: {uninterruptible: {wait: 2s}}
        on: {hit: {to: staggered, keep: ` + keep + `, do: {say: hit}}}
      staggered:
        on: {hit: {do: {say: hit}}}
`)
		assert.Equal(t, expected, play(t, spawn(t, file, err), ". 1 2 ."), keep)
	}
}

func TestAFileRejectsAPayloadOfAnotherType(t *testing.T) {
	for _, node := range []string{
		"{wait for: hit}",
		"{machine: {well: {on: {hit: hurt}}, hurt: {}}}",
		"{agenda: tasks, routine: idle, orders: {hit: {do: idle}}}",
		"{think: {rest: {score: 1, do: idle}}, wake on: hit}",
	} {
		file, err := loadText("wits: 1\nbehaviors:\n  main: " + node + "\n")
		require.ErrorIs(t, spawn(t, file, err).Send(core.NewEventOf[float64]("hit").With(1)), core.ErrPayloadType, node)
	}
}
