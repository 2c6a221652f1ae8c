// Package snapshot serializes the state of an agent, a team or a whole crowd, and
// restores it: in another process, on another platform, in a later release, or into a
// brain that has been edited since.
//
//	data, err := snapshot.Save(guard)
//	// Later:
//	guard = brain.Spawn(&Guard{})
//	_, err = snapshot.Restore(guard, data)
//
// A restored agent continues exactly as the saved one would have, and no entry hook
// runs again. State that is not serializable is an error that names its node. A
// snapshot may be untrusted: one that is truncated, corrupt or foreign is rejected,
// and modifies nothing.
//
// The host application saves the user's value. docs/saves.md has the rules for slot
// types and state migration, and docs/snapshot-format.md the format.
package snapshot
