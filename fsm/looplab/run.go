package looplab

import (
	"context"
	"errors"
	"fmt"
	"slices"

	loop "github.com/looplab/fsm"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

var errNoMachine = errors.New("the agent has no looplab machine")

type contextKey struct{}

// Context returns, in a callback that [Run] has caused, the agent's context, and
// otherwise nil. Send events through it: they are queued, whereas calling the
// machine's Event method from a before or leave callback deadlocks.
func Context(ctx context.Context) *core.Context {
	c, _ := ctx.Value(contextKey{}).(*core.Context)
	return c
}

// Run returns a behavior that passes events by name to the agent's own looplab
// machine, which get returns, with the payload as the argument. It succeeds when
// that is in one of the final states. It never resets the machine.
//
// It consumes an event unless the machine has no transition for it or a callback
// cancels that. Up to 4,096 events wait during an asynchronous transition. An
// error that a callback sets, or passes to Cancel, is returned by the agent's Tick
// or Send. Callbacks get a context that nothing else cancels, since a cancelled one
// blocks the machine.
func Run[T any](name string, get func(T) *loop.FSM, final ...string) core.Behavior[T] {
	return ext.Typed[T](defineRunner(name, ext.EraseSensor(get), slices.Clone(final)))
}

func defineRunner(name string, get func(ext.Value) *loop.FSM, final []string) core.Behavior[ext.Value] {
	return core.Define("looplab machine", name, func(b *core.Builder) core.Logic[ext.Value] {
		if get == nil {
			b.Errorf("the function that returns the machine is nil")
		}
		b.Param("final", final)
		if b.Declare(core.CategoryAction, core.FlagWaits); len(final) == 0 {
			b.Declare(0, core.FlagNeverFinishes)
		}
		node, deferred := bridge.Compiled(b), core.NewSlot[[]engine.Message](b, "kept events")
		requeueDeferred := func(c *core.Context, m *loop.FSM) {
			if events := deferred.Of(c); *events != nil && !isInTransition(m) {
				bridge.Header(c).Requeue(node, *events...)
				*events = nil
			}
		}
		return core.Logic[ext.Value]{
			Tick: func(v ext.Value, c *core.Context) core.Status {
				m := get(v)
				if m == nil {
					c.Fail(errNoMachine)
					return core.Failure
				}
				requeueDeferred(c, m)
				return core.Until(slices.Contains(final, m.Current()))
			},
			Handle: func(v ext.Value, c *core.Context, e core.Event) bool {
				m, events := get(v), deferred.Of(c)
				switch {
				case m == nil || slices.Contains(final, m.Current()):
					return false
				case *events == nil && !isInTransition(m):
					return fireEvent(c, m, e)
				case len(*events) == engine.MaxMail:
					c.Fail(fmt.Errorf("deferring %q: %d events are already waiting for an asynchronous transition: %w", e, engine.MaxMail, core.ErrMailboxFull))
				default:
					*events = append(*events, bridge.Header(c).Handling())
				}
				requeueDeferred(c, m)
				return true
			},
			Idle: func(c *core.Context) bool { return len(final) == 0 && *deferred.Of(c) == nil },
		}
	})
}

// isInTransition reports whether an asynchronous transition is incomplete, which
// is when the machine rejects the events that it lists as available.
func isInTransition(m *loop.FSM) bool {
	available := m.AvailableTransitions()
	return len(available) > 0 && m.Cannot(available[0])
}

func fireEvent(c *core.Context, m *loop.FSM, e core.Event) (consumed bool) {
	if m.Cannot(e.String()) {
		return false
	}
	var args []any
	if message := bridge.Header(c).Handling(); message.Payload() != nil {
		args = append(args, message.Payload())
	}
	// The agent's outermost context outlives the behavior, as a callback may.
	ctx := context.WithValue(context.Background(), contextKey{}, (*core.Context)(&bridge.Header(c).Root))
	source := m.Current()
	err, consumed := m.Event(ctx, e.String(), args...), true
	// After a state change, err is a callback's own, whatever its type. Otherwise
	// looplab wraps the callback's error, which may be nil, in the outcome.
	if m.Current() == source {
		switch outcome := err.(type) { //nolint:errorlint // only the outermost error is the outcome
		case loop.CanceledError:
			err, consumed = outcome.Err, false
		case loop.NoTransitionError:
			err = outcome.Err
		case loop.AsyncError:
			err = outcome.Err
		}
	}
	if err != nil {
		c.Fail(err)
	}
	return consumed
}
