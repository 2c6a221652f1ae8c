package load_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/blackboard"
)

// The files in testdata/v1 are what users stored. They must never be edited.
var samples = os.DirFS("testdata/v1")

func TestGuard(t *testing.T) {
	f, err := catalog().Load(samples, "guard.yaml")
	guard := spawn(t, f, err)
	assert.Equal(t, []string{"guard", "patrol", "fight"}, f.Behaviors)
	assert.Equal(t, "pick waypoint, walk, R, walk, R, shout, chase 4, R", play(t, guard, ". . alarm ."))
	guard.Value().enemy = 1
	assert.Equal(t, "attack, R", play(t, guard, "."))
	play(t, guard, ". . . . . . .")
	assert.Equal(t, "pick waypoint, walk, R", play(t, guard, "."))
}

func TestHurtAgentOnThePackTakesIt(t *testing.T) {
	f, err := catalog().Load(samples, "survivor.yaml")
	a := spawn(t, f, err)
	*a.Value() = npc{health: 1, pack: 0}
	assert.Equal(t, "walk, R", play(t, a, "."), "0/0 must not win")
	*a.Value() = npc{health: 0.99, pack: 0, enemies: []Person{1}}
	assert.Equal(t, "go to pack, use it, R", play(t, a, "."))
	a.Value().enemies = []Person{12, 3, 8}
	assert.Equal(t, "engage 3, R", play(t, a, "."))
}

func TestShopWorker(t *testing.T) {
	f, err := catalog().Load(samples, "shop.yaml")
	worker := spawn(t, f, err)
	require.NoError(t, blackboard.NewKey[int]("vegetables").Set(worker, 1))
	assert.Equal(t, "go to board, R, R, go to counter, R, engage 7, R, R", play(t, worker, ". . . . ."))
	served, err := blackboard.NewKey[int]("served").Get(worker)
	require.NoError(t, err)
	assert.Equal(t, 1, served)
}

func TestTheManualQuotesTheSamples(t *testing.T) {
	read := func(fsys fs.FS, name string) string {
		data, err := fs.ReadFile(fsys, name)
		require.NoError(t, err)
		return strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	var all string
	for _, name := range sampleNames(t) {
		all += read(samples, name)
	}
	blocks := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(read(os.DirFS("../docs"), "files.md"), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		assert.Contains(t, all, block[1])
	}
}
