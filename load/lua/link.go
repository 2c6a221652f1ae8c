package lua

import (
	"fmt"
	"slices"
	"strings"

	vm "github.com/yuin/gopher-lua"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/suggest"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/spelling"
)

// link is a leaf at one use in a file, with the names that are in scope there.
type link struct {
	*leaf
	file string
	// binders compile the names, in the order of their first use.
	binders []binder
	// keys hold the arguments of the actions that it calls.
	keys []blackboard.Entry
}

type binder struct {
	name string
	bind bindFunc
}

type bindFunc = func(*site, *core.Builder) global

// linker makes a link. It lasts only as long as the load.
type linker struct {
	*link
	*source
	names expression.Names
}

// link looks up all the names that a leaf can reach, and reports those that are wrong.
func (s *source) link(l *leaf, a *load.Args[ext.Value]) *link {
	k := linker{&link{leaf: l, file: s.script.name}, s, a.Names()}
	if s.linking[l] {
		a.Errorf("the %s %q uses itself; in its own script, call it as %s.%s()", l.kind, l.name, l.kind, underscored(l.name))
		return k.link
	}
	if !s.unit.Enter(a.Source()) {
		return k.link
	}
	defer s.unit.Leave()
	s.linking[l] = true
	defer delete(s.linking, l)

	if s.uses[l] == nil {
		s.uses[l] = analyzeReachability(s.script.globals, l.start, l.tick, l.stop)
	}
	uses, written, done := s.uses[l].uses, map[string]bool{}, map[string]bool{}
	for _, u := range uses {
		written[u.name] = written[u.name] || u.write
	}
	for _, u := range uses {
		if done[u.name] || written[u.name] != u.write {
			continue
		}
		if done[u.name] = true; !s.unit.Enter(a.Source()) {
			break
		}
		if bind, err := k.resolve(u); err != nil {
			s.unit.Errorf(s.position(u.mention), "%v", err)
		} else {
			k.binders = append(k.binders, binder{u.name, bind})
		}
		s.unit.Leave()
	}
	return k.link
}

func (k linker) resolve(u use) (bindFunc, error) {
	if tableIndex := slices.Index(persistentNames, u.name); tableIndex >= 0 {
		return k.persistentTable(tableIndex, u.write)
	}
	name := strings.TrimPrefix(u.name, gamePrefix)
	if !k.knows(name) {
		name = spelling.Spaced(name)
	}
	called := k.script.called[u.mention]
	switch entry, isNode := k.unit.Entry(name); {
	case isWithheld(u.name) && !k.knows(name):
		return nil, withheld(u.name)
	case k.names.Has(name) && len(k.values[name].Params) > 0 && !u.write:
		return k.sense(k.values[name])
	case k.names.Has(name) && called && (!isNode || entry.Role == load.ConditionRole):
		return nil, fmt.Errorf("%s is a value, so write it without ( )", u.name)
	case k.names.Has(name) && !called:
	case isNode && !u.write:
		return k.action(entry, u)
	case called && k.unit.Stubbing():
		return k.action(load.Entry{Name: name}, u)
	}
	return k.value(name, u)
}

func (k linker) knows(name string) bool {
	_, isNode := k.unit.Entry(name)
	return isNode || k.names.Has(name)
}

func (k linker) persistentTable(tableIndex int, write bool) (bindFunc, error) {
	switch name := persistentNames[tableIndex]; {
	case write:
		return nil, fmt.Errorf("%s cannot be replaced; set its fields, as in %s.count = 0", name, name)
	case tableIndex == stateTable && !k.canRun():
		return nil, fmt.Errorf("the %s %q has no state, which lasts for one run of an action; use memory", k.kind, k.name)
	}
	file := k.file
	return func(s *site, b *core.Builder) global {
		if tableIndex == stateTable {
			s.tableSlots[tableIndex] = engine.NewSlotRef[[]token](bridge.Compiled(b), "lua state", engine.Activation)
		} else {
			s.tableSlots[tableIndex] = agentSlot[[]token](b, "memory of "+file, engine.Persistent)
		}
		return global{read: func(m *machine) vm.LValue { return m.loadTable(tableIndex) }}
	}, nil
}

// value links a key, a constant, a sense, a condition or an event's payload.
func (k linker) value(name string, u use) (bindFunc, error) {
	hint := expression.Number
	if k.script.tested[u.mention] {
		hint = expression.Boolean
	}
	term, err := k.names.Value(name, hint)
	if err != nil {
		return nil, k.unknown(u, err)
	}
	if _, isKey := term.KeyName(); u.write && (!isKey || k.values[name].Role != "") {
		return nil, fmt.Errorf("%s is not a blackboard key, so it cannot be changed", u.name)
	}
	return func(_ *site, b *core.Builder) global {
		get := expression.Read(b, term)
		g := global{read: func(m *machine) vm.LValue { return m.readValue(get) }}
		if u.write {
			g.write = writer(b, term, u.name)
		}
		return g
	}, nil
}

// unknown puts the loader's error in the script's terms.
func (k linker) unknown(u use, err error) error {
	_, hint, _ := strings.Cut(err.Error(), "; did you mean ")
	if hint != "" {
		return fmt.Errorf("unknown name %q; did you mean %s", u.name, underscored(hint))
	}
	known := slices.Clone(persistentNames)
	for name := range entries(k.script.globals) {
		known = append(known, text(name))
	}
	for _, e := range k.unit.Catalog().Entries() {
		if !e.BuiltIn {
			known = append(known, underscored(e.Name))
		}
	}
	if hint = suggest.Hint(u.name, known); hint == "" && u.write {
		hint = `; make it "local", keep it in state or memory, or declare it under "keys" in the brain file`
	}
	return fmt.Errorf("unknown name %q%s", u.name, hint)
}

func underscored(name string) string { return strings.ReplaceAll(name, " ", "_") }

// readValue returns a value of the host application, or nil if there is none.
func (m *machine) readValue(get expression.Getter) vm.LValue {
	m.inHost = true
	value, _ := get(m.agent)
	m.inHost = false
	return m.fromGo(value)
}

// writer compiles the setting of a key. Nil unsets it.
func writer(b *core.Builder, key *expression.Term, name string) func(*machine, vm.LValue) {
	set, unset := expression.Assign(b, key, argument(key.Type(), name, 0)), expression.Assign(b, key, nil)
	return func(m *machine, value vm.LValue) {
		change := unset
		if value != vm.LNil {
			change, m.args = set, append(m.args[:0], m.toGo(value, key.Type(), name))
		}
		m.inHost = true
		change(m.agent)
		m.inHost = false
	}
}

// compile binds the names for b's node.
func (l *link) compile(b *core.Builder) *site {
	s := &site{leaf: l.leaf, file: l.file, node: b.Node(), globals: map[string]global{}, current: currentCallSlot(b)}
	for _, binder := range l.binders {
		s.globals[binder.name] = binder.bind(s, b)
	}
	return s
}
