package structure

import (
	"encoding/binary"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/outline"
)

// item is a node of one of the two brains that are compared. Its id is of no use
// for that, since it changes when a node above is named or a twin is inserted.
type item struct {
	*core.Node
	parent   *item
	children []*item
	// partner is the same node in the other brain, if it has been found.
	partner  *item
	position int // among its siblings, from 0
	size     int // of the subtree
	// owner is the position, from 1, of the parent's transition whose actions this holds, if any.
	owner int

	// Equal numbers stand for equal things, in both brains.
	label    int // kind and name
	settings int // label and parameters
	causes   int // triggers and guards
	subtree  int // all of that, here and below, and the names of the targets
	// role says whether it is a state, and whether it can hold states.
	role [2]bool
	// spare is set if its siblings have its subtree more often than the other brain's do.
	spare bool
	// first and last are the labels of the outermost leaves below.
	first, last int
}

// index is a brain prepared for comparing.
type index struct {
	// top is an item without a node, whose child is the root.
	top    *item
	items  []*item // parents first
	byNode map[*core.Node]*item
}

func newIndex(root *core.Node, numbers numbering) *index {
	x := &index{top: &item{}, byNode: map[*core.Node]*item{}}
	x.add(root, x.top, numbers)
	return x
}

func (x *index) add(n *core.Node, parent *item, numbers numbering) *item {
	it := &item{Node: n, parent: parent, position: len(parent.children), size: 1, label: numbers.label(n), settings: numbers.settings(n)}
	it.role = [2]bool{outline.IsPlace(n), outline.IsFrame(n)}
	x.items, x.byNode[n], parent.children = append(x.items, it), it, append(parent.children, it)

	var causes []int
	contents := []int{it.settings, len(n.Transitions)}
	for _, t := range n.Transitions {
		causes = append(causes, numbers.cause(t))
		contents = append(contents, len(t.Targets))
		for _, target := range t.Targets {
			contents = append(contents, numbers.label(target))
		}
	}
	owners := indexActions(n)
	for _, node := range outline.Children(n) {
		child := x.add(node, it, numbers)
		if child.owner = owners[node]; child.owner != 0 {
			child.subtree = numbers.list(child.subtree, causes[child.owner-1])
		}
		it.size, contents = it.size+child.size, append(contents, child.subtree)
	}
	it.causes = numbers.list(causes...)
	it.subtree = numbers.list(append(contents, it.causes)...)
	if it.first, it.last = it.label, it.label; it.children != nil {
		it.first, it.last = it.children[0].first, it.children[len(it.children)-1].last
	}
	return it
}

// isInside reports whether the item lies inside its parent, with no edge between them.
func (it *item) isInside() bool { return it.parent.Node != nil && outline.IsPlace(it.Node) }

// hasBranch reports whether an edge leads from the item's parent to it.
func (it *item) hasBranch() bool { return it.parent.Node != nil && !outline.IsPlace(it.Node) }

// paramsOf leaves out the sentence with which a catalog words a node in diagrams.
func paramsOf(n *core.Node) []core.Param {
	return slices.DeleteFunc(slices.Clone(n.Params), func(p core.Param) bool { return p.Role == core.RoleSentence })
}

// numbering gives each different thing a number. Unlike hashes, these never collide.
type numbering map[string]int

func (numbers numbering) text(s string) int {
	number, known := numbers[s]
	if !known {
		number = len(numbers) + 1
		numbers[s] = number
	}
	return number
}

func (numbers numbering) list(values ...int) int {
	encoded := make([]byte, 0, 32)
	for _, value := range values {
		encoded = binary.AppendUvarint(encoded, uint64(value))
	}
	return numbers.text(string(encoded))
}

func (numbers numbering) label(n *core.Node) int {
	return numbers.list(numbers.text(n.Kind), numbers.text(n.Name))
}

func (numbers numbering) settings(n *core.Node) int {
	values := []int{numbers.label(n)}
	for _, p := range paramsOf(n) {
		values = append(values, numbers.text(p.Name), numbers.text(p.Value))
	}
	return numbers.list(values...)
}

// cause numbers a transition's trigger, with its guard and all that is in that.
func (numbers numbering) cause(t core.Transition) int {
	values := []int{numbers.text(t.Trigger)}
	if t.Guard != nil {
		for n := range t.Guard.All() {
			values = append(values, numbers.settings(n), len(n.Children))
		}
	}
	return numbers.list(values...)
}
