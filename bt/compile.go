package bt

import (
	"math"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// Build compiles the flow, and all flows directly below it, into one tree.
func (f *flow) Build(b *core.Builder) logic {
	b.Describe(f.label)
	bridge.Compiled(b).SetMigrationHooks(engine.MigrationHooks{AllowsStructuralChange: true})
	if f.aborts&LowerPriority != 0 {
		b.Errorf(needsSelector)
	}
	// The root reports its result as the behavior that it is.
	lane := ext.NewLane(b)
	t := &tree{lane: lane.Lane, root: b.Node(), node: bridge.Compiled(b).Index, first: newStep()}
	cursor := bridge.Compiled(b).LastCursor()
	t.at, t.cursor = cursor.CursorRef, cursor
	if t.flags.Flags = (&engine.AttemptFlags{Owner: bridge.Compiled(b)}); bridge.Compiled(b).Branch != nil {
		t.flags.Flags = bridge.Compiled(b).Branch.Flags
	}
	t.flags.FirstFlag = t.flags.Flags.Count
	t.succeeded, t.failed = newStep(), newStep()
	c := compiler{tree: t, taskLane: lane}
	c.flow(b, f, t.first, route{success: t.succeeded, failure: t.failed}, nil)
	t.flags.EndFlag = t.flags.Flags.Count
	c.fillFastPaths()
	return logic{Tick: t.tick(), Idle: t.idle}
}

// newStep returns a step that lies beyond all others until it is filled in.
func newStep() *step { return &step{number: math.MaxInt32, plainNumber: math.MaxInt32} }

const needsSelector = "to abort lower priorities, Observe must be a child of a selector; wrap the whole branch in it"

type compiler struct {
	taskLane ext.Lane
	*tree
	steps []*step
	// branch is the innermost one being compiled, and selectorStep the first step
	// of the innermost one of a selector.
	branch       *engine.Branch
	selectorStep *step
}

// route says where a node's results lead, and which flows end on the way.
type route struct {
	success, failure               *step
	endedBySuccess, endedByFailure *ending
}

// through returns where a flow's child goes if it ends the flow, whose own
// route is r, with the given result.
func (r route) through(flow *core.Node, result core.Status) (*step, *ending) {
	if result == core.Success {
		return r.success, &ending{flow, result, r.endedBySuccess}
	}
	return r.failure, &ending{flow, result, r.endedByFailure}
}

// flow fills in the steps of f's children, starting with first. While one of
// them runs, outer and what f adds to it are rechecked. It returns the change detector of
// an observer.
func (c *compiler) flow(b *core.Builder, f *flow, first *step, r route, outer *recheck) (observer *changeDetector) {
	b.Declare(f.category, f.flags)
	children := f.children
	if f.resolve != nil {
		children = f.resolve(b)
	} else {
		needChildren(b, len(children))
	}
	var out route
	out.success, out.endedBySuccess = r.through(b.Node(), f.onSuccess)
	out.failure, out.endedByFailure = r.through(b.Node(), f.onFailure)
	from, rechecks := first, outer
	for i := 0; i < len(children) && !ext.Overflowed(b); i++ {
		var next *step
		childRoute := out
		if i < len(children)-1 {
			if next = newStep(); f.proceed == core.Success {
				childRoute.success, childRoute.endedBySuccess = next, nil
			} else {
				childRoute.failure, childRoute.endedByFailure = next, nil
			}
		}
		if f.reactive && i > 0 {
			rechecks = outer.then(first, from, nil)
		}
		endBranch := func() {}
		if inner, _ := children[i].(*flow); next != nil && (f.reactive || inner != nil && inner.aborts&LowerPriority != 0) {
			endBranch = c.beginBranch(bridge.Compiled(b), from, f.proceed == core.Failure)
		}
		watched := c.child(b, f, children[i], from, childRoute, rechecks)
		endBranch()
		if i == 0 && f.isObserver {
			if observer = observe(b, f.aborts, first); f.aborts&Self != 0 {
				watched = observer
			}
		}
		if watched != nil && !f.reactive {
			rechecks = rechecks.then(from, next, watched)
		}
		from = next
	}
	return observer
}

// beginBranch puts the children that are added to parent into a new branch, whose first
// step is given, until the returned function is called.
func (c *compiler) beginBranch(parent *engine.CompiledNode, first *step, ofSelector bool) (end func()) {
	program, flags := parent.Layout.Program, c.flags.Flags
	inherited, outerStep := parent.Branch, c.selectorStep
	branch := &engine.Branch{Outer: c.branch, Flags: flags, FirstFlag: flags.Count, First: int32(len(program.Nodes))}
	if ofSelector {
		branch.Selector, c.selectorStep = branch, first
	} else if inherited != nil {
		branch.Selector = inherited.Selector
	}
	parent.Branch, c.branch = branch, branch
	return func() {
		branch.EndFlag, branch.End = flags.Count, int32(len(program.Nodes))
		parent.Branch, c.branch, c.selectorStep = inherited, branch.Outer, outerStep
	}
}

// then returns r followed by one more recheck. Ranges that touch become one.
func (r *recheck) then(from, until *step, g *changeDetector) *recheck {
	if r != nil && r.until == from && r.detector == nil && g == nil {
		return &recheck{outer: r.outer, from: r.from, until: until}
	}
	return &recheck{outer: r, from: from, until: until, detector: g}
}

// child fills in the steps of one child of parent. It returns the child's change detector
// if the child is to be rechecked through that while its later siblings run.
func (c *compiler) child(b *core.Builder, parent *flow, def behavior, s *step, r route, rechecks *recheck) *changeDetector {
	switch def := def.(type) {
	case *flow:
		inner := b.Child(def.label)
		observer := c.flow(inner, def, s, r, rechecks)
		if def.aborts&LowerPriority == 0 {
			return nil
		}
		if parent.proceed != core.Failure {
			inner.Errorf(needsSelector)
		}
		return observer
	case core.Condition[ext.Value]:
		test := core.NewTest(b, def)
		compiled := bridge.Compiled(b).Layout.Program.Nodes[test.Node().Index]
		s.plain, s.test, s.node = test.Plain(), &test, compiled.Index
		s.predicate, _ = compiled.Predicate.(func(ext.Value, *core.Context) bool)
	default:
		guarded := bridge.Compiled(b).Guarded
		bridge.Compiled(b).Guarded = s != c.selectorStep && (guarded || s != c.first || c.selectorStep != nil)
		s.task = c.lane.Add(b, def)
		bridge.Compiled(b).Guarded = guarded
		compiled := c.cursor.Members[s.task]
		s.branch = c.branch
		tick := c.taskLane.Step(s.task).Tick
		if s.node = compiled.Index; compiled.NoLifecycleHooks && compiled.Ready == nil {
			if s.bare = tick; compiled.Attempt.Exists() {
				s.flagged = compiled
			}
		}
		c.resumes = append(c.resumes, &resume{tick, compiled.Index, s, rechecks})
	}
	s.number, s.onSuccess, s.onFailure = int32(len(c.steps)), r.success, r.failure
	s.endedBySuccess, s.endedByFailure = r.endedBySuccess, r.endedByFailure
	c.steps = append(c.steps, s)
	return nil
}

// fillFastPaths fills in the fields for evalPlainConditions, once all steps are known.
func (c *compiler) fillFastPaths() {
	mayHold := c.cursor.Owner.Traits&engine.MayBlockPreemption != 0
	seen, ends := map[*recheck]bool{}, map[*step]bool{}
	for _, resume := range c.resumes {
		if r := resume.rechecks; r != nil && r.outer == nil && r.detector == nil && r.from.plain != nil && !mayHold {
			r.plainUntil = r.until.number
		}
		for r := resume.rechecks; r != nil && !seen[r]; r = r.outer {
			seen[r], ends[r.until] = true, true
		}
	}
	for _, s := range c.steps {
		if s.plain == nil {
			continue
		}
		s.plainNumber, s.onBoth = s.number, s.onSuccess
		if next := s.onSuccess; next.plain != nil && next.number == s.number+1 && next.onFailure == s.onFailure && !ends[next] {
			s.also, s.onBoth = next.plain, next.onSuccess
		}
	}
}

// observe puts a change detector on an observer's condition.
func observe(b *core.Builder, aborts Aborts, s *step) *changeDetector {
	b.Param("aborts", map[Aborts]string{Self: "self", LowerPriority: "lower priority", Both: "both"}[aborts])
	if aborts == 0 || aborts > Both {
		b.Errorf("aborts must be Self, LowerPriority or Both")
	}
	compiled := bridge.Compiled(b).Layout.Program.Nodes[s.test.Node().Index]
	if len(compiled.Versions) == 0 {
		b.Errorf("the condition %q uses no blackboard key, so it would never be checked again; use While or a ReactiveSelector", s.test.Node())
	}
	s.predicate = nil // the change detector has to see it evaluated
	s.detector = &changeDetector{compiled.Versions, engine.NewSlotRef[uint32](bridge.Compiled(b), "seen", engine.Persistent)}
	return s.detector
}
