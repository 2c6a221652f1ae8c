package looplab_test

import (
	"context"
	"fmt"
	"os"
	"testing"

	loop "github.com/looplab/fsm"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/fsm"
	"github.com/wits-go/wits/fsm/looplab"
	"github.com/wits-go/wits/internal/testutil/script"
)

var floor = core.NewEventOf[int]("floor")

// newLift returns an agent that runs a slow door while it is in service, and the door.
func newLift(t *testing.T) (script.Run, *loop.FSM) {
	var lift script.Run
	door := loop.NewFSM("shut", append(loop.Events{{Name: floor.Event().String(), Src: []string{"open"}, Dst: "open"}}, doorEvents...), loop.Callbacks{
		"leave_shut":  func(_ context.Context, e *loop.Event) { e.Async() },
		"after_event": func(_ context.Context, e *loop.Event) { lift.Value().Add(fmt.Sprint(e.Event, e.Args)) },
	})
	lift = script.Spawn(t, looplab.New("parked", loop.Events{{Name: "call", Src: []string{"parked"}, Dst: "in service"}},
		fsm.State[*script.Log]("in service").Run(adapt(door))))
	return lift, door
}

// The file is what users stored, and must never be edited. It is a lift that has
// been sent call, push, floor 3 and pull, of which the last two wait for the door.
func TestAStoredAgentCarriesOn(t *testing.T) {
	data, err := os.ReadFile("testdata/snapshots/1/lift.cbor")
	require.NoError(t, err)
	lift, door := newLift(t)
	changes, err := snapshot.Restore(lift.Agent, data)
	require.NoError(t, err)
	assert.Zero(t, changes)
	assert.Equal(t, []string{"in service"}, lift.States())

	door.SetState("open")
	assert.Equal(t, "floor[3] pull[]", lift.Step())
	assert.Equal(t, "shut", door.Current())
}
