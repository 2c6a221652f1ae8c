package snapshot_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/randombrain"
	"github.com/wits-go/wits/internal/testutil/script"
)

// The fuzzers put the checksum right, or nothing would get past it.

func FuzzRestore(f *testing.F) {
	brains := []*agent.Brain[log]{agent.MustCompile(allSlots())}
	for _, data := range goldenFiles(f, "*/agent*.cbor") {
		f.Add(data, uint8(0))
	}
	for seed := range uint64(12) {
		a := spawn(randombrain.Variant{}.Make(seed, 3))
		mustPlay(f, a, "t0te1t")
		for _, brain := range []*agent.Brain[log]{a.Brain(), agent.MustCompile(randombrain.Variant{Edit: 1}.Make(seed, 3))} {
			f.Add(save(f, a), uint8(len(brains)))
			brains = append(brains, brain)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, brain uint8) {
		requireSafe(t, brains[int(brain)%len(brains)].Spawn(new(script.Log)), reseal(data))
	})
}

func FuzzRestoreCrowd(f *testing.F) {
	for _, data := range goldenFiles(f, "*/crowd.cbor") {
		f.Add(data)
	}
	w := newTown(f)
	f.Fuzz(func(t *testing.T, data []byte) { requireSafeCrowd(t, w, reseal(data)) })
}

func TestForgedGoldenFilesCauseNoPanic(t *testing.T) {
	var chance core.Rand
	brain, w := agent.MustCompile(allSlots()), newTown(t)
	for _, data := range goldenFiles(t, current+"/agent*.cbor") {
		for range 300 {
			requireSafe(t, brain.Spawn(new(script.Log)), forge(data, 900, &chance))
		}
	}
	for _, data := range goldenFiles(t, current+"/crowd.cbor") {
		for range 1000 {
			requireSafeCrowd(t, w, forge(data, 500, &chance))
		}
	}
}

// requireSafeCrowd restores any data with the brains of w and a new team.
func requireSafeCrowd(t *testing.T, w town, data []byte) {
	w.team = newTeam(t)
	w.options = append(slices.Clip(w.options), snapshot.Team("store", w.team))
	w.log.Take()
	before := save(t, w.team)
	crowd, _, err := snapshot.RestoreCrowd(data, w.brains, w.options...)
	if crowd == nil {
		require.True(t, refused(err), "%v", err)
		require.Equal(t, before, save(t, w.team))
		return
	}
	var panicked *agent.PanicError
	for range 6 {
		require.NotErrorAs(t, crowd.Tick(time.Second), &panicked)
	}
	for member := range crowd.All() {
		require.NotErrorAs(t, crowd.Remove(member.ID()), &panicked)
	}
}
