package hfsm_test

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/machine"
)

// world is the user's value for random machines. What it answers depends only on
// the calls so far, so two interpreters that agree get the same answers.
type world struct {
	calls, guards []string
	// round counts the ticks and events from outside, and sent the events that
	// hooks have sent in this one.
	round, sent int
	// panicAt is the number of the call that panics, or 0.
	panicAt int
}

func (w *world) log(call string) {
	if w.calls = append(w.calls, call); len(w.calls) == w.panicAt {
		panic(call)
	}
}

func (w *world) roll(name string, sides int) int {
	seed := uint64(w.round)<<48 + uint64(len(w.calls))<<32 + uint64(crc32.ChecksumIEEE([]byte(name)))
	return new(core.Rand(seed)).IntN(sides)
}

// hook logs a call, and may send an event.
type hook struct{ call, sends string }

func (h hook) run(w *world, send func(string)) {
	if h.call == "" {
		return
	}
	w.log(h.call)
	if w.sent++; h.sends != "" && w.sent < 20 {
		send(h.sends)
	}
}

// task is a behavior with random results.
type task struct {
	name, sends, consumes string
	holds, ready          bool
}

func (t *task) tick(w *world, send func(string)) core.Status {
	status := []core.Status{core.Running, core.Running, core.Success, core.Failure}[w.roll(t.name, 4)]
	hook{t.name + ":tick", t.sends}.run(w, send)
	return status
}

func (t *task) handle(w *world, event string) bool {
	if event == t.consumes {
		w.log(t.name + ":consumes")
	}
	return event == t.consumes
}

type kind int

const (
	atomic kind = iota
	compound
	parallel
	final
	shallow
	deep
)

// chart is a state of a random machine, or its root.
type chart struct {
	name                string
	kind                kind
	order               int
	parent              *chart
	children, histories []*chart
	initial             *edge // of a history, its default
	edges               []*edge
	enter, update, exit hook
	tasks               []*task
	result              core.Status
	defers, announces   string
	holds               bool
}

type edge struct {
	source           *chart
	cause            machine.Cause
	events           []string // "a*" is a prefix
	delay            time.Duration
	targets          []*chart
	guard            string
	in               *chart
	action           hook
	internal, forced bool
}

func (e *edge) allows(w *world) bool {
	if e.cause <= machine.When {
		w.guards = append(w.guards, e.guard)
	}
	// Always transitions and results mostly come to rest.
	return w.roll(e.guard, 3) == 0 || e.cause <= machine.When && w.roll(e.guard, 2) == 0
}

func (s *chart) within(other *chart) bool {
	return s.parent != nil && (s.parent == other || s.parent.within(other))
}

var eventNames = []string{"a", "b", "c", "a.x", "a.x.y"}

// generator draws a machine. Each has its own mix of features, so that plain
// ones, which take the shortest paths through the engine, are common too.
type generator struct {
	*rapid.T
	all                               []*chart
	parallel, history, always, holds  bool
	defers, behaviors, finals, guards bool
	// catchUp lets timeouts, and results that come between ticks, meet behaviors.
	catchUp bool
	names   int
}

func (g *generator) upTo(n int) int {
	return int(rapid.Uint32().Draw(g.T, "n")*0x9e3779b9>>8) % (n + 1)
}
func (g *generator) oneIn(n int) bool     { return g.upTo(n-1) == n-1 }
func oneOf[E any](g *generator, of []E) E { return of[g.upTo(len(of)-1)] }

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) event(oneIn int) string {
	if g.oneIn(oneIn) {
		return oneOf(g, eventNames)
	}
	return ""
}

func drawChart(t *rapid.T, catchUp bool) *chart {
	g := &generator{T: t, catchUp: catchUp}
	g.parallel, g.history, g.behaviors, g.finals = g.oneIn(2), g.oneIn(2), !g.oneIn(3), g.oneIn(2)
	g.always, g.holds, g.defers, g.guards = g.oneIn(3), g.oneIn(3), g.oneIn(4), !g.oneIn(4)
	root := g.state(nil, compound, 0)
	for _, s := range g.all {
		g.connect(s)
	}
	return root
}

