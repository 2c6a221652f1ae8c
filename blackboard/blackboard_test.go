package blackboard_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

type Log = script.Log

var (
	ammo    = blackboard.NewKey[int]("ammo")
	changed = core.NewEvent("ammo changed")
)

// show logs a key's value, or "unset".
func show[V any](key blackboard.Key[V]) script.Behavior {
	return core.Bind(func(b *core.Builder) script.Behavior {
		value := key.Bind(b)
		return bt.Do("show", func(l *Log, c *core.Context) {
			switch found, ok := value.Lookup(c); {
			case ok != value.IsSet(c) || fmt.Sprint(found) != fmt.Sprint(value.Get(c)):
				l.Add("Lookup differs")
			case ok:
				l.Add(fmt.Sprint(found))
			default:
				l.Add("unset")
			}
		})
	})
}

func set(key blackboard.Key[int], value int) script.Behavior {
	return bt.Set[*Log](key, blackboard.Const(value))
}

// listener logs the events that it gets.
var listener = core.Define("listener", "", func(*core.Builder) core.Logic[*Log] {
	return core.Logic[*Log]{
		Tick: func(*Log, *core.Context) core.Status { return core.Running },
		Handle: func(l *Log, _ *core.Context, e core.Event) bool {
			l.Add(e.String())
			return true
		},
	}
})

func get[V any](t *testing.T, key blackboard.Key[V], board core.Agent) V {
	t.Helper()
	value, err := key.Get(board)
	require.NoError(t, err)
	return value
}

func TestDefaultsLastUntilSetOrUnset(t *testing.T) {
	tree := bt.Sequence(show(ammo), set(ammo, 0), show(ammo), bt.Unset[*Log](ammo), show(ammo))
	script.Spawn(t, blackboard.With(tree, ammo.Default(5))).Expect("5 0 unset", "unset 0 unset")
	script.Spawn(t, blackboard.With(tree, ammo)).Expect("unset 0 unset")
}

func TestLocalKeysHideOuterOnesAndStartAfresh(t *testing.T) {
	inner := blackboard.Local(bt.Sequence(show(ammo), set(ammo, 3), show(ammo)), ammo.Default(2))
	script.Spawn(t, blackboard.With(bt.Sequence(inner, show(ammo)), ammo.Default(1))).Expect("2 3 1", "2 3 1")
}

func TestMappedKeysReadAndWriteTheOuterOnes(t *testing.T) {
	arrows := blackboard.NewKey[int]("arrows")
	swapped := blackboard.Local(bt.Lazy(bt.Sequence(show(ammo), show(arrows), set(ammo, 9))), ammo.From(arrows), arrows.From(ammo))
	script.Spawn(t, blackboard.With(bt.Sequence(swapped, show(ammo), show(arrows)), ammo.Default(1), arrows.Default(2))).Expect("2 1 1 9")
}

func TestAgentKeysAreOneKeyWhereverDeclared(t *testing.T) {
	run := script.Spawn(t, bt.Sequence(blackboard.With(set(ammo, 4), ammo.Default(7)), blackboard.With(show(ammo), ammo.Default(7))))
	run.Expect("4")
	assert.Equal(t, 4, get(t, ammo, run))

	script.Spawn(t, blackboard.With(blackboard.With(show(ammo), ammo.Default(1)), ammo.Default(2))).Expect("2")
}

func TestASecondDeclarationCannotLoseItsSettings(t *testing.T) {
	for want, second := range map[string]blackboard.Entry{"Notify": ammo.Notify(changed), "Shared": ammo.Shared(), "default": ammo.Default(2)} {
		_, err := agent.Compile(bt.Parallel(blackboard.With(listener, ammo.Default(1)), blackboard.With(listener, second)))
		require.ErrorContains(t, err, `key "ammo" is declared elsewhere without this `+want)
	}
}

func TestSuspendedWorkDoesNotOutliveTheLocalKeysItUses(t *testing.T) {
	work := bt.Sequence(set(ammo, 7), script.Task("a", "RS"), show(ammo))
	interrupted := func(behavior script.Behavior) script.Run {
		run := script.Spawn(t, bt.While(script.Cond("ok", "SFS"), behavior))
		run.Step()
		return run
	}
	for _, kept := range []script.Behavior{bt.Resumable(work), bt.Sequence(bt.Lazy(bt.Resumable(bt.Resumable(work))))} {
		interrupted(blackboard.Local(kept, ammo)).Expect("ok:F a:suspend a:aborted", "ok:S a:start a:S a:success 7")
	}
	interrupted(bt.Resumable(blackboard.Local(work, ammo))).Expect("ok:F a:suspend", "ok:S a:resume a:S a:success 7")
	interrupted(blackboard.Local(bt.Resumable(script.Task("a", "R")), ammo)).Expect("ok:F a:suspend", "ok:S a:resume a:R")
}

