//go:build !race

package hfsm_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
)

func TestNothingAllocatesOnceWarm(t *testing.T) {
	count := func(n *int, _ *core.Context) { *n++ }
	state := func(name string, behaviors ...core.Behavior[*int]) hfsm.Def[*int] {
		return hfsm.State(name, behaviors...).Enter(count)
	}
	yes, order := core.If("yes", func(*int) bool { return true }), core.NewEventOf[int]("order.now")
	toggle := hfsm.New(state("a").On(next, "b"), state("b").On(next, "a"))
	var regions []hfsm.Def[*int]
	for i := range 20 {
		regions = append(regions, toggle.Named(fmt.Sprint(i)))
	}
	for name, root := range map[string]hfsm.Def[*int]{
		"events":       toggle,
		"conditions":   hfsm.New(state("a").When(yes, "b"), state("b")).When(hfsm.In[*int]("b"), "a"),
		"timeouts":     hfsm.New(state("a").After(time.Second, "b"), state("b").Always("a")),
		"prefixes":     hfsm.New(state("a").On(hfsm.Prefix("order"), "a")),
		"results":      hfsm.New(state("a", bt.Send[*int](hit), yes).OnSuccess("a")),
		"two regions":  hfsm.New(hfsm.Parallel("p", regions[:2]...)),
		"many regions": hfsm.New(hfsm.Parallel("p", regions...)),
		"history":      hfsm.New(hfsm.Parallel("p", regions...).DeepHistory("h").On(order, "out"), state("out").When(yes, "h")),
		"deferring":    hfsm.New(state("a").Defer(order).When(yes, "b"), state("b").On(order, "a")),
		"holding":      hfsm.New(state("a", bt.Uninterruptible(bt.Wait[*int](2*time.Second))).On(order, "a")),
		"restarting": hfsm.New(state("outer", hfsm.New(
			state("a").Defer(order).When(yes, "end"), hfsm.Final[*int]("end", core.Success),
		)).OnDone("outer")),
	} {
		entries := 0
		a := agent.MustCompile(root).Spawn(&entries)
		allocs := testing.AllocsPerRun(20, func() {
			for range 4 {
				_, err := a.Tick(time.Second)
				if err != nil || a.Send(next) != nil || a.Send(order.With(1)) != nil {
					t.Fatal(name, "failed")
				}
			}
		})
		require.Zero(t, allocs, name)
		require.Greater(t, entries, 20, name)
	}
}
