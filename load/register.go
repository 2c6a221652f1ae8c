package load

import (
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/registry"
)

// Behavior registers anything that was built in Go: an action with hooks, a
// condition, a goal, a tree, a machine.
func (c *Catalog[T]) Behavior(name string, behavior core.Behavior[T]) *Entry {
	return c.forType().AddBehavior(name, ext.Erase(behavior), behavior)
}

// Action registers a bt.Action.
func (c *Catalog[T]) Action(name string, tick func(T, *core.Context) core.Status) *Entry {
	return c.forType().AddAction(name, ext.EraseFunc(tick))
}

// Do registers a bt.Do: an action that succeeds in its first tick.
func (c *Catalog[T]) Do(name string, do func(T, *core.Context)) *Entry {
	return c.forType().AddInstantAction(name, ext.EraseHook(do))
}

// Goal registers a goals.Atomic.
func (c *Catalog[T]) Goal(name string, process func(T, *core.Context) core.Status) *Entry {
	return c.forType().AddGoal(name, ext.EraseFunc(process))
}

// Condition registers a [core.If].
func (c *Catalog[T]) Condition(name string, holds func(T) bool) *Entry {
	return c.forType().AddCondition(name, ext.EraseSensor(holds))
}

// Term registers a sense that is any term, such as one from [expression.Define].
func (c *Catalog[T]) Term(name string, term *expression.Term) *Entry {
	return c.catalog.AddTerm(name, SenseRole, term, term != nil)
}

// Event registers an event. For one with a payload, see [EventOf].
func (c *Catalog[T]) Event(event core.Event) *Entry {
	return c.catalog.Add(c.catalog.NewEvent(event.String(), expression.Type{}), true)
}

// Define registers a node of any kind. The function build is called at load for
// each use of the node in a file, and reads the parameters from its Args.
func (c *Catalog[T]) Define(name string, build func(*Args[T]) core.Behavior[T], params ...Parameter) *Entry {
	erased := func(a registry.Args) core.Behavior[ext.Value] { return ext.Erase(build(&Args[T]{a})) }
	return c.forType().AddNode(name, "", 0, erased, build != nil, params...)
}

// DefineCondition is [Catalog.Define] for a condition. In an expression, its
// parameters are given in order: in range(5).
func (c *Catalog[T]) DefineCondition(name string, build func(*Args[T]) core.Condition[T], params ...Parameter) *Entry {
	erased := func(a registry.Args) core.Behavior[ext.Value] { return core.Condition[ext.Value](build(&Args[T]{a})) }
	return c.forType().AddNode(name, ConditionRole, 0, erased, build != nil, params...)
}

// DefineSense is [Catalog.Define] for a sense without parameters, whose term is of type t.
func (c *Catalog[T]) DefineSense(name string, t expression.Type, build func(*Args[T]) *expression.Term) *Entry {
	d := registry.NewDefinition(name, SenseRole)
	d.Type, d.BuildTerm = t, func(a registry.Args) *expression.Term { return build(&Args[T]{a}) }
	return c.forType().Add(d, build != nil)
}

// EventOf registers an event with a payload.
func EventOf[T, P any](c *Catalog[T], event core.EventOf[P]) *Entry {
	t := expression.TypeOf[P]()
	registry.AddPayloadType[P](c.catalog, t)
	return c.catalog.Add(c.catalog.NewEvent(event.String(), t), true)
}

// ActionWith registers a bt.ActionWith: an action with a parameter. It fails
// while that has no value.
func ActionWith[T, A any](c *Catalog[T], name string, param Param[A], tick func(T, *core.Context, A) core.Status) *Entry {
	erased := ext.EraseFunc2(tick)
	build := func(a registry.Args) core.Behavior[ext.Value] { return bt.ActionWith(name, param.Key(a), erased) }
	return c.forType().AddNode(name, ActionRole, registry.ReadsOnTick, build, tick != nil, param.info)
}

// ActionWith2 is [ActionWith] for two parameters. For more, see [Catalog.Define].
func ActionWith2[T, A, B any](c *Catalog[T], name string, first Param[A], second Param[B], tick func(T, *core.Context, A, B) core.Status) *Entry {
	build := func(a registry.Args) core.Behavior[ext.Value] {
		x, y := first.Key(a), second.Key(a)
		return core.Define("action", name, func(b *core.Builder) core.Logic[ext.Value] {
			b.Param(first.info.Name, x)
			b.Param(second.info.Name, y)
			x, y := x.BindReadOnly(b), y.BindReadOnly(b)
			return core.Logic[ext.Value]{Tick: func(v ext.Value, c *core.Context) core.Status {
				if !x.IsSet(c) || !y.IsSet(c) {
					return core.Failure
				}
				return tick(ext.As[T](v), c, x.Get(c), y.Get(c))
			}}
		})
	}
	return c.forType().AddNode(name, ActionRole, registry.ReadsOnTick, build, tick != nil, first.info, second.info)
}

