package engine

import "slices"

// DependOn records that n uses an activation slot of owner, which is n or an ancestor. Any
// cursor or queue that would keep n suspended beyond owner's activation is aborted with it.
func (n *CompiledNode) DependOn(owner *CompiledNode) { n.dependsOn = append(n.dependsOn, owner) }

// listDependents adds to owner.Dependents. The nodes between n and owner must be complete.
func (n *CompiledNode) listDependents(owner *CompiledNode) {
	var retainers []any
	for node := n; node != owner && node.Parent != nil; node = node.Parent {
		switch {
		case node.Layout != node.Parent.Layout:
			// An instance is reached through its queue, and only if the queue retains it.
			isRetained := len(retainers) > 0
			retainers = nil
			for _, q := range node.Parent.Queues {
				if isRetained && q.SuspendOnStop {
					retainers = append(retainers, q)
				}
			}
		default:
			for _, c := range node.Parent.Cursors {
				if c.SuspendOnStop {
					retainers = append(retainers, c)
				}
			}
		}
	}
	for _, retainer := range slices.Backward(retainers) {
		if !slices.Contains(owner.Dependents, retainer) {
			owner.Dependents = append(owner.Dependents, retainer)
		}
	}
}
