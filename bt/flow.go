package bt

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// flow is a node that only controls the order of execution: it runs its children in order for as long as
// they return proceed, and maps the last result. Flows are compiled away.
type flow struct {
	category core.Category
	flags    core.Flags
	label    core.Label
	children []behavior
	// resolve, if set, finds the children at compile time, or reports why not.
	resolve  func(*core.Builder) []behavior
	proceed  core.Status
	reactive bool
	// isObserver marks an Observe, which has aborts.
	isObserver bool
	aborts     Aborts
	// onSuccess and onFailure are the flow's result for those of its last child.
	onSuccess, onFailure core.Status
}

func newFlow(kind string, proceed core.Status, children ...behavior) *flow {
	return &flow{
		label: core.NewLabel(kind, ""), children: children,
		category: categoryOf(proceed), proceed: proceed, onSuccess: core.Success, onFailure: core.Failure,
	}
}

// categoryOf returns the category of a composite that continues while its children return proceed.
func categoryOf(proceed core.Status) core.Category {
	if proceed == core.Success {
		return core.CategorySequence
	}
	return core.CategorySelector
}

func (f *flow) asDecorator(flags core.Flags) *flow {
	f.category, f.flags = core.CategoryDecorator, f.flags|flags
	return f
}

func (f *flow) rechecking() *flow {
	f.reactive, f.flags = true, f.flags|core.FlagReactive
	return f
}

func (f *flow) returning(onSuccess, onFailure core.Status) *flow {
	f.onSuccess, f.onFailure, f.category = onSuccess, onFailure, core.CategoryDecorator
	return f
}

// Sequence runs its children in order. It fails when one fails, and succeeds
// when all have succeeded. It resumes at the running child.
func Sequence[T any](children ...core.Behavior[T]) core.Behavior[T] {
	return ext.Typed[T](newFlow("sequence", core.Success, ext.EraseAll(children)...))
}

// Selector tries its children in order. It succeeds when one succeeds, and
// fails when all have failed. It resumes at the running child.
func Selector[T any](children ...core.Behavior[T]) core.Behavior[T] {
	return ext.Typed[T](newFlow("selector", core.Failure, ext.EraseAll(children)...))
}

// ReactiveSequence is a [Sequence] that runs the children before the running
// one again on every tick. The running child is aborted if one of them fails,
// returns Running, or reaches a start hook.
func ReactiveSequence[T any](children ...core.Behavior[T]) core.Behavior[T] {
	return ext.Typed[T](newFlow("reactive sequence", core.Success, ext.EraseAll(children)...).rechecking())
}

// ReactiveSelector is a [Selector] that tries the children before the running
// one again on every tick. The running child is aborted before one of them reaches an
// action or a start hook, and when one succeeds or returns Running. Actions of a
// branch that has just failed are retried beside the running child, which they do not starve.
func ReactiveSelector[T any](children ...core.Behavior[T]) core.Behavior[T] {
	return ext.Typed[T](newFlow("reactive selector", core.Failure, ext.EraseAll(children)...).rechecking())
}

// Invert turns its child's success into failure and its failure into success.
func Invert[T any](child core.Behavior[T]) core.Behavior[T] {
	return ext.Typed[T](newFlow("invert", core.Success, ext.Erase(child)).returning(core.Failure, core.Success))
}

// Succeed succeeds when its child finishes, whatever the result.
func Succeed[T any](child core.Behavior[T]) core.Behavior[T] {
	return ext.Typed[T](newFlow("succeed", core.Success, ext.Erase(child)).returning(core.Success, core.Success))
}

// Fail fails when its child finishes, whatever the result.
func Fail[T any](child core.Behavior[T]) core.Behavior[T] {
	return ext.Typed[T](newFlow("fail", core.Success, ext.Erase(child)).returning(core.Failure, core.Failure))
}

// StartIf is a guard that is checked once: it fails unless the condition holds,
// and then lets its child run to the end.
func StartIf[T any](cond core.Condition[T], child core.Behavior[T]) core.Behavior[T] {
	return ext.Typed[T](newFlow("start if", core.Success, core.Condition[ext.Value](cond), ext.Erase(child)).asDecorator(0))
}

// While is a guard that is checked on every tick: when the condition does not
// hold, it aborts its child and fails.
func While[T any](cond core.Condition[T], child core.Behavior[T]) core.Behavior[T] {
	return ext.Typed[T](newFlow("while", core.Success, core.Condition[ext.Value](cond), ext.Erase(child)).asDecorator(0).rechecking())
}

// Aborts says what an [Observe] may interrupt.
type Aborts uint8

const (
	// Self aborts the guarded child when the condition stops holding.
	Self Aborts = 1 << iota
	// LowerPriority aborts a later child of the selector above when the
	// condition comes to hold.
	LowerPriority
	// Both does both.
	Both = Self | LowerPriority
)

// Observe is a guard like [StartIf] whose condition is checked again only in
// the tick after a blackboard key that it uses has changed. With LowerPriority
// it must be a child of a selector.
func Observe[T any](cond core.Condition[T], aborts Aborts, child core.Behavior[T]) core.Behavior[T] {
	f := newFlow("observe", core.Success, core.Condition[ext.Value](cond), ext.Erase(child))
	f.isObserver, f.aborts = true, aborts
	return ext.Typed[T](f.asDecorator(core.FlagReactive))
}

// Named gives a behavior a name, for diagrams, traces and the ids below it.
func Named[T any](name string, behavior core.Behavior[T]) core.Behavior[T] {
	return ext.Typed[T](withName(name, ext.Erase(behavior)))
}

func withName(name string, child behavior) *flow {
	if f, ok := child.(*flow); ok && f.label.Name == "" {
		named := *f
		named.label.Name = name
		return &named
	}
	f := newFlow("tree", core.Success, child).asDecorator(0)
	f.label.Name = name
	return f
}

// If is [core.If]: a leaf that succeeds if the function returns true, and fails
// otherwise.
func If[T any](name string, holds func(T) bool) core.Condition[T] { return core.If(name, holds) }

// Relabel serves [core.Relabel], so that the result is compiled away too.
func (f *flow) Relabel(label core.Label, params ...core.Param) behavior {
	relabeled := *f
	relabeled.label = ext.MergeLabels(label, f.label)
	if len(params) > 0 {
		relabeled.resolve = func(b *core.Builder) []behavior {
			ext.AddParams(b, params...)
			if f.resolve != nil {
				return f.resolve(b)
			}
			needChildren(b, len(f.children))
			return f.children
		}
	}
	return &relabeled
}
