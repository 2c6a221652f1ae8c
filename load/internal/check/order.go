package check

import (
	"path"
	"strings"

	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

func isJSON(name string) bool { return strings.EqualFold(path.Ext(name), ".json") }

// isListForm reports whether v is a mapping that the file gives as a list.
func (v *Value) isListForm() bool {
	return v.Kind == syntax.Mapping && v.Syntax != nil && v.Syntax.Kind == syntax.Sequence
}

// isUnordered reports whether v is a JSON object with several keys, whose order tools may change.
func (v *Value) isUnordered() bool {
	return v != nil && v.Kind == syntax.Mapping && len(v.Items) > 2 && !v.isListForm() && isJSON(v.Source.File)
}

// warnOfKeyOrder warns if mapping is a JSON object. The caller has found that the order of its entries decides effect.
func (d *Diagnostics) warnOfKeyOrder(mapping *Value, effect string) {
	if mapping.isUnordered() {
		d.Warnf(mapping.Source, "the order of this object's keys decides %s, and JSON tools may sort them; write a list: [{%q: ...}, {%q: ...}]",
			effect, mapping.Items[0].Text, mapping.Items[2].Text)
	}
}

// checkKeyOrder warns if behavior depends on the key order of a JSON object, as its parameter declares.
func (s Scope) checkKeyOrder(a *Argument) {
	switch p := a.Param; {
	case p.OrderDecides == "" || !a.Value.isUnordered() || s.node.FindArgument(p.OrderOverride) != nil:
	case p.KeyKind == registry.KindEventPatterns && !mayOverlap(a.Value):
	case p.KeyKind == registry.KindDelay && !mayCoincide(a.Value):
	default:
		s.warnOfKeyOrder(a.Value, p.OrderDecides)
	}
}

// mayOverlap reports whether one event may match two of the keys of a state's "on".
func mayOverlap(transitions *Value) bool {
	seen := map[string]bool{}
	for events := range transitions.Entries() {
		for name := range strings.SplitSeq(events.Text, ",") {
			if name = strings.TrimSpace(name); seen[name] || strings.HasSuffix(name, "*") {
				return true
			}
			seen[name] = true
		}
	}
	return false
}

// mayCoincide reports whether two of the keys of a state's "after" may be the same duration.
func mayCoincide(transitions *Value) bool {
	seen := map[any]bool{}
	for delay := range transitions.Entries() {
		literal, err := expression.Duration.Parse(delay.Text)
		if err != nil || seen[literal.Value()] {
			return true
		}
		seen[literal.Value()] = true
	}
	return false
}
