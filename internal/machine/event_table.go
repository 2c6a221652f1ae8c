package machine

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// eventTable maps events to a state's reactions. It is a hash table with open addressing.
type eventTable struct {
	// entries has a length that is a power of two, and at least one empty entry.
	entries []eventEntry
	// fallback is the reaction to events that match no entry.
	fallback    *reaction
	hasPrefixes bool
}

type eventEntry struct {
	event engine.Event
	// chain is set if the event always runs that chain.
	chain *chainStep
	// exact is the reaction to the event, and prefixed that to the events it is a prefix of.
	exact, prefixed *reaction
}

// reaction is a state's response to an event: the first enabled transition is taken. If
// there is none and defers is set, the event is deferred.
type reaction struct {
	transitions []*transition
	defers      bool
}

// probe returns the entry of e, or the empty entry for it.
func (t *eventTable) probe(e engine.Event) *eventEntry {
	// An odd stride visits all entries, and avoids clusters of consecutive IDs.
	for i, stride := e.ID(), e.ID()*0x9e3779b9>>8|1; ; i += stride {
		if entry := &t.entries[int(i)&(len(t.entries)-1)]; entry.event == e || entry.exact == nil {
			return entry
		}
	}
}

// findReaction returns the reaction to e, or nil.
func (t *eventTable) findReaction(e engine.Event) *reaction {
	if exact := t.probe(e).exact; exact != nil {
		return exact
	}
	if t.hasPrefixes {
		for e = e.Prefix(); e != (engine.Event{}); e = e.Prefix() {
			if prefixed := t.probe(e).prefixed; prefixed != nil {
				return prefixed
			}
		}
	}
	return t.fallback
}

// listener pairs a trigger with its transition, or with nil if it is deferred.
type listener struct {
	transition *transition
	trigger    core.Trigger
}

func newEventTable(listeners []listener) eventTable {
	type groupKey struct {
		event    engine.Event
		isPrefix bool
	}
	var events []engine.Event
	groups := map[groupKey][]*transition{}
	t := eventTable{entries: make([]eventEntry, 1<<bits.Len(uint(2*len(listeners))))}
	for _, l := range listeners {
		prefix, isPrefix := l.trigger.(Prefix)
		key := groupKey{isPrefix: isPrefix}
		if !isPrefix || prefix != "" {
			key.event = engine.Event(l.trigger.Event())
			events = append(events, key.event)
			t.hasPrefixes = t.hasPrefixes || isPrefix
		}
		groups[key] = append(groups[key], l.transition)
	}
	anyEvent := groups[groupKey{isPrefix: true}]
	t.fallback = newReaction(anyEvent)
	for _, e := range events {
		if entry := t.probe(e); entry.exact == nil {
			prefixed := slices.Clone(anyEvent)
			for prefix := e; t.hasPrefixes && prefix != (engine.Event{}); prefix = prefix.Prefix() {
				prefixed = append(prefixed, groups[groupKey{prefix, true}]...)
			}
			*entry = eventEntry{event: e, exact: newReaction(slices.Concat(groups[groupKey{e, false}], prefixed)), prefixed: newReaction(prefixed)}
		}
	}
	return t
}

// newReaction sorts the candidates into declaration order and drops the shadowed ones.
// A nil candidate means that the event is deferred.
func newReaction(candidates []*transition) *reaction {
	if len(candidates) == 0 {
		return nil
	}
	transitions := slices.DeleteFunc(slices.Clone(candidates), func(t *transition) bool { return t == nil })
	defers := len(transitions) < len(candidates)
	slices.SortFunc(transitions, func(a, b *transition) int { return cmp.Compare(a.index, b.index) })
	return &reaction{dropShadowed(slices.Compact(transitions)), defers}
}

// dropShadowed returns the transitions up to and including the first unconditional one.
func dropShadowed(transitions []*transition) []*transition {
	if i := slices.IndexFunc(transitions, (*transition).isUnconditional); i >= 0 {
		return transitions[:i+1]
	}
	return transitions
}

// isUnconditional reports whether the trigger always selects t.
func (t *transition) isUnconditional() bool {
	targetsPrevious := len(t.targets) > 0 && t.targets[0].isHistory() && t.targets[0].initial == nil
	return t.guard == nil && !t.isDisabledInTargets && !targetsPrevious && t.retention != KeepNone
}
