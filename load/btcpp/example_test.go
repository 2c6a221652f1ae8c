package btcpp_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/btcpp"
)

type Guard struct{ Noise bool }

func (g *Guard) HearsNoise() bool { return g.Noise }

func (*Guard) WalkTo(_ *core.Context, place string) core.Status {
	fmt.Println("walks to the", place)
	return core.Success
}

func (*Guard) Shout(_ *core.Context, words string) core.Status {
	fmt.Println(words)
	return core.Success
}

func Example() {
	catalog := load.NewCatalog[*Guard]()
	catalog.Condition("hears noise", (*Guard).HearsNoise)
	load.ActionWith(catalog, "walk to", load.NewParam[string]("place"), (*Guard).WalkTo)
	load.ActionWith(catalog, "shout", load.NewParam[string]("words"), (*Guard).Shout)

	loader := load.Loader[*Guard]{Catalog: catalog, Formats: []load.Format[*Guard]{btcpp.Format[*Guard]()}}
	file, err := loader.Load(os.DirFS("testdata"), "guard.xml")
	if err != nil {
		log.Fatal(err)
	}
	brain, err := file.Brain()
	if err != nil {
		log.Fatal(err)
	}
	guard := brain.Spawn(&Guard{})
	for second := range 4 {
		guard.Value().Noise = second == 3
		if _, err := guard.Tick(time.Second); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// walks to the gate
	// walks to the tower
	// Who goes there?
}

func ExampleWritePalette() {
	catalog := load.NewCatalog[*Guard]()
	catalog.Condition("hears noise", (*Guard).HearsNoise)
	place := load.NewParam[string]("place").Default("gate").Help("Where to go.")
	load.ActionWith(catalog, "walk to", place, (*Guard).WalkTo).Says("Walk to the {place}")

	if err := btcpp.WritePalette(os.Stdout, catalog); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <root BTCPP_format="4">
	//   <TreeNodesModel>
	//     <Condition ID="HearsNoise"></Condition>
	//     <Action ID="WalkTo">
	//       <input_port name="place" type="std::string" default="gate">Where to go.</input_port>
	//       <MetadataFields>
	//         <Metadata description="Walk to the {place}"></Metadata>
	//       </MetadataFields>
	//     </Action>
	//   </TreeNodesModel>
	// </root>
}
