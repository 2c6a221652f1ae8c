package bench

import (
	"context"
	"fmt"
	"testing"

	looplab "github.com/looplab/fsm"
	"github.com/qmuntal/stateless"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/fsm"
)

const ringSize = 4

func stateName(k int) string { return fmt.Sprint("state ", k) }

// In FSM each tick moves round a ring of 4 states: a guard, an exit and an entry.
func BenchmarkFSM(b *testing.B) {
	var ring []fsm.Def[*NPC]
	for k := range ringSize {
		guard := core.If(fmt.Sprint("cond ", k), conds[k])
		ring = append(ring, fsm.State[*NPC](stateName(k)).Enter(hooks[8+k]).Exit(hooks[4+k]).When(guard, stateName((k+1)%ringSize)))
	}
	b.Run("wits", func(b *testing.B) { tickWits(b, fsm.New(ring...), populate(), 3) })
	b.Run("by-hand", func(b *testing.B) { tickByHand(b, ringByHand, populate(), 3) })
	b.Run("looplab", func(b *testing.B) { firePeer(b, ringInLooplab, 3) })
	b.Run("stateless", func(b *testing.B) { firePeer(b, ringInStateless, 3) })
}

func ringByHand(n *NPC, state uint8) uint8 {
	if !conds[state](n) {
		return state
	}
	next := (state + 1) % ringSize
	acts[4+state](n)
	acts[8+next](n)
	return next
}

// firePeer measures another library, whose machines build makes one for each NPC.
func firePeer(b *testing.B, build func(*NPC) (fire func() error), calls int) {
	npcs := populate()
	machines := make([]func() error, len(npcs))
	for i := range npcs {
		machines[i] = build(&npcs[i])
	}
	measure(b, npcs, calls, func() {
		for _, fire := range machines {
			if err := fire(); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func ringInLooplab(n *NPC) func() error {
	var events looplab.Events
	callbacks := looplab.Callbacks{}
	for k := range ringSize {
		events = append(events, looplab.EventDesc{Name: "next", Src: []string{stateName(k)}, Dst: stateName((k + 1) % ringSize)})
		callbacks["enter_"+stateName(k)] = func(context.Context, *looplab.Event) { acts[8+k](n) }
		callbacks["leave_"+stateName(k)] = func(_ context.Context, e *looplab.Event) {
			if conds[k](n) {
				acts[4+k](n)
			} else {
				e.Cancel()
			}
		}
	}
	machine := looplab.NewFSM(stateName(0), events, callbacks)
	return func() error { return machine.Event(context.Background(), "next") }
}

func statelessHook(n *NPC, k int) stateless.ActionFunc {
	return func(context.Context, ...any) error {
		acts[k](n)
		return nil
	}
}

func ringInStateless(n *NPC) func() error {
	machine := stateless.NewStateMachine(0)
	for k := range ringSize {
		machine.Configure(k).OnEntry(statelessHook(n, 8+k)).OnExit(statelessHook(n, 4+k)).
			Permit("next", (k+1)%ringSize, func(context.Context, ...any) bool { return conds[k](n) })
	}
	return func() error { return machine.Fire("next") }
}
