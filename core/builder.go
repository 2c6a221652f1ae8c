package core

import (
	"reflect"
	"time"

	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/erasure"
)

// Builder compiles one node of a brain. It is valid only during [Behavior.Build].
type Builder engine.NodeBuilder

func (b *Builder) compiled() *engine.CompiledNode { return (*engine.NodeBuilder)(b).Node() }

// Node returns the description of the node being built.
func (b *Builder) Node() *Node { return nodeOf(b.compiled()) }

// Describe sets the node's label. Its category, flags and parameters are kept.
func (b *Builder) Describe(label Label) {
	node := b.Node()
	if label.Name != node.Name {
		node.Flags &^= FlagGeneratedName
	}
	node.Label = label
}

// Errorf reports an error in the definition. Continue building: compiling
// reports all errors in one pass, and no hook of an invalid brain ever runs.
func (b *Builder) Errorf(format string, args ...any) { b.compiled().Errorf(format, args...) }

// Child adds a node below this one that only describes, such as a branch or a
// case, and returns its builder.
func (b *Builder) Child(label Label) *Builder {
	compiled := b.compiled().NewChild()
	node := &Node{Label: label, Index: int(compiled.Index), Parent: b.Node()}
	if node.Parent != nil {
		node.Parent.Children = append(node.Parent.Children, node)
	}
	compiled.Description = node
	return (*Builder)(compiled.Builder())
}

// Slot is a value of type S in the memory of each agent. It starts as zero.
type Slot[S any] struct{ ref engine.SlotRef[S] }

// NewSlot claims a slot that returns to zero whenever b's behavior stops.
func NewSlot[S any](b *Builder, name string) Slot[S] {
	return Slot[S]{engine.NewSlotRef[S](b.compiled(), name, engine.Activation)}
}

// NewLastingSlot claims a persistent slot, which keeps its value from one run of b's
// behavior to the next.
func NewLastingSlot[S any](b *Builder, name string) Slot[S] {
	return Slot[S]{engine.NewSlotRef[S](b.compiled(), name, engine.Persistent)}
}

// Of returns the agent's value. It panics if the slot was claimed while
// compiling another brain.
func (s Slot[S]) Of(c *Context) *S { return s.ref.Of(c.frame()) }

// Timer is a timer that each agent has one of. It stands still while its
// behavior is suspended, and is cancelled when that stops.
//
// Timers fire at the start of the tick that passes their time, in due order,
// and ties in the order in which they were set.
type Timer struct{ timer *engine.Timer }

// NewTimer claims a timer. The function fire, which may be nil, runs when it fires.
//
// A timer that has a function, or whose behavior has a [Logic.Ready] hook, counts
// from the due time of the timer or event that led to its being set, so periods do not
// drift. Any other is only polled with [Timer.Pending], and counts from [Context.Now].
func NewTimer[T any](b *Builder, name string, fire func(T, *Context)) Timer {
	b.compiled().CheckValueType(reflect.TypeFor[T]())
	return newTimer(b, name, erasure.Hook1(fire))
}

func newTimer(b *Builder, name string, fire func(erasure.Value, *Context)) Timer {
	timer := engine.NewTimer(b.compiled(), name, nil)
	if timer.MayEndOwner, timer.HasHook = true, fire != nil; timer.HasHook {
		timer.Fire = func(f *engine.Frame) { fire(f.Header().Value, (*Context)(f)) }
		timer.Order()
	}
	return Timer{timer}
}

// Set makes the timer fire after the given time, replacing any earlier
// setting. With no time, it fires once the waiting events are handled.
func (t Timer) Set(c *Context, after time.Duration) { t.timer.Set(c.frame(), after) }

// Cancel deactivates the timer.
func (t Timer) Cancel(c *Context) { t.timer.Cancel(c.frame()) }

// Pending reports whether the timer is set and has not fired.
func (t Timer) Pending(c *Context) bool { return *t.timer.Of(c.frame()) != 0 }
