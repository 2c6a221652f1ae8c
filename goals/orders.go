package goals

import (
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// When says where an order goes on an [Agenda].
type When uint8

const (
	// Now puts it ahead of the others. The running one is suspended, and resumed
	// afterwards.
	Now When = iota + 1
	// Later puts it behind the other orders.
	Later
	// Instead aborts and drops the other orders.
	Instead
)

// Command is a kind of order that an [Agenda] accepts.
type Command[T any] struct {
	_       [0]*T // prevents conversion to a Command of another type
	command command
}

// command is a Command with T erased.
type command struct {
	event  core.Trigger
	when   When
	unique bool
	// declare adds the goal to the planner, and returns its payload binding, which may be zero.
	declare func(*planner) payloadBinding
}

// payloadBinding copies the payload of the event being handled to a new goal.
type payloadBinding struct {
	isPresent  func(*core.Context) bool
	copyToGoal func(goal *core.Context)
	// toMessage returns the order that a goal was made for.
	toMessage func(goal *core.Context) core.Message
}

// Order makes an event an order to pursue a goal. The caller, another agent, or
// one of the agent's own hooks gives the order by sending the event.
func Order[T any](event core.Trigger, when When, goal core.Behavior[T]) Command[T] {
	return Command[T]{command: newCommand(event, when, ext.Erase(goal))}
}

func newCommand(event core.Trigger, when When, goal behavior) command {
	return command{event: event, when: when, declare: func(p *planner) payloadBinding {
		p.declare(goal)
		return payloadBinding{}
	}}
}

// OrderWith is [Order] for an event with a payload. The goal and all below it
// find that in the key, which needs no other declaration. Sending the event
// without such a payload is a runtime error.
func OrderWith[T, P any](event core.EventOf[P], when When, argument blackboard.Key[P], goal core.Behavior[T]) Command[T] {
	return Command[T]{command: newCommandWith(event, when, argument, ext.Erase(goal))}
}

func newCommandWith[P any](event core.EventOf[P], when When, argument blackboard.Key[P], goal behavior) command {
	return command{event: event, when: when, declare: func(p *planner) payloadBinding {
		s := declareWith(p, argument, goal)
		return payloadBinding{
			isPresent: func(c *core.Context) bool {
				_, ok := event.Payload(c)
				return ok
			},
			copyToGoal: func(goal *core.Context) {
				payload, _ := event.Payload(goal)
				s.argument.Set(goal, payload)
			},
			toMessage: func(goal *core.Context) core.Message { return event.With(s.argument.Get(goal)) },
		}
	}}
}

// Unique makes the agenda ignore the order while an earlier one of this kind is
// still on it, as suits an interruption whose event keeps coming.
func (o Command[T]) Unique() Command[T] {
	o.command.unique = true
	return o
}
