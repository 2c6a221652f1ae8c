package hfsm_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/testutil/script"
)

// pair is a random machine on the engine and on the naive interpreter.
type pair struct {
	*agent.Agent[*world]
	naive *naive
	// twin gets the same input, and has an observer that notices events which wait.
	twin      *agent.Agent[*world]
	hasWaited *bool
}

func drawPair(t *rapid.T, catchUp bool) pair {
	root := drawChart(t, catchUp)
	brain, err := agent.Compile(root.define())
	require.NoError(t, err)
	p := pair{brain.Spawn(new(world)), &naive{world: new(world), root: root}, brain.Spawn(new(world)), new(bool)}
	p.twin.Observe(func(core.Note) {
		box := bridge.Header(p.twin.Context()).Mail
		*p.hasWaited = *p.hasWaited || box != nil && box.Blocked
	})
	if rapid.IntRange(0, 3).Draw(t, "observed") == 3 {
		p.Observe(func(core.Note) {})
	}
	return p
}

// play gives both the same random input. It reports false, and leaves the
// agent alone, if the machine would not come to rest. It also reports false once an
// event waits for its listener, which the interpreter does not model.
func (p pair) play(t *rapid.T) bool {
	for _, w := range []*world{p.Value(), p.twin.Value(), p.naive.world} {
		w.round, w.sent, w.guards = w.round+1, 0, nil
	}
	p.naive.steps = 0
	var act func(*agent.Agent[*world]) error
	switch g := (&generator{T: t}); {
	case g.oneIn(25):
		p.naive.stop(core.Aborted)
		act = (*agent.Agent[*world]).Stop
	case g.oneIn(2):
		event := oneOf(g, eventNames)
		p.naive.tell(event)
		act = func(a *agent.Agent[*world]) error { return a.Send(core.NewEvent(event)) }
	default:
		dt := time.Duration(g.upTo(3)) * time.Second / 2
		p.naive.tick(dt)
		act = func(a *agent.Agent[*world]) error { _, err := a.Tick(dt); return err }
	}
	if p.naive.runaway() {
		return false
	}
	script.RequireNoError(t, errors.Join(act(p.Agent), act(p.twin)))
	if !slices.Equal(p.twin.Value().calls, p.Value().calls) { // This is much faster than reflection.
		require.Equal(t, p.twin.Value().calls, p.Value().calls)
	}
	return !*p.hasWaited && len(bridge.Header(p.Context()).Waiting()) == 0
}

func TestRandomMachinesRunAsTheNaiveInterpreterDoes(t *testing.T) {
	roundCount := 0
	script.Check(t, 1000, func(t *rapid.T) {
		p := drawPair(t, false)
		for seen := 0; p.Value().round < 30 && p.play(t); seen = len(p.Value().calls) {
			expected, actual := p.naive.world, p.Value()
			script.RequireEqual(t, strings.Join(expected.calls[seen:], " "), strings.Join(actual.calls[seen:], " "))
			require.Equal(t, expected.guards, actual.guards)
			script.RequireEqual(t, p.naive.status, p.Status())
			if p.Status() == core.Running {
				require.Equal(t, namesOf(p.naive.leaves()), p.States())
			}
		}
		p.Value().sent = 0
		require.NoError(t, p.Stop())
		script.RequireBalanced(t, p.Value().calls)
		requireBlank(t, p.Agent)
		roundCount += p.Value().round
	})
	require.Greater(t, roundCount, script.Share(18_000))
}

// requireBlank requires that a stopped agent has nothing left in its memory.
func requireBlank(t *rapid.T, a *agent.Agent[*world]) {
	header := bridge.Header(a.Context())
	require.Equal(t, engine.Never, header.Due)
	for _, slot := range header.Program().Root.Slots {
		switch value := slot.Value(&header.Root).Interface().(type) {
		case []engine.Message:
			require.Empty(t, value)
		case engine.Position:
			finished := value&engine.Suspended != 0 && slot.Owner.Final
			script.RequireEqual(t, true, value == 0 || finished, "%s of %s", slot.Name, bridge.Node(slot.Owner))
		default:
			script.RequireEqual(t, true, reflect.ValueOf(value).IsZero(), "%s of %s is %v", slot.Name, bridge.Node(slot.Owner), value)
		}
	}
}

func TestAPanicExitsExactlyTheStatesStillEntered(t *testing.T) {
	script.Check(t, 600, func(t *rapid.T) {
		p, g := drawPair(t, true), &generator{T: t}
		w := p.Value()
		w.panicAt = 1 + g.upTo(60)
		survive := func(call func() error) {
			defer func() {
				if r := recover(); r != nil {
					require.Equal(t, w.calls[w.panicAt-1], r)
					require.Equal(t, core.Aborted, p.Status())
					script.RequireBalanced(t, w.calls)
					requireBlank(t, p.Agent)
				}
			}()
			w.round, w.sent = w.round+1, 0
			if err := call(); !errors.Is(err, core.ErrCycle) && !errors.Is(err, core.ErrMailboxFull) {
				script.RequireNoError(t, err)
			}
		}
		for len(w.calls) < 1000 && w.round < 15 {
			survive(func() error { return p.Send(core.NewEvent(oneOf(g, eventNames))) })
			survive(func() error { _, err := p.Tick(time.Duration(g.upTo(3)) * time.Second / 2); return err })
		}
		survive(p.Stop)
		script.RequireBalanced(t, w.calls)
		requireBlank(t, p.Agent)
	})
}
