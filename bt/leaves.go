package bt

import (
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
)

// WaitFor is a leaf that runs until the event arrives, consumes it, and
// succeeds in its next tick.
func WaitFor[T any](event core.Trigger) core.Behavior[T] {
	return define[T]("wait for", "", waitFor{event, nil}.build)
}

// Receive is [WaitFor] for an event with a payload, which it stores in a key.
// An event of that name without a payload unsets the key.
func Receive[T, P any](event core.EventOf[P], into blackboard.Key[P]) core.Behavior[T] {
	return define[T]("wait for", "", waitFor{event, newReceiver(event, into)}.build)
}

func newReceiver[P any](event core.EventOf[P], into blackboard.Key[P]) func(*core.Builder) func(*core.Context) bool {
	return func(b *core.Builder) func(*core.Context) bool {
		into := bindOutput(b, into)
		return func(c *core.Context) bool {
			if payload, ok := event.Payload(c); ok {
				into.Set(c, payload)
			} else if message := bridge.Header(c).Handling(); message.PayloadType() == nil {
				into.Unset(c)
			} else {
				return false // it is for a node that uses the event with another type
			}
			return true
		}
	}
}

type waitFor struct {
	trigger core.Trigger
	// bindReceiver, if set, returns the function that stores the payload, or rejects the event.
	bindReceiver func(*core.Builder) func(*core.Context) bool
}

func (d waitFor) build(b *core.Builder) logic {
	b.Declare(core.CategoryAction, core.FlagWaits)
	event := ext.Listen(b, d.trigger)
	b.Node().Name = "wait for " + event.String()
	arrived, receive := core.NewSlot[bool](b, "arrived"), func(*core.Context) bool { return true }
	if d.bindReceiver != nil {
		receive = d.bindReceiver(b)
	}
	return logic{
		Tick: func(_ ext.Value, c *core.Context) core.Status { return core.Until(*arrived.Of(c)) },
		Handle: func(_ ext.Value, c *core.Context, e core.Event) bool {
			if e != event || *arrived.Of(c) || !receive(c) {
				return false
			}
			*arrived.Of(c) = true
			return true
		},
		Ready: func(c *core.Context) bool { return *arrived.Of(c) },
		Idle:  func(c *core.Context) bool { return !*arrived.Of(c) },
	}
}

// Send is a leaf that sends an event to its own agent and succeeds. It fails if
// the mailbox is full.
func Send[T any](event core.Signal) core.Behavior[T] {
	message := core.MessageOf(event)
	return define[T]("send", "send "+message.Event().String(), send{message}.build)
}

type send struct{ message core.Message }

func (d send) build(b *core.Builder) logic {
	b.Declare(core.CategoryAction, core.FlagGeneratedName)
	ext.EventOf(b, d.message)
	return logic{Tick: func(_ ext.Value, c *core.Context) core.Status { return core.Result(c.Send(d.message) == nil) }}
}

// Set is a leaf that copies a [blackboard.Const] or another key into a key and
// succeeds. If the other key is unset, it changes nothing and fails.
func Set[T, V any](key, to blackboard.Key[V]) core.Behavior[T] {
	return define[T]("set", "set "+key.String(), func(b *core.Builder) logic {
		key := bindOutput(b, key)
		b.Declare(core.CategoryAction, core.FlagGeneratedName)
		b.ParamWithRole("to", to, core.RoleAssignment)
		to := to.BindReadOnly(b)
		return logic{Tick: func(_ ext.Value, c *core.Context) core.Status {
			if !to.IsSet(c) {
				return core.Failure
			}
			key.Set(c, to.Get(c))
			return core.Success
		}}
	})
}

// Unset is a leaf that leaves a key without a value and succeeds.
func Unset[T, V any](key blackboard.Key[V]) core.Behavior[T] {
	return define[T]("unset", "unset "+key.String(), func(b *core.Builder) logic {
		b.Declare(core.CategoryAction, core.FlagGeneratedName)
		key := bindOutput(b, key)
		return logic{Tick: func(_ ext.Value, c *core.Context) core.Status {
			key.Unset(c)
			return core.Success
		}}
	})
}

func bindOutput[V any](b *core.Builder, key blackboard.Key[V]) *blackboard.Var[V] {
	if _, literal := key.Literal(); literal {
		b.Errorf("%v is not a key, so it cannot be written to", key)
	}
	b.ParamWithRole("key", key, core.RoleOutput)
	return key.Bind(b)
}
