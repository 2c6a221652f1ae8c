package hfsm_test

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/machine"
)

// naive interprets a chart as the documentation says that an agent does.
type naive struct {
	world   *world
	root    *chart
	status  core.Status
	active  stateSet
	history map[*chart][]*chart

	mail, kept []string
	blocking   stateSet
	now        time.Duration
	timers     []timer // in the order set
	expired    map[*edge]bool
	results    map[*chart]core.Status
	running    map[*task]bool
	succeeded  map[*task]bool
	// waiting is set from when a result or a timeout waits until none is found.
	waiting bool
	// steps counts those of this round, to notice a machine that never rests.
	steps int
}

// timer is a timeout or, with no edge, the end of the waiting events.
type timer struct {
	due  time.Duration
	edge *edge
}

func (n *naive) runaway() bool { return n.steps > 100 || len(n.kept) > 50 }

func (n *naive) send(event string) { n.mail = append(n.mail, event) }

func (n *naive) start() {
	if n.status != 0 && n.status != core.Aborted {
		return
	}
	*n = naive{
		world: n.world, root: n.root, now: n.now, status: core.Running,
		active: stateSet{}, blocking: stateSet{}, history: map[*chart][]*chart{}, expired: map[*edge]bool{},
		results: map[*chart]core.Status{}, running: map[*task]bool{}, succeeded: map[*task]bool{},
	}
	entry := newEntry(n)
	entry.addDescendants(n.root)
	entry.run()
	n.settle()
}

func (n *naive) stop(why core.Status) {
	for _, s := range slices.Backward(n.active.inOrder()) {
		n.exit(s)
	}
	n.status, n.mail, n.timers = why, nil, nil
}

func (n *naive) enter(s *chart) {
	n.active[s] = true
	s.enter.run(n.world, n.send)
	for _, e := range s.edges {
		if e.cause == machine.After {
			n.timers = append(n.timers, timer{n.now + e.delay, e})
		}
	}
	for _, t := range s.tasks {
		n.world.log(t.name + ":start")
		n.running[t] = true
	}
	for done := s.parent; s.kind == final && done != nil && (done == s.parent || done.kind == parallel) && n.outcome(done) != 0; done = done.parent {
		if done.announces != "" {
			n.send(done.announces)
		}
		if done != n.root {
			n.complete(done, n.outcome(done))
		}
	}
}

func (n *naive) exit(s *chart) {
	for _, t := range s.tasks {
		if n.running[t] {
			n.world.log(t.name + ":aborted")
		}
		n.running[t], n.succeeded[t] = false, false
	}
	for done := s.parent; s.kind == final && (done == s.parent || done != nil && done.kind == parallel); done = done.parent {
		delete(n.results, done)
	}
	n.timers = slices.DeleteFunc(n.timers, func(t timer) bool { return t.edge != nil && t.edge.source == s })
	maps.DeleteFunc(n.expired, func(e *edge, _ bool) bool { return e.source == s })
	delete(n.results, s)
	delete(n.blocking, s)
	s.exit.run(n.world, n.send)
	delete(n.active, s)
}

// outcome returns the result that final states give to s, or 0.
func (n *naive) outcome(s *chart) (result core.Status) {
	for _, child := range s.children {
		switch {
		case s.kind == parallel && n.outcome(child) == 0:
			return 0
		case s.kind == parallel:
			result = max(result, n.outcome(child))
		case n.active[child]:
			return child.result
		}
	}
	return result
}

func (n *naive) live() bool {
	return n.status == core.Running && n.outcome(n.root) == 0 && !n.runaway()
}

func (e *edge) takes(result core.Status) bool {
	return result != 0 && e.cause == machine.OnDone ||
		result == core.Success && e.cause == machine.OnSuccess || result == core.Failure && e.cause == machine.OnFailure
}

func (s *chart) takes(result core.Status) bool {
	return slices.ContainsFunc(s.edges, func(e *edge) bool { return e.takes(result) })
}

func (n *naive) complete(s *chart, result core.Status) {
	if s.takes(result) && n.results[s] == 0 {
		n.results[s], n.waiting = result, true
		for _, t := range s.tasks {
			n.succeeded[t] = false
		}
	}
}

