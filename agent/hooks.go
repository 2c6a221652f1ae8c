package agent

import (
	"errors"
	"fmt"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/crowd"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/runloop"
)

// getCommandWriter returns the command writer of c's agent. It reports a runtime error,
// and returns false, if the agent is in no crowd or argumentErr is not nil.
func getCommandWriter(c *core.Context, argumentErr error) (crowd.CommandWriter, bool) {
	writer, isMember := crowd.CommandWriterOf(bridge.Header(c))
	if !isMember {
		argumentErr = ErrNoCrowd
	}
	if argumentErr != nil {
		c.Fail(argumentErr)
	}
	return writer, argumentErr == nil
}

// Send is [Crowd.Send] for a hook, whose agent is the sender. The message
// arrives at the start of the next tick. [Crowd.Tick] returns any error.
func Send(c *core.Context, to core.ID, s core.Signal) {
	envelope, err := newEnvelope(to, s, 0)
	if writer, ok := getCommandWriter(c, err); ok {
		writer.Send(&envelope)
	}
}

// SendAfter is [Crowd.SendAfter] for a hook. The delay counts from
// [core.Context.Now]. The message arrives even if its sender has been removed.
func SendAfter(c *core.Context, delay time.Duration, to core.ID, s core.Signal) Receipt {
	envelope, err := newEnvelope(to, s, delay)
	if writer, ok := getCommandWriter(c, err); ok {
		envelope.Receipt = writer.NewReceipt()
		writer.Send(&envelope)
	}
	return Receipt(envelope.Receipt)
}

// Cancel is [Crowd.Cancel] for a hook. It has no effect on a message that another
// agent or a group receives in the current round.
func Cancel(c *core.Context, r Receipt) {
	if writer, ok := getCommandWriter(c, nil); ok {
		writer.Cancel(crowd.Receipt(r))
	}
}

// Remove is [Crowd.Remove] for a hook. The agent, which may be the hook's own,
// is removed when the round ends, if it is still in the crowd.
func Remove(c *core.Context, id core.ID) {
	if writer, ok := getCommandWriter(c, nil); ok {
		writer.Remove(id)
	}
}

// Spawn is [Crowd.Spawn] for a hook. The agent is added when the round ends,
// and starts in the next tick. To obtain its ID, call Crowd.Spawn through [Defer].
func Spawn[T any](c *core.Context, brain *Brain[T], value T) {
	deferSpawn(c, (*runloop.Brain)(brain), func(m *engine.AgentHeader) { bindValue(m, value) })
}

func deferSpawn(c *core.Context, brain *runloop.Brain, bind func(*engine.AgentHeader)) {
	var err error
	if brain == nil {
		err = errors.New("the brain to spawn is nil")
	} else if expected := bridge.Header(c).Program().Value; brain.Program().Value != expected {
		err = fmt.Errorf("a brain for %v cannot be spawned in a crowd of %v", brain.Program().Value, expected)
	}
	if writer, ok := getCommandWriter(c, err); ok {
		s := writer.Crowd()
		writer.Defer(func() { bind(s.Spawn(brain.Program())) })
	}
}

// Defer queues call to run when no hook is running. It may modify the world, the
// crowd and any agent, but must not use c. Calls run in the order in which they were
// deferred, also after a hook or an earlier call has panicked.
//
// In a crowd they run when the round ends, on the goroutine that called [Crowd.Tick], in
// the order of [Crowd.All], and Tick reports their panics. In a standalone agent they run
// just before the Tick, Send, Start, Stop, Reload or Restore returns that ran the hook,
// and the first panic propagates to its caller.
func Defer(c *core.Context, call func()) {
	if call == nil {
		c.Fail(errors.New("the function to defer is nil"))
		return
	}
	runloop.Defer(bridge.Header(c), call)
}
