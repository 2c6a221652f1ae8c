package btcpp

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/suggest"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/internal/markup"
	"github.com/wits-go/wits/load/internal/spelling"
)

// typeOf returns the type of a node: <Foo/> and <Action ID="Foo"/> are the same.
func typeOf(e *markup.Element) string {
	switch e.Name {
	case "Action", "Condition", "Control", "Decorator":
		return e.Value("ID")
	}
	return e.Name
}

// catalogNodes returns the entries that an XML file can use as nodes.
func catalogNodes(catalog *load.Catalog[ext.Value]) []load.Entry {
	return slices.DeleteFunc(catalog.Entries(), func(e load.Entry) bool { return e.BuiltIn || categories[e.Role] == "" })
}

// categories has the element that stands for each role of a node.
var categories = map[load.Role]string{
	load.ActionRole: "Action", load.GoalRole: "Action", load.ConditionRole: "Condition",
	load.DecoratorRole: "Decorator", load.CompositeRole: "Control",
}

// spellings returns the names of the catalog's nodes by their folded names. Of two
// that fold alike, the first keeps the spelling.
func spellings(catalog *load.Catalog[ext.Value]) map[string]string {
	all := map[string]string{}
	for _, e := range slices.Backward(catalogNodes(catalog)) {
		all[spelling.Folded(modelName(e.Name))] = e.Name
	}
	return all
}

// kindOf turns a type such as "ReactiveSequence" into "reactive sequence".
func kindOf(name string) string {
	var kind strings.Builder
	for i, c := range name {
		if i > 0 && unicode.IsUpper(c) {
			kind.WriteByte(' ')
		}
		kind.WriteRune(unicode.ToLower(c))
	}
	return kind.String()
}

// unknown reports a name, with a format that takes it and a "did you mean".
func (d *document) unknown(offset int, format, name string, known func() []string) {
	if !d.wouldReport(offset) {
		return
	}
	d.errorAt(offset, format, name, suggest.Hint(name, known()))
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
