package registry

import (
	"reflect"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/load/expression"
)

// AddNode registers a node. If role is empty, it follows from params.
func (c *Catalog) AddNode(name string, role Role, traits Traits, build func(Args) core.Behavior[ext.Value], hasFunction bool, params ...Parameter) *Entry {
	d := NewDefinition(name, role, params...)
	d.Traits, d.Build = traits, build
	return c.Add(d, hasFunction)
}

func newLeaf(name string, role Role, behavior core.Behavior[ext.Value]) *Definition {
	d := NewDefinition(name, role)
	d.Traits, d.Build = Prebuilt, func(Args) core.Behavior[ext.Value] { return behavior }
	return d
}

// AddBehavior registers a behavior that was built in Go. The argument original is behavior before erasure.
func (c *Catalog) AddBehavior(name string, behavior core.Behavior[ext.Value], original any) *Entry {
	role := ActionRole
	if _, isCondition := behavior.(core.Condition[ext.Value]); isCondition {
		role = ConditionRole
	} else if isGoal(original) {
		role = GoalRole
	}
	return c.Add(newLeaf(name, role, behavior), behavior != nil)
}

// isGoal reports whether behavior is a goals.Goal[T] for some T. A type assertion would
// compile all methods of that type in each package that names a catalog.
func isGoal(behavior any) bool {
	t := reflect.TypeOf(behavior)
	return t != nil && t.PkgPath() == reflect.TypeFor[goals.Goal[ext.Value]]().PkgPath()
}

// AddAction registers a bt.Action.
func (c *Catalog) AddAction(name string, tick func(ext.Value, *core.Context) core.Status) *Entry {
	return c.Add(newLeaf(name, ActionRole, bt.Action(name, tick)), tick != nil)
}

// AddInstantAction registers a bt.Do.
func (c *Catalog) AddInstantAction(name string, do func(ext.Value, *core.Context)) *Entry {
	d := newLeaf(name, ActionRole, bt.Do(name, do))
	d.Hook, d.Instant = do, true
	return c.Add(d, do != nil)
}

// AddGoal registers a goals.Atomic.
func (c *Catalog) AddGoal(name string, process func(ext.Value, *core.Context) core.Status) *Entry {
	return c.Add(newLeaf(name, GoalRole, goals.Atomic(name, process)), process != nil)
}

// AddCondition registers a [core.If].
func (c *Catalog) AddCondition(name string, holds func(ext.Value) bool) *Entry {
	d := newLeaf(name, ConditionRole, core.If(name, holds))
	d.Term = ConstantTerm(expression.Sense(name, holds))
	return c.Add(d, holds != nil)
}

// AddTerm registers a sense or a value without parameters.
func (c *Catalog) AddTerm(name string, role Role, term *expression.Term, hasFunction bool) *Entry {
	d := NewDefinition(name, role)
	if term != nil {
		d.Type, d.Term = term.Type(), ConstantTerm(term)
		c.CheckValueType(term.ValueType())
	}
	return c.Add(d, hasFunction)
}

// ConstantTerm returns a [Definition.Term] that always returns term.
func ConstantTerm(term *expression.Term) func([]*expression.Term) *expression.Term {
	return func([]*expression.Term) *expression.Term { return term }
}

// NewEvent returns the definition of an event, whose payload type is zero if it has none.
func (c *Catalog) NewEvent(name string, payloadType expression.Type) *Definition {
	d := &Definition{Entry: Entry{Name: name, Role: EventRole, Type: payloadType}}
	if newPayload := FindOperations(c, payloadType).newPayload; newPayload != nil {
		d.Payload = newPayload(name)
		d.Payload.Term = d.Payload.Term.Retyped(payloadType)
	}
	return d
}
