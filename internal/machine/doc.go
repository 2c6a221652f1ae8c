// Package machine compiles and runs the state machines of packages fsm and hfsm, of
// brain files and of SCXML charts. It is written for [ext.Value].
//
// States are nodes without logic. Each region (the machine itself, and each child of
// a parallel state) has one cursor, which points at its deepest active state. The cursor
// moves with each exit and entry, so it is valid in every hook and after a panic.
//
// Entering or exiting a state runs a list of calls. If a transition always runs the
// same lists, they are concatenated into a chain at compile time.
//
// History is stored in suspended cursors, owned by nodes that are never active.
package machine

import "github.com/wits-go/wits/core/ext"

func init() { ext.RegisterPackage() }
