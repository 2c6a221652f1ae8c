package think

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/equality"
)

// TargetScorer scores one target: a function of it, or a [Score] that finds it in
// the key, as [SenseWith] does.
type TargetScorer[T, V any] interface {
	func(T, V) float64 | func(T, V) float32 | Score[T]
}

// ForEach is an [Option] that is scored once for each of its targets. The behavior
// and all below it find the winning target in the key, which needs no other
// declaration. The first listed wins a tie.
//
// Each target is a choice of its own: another must beat it by the margin, and then
// the behavior is aborted and started again. A failure cools down only that
// target; the latest 64 are remembered.
//
// Targets are compared with ==. One that holds a slice, a map or a function in
// an interface cannot be: it is a runtime error, and the target is skipped.
func ForEach[T any, V comparable, L blackboard.List[T, V], S TargetScorer[T, V]](
	name string, targets L, target blackboard.Key[V], score S, behavior core.Behavior[T],
) Choice[T] {
	bindList := func(b *core.Builder) func(ext.Value, *core.Context) []V { return blackboard.BindList[T, V](b, targets) }
	var scorer any
	switch score := any(score).(type) {
	case Score[T]:
		scorer = score.def
	case func(T, V) float64:
		scorer = ext.EraseFunc(score)
	case func(T, V) float32:
		scorer = ext.EraseFunc(score)
	}
	return Choice[T]{def: newTargetOption(name, bindList, target, scorer, ext.Erase(behavior))}
}

func newTargetOption[V comparable](
	name string, bindList func(*core.Builder) func(ext.Value, *core.Context) []V, target blackboard.Key[V], score any, child behavior,
) optionDef {
	return optionDef{label: core.NewLabel("option", name), bind: func(b *core.Builder, o *option) behavior {
		b.Param("target", target)
		t := &typedTargets[V]{option: o, key: target, list: bindList(b), winner: ext.NewScratchSlot[winningTarget[V]](b, "winner")}
		if !equality.IsSafe(reflect.TypeFor[V]()) {
			t.list = filterComparable(t.list)
		}
		if o.cooldown.isEnabled {
			t.failures = core.NewLastingSlot[[]failure[V]](b, "failures")
		}
		t.score, _ = score.(func(ext.Value, V) float64)
		if narrow, _ := score.(func(ext.Value, V) float32); narrow != nil {
			t.score = func(v ext.Value, target V) float64 { return float64(narrow(v, target)) }
		}
		if o.targets = t; t.score == nil {
			o.compileTargetScore(b, score)
		}
		return o.wrapWithTarget(child)
	}}
}

// compileTargetScore compiles a scoreDef that reads the target from its key. Any other score is a nil function.
func (o *option) compileTargetScore(b *core.Builder, score any) {
	def, isScore := score.(scoreDef)
	if !isScore {
		b.Errorf(nilScore)
		return
	}
	bind := def.bind
	def.bind = func(b *core.Builder) *compiledScorer {
		if o.targets.declareCandidate(b); bind == nil {
			return nil
		}
		return bind(b)
	}
	o.scorer = def.compile(b)
}

// wrapWithTarget returns child with the target's key declared for it, and with the cooldown after a failure.
func (o *option) wrapWithTarget(child behavior) behavior {
	return core.Define("behavior", "", func(b *core.Builder) core.Logic[ext.Value] {
		o.targets.declareActive(b)
		ext.DeclareArgument(b, func(c *core.Context) any { return o.targets.getTarget(c, true) })
		logic := core.Build(b, child)
		if stop := logic.Stop; o.cooldown.isEnabled {
			// The key is cleared after this hook.
			logic.Stop = func(v ext.Value, c *core.Context, reason core.Status) {
				if reason == core.Failure && !ext.IsPreemptionWaiting(c) {
					o.targets.startCooldown(c, ext.DueTime(c, o.cooldown.get(c)))
				}
				if stop != nil {
					stop(v, c, reason)
				}
			}
		}
		return logic
	})
}

// filterComparable returns a list without the targets on which == would panic.
// Comparing one of the rest with any other value is safe.
func filterComparable[V comparable](list func(ext.Value, *core.Context) []V) func(ext.Value, *core.Context) []V {
	return func(v ext.Value, c *core.Context) []V {
		targets := list(v, c)
		i := slices.IndexFunc(targets, isIncomparable)
		if i < 0 {
			return targets
		}
		c.Fail(fmt.Errorf("a target of type %T cannot be compared with ==; list pointers or ids instead", targets[i]))
		return slices.DeleteFunc(slices.Clone(targets), isIncomparable)
	}
}

// isIncomparable tries ==, which unlike reflect.Value.Comparable allocates nothing.
func isIncomparable[V comparable](target V) (panics bool) {
	defer func() { panics = recover() != nil }()
	same := target
	_ = target == same
	return false
}

