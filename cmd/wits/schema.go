package main

import (
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/btcpp"
)

const schemaHelp = `Print what files can say with a catalog, in one of these formats:

  json      a JSON Schema, with which editors complete names and mark errors
  markdown  a reference of all nodes, senses and events, for reading
  groot     a palette of the game's nodes, for Groot2
  catalog   the catalog itself, as a game exports it`

const schemaExamples = `  wits schema > wits.schema.json
  wits schema --catalog game.json --format markdown`

var describers = map[string]func(*load.Catalog[nobody], io.Writer) error{
	"json":     (*load.Catalog[nobody]).WriteSchema,
	"markdown": (*load.Catalog[nobody]).WriteReference,
	"catalog":  (*load.Catalog[nobody]).Export,
	"groot":    func(c *load.Catalog[nobody], out io.Writer) error { return btcpp.WritePalette(out, c) },
}

func newSchemaCommand() *cobra.Command {
	var name, format string
	command := &cobra.Command{
		Use: "schema", Short: "Print the JSON Schema of brain files, or a reference", Long: schemaHelp, Example: schemaExamples,
		Args: needs("only flags", cobra.NoArgs),
		RunE: func(command *cobra.Command, _ []string) error {
			describe := describers[format]
			if describe == nil {
				return unknown("format", format, slices.Sorted(maps.Keys(describers)))
			}
			catalog, err := readCatalog(name)
			if err != nil {
				return err
			}
			return describe(catalog, command.OutOrStdout())
		},
	}
	addCatalogFlag(command, &name)
	command.Flags().StringVar(&format, "format", "json", "`FORMAT` is json, markdown, groot or catalog")
	return command
}
