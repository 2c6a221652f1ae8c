package node

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/internal/restart"
)

// tree is what the nodes of one tree share.
type tree struct {
	b        *core.Builder
	restarts *restart.Budget // nil if no node needs it
}

// budget is for the nodes that loop without yielding.
func (t *tree) budget() *restart.Budget {
	if t.restarts == nil {
		t.restarts = restart.NewBudget(t.b)
	}
	return t.restarts
}

// Tree returns the behavior that ticks root. If that is skipped, a tree that is
// the whole brain keeps running, and one inside another behavior succeeds.
func Tree(label core.Label, root *Def) core.Behavior[ext.Value] {
	return core.Define(label.Kind, label.Name, func(b *core.Builder) core.Logic[ext.Value] {
		b.Describe(label)
		b.Declare(core.CategoryDecorator)
		t := &tree{b: b}
		n := compile(b, root, t)
		return core.Logic[ext.Value]{Tick: tickTree(b.Node(), n, t.restarts), Idle: n.running}
	})
}

//go:noinline
func tickTree(description *core.Node, root *Node, restarts *restart.Budget) func(ext.Value, *core.Context) core.Status {
	return func(v ext.Value, c *core.Context) core.Status {
		if restarts != nil {
			restarts.Renew(c)
		}
		status := root.run(v, c, Idle)
		if status != Skipped {
			return core.Status(status)
		}
		skip(c, description)
		return core.Until(description.Parent != nil)
	}
}
