package schema

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// exportedCatalog is a catalog as JSON.
type exportedCatalog struct {
	Version int             `json:"wits catalog"`
	Types   []exportedType  `json:"types"`
	Entries []exportedEntry `json:"entries"`
}

type exportedType struct {
	Name string `json:"name"`
	Base string `json:"base,omitempty"`
}

type exportedEntry struct {
	Name     string          `json:"name"`
	Role     registry.Role   `json:"role"`
	Category string          `json:"category,omitempty"`
	Sentence string          `json:"sentence,omitempty"`
	Type     string          `json:"type,omitempty"`
	Instant  bool            `json:"instant,omitempty"`
	Ticked   bool            `json:"ticked,omitempty"`
	Value    *string         `json:"value,omitempty"`
	Params   []exportedParam `json:"parameters,omitempty"`
}

type exportedParam struct {
	Name    string        `json:"name"`
	Form    registry.Form `json:"form"`
	Type    string        `json:"type,omitempty"`
	Default *string       `json:"default,omitempty"`
	Help    string        `json:"help,omitempty"`
}

// Export writes the entries of c that are not built in as JSON.
func Export(c *registry.Catalog, w io.Writer) error {
	if messages := c.Validate(); len(messages) > 0 {
		return errors.New(messages[0])
	}
	out := exportedCatalog{Version: registry.Version, Types: []exportedType{}, Entries: []exportedEntry{}}
	for _, name := range sortedKeys(c.Types) {
		if t := c.Types[name]; !registry.IsBasicType(name) && !strings.HasPrefix(name, registry.ListPrefix) {
			out.Types = append(out.Types, exportedType{Name: name})
			if t.Base() != t {
				out.Types[len(out.Types)-1].Base = t.Base().String()
			}
		}
	}
	for _, d := range c.Definitions {
		if !d.BuiltIn {
			out.Entries = append(out.Entries, exportEntry(d))
		}
	}
	return writeJSON(w, out)
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func exportEntry(d *registry.Definition) exportedEntry {
	out := exportedEntry{
		Name: d.Name, Role: d.Role, Category: d.Category, Sentence: d.Sentence, Type: d.Type.String(),
		Instant: d.Instant, Ticked: d.Traits.Has(registry.ReadsOnTick),
	}
	if d.Role == registry.ValueRole {
		out.Value = formatLiteral(d.Term(nil))
	}
	for _, p := range d.Params {
		out.Params = append(out.Params, exportedParam{p.Name, p.Form, p.Type.String(), formatLiteral(p.Default), p.Help})
	}
	return out
}

func formatLiteral(literal *expression.Term) *string {
	if literal == nil {
		return nil
	}
	return new(literal.Spelling())
}

// ReadCatalog reads what [Export] wrote. Its entries are stubs, and its types proxies.
func ReadCatalog(valueType registry.ValueType, r io.Reader) (*registry.Catalog, error) {
	var in exportedCatalog
	if err := json.NewDecoder(io.LimitReader(r, syntax.MaxBytes)).Decode(&in); err != nil {
		return nil, fmt.Errorf("reading the catalog: %w", err)
	}
	if in.Version == 0 {
		return nil, errors.New(`reading the catalog: this is none, since it lacks "wits catalog"; a game writes one with Catalog.Export`)
	}
	if in.Version != registry.Version {
		return nil, fmt.Errorf("reading the catalog: its \"wits catalog\" version is %d, and this release reads %d", in.Version, registry.Version)
	}
	c := registry.NewCatalog(valueType)
	c.AddBasicProxyTypes()
	for _, t := range in.Types {
		c.AddProxyType(t.Name, t.Base)
	}
	for _, entry := range in.Entries {
		addStub(c, entry)
	}
	if messages := c.Validate(); len(messages) > 0 {
		return nil, errors.New("reading the catalog: " + messages[0])
	}
	return c, nil
}

func addStub(c *registry.Catalog, in exportedEntry) {
	var params []registry.Parameter
	for _, p := range in.Params {
		param := registry.NewParam(registry.ParamInfo{Name: p.Name, Form: p.Form, Help: p.Help, Optional: p.Default != nil})
		if !param.TakesValue() && param.Kind != registry.KindNode {
			c.Errorf("the parameter %q of %q has the unknown form %q", p.Name, in.Name, p.Form)
		}
		if param.Type = findOrAddType(c, p.Type, param.TakesValue()); p.Default != nil && param.TakesValue() {
			param.Default = registry.ParseOrZero(param.Type, *p.Default)
		}
		params = append(params, param)
	}
	d := registry.NewDefinition(in.Name, in.Role, params...)
	d.Category, d.Sentence, d.Instant, d.Traits = in.Category, in.Sentence, in.Instant, registry.Stub
	if d.Type = findOrAddType(c, in.Type, in.Role == registry.SenseRole || in.Role == registry.ValueRole); in.Ticked {
		d.Traits |= registry.ReadsOnTick
	}
	switch in.Role {
	case registry.ValueRole:
		d.Term = registry.ConstantTerm(registry.ParseOrZero(d.Type, *cmp.Or(in.Value, new(""))).Written(in.Name))
	case registry.EventRole:
		d.Payload = c.NewEvent(in.Name, d.Type).Payload
	case registry.ActionRole, registry.ConditionRole, registry.GoalRole, registry.DecoratorRole, registry.CompositeRole, registry.SenseRole:
	default:
		c.Errorf("%q has the unknown role %q", in.Name, in.Role)
	}
	c.Add(d, true)
}

// findOrAddType adds an opaque type for an unknown name. An empty name gives the zero type, unless isRequired is set.
func findOrAddType(c *registry.Catalog, name string, isRequired bool) expression.Type {
	if _, isKnown := c.Types[name]; !isKnown && (isRequired || name != "") {
		name = cmp.Or(name, "unknown")
		c.AddProxyType(name, "")
	}
	return c.Types[name]
}
