package scxml

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/machine"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/markup"
	"github.com/wits-go/wits/load/internal/spelling"
)

// dataModel is the variables of a chart, and what else its expressions can name.
type dataModel struct {
	*document
	variables    map[string]*variable
	order        []*variable
	names        []string
	catalogIndex spelling.Index
}

// variable is a <data>. It has one type: that of its own expr, or else that of the
// first <assign> to it.
type variable struct {
	*markup.Element
	name     string
	assigned *markup.Attribute

	key, initial *expression.Term
	settings     expression.Settings
	// hides is set if the name means something else outside the chart.
	hides bool
	// typing is set while its type is being worked out.
	typing bool
}

func (m *dataModel) add(e *markup.Element) {
	v := &variable{Element: e, name: strings.TrimSpace(e.Value("id"))}
	v.hides = m.Names(e.Source).Has(v.name)
	switch earlier := m.variables[v.name]; {
	case !identifier.MatchString(v.name):
		m.ErrorAt(e.Get("id").Offset, "%q cannot be the name of a variable", v.name)
	case earlier != nil:
		m.ErrorAt(e.Get("id").Offset, "the variable %q is declared already, on line %d", v.name, earlier.Source.Line)
	case !v.hides || strings.TrimSpace(e.Value("expr")) != "":
		m.variables[v.name], m.order, m.names = v, append(m.order, v), append(m.names, v.name)
	}
}

// resolveTypes gives the variables their types and first values.
func (m *dataModel) resolveTypes() {
	for _, v := range m.order {
		m.current = v.Source
		if key := m.keyOf(v); strings.TrimSpace(v.Value("expr")) != "" {
			v.initial = m.value(v.Get("expr"), key.Type())
			v.settings.Default = literalOf(v.initial)
		}
	}
}

// literalOf returns nil unless the term is the same for all agents at all times.
func literalOf(t *expression.Term) *expression.Term {
	if literal, fixed := t.Fixed(); fixed && t.Constants() == nil {
		return literal
	}
	return nil
}

func (m *dataModel) keyOf(v *variable) *expression.Term {
	if v.key != nil {
		return v.key
	}
	t, source := expression.Number, v.assigned
	if strings.TrimSpace(v.Value("expr")) != "" {
		source = v.Get("expr")
	}
	if v.typing || source != nil && !m.Enter(v.Source) {
		return expression.Key(v.name, t)
	}
	if v.typing = true; source != nil {
		// Errors are reported when the expression is compiled.
		if value, _ := parse(m, source.Value, m.Names(v.Source), t); value != nil && value.Type() != expression.Integer {
			t = value.Type()
		}
		m.Leave()
	}
	v.key = expression.Key(v.name, t)
	return v.key
}

// scoped declares the variables. Those of a chart that is the whole brain are the
// agent's keys, so that the host application can reach them. Otherwise each run has its own.
func scoped(u *load.Unit[ext.Value], m *dataModel, chart core.Behavior[ext.Value]) core.Behavior[ext.Value] {
	var public, private []blackboard.Entry
	for _, v := range m.order {
		if entry := v.key.Type().Declare(v.name, v.settings); v.hides {
			private = append(private, entry)
		} else {
			u.Offer(v.key)
			public = append(public, entry)
		}
	}
	chart = blackboard.Local(chart, private...)
	return core.Bind(func(b *core.Builder) core.Behavior[ext.Value] {
		if b.Node().Parent == nil {
			return blackboard.With(chart, public...)
		}
		return blackboard.Local(chart, public...)
	})
}

// parse returns the term for an attribute, or nil if it has reported an error. The
// hint is the type for names that are stubbed.
func (m *dataModel) parse(a *markup.Attribute, hint expression.Type) *expression.Term {
	t, parseErr := parse(m, a.Value, m.Names(m.current), hint)
	if parseErr != nil {
		m.ErrorAt(a.At(parseErr.Offset), "%v", parseErr.Err)
		return nil
	}
	return t.Written(strings.Join(strings.Fields(a.Value), " "))
}

// checked returns a function that passes on a term, or reports why there is none and returns a placeholder.
func (m *dataModel) checked(a *markup.Attribute, placeholderType expression.Type) func(*expression.Term, error) *expression.Term {
	return func(t *expression.Term, err error) *expression.Term {
		if err != nil {
			m.ErrorAt(a.At(0), "%v", err)
			return placeholderType.Zero()
		}
		return t
	}
}

func (m *dataModel) condition(a *markup.Attribute) *expression.Term {
	t := cmp.Or(m.parse(a, expression.Boolean), expression.Boolean.Literal(false))
	return m.checked(a, expression.Boolean)(truth(t)).Written(t.String())
}

// value reads an expression of the expected type, or of any if that is zero.
func (m *dataModel) value(a *markup.Attribute, expected expression.Type) *expression.Term {
	hint := cmp.Or(expected, expression.Number)
	t := m.parse(a, hint)
	switch {
	case t == nil:
		return hint.Zero()
	case expected == expression.Duration:
		return m.delay(a, t)
	case hint.Base() == expression.Integer && t.Type() == expression.Number:
		t = m.checked(a, expression.Integer)(expression.Apply("int", t)).Written(t.String())
	}
	return m.checked(a, hint)(t.As(cmp.Or(expected, t.Type())))
}

// location reads the name of a variable or a key, or returns nil.
func (m *dataModel) location(a *markup.Attribute) *expression.Term {
	name := strings.TrimSpace(a.Value)
	if !identifier.MatchString(name) {
		m.ErrorAt(a.At(0), "%q is not supported as a location; it must be the name of a variable", name)
		return nil
	}
	t, err := m.lookUp(m.Names(m.current), name, expression.Number)
	if err != nil {
		m.ErrorAt(a.At(0), "%v", err)
		return nil
	}
	if _, isKey := t.KeyName(); !isKey {
		m.ErrorAt(a.At(0), "%q belongs to the game or is constant; only a variable or a key can be written to", name)
		return nil
	}
	return t
}

// assignment returns a key, which may be nil, and the value for it.
func (m *dataModel) assignment(key *expression.Term, expr *markup.Attribute) (_, value *expression.Term) {
	if key == nil {
		return nil, nil
	}
	return key, m.value(expr, key.Type())
}

// outerName returns how a name is spelled outside the chart, or "" if it is unknown there.
func (m *dataModel) outerName(outer expression.Names, name string) string {
	return cmp.Or(spelling.Known(name, outer.Has), m.catalogIndex.Find(name))
}

// lookUp returns a variable of the chart, or else a key, a constant or a sense.
func (m *dataModel) lookUp(outer expression.Names, name string, hint expression.Type) (*expression.Term, error) {
	if v := m.variables[name]; v != nil {
		return m.keyOf(v), nil
	}
	t, err := outer.Value(cmp.Or(m.outerName(outer, name), name), hint)
	if err == nil {
		return t, nil
	}
	if near := m.Hint(name, m.names); near != "" && !outer.Has(name) {
		err = errors.New(`unknown name "` + name + `"` + near)
	}
	return nil, err
}

// in returns the term In(id).
func (m *dataModel) in(id string) (*expression.Term, error) {
	switch e := m.states[id]; {
	case e == nil:
		return nil, fmt.Errorf("unknown state %q%s", id, m.Hint(id, m.ids))
	case e.Name == "history":
		return nil, fmt.Errorf("%q is a history, which is never active", id)
	}
	return expression.Define("In('"+id+"')", func(b *core.Builder) (func(*core.Context) bool, func(*core.Context) bool) {
		return machine.Active(b, id), nil
	}), nil
}
