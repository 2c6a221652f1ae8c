package goals

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Sequence is a goal that pursues fixed subgoals in order. It fails when one
// fails, unless it [Goal.Replans], and succeeds when all have succeeded. A
// subgoal starts in the tick in which the one before it succeeds.
func Sequence[T any](name string, subgoals ...core.Behavior[T]) Goal[T] {
	erased := make([]behavior, len(subgoals))
	for i, subgoal := range subgoals {
		if inner, isGoal := subgoal.(Goal[T]); isGoal {
			erased[i] = inner.goal
		} else {
			erased[i] = ext.Erase(subgoal)
		}
	}
	return Goal[T]{goal: newSequence(name, erased)}
}

func newSequence(name string, subgoals []behavior) goal {
	g := newGoal("goal sequence", name, func(b *core.Builder) runner {
		s := &sequence{lane: ext.NewLane(b), root: b.Node()}
		s.addSteps(b, subgoals)
		interrupt := func(v ext.Value, c *core.Context) { s.lane.Interrupt(v, c) }
		return runner{tick: s.newTick(), idle: s.hasCurrentStep, isHeld: s.lane.Held, abort: interrupt, dropPlan: interrupt}
	})
	if len(subgoals) > 0 {
		g.steps = subgoals
	}
	return g
}

// sequence runs the steps of a Sequence. Nested sequences that have no hooks or
// settings are flattened, so the cost of a tick does not depend on their depth.
type sequence struct {
	lane  ext.Lane
	steps []ext.Step
	nodes []*core.Node // of the steps
	root  *core.Node
}

func (s *sequence) addSteps(b *core.Builder, subgoals []behavior) {
	if b.Declare(core.CategoryGoal, core.FlagSequential); len(subgoals) == 0 {
		b.Errorf("the goal has no subgoals")
	}
	for _, subgoal := range subgoals {
		if ext.Overflowed(b) {
			return
		}
		if wrapped, ok := subgoal.(Goal[ext.Value]); ok { // from ext.Typed
			subgoal = wrapped.goal
		}
		if inner, ok := subgoal.(goal); ok && inner.isPlainSequence() {
			child := b.Child(inner.label)
			ext.AddParams(child, inner.params...)
			s.addSteps(child, inner.steps)
			continue
		}
		s.steps = append(s.steps, s.lane.Step(s.lane.Add(b, subgoal)))
		s.nodes = append(s.nodes, lastChild(b))
	}
}

func lastChild(b *core.Builder) *core.Node {
	children := b.Node().Children
	return children[len(children)-1]
}

func (g *goal) isPlainSequence() bool {
	h := g.hooks
	return g.steps != nil && h.Start == nil && h.Stop == nil && h.Suspend == nil && h.Resume == nil &&
		g.replans == 0 && len(g.replanOn)+len(g.reactions)+len(g.attemptChecks)+len(g.goalChecks) == 0
}

// newTick returns a closure, which is one call cheaper than a method value. If it were
// inlined, nothing would be inlined into the closure.
//
//go:noinline
func (s *sequence) newTick() tickFunc {
	return func(v ext.Value, c *core.Context) core.Status {
		i, isDirect := s.lane.DirectChild(c)
		if !isDirect {
			if i, _ = s.lane.Current(c); i < 0 || s.lane.IsInterrupted(c) {
				i = 0
			}
			return s.continueFrom(v, c, i, s.lane.Run(v, c, i))
		}
		step := &s.steps[i]
		step.Enter(c)
		if status := step.Tick(v, c); status != core.Running {
			return s.continueFrom(v, c, i, s.lane.Finish(v, c, status))
		}
		return core.Running
	}
}

// continueFrom runs the steps after step i, which has returned status.
func (s *sequence) continueFrom(v ext.Value, c *core.Context, i int, status core.Status) core.Status {
	for status != core.Running {
		if c.Observed() {
			s.reportInnerResults(c, s.nodes[i], status)
		}
		if i++; status == core.Failure || i == len(s.steps) {
			break
		}
		status = s.lane.Run(v, c, i)
	}
	return status
}

// reportInnerResults notifies the observer of the flattened sequences that a result ends.
func (s *sequence) reportInnerResults(c *core.Context, finished *core.Node, result core.Status) {
	for parent := finished.Parent; parent != s.root; finished, parent = parent, parent.Parent {
		if result == core.Success && finished != parent.Children[len(parent.Children)-1] {
			return
		}
		reportCheck(c, parent, result)
	}
}

func (s *sequence) hasCurrentStep(c *core.Context) bool {
	_, exists := s.lane.Current(c)
	return exists
}
