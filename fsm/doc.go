// Package fsm builds flat state machines: states with entry, update and exit
// functions or any behaviors, and transitions on events, conditions, timeouts
// and results. For nested and parallel states, see package hfsm.
//
// A tick polls the [Def.When] transitions of the current state and then those of
// the machine, and takes the first that is enabled. Then it updates the machine's
// global state, and the state that is current by then. An event goes to the
// current state's behaviors, then to its transitions, and then to the machine's.
//
// A target is the name of a state, [Previous] or [Stay]. Agent.States in package
// agent tells which state is current.
package fsm

import "github.com/wits-go/wits/core/ext"

func init() { ext.RegisterPackage() }
