package engine

import (
	"fmt"
	"reflect"
	"slices"
	"sort"
	"strconv"

	"github.com/wits-go/wits/internal/erasure"
)

// Traits are facts about a node or anything below it, which let a traversal
// skip whole branches.
type Traits uint8

const (
	// HandlesEvents means that something handles events.
	HandlesEvents Traits = 1 << iota
	// MayBlockPreemption means that something may block its preemption.
	MayBlockPreemption
	// MayCompleteAsync means that something may get its result between ticks.
	MayCompleteAsync
	// MigratesBelow means that something below the node itself has a [MigrationHooks.FinishMigration].
	MigratesBelow
	// Timed means that something has an ordered timer.
	Timed
	// CleansUp means that something has a Cleanup.
	CleansUp
	// HasStopHooks means that something has a stop or suspend hook.
	HasStopHooks
)

// CompiledNode is one node of a compiled brain. A node with Logic is a behavior, which
// a lane starts and stops. One without, such as a state or a sequence that was
// compiled away, is run by the behavior above it, and counts as active while a
// cursor points at or through it.
type CompiledNode struct {
	Index  int32
	Traits Traits
	// ReceivesConsumedEvents has the node's Handle called for consumed events too.
	ReceivesConsumedEvents bool
	// Final keeps an agent from starting this root again once it has finished.
	Final bool
	// NoLifecycleHooks marks a behavior with nothing to do when it starts or stops.
	NoLifecycleHooks bool
	// ReportsLifecycle marks a node without Logic that observers see start and stop.
	ReportsLifecycle bool
	// HasStartHook marks a behavior whose Logic has a Start.
	HasStartHook bool
	// DeclaresEvents marks a behavior whose Handle consumes only what Listen has declared.
	DeclaresEvents bool
	// Arbitrates marks a behavior that chooses a child when an event arrives.
	Arbitrates bool
	// TakesResults marks a state that has a transition for its behaviors' results.
	TakesResults bool
	// LimitsTime marks a behavior in which a timer can end other children.
	LimitsTime bool
	// CompletesExternally marks a behavior that can become ready between calls.
	CompletesExternally bool
	// Acts marks a behavior with children whose own tick calls an action.
	Acts bool
	// Guarded marks a node, and each new child of it, that follows the first step of a selector's branch.
	Guarded bool
	// End is one more than the last index below a behavior.
	End int32
	// Ready is the Logic's hook of that name, or nil.
	Ready func(*Frame) bool
	// HasNewWork, if set, reports whether an event has given the behavior a child to start.
	HasNewWork func(*Frame) bool
	// Cleanup, if set, stops the behavior's children and advances its cleanup. It
	// reports whether that has finished.
	Cleanup func(*Frame) bool
	// Branch is the innermost one that the node, and each new child of it, is in, or nil.
	Branch  *Branch
	Attempt AttemptFlag

	Logic       any // a *core.Logic[erasure.Value], or nil
	Description any // a *core.Node
	Cursors     []*Cursor
	Queues      []*Queue
	Timers      []*Timer
	// Dependents lists the SuspendOnStop cursors and queues that use the node's activation
	// slots, outer ones first. They cannot outlive its run.
	Dependents      []any
	activationSlots []*Slot

	Parent *CompiledNode
	Layout *Layout
	Slots  []*Slot
	// ParentCursor is the cursor that has this node as a member, at MemberIndex.
	ParentCursor *Cursor
	MemberIndex  int
	// SensorFunc is the user's function, if it may be called without AgentHeader.Node being set.
	SensorFunc any
	// Predicate is the func(erasure.Value, *core.Context) bool of a condition that has one.
	Predicate any
	// Versions has, for each blackboard key that the node uses, a function
	// whose result changes when the key does.
	Versions []func(*Frame) uint32
	// ErasureMemo is set only while compiling.
	ErasureMemo *erasure.Memo

	behavior       *CompiledNode // the node itself, or the behavior that runs it
	migrationHooks *MigrationHooks
	builder        NodeBuilder
	depth          int
	wrappers       int
	scope          map[any]any
	dependsOn      []*CompiledNode
	slotNames      map[string]int
}

// NodeBuilder is the handle through which a definition builds a node.
type NodeBuilder struct{ node *CompiledNode }

// Node returns the node being built.
func (s *NodeBuilder) Node() *CompiledNode { return s.node }

// Builder returns the handle for building n.
func (n *CompiledNode) Builder() *NodeBuilder {
	n.builder.node = n
	return &n.builder
}

