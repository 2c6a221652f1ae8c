package reload_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/reload"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type npc struct{}

// desk is a folder in which a designer edits a brain that is being watched.
type desk struct {
	*testing.T
	*reload.Watcher[npc]
	dir string
}

// version returns a file that can be told by the name of its behavior.
func version(name string) string { return "wits: 1\nbehaviors: {" + name + ": idle}\n" }

func including(file string) string { return version("main") + "include: " + file + "\n" }

// newDesk writes files, given as names and texts in turn.
func newDesk(t *testing.T, files ...string) *desk {
	t.Parallel()
	d := &desk{T: t, dir: filepath.Join(t.TempDir(), "brains")}
	for i := 0; i < len(files); i += 2 {
		d.write(files[i], files[i+1])
	}
	return d
}

func (d *desk) watch() *desk { return d.watchDirectory(d.dir) }

func (d *desk) watchDirectory(directory string) *desk {
	var err error
	d.Watcher, err = reload.Watch(load.Loader[npc]{}, directory, "b.yaml")
	require.NoError(d, err)
	d.Cleanup(func() { assert.NoError(d, d.Close()) })
	return d
}

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *desk) write(name, text string) {
	require.NoError(d, os.MkdirAll(filepath.Dir(d.path(name)), 0o777))
	require.NoError(d, os.WriteFile(d.path(name), []byte(text), 0o666))
}

func (d *desk) rename(from, to string) { require.NoError(d, os.Rename(d.path(from), d.path(to))) }

// await polls until the news is as wanted. A busy machine may show the steps on the way.
func (d *desk) await(wanted func(*reload.Change[npc], error) bool) {
	d.Helper()
	for timeout := time.After(time.Minute); ; {
		select {
		case <-d.Ready():
			if wanted(d.Poll()) {
				return
			}
		case <-timeout:
			d.Fatal("the watcher did not notice")
		}
	}
}

// sees waits for the version whose first behavior has the given name.
func (d *desk) sees(name string) {
	d.Helper()
	d.await(func(change *reload.Change[npc], _ error) bool { return change != nil && d.File().Behaviors[0] == name })
}

func (d *desk) complains() (err error) {
	d.Helper()
	d.await(func(_ *reload.Change[npc], news error) bool { err = news; return err != nil })
	return err
}

func (d *desk) staysQuiet() {
	d.Helper()
	select {
	case <-d.Ready():
		change, err := d.Poll()
		d.Fatal("news from nowhere:", change, err)
	case <-time.After(4 * reload.Quiet):
	}
}

func TestEachWayToSaveIsNoticedEachTime(t *testing.T) {
	for way, save := range map[string]func(d *desk, text string){
		"in place": func(d *desk, text string) { d.write("b.yaml", text) },
		"renamed over": func(d *desk, text string) {
			d.write("b.yaml.tmp", text)
			d.rename("b.yaml.tmp", "b.yaml")
		},
		"after a backup": func(d *desk, text string) {
			d.rename("b.yaml", "b.yaml~")
			d.write("b.yaml", text)
		},
		"with its whole folder": func(d *desk, text string) {
			require.NoError(d, os.RemoveAll(d.dir))
			d.write("b.yaml", text)
		},
	} {
		t.Run(way, func(t *testing.T) {
			d := newDesk(t, "b.yaml", version("v0")).watch()
			for _, name := range []string{"v1", "v2", "v3"} {
				save(d, version(name))
				d.sees(name)
			}
		})
	}
}

func TestIncludesAreWatchedAsTheyComeAndGo(t *testing.T) {
	d := newDesk(t, "b.yaml", including("lib/one.yaml"), "lib/one.yaml", version("v0")).watch()
	d.write("lib/one.yaml", version("v1"))
	d.sees("v1")

	d.write("b.yaml", including("new/deep/two.yaml"))
	require.ErrorContains(t, d.complains(), `cannot read "new/deep/two.yaml"`)
	d.write("new/deep/two.yaml", version("v2"))
	d.sees("v2")

	d.write("next/deep/two.yaml", version("v3"))
	d.rename("new", "old")
	d.rename("next", "new")
	d.sees("v3")
	d.write("new/deep/two.yaml", version("v4"))
	d.sees("v4")

	d.write("lib/one.yaml", "no longer included")
	d.staysQuiet()
}

