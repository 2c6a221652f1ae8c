package main

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"unicode"

	"github.com/spf13/cobra"
)

//go:embed starters
var starters embed.FS

var brainKinds = []string{"fsm", "bt", "goals", "hybrid"}

// brainExtensions has the file name extensions of each format of the starter brains.
var brainExtensions = map[string][]string{"yaml": {".yaml", ".yml"}, "json": {".json"}}

func listBrainFormats() []string { return slices.Sorted(maps.Keys(brainExtensions)) }

const (
	newBrainExample = `  wits new brain mine.yaml --kind fsm
  wits new brain mine.json`
	newActionExample = `  wits new action "open door" open_door.go --type '*Guard'`
)

// creation holds the flags that the kinds of new files share.
type creation struct{ force bool }

func newNewCommand() *cobra.Command {
	var c creation
	command := &cobra.Command{
		Use: "new brain|action", Short: "Write a starter brain, or the Go stub of an action",
		Example: newBrainExample + "\n" + newActionExample,
		Args:    cobra.ArbitraryArgs,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError{errors.New("new needs to know what to write: brain or action")}
			}
			return unknown("starter", args[0], []string{"brain", "action"})
		},
	}
	command.PersistentFlags().BoolVar(&c.force, "force", false, "replace the file if it exists")
	command.AddCommand(c.brainCommand(), c.actionCommand())
	return command
}

func (c *creation) brainCommand() *cobra.Command {
	var kind, fileFormat string
	command := &cobra.Command{
		Use: "brain [FILE]", Short: "Write a small brain for the arena, to FILE or to standard output", Example: newBrainExample,
		Args: needs("at most one file", cobra.MaximumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			if !slices.Contains(brainKinds, kind) {
				return unknown("kind", kind, brainKinds)
			}
			if len(args) == 1 && !command.Flags().Changed("format") && strings.EqualFold(filepath.Ext(args[0]), ".json") {
				fileFormat = "json"
			}
			if brainExtensions[fileFormat] == nil {
				return unknown("format", fileFormat, listBrainFormats())
			}
			text, err := starters.ReadFile("starters/" + kind + "." + fileFormat)
			if err != nil {
				return err
			}
			return c.write(command, args, text, brainExtensions[fileFormat]...)
		},
	}
	command.Flags().StringVar(&kind, "kind", "bt", "`KIND` is fsm, bt, goals or hybrid")
	command.Flags().StringVar(&fileFormat, "format", "yaml", "`FORMAT` is yaml or json; the extension of FILE also selects it")
	return command
}

// actionStub is what the template of an action is filled with.
type actionStub struct{ Name, Func, Type, Package string }

func (c *creation) actionCommand() *cobra.Command {
	var stub actionStub
	command := &cobra.Command{
		Use: "action NAME [FILE]", Short: "Write the Go stub of an action, to FILE or to standard output", Example: newActionExample,
		Args: needs("a name, in quotes if it has spaces, and at most one file", cobra.RangeArgs(1, 2)),
		RunE: func(command *cobra.Command, args []string) error {
			stub.Name, stub.Func = args[0], identifier(args[0])
			if stub.Package == "" {
				stub.Package = packageBeside(args[1:])
			}
			text, err := stub.render()
			if err != nil {
				return err
			}
			return c.write(command, args[1:], text, ".go")
		},
	}
	command.Flags().StringVar(&stub.Type, "type", "", "the Go `TYPE` of the agents' value, in the same package (default: any type)")
	command.Flags().StringVar(&stub.Package, "package", "", "the `NAME` of the Go package (default: that of the files beside it, or main)")
	return command
}

func (s actionStub) render() ([]byte, error) {
	switch {
	case s.Func == "":
		return nil, usageError{fmt.Errorf("the name %q has no letters or digits", s.Name)}
	case !token.IsIdentifier(s.Package):
		return nil, usageError{fmt.Errorf("%q cannot be the name of a Go package", s.Package)}
	case s.Type != "" && !token.IsIdentifier(strings.TrimPrefix(s.Type, "*")):
		return nil, usageError{fmt.Errorf("%q is not a type of the same package, such as *Guard or Entity", s.Type)}
	}
	var text bytes.Buffer
	if err := template.Must(template.ParseFS(starters, "starters/action.go.txt")).Execute(&text, s); err != nil {
		return nil, err
	}
	return format.Source(text.Bytes())
}

// identifier turns "open door" into "OpenDoor".
func identifier(name string) (id string) {
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		id += string(letters)
	}
	return id
}

// packageBeside returns the package of the Go files in the folder of the given file, if any.
func packageBeside(file []string) string {
	dir := filepath.Dir(strings.Join(file, ""))
	entries, _ := os.ReadDir(dir) // Writing will say so if the folder is missing.
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			if source, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.PackageClauseOnly); err == nil {
				return source.Name.Name
			}
		}
	}
	return "main"
}

// write writes to the given file, which must have one of the extensions, or else to standard output.
func (c *creation) write(command *cobra.Command, file []string, text []byte, extensions ...string) error {
	if len(file) == 0 {
		_, err := command.OutOrStdout().Write(text)
		return err
	}
	if !slices.Contains(extensions, strings.ToLower(filepath.Ext(file[0]))) {
		return usageError{fmt.Errorf("the name of the file must end in %s, and %q does not", extensions[0], file[0])}
	}
	existing := os.O_EXCL
	if c.force {
		existing = os.O_TRUNC
	}
	out, err := os.OpenFile(file[0], os.O_WRONLY|os.O_CREATE|existing, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; choose another name, or replace it with --force", file[0])
	} else if err != nil {
		return err
	}
	_, err = out.Write(text)
	if err = errors.Join(err, out.Close()); err == nil {
		_, err = fmt.Fprintln(command.OutOrStdout(), "wrote", file[0])
	}
	return err
}
