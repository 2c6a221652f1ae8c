package structure

import (
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/outline"
)

// Size is how large and how branched a brain is.
type Size struct {
	Nodes int `json:"nodes"`
	Edges int `json:"edges"`
	// Depth is the number of nodes on the longest way down from the root.
	Depth int `json:"depth"`
	// Complexity is McCabe's cyclomatic complexity: 1, plus one for each branch
	// in the flow of control. The branches are:
	//
	//   - Each child of a sequence, selector, parallel, guard, goal or arbiter after
	//     its first, since a result or a score decides whether it runs. Scores,
	//     hooks and what a state runs are not chosen among.
	//   - Each transition that closes a cycle, ignoring direction.
	//   - Each node that declares [core.FlagRepeats] or [core.FlagLimits], such as a retry or a timeout.
	//
	// For a flat machine that is the usual transitions − states + 2. For a tree of
	// sequences and selectors it is the number of leaves, as for the same code
	// written with && and ||. A condition is one branch however much it asks.
	Complexity int `json:"complexity"`
}

// Measure returns the size of the brain, or the part of one, that begins at root.
func Measure(root *core.Node) Size {
	s := survey{Size: Size{Complexity: 1}, joined: groups{}}
	s.visit(root, 1, true)
	return s.Size
}

type survey struct {
	Size
	joined groups
}

// visit counts n and all below it. Nothing branches inside a condition or a score.
func (s *survey) visit(n *core.Node, depth int, mayBranch bool) {
	s.Nodes++
	s.Depth = max(s.Depth, depth)
	mayBranch = mayBranch && n.Category != core.CategoryCondition && n.Category != core.CategoryScore
	choices := 0
	for _, child := range outline.Children(n) {
		if !outline.IsPlace(child) {
			s.Edges++
		} else if n.Flags.Has(core.FlagParallel) || child.Category == core.CategoryHistory {
			s.joined.join(n, child) // It needs no transition to be reached.
		}
		if child.Category != core.CategoryScore && !isHook(child) {
			choices++
		}
		s.visit(child, depth+1, mayBranch)
	}
	if n.Category == core.CategoryComposite && slices.ContainsFunc(n.Children, isHook) {
		choices++ // Its conditions select a hook, as in if and else, so each of them is a branch.
	}
	if mayBranch && choosesAmongChildren(n.Category) {
		s.Complexity += max(choices-1, 0)
	}
	if n.Flags.Has(core.FlagRepeats | core.FlagLimits) {
		s.Complexity++
	}
	s.countTransitions(n)
}

func (s *survey) countTransitions(n *core.Node) {
	for _, t := range n.Transitions {
		s.Edges += max(len(t.Targets), 1)
		if len(t.Targets) == 0 && n.Category != core.CategoryHistory {
			s.Complexity++
		}
		for _, target := range t.Targets {
			if !s.joined.join(n, target) {
				s.Complexity++
			}
		}
	}
}

func isHook(n *core.Node) bool { return n.Category == core.CategoryHook }

// choosesAmongChildren reports whether a result or a score decides which child of such a node runs.
func choosesAmongChildren(category core.Category) bool {
	switch category {
	case core.CategoryMachine, core.CategoryState, core.CategoryHistory, core.CategoryGlobalState, core.CategoryHook:
		return false
	default:
		return true
	}
}

// groups is a union-find structure: it leads from a node towards the one that stands for its group.
type groups map[*core.Node]*core.Node

// join unites the groups of two nodes, and reports whether they were apart.
func (g groups) join(a, b *core.Node) bool {
	if a, b = g.leader(a), g.leader(b); a != b {
		g[b] = a
	}
	return a != b
}

func (g groups) leader(n *core.Node) *core.Node {
	for up := g[n]; up != nil; up = g[n] {
		if above := g[up]; above != nil {
			g[n], up = above, above
		}
		n = up
	}
	return n
}