// NewChild adds a node below n.
func (n *CompiledNode) NewChild() *CompiledNode {
	program := n.Layout.Program
	child := &CompiledNode{Index: int32(len(program.Nodes)), Parent: n, Layout: n.Layout, Branch: n.Branch, Guarded: n.Guarded, depth: n.depth + 1}
	program.Nodes = append(program.Nodes, child)
	child.checkLimits(child.depth)
	return child
}

// CountWrapper counts one more definition being built into n, which a definition that
// wraps itself would do indefinitely. It reports whether building may continue.
func (n *CompiledNode) CountWrapper() bool {
	n.wrappers++
	n.checkLimits(n.wrappers)
	return !n.Layout.Program.Overflowed
}

func (n *CompiledNode) checkLimits(depth int) {
	switch program := n.Layout.Program; {
	case program.Overflowed:
	case depth > MaxDepth:
		program.Overflowed = true
		program.Nodes[1].Errorf("nested more than %d deep; does a definition contain itself?", MaxDepth)
	case n.Index > MaxNodes:
		program.Overflowed = true
		program.Nodes[1].Errorf("more than %d nodes, counting each use of a shared definition", MaxNodes)
	}
}

// Errorf records a compile error in n's definition.
func (n *CompiledNode) Errorf(format string, args ...any) {
	program := n.Layout.Program
	program.CompileErrors = append(program.CompileErrors, CompileError{n, fmt.Errorf(format, args...)})
}

// CheckValueType records a compile error unless a definition for valueType fits n's brain.
func (n *CompiledNode) CheckValueType(valueType reflect.Type) {
	if expected := n.Layout.Program.Value; valueType != expected && !erasure.IsErased(valueType) {
		n.Errorf("a definition for %v is used in a brain for %v", valueType, expected)
	}
}

// Mark gives n and all nodes above it the traits.
func (n *CompiledNode) Mark(traits Traits) {
	for ; n != nil && n.Traits&traits != traits; n = n.Parent {
		n.Traits |= traits
	}
}

// Provide makes value known under key to n and all that is built below it.
func (n *CompiledNode) Provide(key, value any) {
	if n.scope == nil {
		n.scope = map[any]any{}
	}
	n.scope[key] = value
}

// Provided returns what n itself provided under key, or nil.
func (n *CompiledNode) Provided(key any) any { return n.scope[key] }

// Lookup returns what the nearest node at or above n provided under key, or nil.
// It works only while compiling.
func (n *CompiledNode) Lookup(key any) any {
	for ; n != nil; n = n.Parent {
		if value, ok := n.scope[key]; ok {
			return value
		}
	}
	return nil
}

// Reset cancels n's timers and clears its activation slots.
func (n *CompiledNode) Reset(f *Frame) {
	for _, t := range n.Timers {
		t.Cancel(f)
	}
	for _, s := range n.activationSlots {
		s.Clear(f)
	}
}

// Pause stops n's timers because n is being suspended.
func (n *CompiledNode) Pause(f *Frame) {
	for _, t := range n.Timers {
		t.Pause(f)
	}
	for _, c := range n.Cursors {
		if at := c.Of(f); c.SuspendOnStop && at.Running() {
			*at |= SuspendedWithOwner
		}
	}
}

// Resume undoes Pause.
func (n *CompiledNode) Resume(f *Frame) {
	for _, t := range n.Timers {
		t.Resume(f)
	}
	for _, c := range n.Cursors {
		*c.Of(f) &^= SuspendedWithOwner
	}
}

// FindNode returns the position in nodes, which are sorted, of the last one whose Index is at most index.
func FindNode(nodes []*CompiledNode, index int32) int {
	return sort.Search(len(nodes), func(i int) bool { return nodes[i].Index > index }) - 1
}

// HasLanes reports whether the engine runs children for n.
func (n *CompiledNode) HasLanes() bool {
	return len(n.Queues) > 0 || slices.ContainsFunc(n.Cursors, func(c *Cursor) bool { return c.Lane != nil })
}

// NeedsReset reports whether Reset has anything to do.
func (n *CompiledNode) NeedsReset() bool { return len(n.Timers)+len(n.activationSlots) > 0 }

func (n *CompiledNode) uniqueSlotName(name string) string {
	if n.slotNames == nil {
		n.slotNames = map[string]int{}
	}
	n.slotNames[name]++
	if n := n.slotNames[name]; n > 1 {
		return name + "#" + strconv.Itoa(n)
	}
	return name
}
