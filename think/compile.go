package think

import (
	"cmp"
	"slices"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// arbiter is a compiled Arbiter.
type arbiter struct {
	arbiterSettings
	// lane runs members. Each of the resumables has a lane to be suspended in.
	lane                ext.Lane
	members, resumables []*option
	ranks               [][]*option // the highest first
	// plain holds the leading options of the highest rank whose scores need no context.
	plain []func(ext.Value) float64
	// onlyPlain is set if that is the whole rank.
	onlyPlain bool
	// mayDefer is set if a running option can defer an arbitration.
	mayDefer           bool
	interval, cooldown duration
	// cooldownEnd is when the last cooldown of an option without targets ends.
	cooldownEnd core.Slot[time.Duration]
	// An arbitration is due whenever next is not pending.
	next, minRun core.Timer
	winningScore core.Slot[float64]
	getSeedHash  func(*core.Context) uint64
	node         *core.Node
}

func (def arbiterDef) Build(b *core.Builder) core.Logic[ext.Value] {
	if def.label.Kind != "" {
		b.Describe(def.label)
	}
	a := &arbiter{arbiterSettings: def.arbiterSettings, node: b.Node(), lane: ext.NewLane(b)}
	a.interval, a.cooldown = bindDuration(b, "interval", def.interval), bindDuration(b, "cooldown", def.cooldown)
	def.describe(b)
	if len(def.options) == 0 {
		b.Errorf("the arbiter has no options")
	}
	ext.DeclareArbiter(b)
	ext.AllowMigration(b, ext.Migration{Unordered: true, Finish: a.makeDue})
	makeDue := func(_ ext.Value, c *core.Context) { a.makeDue(c) }
	a.claimSlots(b, def.options, makeDue)
	a.compileOptions(b, def.options)
	logic := core.Logic[ext.Value]{Tick: a.newTick()}
	if a.interval.isEnabled {
		logic.Idle, logic.Resume = a.next.Pending, makeDue
	}
	if len(def.wakeOn) > 0 || a.lane.MayHandle() {
		logic.Handle = a.newHandler(b, def.wakeOn)
	}
	return logic
}

func (s arbiterSettings) describe(b *core.Builder) {
	b.Param("margin", s.margin)
	if s.margin < 0 || !finite(s.margin) {
		b.Errorf("the margin is %v; it must be finite and not negative", s.margin)
	}
	if s.within != 0 {
		b.Param("within", s.within)
	}
	if s.within != clamp(s.within) {
		b.Errorf("the share of the best score is %v; it must be from 0 to 1", s.within)
	}
	if b.Declare(core.CategoryArbiter); s.once {
		b.Param("once", true)
	} else {
		b.Declare(0, core.FlagNeverFinishes)
	}
}

// claimSlots claims only what the settings need.
func (a *arbiter) claimSlots(b *core.Builder, options []optionDef, makeDue func(ext.Value, *core.Context)) {
	a.cooldownEnd = core.NewLastingSlot[time.Duration](b, "rested")
	if a.interval.isEnabled {
		a.next, a.getSeedHash = core.NewTimer[ext.Value](b, "next", nil), ext.BindSeedHash(b)
	}
	if slices.ContainsFunc(options, func(o optionDef) bool { return !isZeroLiteral(o.minRun) }) {
		a.minRun = core.NewTimer(b, "minimum run", makeDue)
	}
	if slices.ContainsFunc(options, func(o optionDef) bool { return o.committed }) {
		a.winningScore = core.NewSlot[float64](b, "won with")
	}
}

// compileOptions builds the options in the order given, and groups them by rank.
func (a *arbiter) compileOptions(b *core.Builder, defs []optionDef) {
	var options []*option
	var builders []*core.Builder
	for _, def := range defs {
		if def.bind == nil {
			b.Errorf("an option is the zero value; make it with think.Option")
		} else if !ext.Overflowed(b) {
			child := b.Child(def.label)
			options, builders = append(options, a.compileOption(b, child, def)), append(builders, child)
		}
	}
	a.mayDefer = a.lane.MayHold()
	for i, o := range options {
		// These are claimed last, so that the slots that every tick reads are contiguous.
		if o.cooldown.isEnabled && o.targets == nil {
			o.readyTime = core.NewLastingSlot[time.Duration](builders[i], "ready")
		}
		a.mayDefer = a.mayDefer || o.toCompletion || o.minRun.isEnabled
	}
	slices.SortStableFunc(options, func(x, y *option) int { return cmp.Compare(y.rank, x.rank) })
	for i, o := range options {
		if i == 0 || options[i-1].rank != o.rank {
			a.ranks = append(a.ranks, nil)
		}
		a.ranks[len(a.ranks)-1] = append(a.ranks[len(a.ranks)-1], o)
		if o.sortedIndex = i; o.plain != nil && len(a.plain) == i && len(a.ranks) == 1 && a.within == 0 {
			a.plain = append(a.plain, o.plain)
		}
		a.onlyPlain = len(a.plain) == len(a.ranks[0])
	}
}

// compileOption builds an option into b, which is a child of the arbiter's builder parent.
func (a *arbiter) compileOption(parent, b *core.Builder, def optionDef) *option {
	o := &option{optionSettings: def.optionSettings, node: b.Node(), lane: a.lane, cooldown: a.cooldown, within: a.within}
	b.Declare(core.CategoryOption)
	if def.cooldown != nil {
		o.cooldown = bindDuration(b, "cooldown", def.cooldown)
	}
	if def.rank != 0 {
		b.ParamWithRole("rank", def.rank, core.RoleRank)
	}
	if !isZeroLiteral(def.minRun) {
		o.minRun = bindDuration(b, "minimum run", def.minRun)
	}
	describeFlag := func(name string, isSet bool) {
		if isSet {
			b.Param(name, true)
		}
	}
	describeFlag("committed", def.committed)
	describeFlag("to completion", def.toCompletion)
	describeFlag("resumable", def.resumable)
	if def.resumable {
		o.lane, a.resumables = ext.NewLane(parent), append(a.resumables, o)
	} else {
		a.members = append(a.members, o)
	}
	o.member = o.lane.Add(b, def.bind(b, o))
	o.step = o.lane.Step(o.member)
	return o
}
