package crowd

import (
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// command is a send, a cancellation, a removal or a call, buffered until the round ends.
type command struct {
	kind          commandKind
	slotIndex     uint8  // of the issuing agent, in its shard
	envelopeIndex uint32 // in messageQueue.arriving, for an undeliverableCommand
	deferredCall
	Envelope
}

type commandKind uint8

const (
	sendCommand commandKind = iota
	sendDelayedCommand
	cancelCommand
	undeliverableCommand
	deferCommand
)

// CommandWriter submits the commands of one agent's hooks to its crowd.
type CommandWriter struct {
	shard  *shard
	header *engine.AgentHeader
}

// CommandWriterOf returns m's command writer, and false if m is in no crowd.
func CommandWriterOf(m *engine.AgentHeader) (CommandWriter, bool) {
	sh, ok := m.Host().(*shard)
	return CommandWriter{sh, m}, ok
}

// Crowd returns the agent's crowd.
func (w CommandWriter) Crowd() *State { return w.shard.crowd }

// NewReceipt returns a receipt for a message from the agent.
func (w CommandWriter) NewReceipt() Receipt { return w.shard.receipts.issue(w.shard.index + 1) }

// Send is [State.Send], from the agent. The delay counts from the agent's clock.
func (w CommandWriter) Send(envelope *Envelope) {
	c := command{kind: sendCommand, Envelope: *envelope}
	c.Message.SetSender(w.header.ID)
	w.header.NoteRequest()
	c.Due = engine.Later(w.crowdTime(), envelope.Due)
	if envelope.Due > 0 {
		c.kind = sendDelayedCommand
		if c.To == core.ID(w.header.ID) && w.shard.crowd.inRound {
			w.shard.postponeDeliveries(&c.Envelope)
		}
	}
	w.submit(&c)
}

// crowdTime returns the agent's current time, converted to the crowd's clock.
func (w CommandWriter) crowdTime() time.Duration {
	if w.shard.crowd.inRound {
		return w.header.Now + w.shard.clockOffset
	}
	return w.shard.crowd.memberAt(slotOf(core.ID(w.header.ID))).ClockTime
}

// Cancel is [State.Cancel]. It also withdraws a message to the agent itself that is still in this
// round's inbox.
func (w CommandWriter) Cancel(receipt Receipt) {
	if receipt != 0 && w.shard.crowd.inRound {
		w.shard.withdrawDeliveries(func(envelope *Envelope) bool { return envelope.Receipt == receipt && !IsGroup(envelope.To) })
	}
	w.submit(&command{kind: cancelCommand, Envelope: Envelope{Receipt: receipt}})
}

// Remove is [State.Remove].
func (w CommandWriter) Remove(id core.ID) {
	w.submit(&command{kind: deferCommand, deferredCall: deferredCall{agent: id}})
}

// Defer queues call, which must not be nil, to run while no agent is running.
func (w CommandWriter) Defer(call func()) {
	node := bridge.Node(w.header.Program().Nodes[w.header.Node])
	w.submit(&command{kind: deferCommand, deferredCall: deferredCall{core.ID(w.header.ID), node, call}})
}

// ReportDropped implements engine.Host.
func (sh *shard) ReportDropped(m *engine.AgentHeader, message engine.Message) {
	if report := sh.crowd.OnDropped; report != nil {
		from, to, dropped := core.ID(message.Sender()), core.ID(m.ID), core.Message(message)
		CommandWriter{sh, m}.submit(&command{kind: deferCommand, deferredCall: deferredCall{agent: to, call: func() { report(from, to, dropped) }}})
	}
}

func (w CommandWriter) submit(c *command) {
	if sh := w.shard; sh.crowd.inRound {
		c.slotIndex = uint8(sh.currentIndex)
		sh.commands = append(sh.commands, *c)
	} else {
		sh.crowd.applyCommand(c)
	}
}

// applyRound applies the buffered commands of the round's shards, in slot order.
func (s *State) applyRound() {
	shards := s.workers.shards
	withCommands := shards[:0]
	for _, sh := range shards {
		s.updateShardSchedule(sh)
		s.faults.merge(&sh.faults)
		for i := range sh.postponed {
			s.queue.enqueue(&sh.postponed[i], true)
		}
		sh.postponed = clearSlice(sh.postponed)
		if len(sh.disarmed)+len(sh.commands) > 0 {
			withCommands = append(withCommands, sh)
		}
	}
	for _, sh := range withCommands {
		for _, subscription := range sh.disarmed {
			s.callGuarded(0, nil, subscription.Arm) // it may notify an observer of a full mailbox
		}
		sh.disarmed = clearSlice(sh.disarmed)
	}
	for _, sh := range withCommands {
		for i := range sh.commands {
			s.applyCommand(&sh.commands[i])
		}
		sh.commands = clearSlice(sh.commands)
	}
	s.workers.shards = shards[:0]
}

func (s *State) applyCommand(c *command) {
	switch c.kind {
	case sendCommand, sendDelayedCommand:
		if err := s.acceptMessage(&c.Envelope, c.kind == sendDelayedCommand); err != nil {
			s.faults.add(core.ID(c.Message.Sender()), err)
		}
	case cancelCommand:
		s.Cancel(c.Receipt)
	case undeliverableCommand:
		s.recordUndeliverable(undeliverable{to: c.To, envelopeIndex: c.envelopeIndex})
	case deferCommand:
		s.runDeferred(c.deferredCall)
	}
}
