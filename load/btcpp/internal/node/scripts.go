package node

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Scripts are a node's pre- and post-conditions. Each may be nil. The values of
// the post-conditions are ignored.
type Scripts struct {
	FailureIf, SuccessIf, SkipIf, While  Input[bool]
	OnSuccess, OnFailure, OnHalted, Post Input[bool]
}

type compiled = func(*core.Context) (bool, bool)

type scripts struct {
	failureIf, successIf, skipIf, while  compiled
	onSuccess, onFailure, onHalted, post compiled
	hasAny                               bool
}

func (s Scripts) bind(b *core.Builder) (bound scripts) {
	bind := func(in Input[bool]) compiled {
		if in == nil {
			return nil
		}
		bound.hasAny = true
		return in(b)
	}
	bound.failureIf, bound.successIf, bound.skipIf, bound.while = bind(s.FailureIf), bind(s.SuccessIf), bind(s.SkipIf), bind(s.While)
	bound.onSuccess, bound.onFailure, bound.onHalted, bound.post = bind(s.OnSuccess), bind(s.OnFailure), bind(s.OnHalted), bind(s.Post)
	return bound
}

// runPreconditions returns the result that replaces the tick, or Idle.
func (s *scripts) runPreconditions(c *core.Context, was Status) (status Status) {
	evaluate := func(script compiled, hit bool, then Status) {
		if script == nil || status != Idle {
			return
		}
		if holds, ok := script(c); !ok {
			status = Failure
		} else if holds == hit {
			status = then
		}
	}
	if was == Idle {
		evaluate(s.failureIf, true, Failure)
		evaluate(s.successIf, true, Success)
		evaluate(s.skipIf, true, Skipped)
	}
	if !was.finished() {
		evaluate(s.while, false, Skipped)
	}
	return status
}

// runPostconditions runs the post-conditions for a result, and returns false after a runtime error.
func (s *scripts) runPostconditions(c *core.Context, status Status) bool {
	due := [...]compiled{s.onFailure, s.post}
	if status == Success {
		due[0] = s.onSuccess
	}
	for _, script := range due {
		if script == nil {
			continue
		}
		if _, ok := script(c); !ok {
			return false
		}
	}
	return true
}

// script puts the node's tick between its pre- and post-conditions.
func (n *Node) script(s scripts) {
	if s.hasAny {
		n.run, n.plain, n.guarded = runScripted(n, new(s), n.run), nil, nil
	}
}

//go:noinline
func runScripted(n *Node, s *scripts, run func(ext.Value, *core.Context, Status) Status) func(ext.Value, *core.Context, Status) Status {
	return func(v ext.Value, c *core.Context, was Status) Status {
		if n.running(c) {
			was = Running
		}
		ext.SetCurrentNode(c, n.description)
		status := s.runPreconditions(c, was)
		switch status {
		case Idle:
			status = run(v, c, was)
		case Skipped:
			n.reset(v, c)
			return skip(c, n.description)
		default:
			n.reset(v, c)
			c.Report(core.Note{Kind: core.Checked, Node: n.description, Status: core.Status(status)})
		}
		if ext.SetCurrentNode(c, n.description); status.finished() && !s.runPostconditions(c, status) {
			return Failure
		}
		return status
	}
}
