package identity

import (
	"math"
	"slices"
)

// markUnreached sets reordered, by index, for each old node that has moved into a
// composite in which it follows children that have not run, such as a new guard.
func markUnreached(olds, news []*outline, reordered []bool) {
	// sources has, for each new node, the old parent of all its earlier siblings, if they share one.
	sources := make([]*outline, len(news))
	for _, parent := range news {
		for i := 1; i < len(parent.children); i++ {
			previous := parent.children[i-1]
			if previous.match == nil || i > 1 && previous.match.parent != sources[previous.index] {
				break
			}
			sources[parent.children[i].index] = previous.match.parent
		}
	}
	for _, o := range olds[1:] {
		for child := o.match; child != nil && !child.parent.match.contains(o); child = child.parent {
			if parent := child.parent; !parent.isUnordered && child != parent.children[0] && !sources[child.index].contains(o) {
				reordered[o.index] = true
			}
		}
	}
}

// span is the range of preorder indexes, in the new brain, of the leaves of an old subtree.
type span struct{ low, high int }

var emptySpan = span{math.MaxInt, -1}

func (s span) join(other span) span { return span{min(s.low, other.low), max(s.high, other.high)} }

// markReordered sets reordered, by index, for each node below o whose order
// relative to a sibling has changed, so that continuing in it would repeat or skip
// that sibling. It returns o's span.
func markReordered(o *outline, reordered []bool) span {
	spans, total := make([]span, len(o.children)), emptySpan
	isOrdered := o.match == nil || !o.match.isUnordered
	for i, child := range o.children {
		spans[i] = markReordered(child, reordered)
		reordered[child.index] = reordered[child.index] || isOrdered && total.high > spans[i].low
		total = total.join(spans[i])
	}
	later, hasReordered := emptySpan, false
	for i, child := range slices.Backward(o.children) {
		reordered[child.index] = reordered[child.index] || isOrdered && later.low < spans[i].high
		later, hasReordered = later.join(spans[i]), hasReordered || reordered[child.index]
	}
	// Restarting o is insufficient if the sibling has moved out of it.
	reordered[o.index] = hasReordered && (o.match == nil || total.low < o.match.preorder || total.high >= o.match.end)
	for _, counterpart := range []*outline{o.match, o.movedCopy} {
		if total == emptySpan && counterpart != nil {
			total = span{counterpart.preorder, counterpart.preorder}
		}
	}
	return total
}