// GoalWith registers a goals.AtomicWith: a goal with a parameter.
func GoalWith[T, A any](c *Catalog[T], name string, param Param[A], process func(T, *core.Context, A) core.Status) *Entry {
	erased := ext.EraseFunc2(process)
	build := func(a registry.Args) core.Behavior[ext.Value] { return goals.AtomicWith(name, param.Key(a), erased) }
	return c.forType().AddNode(name, GoalRole, registry.ReadsOnTick, build, process != nil, param.info)
}

// Find registers a bt.Find. Its parameter, "into", is the key for the result.
func Find[T, V any](c *Catalog[T], name string, find func(T, *core.Context) (V, bool)) *Entry {
	into := NewParam[V]("into").Output()
	build := func(a registry.Args) core.Behavior[ext.Value] { return ext.Erase[T](bt.Find(name, into.Key(a), find)) }
	entry := c.forType().AddNode(name, ActionRole, 0, build, find != nil, into.info)
	entry.Instant = true
	return entry
}

// ConditionWith registers a condition with a parameter. It is false while that has no value.
func ConditionWith[T, A any](c *Catalog[T], name string, param Param[A], holds func(T, A) bool) *Entry {
	d, erased := registry.NewDefinition(name, ConditionRole, param.info), ext.EraseFunc(holds)
	d.Build = func(a registry.Args) core.Behavior[ext.Value] { return blackboard.If(name, param.Key(a), erased) }
	d.Term = func(args []*expression.Term) *expression.Term { return expression.SenseWith(name, erased, args[0]) }
	return c.forType().Add(d, holds != nil)
}

// Sense registers a sensor: a value that expressions can read.
func Sense[T, V any](c *Catalog[T], name string, sense func(T) V) *Entry {
	return c.catalog.AddTerm(name, SenseRole, expression.Sense(name, sense), sense != nil)
}

// SenseWith registers a function that expressions can call: distance to(target).
func SenseWith[T, A, V any](c *Catalog[T], name string, param Param[A], sense func(T, A) V) *Entry {
	d, erased := registry.NewDefinition(name, SenseRole, param.info), ext.EraseFunc(sense)
	d.Type, d.Term = expression.TypeOf[V](), func(args []*expression.Term) *expression.Term { return expression.SenseWith(name, erased, args[0]) }
	return c.forType().Add(d, sense != nil)
}

// Func is [Sense] for a function that needs the context, such as to reach the world with agent.World.
func Func[T, V any](c *Catalog[T], name string, sense func(T, *core.Context) V) *Entry {
	return c.forType().AddTerm(name, SenseRole, expression.SenseFunc(name, ext.EraseFunc(sense)), sense != nil)
}

// FuncWith is [SenseWith] for a function that needs the context.
func FuncWith[T, A, V any](c *Catalog[T], name string, param Param[A], sense func(T, *core.Context, A) V) *Entry {
	d, erased := registry.NewDefinition(name, SenseRole, param.info), ext.EraseFunc2(sense)
	d.Type, d.Term = expression.TypeOf[V](), func(args []*expression.Term) *expression.Term { return expression.SenseFuncWith(name, erased, args[0]) }
	return c.forType().Add(d, sense != nil)
}

// List registers a [Sense] that goals and options can iterate over with "for each".
// The slice is read immediately and not retained, so it may be a reused buffer.
func List[T any, V comparable](c *Catalog[T], name string, list func(T) []V) *Entry {
	Type[V](c)
	return Sense(c, name, list)
}

// Named registers a name for a Go value, such as one of an enumeration.
func Named[T, V any](c *Catalog[T], name string, value V) *Entry {
	return c.catalog.AddTerm(name, ValueRole, expression.Literal(value).Written(name), true)
}

// Type lets files declare keys and events of type V and of lists of V. Keys can
// also have any type that an entry uses.
func Type[V comparable, T any](c *Catalog[T]) { registry.AddType[V](c.catalog) }
