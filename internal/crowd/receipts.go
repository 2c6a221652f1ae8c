package crowd

import (
	"cmp"
	"slices"
)

// Receipt identifies a delayed message. Its high bits are the issuer, which is the sender's shard
// index plus one or 0 for the host application, and its low bits are that issuer's counter.
// Workers therefore issue receipts without synchronization, and the values do not depend on the
// worker count.
type Receipt uint64

const issuerShift = 40

func (r Receipt) issuer() uint64 { return uint64(r >> issuerShift) }
func (r Receipt) count() uint64  { return uint64(r & (1<<issuerShift - 1)) }

// receiptIndex is the sorted list of one issuer's receipts, for cancellation. Unlike a map,
// sending only appends to it and delivery does not touch it: stale entries are removed when it is
// full.
type receiptIndex struct {
	issuedCount uint64
	entries     []receiptEntry
}

type receiptEntry struct {
	receipt Receipt
	// index is the message's index in delayed, or the bitwise complement of its index in pending.
	index int32
}

func (entry receiptEntry) compare(r Receipt) int { return cmp.Compare(entry.receipt, r) }

func (receipts *receiptIndex) issue(issuer int32) Receipt {
	receipts.issuedCount = receipts.issuedCount%(1<<issuerShift-1) + 1
	return Receipt(issuer)<<issuerShift | Receipt(receipts.issuedCount)
}

// NewReceipt returns a receipt for a message from the host application.
func (s *State) NewReceipt() Receipt { return s.queue.receiptIndexes[0].issue(0) }

// findEnvelope returns the envelope of an entry, or nil if the message is not in flight.
func (q *messageQueue) findEnvelope(entry receiptEntry) *Envelope {
	envelopes, i := q.delayed, int(entry.index)
	if i < 0 {
		envelopes, i = q.pending, ^i
	}
	if i >= len(envelopes) || envelopes[i].Receipt != entry.receipt {
		return nil
	}
	return &envelopes[i]
}

// recordReceipt inserts an entry into its issuer's index.
func (q *messageQueue) recordReceipt(entry receiptEntry) {
	receipts := q.receiptIndexes[entry.receipt.issuer()]
	if len(receipts.entries) == cap(receipts.entries) {
		receipts.entries = slices.DeleteFunc(receipts.entries, func(old receiptEntry) bool { return q.findEnvelope(old) == nil })
		receipts.entries = slices.Grow(receipts.entries, len(receipts.entries))
	}
	// Entries nearly always arrive in receipt order.
	i := len(receipts.entries)
	if i > 0 && receipts.entries[i-1].receipt >= entry.receipt {
		var found bool
		if i, found = slices.BinarySearchFunc(receipts.entries, entry.receipt, receiptEntry.compare); found { // the message was postponed
			receipts.entries[i] = entry
			return
		}
	}
	receipts.entries = slices.Insert(receipts.entries, i, entry)
}

// Cancel removes the message with the given receipt, and reports false if it is not in flight.
func (s *State) Cancel(receipt Receipt) bool {
	q := &s.queue
	if receipt.issuer() >= uint64(len(q.receiptIndexes)) {
		return false
	}
	entries := q.receiptIndexes[receipt.issuer()].entries
	i, found := slices.BinarySearchFunc(entries, receipt, receiptEntry.compare)
	if !found || q.findEnvelope(entries[i]) == nil {
		return false
	}
	if index := entries[i].index; index < 0 {
		q.pending[^index] = Envelope{}
	} else {
		q.delayedHeap.remove(index)
		q.dropDelayed(index)
	}
	return true
}
