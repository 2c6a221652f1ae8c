// Package node runs trees by the rules of BehaviorTree.CPP.
//
// There, each node stores a status until its parent resets it. Here a node is
// RUNNING while it occupies its lane, and resetting it is aborting that lane.
// The few parents that tick a finished child again without a reset remember the
// child's result themselves. Counters live in slots that the engine clears when
// a node finishes or is halted, which also halts its children, left to right.
package node

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Status is a node's stored status, or the result of its tick.
type Status uint8

// The statuses. A node that returns Skipped counts as running from then on.
const (
	Idle    Status = 0
	Running        = Status(core.Running)
	Success        = Status(core.Success)
	Failure        = Status(core.Failure)
	Skipped        = Failure + 1

	// skippedUnchanged is Skipped from a node that keeps the status that it had.
	skippedUnchanged = Skipped + 1
	// guardsPassed tells a node that its guards have been evaluated, and all let it proceed.
	guardsPassed = skippedUnchanged + 1
)

func (s Status) finished() bool { return s == Success || s == Failure }

func result(ok bool) Status { return Status(core.Result(ok)) }

// Input is a port or a script, yet to be compiled. What it returns gives false
// once it has reported a runtime error, and the node then fails.
type Input[V any] func(*core.Builder) func(*core.Context) (V, bool)

// Def defines a node, which has either a Leaf or a Kind.
type Def struct {
	Label  core.Label
	Params []core.Param
	// Category and Flags describe a Kind. A leaf declares its own.
	Category core.Category
	Flags    core.Flags
	Scripts  Scripts

	Leaf core.Behavior[ext.Value]
	// Replays makes a leaf that has finished repeat its result until it is reset.
	Replays bool

	Kind     Kind
	Children []*Def
}

// Kind compiles a control or a decorator, whose children are compiled already.
type Kind func(b *core.Builder, n *Node) Logic

// Logic is what a control or a decorator does.
type Logic struct {
	// tick receives the status that the node had.
	tick func(v ext.Value, c *core.Context, was Status) Status
	// halt, which may be nil, runs after the children have been halted.
	halt func(ext.Value, *core.Context)
	idle func(*core.Context) bool
	guards
}

// guards are the plain conditions that a sequence or a fallback begins with. Most
// ticks of a branch end there, so they are evaluated before it is started, or on every
// tick if it is reactive. Each must return proceed.
type guards struct {
	all               []func(ext.Value) bool
	proceed, reactive bool
}

// Node is a compiled node.
type Node struct {
	// run ticks the node. If it has finished and was not reset, last is its result.
	run func(v ext.Value, c *core.Context, last Status) Status
	// lane holds the node, unless it is a condition.
	lane        *core.Lane[ext.Value]
	description *core.Node
	// plain is set for a condition that needs no context, and guarded for a node
	// with guards, unless they have scripts.
	plain    func(ext.Value) bool
	guarded  *guardedNode
	children []*Node
	tree     *tree
}

// compile makes def a child of the node that parent builds.
func compile(parent *core.Builder, def *Def, t *tree) *Node {
	n := &Node{tree: t}
	cond, isCondition := def.Leaf.(core.Condition[ext.Value])
	if !isCondition {
		n.lane = core.NewLane[ext.Value](parent)
		n.lane.Add(parent, builder{n, def})
		return n
	}
	test := core.NewTest(parent, cond.Relabel(def.Label, def.Params...))
	n.description, n.plain = test.Node(), test.Plain()
	n.run = func(v ext.Value, c *core.Context, _ Status) Status { return result(test.Holds(v, c)) }
	n.script(def.Scripts.bind(parent))
	return n
}

// builder is a node as a behavior.
type builder struct {
	n   *Node
	def *Def
}

func (x builder) Build(b *core.Builder) (hooks core.Logic[ext.Value]) {
	n, def := x.n, x.def
	n.description = b.Node()
	if def.Kind == nil {
		hooks = core.Build(b, core.Relabel(def.Leaf, def.Label, def.Params...))
		n.run = runLeaf(n.lane, def.Replays)
	} else {
		b.Describe(def.Label)
		b.Declare(def.Category, def.Flags)
		ext.AddParams(b, def.Params...)
		for _, child := range def.Children {
			n.children = append(n.children, compile(b, child, n.tree))
		}
		hooks = n.bindLogic(def.Kind(b, n))
	}
	scripts := def.Scripts.bind(b)
	if n.script(scripts); scripts.while != nil {
		hooks.Idle = nil
	}
	if halted := scripts.onHalted; halted != nil {
		hooks.Stop = onAbort(hooks.Stop, func(_ ext.Value, c *core.Context) { halted(c) })
	}
	return hooks
}

func (n *Node) bindLogic(l Logic) core.Logic[ext.Value] {
	n.run = runParent(n, l)
	// Parents go through n.run, because a core.Status cannot say Skipped.
	hooks := core.Logic[ext.Value]{Idle: l.idle, Tick: func(v ext.Value, c *core.Context) core.Status {
		return core.Status(min(l.tick(v, c, Running), Failure))
	}}
	if l.halt != nil {
		hooks.Stop = onAbort(nil, l.halt)
	}
	return hooks
}

func onAbort(stop func(ext.Value, *core.Context, core.Status), then func(ext.Value, *core.Context)) func(ext.Value, *core.Context, core.Status) {
	return func(v ext.Value, c *core.Context, why core.Status) {
		if stop != nil {
			stop(v, c, why)
		}
		if why == core.Aborted {
			then(v, c)
		}
	}
}

func (n *Node) running(c *core.Context) bool {
	if n.lane == nil {
		return false
	}
	_, running := n.lane.Current(c)
	return running
}

// reset halts the node if it is running.
func (n *Node) reset(v ext.Value, c *core.Context) {
	if n.lane != nil {
		n.lane.Abort(v, c)
	}
}

func (n *Node) resetChildren(v ext.Value, c *core.Context) {
	for _, child := range n.children {
		child.reset(v, c)
	}
}

// resultSlots claims a slot for each child's result.
func (n *Node) resultSlots(b *core.Builder) []core.Slot[Status] {
	slots := make([]core.Slot[Status], len(n.children))
	for i := range slots {
		slots[i] = core.NewSlot[Status](b, "result")
	}
	return slots
}

// preserveStatus turns a child's Skipped into that of a parent whose status stays as it was.
func preserveStatus(status Status) Status {
	if status == Skipped {
		return skippedUnchanged
	}
	return status
}
