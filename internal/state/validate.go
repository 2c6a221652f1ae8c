package state

import "github.com/wits-go/wits/internal/engine"

// Validate reports whether m can run from its state: no behavior or timer is active below an
// inactive node, and all ValidateState hooks pass. toFinish lists the behaviors whose
// FinishMigration is yet to be called.
func (p *Plan) Validate(m *engine.AgentHeader, toFinish []NodeRef) bool {
	return p.Root.validateOwners(&m.Root) && p.RunValidators(m, toFinish)
}

// RunValidators is the part of Validate that calls the ValidateState hooks, which suffices for an
// agent that was not deserialized.
func (p *Plan) RunValidators(m *engine.AgentHeader, toFinish []NodeRef) bool {
	isFinishing := make(map[NodeRef]bool, len(toFinish))
	for _, s := range toFinish {
		isFinishing[s] = true
	}
	return p.Root.runValidators(&m.Root, isFinishing)
}

func (b *Block) runValidators(frame *engine.Frame, toFinish map[NodeRef]bool) bool {
	for _, f := range b.Queues {
		for in := f.Queue.Of(frame).First; in != nil; in = in.Next {
			if !f.Kinds[in.Layout().KindIndex].runValidators(&in.Frame, toFinish) {
				return false
			}
		}
	}
	for _, c := range b.validators {
		phase := engine.NotRunning
		if toFinish[NodeRef{frame, c.node}] {
			phase = engine.Migrating
		} else if isActive(frame, c.node) {
			phase = engine.Started
		}
		if !c.validate(frame, phase) {
			return false
		}
	}
	return true
}

func (b *Block) validateOwners(frame *engine.Frame) bool {
	for _, f := range b.Managed {
		if !f.Ref(frame).IsZero(f.Size) && !f.validateOwner(frame) {
			return false
		}
	}
	return true
}

func (f *Field) validateOwner(frame *engine.Frame) bool {
	needsOwner := true
	switch {
	case f.Cursor != nil:
		needsOwner = f.Role == LaneRole || f.Cursor.Of(frame).Running()
	case f.Queue != nil:
		needsOwner = !f.Queue.SuspendOnStop
		for in := f.Queue.Of(frame).First; in != nil; in = in.Next {
			needsOwner = needsOwner || *in.Layout().Entry.Of(&in.Frame) != 0
			if !f.Kinds[in.Layout().KindIndex].validateOwners(&in.Frame) {
				return false
			}
		}
	}
	return !needsOwner || isActive(frame, f.Owner)
}

// isActive reports whether node's parent cursor, if any, points at node or at a descendant. The
// cursor's owner is validated separately.
func isActive(frame *engine.Frame, node *engine.CompiledNode) bool {
	memberIndex := node.ParentCursor
	if memberIndex == nil {
		return true
	}
	at := *memberIndex.Of(frame)
	if memberIndex.Lane != nil {
		return at.Member() == node.MemberIndex
	}
	return at.Running() && IsWithin(memberIndex.Members[at.Member()], node)
}
