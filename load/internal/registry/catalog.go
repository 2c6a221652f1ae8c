package registry

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/erasure"
	"github.com/wits-go/wits/internal/runloop"
	"github.com/wits-go/wits/load/expression"
)

// Version is the newest version of the formats of brain files and exported catalogs.
const Version = 1

// Catalog is load.Catalog with its type parameter erased.
type Catalog struct {
	ValueType ValueType
	// Definitions is in the order of registration. The maps are its three namespaces.
	Definitions           []*Definition
	Nodes, Values, Events map[string]*Definition
	Types                 map[string]expression.Type

	// operations is a map[expression.Type]Operations. Go compiles the methods of each generic type that is
	// reachable through fields in every package that names a catalog, and an interface hides those types.
	operations any
	errors     []string
}

// ValueType is the type of the user's value, and agent.Compile for that type.
type ValueType struct {
	Type    reflect.Type
	Compile func(core.Behavior[ext.Value]) (*runloop.Brain, error)
}

// builtInCatalog is never modified after its initialization.
var builtInCatalog = sync.OnceValue(func() *Catalog {
	c := &Catalog{
		Nodes: map[string]*Definition{}, Values: map[string]*Definition{}, Events: map[string]*Definition{},
		Types: map[string]expression.Type{}, operations: map[expression.Type]Operations{},
	}
	for _, basic := range basicTypes {
		c.addBasicType(basic, basic.item.String())
	}
	for _, d := range slices.Concat(composites, decorators, leaves, machines, goalNodes, arbiters) {
		c.Add(d, true)
	}
	return c
})

// NewCatalog returns a catalog of the built-in nodes.
func NewCatalog(valueType ValueType) *Catalog {
	c := builtInCatalog().Clone()
	c.ValueType = valueType
	return c
}

// Clone returns a copy without the recorded errors. It shares the definitions.
func (c *Catalog) Clone() *Catalog {
	return &Catalog{
		ValueType: c.ValueType, Definitions: slices.Clone(c.Definitions),
		Nodes: maps.Clone(c.Nodes), Values: maps.Clone(c.Values), Events: maps.Clone(c.Events),
		Types: maps.Clone(c.Types), operations: maps.Clone(getOperations(c)),
	}
}

// Entries returns copies of all entries, in the order of registration.
func (c *Catalog) Entries() []Entry {
	entries := make([]Entry, len(c.Definitions))
	for i, d := range c.Definitions {
		entries[i] = d.CopyEntry()
	}
	return entries
}

// FindNode returns a copy of a node's entry, and false if there is none of that name.
func (c *Catalog) FindNode(name string) (Entry, bool) {
	if d := c.Nodes[name]; d != nil {
		return d.CopyEntry(), true
	}
	return Entry{}, false
}

// Errorf records a registration error.
func (c *Catalog) Errorf(format string, args ...any) {
	c.errors = append(c.errors, fmt.Sprintf(format, args...))
}

// Validate returns the registration errors, and those in sentences, which are set after
// registration. The sentence of a stub is its exporter's concern.
func (c *Catalog) Validate() []string {
	messages := slices.Clone(c.errors)
	for _, d := range c.Definitions {
		if !d.BuiltIn && !d.Traits.Has(Stub) {
			messages = append(messages, d.validateSentence()...)
		}
	}
	return messages
}

// CheckValueType records an error unless functions that were erased from t may be registered. It returns c.
func (c *Catalog) CheckValueType(t reflect.Type) *Catalog {
	if t != nil && t != c.ValueType.Type && !erasure.IsErased(t) {
		c.Errorf("a function of %v is registered in a catalog for another type, %v", t, c.ValueType.Type)
	}
	return c
}

// Add registers d. The argument hasFunction is false if the user's function is nil.
func (c *Catalog) Add(d *Definition, hasFunction bool) *Entry {
	if d.Name == "" || !hasFunction {
		c.Errorf("the %s %q has no name, or its function is nil", d.Role, d.Name)
	}
	for _, p := range d.Parameters {
		if p.Name == "" || d.FindParam(p.Name) != p {
			c.Errorf("the parameter %q of %q has no name, or is there twice", p.Name, d.Name)
		}
		c.addType(p.Type)
	}
	c.addType(d.Type)
	for _, namespace := range c.findNamespaces(d.Role) {
		previous := namespace[d.Name]
		if previous != nil && !previous.BuiltIn {
			c.Errorf("%q is registered twice", d.Name)
		}
		if namespace[d.Name] = d; previous != nil {
			c.Definitions = slices.DeleteFunc(c.Definitions, func(other *Definition) bool { return other == previous })
		}
	}
	c.Definitions = append(c.Definitions, d)
	return &d.Entry
}

func (c *Catalog) findNamespaces(role Role) []map[string]*Definition {
	switch role {
	case ConditionRole:
		return []map[string]*Definition{c.Nodes, c.Values}
	case SenseRole, ValueRole:
		return []map[string]*Definition{c.Values}
	case EventRole:
		return []map[string]*Definition{c.Events}
	}
	return []map[string]*Definition{c.Nodes}
}

func (c *Catalog) addType(t expression.Type) {
	if t == (expression.Type{}) {
		return
	}
	if previous, ok := c.Types[t.String()]; ok && previous != t {
		c.Errorf("the types %v and %v would both be called %q in files", previous.Go(), t.Go(), t)
	}
	c.Types[t.String()] = t
}
