package report

import (
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strconv"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/diagram/svg"
	"github.com/wits-go/wits/inspect/structure"
)

const (
	// maxDrawn is the most nodes that a diagram on the page may have.
	maxDrawn = 2000
	// maxListed is the most unused parts of a brain that are named.
	maxListed = 30
)

// anatomy is a brain's description and its size.
type anatomy struct {
	graph *core.Node
	size  structure.Size
}

func (a *anatomy) describe(graph *core.Node) { a.graph, a.size = graph, structure.Measure(graph) }

// unused is what a brain was not seen to use.
type unused struct {
	// Parts describes the outermost nodes that never ran, and the transitions that were never taken.
	Parts []string
	More  int
	// Sample says how much of the brain's play was observed.
	Sample string
	nodes  map[int]bool // by index, with all below them
}

// Unused returns nil for a brain that was not observed.
func (b *brain) Unused() *unused {
	if b.conduct.ticks == 0 {
		return nil
	}
	reached := map[*core.Node]bool{}
	for n := range b.conduct.ran {
		for ; n != nil && !reached[n]; n = n.Parent {
			reached[n] = true
		}
	}
	u := &unused{nodes: map[int]bool{}}
	u.Sample = counted(b.conduct.ticks, "tick", "ticks") + " in " + counted(b.conduct.matches, "match", "matches")
	for n := range b.graph.All() {
		switch {
		case reached[n]:
			u.Parts = append(u.Parts, b.untaken(n)...)
		case n.Parent != nil && u.nodes[n.Parent.Index]:
			u.nodes[n.Index] = true
		case n.Category != core.CategoryHistory && !isGuard(n):
			u.nodes[n.Index] = true
			u.Parts = append(u.Parts, fmt.Sprintf("%s %s", n.Kind, n.ID()))
		}
	}
	if len(u.Parts) > maxListed {
		u.Parts, u.More = u.Parts[:maxListed], len(u.Parts)-maxListed
	}
	return u
}

// isGuard reports whether a node is part of a transition, which is listed in its place.
func isGuard(n *core.Node) bool {
	return n.Parent != nil && slices.ContainsFunc(n.Parent.Transitions, func(t core.Transition) bool { return t.Guard == n })
}

// untaken describes the transitions of a state or a machine that were never taken.
func (b *brain) untaken(n *core.Node) (lines []string) {
	if !isState(n) && n.Category != core.CategoryMachine {
		return nil
	}
	for i, t := range n.Transitions {
		if t.Cause == core.CauseInitial || b.conduct.taken[transition{n, i}] {
			continue
		}
		edge := structure.Element{Node: n, Transition: &t}
		if len(t.Targets) > 0 {
			edge.Target = t.Targets[0]
		}
		lines = append(lines, "transition "+edge.String())
	}
	return lines
}

// diagram is a picture of a brain, or the reason why there is none.
type diagram struct {
	SVG      template.HTML
	Obstacle string
}

// nodeMark matches only markup, since a diagram escapes the quotes in names.
var nodeMark = regexp.MustCompile(` data-node="(\d+)"`)

// Diagram draws the brain, and marks the nodes that never ran.
func (b *brain) Diagram(u *unused) diagram {
	if b.size.Nodes > maxDrawn {
		return diagram{Obstacle: fmt.Sprintf("it has more than %s nodes", grouped(maxDrawn))}
	}
	picture, err := svg.Render(b.graph)
	if err != nil {
		return diagram{Obstacle: err.Error()}
	}
	return diagram{SVG: template.HTML(nodeMark.ReplaceAllStringFunc(string(picture), func(mark string) string {
		if index, _ := strconv.Atoi(nodeMark.FindStringSubmatch(mark)[1]); u != nil && u.nodes[index] {
			return " data-unused"
		}
		return ""
	}))}
}
