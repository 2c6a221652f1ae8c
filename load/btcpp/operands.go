package btcpp

import (
	"cmp"
	"fmt"

	"github.com/wits-go/wits/load/btcpp/internal/node"
	"github.com/wits-go/wits/load/btcpp/internal/script"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/markup"
)

// operand is a port that may be omitted or unset.
type operand struct {
	*markup.Attribute
	entry *entry // nil for a literal
}

func (s *site) operand(name string, t expression.Type) operand {
	o := operand{Attribute: s.port(name, t)}
	if o.Attribute == nil {
		return o
	}
	if _, ok := reference(o.Attribute); ok {
		o.entry = s.named(o.Attribute)
	}
	return o
}

// matches returns the condition that both operands have values and those are the same.
func (s *site) matches(a, b operand, same func(a, b *expression.Term) *expression.Term) node.Input[bool] {
	if a.Attribute == nil || b.Attribute == nil {
		return fixed(false)
	}
	return bound[bool](s.make(b.Attribute, expression.Boolean, func() *expression.Term {
		return a.ifSet(b.ifSet(same(a.read(), b.read())))
	}))
}

func (o operand) read() *expression.Term {
	if o.entry == nil {
		return expression.Text.Literal(o.Value)
	}
	return script.Read(o.entry.Name, o.entry.Value)
}

// ifSet returns a boolean term that is false while the operand has no value.
func (o operand) ifSet(t *expression.Term) *expression.Term {
	if o.entry == nil {
		return t
	}
	return script.Apply("&&", script.IsSet(o.entry.Value), t)
}

func (o operand) suggest(t expression.Type) {
	if o.entry != nil {
		o.entry.hint = cmp.Or(o.entry.hint, t)
	}
}

// equal reads the two sides of a BlackboardCheck.
func (s *site) equal(t expression.Type) node.Input[bool] {
	a, b := s.operand("value_A", t), s.operand("value_B", t)
	a.suggest(t)
	b.suggest(t)
	return s.matches(a, b, func(a, b *expression.Term) *expression.Term {
		if a, b = script.Convert(a, t), script.Convert(b, t); t == expression.Text {
			return script.Apply("==", a, b)
		}
		return script.Same(a, b)
	})
}

// cases reads the variable and the cases of a switch.
func (s *site) cases(n int) (all []node.Input[bool]) {
	variable, hint := s.operand("variable", expression.Text), expression.Number
	for i := 1; i <= n; i++ {
		c := s.operand(fmt.Sprint("case_", i), expression.Text)
		var enum *expression.Term
		if c.Attribute != nil && c.entry == nil {
			_, isNumber := script.Spelled(c.Value)
			if enum = s.Enum(c.Value); enum != nil {
				hint = enum.Type()
			} else if !isNumber {
				hint = expression.Text
			}
		}
		all = append(all, s.matches(variable, c, func(a, b *expression.Term) *expression.Term {
			if enum == nil {
				return script.Same(a, b)
			}
			return script.Apply("||", script.Same(a, b), script.Same(a, script.Read(c.Value, enum)))
		}))
	}
	variable.suggest(hint)
	return all
}
