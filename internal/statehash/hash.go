// Package statehash computes platform-independent hashes of agents' state, from its
// serialized form.
package statehash

import (
	"encoding/binary"
	"sync"

	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/serialization"
	"github.com/wits-go/wits/internal/state"
)

// hasher is a pooled writer, and the observer that computes the hash of each node.
type hasher struct {
	writer     serialization.Writer
	nodeHashes []uint64
}

var hashers = sync.Pool{New: func() any { return new(hasher) }}

// HashOutput returns the hash of the bytes that write appends.
func HashOutput(write func(*serialization.Writer)) uint64 { return computeHash(nil, write) }

// HashAgent returns the hash of an agent's state. Call it between ticks, or when the
// agent's observer is notified of the end of one.
//
// nodeHashes is nil or has an element for each node, which receives the hash of that
// node's own state, or 0 if it has none. Element 0 covers the clock, the random stream,
// the mailbox and the agent's keys.
func HashAgent(m *engine.AgentHeader, nodeHashes []uint64) uint64 {
	clear(nodeHashes)
	return computeHash(nodeHashes, func(w *serialization.Writer) { w.WriteRecord(state.PlanOf(m.Program()), m) })
}

func computeHash(nodeHashes []uint64, write func(*serialization.Writer)) uint64 {
	h := hashers.Get().(*hasher)
	w := &h.writer
	if w.IsHashing = true; nodeHashes != nil {
		w.Observer, h.nodeHashes = h, nodeHashes
	}
	write(w)
	hash := mixBytes(0, w.Bytes)
	w.Reset()
	w.Observer, h.nodeHashes = nil, nil
	hashers.Put(h)
	return hash
}

// ObserveBytes implements serialization.NodeObserver.
func (h *hasher) ObserveBytes(nodeIndex int32, field *state.Field, data []byte) {
	hash := h.nodeHashes[nodeIndex]
	if field != nil {
		hash = mixBytes(hash, []byte(field.Name))
	}
	h.nodeHashes[nodeIndex] = mixBytes(hash, data)
}

// mixBytes mixes data into a hash, eight bytes at a time. The hashes of the standard
// library take a byte at a time, or differ between processes.
func mixBytes(hash uint64, data []byte) uint64 {
	hash = engine.Mix(hash + uint64(len(data)) + 1)
	for ; len(data) >= 8; data = data[8:] {
		hash = engine.Mix(hash ^ binary.LittleEndian.Uint64(data))
	}
	var rest [8]byte
	copy(rest[:], data)
	return engine.Mix(hash ^ binary.LittleEndian.Uint64(rest[:]))
}
