package think

import (
	"slices"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// The settings of an arbiter until its methods change them.
const (
	DefaultInterval = 100 * time.Millisecond
	DefaultMargin   = 0.1
	DefaultCooldown = time.Second
)

// Arbiter is an arbiter being defined. Its methods return a changed copy.
//
// It runs the option that wins and never finishes, unless it is [Arbiter.Once].
// It arbitrates in its first tick, on an interval, on wake-up events, and in the
// tick after it has been resumed or its choice has finished (without delay, if a
// timer or an event ended that). An event that finds
// it about to choose, with nothing running, makes it choose immediately and goes to
// the winner. While nothing scores above zero it runs nothing. While its choice
// asks not to be interrupted, it waits. A choice that has a result waiting (see
// [core.Logic.Ready]) gets one more tick before it is preempted.
type Arbiter[T any] struct {
	_   [0]*T // prevents conversion to an Arbiter of another type
	def arbiterDef
}

// arbiterDef is an Arbiter with T erased.
type arbiterDef struct {
	label   core.Label
	options []optionDef
	wakeOn  []core.Trigger
	// interval and cooldown are each a time.Duration or a key.
	interval, cooldown any
	arbiterSettings
}

type arbiterSettings struct {
	margin float64
	// within is how far below the best score, as a share of it, a winner can be.
	within float64
	once   bool
}

// Best is an arbiter that runs the option with the highest score.
func Best[T any](options ...Choice[T]) Arbiter[T] { return Weighted(0, options...) }

// Weighted is an arbiter that draws among the options whose scores are within a
// share of the best (0.2 admits 80% of it), with probabilities in proportion to their
// scores. It does not draw again while its choice is still among those.
//
// An option with targets enters with its best score, however many it has, and its
// target is drawn among its own in the same way.
func Weighted[T any](within float64, options ...Choice[T]) Arbiter[T] {
	erased := make([]optionDef, len(options))
	for i := range options {
		erased[i] = options[i].def
	}
	return Arbiter[T]{def: newArbiterDef(within, erased)}
}

func newArbiterDef(within float64, options []optionDef) arbiterDef {
	return arbiterDef{
		label: core.NewLabel("think", ""), options: options, interval: DefaultInterval, cooldown: DefaultCooldown,
		arbiterSettings: arbiterSettings{margin: DefaultMargin, within: within},
	}
}

// Ranked is an arbiter that takes the highest [Choice.Rank] in which anything
// scores above zero, and draws among all of that rank as [Weighted] does.
func Ranked[T any](options ...Choice[T]) Arbiter[T] { return Weighted(1, options...) }

// Named gives the arbiter a name, for diagrams, explanations and the ids below it.
func (a Arbiter[T]) Named(name string) Arbiter[T] {
	a.def.label.Name = name
	return a
}

// Every sets the time between arbitrations; 0 means every tick. Each agent's are
// shifted by an amount that comes from its seed, which spreads a crowd's work.
func (a Arbiter[T]) Every(interval time.Duration) Arbiter[T] {
	a.def.interval = interval
	return a
}

// EveryKey is [Arbiter.Every] with an interval that is read from a key at each arbitration.
// If the key is unset or not positive, the next arbitration is in the next tick.
func (a Arbiter[T]) EveryKey(interval blackboard.Key[time.Duration]) Arbiter[T] {
	a.def.interval = interval
	return a
}

// WakeOn makes the events cause an arbitration immediately, after the running option
// has seen them and even if it consumed them. The arbiter does not consume them.
func (a Arbiter[T]) WakeOn(events ...core.Trigger) Arbiter[T] {
	a.def.wakeOn = slices.Concat(a.def.wakeOn, events)
	return a
}

// Margin sets by what share of its score the running choice must be beaten, so
// that near-ties do not dither (hysteresis). 0 disables that.
func (a Arbiter[T]) Margin(share float64) Arbiter[T] {
	a.def.margin = share
	return a
}

// Cooldown sets for how long a choice that has failed is skipped. 0 disables that.
func (a Arbiter[T]) Cooldown(cooldown time.Duration) Arbiter[T] {
	a.def.cooldown = cooldown
	return a
}

// CooldownKey is [Arbiter.Cooldown] with a duration that is read from a key at each failure.
// If the key is unset or not positive, that failure has no cooldown.
func (a Arbiter[T]) CooldownKey(cooldown blackboard.Key[time.Duration]) Arbiter[T] {
	a.def.cooldown = cooldown
	return a
}

// Once makes the arbiter a utility selector, for a tree or a state: it finishes
// when its choice does, with that result, and fails when nothing scores above zero.
// Until then it can switch options as usual.
func (a Arbiter[T]) Once() Arbiter[T] {
	a.def.once = true
	return a
}

// Build implements [core.Behavior].
func (a Arbiter[T]) Build(b *core.Builder) core.Logic[T] { return ext.Typed[T](a.def).Build(b) }
