package bt_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
)

// timedNodes returns each node that takes a duration, for an agent whose value is that duration.
// In each, count is called at the times that the duration decides.
func timedNodes[D blackboard.DurationFor[time.Duration]](duration D, count func(time.Duration, *core.Context)) map[string]core.Behavior[time.Duration] {
	type T = time.Duration
	counted, endless := bt.Do("count", count), bt.Wait[T](time.Hour)
	return map[string]core.Behavior[T]{
		"wait":     bt.Sequence(bt.Wait[T](duration), counted),
		"delay":    bt.Delay(duration, counted),
		"timeout":  bt.Selector(bt.Timeout(duration, endless), counted),
		"cooldown": bt.Cooldown(duration, counted),
		"service":  bt.Service("service", duration, 0, count, endless),
		"jitter":   bt.Service("service", time.Second, duration, count, endless),
	}
}

func TestDurationsAreLiteralsKeysOrFunctions(t *testing.T) {
	const duration = 300 * time.Millisecond
	var times []time.Duration
	count := func(_ time.Duration, c *core.Context) { times = append(times, c.Now()) }
	key := blackboard.NewKey[time.Duration]("duration").Default(duration)
	run := func(node core.Behavior[time.Duration]) []time.Duration {
		times = nil
		a := agent.MustCompile(blackboard.With(node, key)).Spawn(duration)
		for range 40 {
			_, err := a.Tick(100 * time.Millisecond)
			require.NoError(t, err)
		}
		return times
	}
	sensor := func(v time.Duration) time.Duration { return v }
	variants := map[string]map[string]core.Behavior[time.Duration]{
		"key":          timedNodes(key, count),
		"sensor":       timedNodes(sensor, count),
		"sensor key":   timedNodes(blackboard.Sense("duration", sensor), count),
		"with context": timedNodes(func(v time.Duration, _ *core.Context) time.Duration { return v }, count),
	}
	for name, literal := range timedNodes(duration, count) {
		expected := run(literal)
		require.Greater(t, len(expected), 2, name)
		for variant, nodes := range variants {
			assert.Equal(t, expected, run(nodes[name]), "%s with a %s", name, variant)
		}
	}
}

func TestInvalidDurationFunctionsAreCompileErrors(t *testing.T) {
	_, err := agent.Compile(bt.Wait[int]((func(int) time.Duration)(nil)))
	require.ErrorContains(t, err, `the function that computes "function" is nil`)
	_, err = agent.Compile(bt.Wait[int](blackboard.Sense("delay", func(string) time.Duration { return 0 })))
	assert.ErrorContains(t, err, "a definition for string is used in a brain for int")
}
