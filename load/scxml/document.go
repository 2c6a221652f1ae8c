package scxml

import (
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/internal/markup"
)

const (
	scxmlNamespace = "http://www.w3.org/2005/07/scxml"
	// In layoutNamespace, Qt Creator's editor keeps positions and colors.
	layoutNamespace = "http://www.qt.io/2015/02/scxml-ext"
	// action stands, in a rule, for the elements of other namespaces.
	action = ":"
)

// rule says what an element may and must have.
type rule struct {
	attributes, children []string
	// required is how many of the first attributes it must have.
	required int
}

func newRule(required int, attributes, children string) rule {
	return rule{strings.Fields(attributes), strings.Fields(children), required}
}

const executable = "raise send cancel if assign log " + action

var rules = map[string]rule{
	"scxml":      newRule(0, "name initial version datamodel binding", "state parallel final initial transition datamodel"),
	"state":      newRule(0, "id initial", "state parallel final initial history transition onentry onexit datamodel"),
	"parallel":   newRule(0, "id", "state parallel history transition onentry onexit datamodel"),
	"final":      newRule(0, "id", "onentry onexit"),
	"initial":    newRule(0, "id", "transition"),
	"history":    newRule(0, "id type", "transition"),
	"transition": newRule(0, "event cond target type", executable),
	"onentry":    newRule(0, "", executable),
	"onexit":     newRule(0, "", executable),
	"datamodel":  newRule(0, "", "data"),
	"data":       newRule(1, "id expr", ""),
	"raise":      newRule(1, "event", ""),
	"send":       newRule(1, "event id delay delayexpr target type", ""),
	"cancel":     newRule(1, "sendid", ""),
	"if":         newRule(1, "cond", executable+" elseif else"),
	"elseif":     newRule(1, "cond", ""),
	"else":       {},
	"assign":     newRule(2, "location expr", ""),
	"log":        newRule(0, "label expr", ""),
}

// What SCXML has beyond the rules.
var (
	unsupportedElements   = strings.Fields("script invoke finalize foreach donedata content param")
	unsupportedAttributes = strings.Fields("src eventexpr targetexpr typeexpr idlocation namelist sendidexpr")
)

// document checks the elements of a file, and reports its errors.
type document struct {
	*markup.File
	// namespaces has, for each prefix, the declarations in force, innermost last.
	namespaces map[string][]string
	// states has the states and histories by id, and ids those in order.
	states map[string]*markup.Element
	ids    []string
	// anonymous counts the states that have no id.
	anonymous int
	// current is the position of the element that is being read.
	current core.Source
}

// enter counts an element against the load's limits. If it returns true, read the
// element and call Leave.
func (d *document) enter(e *markup.Element) bool {
	if d.current = e.Source; d.Enter(e.Source) {
		return true
	}
	d.ErrorCount++
	return false
}

// accept reports what breaks the rules, and removes such elements. Those of SCXML
// lose their prefixes, and the others get the prefix ":". It returns false if the
// document is no chart.
func (d *document) accept(root *markup.Element) bool {
	defer d.resolve(root)()
	if root.Name != "scxml" {
		d.ErrorAt(root.Offset, "the first element is <%s>; in SCXML it is <scxml>, in the namespace %s", written(root), scxmlNamespace)
		return false
	}
	d.check(root)
	d.choice(root, "version", "1.0")
	d.choice(root, "datamodel", "ecmascript", "null")
	d.choice(root, "binding", "early")
	return true
}

// resolve renames an element as accept says, to "" if it is an editor's layout. Its
// declarations are in force until the result is called.
func (d *document) resolve(e *markup.Element) (leave func()) {
	var declared []string
	e.Attributes = slices.DeleteFunc(e.Attributes, func(a markup.Attribute) bool {
		first, prefix, qualified := strings.Cut(a.Name, ":")
		if first == "xmlns" {
			declared, d.namespaces[prefix] = append(declared, prefix), append(d.namespaces[prefix], a.Value)
		}
		return first == "xmlns" || qualified
	})
	prefix, name, qualified := strings.Cut(e.Name, ":")
	if !qualified {
		prefix, name = "", e.Name
	}
	namespace := ""
	if known := d.namespaces[prefix]; len(known) > 0 {
		namespace = known[len(known)-1]
	}
	switch {
	case namespace == layoutNamespace:
		e.Name = ""
	case namespace == scxmlNamespace || namespace == "" && !qualified:
		e.Name = name
	default:
		e.Name = action + e.Name
	}
	return func() {
		for _, prefix := range declared {
			d.namespaces[prefix] = d.namespaces[prefix][:len(d.namespaces[prefix])-1]
		}
	}
}

func isAction(e *markup.Element) bool { return strings.HasPrefix(e.Name, action) }

func written(e *markup.Element) string { return strings.TrimPrefix(e.Name, action) }

// check reports whether an element has the attributes that it needs.
func (d *document) check(e *markup.Element) (complete bool) {
	r, before := rules[e.Name], d.ErrorCount
	for _, a := range e.Attributes {
		switch {
		case isAction(e) || slices.Contains(r.attributes, a.Name):
		case slices.Contains(unsupportedAttributes, a.Name):
			d.ErrorAt(a.Offset, "the attribute %q of <%s> is not supported", a.Name, e.Name)
		default:
			d.ErrorAt(a.Offset, "<%s> has no attribute %q%s", e.Name, a.Name, d.Hint(a.Name, r.attributes))
		}
	}
	if e.Text != 0 {
		d.ErrorAt(e.Text, "text inside <%s> is not supported", written(e))
	}
	missing := slices.IndexFunc(r.attributes[:r.required], func(name string) bool { return strings.TrimSpace(e.Value(name)) == "" })
	if missing >= 0 && d.ErrorCount == before {
		d.ErrorAt(e.Offset, "<%s> needs the attribute %q", e.Name, r.attributes[missing])
	}
	e.Children = slices.DeleteFunc(e.Children, func(child *markup.Element) bool { return !d.checkChild(e, child) })
	return missing < 0
}

// checkChild reports whether to keep an element.
func (d *document) checkChild(parent, e *markup.Element) bool {
	defer d.resolve(e)()
	allowed := rules[parent.Name].children
	switch _, known := rules[e.Name]; {
	case e.Name == "":
	case slices.Contains(allowed, e.Name) || isAction(e) && slices.Contains(allowed, action):
		return d.check(e)
	case slices.Contains(unsupportedElements, e.Name):
		d.ErrorAt(e.Offset, "<%s> is not supported", e.Name)
	case known || isAction(e):
		d.ErrorAt(e.Offset, "<%s> cannot be inside <%s>", written(e), written(parent))
	default:
		d.ErrorAt(e.Offset, "unknown element <%s>%s", e.Name, d.Hint(e.Name, allowed))
	}
	return false
}

// choice returns the value of an attribute, which must be one of those given, or "".
func (d *document) choice(e *markup.Element, name string, values ...string) string {
	value := e.Value(name)
	if value != "" && !slices.Contains(values, value) {
		d.ErrorAt(e.Get(name).Offset, `%s=%q is not supported; it can be "%s"`, name, value, strings.Join(values, `" or "`))
	}
	return value
}

// word returns the value of an attribute that holds one name, or "".
func (d *document) word(e *markup.Element, name string) string {
	word := strings.TrimSpace(e.Value(name))
	if strings.ContainsAny(word, " \t\n") {
		d.ErrorAt(e.Get(name).Offset, "the %s %q has a space in it", name, word)
	}
	return word
}
