// Package migration moves an agent's state to an edited brain, for reloading and
// restoring, and reports the state that could not be preserved.
package migration

import (
	"reflect"
	"slices"
	"strings"
	"weak"

	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/identity"
	"github.com/wits-go/wits/internal/keyinfo"
	"github.com/wits-go/wits/internal/state"
)

// Mapping maps the nodes and slots of an old brain to those of a new one.
type Mapping struct {
	from, to *state.Plan
	nodes    []nodeMapping  // by old node index
	fields   []fieldMapping // by old field index
	layouts  map[*engine.Layout]*engine.Layout
	// addedTimers has the new brain's timers that no old timer maps to.
	addedTimers map[*engine.Timer]bool
	// isFormatUpgrade is set if the brains have the same nodes, and differ only in the format version.
	isFormatUpgrade bool
	// flagMappings has, for each old layout, the attempt flags to set in its new block.
	flagMappings map[*engine.Layout][]flagMapping
}

// fieldMapping is the destination of an old field.
type fieldMapping struct {
	to *state.Field // nil if the field is dropped
	// keepsMemberIndexes is set for a cursor whose members all keep their indexes.
	keepsMemberIndexes bool
}

// nodeMapping is the destination of an old node.
type nodeMapping struct {
	match *engine.CompiledNode
	// successor takes the node's position in its cursor or queue, as the member or kind
	// successorIndex. It is the match, or else the replacement of an only child or of a positional
	// behavior's child.
	successor      *engine.CompiledNode
	successorIndex int
	// sameStructure is set if the node has the same slots and children as its match. Otherwise it
	// can continue only with allowsStructuralChange, and not while it is suspended with
	// needsFinishMigration.
	sameStructure, allowsStructuralChange, needsFinishMigration bool
	// reordered is set if the node, or an ancestor in the same behavior, has changed order with a sibling.
	reordered bool
	// gainsChildren is set if the match has a child that is the successor of no old node.
	gainsChildren bool
	// subtreeAffected is set if the node or a descendant may be unable to continue.
	subtreeAffected bool
	// argument is the old field that holds the successor's start argument.
	argument *state.Field
}

// Map returns the mapping between two compiled brains. Consecutive calls for one pair share it.
func Map(from, to *engine.Program) *Mapping {
	plan := state.PlanOf(from)
	if last, ok := plan.LastMapping.Load().(weak.Pointer[Mapping]); ok {
		if m := last.Value(); m != nil && m.to.Program == to {
			return m
		}
	}
	m := newMapping(plan, state.PlanOf(to), identity.Match(plan.Schema(), state.Version, state.PlanOf(to)))
	plan.LastMapping.Store(weak.Make(m))
	return m
}

func newMapping(from, to *state.Plan, c *identity.Correspondence) *Mapping {
	m := &Mapping{
		from: from, to: to, nodes: make([]nodeMapping, len(from.Program.Nodes)), fields: make([]fieldMapping, from.FieldCount),
		layouts: map[*engine.Layout]*engine.Layout{from.Program.Root: to.Program.Root}, addedTimers: map[*engine.Timer]bool{},
	}
	for _, node := range to.Program.Nodes {
		for _, timer := range node.Timers {
			m.addedTimers[timer] = true
		}
	}
	for _, p := range from.Program.Nodes {
		mapping := &m.nodes[p.Index]
		mapping.match = c.Nodes[p.Index]
		mapping.reordered = p.Index > 0 && (c.Reordered[p.Index] || p.Parent.ParentCursor == nil && p.Parent.Index > 0 && m.nodes[p.Parent.Index].reordered)
	}
	isTaken := make([]bool, len(to.Program.Nodes))
	for _, q := range c.Nodes {
		if q != nil {
			isTaken[q.Index] = true
		}
	}
	for _, p := range from.Program.Nodes {
		if q := m.nodes[p.Index].match; q != nil && m.layouts[p.Layout] == q.Layout {
			m.mapNode(p, q, c, isTaken)
		}
	}
	if m.markAffected(); !c.SameNodes {
		m.mapAttemptFlags(isTaken)
	}
	return m
}

func (m *Mapping) markAffected() {
	for _, p := range slices.Backward(m.from.Program.Nodes[1:]) {
		if mapping := &m.nodes[p.Index]; mapping.subtreeAffected || p.ParentCursor != nil && (!mapping.isSucceededByMatch() || !mapping.sameStructure || mapping.reordered) {
			mapping.subtreeAffected, m.nodes[p.Parent.Index].subtreeAffected = true, true
		}
	}
}

// isSucceededByMatch reports whether the node's successor is its own match.
func (f *nodeMapping) isSucceededByMatch() bool { return f.successor != nil && f.successor == f.match }

