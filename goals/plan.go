package goals

import (
	"errors"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// ErrTooManyGoals is the runtime error when a plan or an agenda is given a goal while
// it holds 100,000. That goal is not added.
var ErrTooManyGoals = ext.ErrQueueFull

var errUndeclared = errors.New("the subgoal was not declared when the brain was compiled; call goals.Declare before returning the function that plans")

// Plan is a goal that decides its subgoals at run time, and pursues them as a
// [Sequence] does.
//
// The function declare is called when the brain is compiled. It declares the
// subgoals that may be needed, and returns the function that plans with them.
// That one is called in the goal's first tick and for each replan; if it returns
// false, the attempt has failed. An empty plan succeeds.
func Plan[T any](name string, declare func(*Planner[T]) func(T, *core.Context) bool) Goal[T] {
	return Goal[T]{goal: newPlan(name, func(p *planner) predicate {
		if declare == nil {
			return nil
		}
		return ext.EraseFunc(declare(&Planner[T]{Builder: p.builder, planner: p}))
	})}
}

func newPlan(name string, declare func(*planner) predicate) goal {
	return newGoal("goal plan", name, func(b *core.Builder) runner {
		p := newPlanner(b)
		plan := declare(p)
		p.isOpen = false
		if plan == nil {
			b.Errorf("the function that plans is nil")
		}
		queue := p.queue
		return runner{
			tick: func(v ext.Value, c *core.Context) core.Status {
				if !queue.ContinueCleanups(v, c) {
					return core.Running
				}
				if queue.Len(c) == 0 && !plan(v, c) {
					return core.Failure
				}
				// The length is read once, so subgoals that add others cannot keep a tick from ending.
				for range queue.Len(c) {
					if status := queue.Run(v, c); status != core.Success {
						return status
					}
				}
				return core.Until(queue.Len(c) == 0)
			},
			idle: queue.Idle, isHeld: queue.Held, abort: queue.Interrupt, dropPlan: queue.Interrupt,
		}
	})
}

// ForEach is a [Plan] of one subgoal for each item of a list, in order. The list
// is read when the goal plans. Each subgoal finds its item in the key, which
// needs no other declaration.
func ForEach[T, V any, L blackboard.List[T, V]](name string, items L, item blackboard.Key[V], subgoal core.Behavior[T]) Goal[T] {
	erased := ext.Erase(subgoal)
	return Goal[T]{goal: newPlan(name, func(p *planner) predicate {
		return planEach(blackboard.BindList[T, V](p.builder, items), declareWith(p, item, erased))
	})}
}

func planEach[V any](items func(ext.Value, *core.Context) []V, each SubgoalWith[V]) predicate {
	return func(v ext.Value, c *core.Context) bool {
		for _, item := range items(v, c) {
			if !each.Add(c, item) {
				return false
			}
		}
		return true
	}
}

// Planner declares the subgoals of a [Plan]. It is valid only while the brain is
// being compiled.
type Planner[T any] struct {
	_ [0]*T // prevents conversion to a Planner of another type
	// Builder builds the goal. Bind keys to it to read them when planning.
	Builder *core.Builder
	planner *planner
}

func (p *Planner[T]) erase() *planner {
	if p == nil {
		return nil
	}
	return p.planner
}

// planner is a Planner with T erased.
type planner struct {
	builder *core.Builder
	queue   *ext.Queue
	isOpen  bool // to declarations
}

func newPlanner(b *core.Builder) *planner {
	return &planner{b, ext.NewQueue(b, "subgoals"), true}
}

// Declare makes a behavior available as a subgoal. Once the plan is compiled it
// is too late: the result is the zero Subgoal, whose use is a runtime error.
func Declare[T any](p *Planner[T], subgoal core.Behavior[T]) Subgoal {
	return p.erase().declare(ext.Erase(subgoal))
}

func (p *planner) declare(subgoal behavior) Subgoal {
	if p == nil || !p.isOpen {
		return Subgoal{}
	}
	return Subgoal{p.queue, p.queue.Add(subgoal)}
}

// DeclareWith is [Declare] for a subgoal with an argument. The subgoal and all
// below it find that in the key, which needs no other declaration.
func DeclareWith[T, V any](p *Planner[T], argument blackboard.Key[V], subgoal core.Behavior[T]) SubgoalWith[V] {
	return declareWith(p.erase(), argument, ext.Erase(subgoal))
}

func declareWith[V any](p *planner, argument blackboard.Key[V], subgoal behavior) SubgoalWith[V] {
	var s SubgoalWith[V]
	s.subgoal = p.declare(core.Bind(func(b *core.Builder) behavior {
		b.Param("argument", argument)
		s.argument = argument.Declare(b)
		ext.DeclareArgument(b, func(c *core.Context) any { return s.argument.Get(c) })
		return subgoal
	}))
	return s
}

// Subgoal puts a declared subgoal into its plan, any number of times. Use it in
// the function that plans, or later in the hooks of the plan's subgoals.
//
// Its methods return false, with the runtime error [ErrTooManyGoals], if the plan is full.
// On the zero Subgoal they return false with an error too.
type Subgoal struct {
	queue *ext.Queue
	kind  int
}

// Add puts the subgoal behind all others, as in a queue.
func (s Subgoal) Add(c *core.Context) bool {
	return s.checkDeclared(c) && s.queue.Append(c, s.kind) != nil
}

// Push puts the subgoal ahead of all others, as on a stack. If one is running,
// it is suspended before its next tick, and resumed when its turn comes again.
func (s Subgoal) Push(c *core.Context) bool {
	return s.checkDeclared(c) && s.queue.Insert(c, s.kind, nil) != nil
}

func (s Subgoal) checkDeclared(c *core.Context) bool {
	if s.queue == nil {
		c.Fail(errUndeclared)
		return false
	}
	return true
}

// SubgoalWith is a [Subgoal] that takes an argument.
type SubgoalWith[V any] struct {
	subgoal  Subgoal
	argument *blackboard.Var[V]
}

// Add is [Subgoal.Add] with an argument.
func (s SubgoalWith[V]) Add(c *core.Context, argument V) bool { return s.insert(c, false, argument) }

// Push is [Subgoal.Push] with an argument.
func (s SubgoalWith[V]) Push(c *core.Context, argument V) bool { return s.insert(c, true, argument) }

func (s SubgoalWith[V]) insert(c *core.Context, atFront bool, argument V) bool {
	var item *ext.Item
	switch {
	case !s.subgoal.checkDeclared(c):
	case atFront:
		item = s.subgoal.queue.Insert(c, s.subgoal.kind, nil)
	default:
		item = s.subgoal.queue.Append(c, s.subgoal.kind)
	}
	if item != nil {
		s.argument.Set(item.Context(), argument)
	}
	return item != nil
}
