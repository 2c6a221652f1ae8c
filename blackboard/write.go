package blackboard

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

var errConst = errors.New("a constant cannot be written to")

// canWriteNow reports whether a hook may write a constant or shared key immediately.
func (v *variable) canWriteNow(c *core.Context) bool {
	if v.isConstant {
		return false
	}
	link := v.link.Of(bridge.Frame(c))
	if link.shared == nil || link.subscription.MayWrite {
		return true
	}
	host := bridge.Header(c).Host()
	return host == nil || !host.InRound() || v.mayWrite.Load() && link.subscription.Group.WriterCount > 0
}

// rejectOrDeferWrite handles a write for which canWriteNow is false.
func (v *variable) rejectOrDeferWrite(c *core.Context, value any, state state) {
	switch {
	case v.isConstant:
		c.Fail(errConst)
	case !v.mayWrite.Load():
		c.Fail(fmt.Errorf("a hook cannot write the team's key %q unless the brain binds it with Key.Bind", v.name))
	default: // Key.In was first called in this round, and other workers read the team.
		shared := v.link.Of(bridge.Frame(c)).shared
		bridge.Header(c).Host().Defer(bridge.Header(c), func() { shared.typed.writeBoxed(shared.team.Context(), value, state) })
	}
}

// hasListeners reports whether a change may need notifyWrite.
func (v *variable) hasListeners(c *core.Context) bool {
	return bridge.Header(c).Flags != engine.Busy || v.changed != (engine.Event{}) || v.isShared || v.team != nil || v.parameterEvents != nil
}

// notifyWrite follows a write that has changed the value.
func (v *variable) notifyWrite(c *core.Context, oldState state) {
	switch home, _ := v.home(bridge.Frame(c)); {
	case home != v:
		home.topic.Publish(v.subscription(bridge.Frame(c)))
		v.notifyAgent(c, v.parameterEvents)
	case v.team != nil:
		v.topic.Publish(nil)
	case v.isSupplied && oldState == untouched:
		// The value that a goal or an option starts with is not a change to its parameters.
		v.notifyAgent(c, nil)
	default:
		v.notifyAgent(c, v.parameterEvents)
	}
}

// notifyAgent notifies an agent and its observer that the value has changed.
func (v *variable) notifyAgent(c *core.Context, parameterEvents []engine.Event) {
	bridge.Header(c).Wake()
	v.reportChange(c)
	v.queueChangeEvents(c, parameterEvents)
}

func (v *variable) reportChange(c *core.Context) {
	if c.Observed() {
		note := core.Note{Kind: core.Changed, Text: v.name}
		if v.isSet(c) {
			note.Value = v.typed.loadBoxed(c)
		}
		c.Report(note)
	}
}

// queueChangeEvents queues the key's Notify event, and then parameterEvents.
func (v *variable) queueChangeEvents(c *core.Context, parameterEvents []engine.Event) {
	queueOnce(c, v.changed)
	for _, event := range parameterEvents {
		queueOnce(c, event)
	}
}

// queueOnce sends event to the agent, unless it is zero or already queued.
func queueOnce(c *core.Context, event engine.Event) {
	isQueued := func(m engine.Message) bool { return m.Event() == event }
	if event != (engine.Event{}) && !slices.ContainsFunc(bridge.Header(c).Waiting(), isQueued) {
		c.Send(core.Event(event))
	}
}
