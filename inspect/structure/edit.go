package structure

import (
	"fmt"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/outline"
)

// Op is what an [Edit] does.
type Op string

// The operations. A behavior that moves to another parent loses one edge and
// gains another, as does a state whose transition gets another target.
const (
	Added   Op = "added"
	Removed Op = "removed"
	// Changed is another kind, name or parameter of a node, another trigger or guard
	// of a transition, or actions that belong to another transition of their state.
	Changed Op = "changed"
	// Moved is a state that lies inside another parent.
	Moved Op = "moved"
	// Reordered is a child or a transition that has changed places with its siblings.
	Reordered Op = "reordered"
)

// Edit is one difference between two brains.
type Edit struct {
	Op Op
	// Before is zero for what was added, and After for what was removed.
	Before, After Element
}

// Element is a node or an edge of a brain.
type Element struct {
	// Node is the node, or the one that the edge leaves.
	Node *core.Node
	// Target is where an edge leads. It is nil for a node, and for a transition without targets.
	Target *core.Node
	// Transition is nil for a node, and for an edge to a child.
	Transition *core.Transition
	// Position counts from 1 among the siblings: the children of one parent, or the
	// transitions of one node.
	Position int

	owner int // as an item's
}

// Element returns what the edit is about: After, or Before if it was removed.
func (e Edit) Element() Element {
	if e.Op == Removed {
		return e.Before
	}
	return e.After
}

// String returns the edit as one line, such as "+ edge calm → alert: alarm".
func (e Edit) String() string {
	what := "node"
	if e.Element().IsEdge() {
		what = "edge"
	}
	switch e.Op {
	case Added:
		return fmt.Sprintf("+ %s %v", what, e.After)
	case Removed:
		return fmt.Sprintf("- %s %v", what, e.Before)
	case Moved:
		return fmt.Sprintf("~ %s %v, moved from %s to %s", what, e.After, mention(e.Before.Node.Parent), mention(e.After.Node.Parent))
	case Reordered:
		return fmt.Sprintf("~ %s %v, reordered from place %d to %d", what, e.After, e.Before.Position, e.After.Position)
	}
	switch {
	case e.Before.details() != e.After.details():
		return fmt.Sprintf("~ %s %v, was %s", what, e.After, e.Before.details())
	case e.After.owner != 0:
		return fmt.Sprintf("~ %s %v, moved from transition %d to %d", what, e.After, e.Before.owner, e.After.owner)
	}
	return fmt.Sprintf("~ %s %v, in full %s, was %s", what, e.After, e.After.inFull(), e.Before.inFull())
}

// inFull spells out a node or a guard, for a change to something that details abridges.
func (e Element) inFull() string {
	if e.Transition != nil && e.Transition.Guard != nil {
		return spelled(e.Transition.Guard, true)
	}
	return spelled(e.Node, false)
}

func spelled(n *core.Node, withChildren bool) string {
	var parts []string
	for _, p := range paramsOf(n) {
		parts = append(parts, fmt.Sprintf("%s %q", outline.Printable(p.Name), p.Value))
	}
	for _, child := range n.Children {
		if withChildren {
			parts = append(parts, spelled(child, true))
		}
	}
	text := fmt.Sprintf("%s %q", outline.Printable(n.Kind), n.Name)
	if parts == nil {
		return text
	}
	return text + " (" + strings.Join(parts, ", ") + ")"
}

// IsEdge reports whether the element is an edge.
func (e Element) IsEdge() bool { return e.Target != nil || e.Transition != nil }

// String describes the element on one line, such as "timeout of walk (limit 2s)"
// or "calm → alert: alarm [armed]".
func (e Element) String() string {
	switch {
	case e.Node == nil:
		return ""
	case !e.IsEdge():
		return e.details()
	case e.Transition == nil:
		return mention(e.Node) + " → " + mention(e.Target)
	case e.Target == nil:
		return mention(e.Node) + " (stays): " + e.details()
	}
	return mention(e.Node) + " → " + mention(e.Target) + ": " + e.details()
}

// details returns what a change can touch.
func (e Element) details() string {
	t := e.Transition
	sentence, hasSentence := e.Node.FindParam(core.RoleSentence)
	switch {
	case t == nil && hasSentence && e.Node.Category == core.CategoryHook:
		return mention(e.Node) + " (" + outline.Printable(sentence.Value) + ")"
	case t == nil && e.Node.Name == "":
		return mention(e.Node) + parameters(e.Node)
	case t == nil:
		return outline.Printable(e.Node.Kind+": "+e.Node.Name) + parameters(e.Node)
	case t.Guard == nil:
		return outline.Printable(t.Trigger)
	}
	var parts []string
	for n := range t.Guard.All() {
		if settings := parameters(n); n == t.Guard || settings != "" || !strings.Contains(t.Guard.Name, n.Name) {
			parts = append(parts, outline.Printable(n.String())+settings)
		}
	}
	return outline.Printable(t.Trigger) + " [" + strings.Join(parts, "; ") + "]"
}

func parameters(n *core.Node) string {
	params := paramsOf(n)
	for i := range params {
		params[i].Role = core.RoleSetting // An edit names each parameter, whatever its role.
	}
	if settings := outline.Settings(&core.Node{Params: params}); settings != "" {
		return " (" + settings + ")"
	}
	return ""
}

// mention returns a node's name, or else its kind and the first name below it.
func mention(n *core.Node) string {
	named := n
	for named.Name == "" && len(named.Children) > 0 && !outline.IsFrame(named) {
		named = named.Children[0]
	}
	if named == n || named.Name == "" {
		return outline.Printable(n.String())
	}
	return outline.Printable(n.Kind + " of " + named.Name)
}