func (g *generator) state(parent *chart, k kind, depth int) *chart {
	s := &chart{name: g.name("s"), kind: k, parent: parent, order: len(g.all)}
	if g.all = append(g.all, s); k >= shallow {
		return s
	}
	if !g.oneIn(5) {
		s.enter, s.exit = hook{s.name + ":start", g.event(8)}, hook{s.name + ":success", g.event(10)}
	}
	if k == final {
		s.result = oneOf(g, []core.Status{core.Success, core.Success, core.Failure})
		return s
	}
	g.fill(s)
	for k != atomic && parent != nil && g.history && len(s.histories) < 2 && g.oneIn(2) {
		s.histories = append(s.histories, g.state(s, oneOf(g, []kind{shallow, deep}), depth))
	}
	for i, n := 0, 2+g.upTo(1); k != atomic && i < n; i++ {
		child := atomic
		switch {
		case depth < 3 && len(g.all) < 25 && g.parallel && g.oneIn(3):
			child = parallel
		case depth < 3 && len(g.all) < 25 && (g.oneIn(3) || k == parallel && !g.oneIn(4)):
			child = compound
		case k == compound && i > 0 && g.finals && g.oneIn(2) && (parent != nil || g.oneIn(3)):
			child = final
		}
		s.children = append(s.children, g.state(s, child, depth+1))
	}
	return s
}

func (g *generator) fill(s *chart) {
	for g.behaviors && len(s.tasks) < 2 && g.oneIn(3) {
		s.tasks = append(s.tasks, &task{g.name("t"), g.event(5), g.event(4), g.holds && g.oneIn(3), g.catchUp && g.oneIn(3)})
	}
	if g.behaviors && g.oneIn(5) {
		s.update = hook{s.name + ":update", g.event(8)}
	}
	if g.defers {
		s.defers = g.event(3)
	}
	if s.kind != atomic {
		s.announces = g.event(3)
	}
	s.holds = g.holds && g.oneIn(5)
}

// targets draws states below top that can be entered together.
func (g *generator) targets(top *chart, allow func(*chart) bool) (targets []*chart) {
	candidates := slices.DeleteFunc(slices.Clone(g.all), func(s *chart) bool { return !s.within(top) || !allow(s) })
	for range 1 + g.upTo(3) {
		s := oneOf(g, candidates)
		if !slices.ContainsFunc(targets, func(other *chart) bool { return !apart(s, other) }) {
			targets = append(targets, s)
		}
	}
	return targets
}

// apart reports whether two targets are in different regions.
func apart(a, b *chart) bool {
	if a.kind >= shallow {
		a = a.parent
	}
	if b.kind >= shallow {
		b = b.parent
	}
	if a == b || a.within(b) || b.within(a) {
		return false
	}
	for !b.within(a) {
		a = a.parent
	}
	return a.kind == parallel
}

func (g *generator) action() hook {
	if g.oneIn(3) {
		return hook{}
	}
	return hook{g.name("do"), g.event(8)}
}

func (g *generator) connect(s *chart) {
	switch {
	case s.kind >= shallow:
		s.initial = &edge{action: g.action()}
		if !g.oneIn(3) {
			s.initial.targets = g.targets(s.parent, func(t *chart) bool { return t.kind < shallow || t.parent != s.parent })
		}
		return
	case s.kind == final:
		return
	case s.kind == compound && g.oneIn(3):
		s.initial = &edge{action: g.action(), targets: g.targets(s, func(t *chart) bool { return t.kind < shallow || t.parent != s })}
	}
	causes := []machine.Cause{machine.OnEvent, machine.OnEvent, machine.OnEvent, machine.When}
	if g.catchUp || !g.behaviors {
		causes = append(causes, machine.After)
	}
	if g.always {
		causes = append(causes, machine.Always)
	}
	if s.tasks != nil || g.finals && s.kind != atomic {
		causes = append(causes, machine.OnSuccess, machine.OnFailure, machine.OnDone)
	}
	for range g.upTo(3) + int(1-min(s.kind, 1)) {
		s.edges = append(s.edges, g.edge(s, oneOf(g, causes)))
	}
}

func (g *generator) edge(s *chart, cause machine.Cause) *edge {
	e := &edge{source: s, cause: cause, action: g.action(), internal: g.oneIn(4), forced: g.holds && g.oneIn(5)}
	e.delay = time.Duration(1+g.upTo(4)) * time.Second / 2
	for cause == machine.OnEvent && (e.events == nil || g.oneIn(4)) {
		e.events = append(e.events, oneOf(g, []string{"a", "a", "b", "b", "c", "c", "a.x", "a*", "a.x*", "*"}))
	}
	if cause == machine.When || cause == machine.Always || g.guards && g.oneIn(3) {
		e.guard = g.name("g")
	}
	if in := oneOf(g, g.all[1:]); g.guards && g.oneIn(8) && in.kind < shallow {
		e.in = in
	}
	if !g.oneIn(8) {
		top := s
		for top.parent != nil && (top.children == nil || g.oneIn(2)) {
			top = top.parent
		}
		e.targets = g.targets(top, func(*chart) bool { return true })
	}
	return e
}

