package checks

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	root   = "../.."
	module = "github.com/wits-go/wits/"
)

// layers lists the public folders from the bottom up. A package may import its
// own folder and the layers below.
var layers = [][]string{
	{"core"}, {"blackboard"}, {"fsm", "hfsm", "bt", "goals", "think"}, {"agent"}, {"load"}, {"inspect"}, {"lab"}, {"cmd", "examples"},
}

// libraries says which packages may import each outside module.
var libraries = map[string][]string{
	"github.com/looplab/fsm":        {"fsm/looplab"},
	"github.com/fxamacker/cbor":     {"agent/snapshot"},
	"go.yaml.in/yaml":               {"load"},
	"github.com/expr-lang/expr":     {"load"},
	"github.com/fsnotify/fsnotify":  {"load"},
	"github.com/yuin/gopher-lua":    {"load"},
	"golang.org/x/net/html/charset": {"load"},
	"golang.org/x/text":             {"load"},
	"github.com/goccy/go-graphviz":  {"inspect"},
	"gonum.org":                     {"lab"},
}

// forTests are the internal packages that only tests import.
var forTests = []string{"internal/testutil"}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func withinAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return within(path, folder) })
}

// layerOf returns -1 for an internal package.
func layerOf(path string) int {
	return slices.IndexFunc(layers, func(folders []string) bool { return withinAny(path, folders) })
}

func isStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}

// imports returns what each package imports, leaving out the standard library
// and the name of the module.
func imports(t *testing.T) map[string][]string {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Dir = root
	out, err := list.Output()
	require.NoError(t, err)
	all := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		paths := slices.DeleteFunc(strings.Fields(line), isStandard)
		for i := range paths {
			paths[i] = strings.TrimPrefix(paths[i], module)
		}
		all[paths[0]] = paths[1:]
	}
	require.Contains(t, all["bt"], "core")
	return all
}

// reach returns what a package imports, itself or through internal packages.
func reach(all map[string][]string, path string) (reached []string) {
	for _, imported := range all[path] {
		if reached = append(reached, imported); within(imported, "internal") {
			reached = append(reached, reach(all, imported)...)
		}
	}
	return reached
}

func TestImportsPointDown(t *testing.T) {
	all := imports(t)
	for path := range all {
		if within(path, "internal") || layerOf(path) == len(layers)-1 {
			continue
		}
		require.GreaterOrEqual(t, layerOf(path), 0, "%s is in no layer", path)
		folder, _, _ := strings.Cut(path, "/")
		for _, imported := range reach(all, path) {
			assert.False(t, withinAny(imported, forTests), "%s imports %s, which is for tests", path, imported)
			if _, ours := all[imported]; ours {
				assert.True(t, within(imported, folder) || layerOf(imported) < layerOf(path), "%s imports %s", path, imported)
				continue
			}
			allowed := false
			for library, users := range libraries {
				allowed = allowed || within(imported, library) && withinAny(path, users)
			}
			assert.True(t, allowed, "%s imports %s", path, imported)
		}
	}
}

func TestAGameLinksOnlyTheStandardLibrary(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "./fsm", "./hfsm", "./bt", "./goals", "./think", "./agent")
	list.Dir = root
	out, err := list.Output()
	require.NoError(t, err)
	for _, path := range slices.DeleteFunc(strings.Fields(string(out)), isStandard) {
		assert.True(t, strings.HasPrefix(path, module), "a game links %s", path)
	}
}

// Goals and think show that a technique needs only the public packages. The exceptions are
// utilities that import nothing from this module.
func TestGoalsAndThinkUseOnlyThePublicContract(t *testing.T) {
	all := imports(t)
	for _, path := range []string{"goals", "think"} {
		require.Contains(t, all[path], "core/ext")
		for _, imported := range all[path] {
			isUtility := slices.Contains([]string{"internal/exact", "internal/equality"}, imported) && len(all[imported]) == 0
			assert.False(t, within(imported, "internal") && !isUtility, "%s imports %s", path, imported)
		}
	}
}
