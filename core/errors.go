package core

import (
	"errors"
	"strings"

	"github.com/wits-go/wits/internal/engine"
)

var (
	// ErrMailboxFull means that an event was rejected because too many are waiting.
	ErrMailboxFull = errors.New("the mailbox is full")
	// ErrCycle means that events, timers or transitions kept causing each other.
	ErrCycle = errors.New("endless cycle")
	// ErrNoEvent means that a zero Event or Message was sent.
	ErrNoEvent = errors.New("the event is the zero value; make it with core.NewEvent")
	// ErrPayloadType means that an event was sent with a payload of another type than
	// the one that the recipient's brain uses it with.
	ErrPayloadType = engine.ErrPayloadType
	// ErrGone means that an [ID] names no agent of the crowd, or one that a panic
	// has stopped.
	ErrGone = errors.New("the agent is gone")
)

// Error is a compile error or a runtime error, with its position.
type Error struct {
	Node *Node // nil if no node caused it
	Err  error
}

// Error returns "file:line: path: what is wrong".
func (e *Error) Error() string {
	var parts []string
	if e.Node != nil {
		for n := e.Node; n != nil && parts == nil; n = n.Parent {
			if n.Source.File != "" {
				parts = append(parts, n.Source.String())
			}
		}
		parts = append(parts, e.Node.ID())
	}
	return strings.Join(append(parts, e.Err.Error()), ": ")
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
