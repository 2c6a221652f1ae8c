package looplab_test

import (
	"context"
	"errors"
	"testing"

	loop "github.com/looplab/fsm"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/fsm"
	"github.com/wits-go/wits/fsm/looplab"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
)

func logged(initial string, events loop.Events) (*loop.FSM, *script.Log) {
	log := new(script.Log)
	return loop.NewFSM(initial, events, loop.Callbacks{
		"leave_state": func(_ context.Context, e *loop.Event) { log.Add("-" + e.Src) },
		"enter_state": func(_ context.Context, e *loop.Event) { log.Add("+" + e.Dst) },
	}), log
}

func adapt(m *loop.FSM, final ...string) script.Behavior {
	return looplab.Run("adapted", func(*script.Log) *loop.FSM { return m }, final...)
}

func TestRandomMachinesMoveAsLooplabsDo(t *testing.T) {
	state, event := rapid.SampledFrom([]string{"a", "b", "c", "d", "e"}), rapid.SampledFrom([]string{"x", "y", "z", "x.y"})
	desc := rapid.Custom(func(t *rapid.T) loop.EventDesc {
		return loop.EventDesc{Name: event.Draw(t, "name"), Src: rapid.SliceOfN(state, 1, 3).Draw(t, "src"), Dst: state.Draw(t, "dst")}
	})
	script.Check(t, 300, func(rt *rapid.T) {
		events := rapid.SliceOfN(desc, 1, 12).Draw(rt, "events")
		initial := rapid.SampledFrom(events).Draw(rt, "first").Src[0]
		var states []fsm.Def[*script.Log]
		seen := map[string]bool{}
		for _, e := range events {
			for _, name := range append([]string{e.Dst}, e.Src...) {
				if !seen[name] {
					seen[name] = true
					states = append(states, fsm.State[*script.Log](name).Enter(script.Hook("+"+name)).Exit(script.Hook("-"+name)))
				}
			}
		}
		def := looplab.New(initial, events, states...)
		exportedInitial, exportedEvents, err := looplab.Export(def)
		require.NoError(rt, err)

		original, want := logged(initial, events)
		exported, exportedLog := logged(exportedInitial, exportedEvents)
		wrapped, wrappedLog := logged(initial, events)
		built, adapter := script.Spawn(t, def), script.Spawn(t, adapt(wrapped))
		require.Equal(rt, "+"+initial, built.Step())
		for _, name := range rapid.SliceOfN(event, 10, 40).Draw(rt, "sent") {
			require.Equal(rt, original.Event(context.Background(), name), exported.Event(context.Background(), name))
			calls := want.Take()
			require.Equal(rt, calls, exportedLog.Take())
			require.Equal(rt, calls, built.Tell(core.NewEvent(name)))
			require.Equal(rt, []string{original.Current()}, built.States())
			adapter.Tell(core.NewEvent(name))
			require.Equal(rt, calls, wrappedLog.Take())
		}
	})
}

func TestNewReportsStatesThatNoEventMentions(t *testing.T) {
	open := fsm.State[*Door]("open")
	_, err := agent.Compile(looplab.New("shot", doorEvents, fsm.State[*Door]("opne"), open, open))
	require.ErrorContains(t, err, `no event mentions the state "shot"; did you mean "shut"?`)
	require.ErrorContains(t, err, `no event mentions the state "opne"; did you mean "open"?`)
	require.ErrorContains(t, err, `the state "open" is given twice`)
}

func TestExportRefusesWhatWouldMoveDifferently(t *testing.T) {
	a, yes := fsm.State[*script.Log]("a"), script.Cond("yes", "S")
	for want, def := range map[string]fsm.Def[*script.Log]{
		"only a machine":        a,
		"not for a named event": fsm.New(a.When(yes, "a")),
		"has a guard":           fsm.New(a).On(push, "a").If(yes),
		"previous state":        fsm.New(a.On(push, fsm.Previous)),
		`unknown state "b"`:     fsm.New(a.On(push, "b")),
		"a HoldUntil condition": fsm.New(a.HoldUntil(yes)),
		"If must follow":        fsm.New(a.If(yes)),
	} {
		_, _, err := looplab.Export(def)
		require.ErrorContains(t, err, want)
	}
}

