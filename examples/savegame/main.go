// Savegame saves a crowd in the middle of what it is doing, and has another
// process carry on from there.
//
//	go run ./examples/savegame               both halves, each in a process of its own
//	go run ./examples/savegame -save FILE    the first five seconds
//	go run ./examples/savegame -resume FILE  the next five
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/agent/snapshot"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/hfsm"
)

// Baker is the game's own state of an agent.
type Baker struct {
	Name   string
	Loaves int
}

func say(line string) func(*Baker, *core.Context) {
	return func(b *Baker, c *core.Context) { fmt.Printf("%3v %s %s\n", c.Now(), b.Name, line) }
}

// knead keeps its progress in a slot, which is saved with the agent.
func knead(_ *Baker, c *core.Context, effort *int) core.Status {
	*effort += 1 + c.Rand().IntN(3)
	return core.Until(*effort >= 5)
}

func takeOut(b *Baker, c *core.Context) {
	b.Loaves++
	say(fmt.Sprint("takes out loaf ", b.Loaves))(b, c)
}

var brains = snapshot.Brains[*Baker]{"baker": agent.MustCompile(hfsm.New(
	hfsm.State("baking", bt.Sequence(
		bt.Stateful("knead", knead),
		bt.Do("load oven", say("loads the oven")),
		bt.Wait[*Baker](2*time.Second),
		bt.Do("take out", takeOut),
	)).Enter(say("starts a loaf")).OnSuccess("resting"),
	hfsm.State[*Baker]("resting").After(time.Second, "baking"),
))}

// bakers has each *Baker saved as the struct that it points to. A game that
// saves its entities elsewhere would return their IDs.
var bakers = snapshot.Refer(
	func(b *Baker) Baker { return *b },
	func(b Baker) (*Baker, error) { return &b, nil },
)

func open() *agent.Crowd[*Baker] {
	bakery := agent.NewCrowd[*Baker]()
	for _, name := range []string{"the master", "the apprentice"} {
		bakery.Spawn(brains["baker"], &Baker{Name: name})
	}
	return bakery
}

func play(bakery *agent.Crowd[*Baker]) error {
	for range 5 {
		if err := bakery.Tick(time.Second); err != nil {
			return err
		}
	}
	return nil
}

func save(path string) error {
	bakery := open()
	if err := play(bakery); err != nil {
		return err
	}
	data, err := snapshot.SaveCrowd(bakery, brains, bakers)
	if err != nil {
		return err
	}
	fmt.Println("--- saved at", bakery.Now())
	return snapshot.WriteFile(path, data)
}

func resume(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	bakery, changes, err := snapshot.RestoreCrowd(data, brains, bakers)
	if err != nil {
		return err
	}
	fmt.Printf("--- resumed at %v, with %d nodes restarted\n", bakery.Now(), len(changes.Restarted))
	return play(bakery)
}

// both runs this program twice.
func both() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "savegame")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for _, half := range []string{"-save", "-resume"} {
		process := exec.Command(self, half, filepath.Join(dir, "bakery.wits"))
		process.Stdout, process.Stderr = os.Stdout, os.Stderr
		if err := process.Run(); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	saveTo := flag.String("save", "", "play five seconds, and save to this `file`")
	resumeFrom := flag.String("resume", "", "restore this `file`, and play five seconds")
	flag.Parse()
	var err error
	switch {
	case *saveTo != "":
		err = save(*saveTo)
	case *resumeFrom != "":
		err = resume(*resumeFrom)
	default:
		err = both()
	}
	if err != nil {
		log.Fatal(err)
	}
}
