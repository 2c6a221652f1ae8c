package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/lab/brains"
	"github.com/wits-go/wits/load"
)

// nobody is the value of the agents of commands that have no game.
type nobody struct{}

// The names of the catalogs that are no files.
const (
	arenaCatalog = "arena"
	noCatalog    = "none"
)

// loading holds the flags that say how a command loads files.
type loading struct {
	catalog, root     string
	main, personality string
	stub, strict      bool
}

func addCatalogFlag(command *cobra.Command, catalog *string) {
	command.Flags().StringVar(catalog, "catalog", "", "the game's catalog: a `FILE` that it wrote with Catalog.Export, arena (the default) or none")
}

func addRootFlag(command *cobra.Command, root *string) {
	command.Flags().StringVar(root, "root", "",
		"includes cannot leave the directory `DIR` (default: the current one, or the file's own if it is elsewhere)")
}

func (l *loading) addFlags(command *cobra.Command) {
	addCatalogFlag(command, &l.catalog)
	addRootFlag(command, &l.root)
	flags := command.Flags()
	flags.StringVar(&l.main, "main", "", "take the behavior `NAME` as the main one")
	flags.StringVar(&l.personality, "personality", "", "give the constants the values of the personality `NAME`")
	flags.BoolVar(&l.stub, "stub", false, "substitute stubs for unknown nodes, trees and names")
}

// requireFileForFlags rejects the flags that select part of a file if all of names are built-in brains.
func requireFileForFlags(command *cobra.Command, names []string) error {
	if slices.ContainsFunc(names, func(name string) bool { return !isBuiltIn(name) }) {
		return nil
	}
	return rejectFlags(command, "is for a file, but "+names[0]+" is a built-in brain", "main", "personality")
}

// readArenaCatalog returns stubs of the arena's entries. Loading does not change a catalog, so all files share it.
var readArenaCatalog = sync.OnceValues(func() (*load.Catalog[nobody], error) {
	var exported bytes.Buffer
	if err := brains.Catalog().Export(&exported); err != nil {
		return nil, err
	}
	return load.ReadCatalog[nobody](&exported)
})

// readCatalog returns a catalog of stubs.
func readCatalog(name string) (*load.Catalog[nobody], error) {
	switch name {
	case noCatalog:
		return load.NewCatalog[nobody](), nil
	case arenaCatalog, "":
		return readArenaCatalog()
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("reading the catalog: %w", err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	catalog, err := load.ReadCatalog[nobody](transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, &load.Error{Source: core.Source{File: name}, Message: err.Error()}
	}
	return catalog, nil
}

// use hands a loader and a file's place to a function that loads it. With --stub, a
// file that does not fit the default catalog is taken to be for another game.
func (l *loading) use(path string, do func(load.Loader[nobody], place) error) error {
	catalog, err := readCatalog(l.catalog)
	if err != nil {
		return err
	}
	at, err := locate(l.root, path)
	if err != nil {
		return err
	}
	loader := load.Loader[nobody]{Catalog: catalog, Formats: formats[nobody](), Main: l.main, Personality: l.personality, Stub: l.stub, Strict: l.strict}
	if err = do(loader, at); l.stub && l.catalog == "" && errors.As(err, new(*load.Errors)) {
		loader.Catalog = nil
		err = do(loader, at)
	}
	if errs, ok := errors.AsType[*load.Errors](err); ok && l.catalog == "" && !l.stub && errs.Foreign {
		err = errors.Join(err, fmt.Errorf("%s: note: this was checked against the arena; for another game, pass --catalog FILE or --stub", path))
	}
	return at.relocate(err)
}

func (l *loading) load(path string) (file *load.File[nobody], at place, err error) {
	err = l.use(path, func(loader load.Loader[nobody], found place) (err error) {
		at = found
		file, err = loader.Load(at.fs(), at.name)
		return err
	})
	return file, at, err
}

// place is a file as a loader sees it: a name in a folder that includes cannot leave.
type place struct{ root, name string }

func locate(root, path string) (place, error) {
	switch {
	case root == "" && filepath.IsLocal(path):
		return place{".", filepath.ToSlash(path)}, nil
	case root == "":
		if at, err := locate(".", path); err == nil {
			return at, nil
		}
		return place{filepath.Dir(path), filepath.Base(path)}, nil
	}
	fullRoot, rootErr := filepath.Abs(root)
	fullPath, pathErr := filepath.Abs(path)
	name, err := filepath.Rel(fullRoot, fullPath)
	if errors.Join(rootErr, pathErr, err) != nil || !filepath.IsLocal(name) {
		return place{}, usageError{fmt.Errorf("%s is not inside the root %s", path, root)}
	}
	if filepath.IsAbs(path) {
		root = fullRoot
	}
	return place{root, filepath.ToSlash(name)}, nil
}

func (p place) fs() fs.FS { return os.DirFS(p.root) }

// path returns the path, as the user would type it, of a file that the loader names.
func (p place) path(name string) string { return filepath.Join(p.root, filepath.FromSlash(name)) }

// relocate makes the errors of a load name their files as the user would.
func (p place) relocate(err error) error {
	if errs, ok := errors.AsType[*load.Errors](err); ok {
		for _, e := range errs.List {
			e.Source.File = p.path(e.Source.File)
		}
	}
	return err
}

// anywhere is the file system in which names are paths as the user types them.
type anywhere struct{}

func (anywhere) Open(name string) (fs.File, error) { return os.Open(name) }

func (anywhere) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }
