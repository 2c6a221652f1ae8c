package trace

import (
	"errors"
	"hash/crc32"
)

// A file is the magic line, a version, and records. A record is its kind, the
// length of its payload, the payload, and a CRC-32C of those three. Numbers are
// varints unless said otherwise.
//
// A change to any of this, or to the numbers of core.NoteKind, core.Status,
// goals.State or a node's declarations, needs a new version, and a reader for each
// old one. A section that is appended to a brain's description needs none, because
// every reader ignores the bytes after the last section that it knows.
const (
	magic   = "wits trace\n"
	version = 1
)

// The kinds of record.
const (
	// startRecord comes first, and holds the number of the first tick.
	startRecord = 'S'
	// brainRecord holds a brain's number and description: its nodes, transitions and
	// keys, and then their declarations, which the first release did not write.
	brainRecord = 'B'
	// agentRecord holds the name of the next track.
	agentRecord = 'A'
	// tickRecord holds the sections that have changed, each as the number of its
	// column and its bytes. The backdrop and the shapes are columns 0 and 1, and
	// each track's sections follow.
	tickRecord = 'T'
	// endRecord comes last. A file without one was cut off.
	endRecord = 'E'
)

const mapColumns = 2

// Limits. Writing obeys them too, so that whatever was written can be read.
const (
	// maxMemory bounds what an open trace takes, as the weights below estimate it.
	maxMemory    = 2 << 30
	changeWeight = 48
	trackWeight  = 512
	// brainWeight is for each byte of a description.
	brainWeight = 16

	maxRecord  = 64 << 20
	maxSection = 16 << 20
	maxTick    = 1<<31 - 1
	// maxElements is above the number of nodes of any brain.
	maxElements = 1 << 18
	maxNotes    = 1 << 16 // of one agent in one tick
	maxStack    = 256
)

// The errors of reading and writing wrap these.
var (
	// ErrNotTrace means that a file is something else.
	ErrNotTrace = errors.New("not a wits trace")
	// ErrVersion means that a later release wrote the file.
	ErrVersion = errors.New("the trace is from a later release of wits")
	// ErrCorrupt means that the file has been changed since it was written.
	ErrCorrupt = errors.New("the trace is damaged")
	// ErrTooLarge means that a trace would take more than 2 GiB to open, or that
	// one tick or brain takes more than 64 MiB, or one part of a frame 16 MiB.
	ErrTooLarge = errors.New("the trace is too large")
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// budget is the memory that a trace has been estimated to take so far.
type budget int64

func (b *budget) spend(bytes, weight int) error {
	if *b += budget(bytes) * budget(weight); *b > maxMemory {
		return ErrTooLarge
	}
	return nil
}
