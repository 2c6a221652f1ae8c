package think

import (
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Choice is an option being defined. Its methods return a changed copy.
type Choice[T any] struct {
	_   [0]*T // prevents conversion to a Choice of another type
	def optionDef
}

// optionDef is a Choice with T erased.
type optionDef struct {
	label core.Label
	// bind compiles the score into o, and returns the behavior to run.
	bind func(b *core.Builder, o *option) behavior
	// minRun and cooldown are each nil, a time.Duration or a key.
	minRun, cooldown any
	optionSettings
}

type optionSettings struct {
	rank                               int
	committed, toCompletion, resumable bool
}

// Option is a behavior that an arbiter can choose, and how desirable it is.
func Option[T any, S Scorer[T]](name string, score S, behavior core.Behavior[T]) Choice[T] {
	return Choice[T]{def: newOptionDef(name, eraseScorer[T](score), ext.Erase(behavior))}
}

func newOptionDef(name string, scorer any, child behavior) optionDef {
	return optionDef{label: core.NewLabel("option", name), bind: func(b *core.Builder, o *option) behavior {
		if o.scorer = compileScorer(b, scorer); o.scorer == nil {
			b.Errorf(nilScore)
		}
		switch scorer := scorer.(type) {
		case sensor:
			o.plain = scorer.erased
			ext.DeclareSensor(b, scorer.original)
		case int, float32, float64:
			constant := o.scorer.value
			o.plain = func(ext.Value) float64 { return constant }
		}
		return child
	}}
}

// Rank puts the option in a class. While any option of a higher rank scores above
// zero, those of a lower rank are not scored, and no margin protects them. The
// default is 0.
func (o Choice[T]) Rank(rank int) Choice[T] {
	o.def.rank = rank
	return o
}

// MinRun keeps the arbiter from preempting the option for the given time after
// choosing it. The option can still finish sooner.
func (o Choice[T]) MinRun(duration time.Duration) Choice[T] {
	o.def.minRun = duration
	return o
}

// MinRunKey is [Choice.MinRun] with a duration that is read from a key when the option is chosen.
func (o Choice[T]) MinRunKey(duration blackboard.Key[time.Duration]) Choice[T] {
	o.def.minRun = duration
	return o
}

// Cooldown sets, for this option, what [Arbiter.Cooldown] sets for all.
func (o Choice[T]) Cooldown(cooldown time.Duration) Choice[T] {
	o.def.cooldown = cooldown
	return o
}

// CooldownKey sets, for this option, what [Arbiter.CooldownKey] sets for all.
func (o Choice[T]) CooldownKey(cooldown blackboard.Key[time.Duration]) Choice[T] {
	o.def.cooldown = cooldown
	return o
}

// Relabel is [core.Relabel] for an option.
func (o Choice[T]) Relabel(label core.Label, params ...core.Param) Choice[T] {
	o.def.relabel(label, params)
	return o
}

func (o *optionDef) relabel(label core.Label, params []core.Param) {
	o.label = ext.MergeLabels(label, o.label)
	if bind := o.bind; bind != nil && len(params) > 0 {
		o.bind = func(b *core.Builder, compiled *option) behavior {
			ext.AddParams(b, params...)
			return bind(b, compiled)
		}
	}
}

// Committed lets the running option keep the score that it won with, if its own
// falls or its target vanishes. It finishes unless another beats that score.
func (o Choice[T]) Committed() Choice[T] {
	o.def.committed = true
	return o
}

// ToCompletion keeps the arbiter from preempting the option, whatever the scores.
func (o Choice[T]) ToCompletion() Choice[T] {
	o.def.toCompletion = true
	return o
}

// Resumable has the option suspended, not aborted, when it loses. It is resumed
// when it wins again with the same target, and aborted when it wins with another
// or the arbiter stops.
func (o Choice[T]) Resumable() Choice[T] {
	o.def.resumable = true
	return o
}

// option is a compiled Choice.
type option struct {
	step        ext.Step
	lane        ext.Lane
	member      int // the index in lane
	sortedIndex int // among all options, by rank
	optionSettings
	minRun, cooldown duration
	// An option has a scorer or targets, or both if its targets are scored by a Score.
	scorer    *compiledScorer
	targets   targets
	plain     func(ext.Value) float64  // the score, if it needs no context
	readyTime core.Slot[time.Duration] // when the cooldown ends, if there are no targets
	node      *core.Node
	within    float64 // the arbiter's
}

// evaluate returns the option's score, and that of the choice that it is running, if
// it is. They differ when another target scores higher.
func (o *option) evaluate(v ext.Value, c *core.Context, isRunning bool) (best, runningScore float64) {
	if o.targets != nil {
		return o.targets.scoreTargets(v, c, isRunning)
	}
	if o.cooldown.isEnabled && c.Now() < *o.readyTime.Of(c) {
		o.reportScore(c, 0, nil, coolingDown)
		return 0, 0
	}
	score := o.scorer.evaluate(v, c)
	if c.Observed() { // which saves a call
		o.reportScore(c, score, nil, "")
	}
	return score, score
}

const coolingDown = "cooling down"

func (o *option) reportScore(c *core.Context, score float64, target any, remark string) {
	if c.Observed() {
		c.Report(core.Note{Kind: core.Scored, Node: o.node, Number: score, Value: target, Text: remark})
	}
}
