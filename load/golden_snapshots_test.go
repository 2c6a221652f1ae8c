package load_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/behavior3"
	"github.com/wits-go/wits/load/btcpp"
	"github.com/wits-go/wits/load/lua"
)

// Each FILE.3.cbor is a format 1 snapshot of an agent of FILE after 3 ticks, and
// FILE.3.txt is what that agent logged in the next 12. None may be edited.
func TestGoldenSnapshotsContinueAsRecorded(t *testing.T) {
	const directory = "testdata/snapshots/1"
	loader := load.Loader[*npc]{
		Catalog: catalog(),
		Formats: []load.Format[*npc]{btcpp.Format[*npc](), behavior3.Format[*npc](), lua.Format[*npc]()},
	}
	for _, name := range []string{"subtrees.xml", "siblings.b3", "leaves.yaml"} {
		t.Run(name, func(t *testing.T) {
			file, err := loader.Load(os.DirFS(directory), name)
			restored := spawn(t, file, err)
			data, err := os.ReadFile(filepath.Join(directory, name+".3.cbor"))
			require.NoError(t, err)
			expected, err := os.ReadFile(filepath.Join(directory, name+".3.txt"))
			require.NoError(t, err)

			changes, err := snapshot.Restore(restored, data)
			require.NoError(t, err)
			require.Zero(t, changes)
			require.Equal(t, string(expected), play(t, restored, ". . . . . . . . . . . .")+"\n")
		})
	}
}
