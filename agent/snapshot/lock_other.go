//go:build !unix || aix || solaris

package snapshot

import (
	"os"
	"time"
)

// orphanAge is the time since its last write after which a temporary file is an
// orphan, on systems without flock.
const orphanAge = time.Hour

// lockNewFile takes no lock: the age of a new file protects it.
func lockNewFile(*os.File) bool { return true }

// lockOrphan reports whether a temporary file is older than orphanAge.
func lockOrphan(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && time.Since(info.ModTime()) > orphanAge
}

// releaseFile closes file and then calls finish, which renames or removes it.
// Windows does neither to an open file.
func releaseFile(file *os.File, finish func(closeErr error) error) error {
	return finish(file.Close())
}
