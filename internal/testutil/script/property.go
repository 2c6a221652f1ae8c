package script

import (
	"flag"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// Check is rapid.Check with a fixed seed and a number of runs, unless the
// command line sets those.
func Check(t *testing.T, runs int, property func(*rapid.T)) {
	t.Helper()
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(runs), "rapid.nofailfile": "true"} {
		if !given[name] {
			require.NoError(t, flag.Lookup(name).Value.Set(value))
		}
	}
	rapid.Check(t, property)
}

// Share scales a count that is expected of a whole [Check] to the runs that are
// made: with -short, rapid makes a fifth of them.
func Share(count int) int {
	if testing.Short() {
		return count / 5
	}
	return count
}

// RequireBalanced requires of the calls that a stopped agent has logged that
// each [Task] went through whole lives: one start, ticks only while it was not
// suspended, and one stop.
func RequireBalanced(t require.TestingT, calls []string) {
	const stopped, running, suspended = "stopped", "running", "suspended"
	states := map[string]string{}
	for i, call := range calls {
		name, what, _ := strings.Cut(call, ":")
		if what == "start" && states[name] == "" {
			states[name] = stopped
		}
		was, from, to := states[name], running, running
		switch what {
		case "start":
			from = stopped
		case "suspend":
			to = suspended
		case "resume":
			from = suspended
		case "success", "failure":
			to = stopped
		case "aborted":
			if to = stopped; was == suspended {
				from = suspended
			}
		}
		if was != "" {
			if from != was { // The arguments would allocate for each call.
				require.Equal(t, from, was, "before the last of %v", calls[:i+1])
			}
			states[name] = to
		}
	}
	for name, state := range states {
		RequireEqual(t, stopped, state, "%s after %v", name, calls)
	}
}
