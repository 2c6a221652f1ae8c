package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
)

// resolver resolves the names in one expression: keys and constants first, then
// senses and conditions, then the payloads of events.
type resolver struct {
	scope Scope
	at    core.Source
	// isExternal is set if a format or a build function parses the expression. No references are recorded then.
	isExternal bool
	text       string
	offset     int // of the current name, in characters
	references []Reference
}

// Names returns the names in the scope, for expressions at a position that the caller parses.
func (s Scope) Names(at core.Source) expression.Names {
	return &resolver{scope: s, at: at, isExternal: true}
}

func (s Scope) hasName(name string) bool {
	return s.findKey(name) != nil || s.Options.Catalog.Values[name] != nil || s.FindPayload(name) != nil
}

func (r *resolver) Has(name string) bool { return r.scope.hasName(name) }
func (r *resolver) Locate(offset int)    { r.offset = offset }

func (r *resolver) record(name string, key *Key, d *registry.Definition) {
	if !r.isExternal {
		r.references = append(r.references, Reference{Name: name, Offset: toByteOffset(r.text, r.offset), Key: key, Definition: d})
	} else if key != nil {
		key.IsExposed = true
	}
}

func (r *resolver) Value(name string, expectedType expression.Type) (*expression.Term, error) {
	s := r.scope
	if key := s.findKey(name); key != nil {
		r.record(name, key, nil)
		return key.Term, nil
	}
	if t, err := r.Call(name, nil); t != nil || err != nil {
		return t, err
	}
	if payload := s.FindPayload(name); payload != nil {
		r.record(name, nil, s.Events[name])
		return payload.Term, nil
	}
	leaf := Leaf{Name: name, Type: name, Role: registry.SenseRole, Source: r.at}
	if expectedType == expression.Boolean {
		leaf.Role = registry.ConditionRole
		if n := s.CheckReplacement(leaf); n != nil {
			return s.compileCall(n, expression.Boolean), nil
		}
	}
	if !s.Options.Stub || s.isLiteral {
		r.record(name, nil, nil)
		return nil, s.newUnknownValueError(name)
	}
	s.noteStub(leaf)
	key := s.declareStubKey(name, expectedType)
	r.record(name, key, nil)
	return key.Term, nil
}

func (r *resolver) Call(name string, args []*expression.Term) (*expression.Term, error) {
	s := r.scope
	d := s.Options.Catalog.Values[name]
	if d == nil || len(d.Params) == 0 && len(args) > 0 {
		return nil, nil
	}
	r.record(name, nil, d)
	args, err := convertArguments(d, args)
	isCondition, isStub := d.Role == registry.ConditionRole, d.Traits.Has(registry.Stub)
	switch {
	case err != nil:
		return nil, err
	case isStub && d.Role == registry.SenseRole:
		return s.declareStubKey(name, d.Type).Term, nil
	case d.Term != nil && (!isCondition || s.Options.Replace == nil):
		return d.Term(args).Written(name), nil
	}
	n := &Node{Definition: d, Parent: s.node, Type: name, Source: r.at, scope: new(s)}
	if !isCondition {
		return s.compileCall(n, d.Type), nil
	}
	for i, arg := range args {
		n.Arguments = append(n.Arguments, Argument{Param: d.Parameters[i], Value: newTermValue(arg, r.at)})
	}
	return s.compileCall(s.checkBoundNode(n), expression.Boolean), nil
}

// compileCall returns the term of type t that evaluates a condition node or a scoped sense.
func (s Scope) compileCall(n *Node, t expression.Type) *expression.Term {
	if s.Options.CompileCall != nil {
		return s.Options.CompileCall(n)
	}
	return t.Dynamic(n.Type, nil)
}

// convertArguments converts the arguments of a call to the types of the parameters, and adds the defaults.
func convertArguments(d *registry.Definition, args []*expression.Term) (converted []*expression.Term, err error) {
	if len(args) > len(d.Params) {
		return nil, fmt.Errorf("%q takes at most %d arguments, not %d", d.Name, len(d.Params), len(args))
	}
	for i, p := range d.Params {
		arg := p.Default
		if i < len(args) {
			if arg, err = args[i].As(cmp.Or(p.Type, args[i].Type())); err != nil {
				return nil, err
			}
		}
		if arg == nil {
			return nil, fmt.Errorf("%q needs its %s, as in %s(...)", d.Name, p.Name, d.Name)
		}
		converted = append(converted, arg)
	}
	return converted, nil
}

func (s Scope) newUnknownValueError(name string) error {
	if s.IsStopped {
		return fmt.Errorf("unknown name %q", name)
	}
	if d, _ := s.findNode(name); d != nil && !d.BuiltIn {
		return fmt.Errorf("%q is a node, not a value", name)
	}
	return fmt.Errorf("unknown name %q%s", name, s.noteSuggestion(s.suggestValue(name)))
}

// suggestValue returns a suggestion for a name, which may be a call without its parentheses or a guess at the payload's name.
func (s Scope) suggestValue(name string) string {
	if name == "payload" || name == "event" {
		return "; an event's own name stands for its payload"
	}
	values := s.Options.Catalog.Values
	for i, letter := range name {
		if letter == ' ' && values[name[:i]] != nil && len(values[name[:i]].Params) > 0 {
			return fmt.Sprintf(`; did you mean "%s(%s)"?`, name[:i], name[i+1:])
		}
	}
	known := slices.Collect(maps.Keys(values))
	if !s.isLiteral {
		known = slices.AppendSeq(known, maps.Keys(s.keysByName))
		for locals := s.locals; locals != nil; locals = locals.outer {
			known = slices.AppendSeq(known, maps.Keys(locals.keys))
		}
	}
	return suggestName(name, known)
}
