package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wits-go/wits/internal/machine"
	"github.com/wits-go/wits/load/internal/registry"
)

// An event's name has a value only while that event is being handled. Handling runs
// transitions and reactions, starts and stops behaviors, and can make a machine take
// eventless transitions and an arbiter score. But it ticks no node, unless that is the action
// of a hook, a cleanup, or the child of a registered node. So a scope tracks the events
// that can be current when its expressions are evaluated.

// eventScope is the set of events that can be current. Nil stands for all events.
type eventScope struct {
	// events and prefixes are the triggers of a transition or a reaction, and text is how the file writes them.
	events, prefixes map[string]bool
	text             string
	// uses has, for the ticks of a named behavior, the scopes of its uses.
	uses []*eventScope
	// cachedIsEmpty is the result of isEmpty, if isCached is set.
	cachedIsEmpty, isCached bool
}

// newHandlerScope returns the scope of a transition or a reaction for the events in key.
func (s Scope) newHandlerScope(key *Item) *eventScope {
	scope := &eventScope{events: map[string]bool{}, prefixes: map[string]bool{}, text: key.Value.Text}
	for _, trigger := range key.Triggers {
		if prefix, ok := trigger.(machine.Prefix); ok {
			scope.prefixes[string(prefix)] = true
		} else if name := trigger.Event().String(); s.Events[name] != nil {
			scope.events[name] = true
		} else {
			return nil // It has been reported, and may be a typo for any event.
		}
	}
	return scope
}

func (e *eventScope) mayProvideEvent(event string) bool {
	switch {
	case e == nil:
		return true
	case e.text == "":
		return !e.isEmpty()
	case e.events[event]:
		return true
	}
	for !e.prefixes[event] && event != "" {
		event = event[:max(strings.LastIndexByte(event, '.'), 0)]
	}
	return e.prefixes[event]
}

// isEmpty reports whether no event can be current. Call it only once all behaviors are checked.
func (e *eventScope) isEmpty() bool {
	if e == nil || e.text != "" {
		return false
	}
	if !e.isCached {
		e.isCached, e.cachedIsEmpty = true, !slices.ContainsFunc(e.uses, func(use *eventScope) bool { return !use.isEmpty() })
	}
	return e.cachedIsEmpty
}

// enterNode returns the scope for the arguments of n.
func (s Scope) enterNode(n *Node) Scope {
	d := n.Definition
	if s.reads = nil; d.Traits.Has(registry.ReadsOnTick) || d.Role == registry.ConditionRole {
		s.reads = s.ticks
	}
	if !d.BuiltIn && n.Behavior == nil {
		s.ticks = nil
	}
	if d.Traits.Has(registry.LongRunning) && s.behavior != nil {
		s.behavior.isLongRunning = true
	}
	return s
}

// withTiming returns the scope for a parameter.
func (s Scope) withTiming(timing registry.Timing) Scope {
	switch timing {
	case registry.WithNode:
	case registry.OnTick:
		s.reads = s.ticks
	case registry.OnAnyEvent:
		s.reads = nil
	case registry.TickOnAnyEvent:
		s.ticks = nil
	}
	return s
}

// payloadRead is an event's name in an expression.
type payloadRead struct {
	referenceIndex int
	scope          *eventScope
}

// CheckPayloads reports the references to payloads that never have a value. Call it last.
func (f *File) CheckPayloads() {
	for _, b := range f.Behaviors {
		// The host application, or a file that includes this one, may make a hook of what is unused here.
		// The main behavior is an agent's root, unless it is so short that it may be the first of such hooks.
		if !b.IsUsed && (b.Name != f.Options.Main || !b.isLongRunning) {
			b.ticks.uses = append(b.ticks.uses, nil)
		}
	}
	// An alias puts one name in several scopes, and one valid use is enough.
	type occurrence struct {
		value  *Value
		offset int
	}
	isDone := map[occurrence]bool{}
	for _, read := range f.payloadReads {
		if r := f.References[read.referenceIndex]; read.scope.mayProvideEvent(r.Name) {
			isDone[occurrence{r.Value, r.Offset}] = true
		}
	}
	for _, read := range f.payloadReads {
		r := f.References[read.referenceIndex]
		if isDone[occurrence{r.Value, r.Offset}] {
			continue
		}
		isDone[occurrence{r.Value, r.Offset}] = true
		cause := fmt.Sprintf("no event is current during a tick; keep the payload in a key, with \"set\" in a transition or \"wait for: %s\" and \"into\"", r.Name)
		if read.scope.text != "" {
			cause = fmt.Sprintf("this runs only for %q", read.scope.text)
		}
		f.Errorf(f.FindPosition(r.Value, r.Offset), "the payload of %q never has a value here: %s", r.Name, cause)
	}
}
