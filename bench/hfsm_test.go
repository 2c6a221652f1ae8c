package bench

import (
	"testing"

	"github.com/qmuntal/stateless"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
)

var cross = core.NewEvent("cross")

// sendWits measures sending an event to the agents of a brain.
func sendWits(b *testing.B, root core.Behavior[*NPC], npcs []NPC, calls int) {
	agents := spawn(b, root, npcs)
	measure(b, npcs, calls, func() {
		for _, a := range agents {
			if err := a.Send(cross); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// hooked gives state k its entry and exit hooks.
func hooked(k int, state hfsm.Def[*NPC]) hfsm.Def[*NPC] {
	return state.Enter(hooks[k%6]).Exit(hooks[6+k%6])
}

// branch nests the states from top to top+2. The last has a transition to the target.
func branch(top, target int) hfsm.Def[*NPC] {
	leaf := hooked(top+2, hfsm.State[*NPC](stateName(top+2))).On(cross, stateName(target))
	return hooked(top, hfsm.Compound(stateName(top), hooked(top+1, hfsm.Compound(stateName(top+1), leaf))))
}

// In HFSM each event crosses between the leaves of two branches 3 deep: 3 exits
// and 3 entries. looplab/fsm has no nested states.
func BenchmarkHFSM(b *testing.B) {
	b.Run("wits", func(b *testing.B) { sendWits(b, hfsm.New(branch(0, 5), branch(3, 2)), populate(), 6) })
	b.Run("by-hand", func(b *testing.B) { tickByHand(b, branchesByHand, populate(), 6) })
	b.Run("stateless", func(b *testing.B) { firePeer(b, branchesInStateless, 6) })
}

func branchesByHand(n *NPC, from uint8) uint8 {
	to := 3 - from
	acts[8+from](n)
	acts[7+from](n)
	acts[6+from](n)
	acts[to](n)
	acts[to+1](n)
	acts[to+2](n)
	return to
}

func branchesInStateless(n *NPC) func() error {
	machine := stateless.NewStateMachine(2)
	for k := range 6 {
		state := machine.Configure(k).OnEntry(statelessHook(n, k)).OnExit(statelessHook(n, 6+k))
		if k%3 > 0 {
			state.SubstateOf(k - 1)
		}
		if k%3 == 2 {
			state.Permit("cross", 7-k)
		}
	}
	return func() error { return machine.Fire("cross") }
}
