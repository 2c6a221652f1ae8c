package lua

import (
	"cmp"
	"fmt"

	vm "github.com/yuin/gopher-lua"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
)

// parameters turns the arguments of a call into Go values.
type parameters struct {
	of       string
	params   []load.ParamInfo
	defaults []expression.Getter
}

func newParameters(b *core.Builder, e load.Entry) parameters {
	p := parameters{underscored(e.Name), e.Params, make([]expression.Getter, len(e.Params))}
	for i, param := range e.Params {
		if param.Default != nil {
			p.defaults[i] = expression.Read(b, param.Default)
		}
	}
	return p
}

func (p parameters) take(m *machine) {
	if m.GetTop() > len(p.params) {
		m.RaiseError("%s takes %d arguments, not %d", p.of, len(p.params), m.GetTop())
	}
	m.args = m.args[:0]
	for i, param := range p.params {
		if given := m.Get(i + 1); given != vm.LNil || p.defaults[i] == nil {
			m.args = append(m.args, m.toGo(given, param.Type, "the "+param.Name+" of "+p.of))
		} else {
			value, _ := p.defaults[i](m.agent)
			m.args = append(m.args, value)
		}
	}
}

func checkParams(e load.Entry) error {
	for _, p := range e.Params {
		if p.Form != load.Input || p.Type == (expression.Type{}) {
			return fmt.Errorf("a script cannot give %q its %s; name a behavior that does in the brain file, and call that", e.Name, p.Name)
		}
	}
	return nil
}

// sense links a sense or a condition that has parameters.
func (k linker) sense(e load.Entry) (bindFunc, error) {
	if err := checkParams(e); err != nil {
		return nil, err
	}
	args := make([]*expression.Term, len(e.Params))
	for i, p := range e.Params {
		args[i] = argument(p.Type, p.Name, i)
	}
	term, err := k.names.Call(e.Name, args)
	return func(_ *site, b *core.Builder) global {
		params, get := newParameters(b, e), expression.Read(b, term)
		return callable(func(m *machine) int {
			params.take(m)
			return m.give(m.readValue(get))
		})
	}, err
}

func callable(f func(*machine) int) global {
	value := builtin(f)
	return global{read: func(*machine) vm.LValue { return value }}
}

// action links an action, a goal or a named behavior, which each call ticks once.
func (k linker) action(e load.Entry, u use) (bindFunc, error) {
	err := checkParams(e)
	if !k.canRun() {
		err = fmt.Errorf("the %s %q cannot call %s; only actions and goals can act", k.kind, k.name, u.name)
	}
	if err != nil {
		return nil, err
	}
	keys, args := make([]*expression.Term, len(e.Params)), map[string]*expression.Term{}
	for i, p := range e.Params {
		name := p.Name + " of " + u.name
		keys[i], k.keys = expression.Key(name, p.Type), append(k.keys, p.Type.Declare(name, expression.Settings{}))
		args[p.Name] = keys[i]
	}
	action := k.unit.Node(load.Use[ext.Value]{Leaf: load.Leaf{Type: e.Name, Role: cmp.Or(e.Role, load.ActionRole), Source: k.position(u.mention)}, Args: args})
	return func(s *site, b *core.Builder) global {
		if s.lane == nil {
			s.lane = core.NewLane[ext.Value](b)
		}
		params, child := newParameters(b, e), s.lane.Add(b, action)
		setters := make([]func(*core.Context) bool, len(keys))
		for i, key := range keys {
			setters[i] = expression.Assign(b, key, argument(key.Type(), e.Params[i].Name, i))
		}
		return callable(func(m *machine) int {
			if e.Role != "" { // a stub takes any arguments
				params.take(m)
			}
			m.inHost = true
			for _, set := range setters {
				set(m.agent)
			}
			result := s.lane.Try(ext.ValueOf(m.agent), m.agent, child)
			m.inHost, m.running = false, m.running || result == core.Running
			return m.give(status(result))
		})
	}, nil
}
