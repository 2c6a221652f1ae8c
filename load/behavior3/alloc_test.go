//go:build !race

package behavior3_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/core"
)

func TestATickAllocatesNothing(t *testing.T) {
	r, failures := spawn(t, busy), 0
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		for range 50 {
			if status, err := r.Tick(100 * time.Millisecond); status == core.Failure && err == nil {
				failures++
			}
		}
	}))
	assert.Equal(t, 42, failures)
}