func (n *naive) enabled(e *edge) bool {
	polled := e.cause == machine.When || e.cause == machine.Always
	if polled && e.source == n.root && e.targets != nil && !slices.ContainsFunc(e.targets, func(s *chart) bool { return !n.active[s] }) {
		return false
	}
	return (e.guard == "" || e.allows(n.world)) && (e.in == nil || n.active[e.in])
}

func (n *naive) holds(s *chart) bool {
	return s.holds && n.world.roll(s.name, 2) != 0 || slices.ContainsFunc(s.tasks, func(t *task) bool { return t.holds && n.running[t] })
}

// holder returns the first state, children before parents, that keeps e from being taken.
func (n *naive) holder(e *edge) (first *chart) {
	for _, s := range n.exitSet(e).inOrder() {
		if !e.forced && n.holds(s) && (first == nil || s.within(first)) {
			first = s
		}
	}
	return first
}

func (n *naive) take(edges []*edge) bool {
	for _, e := range edges {
		if delete(n.expired, e); e.cause >= machine.OnSuccess {
			delete(n.results, e.source)
		}
		n.steps++
	}
	n.microstep(edges)
	if slices.ContainsFunc(edges, func(e *edge) bool { return e.targets != nil }) {
		n.recall()
	}
	return edges != nil
}

func (e *edge) matches(event string) bool {
	return slices.ContainsFunc(e.events, func(pattern string) bool {
		prefix, isPrefix := strings.CutSuffix(pattern, "*")
		return event == prefix || isPrefix && (prefix == "" || strings.HasPrefix(event, prefix+"."))
	})
}

func (n *naive) recall() {
	var recalled []string
	n.kept = slices.DeleteFunc(n.kept, func(event string) bool {
		deferred, wanted := false, false
		for s := range n.active {
			deferred = deferred || s.defers == event
			wanted = wanted || slices.ContainsFunc(s.edges, func(e *edge) bool { return e.matches(event) })
		}
		if wanted || !deferred {
			recalled = append(recalled, event)
		}
		return wanted || !deferred
	})
	n.mail = append(recalled, n.mail...)
}

func (n *naive) poll(cause machine.Cause) bool {
	return n.take(n.choose(func(s *chart) (*edge, bool) {
		for _, e := range s.edges {
			if e.cause == cause && n.enabled(e) && n.holder(e) == nil {
				return e, true
			}
		}
		return nil, false
	}))
}

func (n *naive) due(s *chart) (*edge, bool) {
	for _, e := range s.edges {
		if n.expired[e] && !n.enabled(e) {
			delete(n.expired, e)
		}
		if n.waiting = n.waiting || n.expired[e]; n.expired[e] && n.holder(e) == nil {
			return e, true
		}
	}
	return n.dueResult(s)
}

func (n *naive) dueResult(s *chart) (*edge, bool) {
	for _, e := range s.edges {
		if e.takes(n.results[s]) && n.enabled(e) {
			n.waiting = true
			return e, n.holder(e) == nil
		}
	}
	delete(n.results, s)
	return nil, false
}

func (n *naive) settle() {
	for n.live() {
		switch {
		case n.root.anywhere((*chart).hasAlways) && n.release():
			return
		case n.poll(machine.Always):
		case n.waiting && len(n.mail) > 0:
			n.settleAfterMail()
			return
		default:
			n.waiting = false
			edges := n.choose(n.due)
			if edges != nil && !forced(edges) && n.release() || !n.take(edges) {
				return
			}
		}
	}
}

func (n *naive) settleAfterMail() {
	if n.waiting {
		n.timers = append(slices.DeleteFunc(n.timers, func(t timer) bool { return t.edge == nil }), timer{due: n.now})
	}
}

func forced(edges []*edge) bool {
	return slices.ContainsFunc(edges, func(e *edge) bool { return e.forced })
}

// release sends the kept events again, and then the newer ones, if a hold that kept one has ended.
func (n *naive) release(newer ...string) bool {
	if !n.unblock() {
		return false
	}
	n.mail = append(newer, n.mail...)
	n.recallAfterResults()
	return true
}

// unblock forgets the holds that have kept an event and ended, and reports whether there are any.
func (n *naive) unblock() bool {
	held := len(n.blocking)
	maps.DeleteFunc(n.blocking, func(s *chart, _ bool) bool { return len(n.kept) > 0 && !n.holds(s) })
	return len(n.blocking) < held
}