func TestALinkIsFollowed(t *testing.T) {
	d := newDesk(t, "real/a.yaml", version("v0"))
	if err := os.Symlink(filepath.Join("real", "a.yaml"), d.path("b.yaml")); err != nil {
		t.Skip("this system allows no links:", err)
	}
	d.watch().write("real/a.yaml", version("v1"))
	d.sees("v1")
}

// setLink creates or atomically repoints a symbolic link.
func (d *desk) setLink(name, target string) {
	if err := os.Symlink(filepath.FromSlash(target), d.path("link.tmp")); err != nil {
		d.Skip("symbolic links are not supported:", err)
	}
	d.rename("link.tmp", name)
}

func TestWatchingContinuesWhenThePathResolvesElsewhere(t *testing.T) {
	// Each step makes game/data/ai/b.yaml resolve to the file in release/data/ai.
	for name, install := range map[string]func(d *desk, release string){
		"ancestor replaced": func(d *desk, release string) {
			d.rename("game", release+".old")
			d.rename(release, "game")
		},
		"parent replaced": func(d *desk, release string) {
			d.rename("game/data", release+".old")
			d.rename(release+"/data", "game/data")
		},
		"ancestor deleted and recreated later": func(d *desk, release string) {
			require.NoError(d, os.RemoveAll(d.path("game")))
			if d.Watcher != nil {
				require.Error(d, d.complains())
			}
			d.rename(release, "game")
		},
		"link to an ancestor": func(d *desk, release string) {
			d.removeUnlessWatching("game")
			d.setLink("game", release)
		},
		"link to the directory": func(d *desk, release string) {
			d.removeUnlessWatching("game/data/ai")
			d.setLink("game/data/ai", "../../"+release+"/data/ai")
		},
		"link to a link to the directory": func(d *desk, release string) {
			d.setLink("current", release)
			if d.Watcher == nil {
				d.removeUnlessWatching("game/data/ai")
				d.setLink("game/data/ai", "../../current/data/ai")
			}
		},
		"link to the file": func(d *desk, release string) {
			d.rename(release, "game/data/ai/"+release)
			d.setLink("game/data/ai/b.yaml", release+"/data/ai/b.yaml")
		},
		"link on the path to the file": func(d *desk, release string) {
			d.rename(release, "game/data/ai/"+release)
			d.setLink("game/data/ai/current", release)
			if d.Watcher == nil {
				d.setLink("game/data/ai/b.yaml", "current/data/ai/b.yaml")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, "game/data/ai/b.yaml", version("unused"))
			for _, release := range []string{"v0", "v1", "v2"} {
				d.write(release+"/data/ai/b.yaml", version(release))
				install(d, release)
				if d.Watcher == nil {
					d.watchDirectory(d.path("game/data/ai"))
				} else {
					d.sees(release)
				}
				d.write("game/data/ai/b.yaml", version(release+"edited"))
				d.sees(release + "edited")
			}
		})
	}
}

// removeUnlessWatching removes the initial directory, so that a link can replace it.
func (d *desk) removeUnlessWatching(name string) {
	if d.Watcher == nil {
		require.NoError(d, os.RemoveAll(d.path(name)))
	}
}

// A write through a hard link in another directory raises no notification in the
// watched one, like a write from another host to a network file system.
func TestAWriteWithoutANotificationIsDetected(t *testing.T) {
	d := newDesk(t, "b.yaml", version("v0"), "other/file", "")
	require.NoError(t, os.Link(d.path("b.yaml"), d.path("other/b.yaml")))
	d.watch().staysQuiet()
	d.write("other/b.yaml", version("edited"))
	d.sees("edited")
}

