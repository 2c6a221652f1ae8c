package check

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
	"github.com/wits-go/wits/load/syntax"
)

// Key is a blackboard key or a constant.
type Key struct {
	Name string
	Kind KeyKind
	// Declaration is the scalar that has its name. It is nil for an imported key and a stub.
	Declaration *Value
	Source      core.Source
	// Term reads it.
	Term     *expression.Term
	Settings expression.Settings
	// Constant is set for a ConstantKey.
	Constant *Constant
	// IsWritten is set if a [Reference] writes it.
	IsWritten bool
	// IsExposed is set if it is declared external, or if a format or a build function has declared or resolved it, and so may write it.
	IsExposed bool
}

// KeyKind says what declares a [Key].
type KeyKind uint8

// The kinds of keys.
const (
	AgentKey     KeyKind = iota // the section "keys", or a format
	ConstantKey                 // the section "constants"
	StubKey                     // the first use of a stubbed sense or condition
	LocalKey                    // a KindKeyDeclaration
	ParameterKey                // the parameters of a named behavior, whose callers set it
	VariableKey                 // a KindItemVariable or KindPayloadVariable, whose node sets it
)

// declareKey adds a key of the agent. It returns the first key of that name.
func (f *File) declareKey(key *Key) *Key {
	previous := f.keysByName[key.Name]
	switch {
	case key.Name == "":
	case previous == nil:
		f.keysByName[key.Name], f.Keys = key, append(f.Keys, key)
	case previous.Constant != nil || key.Constant != nil:
		f.Errorf(key.Source, "%q is declared already, at %v", key.Name, previous.Source)
	case previous.Term.Type() != key.Term.Type():
		f.Errorf(key.Source, "the key %q has the type %q already, at %v", key.Name, previous.Term.Type(), previous.Source)
	}
	return cmp.Or(previous, key)
}

// declareStubKey returns the key that the stub of a sense reads. Its first use gives its type.
func (f *File) declareStubKey(name string, t expression.Type) *Key {
	if key := f.keysByName[name]; key != nil {
		return key
	}
	return f.declareKey(&Key{Name: name, Kind: StubKey, Term: expression.Key(name, t), Settings: expression.Settings{Default: t.Zero()}})
}

func (s Scope) newKey(kind KeyKind, name *Value, t expression.Type) *Key {
	return &Key{Name: s.checkName(name), Kind: kind, Declaration: name, Source: name.Source, Term: expression.Key(name.Text, t)}
}

func (s Scope) checkKeyDeclaration(kind KeyKind, name, v *Value) *Key {
	part := s.bindPart(registry.KeyPart, name.Source, v)
	typeName, initial := part.findValue("type"), part.findValue("default")
	bare := *v // No type is called "2", so quotes mean nothing here.
	if _, isType := s.Options.Catalog.Types[v.Text]; !isType && (strings.EqualFold(v.Text, "true") || strings.EqualFold(v.Text, "false")) {
		bare.Text = strings.ToLower(v.Text)
	}
	if bare.Quoted = false; v.Kind != syntax.Mapping && inferType(&bare) != (expression.Type{}) {
		typeName, initial = nil, &bare
	}
	t := expression.Number
	switch {
	case typeName != nil:
		t = s.checkTypeName(typeName)
	case initial != nil:
		t = cmp.Or(inferType(initial), expression.Text)
	default:
		s.Errorf(part.Source, "the key %q needs a type or a default", name.Text)
	}
	key := s.newKey(kind, name, t)
	if initial != nil {
		key.Settings.Default = s.checkLiteral(initial, t)
	}
	if notify := part.findValue("notify"); notify != nil {
		key.Settings.Notify = core.NewEvent(s.checkEvent(notify, s.checkName(notify), 0).Event().String())
	}
	key.Settings.Shared, key.IsExposed = s.checkFlag(part.findValue("shared")), s.checkFlag(part.findValue("external"))
	return key
}

// checkFlag checks a fixed boolean, which is false if v is nil.
func (s Scope) checkFlag(v *Value) bool {
	if v == nil {
		return false
	}
	flag := s.checkFixed(v, expression.Boolean)
	return flag != nil && flag.Value() == any(true)
}

// inferType returns the type of a literal that cannot be text, or zero.
func inferType(v *Value) expression.Type {
	if v.Kind == syntax.Sequence {
		return expression.Vector
	}
	if _, err := strconv.ParseFloat(v.Text, 64); err == nil && !v.Quoted {
		return expression.Number
	}
	if _, err := time.ParseDuration(v.Text); err == nil && v.Text != "0" {
		return expression.Duration
	}
	if (v.Text == "true" || v.Text == "false") && !v.Quoted {
		return expression.Boolean
	}
	return expression.Type{}
}