func (m *Mapping) mapNode(p, q *engine.CompiledNode, c *identity.Correspondence, isTaken []bool) {
	migrationHooks, mapping := state.BehaviorOf(q).MigrationHooks(), &m.nodes[p.Index]
	mapping.allowsStructuralChange, mapping.needsFinishMigration = migrationHooks.AllowsStructuralChange, migrationHooks.FinishMigration != nil
	olds, news := m.from.Fields[p.Index], m.to.Fields[q.Index]
	named, sameChildren, mappedCount := state.IndexByName(news), true, 0
	for _, f := range olds {
		g := named[c.GetSlotName(int(p.Index), f.Name)]
		switch {
		case g == nil:
			continue
		case !isCompatible(f, g):
			// The node's hooks would find their state missing.
			mapping.allowsStructuralChange = mapping.allowsStructuralChange && !holdsRunState(f) && f.Role != state.ExternalRole
			mappedCount -= toCount(f.Role == state.ExternalRole)
			continue
		}
		m.fields[f.Index] = fieldMapping{g, m.keepsMemberIndexes(f, g)}
		delete(m.addedTimers, g.Timer)
		mappedCount += toCount(holdsRunState(f))
		sameChildren = m.mapMembers(f, g, migrationHooks, isTaken) && sameChildren && (f.Cursor == nil || f.Name == g.Name)
	}
	mapping.gainsChildren = m.countSuccessors(olds) < countMembers(news)
	sameChildren = sameChildren && (migrationHooks.AllowsStructuralChange || c.KeepsChildIndexes[p.Index])
	mapping.sameStructure = sameChildren && mappedCount == countRunState(olds) && mappedCount == countRunState(news)
	for _, f := range olds {
		if !sameChildren && !migrationHooks.AllowsStructuralChange && p.Index > 0 && f.Role == state.PersistentRole {
			m.fields[f.Index] = fieldMapping{} // it may hold a child index
		}
	}
}

func (m *Mapping) keepsMemberIndexes(f, g *state.Field) bool {
	return f.Cursor != nil && slices.EqualFunc(f.Cursor.Members, g.Cursor.Members, func(p, q *engine.CompiledNode) bool {
		return m.nodes[p.Index].match == q
	})
}

func (m *Mapping) countSuccessors(fields []*state.Field) (successorCount int) {
	for _, f := range fields {
		for _, member := range f.Members() {
			successorCount += toCount(m.nodes[member.Index].successor != nil)
		}
	}
	return successorCount
}

func countMembers(fields []*state.Field) (memberCount int) {
	for _, f := range fields {
		memberCount += len(f.Members())
	}
	return memberCount
}

// mapMembers finds the successors of the members of a cursor or a queue, and reports whether each
// member of a cursor keeps its index.
func (m *Mapping) mapMembers(f, g *state.Field, migrationHooks engine.MigrationHooks, isTaken []bool) (same bool) {
	if f.Role == state.HistoryRole {
		return true
	}
	olds, news := f.Members(), g.Members()
	memberIndexes := make(map[*engine.CompiledNode]int, len(news))
	for i, member := range news {
		memberIndexes[member] = i
	}
	same = len(olds) == len(news)
	for i, member := range olds {
		mapping := &m.nodes[member.Index]
		successor := mapping.match
		if migrationHooks.Positional && len(olds) == len(news) {
			successor = news[i]
		} else if !migrationHooks.AllowsStructuralChange && f.Cursor != nil && len(olds) == 1 && len(news) == 1 &&
			(len(g.Owner.Cursors) == 1 || successor == nil && !isTaken[news[0].Index]) {
			successor = news[0]
		}
		memberIndex, found := memberIndexes[successor]
		if found && m.findArgument(member, successor) {
			if mapping.successor, mapping.successorIndex = successor, memberIndex; f.Queue != nil {
				m.layouts[member.Layout] = successor.Layout
			}
		}
		same = same && mapping.successor != nil && memberIndex == i
	}
	return same || f.Queue != nil
}

// findArgument reports whether successor needs no argument, or p holds it.
func (m *Mapping) findArgument(p, successor *engine.CompiledNode) bool {
	slot, mapping := keyinfo.ArgumentSlot(successor), &m.nodes[p.Index]
	if slot == nil {
		return true
	}
	if f := state.IndexByName(m.from.Fields[p.Index])[slot.Name]; successor == mapping.match && f != nil && f.Role == state.ValueRole && f.Type == slot.Type {
		mapping.argument = f
	}
	return mapping.argument != nil
}

func isCompatible(f, g *state.Field) bool { return f.Role == g.Role && f.Type == g.Type }

// holdsRunState reports whether f records the progress of its behavior's activation. A blackboard
// key does not: hooks accept any value in it.
func holdsRunState(f *state.Field) bool {
	return f.Role != state.PersistentRole && f.Role != state.ExternalRole && !strings.HasPrefix(f.Name, state.KeyPrefix)
}

// retiredSlot is the name of a slot that trees and waits have in format 1 only.
const retiredSlot = "last wait"

// isDisposable reports whether f is internal bookkeeping, whose loss is not reported.
func isDisposable(f *state.Field) bool {
	return f.Role == state.PersistentRole && (isFlagsSlot(f.Name) || state.TrimSlotNumber(f.Name) == retiredSlot && f.Type == reflect.TypeFor[state.DroppedValue]())
}

func countRunState(fields []*state.Field) (n int) {
	for _, f := range fields {
		n += toCount(holdsRunState(f))
	}
	return n
}

// toCount returns 1 for true and 0 for false.
func toCount(b bool) int {
	if b {
		return 1
	}
	return 0
}