type def = hfsm.Def[*world]

func sender(c *core.Context) func(string) { return func(name string) { c.Send(core.NewEvent(name)) } }

func (h hook) addTo(d def, add func(def, func(*world, *core.Context)) def) def {
	if h.call == "" {
		return d
	}
	return add(d, func(w *world, c *core.Context) { h.run(w, sender(c)) })
}

func (t *task) define() core.Behavior[*world] {
	logic := core.Logic[*world]{
		Start: func(w *world, _ *core.Context) { w.log(t.name + ":start") },
		Tick:  func(w *world, c *core.Context) core.Status { return t.tick(w, sender(c)) },
		Stop:  func(w *world, _ *core.Context, why core.Status) { w.log(t.name + ":" + why.String()) },
	}
	if t.consumes != "" {
		logic.Handle = func(w *world, _ *core.Context, e core.Event) bool { return t.handle(w, e.String()) }
	}
	if t.ready {
		logic.Ready = func(*core.Context) bool { return true }
	}
	if t.holds {
		logic.Hold = func(*world, *core.Context) bool { return true }
	}
	return core.Define("action", t.name, func(*core.Builder) core.Logic[*world] { return logic })
}

func namesOf(states []*chart) (names []string) {
	for _, s := range states {
		names = append(names, s.name)
	}
	return names
}

func (s *chart) define() def {
	var children []def
	for _, child := range s.children {
		children = append(children, child.define())
	}
	d := hfsm.Compound(s.name, children...)
	switch {
	case s.parent == nil:
		d = def(machine.Def(hfsm.New(children...)).With(func(spec *machine.Spec) { spec.Lenient = true }))
	case s.kind == parallel:
		d = hfsm.Parallel(s.name, children...)
	case s.kind == final:
		d = hfsm.Final[*world](s.name, s.result)
	}
	d = s.exit.addTo(s.update.addTo(s.enter.addTo(d, def.Enter), def.Update), def.Exit)
	for _, t := range s.tasks {
		d = d.Run(t.define())
	}
	if s.holds {
		d = d.HoldUntil(core.If("ready", func(w *world) bool { return w.roll(s.name, 2) == 0 }))
	}
	if s.defers != "" {
		d = d.Defer(core.NewEvent(s.defers))
	}
	if s.announces != "" {
		d = d.Announce(core.NewEvent(s.announces))
	}
	if s.initial != nil {
		d = s.initial.action.addTo(d.Initial(namesOf(s.initial.targets)...), def.Do)
	}
	for _, h := range s.histories {
		add := map[kind]func(string, ...string) def{shallow: d.History, deep: d.DeepHistory}[h.kind]
		d = h.initial.action.addTo(add(h.name, namesOf(h.initial.targets)...), def.Do)
	}
	for _, e := range s.edges {
		d = e.addTo(d)
	}
	return d
}

func trigger(pattern string) core.Trigger {
	if prefix, ok := strings.CutSuffix(pattern, "*"); ok {
		return hfsm.Prefix(prefix)
	}
	return core.NewEvent(pattern)
}

func (e *edge) addTo(d def) def {
	targets, guard := namesOf(e.targets), core.If(e.guard, e.allows)
	switch e.cause {
	case machine.OnEvent:
		d = d.On(trigger(e.events[0]), targets...)
		for _, pattern := range e.events[1:] {
			d = d.Or(trigger(pattern))
		}
	case machine.When:
		d = d.When(guard, targets...)
	case machine.After:
		d = d.After(e.delay, targets...)
	default:
		d = map[machine.Cause]func(...string) def{
			machine.Always: d.Always, machine.OnSuccess: d.OnSuccess, machine.OnFailure: d.OnFailure, machine.OnDone: d.OnDone,
		}[e.cause](targets...)
	}
	if e.guard != "" && e.cause != machine.When {
		d = d.If(guard)
	}
	if e.in != nil {
		d = d.If(hfsm.In[*world](e.in.name))
	}
	if e.internal {
		d = d.Internal()
	}
	if e.forced {
		d = d.Force()
	}
	return e.action.addTo(d, def.Do)
}
