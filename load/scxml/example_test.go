package scxml_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/scxml"
)

type Door struct{ Awake bool }

func (d *Door) KeeperAwake() bool { return d.Awake }

func (*Door) Say(_ *core.Context, words string) core.Status {
	fmt.Println(words)
	return core.Success
}

func Example() {
	catalog := load.NewCatalog[*Door]()
	catalog.Condition("keeper awake", (*Door).KeeperAwake)
	load.ActionWith(catalog, "say", load.NewParam[string]("words"), (*Door).Say)

	loader := load.Loader[*Door]{Catalog: catalog, Formats: []load.Format[*Door]{scxml.Format[*Door]()}}
	file, err := loader.Load(os.DirFS("testdata"), "door.scxml")
	if err != nil {
		log.Fatal(err)
	}
	brain, err := file.Brain()
	if err != nil {
		log.Fatal(err)
	}
	door, knock := brain.Spawn(&Door{Awake: true}), core.NewEvent("knock")
	if err := errors.Join(door.Send(knock), door.Send(knock)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(door.States())
	if _, err := door.Tick(2 * time.Second); err != nil {
		log.Fatal(err)
	}
	fmt.Println(door.States())
	// Output:
	// Entrée libre
	// [open]
	// [shut]
}
