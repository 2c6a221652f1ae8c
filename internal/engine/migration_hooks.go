package engine

// MigrationHooks is how snapshots and reloads migrate a behavior's state. It
// also holds for the nodes without Logic that the behavior runs.
type MigrationHooks struct {
	// AllowsStructuralChange lets a running behavior continue in an edited brain in which it
	// has other children, slots, timers or lanes. New ones start as zero, and a
	// lane whose child is gone is emptied. Without it, such an edit restarts the
	// behavior.
	AllowsStructuralChange bool
	// Unordered means that the children do not run one after another, so that
	// reordering them disturbs nothing.
	Unordered bool
	// Positional means that the index of a lane's member is its role: an edited
	// member is replaced by the one at the same index, and the others continue.
	Positional bool
	// IdentifySlots, if set, distinguishes a node's slots that were claimed under one
	// name. For each such name it returns their identities, in order.
	IdentifySlots func(*CompiledNode) map[string][]SlotIdentity
	// Companions maps the name of slots that are claimed once for each slot of
	// another name to that name. Each continues as the slot that it belongs to.
	Companions map[string]string
	// Copy, if set, is a slot that saves what an External slot holds. RefreshCopy fills
	// it in before it is saved. It is not hashed.
	Copy        *Slot
	RefreshCopy func(*Frame)
	// ValidateState, if set, reports whether the behavior can continue from the state in f,
	// which need not be trusted, and forgets what it can do without. Cursors are
	// known to point at members, and to run only below active nodes.
	ValidateState func(f *Frame, phase Phase) bool
	// Release ends an active member of a cursor
	// without a lane, and all below it, because the new brain lacks it. A
	// flexible behavior with such cursors needs it.
	Release func(*Frame, *CompiledNode)
	// StartAddedTimer, if set, is called for each
	// timer that an edit has added to a node that is running.
	StartAddedTimer func(*Frame, *Timer)
	// Complete, if set, gives a running node its result if no child is left to wait
	// for. It is called before FinishMigration for a node that has lost a running child, and
	// with hasSucceeded for one that has lost the companion slot of a remaining lane.
	Complete func(f *Frame, node *CompiledNode, hasSucceeded bool)
	// Filter, which only the agent's own node can have, removes the stored messages
	// that the brain does not accept, and returns their descriptions.
	Filter func(*Frame) []string
	// FinishMigration, if set, is called after StartAddedTimer, deepest
	// first, for a behavior that is running in an edited brain, to start what is
	// missing. While such a behavior is suspended, it is not flexible.
	FinishMigration func(*Frame)
}

// SlotIdentity identifies a slot across edits, which may change either field but not both.
type SlotIdentity struct {
	// Subject is what the slot is for, such as a timeout's target.
	Subject string
	// Settings is how that is tuned, such as the timeout's delay.
	Settings string
}

// Phase is the run state of a behavior whose state is being checked.
type Phase uint8

const (
	// NotRunning means that it has not started, or has stopped.
	NotRunning Phase = iota
	// Started means that it is running or suspended.
	Started
	// Migrating means that it is running, and FinishMigration will be called.
	Migrating
)

// SetMigrationHooks sets the migration hooks of a behavior that is being built.
func (n *CompiledNode) SetMigrationHooks(u MigrationHooks) {
	if n.migrationHooks = &u; u.FinishMigration != nil {
		n.Parent.Mark(MigratesBelow)
	}
}

// MigrationHooks returns what SetMigrationHooks was given, or zero.
func (n *CompiledNode) MigrationHooks() MigrationHooks {
	if n.migrationHooks == nil {
		return MigrationHooks{}
	}
	return *n.migrationHooks
}
