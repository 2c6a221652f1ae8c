package ext_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
)

// Announce is a technique's typed function. It only converts.
func Announce[T any](say func(T, *core.Context), child core.Behavior[T]) core.Behavior[T] {
	return ext.Typed[T](announce(ext.EraseHook(say), ext.Erase(child)))
}

func announce(say func(ext.Value, *core.Context), child core.Behavior[ext.Value]) core.Behavior[ext.Value] {
	return core.Define("announce", "", func(b *core.Builder) core.Logic[ext.Value] {
		b.Declare(core.CategoryDecorator)
		lane := core.NewLane(b, child)
		return core.Logic[ext.Value]{
			Start: say,
			Tick:  func(v ext.Value, c *core.Context) core.Status { return lane.Run(v, c, 0) },
		}
	})
}

func ExampleTyped() {
	type entity uint32
	say := func(id entity, _ *core.Context) { fmt.Println("entity", id, "starts") }
	brain := agent.MustCompile(Announce(say, bt.Wait[entity](time.Second)))
	fmt.Println(brain.Spawn(7).Tick(0))
	// Output:
	// entity 7 starts
	// running <nil>
}

// growStack makes the runtime move the goroutine's stack, and so inspect every pointer on it.
func growStack(depth int) byte {
	var padding [1024]byte
	if depth > 0 {
		padding[depth] = growStack(depth - 1)
	}
	return padding[depth]
}

// checkValue runs each kind of hook for a value that only the agent refers to.
func checkValue[T any](t *testing.T, newValue func() T) {
	t.Run(fmt.Sprintf("%T", new(T))[1:], func(t *testing.T) {
		var calls []string
		record := func(name string, v T) {
			if len(calls) < 2 {
				growStack(100 << len(calls))
				runtime.GC()
			}
			assert.Equal(t, newValue(), v, name)
			calls = append(calls, name)
		}
		hook := func(name string) func(T, *core.Context) { return func(v T, _ *core.Context) { record(name, v) } }
		leaf := bt.Stateful("leaf", func(v T, _ *core.Context, _ *int8) core.Status { record("tick", v); return core.Running }).
			OnStart(hook("start")).OnSuspend(hook("suspend")).OnResume(hook("resume")).
			OnStop(func(v T, _ *core.Context, why core.Status) { record(why.String(), v) })
		sensor := bt.If("sensor", func(v T) bool { record("sensor", v); return true })
		// A typed node between erased ones, which also replaces a hook of the erased one that it wraps.
		typed := core.Define("typed", "", func(b *core.Builder) core.Logic[T] {
			lane := core.NewLane(b, bt.While(sensor, leaf))
			logic := core.Build(b, bt.Action("inner", func(v T, c *core.Context) core.Status { return lane.Run(v, c, 0) }))
			logic.Handle = func(v T, c *core.Context, _ core.Event) bool {
				record("handle", v)
				lane.Suspend(v, c)
				return true
			}
			return logic
		})
		a := agent.MustCompile(Announce(hook("announce"), typed)).Spawn(newValue())
		_, err := a.Tick(0)
		require.NoError(t, err)
		require.NoError(t, a.Send(core.NewEvent("pause")))
		_, err = a.Tick(0)
		require.NoError(t, err)
		require.NoError(t, a.Stop())
		assert.Equal(t, newValue(), ext.As[T](ext.ValueOf(a.Context())))
		assert.Equal(t, []string{"announce", "sensor", "start", "tick", "handle", "suspend", "resume", "sensor", "tick", "aborted"}, calls)
	})
}

func TestHooksReceiveValuesOfEveryShape(t *testing.T) {
	type (
		entity  struct{ Index, Generation uint32 }
		wrapper struct{ Target *int }
		tagged  struct {
			_      [0]func()
			Target *int
		}
		large struct {
			Name   string
			Values [5]*int
		}
	)
	checkValue(t, func() *int { return new(7) })
	checkValue(t, func() *int { return nil })
	checkValue(t, func() int { return 1 }) // which would be an invalid pointer
	checkValue(t, func() int8 { return -3 })
	checkValue(t, func() uint32 { return 1<<32 - 1 })
	checkValue(t, func() uint64 { return 0xc000000001 })
	checkValue(t, func() float64 { return 2.5 })
	checkValue(t, func() bool { return true })
	checkValue(t, func() struct{} { return struct{}{} })
	checkValue(t, func() entity { return entity{3, 1<<32 - 1} })
	checkValue(t, func() wrapper { return wrapper{new(7)} })
	checkValue(t, func() [1]*int { return [1]*int{new(7)} })
	checkValue(t, func() tagged { return tagged{Target: new(7)} })
	checkValue(t, func() map[int]int { return map[int]int{1: 2} })
	checkValue(t, func() string { return fmt.Sprint("guard ", 7) })
	checkValue(t, func() any { return []int{1, 2} })
	checkValue(t, func() large { return large{"guard", [5]*int{4: new(7)}} })
}

func TestDefinitionForAnotherTypeIsACompileError(t *testing.T) {
	const expected = "a definition for string is used in a brain for int"
	sensor := core.If("sensor", func(string) bool { return true })
	_, err := agent.Compile(core.Condition[int](sensor))
	require.ErrorContains(t, err, expected)
	_, err = agent.Compile(ext.Typed[int](ext.Erase(bt.Do("action", func(string, *core.Context) {}))))
	assert.ErrorContains(t, err, expected)
}

func TestErasureAllocatesNothingInATick(t *testing.T) {
	tick := func(string, *core.Context) core.Status { return core.Running }
	a := agent.MustCompile(bt.Repeat(bt.While(bt.If("named", func(name string) bool { return name != "" }), bt.Action("work", tick)))).Spawn("guard")
	assert.Zero(t, testing.AllocsPerRun(100, func() { _, _ = a.Tick(0) }))
}

func TestSourceIsTheCallIntoTheTechnique(t *testing.T) {
	_, file, line, _ := runtime.Caller(0)
	source := agent.MustCompile(bt.Delay(time.Second, bt.Wait[int](time.Second))).Graph().Source
	assert.Equal(t, core.Source{File: file, Line: line + 1}, source)
}

func TestBuiltInHooksUseTheirAgentsValue(t *testing.T) {
	var seen *int
	wrapper := core.Define("wrapper", "", func(b *core.Builder) core.Logic[*int] {
		inner := core.Build(b, bt.Sequence(bt.Do("look", func(v *int, _ *core.Context) { seen = v })))
		return core.Logic[*int]{Tick: func(_ *int, c *core.Context) core.Status { return inner.Tick(new(2), c) }}
	})
	value := new(1)
	_, err := agent.MustCompile(wrapper).Spawn(value).Tick(0)
	require.NoError(t, err)
	assert.Same(t, value, seen)
}

func TestConvertedBrainSpawnsNoAgent(t *testing.T) {
	brain := (*agent.Brain[int])(agent.MustCompile(bt.Wait[string](time.Second)))
	assert.PanicsWithValue(t, "a brain for string is used as one for int", func() { brain.Spawn(1) })
}

func TestRemovedMemberHasTheZeroValue(t *testing.T) {
	crowd := agent.NewCrowd[string]()
	member := crowd.Spawn(agent.MustCompile(bt.Wait[string](time.Second)), "guard")
	require.NoError(t, crowd.Remove(member.ID()))
	assert.Empty(t, ext.As[string](ext.ValueOf(member.Context())))
}
