package engine

import (
	"strings"
	"sync"
	"sync/atomic"
)

// prefixes caches Event.Prefix, indexed by ID. The table is append-only, so it is read without a lock.
var prefixes struct {
	writeLock sync.Mutex
	table     atomic.Pointer[[]Event]
}

// Prefix returns the event whose name is e's up to its last dot, or the zero
// Event if the name has none.
func (e Event) Prefix() Event {
	if table := prefixes.table.Load(); table != nil && int(e.id) < len(*table) {
		return (*table)[e.id]
	}
	return e.computePrefix()
}

func (e Event) computePrefix() Event {
	prefixes.writeLock.Lock()
	defer prefixes.writeLock.Unlock()
	var table []Event
	if cached := prefixes.table.Load(); cached != nil {
		table = *cached
	}
	for id := uint32(len(table)); id <= e.id; id++ {
		name, prefix := Event{id}.Name(), Event{}
		if dot := strings.LastIndexByte(name, '.'); dot > 0 {
			prefix = Intern(name[:dot])
		}
		table = append(table, prefix)
	}
	prefixes.table.Store(&table)
	return table[e.id]
}