func TestOnlyRealChangesNotifyAndOnlyOnce(t *testing.T) {
	run := script.Spawn(t, blackboard.With(listener, ammo.Default(1).Notify(changed)))
	require.NoError(t, ammo.Set(run, 1))
	run.Expect("")
	for value := range 10_000 {
		require.NoError(t, ammo.Set(run, value))
	}
	run.Expect("ammo changed", "")
}

func TestAnyTypeFits(t *testing.T) {
	type loot struct{ Item any }
	path, bag := blackboard.NewKey[[]string]("path").Notify(changed), blackboard.NewKey[loot]("bag")
	run := script.Spawn(t, blackboard.With(listener, path, bag))
	for range 2 {
		require.NoError(t, path.Set(run, []string{"a", "b"}))
		require.NoError(t, bag.Set(run, loot{[]int{1}}))
		run.Expect("ammo changed")
	}
	assert.Equal(t, []string{"a", "b"}, get(t, path, run))
	assert.Equal(t, loot{[]int{1}}, get(t, bag, run))
}

func TestDrawnDefaultsDependOnlyOnSeedAndName(t *testing.T) {
	bold, shy := blackboard.NewKey[float64]("bold").Drawn((*core.Rand).Float64), blackboard.NewKey[float64]("shy").Drawn((*core.Rand).Float64)
	brain := agent.MustCompile(blackboard.With(listener, bold, shy))
	a, b := brain.Spawn(nil), brain.Spawn(nil)
	assert.NotEqual(t, get(t, bold, a), get(t, bold, b))
	assert.NotEqual(t, get(t, bold, a), get(t, shy, a))

	a.Seed(7)
	b.Seed(7)
	first, roll := get(t, bold, a), a.Context().Rand().Uint64()
	assert.Equal(t, roll, b.Context().Rand().Uint64(), "reading takes nothing from the stream")
	assert.Equal(t, first, get(t, bold, b))
}

func TestTeamSharesValuesAcrossBrains(t *testing.T) {
	team, err := blackboard.NewTeam(ammo.Default(10))
	require.NoError(t, err)
	writer := script.Spawn(t, blackboard.With(bt.Sequence(show(ammo), set(ammo, 8)), ammo.Shared()))
	hearer := script.Spawn(t, blackboard.With(listener, ammo.Default(1).Shared().Notify(changed)))
	require.NoError(t, team.Join(hearer))
	require.NoError(t, team.Join(writer))
	hearer.Expect("ammo changed")

	writer.Expect("10")
	hearer.Expect("ammo changed")
	assert.Equal(t, 8, get(t, ammo, hearer))
	assert.Equal(t, 8, get(t, ammo, team))

	team.Leave(hearer)
	hearer.Expect("ammo changed")
	require.NoError(t, ammo.Set(team, 3))
	hearer.Expect("")
	writer.Expect("3")
	assert.Equal(t, 1, get(t, ammo, hearer))
}

func TestTeamChangesFireObservers(t *testing.T) {
	team, err := blackboard.NewTeam(ammo.Default(1))
	require.NoError(t, err)
	armed := blackboard.Compare[*Log](ammo, blackboard.Greater, blackboard.Const(0))
	run := script.Spawn(t, blackboard.With(bt.Selector(bt.Observe(armed, bt.Both, script.Task("shoot", "R")), script.Task("hide", "R")), ammo.Shared()))
	run.Expect("hide:start hide:R")
	require.NoError(t, team.Join(run))
	run.Expect("hide:aborted shoot:start shoot:R")
	require.NoError(t, ammo.Set(team, 0))
	run.Expect("shoot:aborted hide:start hide:R")
}

func TestJoiningTheWrongTeamIsRefused(t *testing.T) {
	team, err := blackboard.NewTeam(ammo)
	require.NoError(t, err)
	for want, key := range map[string]blackboard.Entry{
		`does not declare key "ammo" as Shared`:        ammo,
		`is string for the agent but int for the team`: blackboard.NewKey[string]("ammo").Shared(),
		`declares none of the team's keys`:             blackboard.NewKey[int]("other").Shared(),
	} {
		require.ErrorContains(t, team.Join(script.Spawn(t, blackboard.With(listener, key))), want)
	}
	_, err = blackboard.NewTeam(ammo, ammo)
	require.EqualError(t, err, `key "ammo" is declared twice`)
}

func TestRefusedJoinChangesNothing(t *testing.T) {
	morale := blackboard.NewKey[int]("morale")
	first, err := blackboard.NewTeam(ammo.Default(5))
	require.NoError(t, err)
	second, err := blackboard.NewTeam(ammo.Default(9), morale)
	require.NoError(t, err)
	run := script.Spawn(t, blackboard.With(listener, ammo.Shared().Notify(changed), morale))
	require.NoError(t, first.Join(run))
	run.Expect("ammo changed")

	require.ErrorContains(t, second.Join(run), `does not declare key "morale" as Shared`)
	assert.Equal(t, 5, get(t, ammo, run))
	run.Expect("")
}

