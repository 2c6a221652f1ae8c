package identity

import (
	"cmp"
	"slices"
)

// matchTrees matches the nodes of an old brain, the root first, with those of an edited one.
func matchTrees(olds, news []*outline) {
	olds[0].match, news[0].match = news[0], olds[0]
	matchScope(olds[0])
	// A node that has moved below another named node is a new node, but would repeat the same action.
	forEachGroup(olds, news, getContent, markMovedCopies)
}

// matchScope matches the descendants of old and of its match, which are named nodes or the roots.
// It applies the rules from strongest to weakest, and leaves ambiguous nodes unmatched.
func matchScope(old *outline) {
	olds, news := old.appendScope(nil), old.match.appendScope(nil)
	forEachGroup(olds, news, func(o *outline) (uint64, bool) { return o.label, o.isNamed }, pairUnique)
	matchParents(olds)
	forEachGroup(olds, news, getContent, func(olds, news []*outline) {
		// A node that appears to have a new parent may instead be a node with edited settings.
		if parent := olds[0].parent.match; parent == nil || parent == news[0].parent {
			pairUnique(olds, news)
		}
	})
	matchParents(olds)
	matchChildren(old)
	matchDescendants(olds)
	forEachGroup(olds, news, getContent, pairUnique)
	matchDescendants(olds)
	forEachGroup(olds, news, getContent, markMovedCopies)
	for _, o := range olds {
		if o.isNamed && o.match != nil && len(o.children) > 0 {
			matchScope(o)
		}
	}
}

func matchDescendants(scope []*outline) {
	for _, o := range scope {
		if !o.isNamed && o.match != nil {
			matchChildren(o)
		}
	}
}

// matchParents matches two unnamed nodes if the majority of each one's matched children match
// children of the other.
func matchParents(scope []*outline) {
	for _, o := range slices.Backward(scope) {
		if o.isNamed || o.match != nil {
			continue
		}
		votes := map[*outline]int{}
		for _, child := range o.children {
			if child.match != nil {
				votes[child.match.parent]++
			}
		}
		for other, voteCount := range votes { // at most one has a majority
			if 2*voteCount > max(o.matchedChildCount, other.matchedChildCount) {
				pair(o, other)
			}
		}
	}
}

// neighbors are the nearest matched siblings before and after a node, as nodes of the new brain.
type neighbors struct{ previous, next *outline }

// siblingRule pairs the siblings that have the same key and neighbors.
type siblingRule struct {
	getKey func(*outline) (uint64, bool)
	pair   func(olds, news []*outline)
}

var siblingRules = []siblingRule{
	{getContent, pairInOrder},
	{func(o *outline) (uint64, bool) { return o.structure, true }, pairInOrder},
	{func(o *outline) (uint64, bool) { return o.label, true }, func(olds, news []*outline) {
		if len(olds) == 1 && len(news) == 1 && olds[0].isRelated(news[0]) {
			pair(olds[0], news[0])
		}
	}},
}

// maxRounds bounds the iterations in which new matches serve as neighbors, which keeps the time
// linear in the number of siblings.
const maxRounds = 3

// matchChildren matches the remaining children of old with those of its match.
func matchChildren(old *outline) {
	olds, news := old.children, old.match.children
	if old.content == old.match.content {
		pairInOrder(olds, news)
	}
	forEachGroup(olds, news, getContent, pairUnique)
	contexts := []func(neighbors) neighbors{
		func(n neighbors) neighbors { return n },
		func(n neighbors) neighbors { return neighbors{previous: n.previous} },
		func(n neighbors) neighbors { return neighbors{next: n.next} },
	}
	if old.match.isUnordered {
		contexts = append(contexts, func(neighbors) neighbors { return neighbors{} })
	}
	type contextKey struct {
		neighbors
		hash uint64
	}
	for range maxRounds {
		for _, rule := range siblingRules {
			for _, narrow := range contexts {
				if !slices.ContainsFunc(olds, isUnmatched) || !slices.ContainsFunc(news, isUnmatched) {
					return
				}
				around := findNeighbors(old)
				forEachGroup(olds, news, func(o *outline) (contextKey, bool) {
					hash, ok := rule.getKey(o)
					return contextKey{narrow(around[o]), hash}, ok
				}, rule.pair)
			}
		}
	}
}

// findNeighbors returns the neighbors of the unmatched children of old and of its match.
func findNeighbors(old *outline) map[*outline]neighbors {
	around := map[*outline]neighbors{}
	for _, parent := range []*outline{old, old.match} {
		var previous *outline
		start := 0 // of the children that have no next neighbor yet
		for i, child := range parent.children {
			switch {
			case child.match == nil:
				around[child] = neighbors{previous: previous}
			case child.match.parent == parent.match:
				next := child
				if parent == old {
					next = child.match
				}
				for _, earlier := range parent.children[start:i] {
					around[earlier] = neighbors{previous, next}
				}
				previous, start = next, i+1
			}
		}
	}
	return around
}

func isUnmatched(o *outline) bool { return o.match == nil }

func getContent(o *outline) (uint64, bool) { return o.content, true }

// forEachGroup groups the unmatched outlines that have a key, and visits each
// group that has both old and new ones.
func forEachGroup[K comparable](olds, news []*outline, getKey func(*outline) (K, bool), visit func(olds, news []*outline)) {
	var groups [][2][]*outline
	indexes := map[K]int{}
	for side, outlines := range [][]*outline{olds, news} {
		for _, o := range outlines {
			key, ok := getKey(o)
			if !ok || o.match != nil {
				continue
			}
			index, known := indexes[key]
			if !known {
				index, indexes[key], groups = len(groups), len(groups), append(groups, [2][]*outline{})
			}
			groups[index][side] = append(groups[index][side], o)
		}
	}
	for _, group := range groups {
		if len(group[0]) > 0 && len(group[1]) > 0 {
			visit(group[0], group[1])
		}
	}
}

func pair(old, edited *outline) {
	if old.match == nil && edited.match == nil && old.label == edited.label {
		old.match, edited.match = edited, old
		old.parent.matchedChildCount++
		edited.parent.matchedChildCount++
	}
}

func pairUnique(olds, news []*outline) {
	if len(olds) == 1 && len(news) == 1 {
		pair(olds[0], news[0])
	}
}

// pairInOrder pairs two lists by index if they are equal except for the settings of at most one element.
func pairInOrder(olds, news []*outline) {
	differenceCount := 0
	if slices.EqualFunc(olds, news, func(old, edited *outline) bool {
		if old.content != edited.content {
			differenceCount++
		}
		return differenceCount <= 1
	}) {
		for i, old := range olds {
			pair(old, news[i])
		}
	}
}

// markMovedCopies records that a set of equal nodes has moved, without matching them individually.
func markMovedCopies(olds, news []*outline) {
	if len(olds) == len(news) {
		for i, old := range olds {
			old.movedCopy = cmp.Or(old.movedCopy, news[i])
		}
	}
}