func (n *naive) recallAfterResults() {
	moved := false
	for n.waiting && n.live() && n.take(n.choose(n.dueResult)) {
		moved = true
	}
	if n.recall(); moved {
		n.settle()
	}
	n.settleAfterMail()
}

func (n *naive) handle(event string) {
	consumed, deferred := false, false
	edges := n.choose(func(s *chart) (*edge, bool) {
		here := false
		for _, t := range s.tasks {
			here = n.running[t] && t.handle(n.world, event) || here
		}
		if here {
			consumed = true
			return nil, true
		}
		for _, e := range s.edges {
			if e.matches(event) && n.enabled(e) {
				return e, true
			}
		}
		deferred = deferred || s.defers == event
		return nil, s.defers == event
	})
	held := slices.IndexFunc(edges, func(e *edge) bool { return n.holder(e) != nil })
	switch {
	case held >= 0 && !forced(edges):
		n.blocking[n.holder(edges[held])], n.kept = true, append(n.kept, event)
	case edges != nil && !forced(edges) && n.release(event):
		return
	case !n.take(edges) && deferred && !consumed:
		n.kept = append(n.kept, event)
	}
	n.settle()
}

// drain handles events, and timers up to the given time.
func (n *naive) drain(until time.Duration) {
	for n.live() {
		if len(n.mail) > 0 {
			event := n.mail[0]
			n.mail = n.mail[1:]
			n.handle(event)
			continue
		}
		slices.SortStableFunc(n.timers, func(a, b timer) int { return int(a.due - b.due) })
		if len(n.timers) == 0 || n.timers[0].due > until {
			break
		}
		e := n.timers[0].edge
		n.now, n.timers = n.timers[0].due, n.timers[1:]
		switch {
		case e == nil:
			n.settle()
		case n.takeEarlierResults(e) || !n.live() || !n.enabled(e):
		case n.holder(e) != nil:
			n.expired[e], n.waiting = true, true
		case !e.forced && n.unblock():
			n.expired[e], n.waiting = true, true
			n.recallAfterResults()
		default:
			n.take([]*edge{e})
			n.settle()
		}
	}
	n.now = until
}

// anywhere reports whether is holds for s or a state below it.
func (s *chart) anywhere(is func(*chart) bool) bool {
	return is(s) || slices.ContainsFunc(s.children, func(child *chart) bool { return child.anywhere(is) })
}

func (s *chart) hasAlways() bool {
	return slices.ContainsFunc(s.edges, func(e *edge) bool { return e.cause == machine.Always })
}

// takeEarlierResults settles before the timeout e, and reports whether e is gone.
func (n *naive) takeEarlierResults(e *edge) bool {
	if !n.waiting {
		return false
	}
	again := timer{n.now, e}
	n.timers = append(n.timers, again)
	n.settle()
	gone := !slices.Contains(n.timers, again)
	n.timers = slices.DeleteFunc(n.timers, func(t timer) bool { return t == again })
	return gone
}

func (n *naive) tell(event string) {
	n.start()
	n.drain(n.now)
	n.send(event)
	n.drain(n.now)
}

func (n *naive) tick(dt time.Duration) {
	n.start()
	n.drain(n.now + dt)
	released := n.live() && n.release()
	if !released {
		if n.settle(); n.live() && n.poll(machine.When) {
			n.settle()
		}
	}
	if n.live() {
		for _, s := range n.active.inOrder() {
			n.work(s)
		}
		if released {
			n.settleAfterMail()
		} else if !n.release() {
			n.settle()
		}
	}
	if n.status == core.Running && n.outcome(n.root) != 0 {
		n.stop(n.outcome(n.root))
	}
	n.drain(n.now)
}

func (n *naive) work(s *chart) {
	s.update.run(n.world, n.send)
	for _, t := range s.tasks {
		if !n.running[t] {
			if n.results[s] != 0 || n.succeeded[t] {
				continue
			}
			n.world.log(t.name + ":start")
		}
		n.run(s, t)
	}
}

func (n *naive) run(s *chart, t *task) {
	status := t.tick(n.world, n.send)
	if n.running[t] = status == core.Running; !n.running[t] {
		n.world.log(t.name + ":" + status.String())
		n.succeeded[t] = status == core.Success && s.takes(status) && n.results[s] == 0
		if status == core.Failure || !slices.ContainsFunc(s.tasks, func(t *task) bool { return !n.succeeded[t] }) {
			n.complete(s, status)
		}
	}
}
