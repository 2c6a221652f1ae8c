package lua_test

import (
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/lua"
)

func ExampleFormat() {
	files := fstest.MapFS{
		"guard.yaml": {Data: []byte("{wits: 1, include: guard.lua, behaviors: {guard: count to three}}")},
		"guard.lua": {Data: []byte(`
			function action.count_to_three()
			  state.n = (state.n or 0) + 1
			  return state.n < 3 and RUNNING or SUCCESS
			end`)},
	}
	loader := load.Loader[*guard]{Formats: []load.Format[*guard]{lua.Format[*guard]()}}
	file, err := loader.Load(files, "guard.yaml")
	if err != nil {
		log.Fatal(err)
	}
	brain, _ := file.Brain()
	a := brain.Spawn(&guard{})
	for range 3 {
		status, _ := a.Tick(time.Second)
		fmt.Println(status)
	}
	// Output:
	// running
	// running
	// success
}
