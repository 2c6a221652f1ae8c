package snapshot_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/hfsm"
	"github.com/wits-go/wits/internal/testutil/script"
)

// The files in testdata/format1 are agents of the unedited brains below after two
// ticks of a second. They must never be edited.
func TestFormat1ContinuesOnlyWhatIsCertain(t *testing.T) {
	await, _ := newAwait()
	charge, wait, deliver := newAction("charge"), newWait(3), newAction("deliver")
	idle, late := hfsm.State[log]("idle"), logged("late")
	for name, c := range map[string]struct {
		file                      string
		root                      behavior
		restarted, dropped, ticks []string
	}{
		"unedited await": {file: "await", root: await, ticks: list("ask")},
		"unedited tree":  {file: "delivery", root: bt.Sequence(newWait(0), charge, wait, deliver), ticks: list("", "deliver")},
		"unedited machine": {
			file: "timeouts", root: hfsm.New(idle.After(3*time.Second).Do(script.Hook("bored")).After(time.Hour, "late"), late), ticks: list("bored"),
		},
		"a finished wait is deleted": {file: "delivery", root: bt.Sequence(charge, wait, deliver), ticks: list("", "deliver")},
		"a wait is inserted beside the running one": {
			file: "delivery", root: bt.Sequence(newWait(0), charge, newWait(9), wait, deliver),
			restarted: list("sequence"), dropped: list("wait#2"), ticks: list("charge"),
		},
		"a timeout is deleted": {
			file: "timeouts", root: hfsm.New(idle.After(time.Hour, "late"), late),
			dropped: list("idle: timeout", "idle: timeout#2"), ticks: list("", "", ""),
		},
	} {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join("testdata", "format1", c.file+".cbor"))
			require.NoError(t, err)
			run := script.Spawn(t, c.root)
			changes, err := snapshot.Restore(run.Agent, data)
			require.NoError(t, err)
			require.Equal(t, c.restarted, changes.Restarted)
			require.Equal(t, c.dropped, changes.Dropped)
			run.Expect(c.ticks...)
		})
	}
}
