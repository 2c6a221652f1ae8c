package check

import (
	"maps"
	"reflect"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
)

// This file has what formats call to add their files' content to a description. They build their own
// nodes, so an imported behavior is opaque, and only its uses of the catalog and of other behaviors are checked.

// Define adds an imported behavior.
func (u *Unit) Define(at core.Source, name string, build func() core.Behavior[ext.Value]) {
	u.File.defineBehavior(at, registry.NewDefinition(name, registry.ActionRole), func(b *Behavior) {
		if !u.File.IsAbandoned {
			b.Imported = build()
		}
	})
}

// Declare declares a key of the agent, and returns its term.
func (u *Unit) Declare(at core.Source, name string, t expression.Type, settings expression.Settings) *expression.Term {
	key := &Key{Name: name, Source: at, Term: expression.Key(name, t), Settings: settings}
	u.File.declareKey(key).IsExposed = true
	return key.Term
}

// Extend passes add a copy of the catalog, which replaces it for the rest of the load.
func (u *Unit) Extend(add func(*registry.Catalog)) {
	catalog := u.File.Options.Catalog.Clone()
	u.File.Options.Catalog = catalog
	add(catalog)
	u.File.useCatalog(core.Source{File: u.Name}, catalog)
}

// FormatState returns a pointer to the load's one value of type t.
func (u *Unit) FormatState(t reflect.Type) any {
	states := u.File.formatStates
	if states[t] == nil {
		states[t] = reflect.New(t).Interface()
	}
	return states[t]
}

// Scope returns the top-level scope of the behavior that is being built.
func (u *Unit) Scope() Scope {
	s := Scope{File: u.File}
	if n := len(s.behaviorStack); n > 0 {
		s.behavior = s.behaviorStack[n-1]
	}
	return s
}

// Offer adds a key to [File.OfferedKeys] if the main behavior is being built.
func (u *Unit) Offer(term *expression.Term) {
	if name, isKey := term.KeyName(); isKey && u.Scope().behavior == u.File.behaviorsByName[u.File.Options.Main] {
		u.File.OfferedKeys[name] = term
	}
}

// FindEntry describes the named behavior or registered node of that name.
func (u *Unit) FindEntry(name string) (registry.Entry, bool) {
	if d, _ := u.Scope().findNode(name); d != nil && !d.BuiltIn {
		return d.Entry, true
	}
	return registry.Entry{}, false
}

// CheckArgument checks a value for a parameter. It returns nil if it has reported an error.
func (u *Unit) CheckArgument(v *Value, p registry.ParamInfo) *expression.Term {
	if p.Form == registry.Output {
		return u.Scope().checkOutput(v, p.Type, true)
	}
	return u.Scope().checkTerm(v, p.Type)
}

// Use is one use of a node by a format.
type Use struct {
	Leaf
	Args        map[string]*expression.Term
	Children    []core.Behavior[ext.Value]
	FromCatalog bool
}

// CheckUse checks the use of a named behavior or a registered node.
func (s Scope) CheckUse(use Use) *Node {
	n := &Node{Type: use.Type, Name: use.Name, Source: use.Source, ImportedChildren: use.Children}
	if n.Definition, n.Behavior = s.findNode(use.Type); use.FromCatalog {
		n.Definition, n.Behavior = s.Options.Catalog.Nodes[use.Type], nil
	}
	d := n.Definition
	if d == nil || d.BuiltIn {
		n.Definition = registry.Unknown
		return s.resolveUnknownNode(n, use.Role)
	}
	for _, name := range slices.Sorted(maps.Keys(use.Args)) {
		s.bindArgument(n, &Value{Text: name, Source: use.Source}, newTermValue(use.Args[name], use.Source))
	}
	if minimum, maximum := d.ChildRange(); len(use.Children) < minimum || len(use.Children) > maximum {
		s.Errorf(use.Source, "the %s %q cannot have %d children", d.Role, d.Name, len(use.Children))
		return n.invalidate()
	}
	return s.checkBoundNode(n)
}

// CheckReplacement returns the node for an unknown type if [Options.Replace] has one, and otherwise nil.
func (s Scope) CheckReplacement(leaf Leaf, children ...core.Behavior[ext.Value]) *Node {
	n := &Node{Definition: registry.Unknown, Type: leaf.Type, Name: leaf.Name, Source: leaf.Source, ImportedChildren: children}
	if s.replace(n, leaf.Role) {
		return n
	}
	return nil
}

// NoteUnknownNode updates [Errors.Foreign] for a node that a format reports itself.
func (s Scope) NoteUnknownNode(name string) {
	if !s.isForeign && !s.IsStopped {
		s.suggestNode(name)
	}
}
