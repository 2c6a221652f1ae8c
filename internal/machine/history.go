package machine

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// historyRecord is the storage of a history: suspended copies of the cursors of regions.
type historyRecord struct {
	// cursor is for the region that contains the history's parent.
	cursor *engine.Cursor
	isDeep bool
	// A deep history has one of nestedCursors for each of the nestedRegions below its parent.
	nestedCursors []*engine.Cursor
	nestedRegions []*region
}

func (h *historyRecord) save(c *core.Context, leaf *state) {
	*h.cursor.Of(bridge.Frame(c)) = leaf.position | engine.Suspended
	for i, r := range h.nestedRegions {
		position := *r.Of(bridge.Frame(c))
		if position != 0 {
			position |= engine.Suspended
		}
		*h.nestedCursors[i].Of(bridge.Frame(c)) = position
	}
}

func (h *historyRecord) isEmpty(c *core.Context) bool { return *h.cursor.Of(bridge.Frame(c)) == 0 }

// savedLeaf returns the leaf that the history s has saved for r, which is its parent's region
// or one of nestedRegions.
func (s *state) savedLeaf(c *core.Context, r *region) *state {
	cursor := s.record.cursor
	if r != s.parent.region {
		cursor = s.record.nestedCursors[r.index-s.record.nestedRegions[0].index]
	}
	return r.states[cursor.Of(bridge.Frame(c)).Member()+1]
}

// saveHistories saves the histories of the active states below s, before they are exited.
func (s *state) saveHistories(c *core.Context) {
	if !s.hasHistoryBelow {
		return
	}
	s.region.anyActive(c, s, func(exited *state) bool {
		for _, history := range exited.histories {
			history.record.save(c, exited.region.leaf(c))
		}
		return false
	})
}

// enterFromHistory enters the states that a nonempty history has saved.
func (m *machine) enterFromHistory(c *core.Context, history *state) {
	switch s := history.parent; {
	case history.record.isDeep:
		m.enterSavedPath(c, history, s, s.region)
	case s.isParallel():
		m.enterRegions(c, s, nil)
	default:
		child := s.childToward(history.savedLeaf(c, s.region))
		m.enterState(c, child)
		m.enterDescendants(c, child, nil)
	}
}

// enterSavedPath enters the states below s down to the saved leaf of r, and recurses into
// the regions of that leaf.
func (m *machine) enterSavedPath(c *core.Context, history, s *state, r *region) {
	for leaf := history.savedLeaf(c, r); s != leaf; {
		s = s.childToward(leaf)
		m.enterState(c, s)
	}
	for _, inner := range s.regions {
		m.enterSavedPath(c, history, s, inner)
	}
}

// effectiveTargets returns the targets of t. In a chart, an empty history whose parent is
// not exited is replaced by its default targets, without the default actions.
func (m *machine) effectiveTargets(c *core.Context, t *transition) []*state {
	if h := t.targets[0]; m.isChart && h.isHistory() && h.parent == t.domain && h.record.isEmpty(c) && h.initial.targets != nil {
		return h.initial.targets
	}
	return t.targets
}