func TestEqualOnValuesThatCannotBeComparedIsAFault(t *testing.T) {
	list := blackboard.Const[any]([]int{1})
	status, err := script.Spawn(t, blackboard.Equal[*Log](list, list)).Tick(0)
	require.ErrorContains(t, err, "[1] == [1]: values of type []int cannot be compared")
	assert.Equal(t, core.Failure, status)

	for other, want := range map[any]core.Status{1: core.Success, "1": core.Failure} {
		status, err = script.Spawn(t, blackboard.Equal[*Log](blackboard.Const[any](1), blackboard.Const(other))).Tick(0)
		require.NoError(t, err)
		assert.Equal(t, want, status)
	}
}

func TestConditions(t *testing.T) {
	one, two, unset := blackboard.Const(1), blackboard.Const(2), ammo
	there, nowhere := blackboard.Const(blackboard.Vec{X: 2, Y: 3, Z: 6}), blackboard.NewKey[blackboard.Vec]("nowhere")
	origin := func(*Log) blackboard.Vec { return blackboard.Vec{} }
	for want, conditions := range map[core.Status][]core.Condition[*Log]{
		core.Success: {
			blackboard.IsSet[*Log](one), blackboard.Equal[*Log](one, one), blackboard.Within(7, there, origin),
			blackboard.Compare[*Log](one, blackboard.Less, two), blackboard.Compare[*Log](one, blackboard.AtMost, one),
			blackboard.Compare[*Log](two, blackboard.Greater, one), blackboard.Compare[*Log](one, blackboard.AtLeast, one),
		},
		core.Failure: {
			blackboard.IsSet[*Log](unset), blackboard.Equal[*Log](one, two), blackboard.Equal[*Log](unset, blackboard.Const(0)),
			blackboard.Within(6.9, there, origin), blackboard.Within(1, nowhere, origin),
			blackboard.Compare[*Log](one, blackboard.Less, one), blackboard.Compare[*Log](two, blackboard.AtMost, one),
			blackboard.Compare[*Log](one, blackboard.Greater, one), blackboard.Compare[*Log](one, blackboard.AtLeast, two),
		},
	} {
		for _, condition := range conditions {
			run := script.Spawn(t, blackboard.With(condition, unset, nowhere))
			run.Step()
			assert.Equal(t, want, run.Status(), run.Brain().Graph().Name)
		}
	}
}

func TestMistakesAreCompileErrors(t *testing.T) {
	text, here := blackboard.NewKey[string]("ammo"), blackboard.Const(blackboard.Vec{})
	origin := func(*Log) blackboard.Vec { return blackboard.Vec{} }
	for want, behavior := range map[string]script.Behavior{
		`unknown key "ammo"; declare it with blackboard.With`:     show(ammo),
		`unknown key "amo"; did you mean "ammo"?`:                 blackboard.With(show(blackboard.NewKey[int]("amo")), ammo),
		`key "ammo" is declared as int but used as string`:        blackboard.With(show(text), ammo),
		`key "ammo" is declared as string but used as int`:        blackboard.With(blackboard.With(listener, ammo), text),
		`unknown key "ammo"`:                                      bt.Sequence(blackboard.Local(listener, ammo), show(ammo)),
		`key "ammo" is declared twice`:                            blackboard.Local(listener, ammo, text),
		`listener: key "ammo": the function that draws it is nil`: blackboard.With(listener, ammo.Drawn(nil)),
		`key "ammo": the event is the zero value`:                 blackboard.Local(listener, ammo.Notify(core.Event{})),
		`the distance is -1`:                                      blackboard.Within(-1, here, origin),
		`the distance is NaN`:                                     blackboard.Within(math.NaN(), here, origin),
		`{ammo} is not a key of float64`:                          show(blackboard.Param[float64](ammo)),
		`has no name`:                                             blackboard.With(listener, blackboard.Const(1)),
		`must be declared by blackboard.With`:                     blackboard.Local(listener, ammo.Shared()),
		`unknown order "=<"`:                                      blackboard.Compare[*Log](blackboard.Const(1), "=<", blackboard.Const(1)),
	} {
		_, err := agent.Compile(behavior)
		require.ErrorContains(t, err, want)
	}
}

func TestGameCannotReachUndeclaredKeys(t *testing.T) {
	run := script.Spawn(t, blackboard.Local(listener, ammo))
	require.EqualError(t, ammo.Set(run, 1), `key "ammo" is local to listener, and only what runs there can reach it`)
	require.ErrorContains(t, ammo.Set(script.Spawn(t, script.Task("a", "R")), 1), `unknown key "ammo"`)
}
