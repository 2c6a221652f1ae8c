package ext

import (
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// NewDeadline is [core.NewTimer] for a time limit, whose function interrupts the children of b's
// behavior. A request that a child sends out of the agent gets the whole remaining time for its
// reply, even if the time step is longer.
func NewDeadline(b *core.Builder, name string, expire func(Value, *core.Context)) core.Timer {
	bridge.Compiled(b).LimitsTime = true
	return core.NewTimer(b, name, expire)
}

// NewPolledTimer claims a timer that is only read with [core.Timer.Pending]. It counts from
// [core.Context.Now], even if b's behavior has a Ready hook.
func NewPolledTimer(b *core.Builder, name string) core.Timer {
	timer, timers := core.NewTimer[Value](b, name, nil), &bridge.Compiled(b).Timers
	(*timers)[len(*timers)-1].MayEndOwner = false
	return timer
}

// DueTime returns the value of [core.Context.Now] at which a delay ends. The delay counts from
// the timer or event that caused the current hook, so the result does not depend on the time
// step. A negative delay counts as 0, and the sum saturates.
func DueTime(c *core.Context, delay time.Duration) time.Duration {
	return engine.Later(bridge.Header(c).Time(), delay)
}
