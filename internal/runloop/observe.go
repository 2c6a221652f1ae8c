package runloop

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// Observe is agent.Agent.Observe.
func Observe(header *engine.AgentHeader, observer core.Observer) {
	if tap, isRecorded := header.Extras().Tap.(interface{ SetObserver(core.Observer) }); isRecorded {
		tap.SetObserver(observer) // The recorder stays attached, and forwards its notes to observer.
		return
	}
	header.Extras().Observer = observer
	if header.Flags |= engine.Observed; observer == nil {
		header.Flags &^= engine.Observed
	}
}

// OnDropped is agent.Agent.OnDropped.
func OnDropped(header *engine.AgentHeader, report func(core.Message)) {
	standalone := header.Standalone()
	if standalone.OnDropped = nil; report != nil {
		standalone.OnDropped = func(message engine.Message) { report(core.Message(message)) }
	}
}
