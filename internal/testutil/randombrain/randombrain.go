// Package randombrain generates brains that nest all techniques in each other,
// for property tests.
//
// The leaves log their calls as a script.Task does. They take their results from
// the agent's random stream, so a run depends on nothing but the agent's own
// state.
package randombrain

import (
	"fmt"
	"time"

	"pgregory.net/rapid"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/fsm"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

type (
	log      = *script.Log
	behavior = script.Behavior
)

var (
	// Events are those that the brains react to.
	Events = []core.Event{core.NewEvent("red"), core.NewEvent("green"), core.NewEvent("blue")}
	// Errand is an order that agendas take.
	Errand = core.NewEventOf[int]("errand")
	// Level is a key that the brains observe and write.
	Level = blackboard.NewKey[int]("level").Default(0)

	item = blackboard.NewKey[int]("item")
)

// Draw returns a brain that is nested up to the given depth.
func Draw(t *rapid.T, depth int) script.Behavior { return Variant{}.Draw(t, depth) }

// Variant changes the brains that are drawn.
type Variant struct {
	// Probe, if set, is called after each line that a task or a state logs.
	Probe func(*script.Log, *core.Context)
	// Patient brains spend most of their time waiting.
	Patient bool
	// Eager tasks have no start hook, and log their start in their first tick, so
	// they can be tried beside a running one.
	Eager bool
	// Edit, unless it is 0, seeds edits: about one behavior in five is replaced,
	// wrapped or given a sibling, and all else is as in the brain without them.
	Edit uint64
}

// Draw is [Draw] for the variant.
func (v Variant) Draw(t *rapid.T, depth int) script.Behavior {
	// One seed gives evenly spread shapes, where rapid's own draws favor small ones.
	return v.Make(rapid.Uint64().Draw(t, "brain"), rapid.IntRange(1, depth).Draw(t, "depth"))
}

// Make returns the brain for a seed.
func (v Variant) Make(seed uint64, depth int) script.Behavior {
	g := &generator{Variant: v, stream: core.Rand(seed)}
	return blackboard.With(g.composite(depth), Level)
}

type generator struct {
	Variant
	stream core.Rand
	names  int
}

func (g *generator) name(kind string) string {
	g.names++
	return fmt.Sprint(kind, g.names)
}

func (g *generator) log(l log, c *core.Context, line string) {
	if l.Add(line); g.Probe != nil {
		g.Probe(l, c)
	}
}

func (g *generator) event() core.Event { return Events[g.stream.IntN(len(Events))] }

func (g *generator) seconds() time.Duration {
	return time.Duration(1+g.stream.IntN(6)) * time.Second / 2
}

func (g *generator) pick(options ...func() behavior) behavior {
	return options[g.stream.IntN(len(options))]()
}

func (g *generator) chance() core.Condition[log] {
	return core.Check(g.name("chance"), func(_ log, c *core.Context) bool { return c.Rand().IntN(3) > 0 })
}

func (g *generator) any(depth int) behavior {
	before := g.names
	original := g.unedited(depth)
	if g.Edit == 0 {
		return original
	}
	// A replacement takes up the names of the original, some for other kinds.
	other := &generator{Variant: g.Variant, stream: core.Rand(g.Edit) ^ g.stream, names: before}
	switch other.Edit = 0; other.stream.IntN(20) {
	case 0, 1:
		return other.unedited(depth)
	case 2:
		return bt.Timeout(other.seconds(), original)
	case 3:
		return bt.Sequence(other.leaf(), original)
	}
	return original
}

func (g *generator) unedited(depth int) behavior {
	if depth == 0 || g.stream.IntN(5) == 0 {
		return g.leaf()
	}
	return g.composite(depth)
}

func (g *generator) composite(depth int) behavior {
	child := func() behavior { return g.any(depth - 1) }
	techniques := []func(func() behavior) behavior{g.tree, g.tree, g.flat, g.chart, g.goal, g.arbiter}
	return techniques[g.stream.IntN(len(techniques))](child)
}

func (g *generator) leaf() behavior {
	if g.Patient {
		return g.pick(
			func() behavior { return bt.Sequence(bt.Wait[log](2*g.seconds()), g.task()) },
			func() behavior { return bt.Sequence(bt.Succeed(g.task()), bt.WaitFor[log](g.event())) },
		)
	}
	return g.pick(g.task, g.task, g.task, g.task,
		func() behavior { return g.chance() },
		func() behavior { return bt.Wait[log](g.seconds()) },
		func() behavior { return bt.WaitFor[log](g.event()) },
		func() behavior { return bt.Send[log](g.event()) },
		func() behavior { return bt.Set[log](Level, blackboard.Const(g.stream.IntN(2))) },
	)
}

// task names each of its runs apart, since an agenda can hold several at once.
func (g *generator) task() behavior {
	name := g.name("task")
	return core.Define("action", name, func(b *core.Builder) core.Logic[log] {
		run := core.NewSlot[uint32](b, "run")
		say := func(l log, c *core.Context, what string) {
			g.log(l, c, fmt.Sprintf("%s.%x:%s", name, *run.Of(c), what))
		}
		logic := core.Logic[log]{
			Start: func(l log, c *core.Context) {
				*run.Of(c) = uint32(c.Rand().Uint64())
				say(l, c, "start")
			},
			Tick: func(l log, c *core.Context) core.Status {
				result := max(0, c.Rand().IntN(7)-4)
				say(l, c, "RSF"[result:result+1])
				return core.Running + core.Status(result)
			},
			Stop:    func(l log, c *core.Context, why core.Status) { say(l, c, why.String()) },
			Suspend: func(l log, c *core.Context) { say(l, c, "suspend") },
			Resume:  func(l log, c *core.Context) { say(l, c, "resume") },
		}
		if g.Eager {
			start, tick := logic.Start, logic.Tick
			logic.Start, logic.Tick = nil, func(l log, c *core.Context) core.Status {
				if *run.Of(c) == 0 {
					start(l, c)
				}
				return tick(l, c)
			}
		}
		return logic
	})
}

func (g *generator) tree(child func() behavior) behavior {
	raised := blackboard.Compare[log](Level, blackboard.Greater, blackboard.Const(0))
	return g.pick(
		func() behavior { return bt.Sequence(child(), child()) },
		func() behavior { return bt.ReactiveSelector(bt.StartIf(g.chance(), child()), bt.Resumable(child())) },
		func() behavior { return bt.ReactiveSequence(bt.Succeed(child()), child()) },
		func() behavior { return bt.Selector(bt.Observe(raised, bt.Both, child()), child()) },
		func() behavior { return bt.While(g.chance(), bt.Resumable(child())) },
		func() behavior { return bt.ShuffledSequence(child(), child()) },
		func() behavior { return bt.ParallelN(1, 2, child(), child()) },
		func() behavior { return bt.SimpleParallelWait(child(), child()) },
		func() behavior { return bt.Finally(child(), child()) },
		func() behavior { return bt.Timeout(g.seconds(), bt.Uninterruptible(child())) },
		func() behavior { return bt.Retry(2, bt.Cooldown(g.seconds(), child())) },
		func() behavior { return bt.Repeat(bt.Lazy(child())) },
		func() behavior { return bt.Transient(child()) },
	)
}

// visits returns hooks that log a state's entries and exits. They are not
// balanced by name, since an agenda can hold a machine several times.
func (g *generator) visits(name string) (enter, exit func(log, *core.Context)) {
	return func(l log, c *core.Context) { g.log(l, c, name+":enter") },
		func(l log, c *core.Context) { g.log(l, c, name+":exit") }
}

func (g *generator) flat(child func() behavior) behavior {
	a, b := g.name("state"), g.name("state")
	state := func(name string) fsm.Def[log] {
		enter, exit := g.visits(name)
		return fsm.State[log](name).Enter(enter).Exit(exit).Run(child())
	}
	return fsm.New(
		state(a).On(g.event(), b).OnFailure("end"),
		state(b).When(core.Not(g.chance()), a).After(g.seconds(), "end"),
		fsm.Final[log]("end", core.Result(g.stream.IntN(2) == 0)),
	)
}

func (g *generator) chart(child func() behavior) behavior {
	state := func(name string) hfsm.Def[log] {
		enter, exit := g.visits(name)
		return hfsm.State(name, child()).Enter(enter).Exit(exit)
	}
	a, b, c, d := g.name("state"), g.name("state"), g.name("state"), g.name("state")
	work := hfsm.Parallel("work",
		hfsm.Compound("left", state(a).OnSuccess(b).On(g.event(), b), state(b).After(g.seconds(), a)),
		state(c),
	)
	return hfsm.New(
		hfsm.Compound("busy", work).DeepHistory("back").On(Events[0], d),
		state(d).Defer(Events[1]).OnSuccess("back").On(Events[2], "busy").Force().OnFailure("end"),
		hfsm.Final[log]("end", core.Success),
	)
}

func (g *generator) goal(child func() behavior) behavior {
	name := g.name("goal")
	return g.pick(
		func() behavior { return goals.Sequence(name, child(), child()).Replans(1).Deadline(4 * g.seconds()) },
		func() behavior { return goals.ForEach(name, items, item, child()).ReplanOn(g.event()) },
		func() behavior {
			return goals.Agenda(name, child(), goals.Order(g.event(), goals.Now, child()), goals.OrderWith(Errand, goals.Later, item, child()))
		},
		func() behavior {
			step, detour := child(), child()
			return goals.Plan(name, func(p *goals.Planner[log]) func(log, *core.Context) bool {
				detour := goals.Declare(p, detour)
				push := bt.Do("push", func(_ log, c *core.Context) { detour.Push(c) })
				step := goals.Declare(p, bt.SimpleParallel(step, bt.Limit(2, push)))
				return func(_ log, c *core.Context) bool {
					step.Add(c)
					return step.Add(c)
				}
			})
		},
	)
}

func items(log) []int { return []int{1, 2} }

func (g *generator) arbiter(child func() behavior) behavior {
	mood := func(_ log, c *core.Context) float64 { return c.Rand().Between(-0.3, 1) }
	options := []think.Choice[log]{
		think.Option(g.name("option"), mood, child()).Resumable(),
		think.Option(g.name("option"), mood, child()).MinRun(g.seconds()),
		think.ForEach(g.name("option"), items, item, func(_ log, i int) float64 { return float64(i) / 5 }, child()),
	}
	return g.pick(
		func() behavior { return think.Best(options...).Every(g.seconds()).WakeOn(g.event()) },
		func() behavior { return think.Weighted(0.5, options...).Every(0).Once() },
	)
}
