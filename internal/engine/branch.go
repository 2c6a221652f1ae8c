package engine

// Branch is a child of a reactive composite that is re-evaluated while a later
// sibling runs. Each action in it has an attempt flag, which is set when the action
// starts and cleared when control leaves the branch after running in it. So a set
// flag means that the action has finished immediately and the branch has yielded:
// such an action is retried beside the running task, which it would otherwise starve.
type Branch struct {
	// Outer is the branch around this one in the same tree, or nil.
	Outer *Branch
	Flags *AttemptFlags
	// Selector is the innermost branch, from this one outwards, of a selector, or nil.
	Selector *Branch
	// The branch has the flags in [FirstFlag, EndFlag) and the nodes in [First, End).
	FirstFlag, EndFlag int
	First, End         int32
}

// AttemptFlags is a bitset in slots of the outermost tree that has branches.
type AttemptFlags struct {
	Owner *CompiledNode
	Count int
	words []SlotRef[uint32]
}

// AttemptFlagsSlot is the name of the slots of AttemptFlags.
const AttemptFlagsSlot = "attempt flags"

// AttemptFlag is one of the flags. The zero AttemptFlag is absent.
type AttemptFlag struct {
	word SlotRef[uint32]
	mask uint32
}

// Add claims one more flag.
func (a *AttemptFlags) Add() AttemptFlag {
	if a.Count%32 == 0 {
		a.words = append(a.words, NewSlotRef[uint32](a.Owner, AttemptFlagsSlot, Persistent))
	}
	a.Count++
	return AttemptFlag{a.words[len(a.words)-1], 1 << ((a.Count - 1) % 32)}
}

// ClearFlags clears the attempt flags of the actions in b.
func (b *Branch) ClearFlags(f *Frame) {
	for from := b.FirstFlag; from < b.EndFlag; {
		count := min(b.EndFlag-from, 32-from%32)
		*b.Flags.words[from/32].Of(f) &^= uint32((uint64(1)<<count - 1) << (from % 32))
		from += count
	}
}

// Exists reports whether the flag is present.
func (a *AttemptFlag) Exists() bool { return a.mask != 0 }

// IsSet reports whether the flag is present and set.
func (a *AttemptFlag) IsSet(f *Frame) bool { return a.mask != 0 && *a.word.Of(f)&a.mask != 0 }

// Set sets the flag, if it is present.
func (a *AttemptFlag) Set(f *Frame) {
	if a.mask != 0 {
		*a.word.Of(f) |= a.mask
	}
}

// ClaimAttemptFlag gives a behavior that has been built a flag, if starting it can preempt.
func (n *CompiledNode) ClaimAttemptFlag() {
	isAction := n.Acts || !n.HasLanes() && n.SensorFunc == nil && n.Predicate == nil
	if b := n.Branch; b != nil && (n.HasStartHook || isAction && b.Selector != nil) {
		n.Attempt = b.Flags.Add()
	}
}

// Outranks reports whether running must stop before n starts, unless n's attempt flag is set.
func (n *CompiledNode) Outranks(running *CompiledNode) bool {
	return n.HasStartHook || n.Attempt.Exists() && running.Index >= n.Branch.Selector.End
}

// RunningSibling returns the running member of the lane in which n has started speculatively.
func (n *CompiledNode) RunningSibling(f *Frame) *CompiledNode {
	return n.ParentCursor.Members[n.ParentCursor.Of(f).Member()]
}

// Preempts reports whether the running sibling of speculative, which is n or above it, must stop before n starts.
func (n *CompiledNode) Preempts(f *Frame, speculative *CompiledNode) bool {
	return n.Outranks(speculative.RunningSibling(f)) && !n.Attempt.IsSet(f)
}

// NeedsRestart reports whether n is to start again if it keeps running beside the running sibling.
// An action without a start hook that begins its branch does not: it serves as the guard.
func (n *CompiledNode) NeedsRestart() bool { return n.HasStartHook || n.Guarded }