func (s Scope) checkTypeName(v *Value) expression.Type {
	name, types := s.checkName(v), s.Options.Catalog.Types
	if t, ok := types[name]; ok {
		return t
	}
	if s.Options.Stub {
		s.noteStub(Leaf{Name: name, Type: name, Role: "type", Source: v.Source})
	} else if name != "" {
		known := slices.Sorted(maps.Keys(types))
		suggestion := s.noteSuggestion(suggestName(name, known))
		known = slices.DeleteFunc(known, func(t string) bool { return strings.HasPrefix(t, registry.ListPrefix) })
		s.Errorf(v.Source, "unknown type %q%s", name, cmp.Or(suggestion, "; the types are "+strings.Join(known, ", ")+", and \"list of\" one"))
		if s.behavior == nil {
			s.IsAbandoned = true // Each use of the key would be an error too.
		}
	}
	return registry.NewOpaqueType(name)
}

// localKeys has the keys that a node or a behavior declares for its descendants.
type localKeys struct {
	keys  map[string]*Key
	outer *localKeys
}

// withLocals returns a scope that has more keys.
func (s Scope) withLocals(keys []*Key) Scope {
	if len(keys) == 0 {
		return s
	}
	s.locals = &localKeys{make(map[string]*Key, len(keys)), s.locals}
	for _, key := range keys {
		if outer := s.keysByName[key.Name]; outer != nil && outer.Kind != StubKey {
			s.Errorf(key.Source, "%q is declared already, at %v; give this one another name", key.Name, outer.Source)
		}
		s.locals.keys[key.Name] = key
	}
	return s
}

// findKey returns the key or constant of that name, or nil.
func (s Scope) findKey(name string) *Key {
	if s.isLiteral {
		return nil
	}
	for locals := s.locals; locals != nil; locals = locals.outer {
		if key := locals.keys[name]; key != nil {
			return key
		}
	}
	if key := s.keysByName[name]; key != nil && key.Kind != StubKey {
		return key
	}
	return nil
}

// declareVariables checks the arguments of n that declare keys, and returns those.
func (s Scope) declareVariables(n *Node) (keys []*Key) {
	for i := range n.Arguments {
		a := &n.Arguments[i]
		switch kind := a.Param.Kind; {
		case kind <= registry.KindIterable || a.Value == invalidValue:
			continue
		case kind == registry.KindItemVariable:
			a.Items = []Item{s.declareItemVariable(a.Value, n.findKind(registry.KindIterable))}
		case kind == registry.KindPayloadVariable:
			a.Items = []Item{s.declarePayloadVariable(a.Value, n.Key)}
		default:
			for name, value := range s.entries(n, a.Param.Name) {
				a.Items = append(a.Items, Item{Value: value, Key: &Item{Value: name}, Variable: s.checkKeyDeclaration(LocalKey, name, value)})
			}
		}
		for _, item := range a.Items {
			keys = append(keys, item.Variable)
		}
	}
	return keys
}

// declareItemVariable also checks the list, which is nil if it is missing.
func (s Scope) declareItemVariable(name *Value, iterable *Argument) Item {
	list := registry.NumberList().Zero()
	if iterable != nil && iterable.Value != invalidValue {
		iterable.Items = []Item{{Value: iterable.Value, Term: s.checkIterable(iterable.Value)}}
		list = cmp.Or(iterable.Items[0].Term, list)
	}
	operations := registry.FindOperations(s.Options.Catalog, list.Type())
	key := s.newKey(VariableKey, name, operations.ItemType)
	key.Term = operations.Iterator.ReadItem(key.Name, operations.ItemType)
	return Item{Value: name, Term: list, Variable: key}
}

func (s Scope) checkIterable(v *Value) *expression.Term {
	var expectedType expression.Type
	switch {
	case v.Kind == syntax.Sequence && len(v.Items) > 0:
		expectedType = s.Options.Catalog.Types[registry.ListPrefix+s.inferItemType(v.Items).String()]
	case s.Options.Stub && !s.hasName(v.Text):
		expectedType = registry.NumberList()
	}
	list := s.checkTerm(v, expectedType)
	if list != nil && registry.FindOperations(s.Options.Catalog, list.Type()).Iterator == nil {
		s.Errorf(v.Source, "%q is not a list that can be iterated over; register it with load.List", list)
		return nil
	}
	return list
}

// inferItemType returns the type of a list's literals.
func (s Scope) inferItemType(items []*Value) expression.Type {
	if d := s.Options.Catalog.Values[items[0].Text]; d != nil && d.Role == registry.ValueRole {
		return d.Type
	}
	t := cmp.Or(inferType(items[0]), expression.Text)
	for _, item := range items {
		if _, err := expression.Integer.Parse(item.Text); err != nil || t != expression.Number {
			return t
		}
	}
	return expression.Integer
}

func (s Scope) declarePayloadVariable(name, event *Value) Item {
	t := expression.Number
	if payload := s.requirePayload(event); payload != nil {
		if t = payload.Term.Type(); registry.FindOperations(s.Options.Catalog, t).NewOrder == nil && !s.Options.Stub {
			s.Errorf(name.Source, "for an order to have a payload of type %q, register that with load.Type or load.EventOf", t)
		}
	}
	return Item{Value: name, Variable: s.newKey(VariableKey, name, t)}
}
