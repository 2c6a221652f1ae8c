package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wits-go/wits/lab/brains"
)

// addCompletion tells shells the words that each command takes. They offer files wherever this is silent.
func addCompletion(root *cobra.Command) {
	arguments := map[string]cobra.CompletionFunc{
		"graph": wordsOrFiles(brains.Names()), "diff": wordsOrFiles(brains.Names()),
		"compare": wordsOrFiles(brains.Names()), "inspect": wordsOrFiles(brains.Names()),
		"schema": cobra.NoFileCompletions,
	}
	flags := map[string]cobra.CompletionFunc{
		"graph --format":  words(slices.Sorted(maps.Keys(drawers))),
		"schema --format": words(slices.Sorted(maps.Keys(describers))),
		"brain --format":  words(listBrainFormats()),
		"--kind":          words(brainKinds),
		"--catalog":       wordsOrFiles([]string{arenaCatalog, noCatalog}),
		"--map":           words(mapNames()),
		"--maps":          listOf(words(mapNames())),
		"--against":       listOf(wordsOrFiles(brains.Names())),
		"--root":          cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	for _, command := range allCommands(root) {
		command.ValidArgsFunction = arguments[command.Name()]
		for key, complete := range flags {
			owner, flag, _ := strings.Cut(key, "--")
			if owner == "" || owner == command.Name()+" " {
				_ = command.RegisterFlagCompletionFunc(flag, complete) // It fails for a command without that flag.
			}
		}
	}
}

// allCommands returns a command and those below it.
func allCommands(root *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{root}
	for _, command := range root.Commands() {
		all = append(all, allCommands(command)...)
	}
	return all
}

func words(choices []string) cobra.CompletionFunc {
	return cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
}

// wordsOrFiles offers the choices that go on from what is typed. If there are none, the shell offers files.
func wordsOrFiles(choices []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		unfit := func(choice string) bool { return !strings.HasPrefix(choice, typed) }
		return slices.DeleteFunc(slices.Clone(choices), unfit), cobra.ShellCompDirectiveDefault
	}
}

// listOf completes the last item of a list with commas.
func listOf(item cobra.CompletionFunc) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) (lists []string, directive cobra.ShellCompDirective) {
		last := strings.LastIndex(typed, ",") + 1
		choices, directive := item(command, args, typed[last:])
		for _, choice := range choices {
			lists = append(lists, typed[:last]+choice)
		}
		return lists, directive
	}
}
