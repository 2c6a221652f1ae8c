package core

import (
	"strconv"
	"strings"
)

// Category is the role of a node in a brain. Tools switch on it, and only display
// the node's kind and name.
//
// A node that declares none gets one from its structure: a [Condition] is
// CategoryCondition, any other node without children CategoryAction, the parent of
// states CategoryMachine, the parent of several behaviors CategoryComposite, and
// the rest CategoryDecorator.
type Category uint8

// The categories. Traces store their numbers, as they do those of the other declarations.
const (
	CategoryAction      Category = iota + 1 // does work of its own
	CategoryCondition                       // evaluates to true or false, with no effect
	CategorySequence                        // runs its children until one fails
	CategorySelector                        // runs its children until one succeeds
	CategoryParallel                        // runs its children concurrently
	CategoryComposite                       // runs several children by some other rule
	CategoryDecorator                       // controls one behavior
	CategoryMachine                         // the root of a state machine
	CategoryState                           // a state, which transitions enter and exit
	CategoryHistory                         // a transition target that restores earlier states
	CategoryGlobalState                     // holds the behaviors that a machine runs in every state
	CategoryHook                            // holds actions that get one tick, as on entry to a state
	CategoryGoal                            // a goal, whose children are its subgoals and checks
	CategoryArbiter                         // runs the option that has the best score
	CategoryOption                          // a score and a behavior, below an arbiter
	CategoryScore                           // computes a number, or a factor of one
)

var categoryNames = []string{
	"undeclared", "action", "condition", "sequence", "selector", "parallel", "composite", "decorator",
	"machine", "state", "history", "global state", "hook", "goal", "arbiter", "option", "score",
}

// String returns the category's name, such as "global state".
func (c Category) String() string { return enumName(categoryNames, uint8(c)) }

// Flags is a set of properties that a node declares about itself, whatever its children do.
type Flags uint32

// The flags.
const (
	// FlagNeverFinishes marks a node that returns neither Success nor Failure.
	FlagNeverFinishes Flags = 1 << iota
	// FlagWaits marks a node that waits for time or an event, so one tick does not finish it.
	FlagWaits
	// FlagRepeats marks a node that may restart a child that has finished.
	FlagRepeats
	// FlagLimits marks a node that may skip or abort its child because of a time or a count.
	FlagLimits
	// FlagReactive marks a node that evaluates earlier children again while a later one runs.
	FlagReactive
	// FlagSequential marks a goal whose subgoals run in the order of its children.
	FlagSequential
	// FlagParallel marks a state whose child states are all active together.
	FlagParallel
	// FlagFinal marks a state that completes its parent.
	FlagFinal
	// FlagDerived marks a score that is computed from its siblings, and calls no user function.
	FlagDerived
	// FlagGeneratedName marks a node whose name was generated from its kind and parameters,
	// such as "set {ammo}". Renaming the node clears it.
	FlagGeneratedName
)

var flagNames = []string{
	"never finishes", "waits", "repeats", "limits", "reactive", "sequential", "parallel", "final", "derived", "generated name",
}

// Has reports whether f contains at least one of the given flags.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// String returns the names of the flags, such as "never finishes, repeats".
func (f Flags) String() string {
	var names []string
	for bit := range uint8(32) {
		if f.Has(1 << bit) {
			names = append(names, enumName(flagNames, bit))
		}
	}
	return strings.Join(names, ", ")
}

// Declare sets the node's category, unless that is 0, and adds the flags.
func (b *Builder) Declare(category Category, flags ...Flags) {
	node := b.Node()
	if int(category) >= len(categoryNames) {
		b.Errorf("category %d is not defined", category)
	} else if category != 0 {
		node.Category = category
	}
	for _, flag := range flags {
		node.Flags |= flag
	}
}

// Cause is the type of a transition's trigger.
type Cause uint8

// The causes.
const (
	CauseOther     Cause = iota // only [Transition.Trigger] describes it
	CauseInitial                // its node is entered; for a history, with no saved states
	CauseEvent                  // one of the events in [Transition.Params] arrives
	CauseTimeout                // the duration in [Transition.Params] elapses
	CauseCondition              // its guard holds when polled in a tick
	CauseAlways                 // its guard, if any, holds after any step
	CauseSuccess                // the node's behaviors succeed
	CauseFailure                // one of them fails
	CauseDone                   // they finish with either result
)

var causeNames = []string{"other", "initial", "event", "timeout", "condition", "always", "success", "failure", "done"}

// String returns the cause's name, such as "timeout".
func (c Cause) String() string { return enumName(causeNames, uint8(c)) }

// enumName returns the name at an index, or the index if it is out of range.
func enumName(names []string, index uint8) string {
	if int(index) < len(names) {
		return names[index]
	}
	return strconv.Itoa(int(index))
}
