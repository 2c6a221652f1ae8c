// Lua runs a miner whose score and actions are in a script. One of them loops
// without end, and is cut off while the game goes on.
package main

import (
	"embed"
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/lua"
)

//go:embed miner.yaml miner.lua
var files embed.FS

// Miner is the game's own value.
type Miner struct{ stamina float64 }

func (m *Miner) swing(_ *core.Context, effort float64) core.Status {
	m.stamina -= effort
	return core.Success
}

func (m *Miner) say(c *core.Context, words string) core.Status {
	fmt.Printf("%v %s\n", c.Now(), words)
	return core.Success
}

func main() {
	catalog := load.NewCatalog[*Miner]()
	load.Sense(catalog, "stamina", func(m *Miner) float64 { return m.stamina })
	load.ActionWith(catalog, "swing", load.NewParam[float64]("effort"), (*Miner).swing)
	load.ActionWith(catalog, "say", load.NewParam[string]("words"), (*Miner).say)
	catalog.Do("sleep", func(m *Miner, _ *core.Context) { m.stamina = 1 })

	loader := load.Loader[*Miner]{Catalog: catalog, Formats: []load.Format[*Miner]{lua.Format[*Miner]()}}
	file, err := loader.Load(files, "miner.yaml")
	if err != nil {
		log.Fatal(err)
	}
	brain, err := file.Brain()
	if err != nil {
		log.Fatal(err)
	}
	miner := brain.Spawn(&Miner{stamina: 1})
	for range 8 {
		if _, err := miner.Tick(time.Second); err != nil {
			fmt.Println(err)
		}
	}
}
