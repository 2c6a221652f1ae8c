package snapshot

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile replaces a file atomically: after any error or crash, the file has either its old
// content or the new. It also suits the host application's own save files. A new file is private
// to its owner, and an existing one keeps its permissions. Read it with [os.ReadFile]. A
// directory, a device or a pipe is rejected.
//
// It also removes the temporary file that a killed save of path has left. Any number of goroutines
// and processes can save concurrently.
func WriteFile(path string, data []byte) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("saving %s: it is not a regular file", path)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := replaceFile(path, data, old); err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	// Syncing the directory makes the rename durable, on the systems that support it.
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
	return nil
}

// replaceFile writes a temporary file and renames it to path. old is the file that it replaces, or nil.
func replaceFile(path string, data []byte, old fs.FileInfo) error {
	temp, err := createTemporary(path)
	if err != nil {
		return err
	}
	if old != nil {
		_ = temp.Chmod(old.Mode().Perm()) // not every system has permissions
	}
	_, err = temp.Write(data)
	err = errors.Join(err, temp.Sync())
	return releaseFile(temp, func(closeErr error) error {
		if err = errors.Join(err, closeErr); err == nil {
			err = os.Rename(temp.Name(), path)
		}
		if err != nil {
			return errors.Join(err, os.Remove(temp.Name()))
		}
		return nil
	})
}

// createTemporary creates and locks a temporary file for path. Its name is derived
// from path and the lowest index that no running save uses, so the next save finds
// an orphan without listing the directory.
func createTemporary(path string) (*os.File, error) {
	directory, base := filepath.Split(path)
	formatName := func(index int) string {
		return fmt.Sprintf("%s.saving-%08x-%d", directory, crc32.ChecksumIEEE([]byte(base)), index)
	}
	for index := 0; ; index++ {
		removeOrphan(formatName(index))
		file, err := os.OpenFile(formatName(index), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		switch {
		case errors.Is(err, fs.ErrExist):
		case err != nil:
			return nil, err
		case lockNewFile(file):
			for next := index + 1; removeOrphan(formatName(next)); { // of concurrent saves that were killed
				next++
			}
			return file, nil
		default:
			_ = file.Close()
		}
	}
}

// removeOrphan removes a temporary file unless a save is using it, and reports
// whether it existed. It ignores errors, which must not prevent the save.
func removeOrphan(name string) (existed bool) {
	info, err := os.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return err == nil
	}
	if file, err := os.Open(name); err == nil {
		isOrphan := lockOrphan(file)
		_ = releaseFile(file, func(error) error {
			if !isOrphan {
				return nil
			}
			return os.Remove(name)
		})
	}
	return true
}
