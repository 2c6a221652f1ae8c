//go:build unix && !aix && !solaris

package snapshot

import (
	"errors"
	"os"
	"syscall"
)

// The names of temporary files are reused, so only the holder of a file's lock
// may rename or remove it. The lock ends when the file is closed or the process ends.

// lockNewFile locks a file that the caller has created. It returns false if a
// concurrent save has locked it first, and removes it as an orphan. On a file
// system without locks it returns true, and lockOrphan false.
func lockNewFile(file *os.File) bool {
	return !errors.Is(tryLock(file), syscall.EWOULDBLOCK) && !isUnlinked(file)
}

// lockOrphan locks a temporary file, and reports whether no save is using it.
func lockOrphan(file *os.File) bool { return tryLock(file) == nil && !isUnlinked(file) }

// releaseFile calls finish, which renames or removes file, and then closes file.
func releaseFile(file *os.File, finish func(closeErr error) error) error {
	return errors.Join(finish(nil), file.Close())
}

func tryLock(file *os.File) error {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
}

// isUnlinked reports whether file's name has been removed or refers to another file.
func isUnlinked(file *os.File) bool {
	named, err := os.Lstat(file.Name())
	if err != nil {
		return errors.Is(err, os.ErrNotExist)
	}
	opened, err := file.Stat()
	return err == nil && !os.SameFile(named, opened)
}
