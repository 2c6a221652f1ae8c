package snapshot_test

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent/snapshot"
)

func listFiles(t *testing.T, directory string) (names []string) {
	entries, err := os.ReadDir(directory)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// temporaryPrefix is followed by an index in the names of the temporary files for "save".
var temporaryPrefix = fmt.Sprintf(".saving-%08x-", crc32.ChecksumIEEE([]byte("save")))

func TestWriteFileRemovesTheTemporaryFilesOfKilledSaves(t *testing.T) {
	directory := t.TempDir()
	for _, name := range []string{temporaryPrefix + "0", temporaryPrefix + "1", ".saving-notes"} {
		path := filepath.Join(directory, name)
		require.NoError(t, os.WriteFile(path, []byte("partial"), 0o600))
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-2*time.Hour)))
	}
	require.NoError(t, snapshot.WriteFile(filepath.Join(directory, "save"), nil))
	require.Equal(t, []string{".saving-notes", "save"}, listFiles(t, directory))
}

func TestWriteFileAllocationsDoNotDependOnTheDirectorySize(t *testing.T) {
	directory := t.TempDir()
	countAllocations := func() float64 {
		return testing.AllocsPerRun(3, func() { require.NoError(t, snapshot.WriteFile(filepath.Join(directory, "save"), nil)) })
	}
	expected := countAllocations()
	for i := range 300 {
		require.NoError(t, os.WriteFile(filepath.Join(directory, strconv.Itoa(i)), nil, 0o600))
	}
	require.InDelta(t, expected, countAllocations(), 50)
}

func TestConcurrentSavesInOneDirectorySucceed(t *testing.T) {
	directory := t.TempDir()
	var writers sync.WaitGroup
	for i := range 4 {
		writers.Go(func() {
			path := filepath.Join(directory, strconv.Itoa(i))
			for version := range byte(25) {
				writeErr := snapshot.WriteFile(path, []byte{version})
				if data, err := os.ReadFile(path); assert.NoError(t, errors.Join(writeErr, err)) {
					assert.Equal(t, []byte{version}, data)
				}
			}
		})
	}
	writers.Wait()
	require.Equal(t, []string{"0", "1", "2", "3"}, listFiles(t, directory))
}
