package main

import (
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/diagram"
	"github.com/wits-go/wits/inspect/diagram/svg"
	"github.com/wits-go/wits/lab/brains"
	"github.com/wits-go/wits/load"
)

const graphHelp = `Draw the main behavior of a file, or one of the arena's brains (%s).

` + formatsHelp

const graphExamples = `  wits graph guard.yaml
  wits graph hybrid --output hybrid.svg
  wits graph navigate.xml --stub --format mermaid`

var (
	drawers = map[string]func(*core.Node) ([]byte, error){
		"text": textual(diagram.Text), "mermaid": textual(diagram.Mermaid), "dot": textual(diagram.DOT), "svg": svg.Render,
	}
	formatByExtension = map[string]string{".mmd": "mermaid", ".mermaid": "mermaid", ".dot": "dot", ".gv": "dot", ".svg": "svg"}
)

func textual(draw func(*core.Node) string) func(*core.Node) ([]byte, error) {
	return func(root *core.Node) ([]byte, error) { return []byte(draw(root)), nil }
}

// graphing is a run of the graph command.
type graphing struct {
	loading
	format, output string
	json           bool
}

func newGraphCommand() *cobra.Command {
	var g graphing
	command := &cobra.Command{
		Use: "graph FILE", Short: "Draw a brain as text, Mermaid, DOT or SVG",
		Long: fmt.Sprintf(graphHelp, strings.Join(brains.Names(), ", ")), Example: graphExamples,
		Args: needs("one file to draw", cobra.ExactArgs(1)), RunE: g.run,
	}
	g.addFlags(command)
	flags := command.Flags()
	flags.StringVar(&g.format, "format", "text", "`FORMAT` is text, mermaid, dot or svg; the extension of --output also tells")
	flags.StringVarP(&g.output, "output", "o", "", "write to `FILE`, in place of what it holds")
	flags.BoolVar(&g.json, "json", false, `print one line of JSON, with the drawing as "diagram"`)
	return command
}

func (g *graphing) run(command *cobra.Command, args []string) error {
	if err := requireFileForFlags(command, args); err != nil {
		return err
	}
	if implied := formatByExtension[strings.ToLower(filepath.Ext(g.output))]; implied != "" && !command.Flags().Changed("format") {
		g.format = implied
	}
	draw := drawers[strings.ToLower(g.format)]
	if draw == nil {
		return unknown("format", g.format, slices.Sorted(maps.Keys(drawers)))
	}
	output := outputFile{"output", g.output}
	if err := checkOutputs(args, output); err != nil {
		return err
	}
	root, _, err := g.graph(args[0])
	if err != nil {
		return err
	}
	drawing, err := draw(root)
	if err == nil {
		err = output.write(func(w io.Writer) error { _, err := w.Write(drawing); return err })
	}
	switch {
	case err != nil:
		return err
	case g.json:
		return writeJSON(command.OutOrStdout(), map[string]string{"file": args[0], "format": g.format, "diagram": string(drawing)})
	case g.output == "":
		_, err = command.OutOrStdout().Write(drawing)
	}
	return err
}

// graph returns the description of one of the arena's brains, or of the main
// behavior of a file, which it then returns too.
func (l *loading) graph(name string) (*core.Node, *load.File[nobody], error) {
	if err := checkBrainName(name); err != nil {
		return nil, nil, err
	}
	if definition, ok := brains.Named(name); ok {
		root, err := graphOf(agent.Compile(definition))
		return root, nil, err
	}
	file, _, err := l.load(name)
	if err != nil {
		return nil, nil, err
	}
	root, err := graphOf(file.Brain())
	return root, file, err
}

func graphOf[T any](brain *agent.Brain[T], err error) (*core.Node, error) {
	if err != nil {
		return nil, err
	}
	return brain.Graph(), nil
}
