// Package reload watches a brain file and all that it includes, and loads it again
// whenever it is saved. Loading happens in the background. The host application polls
// for the result between ticks and migrates its agents itself, so none is accessed from
// another goroutine:
//
//	change, err := watcher.Poll() // after an error, the last good brain runs on
//	if change != nil {
//		_, err = crowd.Reload(change.From, change.To)
//	}
package reload

import (
	"io/fs"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load"
)

// Quiet is how long the files must be unmodified before they are loaded, so that
// a burst of writes gives one reload, of whole files.
const Quiet = 100 * time.Millisecond

// Watcher holds the last valid version of a file. Its methods are safe for
// concurrent use.
type Watcher[T any] watcher

// Change is a new version of the brain, for [agent.Agent.Reload] and [agent.Crowd.Reload].
type Change[T any] struct {
	// From is the brain that was current until now.
	From, To *agent.Brain[T]
}

// Watch loads the file with the given slash-separated name in the directory dir, which
// neither includes nor symbolic links can leave, and watches it until
// [Watcher.Close]. It fails if the file is invalid or has no main behavior. The path is
// resolved for each load, so dir and its ancestors can be replaced or be repointed links.
//
// Later loads run on a goroutine of the watcher's, so the catalog must not change.
func Watch[T any](loader load.Loader[T], dir, name string) (*Watcher[T], error) {
	w, err := startWatcher(dir, name, func(fsys fs.FS, name string) (*load.File[ext.Value], error) {
		file, err := loader.Load(fsys, name)
		return (*load.File[ext.Value])(file), err
	})
	return (*Watcher[T])(w), err
}

// Poll returns immediately with a change, an error, or neither. Call it between ticks.
//
// After a change, [Watcher.Brain] and [Watcher.File] give the new version; intermediate
// versions since the last call are skipped. An error, usually a
// [*load.Errors], is returned once, and the last valid version stays.
func (w *Watcher[T]) Poll() (change *Change[T], err error) {
	from, to, err := (*watcher)(w).poll()
	if to == nil {
		return nil, err
	}
	return &Change[T]{From: (*agent.Brain[T])(from), To: (*agent.Brain[T])(to)}, nil
}

// Ready gives a value when [Watcher.Poll] has a result, for programs that wait and do
// not poll in each frame. It is never closed.
func (w *Watcher[T]) Ready() <-chan struct{} { return w.ready }

// Brain returns the current brain, for spawning agents.
func (w *Watcher[T]) Brain() *agent.Brain[T] {
	return (*agent.Brain[T])((*watcher)(w).currentVersion().brain)
}

// File returns the file that the current brain is from.
func (w *Watcher[T]) File() *load.File[T] {
	return (*load.File[T])((*watcher)(w).currentVersion().file)
}

// Close stops watching, and waits for a load that is in progress. The brains remain
// usable. Closing again does nothing.
func (w *Watcher[T]) Close() error { return (*watcher)(w).close() }
