package btcpp

import (
	"slices"
	"strings"

	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/internal/markup"
)

// So many bytes of attributes count as one more node. A script's count fourfold.
const bytesPerNode, scriptWeight = 64, 4

// link finds the subtrees that all trees use, and rejects cycles and a project
// that is too large, before any tree is expanded.
func (p *project) link(catalog *load.Catalog[ext.Value]) {
	p.spellings, p.callees = spellings(catalog), map[*markup.Element]*tree{}
	total := 0
	for _, name := range p.order {
		t := p.trees[name]
		if total += p.measure(t, nil); total > load.MaxNodes && !p.isOverLimit {
			t.unit.Errorf(t.Source, "more than %d nodes, counting each tree by itself and each use of it as a subtree", load.MaxNodes)
			p.isOverLimit = true
		}
	}
}

// measure returns the size of a tree with its subtrees, or just past the limit.
func (p *project) measure(t *tree, callers []string) int {
	if len(callers) > load.MaxDepth && !p.isOverLimit {
		t.unit.Errorf(t.Source, "subtrees are nested more than %d deep", load.MaxDepth)
		p.isOverLimit = true
	}
	if t.size > 0 || p.isOverLimit {
		return t.size
	}
	t.measuring, callers = true, append(callers, t.name)
	size := 0
	for e := range t.All() {
		size += weight(e)
		switch callee := p.callee(t, e); {
		case callee == nil || e == t.Element:
		case !callee.measuring:
			p.callees[e] = callee
			size += p.measure(callee, callers) + p.modelSizes[callee.name]
		case isSubtree(e):
			cycle := strings.Join(callers[slices.Index(callers, callee.name):], " → ")
			t.doc.errorAt(e.Offset, "cyclic subtree reference: %s → %s", cycle, callee.name)
		}
		size = min(size, load.MaxNodes+1)
	}
	t.measuring, t.size = false, size
	return size
}

func isSubtree(e *markup.Element) bool { return e.Name == "SubTree" || e.Name == "SubTreePlus" }

// callee returns the tree that a node of t stands for, or nil. As in version 3, a
// tree's name is also a type of node, unless something else has that name.
func (p *project) callee(t *tree, e *markup.Element) *tree {
	if isSubtree(e) {
		return p.trees[e.Value("ID")]
	}
	name := typeOf(e)
	if p.trees[name] == nil {
		return nil
	}
	registered, isRegistered := t.unit.Catalog().Node(name)
	_, isBuiltIn := builtins()[name]
	if model := p.models[name]; isRegistered && !registered.BuiltIn || isBuiltIn || model != nil && model.Name != "SubTree" {
		return nil
	}
	return p.trees[name]
}

// weight is how many nodes an element counts as.
func weight(e *markup.Element) int {
	size := len(e.Name)
	for _, a := range e.Attributes {
		size += len(a.Name) + len(a.Value)
		if a.Name == "code" || a.Name == "if" || slices.Contains(scriptAttributes, a.Name) {
			size += (scriptWeight - 1) * len(a.Value)
		}
	}
	return 1 + len(e.Attributes)/8 + size/bytesPerNode
}
