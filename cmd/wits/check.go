package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wits-go/wits/load"
)

const checkHelp = `Load files, with all that they include, and report every error with its position.
Nothing is run. The exit code is 1 if any file has an error. Warnings leave it 0:
a key that is read and never written, a step after one that never finishes, a wait
inside a one-tick hook, and a JSON object whose key order decides behavior.

` + formatsHelp

const checkExamples = `  wits check guard.yaml
  wits check brains/*.yaml --catalog game.json
  wits check navigate.xml --stub --json`

// checkReport is what check says of one file.
type checkReport struct {
	File      string       `json:"file"`
	OK        bool         `json:"ok"`
	Main      string       `json:"main,omitempty"`
	Behaviors []string     `json:"behaviors"`
	Includes  []string     `json:"includes,omitempty"`
	Stubs     []diagnostic `json:"stubs,omitempty"`
	Warnings  []diagnostic `json:"warnings,omitempty"`
	Errors    []diagnostic `json:"errors,omitempty"`
}

// diagnostic is a stub, a warning or an error, and its position.
type diagnostic struct {
	Name    string `json:"name,omitempty"`
	Role    string `json:"role,omitempty"`
	Message string `json:"message,omitempty"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
}

func newCheckCommand() *cobra.Command {
	l := loading{strict: true}
	var asJSON bool
	command := &cobra.Command{
		Use: "check FILE...", Short: "Validate and lint brain files", Long: checkHelp, Example: checkExamples,
		Args: needs("a file to check", cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, paths []string) error {
			var errs []error
			for _, path := range paths {
				report, err := check(&l, path)
				if err != nil && report.Errors == nil {
					return err
				}
				if errs = append(errs, err); asJSON {
					err = writeJSON(command.OutOrStdout(), report)
				} else {
					err = report.write(command.OutOrStdout())
				}
				if err != nil {
					return err
				}
			}
			return errors.Join(errs...)
		},
	}
	l.addFlags(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print one line of JSON for each file")
	return command
}

func check(l *loading, path string) (checkReport, error) {
	report := checkReport{File: path, Behaviors: []string{}}
	file, at, err := l.load(path)
	if errs, ok := errors.AsType[*load.Errors](err); ok {
		for _, e := range errs.List {
			report.Errors = append(report.Errors, diagnostic{Message: e.Message, File: e.Source.File, Line: e.Source.Line, Column: e.Source.Column})
		}
	}
	if err != nil {
		return report, err
	}
	report.OK, report.Main, report.Behaviors = true, file.Main, append(report.Behaviors, file.Behaviors...)
	for _, name := range file.Files[1:] {
		report.Includes = append(report.Includes, at.path(name))
	}
	for _, stub := range file.Stubbed {
		report.Stubs = append(report.Stubs, diagnostic{
			Name: stub.Type, Role: string(cmp.Or(stub.Role, "node")),
			File: at.path(stub.Source.File), Line: stub.Source.Line, Column: stub.Source.Column,
		})
	}
	for _, w := range file.Warnings {
		report.Warnings = append(report.Warnings, diagnostic{Message: w.Message, File: at.path(w.Source.File), Line: w.Source.Line, Column: w.Source.Column})
	}
	return report, nil
}

func (r checkReport) write(out io.Writer) error {
	var text strings.Builder
	if r.OK {
		fmt.Fprintf(&text, "%s: ok, %s", r.File, counted(len(r.Behaviors), "behavior"))
	} else {
		fmt.Fprintf(&text, "%s: %s", r.File, counted(len(r.Errors), "error"))
	}
	separator := ": "
	for _, name := range r.Behaviors {
		if name == r.Main && len(r.Behaviors) > 1 {
			name += " (main)"
		}
		text.WriteString(separator + name)
		separator = ", "
	}
	for _, stub := range r.Stubs {
		fmt.Fprintf(&text, "\n  %s:%d:%d: stub for the %s %q", stub.File, stub.Line, stub.Column, stub.Role, stub.Name)
	}
	for _, warning := range r.Warnings {
		fmt.Fprintf(&text, "\n  %s:%d:%d: warning: %s", warning.File, warning.Line, warning.Column, warning.Message)
	}
	_, err := fmt.Fprintln(out, text.String())
	return err
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
