package identity

import (
	"slices"
	"strings"

	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/state"
)

// groupSlots groups slots by base name. It omits blackboard keys, whose full names identify them.
func groupSlots(slots []state.Slot) map[string][]state.Slot {
	groups := map[string][]state.Slot{}
	for _, slot := range slots {
		if !strings.HasPrefix(slot.Name, state.KeyPrefix) {
			name := state.TrimSlotNumber(slot.Name)
			groups[name] = append(groups[name], slot)
		}
	}
	return groups
}

// slotMatcher matches the slots of one old node with those of its match.
type slotMatcher struct {
	*Correspondence
	node           int
	oldNodes       []*outline
	migrationHooks engine.MigrationHooks
}

func (m slotMatcher) matchSlots(olds, news map[string][]state.Slot) {
	for name, slots := range olds {
		var indexes []int
		if leader, ok := m.migrationHooks.Companions[name]; ok {
			indexes = m.matchGroup(olds[leader], news[leader])
		} else {
			indexes = m.matchGroup(slots, news[name])
		}
		for i, slot := range slots {
			renamed := ""
			if i < len(indexes) && indexes[i] >= 0 && indexes[i] < len(news[name]) {
				renamed = news[name][indexes[i]].Name
			}
			if renamed != slot.Name {
				m.slotNames[slotKey{m.node, slot.Name}] = renamed
			}
		}
	}
}

// matchGroup returns, for each old slot of one name, the index of its match or -1.
func (m slotMatcher) matchGroup(olds, news []state.Slot) []int {
	switch {
	case len(olds) == 1 && len(news) == 1 && olds[0].Subject == news[0].Subject:
		return []int{0}
	case slices.ContainsFunc(olds, func(s state.Slot) bool { return len(s.Members) > 0 }):
		return m.matchByMembers(olds, news)
	}
	old, edited := newSlotOutlines(olds), newSlotOutlines(news)
	old.match, edited.match = edited, old
	matchChildren(old)
	indexes := slices.Repeat([]int{-1}, len(olds))
	for i, slot := range old.children {
		if slot.match != nil {
			indexes[i] = slot.match.index
		}
	}
	return indexes
}

// newSlotOutlines returns an outline that has one child for each slot.
func newSlotOutlines(slots []state.Slot) *outline {
	parent := &outline{isUnordered: true}
	for i, slot := range slots {
		parent.children = append(parent.children, &outline{index: i, parent: parent, isNamed: true, subject: slot.Subject, settings: slot.Settings})
	}
	parent.computeHashes(0)
	return parent
}

// matchByMembers is matchGroup for cursors and queues. A slot whose members were all removed keeps
// its index if that is unclaimed, so that a new child can replace them.
func (m slotMatcher) matchByMembers(olds, news []state.Slot) []int {
	indexes, isTaken := slices.Repeat([]int{-1}, len(olds)), make([]bool, len(news))
	claim := func(old, edited int) {
		if indexes[old] < 0 && edited < len(news) && !isTaken[edited] {
			indexes[old], isTaken[edited] = edited, true
		}
	}
	if m.Nodes[m.node].MigrationHooks().Unordered { // lane 0 is shared, and each other lane has one child
		claim(0, 0)
	}
	holders := map[int]int{}
	for i, slot := range news {
		for _, member := range slot.Members {
			holders[member] = i
		}
	}
	for i, slot := range olds {
		for _, member := range slot.Members {
			if match := m.oldNodes[member].match; match != nil {
				if holder, ok := holders[match.index]; ok {
					claim(i, holder)
				}
			}
		}
	}
	for i := range olds {
		claim(i, i)
	}
	return indexes
}
