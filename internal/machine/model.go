package machine

import (
	"sort"
	"sync"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// machine is a compiled machine.
type machine struct {
	root      *state
	topRegion *region
	node      *engine.CompiledNode
	// regions is indexed by region.index.
	regions    []*region
	stateCount int

	// Each of these is set if it applies to any state.
	hasAlways, hasWhen, hasHolds, hasCleanups bool
	isChart                                   bool

	// taskNodes has the behaviors of all states, sorted by index, and taskStates their states.
	taskNodes  []*engine.CompiledNode
	taskStates []*state

	historyCursors []*engine.Cursor
	// previous is the history behind the target Previous, if that is used.
	previous *state

	// hasPending is set while a result or an expired timeout may be pending.
	// pendingTimer fires once the events that were queued before it are handled.
	hasPending   optionalSlot[bool]
	pendingTimer *engine.Timer
	// deferred has the events that a state defers or a hold blocks, and raised those of Raise.
	deferred, raised optionalSlot[[]engine.Message]

	// The regions that have no active Always transition, and those that have nothing pending.
	withoutAlways, withoutPending skippableRegions
	// selectionBuffers is set if a step can have more than stackSelectionSize transitions.
	selectionBuffers *sync.Pool
}

// region is a subtree of a machine in which one path of states is active.
type region struct {
	*engine.Cursor
	// states is indexed by cursor position. states[0] owns the region.
	states []*state
	index  int
	// bit is the index in a skippableRegions. The regions of one state have consecutive bits.
	bit int
}

// state is a compiled state, the root of a machine, or a history.
type state struct {
	events eventTable
	// mayTakeAlways is set if an Always transition may apply while the state is active.
	mayTakeAlways bool

	// The fields that a tick reads are adjacent, since large machines exceed the cache.
	// regionParent is the parent, or nil if that is parallel.
	regionParent *state
	// Starting at this state and following regionParent, nearestTicked is the first with
	// updates or tasks, and nearestPolled the first with a When transition.
	nearestTicked, nearestPolled *state
	regions                      []*region // of a parallel state, one for each child
	updates                      []HookFunc
	tasks                        []task

	parent    *state
	children  []*state
	histories []*state
	initial   *transition    // of a history, its default transition
	record    *historyRecord // only of a history
	// The state and its descendants have the preorder indices from order to lastOrder.
	order, lastOrder int
	// hasHistoryBelow is set if a descendant has a history.
	hasHistoryBelow bool

	region *region
	// cursor is the region's cursor. It is in [position, lastPosition] while the state is
	// active, and at parentPosition after the state is exited.
	cursor                                 engine.CursorRef
	position, lastPosition, parentPosition engine.Position
	node                                   *engine.CompiledNode

	entryCalls, exitCalls []call
	exitCondition         *core.Test[ext.Value]
	completionEvents      []core.Event
	finalResult           core.Status // 0 unless the state is final

	when, always, timeouts []*transition
	onResult               [core.Failure + 1][]*transition
	// pendingResult is the result for which no transition of onResult has been taken yet.
	pendingResult optionalSlot[core.Status]
	// hasBlockedEvent is set once the state's hold has caused an event to be deferred.
	hasBlockedEvent optionalSlot[bool]
}

// task is one of a state's behaviors.
type task struct {
	lane   *core.Lane[ext.Value]
	cursor *engine.Cursor // of lane
	// hasSucceeded is set while the task waits for the state's other tasks to succeed.
	hasSucceeded optionalSlot[bool]
}

// call is one function of an exit or an entry, with the position of the region's
// cursor and the index of the current node while it runs.
type call struct {
	run       HookFunc
	position  engine.Position
	nodeIndex int32
}

// transition is a compiled edge.
type transition struct {
	// plainGuard is set if the transition is enabled exactly when this function returns true.
	plainGuard func(ext.Value) bool
	// chain, if set, is the transition's whole effect.
	chain  *chainStep
	source *state
	// domain is the state whose descendants are exited, or nil if there are no targets.
	domain    *state
	targets   []*state // in preorder
	guard     *core.Test[ext.Value]
	actions   []HookFunc
	cause     Cause
	isForced  bool
	retention Retention
	// isDisabledInTargets disables the transition while all its targets are active.
	isDisabledInTargets bool
	// hasExpired is set while the timeout has elapsed and a hold blocks the transition.
	hasExpired optionalSlot[bool]
	// index is that of the description in Node.Transitions.
	index int
}

// leaf returns the region's deepest active state, or its owner if it has none.
func (r *region) leaf(c *core.Context) *state { return r.states[*r.Of(bridge.Frame(c))] }

// anyActive reports whether predicate is true of an active state below top, in this
// region or a nested one. It visits the deepest first.
func (r *region) anyActive(c *core.Context, top *state, predicate func(*state) bool) bool {
	for s := r.leaf(c); s != top; s = s.parent {
		for _, inner := range s.regions {
			if inner.anyActive(c, s, predicate) {
				return true
			}
		}
		if predicate(s) {
			return true
		}
	}
	return false
}

// anyActive reports whether predicate is true of an active state or the root.
func (m *machine) anyActive(c *core.Context, predicate func(*state) bool) bool {
	return m.topRegion.anyActive(c, m.root, predicate) || predicate(m.root)
}

// result returns the machine's result, or 0 if it has not finished.
func (m *machine) result(c *core.Context) core.Status { return m.topRegion.leaf(c).resultFor(m.root) }

// resultFor returns the result of s if it is a final child of parent, and otherwise 0.
func (s *state) resultFor(parent *state) core.Status {
	if s.parent != parent {
		return 0
	}
	return s.finalResult
}

// hasGlobalState reports whether the root has a node of its own, for its hooks, tasks and timers.
func (m *machine) hasGlobalState() bool { return m.root.node != m.node }

func (s *state) isActive(c *core.Context) bool {
	if s.isHistory() {
		return false
	}
	position := *s.cursor.Of(bridge.Frame(c))
	return s.position <= position && position <= s.lastPosition
}

// contains reports whether other is a proper descendant of s.
func (s *state) contains(other *state) bool {
	return s.order < other.order && other.order <= s.lastOrder
}

// containsAll is contains for each of the states, which are in preorder.
func (s *state) containsAll(states []*state) bool {
	return len(states) == 0 || s.contains(states[0]) && s.contains(states[len(states)-1])
}

// childToward returns the child of s that is or contains target.
func (s *state) childToward(target *state) *state {
	if target.parent == s {
		return target
	}
	return s.children[sort.Search(len(s.children), func(i int) bool { return s.children[i].lastOrder >= target.order })]
}

func (s *state) isCompound() bool { return s.children != nil && s.regions == nil }
func (s *state) isParallel() bool { return s.regions != nil }
func (s *state) isFinal() bool    { return s.finalResult != 0 }
func (s *state) isHistory() bool  { return s.record != nil }

func (s *state) description() *core.Node { return bridge.Node(s.node) }
