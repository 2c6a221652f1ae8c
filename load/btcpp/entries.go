package btcpp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/load/btcpp/internal/script"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/spelling"
)

// board is the blackboards of one tree and its subtrees. Remapping is resolved at
// load, and each entry becomes a key of the agent.
//
// There, entries get their types at runtime. So a tree is read twice: the inference pass
// records how each entry is used, and once its type is resolved the nodes are built.
type board struct {
	name       string
	names      expression.Names
	top        *scope
	all        []*entry
	scopes     map[string]int
	isResolved bool
}

// scope is the blackboard of one use of a tree.
type scope struct {
	*board
	parent *scope
	// prefix begins the keys of its own entries.
	prefix    string
	autoremap bool
	aliases   map[string]string
	entries   map[string]*entry
}

func newBoard(name string, names expression.Names) *board {
	b := &board{name: name, names: names, scopes: map[string]int{}}
	b.top = &scope{board: b, entries: map[string]*entry{}}
	return b
}

// inner returns the scope of a subtree. Its keys are like "Patrol/Approach#2/goal".
func (s *scope) inner(name string) *scope {
	if s.scopes[name]++; s.scopes[name] > 1 {
		name = fmt.Sprintf("%s#%d", name, s.scopes[name])
	}
	return &scope{board: s.board, parent: s, prefix: fmt.Sprintf("%.60s/%s/", s.name, name), aliases: map[string]string{}, entries: map[string]*entry{}}
}

func (s *scope) entry(name string) *entry {
	e := s.entries[name]
	switch global, isGlobal := strings.CutPrefix(name, "@"); {
	case e != nil:
		return e
	case isGlobal:
		return s.top.entry(strings.TrimLeft(global, "@"))
	case s.aliases[name] != "":
		return s.parent.entry(s.aliases[name])
	case s.autoremap && !strings.HasPrefix(name, "_"):
		return s.parent.entry(name)
	}
	return s.add(name)
}

func (s *scope) add(name string) *entry {
	e := &entry{Entry: script.Entry{Name: name}, scope: s}
	s.entries[name], s.all = e, append(s.all, e)
	return e
}

// lookUpExternal returns what a name means in the catalog or in a brain file, or nil. An
// underscore may stand for a space.
func (b *board) lookUpExternal(name string) *expression.Term {
	if name = spelling.Known(name, b.names.Has); name == "" {
		return nil
	}
	t, _ := b.names.Value(name, expression.Number) // nil for a sense that needs an argument
	return t
}

// Enum implements [script.Names].
func (b *board) Enum(name string) *expression.Term {
	if t := b.lookUpExternal(name); t != nil {
		if _, fixed := t.Fixed(); fixed {
			return t
		}
	}
	return nil
}

// Entry implements [script.Names].
func (s *scope) Entry(name string) script.Entry {
	if t := s.Enum(name); t != nil {
		return script.Entry{Name: name, Value: t}
	}
	return s.entry(name).Entry
}

// entry is one value of a blackboard, and what the inference pass has found about it.
type entry struct {
	script.Entry
	scope *scope

	// output and input are the types of the ports that write and read it.
	output, input expression.Type
	// assigned has the types of what scripts assign to it, and literals the texts
	// that ports give it.
	assigned []func() expression.Type
	literals []string
	fraction bool
	// hint is the type that would suit a position where it is read. Failing all else,
	// it has the type of a peer.
	hint  expression.Type
	peers []*entry

	// A written entry is also created, unless only "=" writes it.
	written, created, watched bool
	// initial returns its first value, or nil. It may be nil.
	initial func() *expression.Term

	typ       expression.Type
	inferring bool
	own       bool // its key is declared by the tree
}

var unknownType expression.Type

func (e *entry) addLiteral(literal string) {
	number, isNumber := script.Spelled(literal)
	e.written, e.created, e.literals = true, true, append(e.literals, literal)
	e.fraction = e.fraction || isNumber && number != float64(int64(number))
}

func (e *entry) pair(peer *entry) { e.peers, peer.peers = append(e.peers, peer), append(peer.peers, e) }

// link makes the entry a key of a brain file, or a sense or constant of the catalog.
func (e *entry) link() {
	t := e.scope.lookUpExternal(e.Name)
	if t == nil {
		return
	}
	if _, isKey := t.KeyName(); isKey && e.scope == e.scope.top || !isKey && !e.written && !e.watched {
		e.Value, e.typ = t, t.Type()
	}
}

// infer returns the type that follows from the entry's ports and values, if any.
func (e *entry) infer() expression.Type {
	if e.typ != unknownType || e.inferring {
		return e.typ
	}
	e.inferring = true
	if e.typ = e.output; e.input != expression.Text { // which takes any value
		e.typ = cmp.Or(e.output, e.input)
	}
	if e.typ == unknownType {
		e.typ = cmp.Or(e.assignedType(), e.literalType(), e.input, e.hint)
	}
	return e.typ
}

// assignedType is that of the first value, widened to fit the rest as it would there.
func (e *entry) assignedType() (t expression.Type) {
	for _, typeOf := range e.assigned {
		if next := typeOf(); t != expression.Integer {
			t = script.Join(t, next)
		}
	}
	if t == expression.Integer && e.fraction {
		return expression.Number
	}
	return t
}

// literalType is text, unless the literals spell the numbers that are expected.
func (e *entry) literalType() expression.Type {
	isText := func(literal string) bool {
		_, isNumber := script.Spelled(literal)
		return !isNumber && e.scope.Enum(literal) == nil
	}
	switch {
	case e.literals == nil:
		return unknownType
	case script.Numeric(e.hint) && e.input == unknownType && !slices.ContainsFunc(e.literals, isText):
		return e.hint
	}
	return expression.Text
}

// resolveTypes gives each entry its type, and returns the keys to declare. With stubs,
// an entry that the tree does not create starts as zero.
func (b *board) resolveTypes(stubbing bool) (keys []blackboard.Entry) {
	for _, e := range b.all {
		e.link()
	}
	typed := slices.DeleteFunc(slices.Clone(b.all), func(e *entry) bool { return e.infer() == unknownType })
	for i := 0; i < len(typed); i++ {
		for _, peer := range typed[i].peers {
			if peer.typ == unknownType {
				peer.typ, typed = typed[i].typ, append(typed, peer)
			}
		}
	}
	for _, e := range b.all {
		key := e.scope.prefix + e.Name
		if e.watched {
			e.Writes = expression.Key("writes of "+key, expression.Integer)
			keys = append(keys, expression.Integer.Declare(e.Writes.String(), expression.Settings{Default: expression.Integer.Zero()}))
		}
		if e.Value != nil {
			continue
		}
		e.typ = cmp.Or(e.typ, expression.Number)
		var settings expression.Settings
		if e.initial != nil {
			settings.Default = e.initial()
		}
		if stubbing && !e.created {
			settings.Default = e.typ.Zero()
		}
		e.Value, e.own = expression.Key(key, e.typ), true
		keys = append(keys, e.typ.Declare(key, settings))
	}
	b.isResolved = true
	return keys
}
