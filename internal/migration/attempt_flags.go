package migration

import (
	"reflect"
	"slices"

	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/state"
)

// flagWordType is the type of each slot of an engine.AttemptFlags.
var flagWordType = reflect.TypeFor[uint32]()

const flagsPerWord = 32

func isFlagsSlot(name string) bool { return state.TrimSlotNumber(name) == engine.AttemptFlagsSlot }

// flagMapping derives an attempt flag of the new brain from the old bitset.
type flagMapping struct {
	target *engine.AttemptFlag
	// words is the old bitset. If it is nil, target is always set.
	words []*state.Field
	// index is that of the old flag or, if isLowerBound is set, its minimum.
	index        int
	isLowerBound bool
}

// isSet reports whether the old flag is, or may be, set in the block from.
func (r *flagMapping) isSet(from *engine.Frame) bool {
	for i := r.index / flagsPerWord; i < len(r.words); i++ {
		bits := r.words[i].Value(from).Uint() >> max(0, r.index-i*flagsPerWord)
		if !r.isLowerBound {
			return bits&1 != 0
		}
		if bits != 0 {
			return true
		}
	}
	return r.words == nil
}

// mapAttemptFlags replaces the field mappings of the attempt flags, which are positional, with one
// flagMapping for each action. isMatched is indexed by the nodes of the new brain.
func (m *Mapping) mapAttemptFlags(isMatched []bool) {
	nodes := m.from.Program.Nodes
	children := make([][]*engine.CompiledNode, len(nodes))
	for _, node := range nodes[1:] {
		children[node.Parent.Index] = append(children[node.Parent.Index], node)
	}
	// Every branch of a reactive sequence has run before a later child does, so a
	// new action in one must not preempt that child.
	addedMappings := map[*engine.CompiledNode][]flagMapping{}
	for _, node := range m.to.Program.Nodes {
		if node.Attempt.Exists() && !isMatched[node.Index] && node.Branch.Selector == nil {
			owner := node.Branch.Flags.Owner
			addedMappings[owner] = append(addedMappings[owner], flagMapping{target: &node.Attempt})
		}
	}
	m.flagMappings = map[*engine.Layout][]flagMapping{}
	for _, owner := range nodes[1:] {
		match := m.nodes[owner.Index].match
		if match == nil || m.layouts[owner.Layout] != match.Layout {
			continue
		}
		var words []*state.Field
		for _, f := range m.from.Fields[owner.Index] {
			if f.Role == state.PersistentRole && f.Type == flagWordType && isFlagsSlot(f.Name) {
				words, m.fields[f.Index] = append(words, f), fieldMapping{}
			}
		}
		if mappings := slices.Concat(addedMappings[match], m.listFlagMappings(owner, words, children)); len(mappings) > 0 {
			m.flagMappings[owner.Layout] = append(m.flagMappings[owner.Layout], mappings...)
		}
	}
}

// listFlagMappings returns the mappings of the flags that owner stores in words. A schema does not
// list the flags, so it counts, in postorder, the behaviors whose matches have one.
func (m *Mapping) listFlagMappings(owner *engine.CompiledNode, words []*state.Field, children [][]*engine.CompiledNode) (mappings []flagMapping) {
	if words == nil {
		return nil
	}
	isLowerBound := false
	var visitChildren func(*engine.CompiledNode)
	visitChildren = func(parent *engine.CompiledNode) {
		for _, node := range children[parent.Index] {
			visitChildren(node)
			if match := m.nodes[node.Index].match; match == nil {
				isLowerBound = isLowerBound || node.Logic != nil // it may have had a flag
			} else if match.Attempt.Exists() && match.Branch.Flags.Owner == m.nodes[owner.Index].match {
				mappings = append(mappings, flagMapping{&match.Attempt, words, len(mappings), isLowerBound})
			}
		}
	}
	visitChildren(owner)
	return mappings
}
