package behavior3_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/behavior3"
)

type Guard struct{ Noise bool }

func (g *Guard) HearsNoise() bool { return g.Noise }

func (*Guard) Shout(*core.Context) { fmt.Println("Who goes there?") }

func (*Guard) WalkTo(_ *core.Context, place string) core.Status {
	fmt.Println("walks to the", place)
	return core.Success
}

func Example() {
	catalog := load.NewCatalog[*Guard]()
	catalog.Condition("hears noise", (*Guard).HearsNoise)
	catalog.Do("shout", (*Guard).Shout)
	load.ActionWith(catalog, "walk to", load.NewParam[string]("place"), (*Guard).WalkTo)

	loader := load.Loader[*Guard]{Catalog: catalog, Formats: []load.Format[*Guard]{behavior3.Format[*Guard]()}}
	file, err := loader.Load(os.DirFS("testdata"), "guard.b3")
	if err != nil {
		log.Fatal(err)
	}
	brain, err := file.Brain()
	if err != nil {
		log.Fatal(err)
	}
	guard := brain.Spawn(&Guard{})
	for second := range 3 {
		guard.Value().Noise = second == 2
		if _, err := guard.Tick(time.Second); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// walks to the gate
	// walks to the café
	// Who goes there?
}
