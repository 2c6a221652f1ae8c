package snapshot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/goals"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

// cachedMapping is a change of the brain of an agent that has run for two seconds.
type cachedMapping struct {
	before, after behavior
	// stopped is what the old brain's hooks log in a reload, and started what the
	// new one's log then and in a restore.
	stopped, started   string
	restarted, dropped []string
	// ticks is what the next ticks log.
	ticks []string
}

func counter[N int | string](name string, step N) behavior {
	return bt.Stateful(name, func(l log, _ *core.Context, n *N) core.Status {
		*n += step
		l.Add(fmt.Sprint(name, ":", *n))
		return core.Running
	})
}

func always(score float64) func(log) float64 { return func(log) float64 { return score } }

func list(ids ...string) []string { return ids }

func edits() map[string]cachedMapping {
	walk, run, hop := runs("walk"), runs("run"), succeeds("hop")
	each := func(subgoal behavior) behavior {
		return goals.ForEach("errands", func(log) []int { return []int{4, 5} }, target, subgoal)
	}
	pick := func(b behavior) behavior {
		return think.Best(think.ForEach("fetch", func(log) []int { return []int{6} }, target, func(log, int) float64 { return 1 }, b))
	}
	remembering := func(second string) behavior {
		return hfsm.New(
			hfsm.Compound("work", logged("dig").Always(second), logged(second)).DeepHistory("back").After(time.Second, "rest"),
			logged("rest").After(2*time.Second, "back"),
		)
	}
	pausing := func(child behavior) behavior {
		inSecond2 := core.Check("interrupted", func(_ log, c *core.Context) bool { return c.Now() == 2*time.Second })
		return bt.ReactiveSelector(bt.StartIf(inSecond2, bt.Wait[log](time.Second)), bt.Resumable(child))
	}
	return map[string]cachedMapping{
		"a sibling is added before the running leaf": {
			before: bt.Sequence(hop, walk), after: bt.Sequence(succeeds("look"), hop, walk), ticks: list("walk:R"),
		},
		"the running leaf is removed": {
			before: bt.Sequence(hop, walk), after: bt.Sequence(hop, run), stopped: "walk:aborted",
			restarted: list("sequence"), dropped: list("walk"), ticks: list("hop:start hop:S hop:success run:start run:R"),
		},
		"an unnamed node gets another ID": {
			before: bt.Sequence(hop, bt.Timeout(2*time.Second, bt.Sequence(walk))),
			after:  bt.Sequence(hop, bt.Timeout(time.Hour, bt.Sequence(succeeds("look"), walk))),
			ticks:  list("walk:aborted"),
		},
		"the root is replaced": {
			before: walk, after: run, stopped: "walk:aborted", started: "run:start",
			restarted: list("run"), dropped: list("walk"), ticks: list("run:R"),
		},
		"a child of a parallel is replaced": {
			before: bt.Parallel(counter("count", 1), walk), after: bt.Parallel(counter("count", 1), run),
			stopped: "walk:aborted", started: "run:start", restarted: list("run"), dropped: list("walk"), ticks: list("count:3 run:R"),
		},
		"a child is added to a parallel": {
			before: bt.Parallel(walk), after: bt.Parallel(walk, run), stopped: "walk:aborted", restarted: list("parallel"),
			ticks: list("walk:start walk:R run:start run:R"),
		},
		"a leaf's state gets another type": {
			before: bt.Sequence(hop, counter("count", 1)), after: bt.Sequence(hop, counter("count", "x")),
			restarted: list("count"), ticks: list("count:x"),
		},
		"a suspended leaf stays": {
			before: pausing(bt.Sequence(hop, walk)), after: pausing(bt.Sequence(hop, walk, run)), ticks: list("", "walk:resume walk:R"),
		},
		"a suspended leaf is removed": {
			before: pausing(bt.Repeat(walk)), after: pausing(bt.Repeat(run)), stopped: "walk:aborted",
			dropped: list("repeat(walk)", "walk"), ticks: list("", "run:start run:R"),
		},
		"the active state is removed": {
			before:  hfsm.New(logged("calm").Always("combat"), hfsm.Compound("combat", logged("aim", walk)).Enter(script.Hook("combat"))),
			after:   hfsm.New(logged("calm").Always("combat"), hfsm.Compound("combat", logged("shoot", run)).Enter(script.Hook("combat"))),
			stopped: "walk:aborted aim:exit", started: "shoot:enter run:start",
			restarted: list("combat"), dropped: list("combat/aim", "combat/aim/walk"), ticks: list("run:R"),
		},
		"the active state gets a timeout": {
			before: hfsm.New(logged("calm")), after: hfsm.New(logged("calm").After(2*time.Second, "bored"), logged("bored")),
			ticks: list("", "calm:exit bored:enter"),
		},
		"the active state gets children": {
			before: hfsm.New(logged("calm")), after: hfsm.New(hfsm.Compound("calm", logged("sit"))), started: "sit:enter",
		},
		"regions come and go": {
			before:  hfsm.New(hfsm.Parallel("body", logged("tail"), logged("legs", walk))),
			after:   hfsm.New(hfsm.Parallel("body", logged("legs", walk), logged("arms"))).Enter(script.Hook("global")),
			stopped: "tail:exit", started: "global arms:enter", restarted: list("body"), dropped: list("body/tail"), ticks: list("walk:R"),
		},
		"a remembered state is removed": {
			before: remembering("haul"), after: remembering("carry"), dropped: list("work/back: state"),
			ticks: list("rest:exit dig:enter dig:exit carry:enter"),
		},
		"a subgoal is restarted with its argument": {
			before: each(bt.Parallel(told("visit"))), after: each(bt.Parallel(told("visit"), hop)), restarted: list("errands/parallel"),
			ticks: list("visit:4 hop:start hop:S hop:success"),
		},
		"a kind of subgoal is removed": {
			before: each(walk), after: each(run), stopped: "walk:aborted",
			restarted: list("errands"), dropped: list("errands/walk"), ticks: list("run:start run:R"),
		},
		"an option is restarted with its target": {
			before: pick(bt.Parallel(told("visit"))), after: pick(bt.Parallel(told("visit"), hop)), restarted: list("fetch/parallel"),
			ticks: list("visit:6 hop:start hop:S hop:success"),
		},
		"an option is added": {
			before: think.Best(think.Option("stroll", always(1), walk)),
			after:  think.Best(think.Option("flee", always(0.5), run), think.Option("stroll", always(1), walk)),
			ticks:  list("walk:R"),
		},
		"a key is removed": {
			before: blackboard.With(bt.Sequence(bt.Set[log](target, blackboard.Const(1)), walk), target),
			after:  bt.Sequence(walk), dropped: list("key target"), ticks: list("walk:R"),
		},
	}
}

