package lint_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/wits-go/wits/load"
)

// Each load calls Check.
func Example() {
	files := fstest.MapFS{"guard.yaml": {Data: []byte("wits: 1\nbehaviors:\n  main: [idle, wait: 1s]")}}
	file, err := load.Loader[struct{}]{}.Load(files, "guard.yaml")
	if err != nil {
		log.Fatal(err)
	}
	for _, warning := range file.Warnings {
		fmt.Println(warning.Source, warning.Message)
	}
	// Output: guard.yaml:3:16 this step never runs: the "idle" before it never finishes
}
