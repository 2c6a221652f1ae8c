package crowd

import (
	"cmp"
	"time"
)

// dueTimeHeap is an indexed min-heap of small integer keys, ordered by due time. Unlike
// container/heap it is 4-ary, and a push does not allocate.
type dueTimeHeap struct {
	entries   []heapEntry
	positions []int32 // 1 + the index in entries of each key, or 0
}

type heapEntry struct {
	due      time.Duration
	sequence uint64 // breaks ties
	key      int32
}

const heapArity = 4

func (a *heapEntry) precedes(b *heapEntry) bool {
	return a.due < b.due || a.due == b.due && a.sequence < b.sequence
}

func (a heapEntry) compare(b heapEntry) int {
	return cmp.Or(cmp.Compare(a.due, b.due), cmp.Compare(a.sequence, b.sequence))
}

// set inserts key, or updates its due time.
func (h *dueTimeHeap) set(key int32, due time.Duration, order uint64) {
	for int(key) >= len(h.positions) {
		h.positions = append(h.positions, 0)
	}
	i := int(h.positions[key]) - 1
	if i < 0 {
		i, h.entries = len(h.entries), append(h.entries, heapEntry{})
	} else if h.entries[i].due == due && h.entries[i].sequence == order {
		return
	}
	h.sift(i, heapEntry{due, order, key})
}

// remove deletes key, if it is present.
func (h *dueTimeHeap) remove(key int32) {
	if int(key) >= len(h.positions) || h.positions[key] == 0 {
		return
	}
	i, n := int(h.positions[key])-1, len(h.entries)-1
	last := h.entries[n]
	h.entries, h.positions[key] = h.entries[:n], 0
	if i < n {
		h.sift(i, last)
	}
}

// pop removes and returns the earliest key, if it is due by now.
func (h *dueTimeHeap) pop(now time.Duration) (int32, bool) {
	if len(h.entries) == 0 || h.entries[0].due > now {
		return 0, false
	}
	key := h.entries[0].key
	h.remove(key)
	return key, true
}

// sift stores x in the vacant index i, and moves it up or down to restore the heap order.
func (h *dueTimeHeap) sift(i int, x heapEntry) {
	heap := h.entries
	for {
		next := (i - 1) / heapArity
		if i == 0 || !x.precedes(&heap[next]) {
			next = h.findEarliestChild(i)
			if next < 0 || !heap[next].precedes(&x) {
				break
			}
		}
		heap[i], h.positions[heap[next].key] = heap[next], int32(i+1)
		i = next
	}
	heap[i], h.positions[x.key] = x, int32(i+1)
}

// findEarliestChild returns the child of i that is due first, or -1.
func (h *dueTimeHeap) findEarliestChild(i int) int {
	first := -1
	for child := i*heapArity + 1; child < min(len(h.entries), (i+1)*heapArity+1); child++ {
		if first < 0 || h.entries[child].precedes(&h.entries[first]) {
			first = child
		}
	}
	return first
}