func TestARefusedEventBubblesUpAndTheNextIsTakenAsUsual(t *testing.T) {
	locked := true
	m := loop.NewFSM("shut", doorEvents, loop.Callbacks{"leave_shut": func(_ context.Context, e *loop.Event) {
		if locked {
			e.Cancel()
		}
	}})
	run := script.Spawn(t, hfsm.New(
		hfsm.State("door", adapt(m, "open")).On(push).Do(script.Hook("rattles")).OnSuccess("through"),
		hfsm.State[*script.Log]("through"),
	))
	require.Equal(t, "rattles", run.Tell(push))
	locked = false
	require.Empty(t, run.Tell(push))
	run.Step()
	require.Equal(t, []string{"through"}, run.States())
}

func TestEventsWaitDuringAnAsynchronousTransition(t *testing.T) {
	m := loop.NewFSM("shut", doorEvents, loop.Callbacks{"leave_shut": func(_ context.Context, e *loop.Event) { e.Async() }})
	run := script.Spawn(t, adapt(m))
	run.Tell(push)
	for range 4096 {
		run.Tell(pull)
	}
	require.ErrorIs(t, run.Send(pull), core.ErrMailboxFull)
	run.Step()
	require.NoError(t, m.Transition())
	require.Equal(t, "open", m.Current())
	run.Step()
	require.Equal(t, "shut", m.Current())
}

func TestCallbacksGetPayloadsAndTheirErrorsAreReturned(t *testing.T) {
	stuck := errors.New("stuck")
	var args []any
	m := loop.NewFSM("shut", doorEvents, loop.Callbacks{"open": func(_ context.Context, e *loop.Event) { args, e.Err = e.Args, stuck }})
	require.ErrorIs(t, script.Spawn(t, adapt(m)).Send(core.NewEventOf[int]("push").With(3)), stuck)
	require.Equal(t, []any{3}, args)
}

func TestCancelReturnsItsErrorAndTheEventBubblesUp(t *testing.T) {
	locked := errors.New("locked")
	for _, callback := range []string{"before_push", "before_event", "leave_shut", "leave_state"} {
		m := loop.NewFSM("shut", doorEvents, loop.Callbacks{callback: func(_ context.Context, e *loop.Event) { e.Cancel(locked) }})
		run := script.Spawn(t, hfsm.New(hfsm.State("door", adapt(m)).On(push).Do(script.Hook("rattles"))))
		require.ErrorIs(t, run.Send(push), locked, callback)
		require.Equal(t, "rattles", run.Value().Take(), callback)
		require.Equal(t, "shut", m.Current(), callback)
	}
}

func TestLooplabErrorsThatCallbacksSetAreReturned(t *testing.T) {
	events := append(loop.Events{{Name: "knock", Src: []string{"shut"}, Dst: "shut"}}, doorEvents...)
	for _, expected := range []error{loop.CanceledError{}, loop.NoTransitionError{}, loop.AsyncError{}} {
		for _, event := range []core.Event{push, core.NewEvent("knock")} {
			m := loop.NewFSM("shut", events, loop.Callbacks{"after_event": func(_ context.Context, e *loop.Event) { e.Err = expected }})
			run := script.Spawn(t, hfsm.New(hfsm.State("door", adapt(m)).On(event).Do(script.Hook("bubbled"))))
			require.ErrorContains(t, run.Send(event), expected.Error(), event)
			require.Empty(t, run.Value().Take(), event)
		}
	}
}

func TestAMissingMachineIsAnError(t *testing.T) {
	_, err := agent.Compile(looplab.Run[*Door]("door", nil))
	require.ErrorContains(t, err, "is nil")
	_, err = script.Spawn(t, adapt(nil)).Tick(0)
	require.ErrorContains(t, err, "no looplab machine")
}
