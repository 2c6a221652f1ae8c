package reload

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load"
)

// statInterval is the period of the check for changes that raise no notification.
const statInterval = 250 * time.Millisecond

// watcher is a [Watcher] with T erased.
type watcher struct {
	ready chan struct{}
	done  chan struct{}
	files *fileSet
	load  loadFunc

	mu      sync.Mutex
	current version
	// next and pendingErr wait for poll. The latter is newer.
	next       *version
	pendingErr error
}

type loadFunc func(fsys fs.FS, name string) (*load.File[ext.Value], error)

type version struct {
	file  *load.File[ext.Value]
	brain *agent.Brain[ext.Value]
}

func startWatcher(dir, name string, load loadFunc) (*watcher, error) {
	files, err := newFileSet(dir, name)
	if err != nil {
		return nil, fmt.Errorf("watching %s: %w", dir, err)
	}
	w := &watcher{ready: make(chan struct{}, 1), done: make(chan struct{}), files: files, load: load}
	// The first attempt finds the includes. If the files keep changing, a reload follows anyway.
	for attempt, isStable := 0, false; attempt < 3 && !isStable; attempt++ {
		w.current, isStable, err = w.tryLoad()
	}
	if err != nil {
		return nil, errors.Join(err, files.notifier.Close())
	}
	go w.run()
	return w, nil
}

// tryLoad loads the files. The result is stable if they were all watched, and stayed
// as they were, meanwhile.
func (w *watcher) tryLoad() (v version, isStable bool, err error) {
	files := w.files
	if err := files.watch(); err != nil {
		return v, true, err
	}
	before := files.digest()
	root, err := files.open()
	if err != nil {
		files.loaded = before
		return v, true, err
	}
	defer root.Close() //nolint:errcheck // it was only read
	v.file, err = w.load(root.FS(), files.main)
	if errs, ok := errors.AsType[*load.Errors](err); ok {
		files.set(errs.Files)
	} else {
		files.set(v.file.Files)
		v.brain, err = v.file.Brain()
	}
	if isStable = files.digest() == before; isStable {
		files.loaded = before
	}
	return v, isStable, err
}

func (w *watcher) run() {
	defer close(w.done)
	debounce := time.NewTimer(Quiet)
	defer debounce.Stop()
	statTicker := time.NewTicker(statInterval)
	defer statTicker.Stop()
	for {
		select {
		case <-statTicker.C:
			if w.files.refreshMetadata() {
				debounce.Reset(Quiet)
			}
		case event, open := <-w.files.notifier.Events:
			if !open {
				return
			}
			if w.files.isAffectedBy(event) {
				debounce.Reset(Quiet)
			}
		case err, open := <-w.files.notifier.Errors:
			if !open {
				return
			}
			if debounce.Reset(Quiet); !errors.Is(err, fsnotify.ErrEventOverflow) {
				w.publish(version{}, fmt.Errorf("watching %s: %w", w.files.dir, err))
			}
		case <-debounce.C:
			if w.files.watch() == nil && w.files.digest() == w.files.loaded {
				continue
			}
			if v, isStable, err := w.tryLoad(); isStable {
				w.publish(v, err)
			} else {
				debounce.Reset(Quiet)
			}
		}
	}
}

func (w *watcher) publish(v version, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.pendingErr = err; err == nil {
		w.next = &v
	}
	w.notify()
}

func (w *watcher) notify() {
	select {
	case w.ready <- struct{}{}:
	default:
	}
}

// poll returns the previous and the new brain, or else an error, or neither.
func (w *watcher) poll() (from, to *agent.Brain[ext.Value], err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.next == nil {
		err, w.pendingErr = w.pendingErr, nil
	} else {
		from, to = w.current.brain, w.next.brain
		w.current, w.next = *w.next, nil
	}
	if w.pendingErr != nil {
		w.notify()
		return from, to, nil
	}
	select {
	case <-w.ready:
	default:
	}
	return from, to, err
}

func (w *watcher) currentVersion() version {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.current
}

func (w *watcher) close() error {
	err := w.files.notifier.Close()
	<-w.done
	return err
}
