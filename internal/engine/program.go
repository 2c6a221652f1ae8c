package engine

import (
	"reflect"
	"sync/atomic"

	"github.com/wits-go/wits/internal/erasure"
)

// Limits on the size of a brain, with every shared definition counted each
// time it is used.
const (
	MaxNodes = 250_000
	MaxDepth = 2_000
)

// Program is a compiled brain. It does not change after Finish.
type Program struct {
	// Nodes holds all nodes, parents first. Nodes[0] stands for the agent
	// itself, and its child is the root behavior.
	Nodes   []*CompiledNode
	Root    *Layout
	Layouts []*Layout
	// Value is the type of the user's value.
	Value reflect.Type
	// Exports is what nodes offer to code outside the brain, such as the
	// agent's blackboard keys. Its keys are of private types.
	Exports map[any]any
	// OnRemove lists what to do with an agent's block before it is reused.
	OnRemove []func(*Frame)
	// SubscriptionGetters has a function for each shared key, which returns an agent's subscription or nil.
	SubscriptionGetters []func(*Frame) *Subscription
	// CompileErrors is what is wrong with the definition.
	CompileErrors []CompileError
	// Overflowed is set once a limit is passed. Nothing more should be built.
	Overflowed bool

	// Brain is the *agent.Brain[T] of the program, and RootLane the *core.Lane[erasure.Value]
	// that runs its root.
	Brain, RootLane any
	// BindValue stores the user's value in an agent's block. The argument need only be
	// valid during the call.
	BindValue func(*AgentHeader, erasure.Value)
	// Nested is set if there is a behavior below the root.
	Nested bool
	// MayHavePending is set if a behavior can be pending. A machine without behaviors never is.
	MayHavePending bool
	// Fallbacks are offered the current event if nothing has consumed it, until one does.
	Fallbacks []func(*Frame) bool
	// OnStop lists what to do with an agent's block when the agent has been stopped.
	OnStop []func(*Frame)

	events       map[Event]*eventDeclarations
	anyListeners []int32

	seed    *SlotRef[uint64]
	derived atomic.Value
}

// CompileError is one error in a definition.
type CompileError struct {
	Node *CompiledNode
	Err  error
}

// NewProgram starts a program for agents whose block has the given header, a
// struct that starts with an AgentHeader.
func NewProgram(header, value reflect.Type) *Program {
	p := &Program{Value: value, Exports: map[any]any{}, events: map[Event]*eventDeclarations{}}
	p.Root = p.newLayout(header)
	p.Nodes = []*CompiledNode{{Layout: p.Root}}
	return p
}

func (p *Program) newLayout(header reflect.Type) *Layout {
	l := &Layout{Program: p, header: header, size: header.Size()}
	p.Layouts = append(p.Layouts, l)
	return l
}

// SeedSlot returns a slot that holds the seed the agent was last given.
func (p *Program) SeedSlot() SlotRef[uint64] {
	if p.seed == nil {
		ref := NewSlotRef[uint64](p.Nodes[0], "seed", Persistent)
		p.seed = &ref
	}
	return *p.seed
}

// Finish fixes the layouts and drops what only compiling needed.
func (p *Program) Finish() {
	for _, l := range p.Layouts {
		l.finish()
	}
	p.sortListeners()
	for i, node := range p.Nodes {
		if node.behavior = node; node.Logic == nil && i > 0 {
			node.behavior = node.Parent.behavior
		}
		p.Nested = p.Nested || node.Logic != nil && i > 1
		for _, owner := range node.dependsOn {
			node.listDependents(owner)
		}
		node.scope, node.slotNames, node.dependsOn, node.ErasureMemo = nil, nil, nil, nil
	}
	p.MayHavePending = p.Nested || len(p.Nodes) > 1 && !p.Nodes[1].Final
}

// Derived returns what derive made of the program in the first call.
func (p *Program) Derived(derive func(*Program) any) any {
	if p.derived.Load() == nil {
		p.derived.CompareAndSwap(nil, derive(p))
	}
	return p.derived.Load()
}
