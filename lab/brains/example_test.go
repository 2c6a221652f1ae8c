package brains_test

import (
	"fmt"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/lab/brains"
)

// A built-in brain is an ordinary definition, so it describes itself like any other.
func ExampleHybrid() {
	for node := range agent.MustCompile(brains.Hybrid()).Graph().All() {
		if node.Category == core.CategoryOption || node.Category == core.CategoryState {
			fmt.Println(node.ID())
		}
	}
	// Output:
	// dodge
	// get health
	// get weapon
	// duty
	// duty/calm
	// duty/calm/patrol
	// duty/calm/investigate
	// duty/combat
	// duty/combat/fight
	// duty/combat/chase
}
