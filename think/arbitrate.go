package think

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// preemptionMode says whether an arbitration is deferred for a choice that has a result waiting.
type preemptionMode bool

const deferIfReady, preemptIfReady preemptionMode = true, false

// arbitrate returns the option that wins, for the caller to start. It returns nil if none
// does, or if the arbitration has been deferred and is still due.
func (a *arbiter) arbitrate(v ext.Value, c *core.Context, running *option, mode preemptionMode) *option {
	if a.interval.isEnabled {
		a.schedule(c)
	}
	if a.mayDefer && running != nil {
		if reason := a.reasonToDefer(v, c, running); reason != "" {
			return a.keepRunning(c, running, reason)
		}
	}
	if c.Observed() || c.Now() < *a.cooldownEnd.Of(c) {
		return a.finishArbitration(v, c, &rankScores{running: running, mode: mode})
	}
	runningIndex := -1
	if running != nil {
		runningIndex = running.sortedIndex
	}
	best, topScore, runningScore := evaluatePlain(v, a.plain, runningIndex)
	if best == runningIndex && topScore > 0 && a.onlyPlain {
		return running // the usual outcome, with no observer to notify
	}
	return a.finishArbitration(v, c, &rankScores{
		running: running, mode: mode, scoredCount: len(a.plain), best: best, topScore: topScore, runningScore: runningScore,
	})
}

// finishArbitration evaluates the remaining options, and acts on the outcome.
func (a *arbiter) finishArbitration(v ext.Value, c *core.Context, scores *rankScores) *option {
	running := scores.running
	for _, rank := range a.ranks {
		if scores.scoredCount < len(rank) {
			scores.sampler = newSampler(a.within)
			scores.evaluate(v, c, rank)
		}
		if o := a.decide(v, c, rank, scores); o != nil || scores.isDeferred {
			return o
		}
		*scores = rankScores{running: running, mode: scores.mode}
	}
	if a.deferForResult(c, scores) {
		return nil
	}
	if a.once {
		a.makeDue(c)
	}
	if c.Observed() {
		a.report(c, nil, NothingScores, 0)
	}
	a.stopOption(v, c, running)
	return nil
}

// deferForResult defers the arbitration if the choice that it would preempt has a
// result waiting, and reports whether it did.
func (a *arbiter) deferForResult(c *core.Context, scores *rankScores) bool {
	if scores.isDeferred = scores.mode == deferIfReady && scores.running != nil && scores.running.lane.Ready(c); scores.isDeferred {
		a.makeDue(c)
		a.keepRunning(c, scores.running, ResultWaiting)
	}
	return scores.isDeferred
}

// reasonToDefer returns why the running option cannot be preempted now, or "".
func (a *arbiter) reasonToDefer(v ext.Value, c *core.Context, running *option) Reason {
	switch {
	case running.toCompletion:
		return RunsToCompletion
	case running.minRun.isEnabled && a.minRun.Pending(c):
		return WithinMinRun
	case running.lane.Held(v, c):
		a.makeDue(c)
		return Uninterruptible
	}
	return ""
}

// decide acts on the scores of a rank. It returns nil if the next is to be tried,
// or the arbitration is deferred.
func (a *arbiter) decide(v ext.Value, c *core.Context, rank []*option, scores *rankScores) *option {
	running, reason := scores.running, HighestScore
	switch {
	case running == nil:
	case running.rank < rank[0].rank:
		reason = HigherRank
	case running.rank == rank[0].rank:
		if reason := a.reasonToKeep(c, running, rank[scores.best] == running, scores.topScore, scores.runningScore); reason != "" {
			scores.sampler.release()
			return a.keepRunning(c, running, reason)
		}
	}
	if scores.topScore > 0 && scores.sampler != nil {
		scores.best = scores.sampler.draw(c.Rand(), scores.topScore, a.within)
		scores.topScore, reason = scores.sampler.scores[scores.best], Drawn
	}
	if scores.sampler.release(); scores.topScore == 0 {
		return nil
	}
	o := rank[scores.best]
	if o == running && (o.targets == nil || o.targets.isWinnerActive(c)) {
		return a.keepRunning(c, running, reason)
	}
	if a.deferForResult(c, scores) {
		return nil
	}
	return a.switchTo(v, c, scores, o, reason)
}

// reasonToKeep returns why the running choice, which has runningScore, is kept against the top
// score of its rank, or "" if it does not. isLeader is set if its option has that score.
func (a *arbiter) reasonToKeep(c *core.Context, running *option, isLeader bool, topScore, runningScore float64) Reason {
	threshold := float64(topScore * (1 - a.within))
	switch {
	case isLeader && runningScore > 0 && runningScore == topScore:
		return HighestScore
	case a.within > 0 && runningScore > 0 && runningScore >= threshold:
		return NearBest
	case runningScore > 0 && runningScore*(1+a.margin) > threshold:
		return WithinMargin
	case running.committed && *a.winningScore.Of(c)*(1+a.margin) > threshold:
		return Commitment
	}
	return ""
}

func (a *arbiter) keepRunning(c *core.Context, running *option, reason Reason) *option {
	if c.Observed() {
		a.report(c, running, reason, core.Running)
	}
	return running
}

// switchTo stops the running choice, if any, and prepares o with its winning target. It returns
// nil if that has to wait for a cleanup.
func (a *arbiter) switchTo(v ext.Value, c *core.Context, scores *rankScores, o *option, reason Reason) *option {
	if c.Observed() {
		a.report(c, o, reason, 0)
	}
	if o != scores.running && !a.stopOption(v, c, scores.running) || o.targets != nil && !o.targets.isWinnerActive(c) && !o.lane.Interrupt(v, c) {
		a.makeDue(c)
		scores.isDeferred = true
		return nil
	}
	if o.targets != nil {
		o.targets.activateWinner(c)
	}
	if o.committed {
		*a.winningScore.Of(c) = scores.topScore
	}
	if minRun := o.minRun.get(c); minRun > 0 {
		a.minRun.Set(c, minRun)
	}
	return o
}

// stopOption suspends or interrupts the running option, and reports false while that cleans up.
func (a *arbiter) stopOption(v ext.Value, c *core.Context, running *option) bool {
	switch {
	case running == nil:
	case running.resumable:
		running.lane.Suspend(v, c)
	default:
		return running.lane.Interrupt(v, c)
	}
	return true
}

// report notifies the observer of the outcome. The status is Running if o is kept.
func (a *arbiter) report(c *core.Context, o *option, reason Reason, status core.Status) {
	note := core.Note{Kind: core.Chose, Node: a.node, Text: string(reason), Status: status}
	if o != nil {
		if note.Target = o.node; o.targets != nil {
			note.Value = o.targets.getTarget(c, status == core.Running)
		}
	}
	c.Report(note)
}
