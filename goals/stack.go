package goals

import (
	"fmt"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Stack is what an agent is pursuing and has yet to pursue: each goal is followed
// by its subgoals, in the order in which they will run.
type Stack []Entry

// Entry is a goal on a [Stack], or any other named behavior, state or option.
type Entry struct {
	Node *core.Node
	// Depth is the number of entries that this one is part of.
	Depth int
	State State
	// Argument is the goal's argument or the option's target, or nil.
	Argument any
}

// State says how far an [Entry] has got.
type State uint8

const (
	// Active means that it is running.
	Active State = iota + 1
	// Suspended means that it has been paused, and will be resumed.
	Suspended
	// Pending means that it has not been started.
	Pending
)

// StackOf returns an agent's goal stack. It allocates, so it is for logs and
// debugging displays.
func StackOf(a core.Agent) Stack {
	root, isRunning := ext.ActivityOf(a)
	if !isRunning {
		return nil
	}
	return appendEntries(nil, root, 0)
}

// appendEntries flattens an activity, and omits the running nodes that have neither a name nor an argument.
func appendEntries(stack Stack, activity ext.Activity, depth int) Stack {
	if activity.Node.Name != "" || activity.Argument != nil || activity.IsPending {
		state := Active
		if activity.IsPending {
			state = Pending
		} else if activity.IsSuspended {
			state = Suspended
		}
		stack = append(stack, Entry{activity.Node, depth, state, activity.Argument})
		depth++
	}
	for _, child := range activity.Children {
		stack = appendEntries(stack, child, depth)
	}
	return stack
}

// String returns a line for each entry, indented by its depth, such as
// "  walk: bridge (pending)".
func (s Stack) String() string {
	var text strings.Builder
	for _, e := range s {
		text.WriteString(strings.Repeat("  ", e.Depth) + e.Node.String())
		if e.Argument != nil {
			fmt.Fprintf(&text, ": %v", e.Argument)
		}
		text.WriteString(map[State]string{Suspended: " (suspended)", Pending: " (pending)"}[e.State] + "\n")
	}
	return text.String()
}
