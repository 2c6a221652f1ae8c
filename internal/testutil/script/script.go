// Package script gives tests leaves that follow a script and log their calls.
package script

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
)

// Log is the user's value in tests.
type Log struct {
	lines []string
	calls map[string]int
}

// Behavior is a behavior for tests.
type Behavior = core.Behavior[*Log]

// Add logs a line.
func (l *Log) Add(line string) { l.lines = append(l.lines, line) }

// Take returns and forgets the lines, joined by spaces.
func (l *Log) Take() string {
	text := strings.Join(l.lines, " ")
	l.lines = l.lines[:0]
	return text
}

// Next logs and returns the status for the next letter of a script (R, S or F).
// The last letter repeats. Each name has one position, which is never reset.
func (l *Log) Next(name, letters string) core.Status {
	if l.calls == nil {
		l.calls = map[string]int{}
	}
	letter := letters[min(l.calls[name], len(letters)-1)]
	l.calls[name]++
	l.Add(name + ":" + string(letter))
	return core.Running + core.Status(strings.IndexByte("RSF", letter))
}

// Hook returns a hook that logs a line.
func Hook(line string) func(*Log, *core.Context) {
	return func(l *Log, _ *core.Context) { l.Add(line) }
}

// Cond returns a condition that follows a script of S and F, and logs "name:S".
func Cond(name, letters string) core.Condition[*Log] {
	return core.If(name, func(l *Log) bool { return l.Next(name, letters) == core.Success })
}

// Task returns a leaf that follows a script. It logs "name:start", "name:R",
// "name:success", "name:failure", "name:aborted", "name:suspend" and "name:resume".
func Task(name, letters string) Behavior {
	return core.Define("action", name, func(*core.Builder) core.Logic[*Log] {
		return core.Logic[*Log]{
			Start:   Hook(name + ":start"),
			Tick:    func(l *Log, _ *core.Context) core.Status { return l.Next(name, letters) },
			Stop:    func(l *Log, _ *core.Context, why core.Status) { l.Add(name + ":" + why.String()) },
			Suspend: Hook(name + ":suspend"),
			Resume:  Hook(name + ":resume"),
		}
	})
}

// Run is an agent under test. Its methods return what was logged.
type Run struct {
	*agent.Agent[*Log]
	t testing.TB
}

// Spawn compiles a behavior and spawns an agent for it.
func Spawn(t testing.TB, root Behavior) Run {
	t.Helper()
	brain, err := agent.Compile(root)
	require.NoError(t, err)
	return Run{brain.Spawn(new(Log)), t}
}

// After ticks by dt.
func (r Run) After(dt time.Duration) string {
	r.t.Helper()
	_, err := r.Tick(dt)
	return r.logged(err)
}

// Step ticks by one second.
func (r Run) Step() string {
	r.t.Helper()
	return r.After(time.Second)
}

// Tell sends an event.
func (r Run) Tell(s core.Signal) string {
	r.t.Helper()
	return r.logged(r.Send(s))
}

// Halt stops the agent.
func (r Run) Halt() string {
	r.t.Helper()
	return r.logged(r.Stop())
}

// Expect ticks by one second for each line, and requires that it logs that line.
func (r Run) Expect(lines ...string) {
	r.t.Helper()
	for i, want := range lines {
		require.Equal(r.t, want, r.Step(), "tick %d", i+1)
	}
}

func (r Run) logged(err error) string {
	r.t.Helper()
	require.NoError(r.t, err)
	return r.Value().Take()
}
