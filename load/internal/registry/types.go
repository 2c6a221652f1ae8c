package registry

import (
	"reflect"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/think"
)

// Operations is the generic code for the values of one type. The basic types share theirs,
// so that only the types which a host application registers are instantiated in its packages.
type Operations struct {
	// newPayload is nil unless events can have a payload of the type.
	newPayload func(event string) *Payload
	// NewOrder is nil unless an agenda's order can have an argument of the type.
	NewOrder func(event string, when goals.When, key string, goal core.Behavior[ext.Value]) goals.Command[ext.Value]
	// Iterator is nil unless the type is an iterable list, whose items have ItemType.
	Iterator Iterator
	ItemType expression.Type
}

func getOperations(c *Catalog) map[expression.Type]Operations {
	return c.operations.(map[expression.Type]Operations)
}

// FindOperations returns the operations of a type, which are zero if it has none.
func FindOperations(c *Catalog, t expression.Type) Operations { return getOperations(c)[t] }

// AddPayloadType registers t, whose values are of type P, for events and orders.
func AddPayloadType[P any](c *Catalog, t expression.Type) {
	c.addType(t)
	operations := FindOperations(c, t)
	operations.newPayload = newPayload[P]
	operations.NewOrder = func(event string, when goals.When, key string, goal core.Behavior[ext.Value]) goals.Command[ext.Value] {
		return goals.OrderWith(core.NewEventOf[P](event), when, blackboard.NewKey[P](key), goal)
	}
	getOperations(c)[t] = operations
}

// AddType registers V for events and orders, and []V for iteration.
func AddType[V comparable](c *Catalog) {
	item := expression.TypeOf[V]()
	AddPayloadType[V](c, item)
	addListType(c, expression.TypeOf[[]V](), item, &listIterator[V]{})
}

func addListType(c *Catalog, list, item expression.Type, iterator Iterator) {
	c.addType(list)
	operations := FindOperations(c, list)
	operations.Iterator, operations.ItemType = iterator, item
	getOperations(c)[list] = operations
}

// Iterator builds the nodes that iterate over a list. The current item is in the key itemKey.
type Iterator interface {
	// ReadItem returns the term that reads that key.
	ReadItem(itemKey string, t expression.Type) *expression.Term
	NewGoal(name string, list *expression.Term, itemKey string, subgoal core.Behavior[ext.Value]) goals.Goal[ext.Value]
	NewOption(name string, list *expression.Term, itemKey string, score think.Score[ext.Value], behavior core.Behavior[ext.Value]) think.Choice[ext.Value]
}

// listIterator iterates over a []V or, if basic is set, over a list of that type as boxes.
type listIterator[V comparable] struct{ basic *basicType }

func (l *listIterator[V]) ReadItem(itemKey string, t expression.Type) *expression.Term {
	if l.basic != nil {
		return l.basic.unbox(expression.Key(itemKey, boxType)).Retyped(t).Written(itemKey)
	}
	return expression.Key(itemKey, t)
}

func (l *listIterator[V]) toKey(list *expression.Term) blackboard.Key[[]V] {
	if l.basic != nil {
		list = l.basic.boxAll(list)
	}
	return expression.AsKey[[]V](list)
}

func (l *listIterator[V]) NewGoal(name string, list *expression.Term, itemKey string, subgoal core.Behavior[ext.Value]) goals.Goal[ext.Value] {
	return goals.ForEach(name, l.toKey(list), blackboard.NewKey[V](itemKey), subgoal)
}

func (l *listIterator[V]) NewOption(name string, list *expression.Term, itemKey string, score think.Score[ext.Value], behavior core.Behavior[ext.Value]) think.Choice[ext.Value] {
	return think.ForEach(name, l.toKey(list), blackboard.NewKey[V](itemKey), score, behavior)
}

// NewListLiteral returns the list of the literals items.
func NewListLiteral(list expression.Type, items []*expression.Term) *expression.Term {
	values := reflect.MakeSlice(list.Go(), 0, len(items))
	for _, item := range items {
		value := reflect.Zero(list.Go().Elem())
		if item.Value() != nil {
			value = reflect.ValueOf(item.Value())
		}
		values = reflect.Append(values, value)
	}
	return list.Literal(values.Interface())
}

// Payload has the operations on an event with a payload.
type Payload struct {
	Trigger core.Trigger
	// Term has a value while the event is the current one.
	Term *expression.Term
	// BindSend compiles the sending of the event. The result reports whether it was sent.
	BindSend  func(b *core.Builder, payload *expression.Term) func(*core.Context) bool
	NewSignal func(literal *expression.Term) core.Signal
}

func newPayload[P any](name string) *Payload {
	event := core.NewEventOf[P](name)
	get := func(c *core.Context) P {
		payload, _ := event.Payload(c)
		return payload
	}
	isSet := func(c *core.Context) bool {
		_, ok := event.Payload(c)
		return ok
	}
	return &Payload{
		Trigger: event,
		Term:    expression.Define(name, func(*core.Builder) (func(*core.Context) P, func(*core.Context) bool) { return get, isSet }),
		BindSend: func(b *core.Builder, payload *expression.Term) func(*core.Context) bool {
			get, isSet := expression.Compile[P](b, payload)
			return func(c *core.Context) bool { return (isSet == nil || isSet(c)) && c.Send(event.With(get(c))) == nil }
		},
		NewSignal: func(literal *expression.Term) core.Signal {
			payload, _ := literal.Value().(P)
			return event.With(payload)
		},
	}
}
