package runloop

import (
	"fmt"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

const (
	// maxSteps, plus one for each node, is how many events, timers and catch-up passes
	// an agent handles with no time passing before it calls them a cycle.
	maxSteps = 10_000
	// stepsPerRequeued is added to that for each event that a behavior had deferred, up to
	// maxExtraSteps, so that a full mailbox of those is no cycle.
	stepsPerRequeued = 8
	maxExtraSteps    = 2 * stepsPerRequeued * engine.MaxMail
	// maxInstants is at how many different times timers may fire in one tick.
	maxInstants = 1_000_000
)

// phase is the part of a call in which events and timers are handled.
type phase uint8

const (
	// withoutTick is for a call that does not advance the clock. It ticks nothing.
	withoutTick phase = iota
	// beforeTick leaves to the tick of the root what no timer has to follow.
	beforeTick
	// afterTick runs catch-up passes until nothing is pending.
	afterTick
)

// begin marks the agent busy, and starts the root if it should run and does not.
func begin(header *engine.AgentHeader) {
	header.Flags |= engine.Busy
	header.RearmSubscriptions()
	if header.Flags&engine.Inactive == 0 {
		return
	}
	if status := core.Status(header.Status); (status == core.Success || status == core.Failure) && header.Program().Nodes[rootIndex].Final {
		return
	}
	header.Flags &^= engine.Inactive
	header.Status = uint8(core.Running)
	rootOf(header).Start(header.Value, ContextOf(header), 0)
}

// advance begins a call that moves the clock to the given time, and does so. The
// behaviors that it ticks get delta as their time step.
func advance(header *engine.AgentHeader, until, delta time.Duration) {
	if header.Flags&(engine.HasMail|engine.TeamChanged) != 0 {
		header.Flags |= engine.Busy
		header.RearmSubscriptions()
		header.RestoreRootCause(delta)
		header.AgeMail(delta)
	}
	if begin(header); header.Flags&engine.MayBePending != 0 {
		header.FindPending(delta)
	}
	if header.HasWork(until) {
		header.ReviewBlock()
		processEventsAndTimers(header, until, beforeTick, delta)
	}
	header.Now = until
}

// finish handles what is left to handle now, and ends the call.
func finish(header *engine.AgentHeader) error {
	processEventsAndTimers(header, header.Now, withoutTick, 0)
	return complete(header, end(header))
}

// end executes a pending Stop, and returns the runtime error of the call.
func end(header *engine.AgentHeader) error {
	if header.Flags&engine.Stopping != 0 {
		header.Root.AbortAll(engine.AbortLane)
		header.FinishStop()
		header.Status = uint8(core.Aborted)
	}
	header.Flags &^= engine.Busy | engine.Stopping | engine.TimerDue
	if header.Due <= header.Now {
		header.Flags |= engine.TimerDue
	}
	header.Node = 0
	return header.TakeFault()
}

// processEventsAndTimers handles events, and timers up to the given time, until none is left. Events
// come before timers, and pending behaviors are ticked before a later timer fires.
// What a cycle leaves waiting stays there, for the next call.
func processEventsAndTimers(header *engine.AgentHeader, until time.Duration, phase phase, delta time.Duration) {
	counter := stepCounter{limit: maxSteps + len(header.Program().Nodes), instant: header.Now}
	for header.Flags&engine.Stopping == 0 {
		hasMail, hasTimer, tracker := header.HasDeliverableMail(), header.Due <= until, header.Tracker()
		catchUp := !hasMail && phase != withoutTick && tracker != nil && tracker.HasPending()
		switch {
		case hasMail:
		case hasTimer:
			next := &header.Extra.TimerHeap[0]
			catchUp = catchUp && (tracker.MustPrecede(next) || header.Mail.Blocked && next.Timer.Ordered)
			header.Now = max(header.Now, header.Due)
		case !catchUp || phase != afterTick:
			return
		}
		if err := counter.count(header, hasMail, hasTimer); err != nil {
			header.Node = 0
			ContextOf(header).Fail(err)
			return
		}
		switch {
		case hasMail:
			counter.credit(handleNext(header))
		case catchUp:
			tracker.End = until
			tickRoot(header, true)
		default:
			fireNext(header, phase == beforeTick, delta)
		}
	}
}

// tickRoot ticks the root of an agent that is tracking.
func tickRoot(header *engine.AgentHeader, catchingUp bool) {
	if header.Tracker().BeginPass(catchingUp); header.Flags&engine.Inactive == 0 {
		if status := rootOf(header).Run(header.Value, ContextOf(header), 0); status != core.Running {
			finishRoot(header, status)
		}
	}
	header.EndPass()
	header.ReviewBlock()
}

// finishRoot stops the root, whose tick has returned a result.
func finishRoot(header *engine.AgentHeader, status core.Status) {
	header.Status = uint8(rootOf(header).Finish(header.Value, ContextOf(header), status))
	if header.Flags |= engine.Inactive; header.Flags&engine.Tracking != 0 {
		header.SaveRootCause()
	}
}

func fireNext(header *engine.AgentHeader, mayTrack bool, delta time.Duration) {
	entry := header.PopTimer()
	timer, owner := entry.Timer, entry.Timer.Owner
	if timer.Ordered && mayTrack && header.Program().MayHavePending {
		header.TrackTick(delta)
	}
	if tracker := header.Tracker(); tracker != nil && timer.Ordered {
		tracker.BeginTimer(entry.Due)
	}
	if timer.Fire != nil {
		header.Node = owner.Index
		timer.Fire(entry.Frame)
	}
	if owner.Ready != nil && owner.Ready(entry.Frame) {
		header.MarkPending(owner, true)
	}
	header.SetCause(engine.Never)
}

// stepCounter detects the cycles of one settle.
type stepCounter struct {
	limit, extra, steps, instants int
	instant                       time.Duration // the latest due time
	recent                        []string
}

// count counts the next step, and returns an error if that passes a limit.
func (s *stepCounter) count(header *engine.AgentHeader, hasMail, hasTimer bool) error {
	if !hasMail && hasTimer && header.Due != s.instant {
		s.instant, s.steps, s.extra, s.recent = header.Due, 0, 0, nil
		if s.instants++; s.instants > maxInstants {
			return fmt.Errorf("%w: timers went off %d times in one tick, last %s", core.ErrCycle, maxInstants, nameStep(header, hasMail, hasTimer))
		}
	}
	limit := s.limit + s.extra
	if s.steps >= limit {
		return fmt.Errorf("%w: %d events with no time passing: %s", core.ErrCycle, limit, engine.NameCycle(s.recent))
	}
	if s.steps++; s.steps > limit-engine.CycleWindow {
		s.recent = append(s.recent, nameStep(header, hasMail, hasTimer))
	}
	return nil
}

// credit adjusts the limit for a message that was not sent in this call.
func (s *stepCounter) credit(kind engine.MailKind) {
	if kind != engine.FromThisCall {
		s.steps, s.extra = s.steps-1, min(s.extra+stepsPerRequeued, maxExtraSteps)
	}
}

// nameStep names the event, timer or catch-up pass that is next.
func nameStep(header *engine.AgentHeader, hasMail, hasTimer bool) string {
	switch {
	case hasMail:
		return header.Waiting()[0].Event().Name()
	case hasTimer:
		return "the timer of " + bridge.Node(header.Extra.TimerHeap[0].Timer.Owner).ID()
	}
	return "a catch-up tick"
}
