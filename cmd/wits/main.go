// Command wits checks, draws, plays and debugs brain files, and compares and tunes
// brains by playing them against each other.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

// usageError is a mistake in the command line that only the command itself can see.
type usageError struct{ error }

func main() {
	os.Exit(run(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
}

const rootExamples = `  wits compare                     # a machine, a tree, goals and a hybrid play a tournament
  wits new brain mine.yaml         # write a brain of your own,
  wits inspect mine.yaml           # watch it think,
  wits compare mine.yaml hybrid    # and see how good it is
  source <(wits completion bash)   # also for zsh, fish and powershell`

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "wits",
		Short:         "Work with agent brains: state machines, behavior trees, goals and their hybrids",
		Example:       rootExamples,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newCheckCommand(), newGraphCommand(), newDiffCommand(), newPlayCommand(), newNewCommand(), newSchemaCommand())
	root.AddCommand(interruptible(newCompareCommand()), interruptible(newInspectCommand()), interruptible(newTuneCommand()))
	root.SetFlagErrorFunc(explainFlagError)
	addCompletion(root)
	return root
}

// version returns the module's version, which the go command derives from the commit, and the platform.
func version() string {
	module := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", module, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// interruptible has the first Ctrl-C end a command's context, so that it can wind up. A second
// one ends the process, as the first does in other commands.
func interruptible(command *cobra.Command) *cobra.Command {
	run := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		context.AfterFunc(ctx, stop)
		command.SetContext(ctx)
		return run(command, args)
	}
	return command
}

// run runs a command line and returns its exit code.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	parsed := false
	root := newRootCommand()
	root.PersistentPreRun = func(*cobra.Command, []string) { parsed = true }
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	rejectIgnoredInput(root)

	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if hasPlace(err) {
		root.PrintErrln(err)
		return exitFailure
	}
	root.PrintErrln("wits:", strings.TrimSpace(err.Error()))
	if parsed && !errors.As(err, new(usageError)) {
		return exitFailure
	}
	root.PrintErrf("Run '%s --help' for usage.\n", command.CommandPath())
	return exitUsage
}

// hasPlace reports whether an error begins with the file that it is about.
func hasPlace(err error) bool {
	return errors.As(err, new(*load.Errors)) || errors.As(err, new(*load.Error)) || errors.As(err, new(*core.Error))
}

// needs makes a check of a command's arguments say what it wants.
func needs(what string, check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if check(command, args) != nil {
			return fmt.Errorf("%s needs %s, but got %s", command.Name(), what, counted(len(args), "argument"))
		}
		return nil
	}
}

// writeJSON writes each value on a line.
func writeJSON[V any](out io.Writer, values ...V) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			return err
		}
	}
	return nil
}
