// Reload changes a brain while its agent runs. The program plays the designer too: it
// saves a misspelling, and then a good edit, in a copy of guard.yaml.
package main

import (
	_ "embed"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/reload"
)

//go:embed guard.yaml
var original string

// edits has what the designer saves before some of the frames.
var edits = map[int]string{
	2: strings.Replace(original, "rest", "sign", 1),
	3: strings.Replace(original, "rest", "sing", 1),
}

// Guard is the game's own value.
type Guard struct{ position int }

func (g *Guard) walk(_ *core.Context, to int) core.Status {
	g.position++
	fmt.Println("the guard walks to", g.position)
	return core.Until(g.position >= to)
}

func catalog() *load.Catalog[*Guard] {
	c := load.NewCatalog[*Guard]()
	load.ActionWith(c, "walk", load.NewParam[int]("to"), (*Guard).walk)
	c.Do("rest", func(*Guard, *core.Context) { fmt.Println("the guard rests") })
	c.Do("sing", func(*Guard, *core.Context) { fmt.Println("the guard sings") })
	return c
}

func main() {
	dir, err := os.MkdirTemp("", "brains")
	if err == nil {
		err = errors.Join(run(dir), os.RemoveAll(dir))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(dir string) error {
	if err := save(dir, original); err != nil {
		return err
	}
	watcher, err := reload.Watch(load.Loader[*Guard]{Catalog: catalog()}, dir, "guard.yaml")
	if err != nil {
		return err
	}
	crowd := agent.NewCrowd[*Guard]()
	crowd.Spawn(watcher.Brain(), &Guard{})

	for i := 0; i < 4 && err == nil; i++ {
		if edit, ok := edits[i]; ok {
			if err = save(dir, edit); err != nil {
				break
			}
			<-watcher.Ready() // A game would not wait; this keeps the story in order.
		}
		err = frame(watcher, crowd)
	}
	return errors.Join(err, watcher.Close())
}

func frame(watcher *reload.Watcher[*Guard], crowd *agent.Crowd[*Guard]) error {
	switch change, err := watcher.Poll(); {
	case err != nil:
		fmt.Println(err) // The last good brain runs on.
	case change != nil:
		changes, err := crowd.Reload(change.From, change.To)
		if err != nil {
			return err
		}
		fmt.Println("reloaded; restarted:", changes.Restarted)
	}
	return crowd.Tick(time.Second)
}

// save writes a new file and renames it over the old one, as many editors do.
func save(dir, text string) error {
	draft := filepath.Join(dir, "draft")
	return errors.Join(os.WriteFile(draft, []byte(text), 0o666), os.Rename(draft, filepath.Join(dir, "guard.yaml")))
}
