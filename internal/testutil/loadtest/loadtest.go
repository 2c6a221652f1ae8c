// Package loadtest has the set-up that the tests of the loader and its formats share.
package loadtest

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/load"
)

// Files returns a file system of names and texts in turn.
func Files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

// Show registers an action that logs its one parameter.
func Show[V any](c *load.Catalog[*script.Log], name, param string) {
	load.ActionWith(c, name, load.NewParam[V](param), func(l *script.Log, _ *core.Context, v V) core.Status {
		l.Add(fmt.Sprint(v))
		return core.Success
	})
}

// Spawn spawns an agent for a file's main behavior.
func Spawn(t testing.TB, file *load.File[*script.Log]) script.Run {
	t.Helper()
	main, err := file.Behavior(file.Main)
	require.NoError(t, err)
	return script.Spawn(t, main)
}

// Step ticks by 100 ms, and returns the calls and the status, as in "a:S b:R =R".
func Step(r script.Run) string {
	calls := r.After(100 * time.Millisecond)
	return strings.TrimSpace(calls + " =" + strings.ToUpper(r.Status().String()[:1]))
}

// Mistakes requires that a load has failed, and returns its errors as
// "line:column: message". Those outside the named file begin with their own.
func Mistakes(t testing.TB, err error, name string) (all []string) {
	t.Helper()
	var list *load.Errors
	require.ErrorAs(t, err, &list)
	for _, e := range list.List {
		all = append(all, strings.TrimPrefix(e.Source.String(), name+":")+": "+e.Message)
	}
	return all
}
