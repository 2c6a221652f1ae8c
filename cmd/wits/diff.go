package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wits-go/wits/inspect/structure"
	"github.com/wits-go/wits/lab/brains"
)

const diffHelp = `List the nodes and edges that are added (+), removed (-) or changed (~) on the
way from one brain to another, and the constants, keys and scripts that differ
between two files. Each brain is a file or one of the arena's (%s).

The edit distance counts one for each node or edge in the list.

` + formatsHelp

const diffExamples = `  wits diff guard.yaml guard-new.yaml --stub
  wits diff bt mine.yaml --json
  wits diff old/navigate.xml navigate.xml --stub --exit-code`

// diffing is a run of the diff command.
type diffing struct {
	loading
	json, exitCode bool
}

// difference is what diff prints, as text or as JSON.
type difference struct {
	Before   diffSide   `json:"before"`
	After    diffSide   `json:"after"`
	Equal    bool       `json:"equal"`
	Distance int        `json:"distance"`
	Edits    []diffEdit `json:"edits"`
	fileChanges
}

type diffSide struct {
	Name string `json:"name"`
	structure.Size
}

type diffEdit struct {
	Op     structure.Op `json:"op"`
	What   string       `json:"what"`
	Text   string       `json:"text"`
	Before *diffElement `json:"before,omitempty"`
	After  *diffElement `json:"after,omitempty"`
}

// diffElement is a node, or an edge and the node that it leaves.
type diffElement struct {
	ID       string `json:"id"`
	Kind     string `json:"kind"`
	Position int    `json:"position"`
	Target   string `json:"target,omitempty"`
	Trigger  string `json:"trigger,omitempty"`
	Guard    string `json:"guard,omitempty"`
}

func newDiffCommand() *cobra.Command {
	var d diffing
	command := &cobra.Command{
		Use: "diff A B", Short: "List the nodes and edges that differ between two brains",
		Long: fmt.Sprintf(diffHelp, strings.Join(brains.Names(), ", ")), Example: diffExamples,
		Args: needs("two brains", cobra.ExactArgs(2)), RunE: d.run,
	}
	d.addFlags(command)
	command.Flags().BoolVar(&d.json, "json", false, "print one line of JSON")
	command.Flags().BoolVar(&d.exitCode, "exit-code", false, "exit with 1 if the brains differ")
	return command
}

func (d *diffing) run(command *cobra.Command, args []string) error {
	if err := requireFileForFlags(command, args); err != nil {
		return err
	}
	before, oldFile, oldErr := d.graph(args[0])
	after, newFile, newErr := d.graph(args[1])
	if args[0] == args[1] {
		newErr = nil
	}
	if err := errors.Join(oldErr, newErr); err != nil {
		return err
	}
	changes, err := d.compareFiles([2]string(args), oldFile, newFile)
	if err != nil {
		return err
	}
	edits := structure.Diff(before, after)
	found := difference{
		Before: diffSide{args[0], structure.Measure(before)}, After: diffSide{args[1], structure.Measure(after)},
		Distance: len(edits), Edits: make([]diffEdit, len(edits)), fileChanges: changes,
	}
	found.Equal = len(edits) == 0 && changes.text() == ""
	for i, edit := range edits {
		if found.Edits[i] = (diffEdit{Op: edit.Op, What: "node", Text: edit.String()}); edit.Element().IsEdge() {
			found.Edits[i].What = "edge"
		}
		if d.json {
			found.Edits[i].Before, found.Edits[i].After = newDiffElement(edit.Before), newDiffElement(edit.After)
		}
	}

	if d.json {
		err = writeJSON(command.OutOrStdout(), found)
	} else {
		_, err = io.WriteString(command.OutOrStdout(), found.text())
	}
	if err == nil && d.exitCode && !found.Equal {
		return fmt.Errorf("%s and %s differ", args[0], args[1])
	}
	return err
}

func newDiffElement(e structure.Element) *diffElement {
	if e.Node == nil {
		return nil
	}
	element := &diffElement{ID: e.Node.ID(), Kind: e.Node.Kind, Position: e.Position}
	if e.Target != nil {
		element.Target = e.Target.ID()
	}
	if t := e.Transition; t != nil {
		if element.Trigger = t.Trigger; t.Guard != nil {
			element.Guard = t.Guard.String()
		}
	}
	return element
}

func (d difference) text() string {
	if d.Equal {
		return "No node, edge, constant, key or script differs.\n"
	}
	var out strings.Builder
	for _, edit := range d.Edits {
		fmt.Fprintln(&out, edit.Text)
	}
	out.WriteString(d.fileChanges.text())
	fmt.Fprintf(&out, "\nEdit distance %d. Nodes %d → %d, edges %d → %d, depth %d → %d, complexity %d → %d.\n", d.Distance,
		d.Before.Nodes, d.After.Nodes, d.Before.Edges, d.After.Edges, d.Before.Depth, d.After.Depth, d.Before.Complexity, d.After.Complexity)
	return out.String()
}
