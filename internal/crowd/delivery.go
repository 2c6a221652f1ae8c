package crowd

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/runloop"
)

// maxMessageRounds is the maximum number of message rounds in one tick.
const maxMessageRounds = 1 << 16

// delivery packs a slot index (high bits) and an index in messageQueue.arriving (low bits).
// Sorting therefore groups each agent's messages in sending order, with serial agents last.
type delivery uint64

const (
	serialDelivery    delivery = 1 << 40
	withdrawnDelivery delivery = 1 << 41 // set after sorting
)

func (d delivery) slotIndex() uint32     { return uint32(d>>32) % shardSize }
func (d delivery) envelopeIndex() uint32 { return uint32(d) }

// undeliverable is an arriving message that one of its recipients did not receive.
type undeliverable struct {
	to            core.ID
	envelopeIndex uint32
	isMailboxFull bool // otherwise the recipient was removed or halted
}

// deliverMessages runs a round for the messages that are due, and further rounds while their
// handlers send delayed messages that are also due.
func (s *State) deliverMessages() {
	q := &s.queue
	s.isDelivering = true
	q.collectDue(s.now)
	for roundCount := 1; ; roundCount++ {
		s.scheduleTeams()
		s.routeMessages()
		s.runRound(messageRound)
		s.applyRound()
		s.reportUndeliverables()
		next := q.peekDelayed(s.now)
		if next == nil {
			break
		}
		if roundCount == maxMessageRounds {
			s.faults.add(core.ID(next.Message.Sender()), fmt.Errorf("%w: %d rounds of delayed messages in one tick, and then %q to %d",
				core.ErrCycle, maxMessageRounds, next.Message.Event().Name(), next.To))
			break
		}
		q.collectFollowUps(s.now)
	}
	s.isDelivering = false
}

// routeMessages appends each arriving message to the inboxes of its recipients' shards.
func (s *State) routeMessages() {
	q := &s.queue
	q.isSortedByDue = true
	var previousDue time.Duration
	for i := range q.arriving {
		envelope := &q.arriving[i]
		if envelope.isCancelled() {
			continue
		}
		q.isSortedByDue, previousDue = q.isSortedByDue && envelope.Due >= previousDue, envelope.Due
		switch {
		case IsGroup(envelope.To):
			sender := core.ID(envelope.Message.Sender())
			for _, slot := range s.groups.members[envelope.To] {
				if id := makeID(slot, s.memberAt(slot).Generation); id != sender {
					s.routeTo(id, uint32(i))
				}
			}
		default:
			s.routeTo(envelope.To, uint32(i))
		}
	}
}

func (s *State) routeTo(id core.ID, envelopeIndex uint32) {
	if s.findMember(id) == nil {
		s.recordUndeliverable(undeliverable{id, envelopeIndex, false})
		return
	}
	sh, i := s.shardOf(slotOf(id)), slotOf(id)%shardSize
	if sh.receivedCounts[i] == engine.MaxMail {
		s.recordUndeliverable(undeliverable{id, envelopeIndex, true})
		return
	}
	sh.receivedCounts[i]++
	d := delivery(i)<<32 | delivery(envelopeIndex)
	if sh.serial.has(i) {
		d |= serialDelivery
	}
	sh.inbox = append(sh.inbox, d)
	s.scheduleShard(sh.index)
}

func (s *State) recordUndeliverable(r undeliverable) {
	if len(s.queue.undeliverables) < MaxMessages {
		s.queue.undeliverables = append(s.queue.undeliverables, r)
	} else {
		s.faults.omittedCount++
	}
}

// sortInbox orders the deliveries by phase, slot, due time and sending order.
func (sh *shard) sortInbox() {
	q := &sh.crowd.queue
	if q.isSortedByDue {
		slices.Sort(sh.inbox)
		return
	}
	slices.SortFunc(sh.inbox, func(a, b delivery) int {
		if a>>32 != b>>32 {
			return cmp.Compare(a, b)
		}
		return cmp.Or(cmp.Compare(q.arriving[a.envelopeIndex()].Due, q.arriving[b.envelopeIndex()].Due), cmp.Compare(a, b))
	})
}

// deliverInbox delivers the messages of the current phase, each at its due time. If it is called
// again after a panic, it resumes with the next message.
func (sh *shard) deliverInbox() {
	s := sh.crowd
	for sh.deliveredCount < len(sh.inbox) {
		d := sh.inbox[sh.deliveredCount]
		if d&serialDelivery != 0 && s.workers.serialShard == nil {
			return
		}
		sh.deliveredCount++
		if d&withdrawnDelivery != 0 {
			continue
		}
		i, envelope := d.slotIndex(), &s.queue.arriving[d.envelopeIndex()]
		member := &sh.members[i]
		id := core.ID(member.header.ID)
		sh.currentIndex, sh.receivedCounts[i] = i, 0
		if member.IsHalted {
			sh.commands = append(sh.commands, command{kind: undeliverableCommand, slotIndex: uint8(i), envelopeIndex: d.envelopeIndex(), Envelope: Envelope{To: id}})
			continue
		}
		sh.wake(i)
		wait := max(0, envelope.Due-member.ClockTime)
		sh.clockOffset = member.ClockTime - member.header.Now
		member.ClockTime += wait
		if err := runloop.Receive(member.header, wait, &envelope.Message); err != nil {
			sh.faults.add(id, err)
		}
	}
	sh.inbox, sh.deliveredCount = sh.inbox[:0], 0
}

// withdrawDeliveries marks as withdrawn each of the running agent's remaining deliveries for which
// withdraw returns true.
func (sh *shard) withdrawDeliveries(withdraw func(*Envelope) bool) {
	for i := sh.deliveredCount; i < len(sh.inbox) && sh.inbox[i].slotIndex() == sh.currentIndex; i++ {
		if d := sh.inbox[i]; d&withdrawnDelivery == 0 && withdraw(&sh.crowd.queue.arriving[d.envelopeIndex()]) {
			sh.inbox[i] |= withdrawnDelivery
		}
	}
}

// postponeDeliveries moves to the next round the running agent's remaining messages that are due
// later than after, a message that it has sent to itself.
func (sh *shard) postponeDeliveries(after *Envelope) {
	sh.withdrawDeliveries(func(envelope *Envelope) bool {
		if envelope.Due <= after.Due {
			return false
		}
		postponed := *envelope
		if IsGroup(envelope.To) { // other members have received it, so it cannot be cancelled
			postponed.To, postponed.Receipt = after.To, 0
		}
		sh.postponed = append(sh.postponed, postponed)
		return true
	})
}

// reportUndeliverables reports the round's undeliverable messages, and clears the arriving ones.
func (s *State) reportUndeliverables() {
	q := &s.queue
	for _, r := range q.undeliverables {
		message, cause := &q.arriving[r.envelopeIndex].Message, core.ErrGone
		if r.isMailboxFull {
			cause = core.ErrMailboxFull
		}
		switch sender := core.ID(message.Sender()); {
		case s.OnUndelivered != nil:
			s.callGuarded(0, nil, func() { s.OnUndelivered(sender, r.to, core.Message(*message), cause) })
		case s.faults.reserve():
			s.faults.add(sender, newSendError(message, r.to, cause))
		}
	}
	q.undeliverables, q.arriving = q.undeliverables[:0], clearSlice(q.arriving)
}
