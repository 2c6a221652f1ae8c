package ext

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/keyinfo"
)

// Activity is a node of an agent that is running, suspended or pending.
type Activity struct {
	Node *core.Node
	// Argument is the value from [DeclareArgument], or nil.
	Argument any
	// IsSuspended is set if the node or one above it is suspended.
	IsSuspended bool
	// IsPending is set for a node that has yet to start, and so has no Children: an item of a
	// [Queue], or a later child of a node with [core.FlagSequential].
	IsPending bool
	// Children has the items of the node's queues in order, and then its other children.
	Children []Activity
}

// ActivityOf returns the activity of an agent's root, and false if that is not running.
// It allocates, so it is for debugging.
func ActivityOf(a core.Agent) (Activity, bool) {
	root := &bridge.Header(a.Context()).Root
	entry, nodes := root.Layout().Entry, root.Layout().Program.Nodes
	if *entry.Of(root) == 0 {
		return Activity{}, false
	}
	w := activityWalker{nodes, make([]runState, len(nodes))}
	return w.visit(root, entry.Members[0], running), true
}

type runState uint8

const (
	running runState = iota + 1
	suspended
	pending
)

type activityWalker struct {
	nodes []*engine.CompiledNode
	// marks has, by index, the states of the nodes that cursors point at or through, until they are visited.
	marks []runState
}

func (w *activityWalker) visit(f *engine.Frame, compiled *engine.CompiledNode, state runState) Activity {
	node := bridge.Node(compiled)
	activity := Activity{
		Node: node, Argument: keyinfo.Argument((*core.Context)(f), compiled), IsSuspended: state == suspended, IsPending: state == pending,
	}
	if state == pending {
		return activity
	}
	for _, queue := range compiled.Queues {
		for item := queue.Of(f).First; item != nil; item = item.Next {
			activity.Children = append(activity.Children, w.visitItem(item, state))
		}
	}
	w.markCursors(f, compiled)
	hasBegun := false
	for _, child := range node.Children {
		switch below, mark := w.nodes[child.Index], w.marks[child.Index]; {
		case mark != 0:
			hasBegun, w.marks[child.Index] = true, 0
			activity.Children = append(activity.Children, w.visit(f, below, max(state, mark)))
		case hasBegun && node.Flags.Has(core.FlagSequential) && (below.ParentCursor != nil || child.Flags.Has(core.FlagSequential)):
			activity.Children = append(activity.Children, w.visit(f, below, pending))
		}
	}
	return activity
}

func (w *activityWalker) visitItem(item *engine.Instance, state runState) Activity {
	entry := item.Layout().Entry
	if position := *entry.Of(&item.Frame); position == 0 {
		state = pending
	} else if !position.Running() {
		state = suspended
	}
	return w.visit(&item.Frame, entry.Members[0], state)
}

// markCursors marks the paths from owner to the members of its cursors.
func (w *activityWalker) markCursors(f *engine.Frame, owner *engine.CompiledNode) {
	for _, cursor := range owner.Cursors {
		position, state := *cursor.Of(f), running
		if !position.Running() {
			if state = suspended; position == 0 || cursor.Lane == nil {
				continue
			}
		}
		for node := cursor.Members[position.Member()]; node != owner && w.marks[node.Index] != running; node = node.Parent {
			w.marks[node.Index] = state
		}
	}
}
