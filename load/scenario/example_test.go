package scenario_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/scenario"
)

func ExamplePlay() {
	files := fstest.MapFS{
		"guard.yaml": {Data: []byte("{wits: 1, behaviors: {guard: {while: in range, do: attack}}}")},
		"test.yaml":  {Data: []byte("{actions: {attack: R}, conditions: {in range: SF}, steps: [tick: 1s, tick: 1s]}")},
	}
	s, err := scenario.Read(files, "test.yaml")
	if err != nil {
		log.Fatal(err)
	}
	lines, err := scenario.Play(s, load.Loader[struct{}]{}, files, "guard.yaml")
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range lines {
		fmt.Println(line.Does, line.Status, line.Calls)
	}
	// Output:
	// start running []
	// tick 1s running [in range:S attack:R]
	// tick 1s failure [in range:F attack:halt]
}
