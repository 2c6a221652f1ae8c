// Package engine is the machinery under package core that does not depend on
// the user's value type: the layout of an agent's memory, the compiled nodes
// of a brain, timers, events and the mailbox.
//
// Several types of core are defined as types of this package whose fields are
// all unexported (core.Context is a Frame, core.Builder a NodeBuilder), so the rest of
// the library reaches the machinery by a free conversion and users cannot.
//
// Its use of package unsafe rests on one rule: a Frame is the first
// field of a block allocated with its Layout's Type, and a SlotRef is only ever
// added to a Frame that has the SlotRef's Layout.
package engine
