//go:build linux || darwin

package snapshot_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent/snapshot"
)

func TestWriteFileDoesNotReplaceAPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, syscall.Mkfifo(path, 0o600))
	require.EqualError(t, snapshot.WriteFile(path, nil), "saving "+path+": it is not a regular file")
	info, err := os.Stat(path)
	require.NoError(t, err)
	require.Equal(t, os.ModeNamedPipe, info.Mode().Type())
}

func TestWriteFileKeepsTheTemporaryFileOfARunningSave(t *testing.T) {
	directory := t.TempDir()
	running, err := os.Create(filepath.Join(directory, temporaryPrefix+"0"))
	require.NoError(t, err)
	require.NoError(t, syscall.Flock(int(running.Fd()), syscall.LOCK_EX))
	require.NoError(t, snapshot.WriteFile(filepath.Join(directory, "save"), nil))
	require.Equal(t, []string{temporaryPrefix + "0", "save"}, listFiles(t, directory))
	require.NoError(t, running.Close())
}

func TestConcurrentSavesOfOnePathAreAtomic(t *testing.T) {
	const size = 4096
	path := filepath.Join(t.TempDir(), "save")
	var writers sync.WaitGroup
	for i := range byte(8) {
		writers.Go(func() {
			for range 25 {
				writeErr := snapshot.WriteFile(path, bytes.Repeat([]byte{i}, size))
				data, err := os.ReadFile(path)
				if assert.NoError(t, errors.Join(writeErr, err)) && assert.Len(t, data, size) {
					assert.Equal(t, size, bytes.Count(data, data[:1]))
				}
			}
		})
	}
	writers.Wait()
	require.Equal(t, []string{"save"}, listFiles(t, filepath.Dir(path)))
}