func TestReloadAndRestoreTreatEditsAlike(t *testing.T) { checkEdits(t, edits()) }

func checkEdits(t *testing.T, edits map[string]cachedMapping) {
	for name, e := range edits {
		t.Run(name, func(t *testing.T) {
			old, restored := script.Spawn(t, e.before), script.Spawn(t, e.after)
			old.Step()
			old.Step()

			changes, err := snapshot.Restore(restored.Agent, save(t, old))
			require.NoError(t, err)
			require.Equal(t, e.restarted, changes.Restarted, "restarted")
			require.Equal(t, e.dropped, changes.Dropped, "dropped")
			require.Equal(t, e.started, restored.Value().Take())
			restored.Expect(e.ticks...)

			restoreChanges := changes
			old.Agent, changes, err = old.Reload(restored.Brain())
			require.NoError(t, err)
			require.Equal(t, restoreChanges, changes)
			require.Equal(t, strings.TrimSpace(e.stopped+" "+e.started), old.Value().Take())
			old.Expect(e.ticks...)
		})
	}
}

func TestSavedValuesFollowTheirTypes(t *testing.T) {
	type before struct {
		Name   string
		Health int64
		Speed  float32
		Mana   int
	}
	type after struct {
		Speed  float64
		Armor  int
		Health int8
		Name   string
	}
	oldKey, newKey := blackboard.NewKey[[]before]("party"), blackboard.NewKey[[]after]("party")
	old, restored := spawn(blackboard.With(runs("walk"), oldKey)), spawn(blackboard.With(runs("walk"), newKey))
	party := []before{{"ash", -100, 1.5, 3}}
	require.NoError(t, oldKey.Set(old, party))

	changes, err := snapshot.Restore(restored, save(t, old))
	require.NoError(t, err)
	require.Equal(t, []string{"key party: field Mana"}, changes.Dropped)
	got, err := newKey.Get(restored)
	require.NoError(t, err)
	require.Equal(t, []after{{1.5, 0, -100, "ash"}}, got)

	require.NoError(t, oldKey.Set(old, slices.Insert(party, 0, before{Health: 128})))
	_, err = snapshot.Restore(restored, save(t, old))
	require.ErrorIs(t, err, snapshot.ErrMismatch)
	require.ErrorContains(t, err, "key party: the snapshot is incompatible: an integer overflows int8")
}