func TestABrokenFileIsReportedOnceAndTheLastGoodBrainStays(t *testing.T) {
	d := newDesk(t, "b.yaml", version("v0")).watch()
	good := d.Brain()
	for text, want := range map[string]string{"wits: 1\nbehaviors: {v1: id": "b.yaml:", "wits: 1\n": "no main behavior"} {
		d.write("b.yaml", text)
		d.await(func(change *reload.Change[npc], err error) bool {
			require.Nil(t, change)
			return strings.Contains(err.Error(), want)
		})
		d.staysQuiet()
		assert.Same(t, good, d.Brain())
	}
	require.NoError(t, os.Remove(d.path("b.yaml")))
	require.ErrorContains(t, d.complains(), "cannot read")
	d.write("b.yaml", version("v0"))
	d.sees("v0")
}

func TestOnlyPollChangesTheBrainAndItSkipsWhatWasMissed(t *testing.T) {
	d := newDesk(t, "b.yaml", version("v0")).watch()
	first, crowd := d.Brain(), agent.NewCrowd[npc]()
	member := crowd.Spawn(first, npc{})
	for _, text := range []string{version("v1"), version("v2"), "broken"} {
		d.write("b.yaml.tmp", text)
		d.rename("b.yaml.tmp", "b.yaml")
		<-d.Ready()
		require.NoError(t, crowd.Tick(time.Second))
	}
	require.Same(t, first, d.Brain())

	change, err := d.Poll()
	require.NoError(t, err)
	assert.Equal(t, "v2", d.File().Main)
	_, err = crowd.Reload(change.From, change.To)
	require.NoError(t, err)
	assert.Same(t, d.Brain(), member.Brain())
	require.ErrorAs(t, d.complains(), new(*load.Errors))
}

func TestAnEditedConstantReachesARunningAgent(t *testing.T) {
	const brain = "{wits: 1, constants: {k: %d}, behaviors: {main: {while: k < 2, do: idle}}}"
	d := newDesk(t, "b.yaml", fmt.Sprintf(brain, 1)).watch()
	a := d.Brain().Spawn(npc{})
	before, _ := a.Tick(time.Second)
	d.write("b.yaml", fmt.Sprintf(brain, 2))
	d.sees("main")
	a, changes, err := a.Reload(d.Brain())
	require.NoError(t, err)
	assert.Zero(t, changes)
	after, _ := a.Tick(time.Second)
	assert.Equal(t, []core.Status{core.Running, core.Failure}, []core.Status{before, after})
}

func TestABurstOfWritesGivesOneChangeOfTheWholeFile(t *testing.T) {
	d := newDesk(t, "b.yaml", version("v0")).watch()
	file, err := os.Create(d.path("b.yaml"))
	require.NoError(t, err)
	began, text := time.Now(), "wits: 1\nbehaviors:\n"
	for i := range 20 {
		_, err = fmt.Fprintf(file, "%s  b%d: idle\n", text, i)
		require.NoError(t, err)
		text = ""
		time.Sleep(time.Millisecond)
	}
	require.NoError(t, file.Close())
	if time.Since(began) >= reload.Quiet {
		t.Skip("the machine is too busy to write in a burst")
	}
	<-d.Ready()
	_, err = d.Poll()
	require.NoError(t, err)
	assert.Len(t, d.File().Behaviors, 20)
	d.staysQuiet()
}

func TestOtherFilesAndTouchingAreNoNews(t *testing.T) {
	d := newDesk(t, "b.yaml", version("v0")).watch()
	require.NoError(t, os.Chtimes(d.path("b.yaml"), time.Now(), time.Now()))
	d.write("game.log", "noise")
	d.staysQuiet()
}

func TestWatchingFailsWithoutAGoodFile(t *testing.T) {
	d := newDesk(t, "b.yaml", "broken")
	for _, place := range [][2]string{{d.dir, "b.yaml"}, {d.dir, "none.yaml"}, {d.dir, "../brains/b.yaml"}, {d.path("none"), "b.yaml"}} {
		_, err := reload.Watch(load.Loader[npc]{}, place[0], place[1])
		assert.Error(t, err, "%v", place)
	}
}

func TestClosingTwiceWithAChangeUnderWay(t *testing.T) {
	d := newDesk(t, "b.yaml", version("v0")).watch()
	d.write("b.yaml", version("v1"))
	require.NoError(t, d.Close())
	assert.Equal(t, "v0", d.File().Main)
}
