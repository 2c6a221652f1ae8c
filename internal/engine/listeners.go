package engine

import (
	"slices"
)

// eventDeclarations is what a program's nodes have declared about one event.
type eventDeclarations struct {
	listeners  []int32 // node indices, sorted by Finish
	eventTypes []EventType
}

func (p *Program) ensureDeclarations(e Event) *eventDeclarations {
	if p.events[e] == nil {
		p.events[e] = new(eventDeclarations)
	}
	return p.events[e]
}

// Listen declares that n can consume e. The zero Event means any event.
func (n *CompiledNode) Listen(e Event) {
	program := n.Layout.Program
	if e == (Event{}) {
		program.anyListeners = append(program.anyListeners, n.Index)
	} else {
		declared := program.ensureDeclarations(e)
		declared.listeners = append(declared.listeners, n.Index)
	}
}

func (p *Program) sortListeners() {
	slices.Sort(p.anyListeners)
	for _, declared := range p.events {
		slices.Sort(declared.listeners)
	}
}
