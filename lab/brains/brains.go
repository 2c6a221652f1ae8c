// Package brains holds the arena's built-in brains, one for each technique, and a random one to
// measure them against. They all use the same senses and skills: the methods of [arena.Bot].
//
// Each function returns a definition, which can be compiled, drawn, or nested in another.
package brains

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/lab/arena"
)

// Bot is the body that these brains control.
type Bot = arena.Bot

var builtIn = []struct {
	name   string
	define func() core.Behavior[*Bot]
}{
	{"fsm", FSM},
	{"bt", BT},
	{"goals", Goals},
	{"hybrid", Hybrid},
	{"random", Random},
}

// Names returns the names of the built-in brains.
func Names() []string {
	names := make([]string, len(builtIn))
	for i, brain := range builtIn {
		names[i] = brain.name
	}
	return names
}

// Named returns the built-in brain with the given name, and false if there is none.
func Named(name string) (core.Behavior[*Bot], bool) {
	for _, brain := range builtIn {
		if brain.name == name {
			return brain.define(), true
		}
	}
	return nil, false
}
