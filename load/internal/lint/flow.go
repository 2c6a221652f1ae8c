package lint

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/internal/check"
	"github.com/wits-go/wits/load/internal/registry"
)

// summary is what is certain about the runs of a node. The zero value claims nothing.
type summary struct {
	// blocksSuccess is the node, which never finishes, because of which this one never
	// succeeds, or nil. blocksFailure is the same for failure.
	blocksSuccess, blocksFailure *check.Node
	// waiting is the first node in it that waits, or nil.
	waiting *check.Node
}

// visitNode reports the unreachable steps and the waiting hooks in n.
func (l *linter) visitNode(n *check.Node) summary {
	if n.Definition == registry.Unknown {
		l.recordStubArguments(n)
	}
	if n.Behavior != nil {
		return l.visitBehavior(n.Behavior)
	}
	var steps []step
	var waiting *check.Node
	for param, child := range n.Children() {
		s := l.visitNode(child)
		if param.Kind == registry.KindHook {
			l.warnOfWaitInHook(param, child, s.waiting)
			continue
		}
		if waiting = cmp.Or(waiting, s.waiting); isStep(n, param) {
			steps = append(steps, step{child, s})
		}
	}
	s := l.combineSteps(n, steps)
	if s.waiting = waiting; isWaiting(n) {
		s.waiting = n
	}
	return s
}

// step is a child whose result can decide that of its parent.
type step struct {
	node *check.Node
	summary
}

func isStep(parent *check.Node, param *registry.Param) bool {
	if parent.Definition.Traits.Has(registry.Sequential) {
		return param.TakesList() && (param.Kind == registry.KindNode || param.Kind == registry.KindPart)
	}
	return param.Kind == registry.KindNode
}

// combineSteps returns which results n cannot have.
func (l *linter) combineSteps(n *check.Node, steps []step) (s summary) {
	d, flags := n.Definition, n.Flags()
	isGuarded := slices.ContainsFunc(n.Arguments, func(a check.Argument) bool { return a.Param.Kind == registry.KindCondition })
	switch {
	case flags.Has(core.FlagNeverFinishes):
		return summary{blocksSuccess: n, blocksFailure: n}
	case !d.BuiltIn || len(steps) == 0:
	case d.NodeCategory == core.CategorySelector && d.Traits.Has(registry.Sequential):
		s.blocksFailure, s.blocksSuccess = l.followSteps(steps, "fails", func(s summary) (_, _ *check.Node) { return s.blocksFailure, s.blocksSuccess })
	case d.Traits.Has(registry.Sequential):
		s.blocksSuccess, s.blocksFailure = l.followSteps(steps, "succeeds", func(s summary) (_, _ *check.Node) { return s.blocksSuccess, s.blocksFailure })
		if d.NodeCategory != core.CategorySequence { // Events and deadlines can finish a goal.
			return summary{}
		}
	case d.Role == registry.PartRole && !isGuarded:
		return steps[0].summary
	case d.NodeCategory == core.CategoryDecorator && flags == d.Flags && steps[0].blocksFailure != nil && steps[0].blocksSuccess != nil:
		// While its child runs, a decorator cannot succeed, but a guard or a limit can fail it.
		if s.blocksSuccess = steps[0].blocksSuccess; !isGuarded && !flags.Has(core.FlagLimits|core.FlagRepeats) {
			s.blocksFailure = steps[0].blocksFailure
		}
	}
	return s
}

// followSteps reports the first unreachable step. Each step starts when the one before has the
// continuing result, which verb names. getBlockers returns what blocks that result in a step, and
// what blocks the other one. The results are the same for all the steps together.
func (l *linter) followSteps(steps []step, verb string, getBlockers func(summary) (continuing, other *check.Node)) (continuing, other *check.Node) {
	isOtherBlocked := true
	for i, current := range steps {
		continuing, other = getBlockers(current.summary)
		if isOtherBlocked = isOtherBlocked && other != nil; continuing == nil {
			continue
		}
		if i+1 < len(steps) {
			l.warnOfUnreachableStep(steps[i+1].node, current.node, continuing, verb)
		}
		break
	}
	if !isOtherBlocked {
		other = nil
	}
	return continuing, other
}

func (l *linter) warnOfUnreachableStep(unreachable, previous, blocker *check.Node, verb string) {
	if previous == blocker {
		l.file.Warnf(unreachable.Source, "this step never runs: the %q before it never finishes", blocker.Type)
	} else {
		l.file.Warnf(unreachable.Source, "this step never runs: the step before it never %s, because the %q %s never finishes",
			verb, blocker.Type, formatPosition(blocker.Source, unreachable.Source))
	}
}

// isWaiting reports whether n itself needs more than one tick, which a wait of no time does not.
func isWaiting(n *check.Node) bool {
	return n.Flags().Has(core.FlagWaits) && (len(n.Arguments) == 0 || !isZeroDuration(n.Arguments[0]))
}

func isZeroDuration(a check.Argument) bool {
	return len(a.Items) == 1 && a.Items[0].Term != nil && a.Items[0].Term.Value() == any(time.Duration(0))
}

func (l *linter) warnOfWaitInHook(hook *registry.Param, action, waiting *check.Node) {
	const consequence = "gets one tick and is then aborted"
	switch waiting {
	case nil:
	case action:
		l.file.Warnf(action.Source, "%q cannot finish here: each action in %q %s", waiting.Type, hook.Name, consequence)
	default:
		l.file.Warnf(action.Source, "the %q %s cannot finish here: each action in %q %s",
			waiting.Type, formatPosition(waiting.Source, action.Source), hook.Name, consequence)
	}
}

// formatPosition returns "on line 3", with the file's name if the warning is in another.
func formatPosition(position, warning core.Source) string {
	if position.File != warning.File {
		return fmt.Sprintf("on line %d of %s", position.Line, position.File)
	}
	return fmt.Sprintf("on line %d", position.Line)
}
