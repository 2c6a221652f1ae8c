package crowd

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// teamTable decides which agents cannot run in parallel with other shards.
//
// A team is writable if a hook of a member may write it. Writable teams that have
// a member in common form a component, whose agents must run in slot order. One
// worker does that anyway for a component inside one shard. The agents of the
// other components are serial: they run after the parallel phase of each round.
type teamTable struct {
	groups map[*engine.AgentHeader]*engine.TeamGroup // by team
	// dirtySlots lists the agents whose component may have changed.
	dirtySlots []uint32
	epoch      uint64
	// writerVersion is the engine.WriterVersion that the groups account for.
	writerVersion uint64
	// component is a reused buffer.
	component []*engine.TeamGroup
}

// maxSmallTeam is the number of subscriptions above which a writable team is serial
// without a search of its members, so that a join or a removal takes bounded time.
const maxSmallTeam = 16 * shardSize

type teamClass uint8

const (
	readOnlyTeam teamClass = iota
	smallWritableTeam
	largeWritableTeam
)

func classifyTeam(group *engine.TeamGroup) teamClass {
	switch {
	case group.WriterCount == 0:
		return readOnlyTeam
	case len(group.Subscriptions) <= maxSmallTeam:
		return smallWritableTeam
	}
	return largeWritableTeam
}

func slotOfSubscriber(s *engine.Subscription) uint32 { return slotOf(core.ID(s.Agent.ID)) }

func (s *State) markDirty(subscriptions ...*engine.Subscription) {
	for _, subscription := range subscriptions {
		slot := slotOfSubscriber(subscription)
		if dirty := &s.shardOf(slot).dirty; !dirty.has(slot % shardSize) {
			dirty.add(slot % shardSize)
			s.teams.dirtySlots = append(s.teams.dirtySlots, slot)
		}
	}
}

// Subscribe implements engine.Host.
func (sh *shard) Subscribe(s *engine.Subscription) {
	crowd := sh.crowd.BetweenRounds()
	group := crowd.teams.groups[s.Team]
	if group == nil {
		group = new(engine.TeamGroup)
		crowd.teams.groups[s.Team] = group
	}
	previousClass := classifyTeam(group)
	s.Group, s.GroupIndex = group, len(group.Subscriptions)
	group.Subscriptions = append(group.Subscriptions, s)
	if s.MayWrite {
		group.WriterCount++
	}
	if crowd.markDirty(s); classifyTeam(group) != previousClass {
		crowd.markDirty(group.Subscriptions...)
	}
}

// Unsubscribe implements engine.Host.
func (sh *shard) Unsubscribe(s *engine.Subscription) {
	crowd, group := sh.crowd.BetweenRounds(), s.Group
	previousClass := classifyTeam(group)
	lastIndex := len(group.Subscriptions) - 1
	last := group.Subscriptions[lastIndex]
	group.Subscriptions[s.GroupIndex], last.GroupIndex = last, s.GroupIndex
	group.Subscriptions[lastIndex], group.Subscriptions = nil, group.Subscriptions[:lastIndex]
	if s.MayWrite {
		group.WriterCount--
	}
	switch crowd.markDirty(s); {
	case lastIndex == 0:
		delete(crowd.teams.groups, s.Team)
	case classifyTeam(group) != previousClass:
		crowd.markDirty(group.Subscriptions...)
	default: // any member leads to the rest of the component
		crowd.markDirty(group.Subscriptions[0])
	}
}

// DeferArm implements engine.Host. During a round a worker has exclusive access
// only to the writable teams of its agents, and to their members in this crowd.
func (sh *shard) DeferArm(s *engine.Subscription) bool {
	if !sh.crowd.inRound {
		return false
	}
	if other, ok := s.Agent.Host().(*shard); ok && other.crowd == sh.crowd && s.Group.WriterCount > 0 {
		return false
	}
	sh.disarmed = append(sh.disarmed, s)
	return true
}

// Defer implements engine.Host.
func (sh *shard) Defer(m *engine.AgentHeader, call func()) { CommandWriter{sh, m}.Defer(call) }

// updateWriters counts the subscriptions that have become writers since they were made.
func (s *State) updateWriters() {
	version := engine.WriterVersion.Load()
	if version == s.teams.writerVersion {
		return
	}
	s.teams.writerVersion = version
	for _, group := range s.teams.groups {
		previousClass := classifyTeam(group)
		for _, subscription := range group.Subscriptions {
			if subscription.UpdateMayWrite() {
				group.WriterCount++
			}
		}
		if classifyTeam(group) != previousClass {
			s.markDirty(group.Subscriptions...)
		}
	}
}

// scheduleTeams updates shard.serial for the components whose members have changed.
func (s *State) scheduleTeams() {
	s.updateWriters()
	t := &s.teams
	t.epoch++
	for _, slot := range t.dirtySlots {
		s.shardOf(slot).serial.remove(slot % shardSize)
		s.shardOf(slot).dirty.remove(slot % shardSize)
	}
	for _, slot := range t.dirtySlots {
		if s.memberAt(slot).header != nil {
			s.scheduleComponent(slot)
		}
	}
	t.dirtySlots = t.dirtySlots[:0]
}

// scheduleComponent updates shard.serial for the agent in a slot, and for those
// that small teams not yet visited in this epoch connect it to.
func (s *State) scheduleComponent(slot uint32) {
	t := &s.teams
	isSerial := t.visitTeams(s.memberAt(slot).header)
	for i := 0; i < len(t.component); i++ { //nolint:intrange // visitTeams appends to the component
		for _, member := range t.component[i].Subscriptions {
			if t.visitTeams(member.Agent) || slotOfSubscriber(member)/shardSize != slot/shardSize {
				isSerial = true
			}
		}
	}
	update := (*slotBitset).remove
	if isSerial {
		update = (*slotBitset).add
		update(&s.shardOf(slot).serial, slot%shardSize)
	}
	for _, group := range t.component {
		for _, member := range group.Subscriptions {
			memberSlot := slotOfSubscriber(member)
			update(&s.shardOf(memberSlot).serial, memberSlot%shardSize)
		}
	}
	t.component = clearSlice(t.component)
}

// visitTeams adds an agent's unvisited small writable teams to the component, and
// reports whether the agent is in a large writable one.
func (t *teamTable) visitTeams(agent *engine.AgentHeader) (inLargeTeam bool) {
	for subscription := range agent.Subscriptions {
		switch group := subscription.Group; {
		case classifyTeam(group) == largeWritableTeam:
			inLargeTeam = true
		case classifyTeam(group) == smallWritableTeam && group.Epoch != t.epoch:
			group.Epoch, t.component = t.epoch, append(t.component, group)
		}
	}
	return inLargeTeam
}
