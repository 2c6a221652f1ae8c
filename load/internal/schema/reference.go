package schema

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
)

// WriteReference writes a Markdown page on all that the files for c can name, by category.
func WriteReference(c *registry.Catalog, w io.Writer) error {
	var categories []string
	entries := map[string][]*registry.Definition{}
	add := func(category string, e *registry.Definition) {
		if entries[category] == nil {
			categories = append(categories, category)
		}
		entries[category] = append(entries[category], e)
	}
	for _, e := range c.Definitions {
		add(cmp.Or(e.Category, "The game's "+string(e.Role)+"s"), e)
	}
	for _, part := range registry.Parts {
		add("Parts of files and nodes", part)
	}
	var page strings.Builder
	page.WriteString("# Node reference\n\nThis page is generated from the catalog. A node's first parameter is written right after its name,\n" +
		"and the others beside that. Every node can also be given a `name`.\n\n" + listFormReference)
	for _, category := range categories {
		fmt.Fprintf(&page, "\n## %s\n", category)
		for _, e := range entries[category] {
			writeEntry(&page, e)
		}
	}
	page.WriteString(expressionsReference)
	_, err := io.WriteString(w, page.String())
	return err
}

const listFormReference = "A parameter that takes a mapping also takes its list form, `[{a: 1}, {b: 2}]` for `{a: 1, b: 2}`, which keeps its\n" +
	"order when a tool sorts keys.\n"

const expressionsReference = `
## Expressions

A value is a literal, a key, a constant, a sense, a condition, or an expression of those. A sense with
a parameter is called, as in "distance to(target)". While an event is being handled (in a transition, and in
the exit and entry hooks that it runs), its name stands for its payload: "hit > 5". A tick has no current event, so
keep a payload in a key to use it there.

The operators are + - * / % **, the comparisons, and, or, not, in, c ? a : b, a ?? b (b while a has no value)
and v.x. The functions are min, max, clamp, abs, floor, ceil, round, sqrt, int, seconds, vector, distance, len,
is set, now, delta and random.
`

func writeEntry(page *strings.Builder, e *registry.Definition) {
	fmt.Fprintf(page, "\n### %s\n", e.Name)
	about := e.Sentence
	if !e.BuiltIn {
		about = strings.TrimSpace(fmt.Sprintf("*%s* %s", strings.TrimSuffix(string(e.Role)+", "+e.Type.String(), ", "), about))
	}
	fmt.Fprintf(page, "\n%s\n", about)
	if len(e.Params) > 0 {
		page.WriteString("\n| Parameter | Takes | Default | Meaning |\n|---|---|---|---|\n")
	}
	escape := strings.NewReplacer("|", `\|`, "\n", " ", "*", `\*`).Replace
	for _, p := range e.Parameters {
		defaultText := "required"
		if p.Default != nil {
			defaultText = p.Default.String()
		} else if p.Optional {
			defaultText = ""
		}
		fmt.Fprintf(page, "| `%s` | %s | %s | %s |\n", p.Name, escape(describeForm(p)), escape(defaultText), escape(p.Help))
	}
}

// describeForm says in a few words what a file gives for the parameter.
func describeForm(p *registry.Param) string {
	one := string(p.Form)
	switch typed := p.Type != (expression.Type{}); {
	case p.Form == registry.FormChoice:
		one = strings.Join(p.Choices, ", ")
	case p.Form == registry.Input && p.Type == expression.Boolean:
		one = "condition"
	case p.Form == registry.Input && typed:
		one = p.Type.String()
	case p.Form == registry.Fixed && typed:
		one = "fixed " + p.Type.String()
	case p.Form == registry.Output && typed:
		one = p.Type.String() + " key"
	}
	return [...]string{registry.Single: "", registry.List: "one or more: ", registry.Mapping: "mapping to: ", registry.MappingToLists: "mapping to one or more: "}[p.Shape] + one
}
