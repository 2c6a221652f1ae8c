package core_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

func ExampleAnd() {
	type soldier struct{ ammo, health int }
	armed := core.If("armed", func(s *soldier) bool { return s.ammo > 0 })
	healthy := core.If("healthy", func(s *soldier) bool { return s.health > 50 })
	cornered := core.If("cornered", func(*soldier) bool { return false })

	fights := core.And(armed, core.Or(healthy, cornered))

	brain := agent.MustCompile(fights)
	status, _ := brain.Spawn(&soldier{ammo: 3, health: 80}).Tick(0)
	fmt.Println(brain.Graph(), status)
	// Output: armed and (healthy or cornered) success
}

func TestAndAndOrShortCircuitInOrder(t *testing.T) {
	var calls string
	bit := func(name string, index int) core.Condition[int] {
		return core.If(name, func(bits int) bool {
			calls += name
			return bits>>index&1 == 1
		})
	}
	brain := agent.MustCompile(core.Or(core.And(bit("a", 0), core.Not(bit("b", 1))), core.Or(bit("c", 2))))
	for bits, expectedCalls := range []string{"ac", "ab", "ac", "abc", "ac", "ab", "ac", "abc"} {
		calls = ""
		status, err := brain.Spawn(bits).Tick(0)
		require.NoError(t, err)
		assert.Equal(t, core.Result(bits&3 == 1 || bits&4 != 0), status, "bits %03b", bits)
		assert.Equal(t, expectedCalls, calls, "bits %03b", bits)
	}
}

func TestObserverSeesTheKeysOfEachOperand(t *testing.T) {
	armed, healthy := blackboard.NewKey[bool]("armed").Default(true), blackboard.NewKey[bool]("healthy").Default(true)
	isTrue := func(key blackboard.Key[bool]) core.Condition[int] {
		return blackboard.If(key.Name(), key, func(_ int, value bool) bool { return value })
	}
	guarded := bt.Observe(core.And(isTrue(armed), isTrue(healthy)), bt.Self, bt.Wait[int](time.Hour))
	a := agent.MustCompile(blackboard.With(guarded, armed, healthy)).Spawn(0)
	status, _ := a.Tick(0)
	require.Equal(t, core.Running, status)
	require.NoError(t, healthy.Set(a, false))
	status, _ = a.Tick(0)
	assert.Equal(t, core.Failure, status)
}

func TestZeroOperandIsACompileError(t *testing.T) {
	_, err := agent.Compile(core.And(core.If("a", func(int) bool { return true }), core.Condition[int]{}))
	assert.ErrorContains(t, err, "the condition's function is nil")
}
