package runloop

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// States is agent.Agent.States.
func States(header *engine.AgentHeader) []string {
	root := header.Program().Nodes[rootIndex]
	if status := core.Status(header.Status); root.Final && (status == core.Success || status == core.Failure) {
		for _, cursor := range root.Cursors {
			if at := *cursor.Of(&header.Root); at&engine.Suspended != 0 && cursor.Lane == nil {
				return []string{bridge.Node(cursor.Members[at.Member()]).Name}
			}
		}
	}
	active, outer := Active(header), map[*core.Node]bool{}
	for _, n := range active {
		for up := n.Parent; n.Category == core.CategoryState && up != nil && !outer[up]; up = up.Parent {
			outer[up] = true
		}
	}
	var names []string
	for _, n := range active {
		if n.Category == core.CategoryState && !outer[n] {
			names = append(names, n.Name)
		}
	}
	return names
}

// Active is agent.Agent.Active.
func Active(header *engine.AgentHeader) (nodes []*core.Node) {
	header.Root.Layout().Entry.Walk(&header.Root, engine.ParentsFirst, func(_ *engine.Frame, node *engine.CompiledNode) bool {
		nodes = append(nodes, bridge.Node(node))
		return true
	})
	return nodes
}
