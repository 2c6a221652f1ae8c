package syntax

// validator links parents and aliases, and checks keys, tags and limits.
type validator struct {
	*parseState
	anchors map[string]*anchor
}

type anchor struct {
	node      *Node // nil while its children are being validated
	itemCount int
}

// bytesPerItem is the length of YAML scalar text that counts as one item, since aliases can multiply it.
const bytesPerItem = 64

func (p *parseState) validateTree(root *Node) {
	(&validator{p, map[string]*anchor{}}).validate(root, 0)
}

func (v *validator) validate(n *Node, depth int) {
	if n.Anchor.End > 0 {
		defined, initialCount := &anchor{}, v.itemCount
		v.anchors[v.Text[n.Anchor.Start+1:n.Anchor.End]] = defined
		defer func() { *defined = anchor{n, v.itemCount - initialCount} }()
	}
	if n.Tag.End > 0 {
		v.report(n.Tag, Malformed, `YAML takes "!" for a tag; write "not", or put the expression in quotes`)
	}
	switch {
	case n.Kind == Alias:
		v.resolveAlias(n)
	case n.Kind == Scalar && !v.isJSON:
		v.countItems(n.Start, len(n.Value)/bytesPerItem, 0)
	case n.Kind == Sequence && len(n.Children) > 0:
		v.countItems(n.Start, len(n.Children), depth)
	case n.Kind == Mapping && len(n.Children) > 0:
		v.countItems(n.Start, len(n.Children)/2, depth)
	}
	for _, child := range n.Children {
		if v.stopped {
			return
		}
		child.Parent = n
		v.validate(child, depth+1)
	}
	if n.Kind == Mapping {
		v.validateKeys(n)
	}
}

func (v *validator) resolveAlias(n *Node) {
	switch defined := v.anchors[n.Value]; {
	case defined == nil:
		v.report(n.Range, Malformed, "unknown anchor: the alias *%s has no &%[1]s before it", n.Value)
	case defined.node == nil:
		v.report(n.Range, Malformed, "the alias *%s is inside what it stands for", n.Value)
	default:
		n.Target = defined.node
		v.countItems(n.Start, defined.itemCount, 0)
	}
}

func (v *validator) validateKeys(mapping *Node) {
	firstKeys := make(map[string]*Node, min(len(mapping.Children)/2, 8))
	for key := range mapping.Entries() {
		switch name := key.Resolve(); {
		case name.Kind == Alias: // resolveAlias has reported it
		case name.Kind != Scalar:
			v.report(key.Range, EntryIgnored, "a key must be a name, not %s", [...]string{Null: "nothing", Sequence: "a list", Mapping: "a mapping"}[name.Kind])
		case firstKeys[name.Value] != nil:
			v.report(key.Range, EntryIgnored, "%q is here twice; the first is on line %d", name.Value, v.findLine(firstKeys[name.Value].Start))
		case name.Value == "<<" && name.Style == Plain:
			v.report(key.Range, EntryIgnored, "merging with << is not supported; use a named behavior with parameters")
		default:
			firstKeys[name.Value] = key
			continue
		}
		key.ignored = true
	}
}
