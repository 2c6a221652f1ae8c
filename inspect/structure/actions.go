package structure

import "github.com/wits-go/wits/core"

// indexActions maps each child of n that holds the actions of a transition to the
// position of that transition, from 1.
func indexActions(n *core.Node) map[*core.Node]int {
	if n.Transitions == nil {
		return nil
	}
	positions := map[*core.Node]int{}
	for i, t := range n.Transitions {
		positions[t.Actions] = i + 1
	}
	return positions
}

// changesOwner reports whether actions have gone over to another transition of their state.
// If theirs has only been edited or replaced, that edit is the edge's.
func (d *differ) changesOwner(it *item) bool {
	old := it.partner
	if it.owner == 0 || old.owner == 0 || !it.keepsPlace() {
		return false
	}
	was, is := &old.parent.Transitions[old.owner-1], &it.parent.Transitions[it.owner-1]
	return d.counterparts[was] != is && (d.counterparts[was] != nil || d.counterparts[is] != nil)
}
