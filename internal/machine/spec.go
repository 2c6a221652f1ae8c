package machine

import (
	"reflect"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Spec is the declaration of a state or a machine.
type Spec struct {
	Kind                Kind
	Name                string
	Source              core.Source
	States              []Def
	Behaviors           []core.Behavior[ext.Value]
	Enter, Update, Exit []Hook
	Edges               []Edge
	Defers              []core.Trigger
	// Ready has the conditions that must all hold for the state to be exited.
	Ready []core.Condition[ext.Value]
	// Announces has the events that are sent when a final state completes this state.
	Announces []core.Trigger
	// Result is the result of a final state.
	Result core.Status
	// Flat forbids nested machines as states, and enables the target Previous.
	Flat bool
	// Lenient allows unreachable states and transitions.
	Lenient bool
	// Chart selects SCXML semantics: Announces are raised as by [Raise], and the default
	// actions of a history run only if its parent is entered.
	Chart bool
	// Errors are reported when the definition is compiled.
	Errors []string

	// valueType, unless nil, is the type that the functions were erased from.
	valueType reflect.Type
}

// Kind is the type of a [Spec].
type Kind uint8

// The kinds.
const (
	KindState Kind = iota
	KindMachine
	KindParallel
	KindFinal
	kindHistory
)

// String returns the kind of the node's label, which snapshots store.
func (k Kind) String() string {
	return [...]string{"state", "state machine", "parallel state", "final state", "history"}[k]
}

// Edge declares a transition, an initial transition or a history.
type Edge struct {
	Cause  Cause
	Events []core.Trigger
	Delay  blackboard.Key[time.Duration]
	// Name is the name of a history, or the display text of Events.
	Name      string
	Targets   []string
	Guards    []core.Condition[ext.Value]
	Actions   []Hook
	Internal  bool
	Forced    bool
	Retention Retention

	// isAnyState marks an edge that a machine had before it was named for use as a state.
	isAnyState bool
}

// Retention selects which of a transition's events are deferred while a hold blocks it.
type Retention uint8

// The retention policies.
const (
	KeepAll Retention = iota
	KeepLatest
	KeepNone
)

// Cause is the type of an edge's trigger.
type Cause uint8

// The causes. Those from Initial on lead into a state's children.
const (
	OnEvent Cause = iota
	When
	Always
	After
	OnSuccess
	OnFailure
	OnDone
	Initial
	History
	DeepHistory
)

// Previous is the target that resolves to the state before the current one.
const Previous = "(previous)"

// Prefix is a trigger that matches the event of that name, and those whose names continue
// it after a dot. The empty prefix matches all events.
type Prefix string

// Event returns the event whose whole name is the prefix.
func (p Prefix) Event() core.Event { return core.NewEvent(string(p)) }

// IsPrefix marks the type, so that nodes which wait for a single event can reject it.
func (Prefix) IsPrefix() {}
