package snapshot_test

import (
	"fmt"
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/fsm"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

// The golden files were saved from the brains in this file, so these never change.

var (
	poke   = core.NewEvent("golden poke")
	shove  = core.NewEvent("golden shove")
	parcel = core.NewEventOf[string]("golden parcel")

	alert  = blackboard.NewKey[bool]("alert").Default(false)
	temper = blackboard.NewKey[int]("temper").Drawn(func(r *core.Rand) int { return r.IntN(100) })
	target = blackboard.NewKey[int]("target")
	note   = blackboard.NewKey[string]("note")
	stock  = blackboard.NewKey[int]("stock").Shared().Notify(shove)
	sample = blackboard.NewKey[everything]("sample")

	alerted = blackboard.If("alerted", alert, func(_ log, on bool) bool { return on })
)

// everything has a field of each shape.
type everything struct {
	Flag    bool
	Small   int8
	Large   int64
	Count   uint
	Single  float32
	Double  float64
	Complex complex128
	Text    string
	Pair    [2]uint16
	List    []string
	Table   map[string][]int
	Empty   struct{}
	Date    time.Time
	Event   core.Event
	Typed   core.EventOf[string]
	Message core.Message
	Friend  *friend
	nested  []everything
}

type friend struct{ name string }

var robin = &friend{"robin"}

func sampleValue() everything {
	return everything{
		Flag: true, Small: -128, Large: -1 << 62, Count: 1 << 31, Single: 0.1, Double: -2.5e300, Complex: 1 - 2i,
		Text: "héllo\xff", Pair: [2]uint16{0, 65535}, List: []string{}, Table: map[string][]int{"a": {1, -1}, "b": nil, "c": {}},
		Date: time.Date(2020, 2, 29, 12, 0, 0, 1, time.UTC), Event: poke, Typed: parcel, Message: parcel.With("wrapped"),
		Friend: robin, nested: []everything{{Text: "inner"}},
	}
}

func runs(name string) behavior     { return script.Task(name, "R") }
func succeeds(name string) behavior { return script.Task(name, "S") }
func fails(name string) behavior    { return script.Task(name, "F") }

// allSlots runs every built-in behavior that has state, side by side. What it logs
// depends only on the agent's state.
func allSlots() behavior {
	branches := append(append(allTrees(), allMachines()...), append(allGoals(), allArbiters()...)...)
	for i, branch := range branches {
		branches[i] = bt.Named(fmt.Sprint("branch ", i), bt.Repeat(branch))
	}
	return blackboard.With(bt.Parallel(append(branches, succeeds("done early"))...), alert, temper, note, sample)
}

func allTrees() []behavior {
	const second = time.Second
	return []behavior{
		bt.RepeatN(6, succeeds("repeated")),
		bt.Limit(2, bt.Delay(2*second, succeeds("limited"))),
		bt.SimpleParallelWait(bt.Wait[log](second), bt.Wait[log](6*second)),
		bt.Sequence(bt.Wait[log](second/2), bt.Wait[log](5*second), succeeds("waited")),
		bt.Timeout(time.Duration(0), runs("hurried")),
		bt.Timeout(6*second, runs("timed")),
		bt.Cooldown(second/2, bt.Sequence(succeeds("cooled"), bt.Wait[log](second))),
		bt.Service("served", 3*second, second, script.Hook("service"), runs("client")),
		bt.ShuffledSequence(bt.Delay(4*second, succeeds("first")), bt.Delay(4*second, succeeds("second"))),
		bt.Sequence(bt.Receive[log](parcel, note), succeeds("received")),
		bt.Finally(fails("body"), bt.Wait[log](5*second)),
		bt.Selector(bt.Observe(alerted, bt.Both, runs("alarmed")), bt.Resumable(bt.Timeout(9*second, runs("resumed")))),
		bt.Lazy(bt.Cooldown(6*second, bt.Delay(second, succeeds("lazy")))),
		bt.Transient(runs("transient")),
		bt.Stateful("counter", func(l log, _ *core.Context, n *int) core.Status {
			*n++
			l.Add(fmt.Sprint("counter:", *n))
			return core.Running
		}),
		blackboard.Local(bt.Sequence(bt.Set[log](target, temper), told("local")), target),
	}
}

// told logs the target in each tick.
func told(name string) behavior {
	return goals.AtomicWith(name, target, func(l log, _ *core.Context, target int) core.Status {
		l.Add(fmt.Sprint(name, ":", target))
		return core.Running
	})
}

func allMachines() []behavior {
	state := func(name string, behaviors ...behavior) hfsm.Def[log] {
		return hfsm.State(name, behaviors...).Enter(script.Hook(name + ":enter")).Exit(script.Hook(name + ":exit"))
	}
	return []behavior{
		fsm.New(
			fsm.State[log]("before").Enter(script.Hook("before:enter")).After(time.Second, "after"),
			fsm.State[log]("after").After(5*time.Second, fsm.Previous),
		).Enter(script.Hook("global:enter")),
		hfsm.New(
			hfsm.Compound("work", hfsm.Parallel("hands",
				hfsm.Compound("left", state("grip").After(time.Second/2, "lift"), state("lift")),
				state("right"),
			)).DeepHistory("deep").History("shallow").After(1500*time.Millisecond, "rest"),
			state("rest").Defer(parcel).On(shove, "deep").If(hfsm.In[log]("rest")).After(time.Hour, "shallow"),
		),
		hfsm.New(
			state("held", fails("attempt")).HoldUntil(core.Not(alerted)).
				After(time.Second, "free").OnFailure("free").On(poke, "free"),
			state("free").When(alerted, "held"),
		),
		hfsm.New(hfsm.Parallel("both",
			hfsm.Compound("waiting", state("two", succeeds("quick"), bt.Wait[log](5*time.Second)).OnSuccess("one"), state("one")),
			hfsm.Compound("finishing", state("three", bt.Wait[log](time.Second), succeeds("swift")).OnSuccess("none"), state("none", runs("idle"))),
		)),
	}
}

func allGoals() []behavior {
	remaining := func(_ log, c *core.Context) float64 { return 100 - c.Now().Seconds() }
	early := core.Check("early", func(_ log, c *core.Context) bool { return c.Now() < 2*time.Second })
	return []behavior{
		goals.Sequence("watched", core.Not(early), runs("step")).Replans(3).ReplanOn(poke).
			Deadline(7*time.Second).Progress(remaining, 0.5, 2*time.Second),
		goals.Atomic("reacting", func(log, *core.Context) core.Status { return core.Running }).
			On(poke, func(log, *core.Context) core.Status { return core.Success }).
			OnTerminate(func(l log, _ *core.Context, why core.Status) { l.Add("reacting:" + why.String()) }),
		goals.ForEach("each", func(log) []int { return []int{7, 8, 9} }, target, bt.Race(told("item"), bt.Wait[log](3*time.Second))),
		goals.Agenda("agenda", bt.Timeout(time.Hour, runs("routine")),
			goals.Order(shove, goals.Now, bt.Uninterruptible(bt.Wait[log](4*time.Second))),
			goals.Order(poke, goals.Instead, runs("order")),
		),
	}
}

func allArbiters() []behavior {
	scores := func(calm, alarmed float64) func(log, *core.Context) float64 {
		return func(_ log, c *core.Context) float64 {
			if c.Now() < 3*time.Second {
				return calm
			}
			return alarmed
		}
	}
	targets := func(log) []int { return []int{1, 2} }
	return []behavior{
		think.Best(
			think.Option("failing", scores(1, 0), fails("flop")).Cooldown(time.Hour),
			think.Option("paused", scores(0.5, 0.1), runs("chore")).Resumable(),
			think.Option("urgent", scores(0, 0.9), runs("rush")).Committed().MinRun(3*time.Second),
		).Every(time.Second),
		think.Best(think.ForEach("pick", targets, target, func(_ log, i int) float64 { return float64(i) / 2 },
			bt.Sequence(blackboard.If("is the first", target, func(_ log, i int) bool { return i == 1 }), told("picked")),
		)).Cooldown(6 * time.Second),
	}
}

// villager is the value of an agent of the golden crowd.
type villager struct{ Number, Heard int }

// village returns the brains of the golden crowd, which log to one log.
func village(l log) (worker, sleeper core.Behavior[*villager]) {
	work := bt.Action("work", func(v *villager, c *core.Context) core.Status {
		l.Add(fmt.Sprint(v.Number, "@", c.Now(), "+", c.Delta(), "=", c.Rand().IntN(100)))
		return core.Running
	})
	hear := func(v *villager, c *core.Context) {
		text, _ := parcel.Payload(c)
		v.Heard++
		l.Add(fmt.Sprint(v.Number, "@", c.Now(), ":", c.Event(), ":", text, ":", c.Sender(), ":", v.Heard))
	}
	worker = hfsm.New(hfsm.State("working", work).On(parcel).Or(shove).Do(hear))
	sleeper = hfsm.New(hfsm.State[*villager]("asleep").On(parcel).Or(shove).Do(hear).After(5*time.Second, "asleep").Do(hear))
	return blackboard.With(worker, stock), blackboard.With(sleeper, stock)
}
