package core

import (
	"context"
	"sync"

	"github.com/wits-go/wits/internal/engine"
)

// Await is a leaf for work that takes many ticks or another goroutine, such as
// finding a path. Its first tick calls ask, which hands the ticket to whoever
// does the work. It runs until the ticket is answered, then calls use with the
// answer and succeeds. It fails if the ticket is refused.
//
// Stopping the leaf cancels the ticket; suspending it does not. A snapshot
// holds an answer or a refusal that the leaf has yet to use. It omits an open
// ticket and an answer that cannot be saved: a restored agent asks again.
func Await[T, A any](name string, ask func(T, *Context, Ticket[A]), use func(T, *Context, A)) Behavior[T] {
	return Define("await", name, func(b *Builder) Logic[T] {
		b.Declare(CategoryAction, FlagWaits)
		if ask == nil || use == nil {
			b.Errorf("the function that asks or the one that uses the answer is nil")
		}
		pendingRequest := engine.NewSlotRef[*request[A]](b.compiled(), "ticket", engine.External)
		saved := engine.NewSlotRef[outcome[A]](b.compiled(), "answer", engine.Activation)
		b.compiled().SetMigrationHooks(engine.MigrationHooks{
			AllowsStructuralChange: true, Copy: b.compiled().Slots[len(b.compiled().Slots)-1],
			RefreshCopy: func(f *engine.Frame) {
				if open := *pendingRequest.Of(f); open != nil {
					*saved.Of(f) = open.poll()
				}
			},
		})
		requestPool := &sync.Pool{New: func() any { return new(request[A]) }}
		b.compiled().CompletesExternally = true
		b.compiled().Mark(engine.HandlesEvents) // for an answer, which time limits treat as they do an event
		return Logic[T]{
			Ready: func(c *Context) bool {
				open := *pendingRequest.Of(c.frame())
				return saved.Of(c.frame()).Result != 0 || open != nil && open.poll().Result != 0
			},
			Tick: func(v T, c *Context) Status {
				open, current := pendingRequest.Of(c.frame()), *saved.Of(c.frame())
				if current.Result == 0 {
					if *open == nil {
						*open = requestPool.Get().(*request[A])
						c.header().NoteRequest()
						ask(v, c, Ticket[A]{*open, (*open).serial})
					}
					current = (*open).poll()
				}
				switch current.Result {
				case 0: // the answer can come at any time
					c.header().Flags |= engine.MayBePending
				case Success:
					use(v, c, current.Answer)
				}
				return min(max(current.Result, Running), Failure)
			},
			Stop: func(_ T, c *Context, _ Status) {
				if open := pendingRequest.Of(c.frame()); *open != nil {
					(*open).close()
					requestPool.Put(*open)
					*open = nil
				}
			},
		}
	})
}

// Ticket is the right to answer one request of an [Await]. It is a small value
// that can be copied and kept for any time, and its methods can be called from
// any goroutine. The zero Ticket is a cancelled one.
type Ticket[A any] struct {
	request *request[A]
	serial  uint64
}

// request is reused, under a new serial, once its leaf has stopped.
type request[A any] struct {
	mutex  sync.Mutex
	serial uint64
	outcome[A]
	ctx    context.Context
	cancel context.CancelFunc
}

// outcome is what has become of a request. Snapshots store its field names.
type outcome[A any] struct {
	Result Status // 0 until it is answered or refused
	Answer A
}

// Release implements engine.Abandoner.
func (r *request[A]) Release() {
	if r != nil {
		r.close()
	}
}

// Answer hands over the result, which the agent uses in its next tick. It
// returns false, and the answer reaches nobody, if the ticket has been
// cancelled, answered or refused.
func (t Ticket[A]) Answer(answer A) bool { return t.resolve(Success, answer) }

// Refuse says that there is no answer, which makes the leaf fail. It returns
// what [Ticket.Answer] would.
func (t Ticket[A]) Refuse() bool { return t.resolve(Failure, *new(A)) }

func (t Ticket[A]) resolve(result Status, answer A) (first bool) {
	t.ifCurrent(func(r *request[A]) {
		if first = r.Result == 0; first {
			r.outcome = outcome[A]{result, answer}
		}
	})
	return first
}

// Cancelled reports whether the leaf that asked has stopped, so that the work
// can be dropped.
func (t Ticket[A]) Cancelled() bool { return !t.ifCurrent(func(*request[A]) {}) }

// Context returns a context that is done when the ticket is cancelled, for work
// that blocks. Unlike the other methods, it allocates.
func (t Ticket[A]) Context() (ctx context.Context) {
	current := t.ifCurrent(func(r *request[A]) {
		if r.ctx == nil {
			r.ctx, r.cancel = context.WithCancel(context.Background())
		}
		ctx = r.ctx
	})
	if current {
		return ctx
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

// ifCurrent calls do, under the lock, unless the ticket has been cancelled.
func (t Ticket[A]) ifCurrent(do func(*request[A])) bool {
	r := t.request
	if r == nil {
		return false
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.serial != t.serial {
		return false
	}
	do(r)
	return true
}

func (r *request[A]) poll() outcome[A] {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.outcome
}

func (r *request[A]) close() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.cancel != nil {
		r.cancel()
	}
	r.serial++
	r.outcome, r.ctx, r.cancel = outcome[A]{}, nil, nil
}
