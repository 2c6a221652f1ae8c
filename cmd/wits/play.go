package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/scenario"
)

const playHelp = `Run a brain with no game, and print what happens at the start and in each step.
The scenario, in YAML or JSON, mocks the game's nodes and lists the steps:

  actions: {walk: RRS}        # running, running, success, and then from the start
  conditions: {in range: FS}  # false, true, ...
  decorators: {maybe: PIF}    # pass the child's result on, invert it, fail without it
  composites: {pick: 21}      # tick the second child, then the first
  steps:
    - tick: 16ms              # time passes, and the brain is ticked once
      expect: {arguments: {walk: {speed: 4}}}
    - send: alarm             # an event is handled; no time passes
      expect: {states: [alert], calls: ["walk:halt"]}
    - set: {health: 0.2}      # a key, a constant or a sense changes
    - {send: hit, with: 3}    # an event with a payload
    - {tick: 1s, times: 10, expect: {status: running, options: [heal], keys: {laps: 2}}}

Each --scenario runs with a new agent. The exit code is 1 if a step of any of them
differs from what it expects.

` + formatsHelp

const playExamples = `  wits play guard.yaml --scenario alarm.yaml
  wits play guard.yaml --scenario alarm.yaml --scenario calm.yaml
  wits play navigate.xml --scenario s.json --stub --main Recover --json`

// playing is a run of the play command.
type playing struct {
	loading
	scenarios []string
	json      bool
}

func newPlayCommand() *cobra.Command {
	var p playing
	command := &cobra.Command{
		Use: "play FILE --scenario SCENARIO", Short: "Run or unit test a brain against mocks", Long: playHelp, Example: playExamples,
		Args: needs("one file to play", cobra.ExactArgs(1)), RunE: p.run,
	}
	p.addFlags(command)
	command.Flags().StringArrayVar(&p.scenarios, "scenario", nil, "read the mocks and the steps from `FILE`; repeat for more")
	command.Flags().BoolVar(&p.json, "json", false, "print one line of JSON for the start and one for each step")
	return command
}

func (p *playing) run(command *cobra.Command, args []string) error {
	if len(p.scenarios) == 0 {
		return usageError{errors.New("play needs --scenario FILE")}
	}
	if len(p.scenarios) == 1 {
		return p.playScenario(command.OutOrStdout(), args[0], p.scenarios[0])
	}
	var errs []error
	var failed []string
	reported := map[string]bool{} // An error in the brain recurs in every scenario.
	for i, path := range p.scenarios {
		if !p.json {
			if _, err := fmt.Fprintf(command.OutOrStdout(), "%s%s:\n", strings.Repeat("\n", min(i, 1)), path); err != nil {
				return err
			}
		}
		switch err := p.playScenario(command.OutOrStdout(), args[0], path); {
		case err == nil:
			continue
		case errors.As(err, new(usageError)):
			return err
		case !reported[err.Error()]:
			reported[err.Error()], errs = true, append(errs, err)
		}
		failed = append(failed, path)
	}
	if len(failed) > 0 {
		errs = append(errs, fmt.Errorf("%d of %d scenarios failed: %s", len(failed), len(p.scenarios), strings.Join(failed, ", ")))
	}
	return errors.Join(errs...)
}

// scenarioLine is one line of play's JSON output.
type scenarioLine struct {
	scenario.Line
	Scenario string `json:"scenario"`
}

// playScenario runs one scenario with a new agent, and prints its steps.
func (p *playing) playScenario(out io.Writer, brainPath, scenarioPath string) error {
	s, err := scenario.Read(anywhere{}, filepath.ToSlash(scenarioPath))
	if err != nil {
		return err
	}
	var lines []scenario.Line
	err = p.use(brainPath, func(loader load.Loader[nobody], at place) (err error) {
		lines, err = scenario.Play(s, loader, at.fs(), at.name)
		return err
	})
	if p.json {
		labeled := make([]scenarioLine, len(lines))
		for i, line := range lines {
			labeled[i] = scenarioLine{line, scenarioPath}
		}
		return errors.Join(err, writeJSON(out, labeled...))
	}
	if err = errors.Join(err, writeLines(out, lines)); err == nil && s.Expectations() > 0 {
		_, err = fmt.Fprintf(out, "ok, %s met\n", counted(s.Expectations(), "expectation"))
	}
	return err
}

// writeLines writes a table, which has columns for options and states only if there are any.
func writeLines(out io.Writer, lines []scenario.Line) error {
	if len(lines) == 0 {
		return nil
	}
	rows := [][]string{{"#", "time", "step", "status", "options", "states", "calls"}}
	for _, line := range lines {
		rows = append(rows, []string{
			fmt.Sprint(line.Step), line.Time.String(), line.Does, line.Status,
			strings.Join(line.Options, ", "), strings.Join(line.States, ", "), happenings(line),
		})
	}
	for _, column := range []int{5, 4} {
		if !slices.ContainsFunc(rows[1:], func(row []string) bool { return row[column] != "" }) {
			for i := range rows {
				rows[i] = slices.Delete(rows[i], column, column+1)
			}
		}
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t")) // Flush returns any error.
	}
	err := table.Flush()
	for row := range strings.Lines(text.String()) {
		_, writeErr := fmt.Fprintln(out, strings.TrimRight(row, " \n"))
		err = cmp.Or(err, writeErr)
	}
	return err
}

// happenings returns a line's calls, with runs of one call counted, and its other news.
func happenings(line scenario.Line) string {
	var calls, notes []string
	for rest := line.Calls; len(rest) > 0; {
		call, n := rest[0], 1
		for n < len(rest) && rest[n] == call {
			n++
		}
		if rest = rest[n:]; n > 1 {
			call += fmt.Sprintf(" ×%d", n)
		}
		calls = append(calls, call)
	}
	for _, key := range slices.Sorted(maps.Keys(line.Changed)) {
		if !strings.HasPrefix(line.Does, "set ") {
			notes = append(notes, key+" = "+*cmp.Or(line.Changed[key], new("unset")))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(line.Arguments)) {
		notes = append(notes, formatLastCall(name, line.Arguments[name]))
	}
	for _, entry := range line.Log {
		notes = append(notes, fmt.Sprintf("log %q", entry))
	}
	if line.Ignored {
		notes = append(notes, "nothing took the event")
	}
	if line.Differs {
		notes = append(notes, "NOT AS EXPECTED")
	}
	text := strings.Join(calls, ", ")
	if notes != nil {
		text += " (" + strings.Join(notes, "; ") + ")"
	}
	return strings.TrimSpace(text)
}

// formatLastCall returns the arguments of a node's last call as a scenario expects them, such as "chase: {speed: 4}".
func formatLastCall(name string, calls []map[string]string) string {
	last := calls[len(calls)-1]
	var entries []string
	for _, parameter := range slices.Sorted(maps.Keys(last)) {
		entries = append(entries, parameter+": "+last[parameter])
	}
	return name + ": {" + strings.Join(entries, ", ") + "}"
}
