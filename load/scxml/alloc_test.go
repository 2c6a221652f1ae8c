//go:build !race

package scxml_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/blackboard"
)

func TestATickAllocatesNothing(t *testing.T) {
	r := spawn(t, busy)
	var fault error
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		for range 50 {
			if _, err := r.Tick(100 * time.Millisecond); err != nil {
				fault = err
			}
		}
	}))
	require.NoError(t, fault)
	beats, err := blackboard.NewKey[float64]("n").Get(r)
	require.NoError(t, err)
	assert.Equal(t, 120.0, beats)
}
