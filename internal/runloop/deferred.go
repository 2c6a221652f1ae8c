package runloop

import (
	"cmp"
	"fmt"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// ErrDeferredCycle reports that deferred calls were discarded.
var ErrDeferredCycle = fmt.Errorf("%w: a deferred call led to more than %d others", core.ErrCycle, engine.MaxDeferredCalls)

// Defer is agent.Defer for a call that is not nil.
func Defer(header *engine.AgentHeader, call func()) {
	if host := header.Host(); host != nil {
		host.Defer(header, call)
		return
	}
	if header.QueueDeferred(call); header.Flags&engine.Busy == 0 && !header.RunDeferred() {
		header.Fail(ErrDeferredCycle)
	}
}

// RunDeferred runs a standalone agent's deferred calls after a call that returns err.
// It returns err, or else ErrDeferredCycle if there was a cycle.
func RunDeferred(header *engine.AgentHeader, err error) error {
	if header.RunDeferred() {
		return err
	}
	return cmp.Or(err, ErrDeferredCycle)
}

// complete is RunDeferred, with an inlined test for the usual case of no deferred call.
func complete(header *engine.AgentHeader, err error) error {
	if header.Flags&engine.HasDeferred == 0 {
		return err
	}
	return RunDeferred(header, err)
}
