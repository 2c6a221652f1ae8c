package btcpp

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/keyinfo"
	"github.com/wits-go/wits/load/btcpp/internal/node"
	"github.com/wits-go/wits/load/btcpp/internal/script"
	"github.com/wits-go/wits/load/expression"
)

var noOp = fixed(true)

// set is SetBlackboard. It fails if it copies an entry that has no value.
func (s *site) set() node.Input[bool] {
	key, value := s.required("output_key", expression.Text), s.operand("value", expression.Text)
	if s.required("value", expression.Text) == nil || key == nil || key.Value == "" {
		return noOp
	}
	to := s.target(key, unknownType)
	switch {
	case s.isResolved:
	case value.entry == nil:
		to.addLiteral(value.Value)
	default:
		to.assigned = append(to.assigned, value.entry.infer)
		to.pair(value.entry)
	}
	return bound[bool](s.make(value.Attribute, expression.Boolean, func() *expression.Term {
		if value.entry == nil {
			return script.Write(to.Entry, s.literal(value.Attribute, to.typ))
		}
		return value.ifSet(script.Write(to.Entry, value.read()))
	}))
}

// unset is UnsetBlackboard, which leaves the entries of other blackboards alone.
func (s *site) unset() node.Input[bool] {
	key := s.required("key", unknownType)
	if key == nil || s.named(key).scope != s.scope {
		return noOp
	}
	s.paramOf(key).Role = core.RoleOutput
	return bound[bool](s.make(key, expression.Boolean, func() *expression.Term { return script.Write(s.named(key).Entry, nil) }))
}

// updated returns the condition that an entry has been written since it was last evaluated.
func (s *site) updated() node.Input[bool] {
	a := s.required("entry", unknownType)
	if a == nil {
		return noOp
	}
	e := s.named(a)
	e.watched = true
	type observation struct {
		Changes uint32
		Made    bool
	}
	return func(b *core.Builder) func(*core.Context) (bool, bool) {
		var isSet func(*core.Context) (bool, bool)
		changes := keyinfo.Changes(b, func() {
			isSet = script.Bind[bool](b, script.IsSet(e.Value))
			script.Bind[int](b, e.Writes)
		})
		last := core.NewLastingSlot[observation](b, "seen")
		return func(c *core.Context) (bool, bool) {
			if set, _ := isSet(c); !set {
				return false, true
			}
			before := *last.Of(c)
			*last.Of(c) = observation{changes(c), true}
			return *last.Of(c) != before, true
		}
	}
}

var loops = map[string]*script.List{
	"LoopInt": script.IntegerList, "LoopBool": script.BooleanList, "LoopDouble": script.NumberList, "LoopString": script.TextList,
}

// items reads the queue of a loop, and the entry that gets its items.
func (s *site) items(list *script.List) node.Items {
	queue := s.value("queue", list.Type, nil)
	write := func(*expression.Term) *expression.Term { return expression.Boolean.Literal(true) }
	if a := s.port("value", unknownType); a != nil {
		to := s.target(a, list.ItemType)
		// A trial assignment reports at load whether the items have the wrong type.
		s.make(a, expression.Boolean, func() *expression.Term {
			trial := script.Write(to.Entry, expression.Key("item", list.ItemType))
			write = func(item *expression.Term) *expression.Term { return script.Write(to.Entry, item) }
			return trial
		})
	}
	return func(b *core.Builder) func(*core.Context, int) (bool, bool) { return list.BindItems(b, queue, write) }
}