// targets is the part of an option that depends on the type of its targets.
type targets interface {
	// declareCandidate declares the key that a Score reads. It is distinct from the
	// key of declareActive, so the running behavior sees no change while targets are scored.
	declareCandidate(b *core.Builder)
	// declareActive declares the key that the behavior reads.
	declareActive(b *core.Builder)
	// scoreTargets is option.evaluate. It stores the winning target.
	scoreTargets(v ext.Value, c *core.Context, isRunning bool) (best, runningScore float64)
	// isWinnerActive reports whether the winning target is the behavior's active one.
	isWinnerActive(c *core.Context) bool
	// activateWinner makes it so.
	activateWinner(c *core.Context)
	// getTarget returns the active target or the winning one.
	getTarget(c *core.Context, isActive bool) any
	// startCooldown excludes the active target until readyTime.
	startCooldown(c *core.Context, readyTime time.Duration)
}

type typedTargets[V comparable] struct {
	option   *option
	key      blackboard.Key[V]
	list     func(ext.Value, *core.Context) []V
	score    func(ext.Value, V) float64  // or else the option's scorer, which reads candidate
	winner   core.Slot[winningTarget[V]] // valid only during an arbitration
	failures core.Slot[[]failure[V]]

	candidate, active *blackboard.Var[V]
}

// winningTarget hides the methods of V from ext.NewScratchSlot, which would call a Release method.
type winningTarget[V any] struct{ target V }

type failure[V any] struct {
	Target V
	Ready  time.Duration
}

const initialFailureCapacity, maxFailures = 4, 64

func (t *typedTargets[V]) declareCandidate(b *core.Builder) {
	t.candidate = blackboard.NewKey[V](t.key.Name()).Declare(b)
}

func (t *typedTargets[V]) declareActive(b *core.Builder) { t.active = t.key.Declare(b) }

func (t *typedTargets[V]) startCooldown(c *core.Context, readyTime time.Duration) {
	failures := t.failures.Of(c)
	switch {
	case cap(*failures) == 0:
		*failures = make([]failure[V], 0, initialFailureCapacity)
	case len(*failures) >= maxFailures:
		*failures = append((*failures)[:0], (*failures)[1:]...)
	}
	*failures = append(*failures, failure[V]{t.active.Get(c), readyTime})
}

// pruneFailures removes the failures whose cooldowns have ended, and returns the rest.
func (t *typedTargets[V]) pruneFailures(c *core.Context) []failure[V] {
	if !t.option.cooldown.isEnabled {
		return nil
	}
	failures := t.failures.Of(c)
	*failures = slices.DeleteFunc(*failures, func(f failure[V]) bool { return f.Ready <= c.Now() })
	return *failures
}

func (t *typedTargets[V]) scoreTargets(v ext.Value, c *core.Context, isRunning bool) (best, runningScore float64) {
	ext.SetCurrentNode(c, t.option.node)
	list, failures, active, winner := t.list(v, c), t.pruneFailures(c), t.active.Get(c), 0
	if len(list) == 0 {
		t.option.reportScore(c, 0, nil, "no targets")
	}
	sampler := newSampler(t.option.within)
	for i, target := range list {
		score, remark := 0.0, ""
		switch {
		case len(failures) > 0 && slices.ContainsFunc(failures, func(f failure[V]) bool { return f.Target == target }):
			remark = coolingDown
		case t.score != nil:
			score = t.score(v, target)
		default:
			score = t.scoreCandidate(v, c, target)
		}
		if c.Observed() {
			t.option.reportScore(c, score, target, remark)
		}
		if isRunning && target == active {
			runningScore = score
		}
		if score > best {
			best, winner = score, i
		}
		sampler.add(score)
	}
	if best > 0 {
		if sampler != nil {
			winner = sampler.draw(c.Rand(), best, t.option.within)
		}
		t.winner.Of(c).target = list[winner]
	}
	if sampler.release(); t.option.scorer != nil {
		ext.ResetSlots(c, t.option.scorer.node)
	}
	return best, runningScore
}

// scoreCandidate scores a target through the key. Observers receive the target in its
// Scored note, so they are not notified of the key's change.
func (t *typedTargets[V]) scoreCandidate(v ext.Value, c *core.Context, target V) float64 {
	if c.Observed() {
		ext.RunUnobserved(c, func() { t.candidate.Set(c, target) })
	} else {
		t.candidate.Set(c, target)
	}
	return t.option.scorer.evaluate(v, c)
}

func (t *typedTargets[V]) isWinnerActive(c *core.Context) bool {
	return t.active.Get(c) == t.winner.Of(c).target
}

func (t *typedTargets[V]) activateWinner(c *core.Context) { t.active.Set(c, t.winner.Of(c).target) }

func (t *typedTargets[V]) getTarget(c *core.Context, isActive bool) any {
	if isActive {
		return t.active.Get(c)
	}
	return t.winner.Of(c).target
}
