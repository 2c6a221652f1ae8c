package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/lua"
)

// fileChanges is what differs between two files, and is in no node or edge.
type fileChanges struct {
	Constants []valueChange `json:"constants"`
	Keys      []valueChange `json:"keys"`
	Scripts   []valueChange `json:"scripts"`
}

type valueChange struct {
	Name   string `json:"name"`
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// fileValues has, by name and as text, what a file says apart from its nodes and edges.
type fileValues struct{ constants, keys, scripts map[string]string }

// compareFiles finds no changes unless both brains are files. It also adds the local keys of
// each to the parameters of the nodes that declare them, to be compared with those.
func (d *diffing) compareFiles(paths [2]string, before, after *load.File[nobody]) (fileChanges, error) {
	var old, now fileValues
	var oldErr, newErr error
	if before != nil && after != nil {
		old, oldErr = d.valuesOf(paths[0], before)
		now, newErr = d.valuesOf(paths[1], after)
	}
	return fileChanges{changed(old.constants, now.constants), changed(old.keys, now.keys), changed(old.scripts, now.scripts)}, errors.Join(oldErr, newErr)
}

func (d *diffing) valuesOf(name string, file *load.File[nobody]) (fileValues, error) {
	at, placeErr := locate(d.root, name)
	catalog, catalogErr := readCatalog(d.catalog)
	brain, brainErr := file.Brain()
	if err := errors.Join(placeErr, catalogErr, brainErr); err != nil {
		return fileValues{}, err
	}
	values := fileValues{constants: constantValues(file), keys: map[string]string{}}
	standIns := standInsOf(file, catalog)
	for _, key := range declarationsOf(bridge.Header(brain.Spawn(nobody{}).Context())) {
		switch name := key.Name(); {
		case key.Node.Index != 0:
			owner := bridge.Node(key.Node)
			owner.Params = append(owner.Params, core.Param{Name: name + ":", Value: key.String()})
		case values.constants[name] == "" && (!standIns[name] || !key.startsAsZero()):
			values.keys[name] = key.String()
		}
	}
	var err error
	values.scripts, err = scriptHashes(at.fs(), file.Files)
	return values, err
}

func changed(before, after map[string]string) []valueChange {
	changes, either := []valueChange{}, map[string]string{}
	maps.Copy(either, before)
	maps.Copy(either, after)
	for _, name := range slices.Sorted(maps.Keys(either)) {
		if before[name] != after[name] {
			changes = append(changes, valueChange{name, before[name], after[name]})
		}
	}
	return changes
}

func (c fileChanges) text() string {
	var out strings.Builder
	list := func(what string, changes []valueChange) {
		for _, c := range changes {
			fmt.Fprintf(&out, "~ %s %q: %s, was %s\n", what, c.Name, cmp.Or(c.After, "absent"), cmp.Or(c.Before, "absent"))
		}
	}
	list("constant", c.Constants)
	list("key", c.Keys)
	list("script", c.Scripts)
	return out.String()
}

// constantValues has each constant, and each value that a personality gives it, as "nap (lazy)".
func constantValues(file *load.File[nobody]) map[string]string {
	values, byName := map[string]string{}, map[string]load.Constant{}
	for _, c := range file.Constants {
		values[c.Name], byName[c.Name] = c.String(), c
	}
	for _, personality := range file.Personalities {
		for name, value := range file.Personality(personality) {
			c := byName[name]
			c.Value, c.Drawn = value, false
			values[name+" ("+personality+")"] = c.String()
		}
	}
	return values
}

// scriptHashes goes by the scripts' names without their folders, which two copies of a brain
// do not share. Line ends do not count.
func scriptHashes(fsys fs.FS, files []string) (map[string]string, error) {
	hashes := map[string]string{}
	for _, name := range files {
		if !lua.Format[nobody]().Recognizes(name, nil) {
			continue
		}
		code, err := fs.ReadFile(fsys, name)
		if err != nil {
			return nil, err
		}
		namesakes := hashes[path.Base(name)]
		hash := sha256.Sum256([]byte(namesakes + strings.ReplaceAll(string(code), "\r\n", "\n")))
		hashes[path.Base(name)] = fmt.Sprintf("hash %x", hash[:6])
	}
	return hashes, nil
}
