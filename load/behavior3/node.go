package behavior3

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/load/internal/restart"
)

// errored is behavior3's fourth status. Only its own nodes distinguish it from Failure.
const errored = core.Aborted + 1

// node is a node of behavior3 that is being compiled.
type node struct {
	*core.Builder
	// top is the outermost node of behavior3 above this one, or itself.
	top *node
	// childErred, once a child needs it, is set while that child's Failure stands for errored.
	childErred *core.Slot[bool]
	// restarts is set in the top, once a repeater needs it.
	restarts *restart.Budget
	errs     bool
}

type nodeKey struct{}

// definition is a node whose Tick may return errored, if a child can or it sets errs. Unlike
// core.Define it does not search the call stack for a source position, as the file gives that.
type definition struct {
	kind  string
	build func(*node) core.Logic[ext.Value]
}

func define(kind string, build func(*node) core.Logic[ext.Value]) core.Behavior[ext.Value] {
	return definition{kind, build}
}

func (d definition) Build(b *core.Builder) core.Logic[ext.Value] {
	b.Describe(core.Label{Kind: d.kind})
	n, compiled := &node{Builder: b}, bridge.Compiled(b)
	n.top = n
	if above, ok := compiled.Lookup(nodeKey{}).(*node); ok {
		n.top = above.top
	}
	compiled.Provide(nodeKey{}, n)
	ext.AllowMigration(b, ext.Migration{})
	logic := d.build(n)
	if n.errs || n.childErred != nil {
		parent, _ := compiled.Parent.Provided(nodeKey{}).(*node)
		logic.Tick = passingErrors(logic.Tick, parent)
	}
	if tick, restarts := logic.Tick, n.restarts; restarts != nil {
		logic.Tick = func(v ext.Value, c *core.Context) core.Status {
			restarts.Renew(c)
			return tick(v, c)
		}
	}
	return logic
}

// passingErrors turns errored into Failure, and notifies the parent if that is of behavior3.
func passingErrors(tick func(ext.Value, *core.Context) core.Status, parent *node) func(ext.Value, *core.Context) core.Status {
	var erred *core.Slot[bool]
	if parent != nil {
		if parent.childErred == nil {
			parent.childErred = new(core.NewSlot[bool](parent.Builder, "child erred"))
		}
		erred = parent.childErred
	}
	return func(v ext.Value, c *core.Context) core.Status {
		status := tick(v, c)
		if status != errored {
			return status
		}
		if erred != nil {
			*erred.Of(c) = true
		}
		return core.Failure
	}
}

func (n *node) budget() *restart.Budget {
	if n.top.restarts == nil {
		n.top.restarts = restart.NewBudget(n.top.Builder)
	}
	return n.top.restarts
}

// child is a condition, or a behavior in a lane of its own, so that it can be tried
// while a later one is still running.
type child struct {
	plain func(ext.Value) bool
	test  *core.Test[ext.Value]
	lane  *core.Lane[ext.Value]
	erred *core.Slot[bool]
}

func newChild(parent *node, def core.Behavior[ext.Value]) child {
	if cond, ok := def.(core.Condition[ext.Value]); ok {
		test := core.NewTest(parent.Builder, cond)
		return child{plain: test.Plain(), test: &test}
	}
	lane := core.NewLane(parent.Builder, def)
	return child{lane: lane, erred: parent.childErred}
}

func (k *child) run(v ext.Value, c *core.Context) core.Status {
	switch {
	case k.plain != nil && !c.Observed():
		return core.Result(k.plain(v))
	case k.test != nil:
		return core.Result(k.test.Holds(v, c))
	}
	status := k.lane.Run(v, c, 0)
	if status == core.Failure && k.erred != nil && *k.erred.Of(c) {
		*k.erred.Of(c) = false
		return errored
	}
	return status
}

func (k *child) running(c *core.Context) bool {
	if k.lane == nil {
		return false
	}
	_, running := k.lane.Current(c)
	return running
}
