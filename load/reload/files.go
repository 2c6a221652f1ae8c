package reload

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/fsnotify/fsnotify"

	"github.com/wits-go/wits/load"
)

// fileSet is the files of a load, on disk. It watches their directories and not the
// files themselves, which many editors replace when they save.
type fileSet struct {
	notifier  *fsnotify.Watcher
	dir, main string
	names     []string
	// paths has the files, and the directories on the way to them.
	paths map[string]bool
	// metadata has the result of the last stat of each name, or nil if that failed.
	metadata []fs.FileInfo
	// loaded is the digest of what was loaded last, with or without success.
	loaded [sha256.Size]byte
}

func newFileSet(dir, name string) (s *fileSet, err error) {
	s = &fileSet{main: path.Clean(name)}
	if s.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	s.set(nil)
	s.notifier, err = fsnotify.NewWatcher()
	return s, err
}

func (s *fileSet) set(names []string) {
	if s.names = names; len(names) == 0 {
		s.names = []string{s.main}
	}
}

func (s *fileSet) open() (*os.Root, error) { return os.OpenRoot(s.dir) }

// watch resolves the paths again and watches the directories that they lead to.
// A missing directory is skipped: refreshMetadata detects when its files appear.
func (s *fileSet) watch() (err error) {
	s.refreshMetadata()
	s.paths = map[string]bool{}
	for _, name := range s.names {
		for ; fs.ValidPath(name) && name != "."; name = path.Dir(name) {
			s.add(filepath.Join(s.dir, filepath.FromSlash(name)))
		}
	}
	// A watch follows its directory, which may have been moved from its path.
	for _, directory := range s.notifier.WatchList() {
		_ = s.notifier.Remove(directory) // A deleted directory has lost its watch already.
	}
	directories := map[string]bool{}
	for p := range s.paths {
		directories[filepath.Dir(p)] = true
	}
	for directory := range directories {
		if failure := s.notifier.Add(directory); failure != nil && !errors.Is(failure, fs.ErrNotExist) {
			err = fmt.Errorf("watching %s: %w", directory, failure)
		}
	}
	return err
}

// refreshMetadata reports whether any name resolves to another file than in the last
// call, or to a modified one. This detects what raises no notification in a watched
// directory: a replaced ancestor, a repointed link, a mount, a remote write.
func (s *fileSet) refreshMetadata() (changed bool) {
	previous := s.metadata
	s.metadata = make([]fs.FileInfo, len(s.names))
	for i, name := range s.names {
		if fs.ValidPath(name) {
			s.metadata[i], _ = os.Stat(filepath.Join(s.dir, filepath.FromSlash(name))) // The load reports errors.
		}
	}
	return !slices.EqualFunc(previous, s.metadata, isSameVersion)
}

func isSameVersion(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime())
}

// add adds a path and its link target. Links in the directory are resolved, because
// a directory that is watched under two names raises events under only one.
func (s *fileSet) add(p string) {
	if directory, err := filepath.EvalSymlinks(filepath.Dir(p)); err == nil {
		p = filepath.Join(directory, filepath.Base(p))
	}
	s.paths[p] = true
	if target, err := filepath.EvalSymlinks(p); err == nil {
		s.paths[target] = true
	}
}

func (s *fileSet) isAffectedBy(event fsnotify.Event) bool { return s.paths[filepath.Clean(event.Name)] }

// digest hashes the files' names and what reading them gives.
func (s *fileSet) digest() (sum [sha256.Size]byte) {
	root, err := s.open()
	if err != nil {
		return sha256.Sum256([]byte(err.Error()))
	}
	defer root.Close() //nolint:errcheck // it was only read
	hash, left := sha256.New(), int64(load.MaxBytes+1)
	for _, name := range s.names {
		var size int64
		file, err := root.Open(name)
		if err == nil {
			size, err = io.Copy(hash, io.LimitReader(file, left))
			err, left = errors.Join(err, file.Close()), left-size
		}
		hash.Write(fmt.Appendln(nil, name, size, err))
	}
	return [sha256.Size]byte(hash.Sum(nil))
}
