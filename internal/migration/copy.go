package migration

import (
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/state"
)

// copier copies the state of a pruned agent into an agent of the new brain.
type copier struct {
	*Mapping
	report *Report
	frames map[*engine.Frame]*engine.Frame
	// completions has the nodes whose child had succeeded, and whose slot that records this was removed.
	completions []completion
}

func (c *copier) copyBlock(b *state.Block, from, to *engine.Frame) {
	c.frames[from] = to
	for _, f := range b.All {
		isZero := f.Ref(from).IsZero(f.Size)
		if isZero && f.Owner.Index > 0 { // node 0 has the seed, which is not zero in the new agent
			continue
		}
		mapping := c.fields[f.Index]
		switch g := mapping.to; {
		case f.Role == state.ExternalRole && f.Owner.Index == 0: // a team link, which LinkTeams recreates
		case isZero && g == nil:
		case mapping.keepsMemberIndexes:
			*engine.As[engine.Position](g.Ref(to)) = *engine.As[engine.Position](f.Ref(from))
		case f.Cursor != nil:
			c.copyCursor(f, g, from, to)
		case f.Queue != nil:
			c.copyQueue(f, g, from, to)
		case g == nil:
			if f.Role != state.ExternalRole && !isDisposable(f) && !f.Value(from).IsZero() {
				c.report.addDropped(f)
				c.keepSuccess(f, to)
			}
		case f.Timer != nil:
			if timerState := *f.Timer.Of(from); timerState > 0 {
				timerEntry := from.Header().TimerHeap()[timerState-1]
				g.Timer.SetAt(to, timerEntry.Due, timerEntry.Seq)
			} else {
				*g.Timer.Of(to) = timerState
			}
		default:
			g.Value(to).Set(f.Value(from))
		}
	}
	for _, mapping := range c.flagMappings[b.Layout] {
		if mapping.isSet(from) {
			mapping.target.Set(to)
		}
	}
}

// keepSuccess adds a completion if the dropped field f is the companion of a lane whose member remains.
func (c *copier) keepSuccess(f *state.Field, to *engine.Frame) {
	owner, name := c.nodes[f.Owner.Index].match, state.TrimSlotNumber(f.Name)
	if owner == nil {
		return
	}
	migrationHooks := state.BehaviorOf(owner).MigrationHooks()
	lane := state.IndexByName(c.from.Fields[f.Owner.Index])[migrationHooks.Companions[name]+f.Name[len(name):]]
	if migrationHooks.Complete == nil || lane == nil || lane.Role != state.LaneRole {
		return
	}
	for _, member := range lane.Members() {
		if mapping := &c.nodes[member.Index]; mapping.isSucceededByMatch() {
			c.completions = append(c.completions, completion{state.NodeRef{Frame: to, Node: owner}, true})
		}
	}
}

func (c *copier) copyCursor(f, g *state.Field, from, to *engine.Frame) {
	at := *f.Cursor.Of(from)
	if at == 0 {
		return
	}
	member := c.nodes[f.Cursor.Members[at.Member()].Index].match
	if g == nil || member == nil || member.MemberIndex >= len(g.Cursor.Members) || g.Cursor.Members[member.MemberIndex] != member {
		c.report.addDropped(f)
		return
	}
	*g.Cursor.Of(to) = at.WithMember(member.MemberIndex)
}

func (c *copier) copyQueue(f, g *state.Field, from, to *engine.Frame) {
	for in := f.Queue.Of(from).First; in != nil; in = in.Next {
		entry := in.Layout().Entry
		mapping := &c.nodes[entry.Members[0].Index]
		if mapping.successor == nil {
			c.report.addDropped(entry.Members[0])
			continue
		}
		c.copyBlock(c.from.Blocks[in.Layout()], &in.Frame, &state.AppendInstance(g.Queue, to, mapping.successorIndex, *entry.Of(&in.Frame)).Frame)
	}
}
