//go:build !race

package btcpp_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
)

func TestATickAllocatesNothing(t *testing.T) {
	loader, calls := newLoader(), 0
	load.ActionWith(loader.Catalog, "Work", load.NewParam[int]("load"), func(logger, *core.Context, int) core.Status {
		calls++
		return core.Running + core.Status(calls%3)
	})
	all := `<Switch2 variable="{mode}" case_1="calm" case_2="7"><Work load="1"/><Work load="2"/><Work load="3"/></Switch2>`
	for _, parent := range parents {
		all += "<" + parent.tag + ` _while="x < 9 && mode != 'off'" _post="x = x < 3 ? x + 1 : 0; y := '2' == x | 1" _onHalted="z := x / 3">` +
			strings.Repeat(`<Work load="{x}"/>`, parent.children) + "</" + strings.Fields(parent.tag)[0] + ">"
	}
	r := loadtest.Spawn(t, mustLoad(t, loader, loadtest.Files("t.xml", v4(`<Sequence><Script code="x := 0; mode := 'wild'"/>
		<Timeout msec="2000"><ParallelAll>`+all+`</ParallelAll></Timeout></Sequence>`)), "t.xml"))
	var fault error
	ticks := func() {
		for range 50 {
			if _, err := r.Tick(100 * time.Millisecond); err != nil {
				fault = err
			}
		}
	}
	assert.Zero(t, testing.AllocsPerRun(5, ticks))
	require.NoError(t, fault)
	assert.Greater(t, calls, 500)
}
