package core

import (
	"reflect"

	"github.com/wits-go/wits/internal/erasure"
)

// Lane is a child runner. It holds children of a behavior, of which at most one runs at a time. A
// sequence needs one lane, and a parallel one for each child. A lane starts and
// stops its children, and is emptied when its behavior stops.
//
// Pass its methods the value and the context that your hook received. Children always
// receive their agent's value.
type Lane[T any] struct {
	_    [0]*T // prevents conversion to another T
	lane lane
}

// NewLane compiles children of b's behavior, numbered from 0.
func NewLane[T any](b *Builder, children ...Behavior[T]) *Lane[T] {
	l := new(Lane[T])
	l.lane.init(b, reflect.TypeFor[T]())
	for _, child := range children {
		l.Add(b, child)
	}
	return l
}

// Add compiles one more child and returns its number. It is described under
// parent, which is the lane's own builder or a [Builder.Child] of that.
func (l *Lane[T]) Add(parent *Builder, child Behavior[T]) int {
	b := parent.Child(Label{Kind: "behavior"})
	logic := erasure.Logic[T, *Context, Status, Event](Build(b, child))
	return l.lane.add(b, erasure.EraseLogic(logic, b.compiled().ErasureMemo))
}

// Len returns the number of children.
func (l *Lane[T]) Len() int { return len(l.lane.members) }

// Current returns the child that is running or suspended, and false if there is none.
func (l *Lane[T]) Current(c *Context) (int, bool) { return l.lane.Current(c) }

// Run ticks child i and returns its status. It starts or resumes the child if
// need be, and stops it if it finishes. Any other child is interrupted first. While
// that one, or one that has finished, still runs a cleanup, Run returns Running.
func (l *Lane[T]) Run(_ T, c *Context, i int) Status { return l.lane.Run(c, i) }

// Start makes child i the running one without ticking it. It aborts any other,
// resumes this one if it is suspended, and does nothing if it is running.
func (l *Lane[T]) Start(_ T, c *Context, i int) { l.lane.Start(c, i) }

// Finish stops the running child, if any, as if its tick had returned result,
// which is Success or Failure. It returns the result.
func (l *Lane[T]) Finish(_ T, c *Context, result Status) Status { return l.lane.Finish(c, result) }

// Abort stops the child that is running or suspended, if any, and all below it,
// deepest first. It is a forced stop: a cleanup gets one tick. See [Lane.Interrupt].
func (l *Lane[T]) Abort(_ T, c *Context) { l.lane.Abort(c) }

// Try is [Lane.Run] for re-checking a child of higher priority. The child that
// is running is left alone if child i finishes immediately without reaching a start
// hook. Otherwise it is interrupted: before that hook, or when i returns Running.
func (l *Lane[T]) Try(_ T, c *Context, i int) Status { return l.lane.Try(c, i) }

// Interrupt is [Lane.Abort] that lets cleanups, such as that of bt.Finally, run to
// their end. It reports whether the lane is empty. Until then only the cleanups are
// active and the lane is [Lane.Held]; call Interrupt or [Lane.Run] in each tick.
func (l *Lane[T]) Interrupt(_ T, c *Context) bool { return l.lane.Interrupt(c) }

// Handle offers an event to the running child, deepest behavior first, and
// reports whether it was consumed. The engine does this for a behavior's own
// lanes before it calls [Logic.Handle].
func (l *Lane[T]) Handle(_ T, c *Context, e Event) bool { return l.lane.Handle(c, e) }

// Held reports whether anything running in the lane blocks preemption.
// A behavior that interrupts by choice should wait while it does.
func (l *Lane[T]) Held(_ T, c *Context) bool { return l.lane.Held(c) }

// Ready reports whether anything running in the lane has a result that its next
// tick will return. See [Logic.Ready].
func (l *Lane[T]) Ready(c *Context) bool { return l.lane.Ready(c) }

// Suspend pauses the running child, if any, deepest behavior first. It stays
// the lane's current child until it is resumed or aborted.
func (l *Lane[T]) Suspend(_ T, c *Context) { l.lane.Suspend(c) }

// Resume lets a suspended child continue, outermost behavior first.
func (l *Lane[T]) Resume(_ T, c *Context) { l.lane.Resume(c) }
