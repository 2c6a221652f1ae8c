// Package drawing lays a brain out and writes it as SVG.
//
// The layout works from the inside out. A tree is stacked to the right of its
// root, a state is a box around its contents, and Graphviz arranges those boxes
// and routes the transitions, one level at a time. No name ever reaches Graphviz.
//
// Every element carries the index of its node in data-node, for the inspector.
package drawing

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/outline"
)

// Options say what to leave out.
type Options struct {
	// Folded holds the indexes of the nodes whose children are left out.
	Folded map[int]bool
	// Interactive leaves out the inputs of scores and the background, and adds a
	// handle for folding to each node with children.
	Interactive bool
}

// Distances, in pixels.
const (
	margin     = 12.0
	padding    = 10.0
	rowGap     = 8.0
	columnGap  = 30.0
	lineColor  = "#94a3b8"
	arrowColor = "#64748b"
)

// block is a finished piece of the drawing that has yet to be placed.
type block struct {
	width, height float64
	// anchor is the height at which a branch meets the block.
	anchor float64
	draw   func(x, y float64)
}

type drawer struct {
	Options
	out bytes.Buffer
	// arrows holds the transitions among the children of each node.
	arrows map[*core.Node][]arrow
	// routed holds the transitions that are drawn. Others are listed in their node.
	routed map[transition]bool
	plans  *plans
	err    error
}

// Draw returns the SVG of a node and all below it.
func Draw(root *core.Node, options Options) ([]byte, error) {
	d := &drawer{Options: options, plans: new(plans)}
	if options.Interactive {
		d.plans = &interactivePlans
	}
	d.findArrows(root)
	all := d.layOut(root)
	if d.err != nil {
		return nil, fmt.Errorf("laying out the diagram: %w", d.err)
	}
	width, height := all.width+2*margin, all.height+2*margin
	d.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%v" height="%v" viewBox="0 0 %v %v" font-family="Inter, Helvetica, Arial, sans-serif">`,
		width, height, width, height)
	if !d.Interactive {
		d.printf(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	}
	all.draw(margin, margin)
	d.printf("</svg>")
	return d.out.Bytes(), nil
}

// printf writes a line, with strings escaped and numbers rounded.
func (d *drawer) printf(format string, args ...any) {
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			args[i] = html.EscapeString(arg)
		case float64:
			args[i] = number(arg)
		}
	}
	fmt.Fprintf(&d.out, format+"\n", args...)
}

func number(x float64) string { return strconv.FormatFloat(math.Round(x*10)/10, 'g', 10, 64) }

// children returns the children that n shows unless it is folded.
func (d *drawer) children(n *core.Node) []*core.Node {
	return slices.DeleteFunc(outline.Children(n), func(child *core.Node) bool {
		return d.Interactive && child.Category == core.CategoryScore
	})
}

func (d *drawer) layOut(n *core.Node) block {
	children := d.children(n)
	card := d.newCard(n, len(children) > 0)
	if d.Folded[n.Index] || len(children) == 0 {
		return card.alone()
	}
	if outline.IsFrame(n) {
		return d.frame(card, children)
	}
	return d.tree(card, children)
}

// tree puts a card to the left of its children, level with their middle.
func (d *drawer) tree(c card, children []*core.Node) block {
	blocks := d.layOutAll(children)
	column, anchors := stack(blocks)
	middle := (anchors[0] + anchors[len(anchors)-1]) / 2
	shift := max(0, c.height/2-middle)
	own := c.alone()
	return block{
		width:  c.width + columnGap + column.width,
		height: shift + max(column.height, middle+c.height/2),
		anchor: shift + middle,
		draw: func(x, y float64) {
			y += shift
			for i, anchor := range anchors {
				d.branch(children[i], x+c.width, y+middle, y+anchor)
			}
			own.draw(x, y+middle-c.height/2)
			column.draw(x+c.width+columnGap, y)
		},
	}
}

// branch draws the line to a child, with rounded corners.
func (d *drawer) branch(child *core.Node, x, from, to float64) {
	const trunk = columnGap * 0.6
	radius := min(5, math.Abs(to-from)/2)
	turn := math.Copysign(radius, to-from)
	d.printf(`<path class="branch" data-node="%d" fill="none" stroke="%s" d="M%v %vh%vq%v 0 %v %vV%vq0 %v %v %vH%v"/>`,
		child.Index, lineColor, x, from, trunk-radius, radius, radius, turn, to-turn, turn, radius, turn, x+columnGap)
}

// frame stretches a card around what its node runs, and the states below that.
func (d *drawer) frame(c card, children []*core.Node) block {
	var places, others []*core.Node
	for _, child := range children {
		if outline.IsPlace(child) {
			places = append(places, child)
		} else {
			others = append(others, child)
		}
	}
	blocks := d.layOutAll(others)
	if len(places) > 0 {
		blocks = append(blocks, d.arrange(c.node, places))
	}
	inside, _ := stack(blocks)
	width, height := max(c.width, inside.width+2*padding), c.height+inside.height+padding+2
	return block{width, height, c.height / 2, func(x, y float64) {
		c.draw(x, y, width, height)
		inside.draw(x+padding, y+c.height+2)
	}}
}

func (d *drawer) layOutAll(nodes []*core.Node) []block {
	blocks := make([]block, len(nodes))
	for i, n := range nodes {
		blocks[i] = d.layOut(n)
	}
	return blocks
}

// stack puts blocks below each other, and returns their anchors in the result.
func stack(blocks []block) (all block, anchors []float64) {
	for _, b := range blocks {
		anchors = append(anchors, all.height+b.anchor)
		all.width, all.height = max(all.width, b.width), all.height+b.height+rowGap
	}
	all.height -= rowGap
	all.draw = func(x, y float64) {
		for i, b := range blocks {
			b.draw(x, y+anchors[i]-b.anchor)
		}
	}
	return all, anchors
}
