package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/wits-go/wits/internal/suggest"
)

// unknown refuses a word of the command line that is none of those known.
func unknown(kind, name string, known []string) error {
	return usageError{fmt.Errorf("unknown %s %q%s (the %ss are %s)",
		kind, name, suggest.Hint(name, known), kind, strings.Join(known, ", "))}
}

// singleValue is the value of a flag that does not accumulate. It rejects a second,
// different value, which would replace the first, and an empty one, which would select the default.
type singleValue struct {
	pflag.Value
	first *string
}

var errEmptyValue = errors.New("the value is empty")

type repeatedFlagError struct{ first string }

func (e repeatedFlagError) Error() string {
	return fmt.Sprintf("the flag is already set to %q", e.first)
}

func (v *singleValue) Set(text string) error {
	if text == "" {
		return errEmptyValue
	}
	if v.first != nil && *v.first != text {
		return repeatedFlagError{*v.first}
	}
	v.first = &text
	return v.Value.Set(text)
}

// rejectIgnoredInput makes usage errors of the input that cobra and pflag discard: all but the
// last value of a repeated flag, and unknown arguments of the commands that only print help.
// It adds cobra's own commands, which take root's output, so set that first.
func rejectIgnoredInput(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range allCommands(root) {
		command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if _, accumulates := flag.Value.(pflag.SliceValue); !accumulates {
				flag.Value = &singleValue{Value: flag.Value}
			}
		})
		if !command.Runnable() {
			command.RunE = func(command *cobra.Command, args []string) error {
				if len(args) > 0 {
					return usageError{fmt.Errorf("unexpected argument %q", args[0])}
				}
				return command.Help()
			}
		}
		if command.Name() == "help" {
			command.Args = checkHelpTopic
		}
	}
}

func checkHelpTopic(help *cobra.Command, args []string) error {
	if _, rest, _ := help.Root().Find(args); len(rest) > 0 { // Find fails only if arguments remain.
		return fmt.Errorf("unknown help topic %q", strings.Join(args, " "))
	}
	return nil
}

// rejectFlags returns a usage error if the command line sets one of the named flags, which
// would have no effect. The reason follows the flag's name in the message.
func rejectFlags(command *cobra.Command, reason string, names ...string) error {
	for _, name := range names {
		if command.Flags().Changed(name) {
			return usageError{fmt.Errorf("--%s %s", name, reason)}
		}
	}
	return nil
}

// explainFlagError says what a numeric or repeated flag takes, in place of the parser's own message.
func explainFlagError(_ *cobra.Command, err error) error {
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok {
		return err
	}
	if repeated, ok := errors.AsType[repeatedFlagError](err); ok {
		return fmt.Errorf("--%s takes one value, but got %q and %q", invalid.GetFlag().Name, repeated.first, invalid.GetValue())
	}
	want := map[string]string{"int": "a whole number", "uint64": "a whole number, 0 or more"}[invalid.GetFlag().Value.Type()]
	switch {
	case want == "":
		return err
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("--%s is out of range: %s", invalid.GetFlag().Name, invalid.GetValue())
	}
	return fmt.Errorf("--%s takes %s, not %q", invalid.GetFlag().Name, want, invalid.GetValue())
}
