package reload_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/reload"
)

func ExampleWatch() {
	dir, _ := os.MkdirTemp("", "brains")
	defer os.RemoveAll(dir) //nolint:errcheck // it is temporary
	save := func(state string) {
		text := "{wits: 1, behaviors: {guard: {machine: {" + state + ": idle}}}}"
		_ = os.WriteFile(filepath.Join(dir, "new.yaml"), []byte(text), 0o666)
		_ = os.Rename(filepath.Join(dir, "new.yaml"), filepath.Join(dir, "guard.yaml"))
	}
	save("calm")
	watcher, err := reload.Watch(load.Loader[npc]{}, dir, "guard.yaml")
	if err != nil {
		log.Print(err)
		return
	}
	defer watcher.Close() //nolint:errcheck // the program ends
	guard := watcher.Brain().Spawn(npc{})
	fmt.Println(guard.Start(), guard.States())

	save("alert")
	<-watcher.Ready()
	if change, _ := watcher.Poll(); change != nil {
		guard, _, err = guard.Reload(change.To)
	}
	fmt.Println(err, guard.States())
	// Output:
	// <nil> [calm]
	// <nil> [alert]
}
