package crowd

import (
	"hash/fnv"
	"slices"

	"github.com/wits-go/wits/core"
)

const groupBit = 1 << 63

// GroupID returns the address of the group with the given name.
func GroupID(name string) core.ID {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return core.ID(hash.Sum64() | groupBit)
}

// IsGroup reports whether id is the address of a group.
func IsGroup(id core.ID) bool { return id&groupBit != 0 }

type groupTable struct {
	members     map[core.ID][]uint32    // the slots of each group
	memberships map[uint32][]membership // by slot
}

type membership struct {
	group core.ID
	index int // in the group's members
}

func (g *groupTable) findMembership(slot uint32, group core.ID) int {
	return slices.IndexFunc(g.memberships[slot], func(m membership) bool { return m.group == group })
}

// Join adds the member id to group, unless it is already in it.
func (s *State) Join(id, group core.ID) {
	if g, slot := &s.groups, slotOf(id); g.findMembership(slot, group) < 0 {
		g.memberships[slot] = append(g.memberships[slot], membership{group, len(g.members[group])})
		g.members[group] = append(g.members[group], slot)
	}
}

// Leave removes the member id from group, if it is in it.
func (s *State) Leave(id, group core.ID) {
	if i := s.groups.findMembership(slotOf(id), group); i >= 0 {
		s.groups.leave(slotOf(id), i)
	}
}

// leaveAll removes slot from all its groups.
func (g *groupTable) leaveAll(slot uint32) {
	for i := len(g.memberships[slot]) - 1; i >= 0; i-- {
		g.leave(slot, i)
	}
}

// leave removes the membership with index i from slot.
func (g *groupTable) leave(slot uint32, i int) {
	m := g.memberships[slot][i]
	members := g.members[m.group]
	last := members[len(members)-1]
	g.memberships[last][g.findMembership(last, m.group)].index = m.index
	swapRemove(g.members, m.group, m.index)
	swapRemove(g.memberships, slot, i)
}

// swapRemove replaces lists[key][i] with the last element, and deletes the key if the list becomes empty.
func swapRemove[K comparable, E any](lists map[K][]E, key K, i int) {
	list := lists[key]
	n := len(list) - 1
	if list[i] = list[n]; n == 0 {
		delete(lists, key)
	} else {
		lists[key] = list[:n]
	}
}
