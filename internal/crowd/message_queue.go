package crowd

import (
	"fmt"
	"sync"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

const (
	// MaxMessages is the maximum number of messages in flight.
	MaxMessages = 1 << 22
	// MaxPosts is the maximum number of messages posted between two ticks.
	MaxPosts = 1 << 16
)

// Envelope is a message in flight, with its recipient and due time.
type Envelope struct {
	To      core.ID // an agent or a group
	Due     time.Duration
	Receipt Receipt // 0 if it cannot be cancelled
	Message engine.Message
}

func (l *Envelope) isCancelled() bool { return l.Message.Event() == engine.Event{} }

// messageQueue holds the messages in flight.
type messageQueue struct {
	// pending messages arrive in the first round of the next tick, and delayed ones in the first
	// round that reaches their due time.
	pending        []Envelope
	delayed        []Envelope
	freeIndexes    []int32         // in delayed
	delayedHeap    dueTimeHeap     // of indexes in delayed
	sequence       uint64          // orders messages with equal due times
	receiptIndexes []*receiptIndex // by issuer

	arriving       []Envelope
	undeliverables []undeliverable
	// isSortedByDue is set if arriving is sorted by due time.
	isSortedByDue bool
	// latestDue is a reused buffer of collectFollowUps.
	latestDue map[core.ID]time.Duration

	posts struct {
		sync.Mutex
		envelopes []Envelope
	}
}

// Send enqueues an envelope whose Due is a delay, and converts that to a due time.
func (s *State) Send(envelope *Envelope) error {
	envelope.Due = engine.Later(s.now, envelope.Due)
	return s.acceptMessage(envelope, false)
}

// acceptMessage enqueues an envelope that has its due time. If a handler sent it with a delay, it
// can arrive in the current tick.
func (s *State) acceptMessage(envelope *Envelope, hasDelay bool) error {
	q := &s.queue
	if len(q.pending)+len(q.delayedHeap.entries) >= MaxMessages {
		return newSendError(&envelope.Message, envelope.To, core.ErrMailboxFull)
	}
	q.enqueue(envelope, envelope.Due > s.now || hasDelay && s.isDelivering)
	return nil
}

// enqueue stores envelope and indexes its receipt.
func (q *messageQueue) enqueue(envelope *Envelope, isDelayed bool) {
	if stored := q.store(envelope, isDelayed); stored.receipt != 0 {
		q.recordReceipt(stored)
	}
}

func newSendError(message *engine.Message, to core.ID, cause error) error {
	return fmt.Errorf("sending %q to %d: %w", message.Event().Name(), to, cause)
}

// store adds envelope to the pending or the delayed messages.
func (q *messageQueue) store(envelope *Envelope, isDelayed bool) receiptEntry {
	if !isDelayed {
		q.pending = append(q.pending, *envelope)
		return receiptEntry{envelope.Receipt, ^int32(len(q.pending) - 1)}
	}
	index := int32(len(q.delayed))
	if n := len(q.freeIndexes) - 1; n >= 0 {
		index, q.freeIndexes = q.freeIndexes[n], q.freeIndexes[:n]
		q.delayed[index] = *envelope
	} else {
		q.delayed = append(q.delayed, *envelope)
	}
	q.sequence++
	q.delayedHeap.set(index, envelope.Due, q.sequence)
	return receiptEntry{envelope.Receipt, index}
}

func (q *messageQueue) dropDelayed(index int32) {
	q.delayed[index] = Envelope{}
	q.freeIndexes = append(q.freeIndexes, index)
}

// Post enqueues a message for the next tick. It is thread-safe.
func (s *State) Post(envelope *Envelope) error {
	posts := &s.queue.posts
	posts.Lock()
	defer posts.Unlock()
	if len(posts.envelopes) >= MaxPosts {
		return newSendError(&envelope.Message, envelope.To, core.ErrMailboxFull)
	}
	posts.envelopes = append(posts.envelopes, *envelope)
	return nil
}

func (s *State) collectPosts() {
	q := &s.queue
	q.posts.Lock()
	defer q.posts.Unlock()
	for i := range q.posts.envelopes {
		q.posts.envelopes[i].Due = s.now
	}
	q.pending = append(q.pending, q.posts.envelopes...)
	q.posts.envelopes = clearSlice(q.posts.envelopes)
}

// collectDue moves the messages that are due by now to arriving. The pending ones come first: they
// were due when the last tick ended, and no delayed one was.
func (q *messageQueue) collectDue(now time.Duration) {
	q.arriving, q.pending = q.pending, q.arriving
	q.collectDelayed(now)
}

func (q *messageQueue) collectDelayed(now time.Duration) {
	for index, ok := q.delayedHeap.pop(now); ok; index, ok = q.delayedHeap.pop(now) {
		q.arriving = append(q.arriving, q.delayed[index])
		q.dropDelayed(index)
	}
}

// peekDelayed returns the earliest delayed message if it is due by now, and otherwise nil.
func (q *messageQueue) peekDelayed(now time.Duration) *Envelope {
	if heap := q.delayedHeap.entries; len(heap) > 0 && heap[0].due <= now {
		return &q.delayed[heap[0].key]
	}
	return nil
}

// collectFollowUps is collectDue for a later round of a tick. Pending messages wait for the next
// tick, except those that a delayed message to the same address would overtake.
func (q *messageQueue) collectFollowUps(now time.Duration) {
	if q.collectDelayed(now); len(q.pending) == 0 {
		return
	}
	for i := range q.arriving {
		q.latestDue[q.arriving[i].To] = q.arriving[i].Due
	}
	for i := range q.pending {
		if envelope := &q.pending[i]; !envelope.isCancelled() && envelope.Due < q.latestDue[envelope.To] {
			q.arriving, *envelope = append(q.arriving, *envelope), Envelope{}
		}
	}
	clear(q.latestDue)
}

// clearSlice zeroes the elements of list, so that it retains no references, and truncates it to length 0.
func clearSlice[E any](list []E) []E {
	clear(list)
	return list[:0]
}
