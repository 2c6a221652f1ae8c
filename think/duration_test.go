package think_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/think"
)

type durationKey = blackboard.Key[time.Duration]

func TestDurationKeysBehaveAsLiterals(t *testing.T) {
	target := blackboard.NewKey[int]("target")
	// alternate returns two options whose winner changes in each arbitration.
	alternate := func() (choice, choice) {
		score := 1.0
		return think.Option("a", func(*Log) float64 { score = 4 - score; return score }, task("a", "R")), think.Option("b", 2, task("b", "R"))
	}
	failing := think.Option("a", 1, task("a", "F"))
	failingTargets := think.ForEach("a", func(*Log) []int { return []int{1} }, target, func(*Log, int) float64 { return 1 }, task("a", "F"))
	type arbiters = [2]think.Arbiter[*Log] // with a literal, and with a key
	for name, build := range map[string]func(time.Duration, durationKey) arbiters{
		"interval": func(literal time.Duration, key durationKey) arbiters {
			return arbiters{think.Best(alternate()).Every(literal), think.Best(alternate()).EveryKey(key)}
		},
		"minimum run": func(literal time.Duration, key durationKey) arbiters {
			a1, b1 := alternate()
			a2, b2 := alternate()
			return arbiters{think.Best(a1.MinRun(literal), b1).Every(0), think.Best(a2.MinRunKey(key), b2).Every(0)}
		},
		"arbiter cooldown": func(literal time.Duration, key durationKey) arbiters {
			return arbiters{think.Best(failing).Cooldown(literal), think.Best(failing).CooldownKey(key)}
		},
		"option cooldown": func(literal time.Duration, key durationKey) arbiters {
			return arbiters{think.Best(failing.Cooldown(literal)), think.Best(failing.CooldownKey(key))}
		},
		"target cooldown": func(literal time.Duration, key durationKey) arbiters {
			return arbiters{think.Best(failingTargets.Cooldown(literal)), think.Best(failingTargets.CooldownKey(key))}
		},
	} {
		variable, distinctLogs := blackboard.NewKey[time.Duration]("duration"), map[string]bool{}
		for _, duration := range []time.Duration{-time.Second, 0, 3 * time.Second} {
			function := blackboard.Sense("duration", func(*Log) time.Duration { return duration })
			for _, key := range []durationKey{blackboard.Const(max(duration, 0)), variable, function} {
				var logs [2]string
				for i, arbiter := range build(max(duration, 0), key) {
					r := script.Spawn(t, blackboard.With(arbiter, variable.Default(duration)))
					for range 8 {
						logs[i] += r.Step() + "\n"
					}
				}
				require.Equal(t, logs[0], logs[1], "%s of %v from %v", name, duration, key)
				distinctLogs[logs[0]] = true
			}
		}
		require.Len(t, distinctLogs, 2, "the %s has an effect", name)
	}
}

func TestIntervalKeyIsReadAtEachArbitration(t *testing.T) {
	interval, arbitrationCount := blackboard.NewKey[time.Duration]("interval").Default(time.Hour), 0
	option := think.Option("a", func(*Log) float64 { arbitrationCount++; return 1 }, task("a", "R"))
	r := script.Spawn(t, blackboard.With(think.Best(option).EveryKey(interval).WakeOn(alarm), interval))
	r.Expect("a:start a:R", "a:R", "a:R")
	require.Equal(t, 1, arbitrationCount)
	require.NoError(t, interval.Set(r, 0))
	r.Tell(alarm)
	r.Expect("a:R", "a:R")
	require.Equal(t, 4, arbitrationCount)

	_, err := agent.Compile(think.Best(option.MinRunKey(blackboard.Const(-time.Second))).CooldownKey(interval))
	require.ErrorContains(t, err, "the minimum run is -1s; it must not be negative")
	require.ErrorContains(t, err, `key "interval"`)
}
