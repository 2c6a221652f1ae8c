package schema

import (
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
)

// object is a piece of a JSON Schema.
type object = map[string]any

// WriteJSONSchema writes a JSON Schema (draft 7) of the brain files for c.
func WriteJSONSchema(c *registry.Catalog, w io.Writer) error {
	scalar := object{"type": []string{"string", "number", "boolean"}}
	defs := object{
		string(registry.FormName):  scalar,
		string(registry.FormEvent): withExamples(scalar, sortedKeys(c.Events)),
		string(registry.Input):     anyOf(withExamples(scalar, sortedKeys(c.Values)), arrayOf(ref(registry.Input))),
		"condition":                anyOf(ref(registry.Input), ref(registry.OneNode)),
		string(registry.OneNode):   describeNodes(c),
		string(registry.FormScore): anyOf(scalar, ref("need"), ref("considerations"), ref("input")),
		"behavior":                 anyOf(ref(registry.Form(registry.BehaviorPart.Name)), ref(registry.OneNode)),
		"personality":              mapOf(scalar),
		"event declaration":        anyOf(scalar, mapOf(anyOf(scalar, null))),
	}
	for _, part := range registry.Parts {
		defs[part.Name] = describePart(part)
	}
	top := describeObject(registry.FilePart)
	version := registry.FilePart.Params[0]
	top["properties"].(object)[version.Name] = object{"const": registry.Version, "description": version.Help}
	top["$schema"], top["title"], top["definitions"] = "http://json-schema.org/draft-07/schema#", "wits brain file", defs
	delete(defs, registry.FilePart.Name)
	return writeJSON(w, top)
}

var null = object{"type": "null"}

func ref(form registry.Form) object {
	return object{"$ref": "#/definitions/" + strings.ReplaceAll(string(form), " ", "%20")}
}

func anyOf(schemas ...object) object { return object{"anyOf": schemas} }
func arrayOf(item object) object     { return object{"type": "array", "items": item} }

func mapOf(value object) object {
	return object{"type": []string{"object", "null"}, "additionalProperties": value}
}

// mapOrListOf describes a mapping and its list form.
func mapOrListOf(value object) object {
	list := arrayOf(object{"type": "object", "minProperties": 1, "maxProperties": 1, "additionalProperties": value})
	list["description"] = "The list form of the mapping: one entry in each item, so that sorting keys does not reorder them."
	return anyOf(list, mapOf(value))
}

func withExamples(s object, names []string) object {
	return object{"allOf": []object{s}, "examples": append([]string{}, names...)}
}

func describeNodes(c *registry.Catalog) object {
	names := sortedKeys(c.Nodes)
	forms := []object{
		withExamples(ref(registry.FormName), names),
		{"type": "array", "items": ref(registry.OneNode), "minItems": 1, "description": "A sequence."},
		{"type": "object", "minProperties": 1, "propertyNames": object{"not": object{"enum": names}}, "description": "A named behavior with parameters."},
	}
	for _, name := range names {
		forms = append(forms, describeNode(c.Nodes[name]))
	}
	return anyOf(forms...)
}

// describeNode describes a node as a mapping: its name with its first parameter or
// with all of them, and its parameters beside that.
func describeNode(e *registry.Definition) object {
	description, nested := describeObject(e), describeObject(e)
	properties, forms := description["properties"].(object), []object{null}
	if properties["name"] == nil {
		properties["name"] = object{"allOf": []object{ref(registry.FormName)}, "description": "A name for diagrams, traces and ids."}
		nested["properties"].(object)["name"] = ref(registry.FormName)
	}
	if len(e.Parameters) > 0 {
		forms = append(forms, describeParam(e.Parameters[0]))
	}
	required := []string{e.Name}
	if e.NestsArguments() {
		delete(nested, "required")
		forms = append(forms, nested)
	} else {
		required = append(required, findRequired(e.Parameters[min(1, len(e.Parameters)):])...)
	}
	properties[e.Name], description["required"] = object{"anyOf": forms, "description": e.Sentence}, required
	return description
}

func describePart(e *registry.Definition) object {
	description, forms := describeObject(e), []object(nil)
	if len(findRequired(e.Parameters)) == 0 {
		forms = append(forms, null)
	}
	if len(findRequired(e.Parameters[1:])) == 0 && e.Parameters[0].Form != registry.FormScore {
		short := describeParam(e.Parameters[0])
		if e == registry.KeyPart {
			short = ref(registry.Input) // a type or a default
		}
		forms = append(forms, object{"allOf": []object{short}, "not": object{"type": "object"}})
	}
	return anyOf(append(forms, description)...)
}

func describeObject(e *registry.Definition) object {
	properties := object{}
	for _, p := range e.Parameters {
		properties[p.Name] = object{"allOf": []object{describeParam(p)}, "description": strings.TrimSpace(p.Help + " (" + describeForm(p) + ")")}
	}
	return object{"type": "object", "description": e.Sentence, "properties": properties, "required": findRequired(e.Parameters), "additionalProperties": false}
}

func findRequired(params []*registry.Param) []string {
	names := []string{}
	for _, p := range params {
		if !p.Optional {
			names = append(names, p.Name)
		}
	}
	return names
}

func describeParam(p *registry.Param) object {
	one := ref(p.Form)
	switch {
	case p.Form == registry.FormChoice:
		one = object{"enum": p.Choices}
	case p.Form == registry.Input && p.Type == expression.Boolean:
		one = ref("condition")
	case p.Form == registry.Fixed:
		one = ref(registry.Input)
	case p.Form == registry.Output:
		one = ref(registry.FormName)
	case p.Form == registry.ManyNodes || p.Form == registry.FormActions:
		one = ref(registry.OneNode)
	}
	switch p.Shape {
	case registry.Single:
	case registry.List:
		return anyOf(one, arrayOf(one), null)
	case registry.Mapping:
		return mapOrListOf(one)
	case registry.MappingToLists:
		return mapOrListOf(anyOf(one, arrayOf(one)))
	}
	return one
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
